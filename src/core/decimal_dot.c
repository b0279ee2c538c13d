/*
 * decimal_dot.c
 *		The exact dot product of two columns of decimal numbers.
 */
#include "core/decimal.h"

/* A product, raised to the largest scale, and added up over 2^63 rows */
#define TOTAL_MAX_BITS (3 * DECIMAL_MAX_BITS)

typedef enum NonFinite
{
	PRODUCT_NAN,
	PRODUCT_INFINITY,
	PRODUCT_MINUS_INFINITY,
	NON_FINITE_COUNT
} NonFinite;

/* total / 10^scale, where scale is the largest that any product has */
typedef struct DecimalDot
{
	State state;
	int64_t non_finite[NON_FINITE_COUNT];
	int64_t scale;
	int64_t rows_at_scale;
	BigInteger total;
} DecimalDot;

/* Adds term / 10^scale, which came from this many rows of that scale.  Changes term. */
static void
add_scaled(DecimalDot *dot, mpz_ptr term, int64_t scale, int64_t rows, const Allocator *allocator)
{
	if (scale > dot->scale)
	{
		mpz_t raised;

		mpz_init_set(raised, BIG_VIEW(&dot->total));
		multiply_by_power(raised, 10, scale - dot->scale);
		mpz_add(term, term, raised);
		mpz_clear(raised);
		dot->scale = scale;
		dot->rows_at_scale = 0;
	}
	else
	{
		multiply_by_power(term, 10, dot->scale - scale);
		mpz_add(term, term, BIG_VIEW(&dot->total));
	}
	if (scale == dot->scale)
		dot->rows_at_scale += rows;
	big_store(&dot->total, term, allocator);
}

static void
tally(DecimalDot *dot, const Decimal *x, const Decimal *y, int direction,
	  const Allocator *allocator)
{
	int sign = decimal_sign(x) * decimal_sign(y);
	mpz_t term;

	if (x->class != DECIMAL_FINITE || y->class != DECIMAL_FINITE)
	{
		if (x->class == DECIMAL_NAN || y->class == DECIMAL_NAN || sign == 0)
			dot->non_finite[PRODUCT_NAN] += direction;
		else
			dot->non_finite[sign > 0 ? PRODUCT_INFINITY : PRODUCT_MINUS_INFINITY] += direction;
		return;
	}

	mpz_init(term);
	mpz_mul(term, BIG_VIEW(&x->coefficient), BIG_VIEW(&y->coefficient));
	if (direction < 0)
		mpz_neg(term, term);
	add_scaled(dot, term, x->scale + y->scale, direction, allocator);
	mpz_clear(term);
}

static Status
decimal_dot_add(State *state, const Input *row, const Allocator *allocator)
{
	if (!state_count_row(state))
		return STATUS_TOO_MANY_ROWS;
	tally((DecimalDot *) state, row[0].pointer, row[1].pointer, 1, allocator);
	return STATUS_SUCCESS;
}

/* When the last row of the largest scale goes, only the other rows know the next. */
static bool
decimal_dot_remove(State *state, const Input *row, const Allocator *allocator)
{
	DecimalDot *dot = (DecimalDot *) state;
	const Decimal *x = row[0].pointer;
	const Decimal *y = row[1].pointer;

	if (dot->scale > 0 && dot->scale == x->scale + y->scale && dot->rows_at_scale == 1)
		return false;
	state->count--;
	tally(dot, x, y, -1, allocator);
	return true;
}

static Status
decimal_dot_merge(const StateKind *kind, State *state, const State *other_state,
				  const Allocator *allocator)
{
	DecimalDot *dot = (DecimalDot *) state;
	const DecimalDot *other = (const DecimalDot *) other_state;
	mpz_t term;

	for (int i = 0; i < NON_FINITE_COUNT; i++)
		dot->non_finite[i] += other->non_finite[i];
	mpz_init_set(term, BIG_VIEW(&other->total));
	add_scaled(dot, term, other->scale, other->rows_at_scale, allocator);
	mpz_clear(term);
	return STATUS_SUCCESS;
}

static void
decimal_dot_encode(const StateKind *kind, const State *state, Writer *writer)
{
	const DecimalDot *dot = (const DecimalDot *) state;

	for (int i = 0; i < NON_FINITE_COUNT; i++)
		write_signed(writer, dot->non_finite[i]);
	write_signed(writer, dot->rows_at_scale);
	write_signed(writer, dot->scale);
	write_big(writer, BIG_VIEW(&dot->total));
}

static void
decimal_dot_decode(const StateKind *kind, State *state, Reader *reader, const Allocator *allocator)
{
	DecimalDot *dot = (DecimalDot *) state;

	for (int i = 0; i < NON_FINITE_COUNT; i++)
		dot->non_finite[i] = read_bounded(reader, state->count);
	dot->rows_at_scale = read_bounded(reader, state->count);
	dot->scale = read_bounded(reader, 2 * DECIMAL_MAX_SCALE);
	reader_require(reader, dot->scale >= 0, "A scale is negative.");
	read_big(reader, &dot->total, TOTAL_MAX_BITS, allocator);
}

const StateKind decimal_dot_kind = {
	.name = "decimal dot product",
	.tag = TAG_DECIMAL_DOT,
	.size = sizeof(DecimalDot),
	.add = decimal_dot_add,
	.remove = decimal_dot_remove,
	.merge = decimal_dot_merge,
	.encode = decimal_dot_encode,
	.decode = decimal_dot_decode,
};

Status
decimal_dot_finish(const State *state, Decimal *result, const Allocator *allocator)
{
	const DecimalDot *dot = (const DecimalDot *) state;
	bool above = dot->non_finite[PRODUCT_INFINITY] > 0;
	bool below = dot->non_finite[PRODUCT_MINUS_INFINITY] > 0;
	bool nan = dot->non_finite[PRODUCT_NAN] > 0 || (above && below);
	mpz_t quotient;
	mpz_t excess;
	bool exact;

	if (nan || above || below)
	{
		decimal_set_sign(result, nan ? DECIMAL_NAN : DECIMAL_INFINITE, below ? -1 : 1, allocator);
		return STATUS_SUCCESS;
	}

	/* Digits beyond the last that a numeric has must be zeros. */
	*result =
		(Decimal){.scale = dot->scale < DECIMAL_MAX_SCALE ? (int) dot->scale : DECIMAL_MAX_SCALE};
	mpz_inits(quotient, excess, NULL);
	mpz_ui_pow_ui(excess, 10, (unsigned long) (dot->scale - result->scale));
	mpz_tdiv_qr(quotient, excess, BIG_VIEW(&dot->total), excess);
	exact = mpz_sgn(excess) == 0;
	big_store(&result->coefficient, quotient, allocator);
	mpz_clears(quotient, excess, NULL);
	return exact ? STATUS_SUCCESS : STATUS_OVERFLOW;
}

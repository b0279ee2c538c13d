/*
 * decimal_dot.c
 *		The exact dot product of two columns of decimal numbers.
 *
 * Products of each scale are added up apart, and so are those of each sign.  A
 * row then costs what its own digits do, however long or fine the other rows are.
 */
#include "core/kind/decimal_dot.h"

#include <sys/param.h>

#include "core/number/decimal.h"

/* A product, raised to the largest scale, and added up over 2^63 rows */
#define TOTAL_MAX_BITS (3 * DECIMAL_MAX_BITS)

typedef enum NonFinite
{
	PRODUCT_NAN,
	PRODUCT_INFINITY,
	PRODUCT_MINUS_INFINITY,
	NON_FINITE_COUNT
} NonFinite;

/* (positive + negative) / 10^scale */
typedef struct Subtotal
{
	int64_t scale;
	BigInteger positive;
	BigInteger negative;
} Subtotal;

typedef struct DecimalDot
{
	State state;
	int64_t non_finite[NON_FINITE_COUNT];
	int64_t scale; /* the largest that any product has */
	int64_t rows_at_scale;
	Subtotal *subtotals; /* by rising scale, of which the last is the largest */
	int count;
	int capacity;
	Allocator allocator; /* for the work of encoding; set once there is a subtotal */
} DecimalDot;

static Subtotal *
insert_subtotal(DecimalDot *dot, int position, int64_t scale, const Allocator *allocator)
{
	Subtotal *old = dot->subtotals;

	core_assert(position == 0 || old[position - 1].scale < scale);
	core_assert(position == dot->count || old[position].scale > scale);
	if (dot->count == dot->capacity)
	{
		dot->allocator = *allocator;
		dot->capacity = MAX(2 * dot->capacity, 1);
		dot->subtotals = allocator->allocate(allocator->context, dot->capacity * sizeof(Subtotal));
		if (old != NULL)
		{
			memcpy(dot->subtotals, old, dot->count * sizeof(Subtotal));
			allocator->release(old);
		}
	}
	memmove(&dot->subtotals[position + 1], &dot->subtotals[position],
			(dot->count++ - position) * sizeof(Subtotal));
	dot->subtotals[position] = (Subtotal){.scale = scale};
	return &dot->subtotals[position];
}

static Subtotal *
subtotal_at(DecimalDot *dot, int64_t scale, const Allocator *allocator)
{
	int low = 0;

	for (int high = dot->count; low < high;)
	{
		int middle = (low + high) / 2;

		if (dot->subtotals[middle].scale == scale)
			return &dot->subtotals[middle];
		if (dot->subtotals[middle].scale < scale)
			low = middle + 1;
		else
			high = middle;
	}
	return insert_subtotal(dot, low, scale, allocator);
}

/* Adds term / 10^scale, or with a negative direction takes it from where it was added. */
static void
add_term(DecimalDot *dot, const BigInteger *term, int64_t scale, int direction,
		 const Allocator *allocator)
{
	Subtotal *subtotal = subtotal_at(dot, scale, allocator);
	BigInteger change = big_borrow(term, direction);

	big_add(term->size < 0 ? &subtotal->negative : &subtotal->positive, &change, allocator);
}

static void
count_rows_of_scale(DecimalDot *dot, int64_t scale, int64_t rows)
{
	if (scale > dot->scale)
	{
		dot->scale = scale;
		dot->rows_at_scale = 0;
	}
	if (scale == dot->scale)
		dot->rows_at_scale += rows;
}

/* The dot product times 10^dot->scale */
static BigInteger
whole_total(const DecimalDot *dot, const Allocator *allocator)
{
	BigInteger total = {0};

	for (int i = 0; i < dot->count; i++)
	{
		const Subtotal *subtotal = &dot->subtotals[i];
		int64_t step = i > 0 ? subtotal->scale - subtotal[-1].scale : 0;

		big_scale(&total, step, step, allocator);
		big_add(&total, &subtotal->positive, allocator);
		big_add(&total, &subtotal->negative, allocator);
	}
	return total;
}

static void
tally(DecimalDot *dot, const Decimal *x, const Decimal *y, int direction,
	  const Allocator *allocator)
{
	int sign = decimal_sign(x) * decimal_sign(y);
	BigInteger term = big_borrow(&x->coefficient, 1);
	mp_limb_t limbs[2];

	if (x->class != DECIMAL_FINITE || y->class != DECIMAL_FINITE)
	{
		if (x->class == DECIMAL_NAN || y->class == DECIMAL_NAN || sign == 0)
			dot->non_finite[PRODUCT_NAN] += direction;
		else
			dot->non_finite[sign > 0 ? PRODUCT_INFINITY : PRODUCT_MINUS_INFINITY] += direction;
		return;
	}

	/* Most factors have one limb, and their product needs no memory. */
	if (big_length(&term) == 1 && big_length(&y->coefficient) == 1)
	{
		limbs[1] = mpn_mul_1(limbs, term.limbs, 1, y->coefficient.limbs[0]);
		term = (BigInteger){limbs, sign * (1 + (limbs[1] != 0)), 0};
	}
	else
		big_multiply(&term, &y->coefficient, allocator);
	add_term(dot, &term, x->scale + y->scale, direction, allocator);
	count_rows_of_scale(dot, x->scale + y->scale, direction);
	big_release(&term, allocator);
}

static Status
decimal_dot_add(State *state, const Input *row, const Allocator *allocator)
{
	if (!state_count_row(state))
		return STATUS_TOO_MANY_ROWS;
	tally((DecimalDot *) state, row[0].pointer, row[1].pointer, 1, allocator);
	return STATUS_SUCCESS;
}

/* The last row of the largest scale cannot be removed, since we do not track the next largest. */
static bool
decimal_dot_remove(State *state, const Input *row, const Allocator *allocator)
{
	DecimalDot *dot = (DecimalDot *) state;
	const Decimal *x = row[0].pointer;
	const Decimal *y = row[1].pointer;

	if (dot->scale > 0 && dot->scale == x->scale + y->scale && dot->rows_at_scale == 1)
		return false;
	if (!state_uncount_row(state))
		return false;
	tally(dot, x, y, -1, allocator);
	return true;
}

static Status
decimal_dot_merge(const StateKind *kind, State *state, const State *other_state,
				  const Allocator *allocator)
{
	DecimalDot *dot = (DecimalDot *) state;
	const DecimalDot *other = (const DecimalDot *) other_state;

	for (int i = 0; i < NON_FINITE_COUNT; i++)
		dot->non_finite[i] += other->non_finite[i];
	for (int i = 0; i < other->count; i++)
	{
		const Subtotal *subtotal = &other->subtotals[i];

		add_term(dot, &subtotal->positive, subtotal->scale, 1, allocator);
		add_term(dot, &subtotal->negative, subtotal->scale, 1, allocator);
	}
	count_rows_of_scale(dot, other->scale, other->rows_at_scale);
	return STATUS_SUCCESS;
}

static void
decimal_dot_encode(const StateKind *kind, const State *state, Writer *writer)
{
	const DecimalDot *dot = (const DecimalDot *) state;
	BigInteger total = whole_total(dot, &dot->allocator);

	for (int i = 0; i < NON_FINITE_COUNT; i++)
		write_signed(writer, dot->non_finite[i]);
	write_signed(writer, dot->rows_at_scale);
	write_signed(writer, dot->scale);
	write_big(writer, &total);
	big_release(&total, &dot->allocator);
}

static void
decimal_dot_decode(const StateKind *kind, State *state, Reader *reader, const Allocator *allocator)
{
	DecimalDot *dot = (DecimalDot *) state;
	BigInteger total = {0};

	for (int i = 0; i < NON_FINITE_COUNT; i++)
		dot->non_finite[i] = read_bounded(reader, state->count);
	dot->rows_at_scale = read_bounded(reader, state->count);
	dot->scale = read_bounded(reader, 2 * DECIMAL_MAX_SCALE);
	reader_require(reader, dot->scale >= 0, "A scale is negative.");
	read_big(reader, &total, TOTAL_MAX_BITS, allocator);
	add_term(dot, &total, dot->scale, 1, allocator);
	big_release(&total, allocator);
}

/* Whether the subtotals together have fewer digits than their common scale would give one */
static bool
is_sparse(const DecimalDot *dot)
{
	int64_t limbs = 0;

	for (int i = 0; i < dot->count; i++)
		limbs +=
			MAX(big_length(&dot->subtotals[i].positive), big_length(&dot->subtotals[i].negative));
	return limbs * LIMB_DIGITS < dot->scale;
}

static char *
whole_total_to_text(const DecimalDot *dot, const Allocator *allocator)
{
	Decimal total = {DECIMAL_FINITE, (int) dot->scale, whole_total(dot, allocator)};
	char *text = decimal_to_text(&total, allocator);

	big_release(&total.coefficient, allocator);
	return text;
}

/* Converting a number takes quadratic time, so short ones are best converted apart. */
static char *
subtotals_to_text(const DecimalDot *dot, const Allocator *allocator)
{
	Decimal *terms = allocator->allocate(allocator->context, dot->count * sizeof(Decimal));
	char *text;

	for (int i = 0; i < dot->count; i++)
	{
		const Subtotal *subtotal = &dot->subtotals[i];

		terms[i] =
			(Decimal){DECIMAL_FINITE, (int) subtotal->scale, big_borrow(&subtotal->positive, 1)};
		big_add(&terms[i].coefficient, &subtotal->negative, allocator);
	}
	text = decimal_sum_to_text(terms, dot->count, (int) dot->scale, allocator);

	for (int i = 0; i < dot->count; i++)
		big_release(&terms[i].coefficient, allocator);
	allocator->release(terms);
	return text;
}

char *
decimal_dot_to_text(const State *state, const Allocator *allocator)
{
	const DecimalDot *dot = (const DecimalDot *) state;
	bool above = dot->non_finite[PRODUCT_INFINITY] > 0;
	bool below = dot->non_finite[PRODUCT_MINUS_INFINITY] > 0;
	bool nan = dot->non_finite[PRODUCT_NAN] > 0 || (above && below);

	if (nan || above || below)
	{
		mp_limb_t limb;
		Decimal result = {.class = nan ? DECIMAL_NAN : DECIMAL_INFINITE,
						  .coefficient = big_from_integer(below ? -1 : 1, &limb)};

		return decimal_to_text(&result, allocator);
	}
	return is_sparse(dot) ? subtotals_to_text(dot, allocator) : whole_total_to_text(dot, allocator);
}

static Status
decimal_dot_finish(const State *state, char **text, const Allocator *allocator)
{
	size_t excess = MAX(((const DecimalDot *) state)->scale - DECIMAL_MAX_SCALE, 0);
	char *end;

	*text = decimal_dot_to_text(state, allocator);
	if (strpbrk(*text, "NI") != NULL)
		return STATUS_SUCCESS;

	/* Digits beyond the last that a numeric has must be zeros. */
	end = *text + strlen(*text) - excess;
	if (strspn(end, "0") < excess ||
		strcspn(*text + (**text == '-'), ".") > DECIMAL_MAX_WHOLE_DIGITS)
		return STATUS_OVERFLOW;
	*end = '\0';
	return STATUS_SUCCESS;
}

const StateKind decimal_dot_kind = {
	.name = "decimal dot product",
	.tag = TAG_DECIMAL_DOT,
	.size = sizeof(DecimalDot),
	.ninputs = 2,
	.input = INPUT_DECIMAL,
	.add = decimal_dot_add,
	.remove = decimal_dot_remove,
	.merge = decimal_dot_merge,
	.encode = decimal_dot_encode,
	.decode = decimal_dot_decode,
	.finish_decimal = decimal_dot_finish,
};

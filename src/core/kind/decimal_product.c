/*
 * decimal_product.c
 *		The exact product of decimal numbers.
 *
 * Twos and fives are counted apart, since only they can cancel.  What is left
 * never shrinks: once it is too long for any numeric, so is the result, in
 * whatever order the rows come, unless one of them is zero.
 */
#include <sys/param.h>

#include "core/kind/product.h"
#include "core/number/decimal.h"

#define POWER_LIMIT (INT64_C(1) << 60)

/* Rows multiply a short number, which joins the long one when it outgrows this. */
#define RECENT_LIMBS 32

/*
 * The magnitude is older * recent * 2^twos * 5^fives, unless seen has a flag other than
 * the sign.
 */
typedef struct DecimalProduct
{
	State state;
	uint64_t seen;
	int64_t scale; /* the factors' scales added up, as far as a numeric's goes */
	int64_t twos;
	int64_t fives;
	BigInteger older; /* both are positive, or zero to stand for one */
	BigInteger recent;
	Allocator allocator; /* for the work of encoding; set once recent is */
} DecimalProduct;

/* Multiplies two numbers for which zero stands for one. */
static void
multiply_rest(BigInteger *rest, const BigInteger *factor, const Allocator *allocator)
{
	core_assert(rest->size >= 0);
	if (rest->size == 0)
		big_add(rest, factor, allocator);
	else if (factor->size != 0)
		big_multiply(rest, factor, allocator);
}

static BigInteger
whole_rest(const DecimalProduct *product, const Allocator *allocator)
{
	BigInteger rest = big_borrow(&product->older, 1);

	multiply_rest(&rest, &product->recent, allocator);
	return rest;
}

static void
absorb_rest(DecimalProduct *product, const BigInteger *rest, const Allocator *allocator)
{
	if (product->seen > SEEN_NEGATIVE || big_bits(rest) <= 1)
		return;
	product->allocator = *allocator;
	multiply_rest(&product->recent, rest, allocator);

	/* A product has as many bits as its two factors, or one fewer. */
	if (big_bits(&product->older) + big_bits(&product->recent) - 1 > DECIMAL_MAX_BITS)
	{
		product->seen |= SEEN_OVERFLOW;
		big_release(&product->older, allocator);
		big_release(&product->recent, allocator);
	}
	else if (big_length(&product->recent) > RECENT_LIMBS)
	{
		multiply_rest(&product->older, &product->recent, allocator);
		big_release(&product->recent, allocator);
	}
}

static void
absorb(DecimalProduct *product, const DecimalProduct *factor, const Allocator *allocator)
{
	int64_t twos = product->twos + factor->twos;
	int64_t fives = product->fives + factor->fives;

	product->seen = merge_seen(product->seen, factor->seen);
	product->scale = MIN(product->scale + factor->scale, DECIMAL_MAX_SCALE);
	if (product->seen > SEEN_NEGATIVE)
		return;
	if (MAX(twos, fives) > POWER_LIMIT || MIN(twos, fives) < -POWER_LIMIT)
	{
		product->seen |= SEEN_OVERFLOW;
		return;
	}
	product->twos = twos;
	product->fives = fives;
	absorb_rest(product, &factor->older, allocator);
	absorb_rest(product, &factor->recent, allocator);
}

static Status
decimal_product_add(State *state, const Input *row, const Allocator *allocator)
{
	const Decimal *number = row[0].pointer;
	DecimalProduct factor = {.seen = decimal_sign(number) < 0 ? SEEN_NEGATIVE : 0,
							 .scale = number->scale};

	if (!state_count_row(state))
		return STATUS_TOO_MANY_ROWS;

	if (number->class != DECIMAL_FINITE)
		factor.seen |= number->class == DECIMAL_NAN ? SEEN_NAN : SEEN_INFINITY;
	else if (decimal_sign(number) == 0)
		factor.seen |= SEEN_ZERO;
	else if (((DecimalProduct *) state)->seen <= SEEN_NEGATIVE)
	{
		factor.recent = big_borrow(&number->coefficient, decimal_sign(number));
		factor.twos = big_remove_twos(&factor.recent, INT64_MAX, allocator) - number->scale;
		factor.fives = big_remove_fives(&factor.recent, INT64_MAX, allocator) - number->scale;
	}
	absorb((DecimalProduct *) state, &factor, allocator);
	big_release(&factor.recent, allocator);
	return STATUS_SUCCESS;
}

static Status
decimal_product_merge(const StateKind *kind, State *state, const State *other,
					  const Allocator *allocator)
{
	absorb((DecimalProduct *) state, (const DecimalProduct *) other, allocator);
	return STATUS_SUCCESS;
}

static void
decimal_product_encode(const StateKind *kind, const State *state, Writer *writer)
{
	const DecimalProduct *product = (const DecimalProduct *) state;
	BigInteger rest = whole_rest(product, &product->allocator);

	write_unsigned(writer, product->seen);
	write_signed(writer, product->scale);
	write_signed(writer, product->twos);
	write_signed(writer, product->fives);
	write_big(writer, &rest);
	big_release(&rest, &product->allocator);
}

static void
decimal_product_decode(const StateKind *kind, State *state, Reader *reader,
					   const Allocator *allocator)
{
	DecimalProduct *product = (DecimalProduct *) state;

	product->seen = read_unsigned(reader);
	product->scale = read_bounded(reader, DECIMAL_MAX_SCALE);
	reader_require(reader, product->scale >= 0, "A scale is negative.");
	product->twos = read_bounded(reader, POWER_LIMIT);
	product->fives = read_bounded(reader, POWER_LIMIT);
	read_big(reader, &product->older, DECIMAL_MAX_BITS, allocator);
	reader_require(reader, product->older.size >= 0, "A magnitude is negative.");
}

static Status
decimal_product_finish(const State *state, char **text, const Allocator *allocator)
{
	const DecimalProduct *product = (const DecimalProduct *) state;
	int sign = (product->seen & SEEN_NEGATIVE) != 0 ? -1 : 1;
	bool zero = (product->seen & SEEN_ZERO) != 0;
	bool infinite = (product->seen & SEEN_INFINITY) != 0;
	int64_t twos = product->twos + product->scale;
	int64_t fives = product->fives + product->scale;
	mp_limb_t limb;
	BigInteger unit = big_from_integer(sign, &limb);
	Decimal result = {.scale = (int) product->scale};

	if ((product->seen & SEEN_NAN) != 0 || (infinite && zero))
		result.class = DECIMAL_NAN;
	else if (infinite)
		result = (Decimal){.class = DECIMAL_INFINITE, .coefficient = unit};
	else if (!zero)
	{
		/* A negative power would leave digits beyond the last that a numeric has. */
		if (product->seen > SEEN_NEGATIVE || MIN(twos, fives) < 0 ||
			twos + 2 * fives + big_bits(&product->older) > DECIMAL_MAX_BITS)
			return STATUS_OVERFLOW;

		result.coefficient = whole_rest(product, allocator);
		multiply_rest(&result.coefficient, &unit, allocator);
		big_scale(&result.coefficient, twos, fives, allocator);
	}
	*text = decimal_to_text(&result, allocator);
	return STATUS_SUCCESS;
}

const StateKind decimal_product_kind = {
	.name = "decimal product",
	.tag = TAG_DECIMAL_PRODUCT,
	.size = sizeof(DecimalProduct),
	.ninputs = 1,
	.input = INPUT_DECIMAL,
	.add = decimal_product_add,
	.merge = decimal_product_merge,
	.encode = decimal_product_encode,
	.decode = decimal_product_decode,
	.finish_decimal = decimal_product_finish,
};

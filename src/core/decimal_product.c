/*
 * decimal_product.c
 *		The exact product of decimal numbers.
 *
 * Twos and fives are counted apart, since only they can cancel.  What is left
 * never shrinks: once it is too long for any numeric, so is the result, in
 * whatever order the rows come, unless one of them is zero.
 */
#include <sys/param.h>

#include "core/decimal.h"
#include "core/product.h"

#define POWER_LIMIT (INT64_C(1) << 60)

/* rest * 2^twos * 5^fives, while nothing but signs has been seen */
typedef struct DecimalProduct
{
	State state;
	uint64_t seen;
	int64_t scale; /* the factors' scales added up, as far as a numeric's goes */
	int64_t twos;
	int64_t fives;
	BigInteger rest; /* zero stands for one */
} DecimalProduct;

static void
absorb(DecimalProduct *product, const DecimalProduct *factor, mpz_srcptr rest,
	   const Allocator *allocator)
{
	mpz_t merged;

	product->seen = merge_seen(product->seen, factor->seen);
	product->scale = MIN(product->scale + factor->scale, DECIMAL_MAX_SCALE);
	if (product->seen > SEEN_NEGATIVE)
		return;

	product->twos += factor->twos;
	product->fives += factor->fives;
	if (MAX(product->twos, product->fives) > POWER_LIMIT ||
		MIN(product->twos, product->fives) < -POWER_LIMIT)
	{
		*product = (DecimalProduct){
			product->state, SEEN_OVERFLOW | product->seen, product->scale, 0, 0, product->rest};
		return;
	}
	if (mpz_cmpabs_ui(rest, 1) <= 0)
		return;

	mpz_init(merged);
	mpz_abs(merged, rest);
	if (product->rest.size != 0)
		mpz_mul(merged, merged, BIG_VIEW(&product->rest));
	if (mpz_sizeinbase(merged, 2) > DECIMAL_MAX_BITS)
		product->seen |= SEEN_OVERFLOW;
	else
		big_store(&product->rest, merged, allocator);
	mpz_clear(merged);
}

static Status
decimal_product_add(State *state, const Input *row, const Allocator *allocator)
{
	const Decimal *number = row[0].pointer;
	DecimalProduct factor = {.seen = decimal_sign(number) < 0 ? SEEN_NEGATIVE : 0,
							 .scale = number->scale};
	mp_limb_t five = 5;
	mpz_t rest;

	if (!state_count_row(state))
		return STATUS_TOO_MANY_ROWS;

	mpz_init_set(rest, BIG_VIEW(&number->coefficient));
	if (number->class != DECIMAL_FINITE)
		factor.seen |= number->class == DECIMAL_NAN ? SEEN_NAN : SEEN_INFINITY;
	else if (mpz_sgn(rest) == 0)
		factor.seen |= SEEN_ZERO;
	else
	{
		mp_bitcnt_t twos = mpz_scan1(rest, 0);

		mpz_tdiv_q_2exp(rest, rest, twos);
		factor.twos = (int64_t) twos - number->scale;
		factor.fives = (int64_t) mpz_remove(rest, rest, BIG_VIEW((&(BigInteger){&five, 1, 0}))) -
					   number->scale;
	}
	absorb((DecimalProduct *) state, &factor, rest, allocator);
	mpz_clear(rest);
	return STATUS_SUCCESS;
}

static Status
decimal_product_merge(const StateKind *kind, State *state, const State *other_state,
					  const Allocator *allocator)
{
	const DecimalProduct *other = (const DecimalProduct *) other_state;

	absorb((DecimalProduct *) state, other, BIG_VIEW(&other->rest), allocator);
	return STATUS_SUCCESS;
}

static void
decimal_product_encode(const StateKind *kind, const State *state, Writer *writer)
{
	const DecimalProduct *product = (const DecimalProduct *) state;

	write_unsigned(writer, product->seen);
	write_signed(writer, product->scale);
	write_signed(writer, product->twos);
	write_signed(writer, product->fives);
	write_big(writer, BIG_VIEW(&product->rest));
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
	read_big(reader, &product->rest, DECIMAL_MAX_BITS, allocator);
}

const StateKind decimal_product_kind = {
	.name = "decimal product",
	.tag = TAG_DECIMAL_PRODUCT,
	.size = sizeof(DecimalProduct),
	.add = decimal_product_add,
	.merge = decimal_product_merge,
	.encode = decimal_product_encode,
	.decode = decimal_product_decode,
};

Status
decimal_product_finish(const State *state, Decimal *result, const Allocator *allocator)
{
	const DecimalProduct *product = (const DecimalProduct *) state;
	int sign = (product->seen & SEEN_NEGATIVE) != 0 ? -1 : 1;
	bool zero = (product->seen & SEEN_ZERO) != 0;
	bool infinite = (product->seen & SEEN_INFINITY) != 0;
	int64_t twos = product->twos + product->scale;
	int64_t fives = product->fives + product->scale;
	mpz_t coefficient;

	if ((product->seen & SEEN_NAN) != 0 || infinite)
	{
		decimal_set_sign(result,
						 (product->seen & SEEN_NAN) != 0 || zero ? DECIMAL_NAN : DECIMAL_INFINITE,
						 sign, allocator);
		return STATUS_SUCCESS;
	}

	*result = (Decimal){.scale = (int) product->scale};
	if (zero)
		return STATUS_SUCCESS;

	/* A negative power would leave digits beyond the last that a numeric has. */
	if (product->seen > SEEN_NEGATIVE || MIN(twos, fives) < 0 ||
		twos + 2 * fives > DECIMAL_MAX_BITS)
		return STATUS_OVERFLOW;

	mpz_init_set_si(coefficient, sign);
	if (product->rest.size != 0)
		mpz_mul(coefficient, coefficient, BIG_VIEW(&product->rest));
	multiply_by_power(coefficient, 5, fives);
	mpz_mul_2exp(coefficient, coefficient, (mp_bitcnt_t) twos);
	big_store(&result->coefficient, coefficient, allocator);
	mpz_clear(coefficient);
	return STATUS_SUCCESS;
}

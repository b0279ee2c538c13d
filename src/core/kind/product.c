/*
 * product.c
 *		The correctly rounded product of any number of floats.
 *
 * We keep the leading limbs of the product, and count the times that something
 * was cut off.  That brackets the true value.  If both ends round alike, so
 * does every order of the rows; otherwise we refuse to guess.  A product that
 * is exactly a tie has too few bits ever to be cut.
 */
#include "core/kind/product.h"

#include <math.h>

#define EXPONENT_LIMIT (INT64_C(1) << 61)

static inline bool
has_factors(const Product *product)
{
	return product->limbs[KEPT_LIMBS - 1] != 0;
}

/* Takes the leading limbs of a product of KEPT_LIMBS + extra, of which the last may be zero. */
static ALWAYS_INLINE void
keep_leading(Product *product, const mp_limb_t *limbs, int extra)
{
	int dropped = limbs[KEPT_LIMBS + extra - 1] != 0 ? extra : extra - 1;
	mp_limb_t lost = 0;

	core_assert(limbs[dropped + KEPT_LIMBS - 1] != 0);
	for (int i = 0; i < dropped; i++)
		lost |= limbs[i];
	for (int i = 0; i < KEPT_LIMBS; i++)
		product->limbs[i] = limbs[dropped + i];
	product->cuts += lost != 0;
	product->exponent += dropped * LIMB_BITS;
}

Status
product_add(State *state, const Input *row, const Allocator *allocator)
{
	Product *product = (Product *) state;
	double value = row[0].real;
	Unpacked factor = unpack_double(fabs(value));
	mp_limb_t limbs[KEPT_LIMBS + 1];
	int shift;

	if (!state_count_row(state))
		return STATUS_TOO_MANY_ROWS;
	product->seen ^= signbit(value) ? SEEN_NEGATIVE : 0;
	if (!is_finite_nonzero(value))
	{
		product->seen |= isnan(value) ? SEEN_NAN : isinf(value) ? SEEN_INFINITY : SEEN_ZERO;
		return STATUS_SUCCESS;
	}

	if (!has_factors(product))
	{
		product->limbs[KEPT_LIMBS - 1] = 1;
		product->exponent = -(KEPT_LIMBS - 1) * LIMB_BITS;
	}

	/* A factor that fills its limb nearly always adds one, which the CPU can predict. */
	shift = __builtin_clzll((uint64_t) factor.significand);
	limbs[KEPT_LIMBS] =
		mpn_mul_1(limbs, product->limbs, KEPT_LIMBS, (mp_limb_t) factor.significand << shift);
	product->exponent += factor.exponent - shift;
	keep_leading(product, limbs, 1);
	return STATUS_SUCCESS;
}

Status
product_merge(const StateKind *kind, State *state, const State *other_state,
			  const Allocator *allocator)
{
	Product *product = (Product *) state;
	const Product *other = (const Product *) other_state;
	mp_limb_t limbs[2 * KEPT_LIMBS];

	product->seen = merge_seen(product->seen, other->seen);
	if (!has_factors(other))
		return STATUS_SUCCESS;

	product->cuts += other->cuts;
	product->exponent += other->exponent;
	if (has_factors(product))
	{
		mpn_mul_n(limbs, product->limbs, other->limbs, KEPT_LIMBS);
		keep_leading(product, limbs, KEPT_LIMBS);
	}
	else
		memcpy(product->limbs, other->limbs, sizeof(product->limbs));

	if (product->exponent < -EXPONENT_LIMIT || product->exponent > EXPONENT_LIMIT)
		return STATUS_TOO_MANY_ROWS;
	return STATUS_SUCCESS;
}

void
product_encode(const StateKind *kind, const State *state, Writer *writer)
{
	const Product *product = (const Product *) state;

	write_unsigned(writer, product->seen);
	write_unsigned(writer, product->cuts);
	write_signed(writer, product->exponent);
	for (int i = 0; i < KEPT_LIMBS; i++)
		write_unsigned(writer, product->limbs[i]);
}

void
product_decode(const StateKind *kind, State *state, Reader *reader, const Allocator *allocator)
{
	Product *product = (Product *) state;

	product->seen = read_unsigned(reader);
	reader_require(reader, product->seen < SEEN_OVERFLOW, "The product has unknown flags.");
	product->cuts = read_unsigned(reader);
	product->exponent = read_bounded(reader, EXPONENT_LIMIT);
	for (int i = 0; i < KEPT_LIMBS; i++)
		product->limbs[i] = read_unsigned(reader);
	reader_require(reader,
				   has_factors(product) ? product->cuts < (uint64_t) state->count
										: product->cuts == 0 && product->exponent == 0 &&
											  (state->count == 0 || product->seen > SEEN_NEGATIVE),
				   "The product does not fit its count of rows.");
}

const StateKind product_kind = {
	.name = "product",
	.tag = TAG_PRODUCT,
	.size = sizeof(Product),
	.ninputs = 1,
	.input = INPUT_DOUBLE,
	.add = product_add,
	.merge = product_merge,
	.encode = product_encode,
	.decode = product_decode,
};

bool
product_is_special(const Product *product, double *magnitude)
{
	bool zero = (product->seen & SEEN_ZERO) != 0;
	bool infinite = (product->seen & SEEN_INFINITY) != 0;

	if ((product->seen & SEEN_NAN) != 0 || (zero && infinite))
		*magnitude = CANONICAL_NAN;
	else
		*magnitude = zero ? 0 : INFINITY;
	return product->seen > SEEN_NEGATIVE;
}

/* (1 + 2^-256)^cuts < 1 + 2 * cuts * 2^-256 */
void
product_upper_bound(const Product *product, mp_limb_t *bound)
{
	UInt128 slack = 2 * product->cuts * ((UInt128) product->limbs[KEPT_LIMBS - 1] + 1);

	core_assert(product->cuts <= (uint64_t) product->state.count);
	bound[KEPT_LIMBS] =
		mpn_add(bound, product->limbs, KEPT_LIMBS,
				(mp_limb_t[]){(mp_limb_t) slack, (mp_limb_t) (slack >> LIMB_BITS)}, 2);
}

Outcome
product_formula(const State *state, const Format *format)
{
	const Product *product = (const Product *) state;
	bool negative = (product->seen & SEEN_NEGATIVE) != 0;
	mp_limb_t bound[KEPT_LIMBS + 1];
	double special;
	Outcome low;
	Outcome high;

	if (product_is_special(product, &special))
		return outcome_value(negative && !isnan(special) ? -special : special);

	low = round_limbs(negative, product->limbs, KEPT_LIMBS, product->exponent, product->cuts > 0,
					  format);
	if (product->cuts == 0)
		return low;
	product_upper_bound(product, bound);
	high = round_limbs(negative, bound, KEPT_LIMBS + (bound[KEPT_LIMBS] != 0), product->exponent,
					   true, format);
	return outcome_if_equal(low, high);
}

/*
 * geometric.c
 *		The correctly rounded geometric mean.
 *
 * The state is a product's.  Logarithms find the number of 54 bits that is nearest to its root.
 * Every rounding tie is such a number, so no other can lie between that one and the root.  If it
 * is a tie, comparing its n-th power with the product tells on which side the root is.
 */
#include "core/kind/product.h"
#include "core/number/logarithm.h"

#define TIE_BITS (DBL_MANT_DIG + 1)

static Status
geometric_add(State *state, const Input *row, const Allocator *allocator)
{
	return is_negative(row[0].real) ? STATUS_NEGATIVE_VALUE : product_add(state, row, allocator);
}

const StateKind geometric_kind = {
	.name = "geometric mean",
	.tag = TAG_GEOMETRIC,
	.size = sizeof(Product),
	.ninputs = 1,
	.refuses_negatives = true,
	.add = geometric_add,
	.merge = product_merge,
	.encode = product_encode,
	.decode = product_decode,
};

/* As the product of one factor, whose last limb has 54 bits or is 2^54 */
static Product
estimate_root(const Product *product)
{
	mp_limb_t top = product->limbs[KEPT_LIMBS - 1];
	int64_t binade = product->exponent + KEPT_LIMBS * LIMB_BITS - 1 - __builtin_clzll(top);
	Int128 logarithm =
		(Int128) (join_limbs((uint64_t) binade, 0) +
				  log2_significand(leading_significand(top, product->limbs[KEPT_LIMBS - 2])));
	Int128 mean = logarithm / product->state.count;
	uint64_t significand = exp2_fraction((uint64_t) mean);
	Product root = {.state.count = 1};

	root.limbs[KEPT_LIMBS - 1] = ((significand >> (LIMB_BITS - TIE_BITS - 1)) + 1) / 2;
	root.exponent = (int64_t) (mean >> LIMB_BITS) - (TIE_BITS - 1) - (KEPT_LIMBS - 1) * LIMB_BITS;
	return root;
}

/* Rounds a number just below the estimate, or just above it. */
static Outcome
round_beside(const Product *root, int side, const Format *format)
{
	mp_limb_t limb = 4 * root->limbs[KEPT_LIMBS - 1] + (mp_limb_t) side;

	return round_limbs(false, &limb, 1, root->exponent + (KEPT_LIMBS - 1) * LIMB_BITS - 2, false,
					   format);
}

static bool
multiply(Product *product, Product factor)
{
	return state_merge(&geometric_kind, &product->state, &factor.state, NULL) == STATUS_SUCCESS;
}

/* False if the power is beyond a product's range */
static bool
raise_to(Product *power, const Product *base, int64_t n)
{
	*power = *base;
	for (int bit = LIMB_BITS - 2 - __builtin_clzll((uint64_t) n); bit >= 0; bit--)
		if (!multiply(power, *power) || ((n >> bit & 1) != 0 && !multiply(power, *base)))
			return false;
	return true;
}

/* Whether all that the first product may be is below all that the second may be */
static bool
is_surely_below(const Product *a, const Product *b)
{
	int64_t shift = b->exponent - a->exponent;
	mp_limb_t bound[KEPT_LIMBS + 1];
	Dyadic most;
	Dyadic limbs;
	Dyadic scale;
	Dyadic least;

	/* The last limb of each is not zero. */
	if (shift > 2 * LIMB_BITS || shift < -2 * LIMB_BITS)
		return shift > 0;
	product_upper_bound(a, bound);
	dyadic_from_limbs(&most, bound, KEPT_LIMBS + 1);
	dyadic_from_limbs(&limbs, b->limbs, KEPT_LIMBS);
	dyadic_set(&scale, 1, (int) shift);
	dyadic_multiply(&least, &limbs, &scale);
	return dyadic_compare_magnitudes(&most, &least) < 0;
}

Outcome
geometric_mean_formula(const State *state, const Format *format)
{
	const Product *product = (const Product *) state;
	double special;
	Product root;
	Product power;
	Outcome outcome;

	if (product_is_special(product, &special))
		return outcome_value(special);
	root = estimate_root(product);
	outcome = outcome_if_equal(round_beside(&root, -1, format), round_beside(&root, 1, format));
	if (outcome.status != STATUS_UNDECIDED || !raise_to(&power, &root, state->count))
		return outcome;

	if (is_surely_below(product, &power))
		return round_beside(&root, -1, format);
	if (is_surely_below(&power, product))
		return round_beside(&root, 1, format);
	return outcome;
}

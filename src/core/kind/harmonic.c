/*
 * harmonic.c
 *		The harmonic mean.
 *
 * A reciprocal is no binary fraction, so each is cut after more than 256 bits.  Where it is cut
 * depends on the value alone, and the cut terms are added exactly.  So every order of the rows
 * gives the same total, which is too low by less than a part in 2^256.
 */
#include <math.h>

#include "core/kind/statistics.h"
#include "core/kind/tally.h"

#define FRACTION_LIMBS 5

/* The state's column is 1/x, so a zero counts as Infinity, and Infinity adds nothing. */
static void
harmonic_tally(Sums *sums, const Input *row, int direction, const Allocator *allocator)
{
	double value = row[0].real;
	Unpacked x = unpack_double(value);
	mp_limb_t power = (mp_limb_t) 1 << (-x.exponent & (LIMB_BITS - 1));
	Dyadic reciprocal;

	if (!is_finite_nonzero(value))
	{
		if (!isinf(value))
			tally_special(sums, 0, isnan(value) ? value : INFINITY, direction, allocator);
		return;
	}
	core_assert(x.significand > 0);
	mpn_divrem_1(reciprocal.limbs, FRACTION_LIMBS, &power, 1, (mp_limb_t) x.significand);
	reciprocal.negative = direction < 0;
	reciprocal.nlimbs = FRACTION_LIMBS + 1;
	reciprocal.scale = limb_of_bit(-x.exponent) - FRACTION_LIMBS;
	dyadic_normalize(&reciprocal);
	accumulator_add_dyadic(&sums->totals[0], &reciprocal, allocator);
}

DEFINE_ROW_FUNCTIONS(harmonic)

static Status
add_unless_negative(State *state, const Input *row, const Allocator *allocator)
{
	return is_negative(row[0].real) ? STATUS_NEGATIVE_VALUE : harmonic_add(state, row, allocator);
}

/* Cut reciprocals lie within the range of products. */
static const SumsLayout harmonic_layout = {
	.ncolumns = 1, .ntotals = 1, .totals = {{"reciprocals", 0, 2}}};

const StateKind harmonic_kind = {
	.name = "harmonic mean",
	.tag = TAG_HARMONIC,
	.size = SUMS_SIZE(1),
	.ninputs = 1,
	.refuses_negatives = true,
	.layout = &harmonic_layout,
	.add = add_unless_negative,
	.remove = harmonic_remove,
	.merge = sums_merge,
	.encode = sums_encode,
	.decode = sums_decode,
};

Outcome
harmonic_mean_formula(const State *state, const Format *format)
{
	const Sums *sums = (const Sums *) state;
	Dyadic reciprocals;
	Dyadic count;

	if (!sums_finite(sums, 0))
		return outcome_value(sums_special(sums, 0, SPECIAL_NAN) > 0 ? CANONICAL_NAN : 0);
	accumulator_read(&sums->totals[0], &reciprocals);
	if (dyadic_is_zero(&reciprocals))
		return outcome_value(INFINITY);
	dyadic_set(&count, state->count, 0);
	return round_quotient(&count, &reciprocals, format);
}

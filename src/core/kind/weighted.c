/*
 * weighted.c
 *		The dot product, and the weighted statistics that build on it.
 *
 * The first column of these states is not an input, but the product of the two.
 */
#include <math.h>

#include "core/kind/centre.h"
#include "core/kind/consistency.h"
#include "core/kind/statistics.h"
#include "core/kind/sums_text.h"
#include "core/kind/tally.h"

/* Beside a factor that is not finite only a sign matters, and 1 is never flushed to zero. */
static double
sign_or_special(double factor)
{
	return is_finite_nonzero(factor) ? copysign(1, factor) : factor;
}

static ALWAYS_INLINE void
dot_tally(Sums *sums, const Input *row, int direction, const Allocator *allocator)
{
	if (isfinite(row[0].real) && isfinite(row[1].real))
		tally_product(sums, 0, row[0].real, row[1].real, direction, allocator);
	else
		tally_special(sums, 0, sign_or_special(row[0].real) * sign_or_special(row[1].real),
					  direction, allocator);
}

static bool
dot_tally_blocks(Sums *sums, const ValueBlock *blocks, const Allocator *allocator)
{
	block_add_products(&sums->totals[0], &blocks[0], &blocks[1], allocator);
	return true;
}

static const SumsLayout dot_layout = {.ncolumns = 1, .ntotals = 1, .totals = {{"products", 0, 2}}};

DEFINE_SUMS_FUNCTIONS(dot, 2)

const StateKind dot_kind = {
	.name = "dot",
	.tag = TAG_DOT,
	.size = SUMS_SIZE(1),
	.ninputs = 2,
	SUMS_METHODS(dot),
};

static ALWAYS_INLINE void
weighted_tally(Sums *sums, const Input *row, int direction, const Allocator *allocator)
{
	dot_tally(sums, row, direction, allocator);
	tally_value(sums, 1, 1, row[1].real, direction, allocator);
}

static bool
weighted_tally_blocks(Sums *sums, const ValueBlock *blocks, const Allocator *allocator)
{
	dot_tally_blocks(sums, blocks, allocator);
	tally_block(sums, 1, 1, &blocks[1], allocator);
	return true;
}

static const SumsLayout weighted_layout = {
	.ncolumns = 2, .ntotals = 2, .totals = {{"products", 0, 2}, {"weights", 1, 1}}};

DEFINE_SUMS_FUNCTIONS(weighted, 2)

const StateKind weighted_kind = {
	.name = "weighted average",
	.tag = TAG_WEIGHTED,
	.size = SUMS_SIZE(2),
	.ninputs = 2,
	SUMS_METHODS(weighted),
};

static ALWAYS_INLINE void
weighted_stats_tally(Sums *sums, const Input *row, int direction, const Allocator *allocator)
{
	double weight = fabs(row[1].real); /* -0 is 0 */
	Unpacked x = unpack_double(row[0].real);
	Unpacked high;
	Unpacked low;

	weighted_tally(sums, (Input[]){row[0], {.real = weight}}, direction, allocator);
	if (!is_finite_nonzero(row[0].real) || !is_finite_nonzero(weight))
		return;
	split_product(times(direction, x), unpack_double(weight), &high, &low);
	accumulator_add_product(&sums->totals[WEIGHTED_SQUARES], high, x, allocator);
	accumulator_add_product(&sums->totals[WEIGHTED_SQUARES], low, x, allocator);
}

static bool
weighted_stats_tally_blocks(Sums *sums, const ValueBlock *blocks, const Allocator *allocator)
{
	const ValueBlock *weights = &blocks[1];
	uint64_t signs = 0;
	WideBlock products;

	for (int i = 0; i < weights->count; i++)
		signs |= double_to_bits(weights->values[i]);
	if ((signs & SIGN_BIT) != 0 || !block_multiply(&blocks[0], weights, &products))
		return false;
	wide_block_add(&sums->totals[WEIGHTED_PRODUCTS], &products, allocator);
	block_add(&sums->totals[WEIGHTED_WEIGHTS], weights, allocator);
	wide_block_add_products(&sums->totals[WEIGHTED_SQUARES], &products, &blocks[0], allocator);
	return true;
}

static const SumsLayout weighted_stats_layout = {
	2,
	3,
	{{"sum_wx", 0, 2}, {"sum_w", 1, 1}, {"sum_wxx", 0, 3}},
	weighted_contradiction,
	{"_wx", "_w"},
	ONLY_FLOATS};

DEFINE_SUMS_FUNCTIONS(weighted_stats, 2)

static Status
add_unless_negative(State *state, const Input *row, const Allocator *allocator)
{
	return is_negative(row[1].real) ? STATUS_NEGATIVE_WEIGHT
									: weighted_stats_add(state, row, allocator);
}

const StateKind weighted_stats_kind = {
	.name = "weighted",
	.tag = TAG_WEIGHTED_STATS,
	.size = SUMS_SIZE(3),
	.ninputs = 2,
	.refuses_negatives = true,
	.extends = &weighted_kind,
	.stored = &stored_sums,
	.layout = &weighted_stats_layout,
	.add = add_unless_negative,
	.remove = weighted_stats_remove,
	.add_block = weighted_stats_add_block,
	.merge = sums_merge,
	.encode = sums_encode,
	.decode = sums_decode,
};

Outcome
weighted_avg_formula(const State *state, const Format *format)
{
	const Sums *sums = (const Sums *) state;
	Dyadic products;
	Dyadic weights;

	if (!sums_finite(sums, 1))
		return outcome_value(CANONICAL_NAN);
	accumulator_read(&sums->totals[WEIGHTED_WEIGHTS], &weights);
	if (dyadic_is_zero(&weights))
		return outcome_failure(STATUS_UNDEFINED);
	if (!sums_finite(sums, 0))
	{
		double sum = sums_non_finite(sums, 0);

		return outcome_value(weights.negative && !isnan(sum) ? -sum : sum);
	}
	accumulator_read(&sums->totals[WEIGHTED_PRODUCTS], &products);
	return round_quotient(&products, &weights, format);
}

/* The weighted sum of squared deviations, over the sum of the weights less a number */
static Outcome
weighted_spread(const State *state, int less, Rounding *rounding, const Format *format)
{
	const Sums *sums = (const Sums *) state;
	Dyadic totals[WEIGHTED_SQUARES + 1];
	Dyadic correction;
	Dyadic freedom;
	Dyadic centred;
	Dyadic divisor;

	if (!sums_finite(sums, 0))
		return outcome_value(CANONICAL_NAN);
	for (int i = 0; i <= WEIGHTED_SQUARES; i++)
		accumulator_read(&sums->totals[i], &totals[i]);
	dyadic_set(&correction, less, 0);
	dyadic_subtract(&freedom, &totals[WEIGHTED_WEIGHTS], &correction);
	if (freedom.negative || dyadic_is_zero(&freedom))
		return outcome_failure(STATUS_UNDEFINED);
	centre_weighted(&centred, totals);
	dyadic_multiply(&divisor, &totals[WEIGHTED_WEIGHTS], &freedom);
	return rounding(&centred, &divisor, format);
}

FORMULA(weighted_var_pop, weighted_spread(state, 0, round_quotient, format))
FORMULA(weighted_var_samp, weighted_spread(state, 1, round_quotient, format))
FORMULA(weighted_stddev_pop, weighted_spread(state, 0, round_root, format))
FORMULA(weighted_stddev_samp, weighted_spread(state, 1, round_root, format))

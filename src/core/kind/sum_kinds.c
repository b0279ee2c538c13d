/*
 * sum_kinds.c
 *		The states of the sums and the variances of floats.
 */
#include "core/kind/consistency.h"
#include "core/kind/sums_text.h"
#include "core/kind/tally.h"

static ALWAYS_INLINE void
sum_tally(Sums *sums, const Input *row, int direction, const Allocator *allocator)
{
	tally_value(sums, 0, 0, row[0].real, direction, allocator);
}

static bool
sum_tally_blocks(Sums *sums, const ValueBlock *blocks, const Allocator *allocator)
{
	tally_block(sums, 0, 0, &blocks[0], allocator);
	return true;
}

static const SumsLayout sum_layout = {1, 1, {POWER_TOTALS}, sum_contradiction, {""}, ONLY_FLOATS};

DEFINE_SUMS_FUNCTIONS(sum, 1)

const StateKind sum_kind = {
	.name = "sum",
	.tag = TAG_SUM,
	.size = SUMS_SIZE(1),
	.ninputs = 1,
	.wider = TAG_DECIMAL_SUM,
	.stored = &stored_sums,
	SUMS_METHODS(sum),
};

static ALWAYS_INLINE void
stats_tally(Sums *sums, const Input *row, int direction, const Allocator *allocator)
{
	sum_tally(sums, row, direction, allocator);
	tally_product(sums, 1, row[0].real, row[0].real, direction, allocator);
}

static bool
stats_tally_blocks(Sums *sums, const ValueBlock *blocks, const Allocator *allocator)
{
	sum_tally_blocks(sums, blocks, allocator);
	block_add_products(&sums->totals[1], &blocks[0], &blocks[0], allocator);
	return true;
}

static const SumsLayout stats_layout = {1,	  2,		  {POWER_TOTALS}, stats_contradiction,
										{""}, ONLY_FLOATS};

DEFINE_SUMS_FUNCTIONS(stats, 1)

const StateKind stats_kind = {
	.name = "stats",
	.tag = TAG_STATS,
	.size = SUMS_SIZE(2),
	.ninputs = 1,
	.extends = &sum_kind,
	.wider = TAG_DECIMAL_STATS,
	.stored = &stored_sums,
	SUMS_METHODS(stats),
};

static ALWAYS_INLINE void
complex_sum_tally(Sums *sums, const Input *row, int direction, const Allocator *allocator)
{
	tally_value(sums, 0, 0, row[0].real, direction, allocator);
	tally_value(sums, 1, 1, row[1].real, direction, allocator);
}

static bool
complex_sum_tally_blocks(Sums *sums, const ValueBlock *blocks, const Allocator *allocator)
{
	tally_block(sums, 0, 0, &blocks[0], allocator);
	tally_block(sums, 1, 1, &blocks[1], allocator);
	return true;
}

static const SumsLayout complex_sum_layout = {
	.ncolumns = 2, .ntotals = 2, .totals = {{"real", 0, 1}, {"imaginary", 1, 1}}};

DEFINE_SUMS_FUNCTIONS(complex_sum, 2)

const StateKind complex_sum_kind = {
	.name = "complex_sum",
	.tag = TAG_COMPLEX_SUM,
	.size = SUMS_SIZE(2),
	.ninputs = 2,
	SUMS_METHODS(complex_sum),
};

/*
 * sum_kinds.c
 *		The states of the sums, the variances and the statistics of two columns.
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

static const SumsLayout sum_layout = {1, 1, {{"sum", 0, 1}}, sum_contradiction, {""}};

DEFINE_SUMS_FUNCTIONS(sum, 1)

const StateKind sum_kind = {
	.name = "sum",
	.tag = TAG_SUM,
	.size = SUMS_SIZE(1),
	.ninputs = 1,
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

static const SumsLayout stats_layout = {
	1, 2, {{"sum", 0, 1}, {"squares", 0, 2}}, stats_contradiction, {""}};

DEFINE_SUMS_FUNCTIONS(stats, 1)

const StateKind stats_kind = {
	.name = "stats",
	.tag = TAG_STATS,
	.size = SUMS_SIZE(2),
	.ninputs = 1,
	.extends = &sum_kind,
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

static ALWAYS_INLINE void
pair_tally(Sums *sums, const Input *row, int direction, const Allocator *allocator)
{
	double y = row[PAIR_Y].real;
	double x = row[PAIR_X].real;

	tally_value(sums, PAIR_Y, PAIR_Y, y, direction, allocator);
	tally_value(sums, PAIR_X, PAIR_X, x, direction, allocator);
	tally_product(sums, PAIR_YY, y, y, direction, allocator);
	tally_product(sums, PAIR_XX, x, x, direction, allocator);
	tally_product(sums, PAIR_XY, x, y, direction, allocator);
}

static bool
pair_tally_blocks(Sums *sums, const ValueBlock *blocks, const Allocator *allocator)
{
	const ValueBlock *y = &blocks[PAIR_Y];
	const ValueBlock *x = &blocks[PAIR_X];

	tally_block(sums, PAIR_Y, PAIR_Y, y, allocator);
	tally_block(sums, PAIR_X, PAIR_X, x, allocator);
	block_add_products(&sums->totals[PAIR_YY], y, y, allocator);
	block_add_products(&sums->totals[PAIR_XX], x, x, allocator);
	block_add_products(&sums->totals[PAIR_XY], x, y, allocator);
	return true;
}

#define PAIR_TOTALS                                                                                \
	[PAIR_Y] = {"sum_y", PAIR_Y, 1}, [PAIR_X] = {"sum_x", PAIR_X, 1},                              \
	[PAIR_YY] = {"sum_yy", PAIR_Y, 2}, [PAIR_XX] = {"sum_xx", PAIR_X, 2},                          \
	[PAIR_XY] = {"sum_xy", PAIR_X, 2},

static const SumsLayout pair_layout = {2, 5, {PAIR_TOTALS}, pair_contradiction, {"_y", "_x"}};

DEFINE_SUMS_FUNCTIONS(pair, 2)

const StateKind pair_kind = {
	.name = "pair",
	.tag = TAG_PAIR,
	.size = SUMS_SIZE(5),
	.ninputs = 2,
	.stored = &stored_sums,
	SUMS_METHODS(pair),
};

static ALWAYS_INLINE void
integer_pair_tally(Sums *sums, const Input *row, int direction, const Allocator *allocator)
{
	double y = row[PAIR_Y].real;
	Unpacked x = {row[PAIR_X].integer, 0};
	Int128 signed_x = (Int128) direction * x.significand;

	tally_value(sums, PAIR_Y, PAIR_Y, y, direction, allocator);
	tally_product(sums, PAIR_YY, y, y, direction, allocator);
	accumulator_add_int128(&sums->totals[PAIR_X], signed_x, 0, allocator);
	accumulator_add_int128(&sums->totals[PAIR_XX], signed_x * x.significand, 0, allocator);
	if (is_finite_nonzero(y))
		accumulator_add_product(&sums->totals[PAIR_XY], x, times(direction, unpack_double(y)),
								allocator);
}

static bool
integer_pair_tally_blocks(Sums *sums, const ValueBlock *blocks, const Allocator *allocator)
{
	const ValueBlock *y = &blocks[PAIR_Y];
	WideBlock x;

	block_from_integers(blocks[PAIR_X].values, y->count, &x);
	tally_block(sums, PAIR_Y, PAIR_Y, y, allocator);
	block_add_products(&sums->totals[PAIR_YY], y, y, allocator);
	wide_block_add(&sums->totals[PAIR_X], &x, allocator);
	wide_block_add_squares(&sums->totals[PAIR_XX], &x, allocator);
	wide_block_add_products(&sums->totals[PAIR_XY], &x, y, allocator);
	return true;
}

/* It has a pair's totals, but a single x need not be a float8. */
static const SumsLayout integer_pair_layout = {
	.ncolumns = 2, .ntotals = 5, .totals = {PAIR_TOTALS}};

DEFINE_SUMS_FUNCTIONS(integer_pair, 1)

const StateKind integer_pair_kind = {
	.name = "integer pair",
	.tag = TAG_INTEGER_PAIR,
	.size = SUMS_SIZE(5),
	.ninputs = 2,
	.input = INPUT_DOUBLE_AND_INTEGER,
	.extends = &pair_kind,
	SUMS_METHODS(integer_pair),
};

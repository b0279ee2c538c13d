/*
 * sum_kinds.c
 *		What a row, or a block of rows, adds to each state that is made of sums.
 *
 * Each kind has one tally function, which takes a row in (direction 1) or out
 * again (direction -1).
 */
#include <math.h>

#include "core/kernel/kernel.h"
#include "core/kind/consistency.h"
#include "core/kind/sums_text.h"

/* Counts a value that is not finite, or is zero. */
static void
tally_special(Sums *sums, int column, double value, int direction, const Allocator *allocator)
{
	if (isnan(value))
		sums_count_special(sums, column, SPECIAL_NAN, direction, allocator);
	else if (isinf(value))
		sums_count_special(sums, column, value > 0 ? SPECIAL_INFINITY : SPECIAL_MINUS_INFINITY,
						   direction, allocator);
	else if (signbit(value))
		sums_count_special(sums, column, SPECIAL_MINUS_ZERO, direction, allocator);
}

static ALWAYS_INLINE void
tally_value(Sums *sums, int column, int total, double value, int direction,
			const Allocator *allocator)
{
	Unpacked term = unpack_double(value);

	if (is_finite_nonzero(value))
		accumulator_add(&sums->totals[total], direction * term.significand, term.exponent,
						allocator);
	else
		tally_special(sums, column, value, direction, allocator);
}

static ALWAYS_INLINE void
tally_product(Sums *sums, int total, double x, double y, int direction, const Allocator *allocator)
{
	Unpacked factor = unpack_double(x);

	factor.significand *= direction;
	if (is_finite_nonzero(x) && is_finite_nonzero(y))
		accumulator_add_product(&sums->totals[total], factor, unpack_double(y), allocator);
}

static void
tally_block(Sums *sums, int column, int total, const ValueBlock *block, const Allocator *allocator)
{
	sums_count_special(sums, column, SPECIAL_MINUS_ZERO, block->negative_zeros, allocator);
	block_add(&sums->totals[total], block, allocator);
}

static const StoredMethods stored_sums = {
	.subtract = sums_subtract,
	.contradiction = sums_contradiction,
	.merge_encoded = sums_merge_encoded,
	.print = sums_print,
	.parse = sums_parse,
};

/* Makes the functions of a kind out of its name_tally() and name_tally_blocks(). */
#define DEFINE_SUMS_FUNCTIONS(kind, ninputs)                                                       \
	static Status kind##_add(State *state, const Input *row, const Allocator *allocator)           \
	{                                                                                              \
		if (!state_count_row(state))                                                               \
			return STATUS_TOO_MANY_ROWS;                                                           \
		kind##_tally((Sums *) state, row, 1, allocator);                                           \
		return STATUS_SUCCESS;                                                                     \
	}                                                                                              \
	static bool kind##_remove(State *state, const Input *row, const Allocator *allocator)          \
	{                                                                                              \
		core_assert(state->count > 0);                                                             \
		state->count--;                                                                            \
		kind##_tally((Sums *) state, row, -1, allocator);                                          \
		return true;                                                                               \
	}                                                                                              \
	static bool kind##_add_block(State *state, const double *const *columns, int count,            \
								 const Allocator *allocator)                                       \
	{                                                                                              \
		ValueBlock blocks[ninputs];                                                                \
                                                                                                   \
		for (int i = 0; i < (ninputs); i++)                                                        \
		{                                                                                          \
			blocks[i] = block_survey(columns[i], count);                                           \
			if (!blocks[i].finite || state->count > INT64_MAX - count)                             \
				return false;                                                                      \
		}                                                                                          \
		state->count += count;                                                                     \
		kind##_tally_blocks((Sums *) state, blocks, allocator);                                    \
		return true;                                                                               \
	}

/* The fields of such a kind that name its functions and its name_layout */
#define SUMS_METHODS(kind)                                                                         \
	.layout = &kind##_layout, .add = kind##_add, .remove = kind##_remove,                          \
	.add_block = kind##_add_block, .merge = sums_merge, .encode = sums_encode,                     \
	.decode = sums_decode

static ALWAYS_INLINE void
sum_tally(Sums *sums, const Input *row, int direction, const Allocator *allocator)
{
	tally_value(sums, 0, 0, row[0].real, direction, allocator);
}

static void
sum_tally_blocks(Sums *sums, const ValueBlock *blocks, const Allocator *allocator)
{
	tally_block(sums, 0, 0, &blocks[0], allocator);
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

static void
stats_tally_blocks(Sums *sums, const ValueBlock *blocks, const Allocator *allocator)
{
	sum_tally_blocks(sums, blocks, allocator);
	block_add_products(&sums->totals[1], &blocks[0], &blocks[0], allocator);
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

static void
complex_sum_tally_blocks(Sums *sums, const ValueBlock *blocks, const Allocator *allocator)
{
	tally_block(sums, 0, 0, &blocks[0], allocator);
	tally_block(sums, 1, 1, &blocks[1], allocator);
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

static void
pair_tally_blocks(Sums *sums, const ValueBlock *blocks, const Allocator *allocator)
{
	const ValueBlock *y = &blocks[PAIR_Y];
	const ValueBlock *x = &blocks[PAIR_X];

	tally_block(sums, PAIR_Y, PAIR_Y, y, allocator);
	tally_block(sums, PAIR_X, PAIR_X, x, allocator);
	block_add_products(&sums->totals[PAIR_YY], y, y, allocator);
	block_add_products(&sums->totals[PAIR_XX], x, x, allocator);
	block_add_products(&sums->totals[PAIR_XY], x, y, allocator);
}

static const SumsLayout pair_layout = {2,
									   5,
									   {{"sum_y", PAIR_Y, 1},
										{"sum_x", PAIR_X, 1},
										{"sum_yy", PAIR_Y, 2},
										{"sum_xx", PAIR_X, 2},
										{"sum_xy", PAIR_X, 2}},
									   pair_contradiction,
									   {"_y", "_x"}};

DEFINE_SUMS_FUNCTIONS(pair, 2)

const StateKind pair_kind = {
	.name = "pair",
	.tag = TAG_PAIR,
	.size = SUMS_SIZE(5),
	.ninputs = 2,
	.stored = &stored_sums,
	SUMS_METHODS(pair),
};

/* Beside a factor that is not finite, only a sign matters.  Unlike a subnormal, 1 is never flushed.
 */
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

static void
dot_tally_blocks(Sums *sums, const ValueBlock *blocks, const Allocator *allocator)
{
	block_add_products(&sums->totals[0], &blocks[0], &blocks[1], allocator);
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

static void
weighted_tally_blocks(Sums *sums, const ValueBlock *blocks, const Allocator *allocator)
{
	dot_tally_blocks(sums, blocks, allocator);
	tally_block(sums, 1, 1, &blocks[1], allocator);
}

static const SumsLayout weighted_layout = {
	.ncolumns = 2, .ntotals = 2, .totals = {{"products", 0, 2}, {"weights", 1, 1}}};

DEFINE_SUMS_FUNCTIONS(weighted, 2)

const StateKind weighted_kind = {
	.name = "weighted",
	.tag = TAG_WEIGHTED,
	.size = SUMS_SIZE(2),
	.ninputs = 2,
	SUMS_METHODS(weighted),
};

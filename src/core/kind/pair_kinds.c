/*
 * pair_kinds.c
 *		The states of the statistics of two columns, of which each may be of floats or of bigints.
 *
 * All have the same totals.  Each mix with a bigint is stored as integer_pair.
 */
#include "core/kind/consistency.h"
#include "core/kind/sums_text.h"
#include "core/kind/tally.h"

#define PAIR_LAYOUT(values)                                                                        \
	{                                                                                              \
		2, 5,                                                                                      \
			{[PAIR_Y] = {"sum_y", PAIR_Y, 1},                                                      \
			 [PAIR_X] = {"sum_x", PAIR_X, 1},                                                      \
			 [PAIR_YY] = {"sum_yy", PAIR_Y, 2},                                                    \
			 [PAIR_XX] = {"sum_xx", PAIR_X, 2},                                                    \
			 [PAIR_XY] = {"sum_xy", PAIR_X, 2}},                                                   \
			pair_contradiction, {"_y", "_x"}, values                                               \
	}

static const SumsLayout pair_layout = PAIR_LAYOUT(ONLY_FLOATS);
static const SumsLayout integer_pair_layout = PAIR_LAYOUT(ALSO_INTEGERS);

static inline int
squares_of(int column)
{
	return column == PAIR_Y ? PAIR_YY : PAIR_XX;
}

static ALWAYS_INLINE void
tally_float_column(Sums *sums, int column, double value, int direction, const Allocator *allocator)
{
	tally_value(sums, column, column, value, direction, allocator);
	tally_product(sums, squares_of(column), value, value, direction, allocator);
}

static ALWAYS_INLINE void
tally_integer_column(Sums *sums, int column, int64_t value, int direction,
					 const Allocator *allocator)
{
	Int128 term = (Int128) direction * value;

	accumulator_add_int128(&sums->totals[column], term, 0, allocator);
	accumulator_add_int128(&sums->totals[squares_of(column)], term * value, 0, allocator);
}

static void
tally_float_block(Sums *sums, int column, const ValueBlock *block, const Allocator *allocator)
{
	tally_block(sums, column, column, block, allocator);
	block_add_products(&sums->totals[squares_of(column)], block, block, allocator);
}

/* Leaves the integers in wide. */
static void
tally_integer_block(Sums *sums, int column, const ValueBlock *block, WideBlock *wide,
					const Allocator *allocator)
{
	block_from_integers(block->values, block->count, wide);
	wide_block_add(&sums->totals[column], wide, allocator);
	wide_block_add_squares(&sums->totals[squares_of(column)], wide, allocator);
}

static ALWAYS_INLINE void
pair_tally(Sums *sums, const Input *row, int direction, const Allocator *allocator)
{
	tally_float_column(sums, PAIR_Y, row[PAIR_Y].real, direction, allocator);
	tally_float_column(sums, PAIR_X, row[PAIR_X].real, direction, allocator);
	tally_product(sums, PAIR_XY, row[PAIR_X].real, row[PAIR_Y].real, direction, allocator);
}

static bool
pair_tally_blocks(Sums *sums, const ValueBlock *blocks, const Allocator *allocator)
{
	tally_float_block(sums, PAIR_Y, &blocks[PAIR_Y], allocator);
	tally_float_block(sums, PAIR_X, &blocks[PAIR_X], allocator);
	block_add_products(&sums->totals[PAIR_XY], &blocks[PAIR_X], &blocks[PAIR_Y], allocator);
	return true;
}

DEFINE_SUMS_FUNCTIONS(pair, 2)

const StateKind pair_kind = {
	.name = "pair",
	.tag = TAG_PAIR,
	.size = SUMS_SIZE(5),
	.ninputs = 2,
	.wider = TAG_INTEGER_PAIR,
	.stored = &stored_sums,
	.layout = &pair_layout,
	SUMS_FUNCTIONS(pair),
};

/* One column has floats, and the other integers. */
static ALWAYS_INLINE void
mixed_tally(Sums *sums, int floats, const Input *row, int direction, const Allocator *allocator)
{
	int integers = 1 - floats;
	double real = row[floats].real;

	tally_float_column(sums, floats, real, direction, allocator);
	tally_integer_column(sums, integers, row[integers].integer, direction, allocator);
	if (is_finite_nonzero(real))
		accumulator_add_product(&sums->totals[PAIR_XY], (Unpacked){row[integers].integer, 0},
								times(direction, unpack_double(real)), allocator);
}

static bool
mixed_tally_blocks(Sums *sums, int floats, const ValueBlock *blocks, const Allocator *allocator)
{
	WideBlock integers;

	tally_float_block(sums, floats, &blocks[floats], allocator);
	tally_integer_block(sums, 1 - floats, &blocks[1 - floats], &integers, allocator);
	wide_block_add_products(&sums->totals[PAIR_XY], &integers, &blocks[floats], allocator);
	return true;
}

#define integer_pair_tally(sums, ...) mixed_tally(sums, PAIR_Y, __VA_ARGS__)
#define integer_pair_tally_blocks(sums, ...) mixed_tally_blocks(sums, PAIR_Y, __VA_ARGS__)
#define integer_y_pair_tally(sums, ...) mixed_tally(sums, PAIR_X, __VA_ARGS__)
#define integer_y_pair_tally_blocks(sums, ...) mixed_tally_blocks(sums, PAIR_X, __VA_ARGS__)

static ALWAYS_INLINE void
integers_pair_tally(Sums *sums, const Input *row, int direction, const Allocator *allocator)
{
	tally_integer_column(sums, PAIR_Y, row[PAIR_Y].integer, direction, allocator);
	tally_integer_column(sums, PAIR_X, row[PAIR_X].integer, direction, allocator);
	accumulator_add_int128(&sums->totals[PAIR_XY],
						   (Int128) direction * row[PAIR_Y].integer * row[PAIR_X].integer, 0,
						   allocator);
}

static bool
integers_pair_tally_blocks(Sums *sums, const ValueBlock *blocks, const Allocator *allocator)
{
	WideBlock y;
	WideBlock x;

	tally_integer_block(sums, PAIR_Y, &blocks[PAIR_Y], &y, allocator);
	tally_integer_block(sums, PAIR_X, &blocks[PAIR_X], &x, allocator);
	wide_block_add_products(&sums->totals[PAIR_XY], &x, &y.high, allocator);
	wide_block_add_products(&sums->totals[PAIR_XY], &x, &y.low, allocator);
	return true;
}

DEFINE_SUMS_FUNCTIONS(integer_pair, 2)
DEFINE_SUMS_FUNCTIONS(integer_y_pair, 2)
DEFINE_SUMS_FUNCTIONS(integers_pair, 2)

#define WITH_INTEGERS(kind)                                                                        \
	.size = SUMS_SIZE(5), .ninputs = 2, .extends = &pair_kind, .layout = &integer_pair_layout,     \
	SUMS_FUNCTIONS(kind)

const StateKind integer_pair_kind = {
	.name = "integer_pair",
	.tag = TAG_INTEGER_PAIR,
	.input = INPUT_DOUBLE_AND_INTEGER,
	.stored = &stored_sums,
	WITH_INTEGERS(integer_pair),
};

const StateKind integer_y_pair_kind = {
	.name = "pair with an integer y",
	.tag = TAG_INTEGER_Y_PAIR,
	.input = INPUT_INTEGER_AND_DOUBLE,
	.wider = TAG_INTEGER_PAIR,
	WITH_INTEGERS(integer_y_pair),
};

const StateKind integers_pair_kind = {
	.name = "pair of integers",
	.tag = TAG_INTEGERS_PAIR,
	.input = INPUT_INTEGER,
	.wider = TAG_INTEGER_PAIR,
	WITH_INTEGERS(integers_pair),
};

/*
 * sum_kinds.c
 *		What a row, or a block of rows, adds to each state that is made of sums.
 *
 * Each kind has one tally function, which takes a row in (direction 1) or out
 * again (direction -1).
 */
#include <math.h>

#include "core/kernel.h"
#include "core/sums.h"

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

static void
tally_block(Sums *sums, int column, int total, const ValueBlock *block, const Allocator *allocator)
{
	sums_count_special(sums, column, SPECIAL_MINUS_ZERO, block->negative_zeros, allocator);
	block_add(&sums->totals[total], block, allocator);
}

/* Makes a StateKind of name_tally(), name_tally_blocks() and name_layout. */
#define DEFINE_SUMS_KIND(kind, kind_tag, ninputs, ntotals)                                         \
	static Status kind##_add(State *state, const Input *row, const Allocator *allocator)           \
	{                                                                                              \
		if (state->count == INT64_MAX)                                                             \
			return STATUS_TOO_MANY_ROWS;                                                           \
		state->count++;                                                                            \
		kind##_tally((Sums *) state, row, 1, allocator);                                           \
		return STATUS_SUCCESS;                                                                     \
	}                                                                                              \
	static bool kind##_remove(State *state, const Input *row, const Allocator *allocator)          \
	{                                                                                              \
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
	}                                                                                              \
	const StateKind kind##_kind = {                                                                \
		.name = #kind,                                                                             \
		.tag = (kind_tag),                                                                         \
		.size = SUMS_SIZE(ntotals),                                                                \
		.layout = &kind##_layout,                                                                  \
		.add = kind##_add,                                                                         \
		.remove = kind##_remove,                                                                   \
		.add_block = kind##_add_block,                                                             \
		.merge = sums_merge,                                                                       \
		.encode = sums_encode,                                                                     \
		.decode = sums_decode,                                                                     \
	}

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

static const SumsLayout sum_layout = {1, 1, {{"sum", 0, 1}}, NULL};

DEFINE_SUMS_KIND(sum, TAG_SUM, 1, 1);

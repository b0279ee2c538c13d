/*
 * tally.h
 *		The parts from which each kind of state that is made of sums is built.
 *
 * Each kind has one tally function, which takes a row in (direction 1) or out
 * again (direction -1).
 */
#ifndef TREDUCE_CORE_TALLY_H
#define TREDUCE_CORE_TALLY_H

#include "core/kernel/kernel.h"
#include "core/kind/sums.h"

/* Counts a value that is not finite, or is zero. */
extern void tally_special(Sums *sums, int column, double value, int direction,
						  const Allocator *allocator);

static ALWAYS_INLINE Unpacked
times(int factor, Unpacked x)
{
	return (Unpacked){factor * x.significand, x.exponent};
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
	if (is_finite_nonzero(x) && is_finite_nonzero(y))
		accumulator_add_product(&sums->totals[total], times(direction, unpack_double(x)),
								unpack_double(y), allocator);
}

static inline void
tally_block(Sums *sums, int column, int total, const ValueBlock *block, const Allocator *allocator)
{
	sums_count_special(sums, column, SPECIAL_MINUS_ZERO, block->negative_zeros, allocator);
	block_add(&sums->totals[total], block, allocator);
}

/* The product of two finite doubles as high + low, each of which can be a factor again */
static ALWAYS_INLINE void
split_product(Unpacked x, Unpacked y, Unpacked *high, Unpacked *low)
{
	Int128 product = (Int128) x.significand * y.significand;

	*low = (Unpacked){(int64_t) (product & ((INT64_C(1) << DBL_MANT_DIG) - 1)),
					  x.exponent + y.exponent};
	*high = (Unpacked){(int64_t) (product >> DBL_MANT_DIG), low->exponent + DBL_MANT_DIG};
}

/* Makes a kind's add() and remove() out of its name_tally(). */
#define DEFINE_ROW_FUNCTIONS(kind)                                                                 \
	static Status kind##_add(State *state, const Input *row, const Allocator *allocator)           \
	{                                                                                              \
		if (!state_count_row(state))                                                               \
			return STATUS_TOO_MANY_ROWS;                                                           \
		kind##_tally((Sums *) state, row, 1, allocator);                                           \
		return STATUS_SUCCESS;                                                                     \
	}                                                                                              \
	static bool kind##_remove(State *state, const Input *row, const Allocator *allocator)          \
	{                                                                                              \
		if (!state_uncount_row(state))                                                             \
			return false;                                                                          \
		kind##_tally((Sums *) state, row, -1, allocator);                                          \
		return true;                                                                               \
	}

/*
 * Makes add_block() too, out of name_tally_blocks().  That gets finite blocks, and may return
 * false and add nothing.  A block of integers is not surveyed, and has only their bits.
 */
#define DEFINE_SUMS_FUNCTIONS(kind, ncolumns)                                                      \
	DEFINE_ROW_FUNCTIONS(kind)                                                                     \
	static bool kind##_add_block(State *state, const double *const *columns, int count,            \
								 const Allocator *allocator)                                       \
	{                                                                                              \
		ValueBlock blocks[MAX_INPUTS];                                                             \
                                                                                                   \
		for (int i = 0; i < (ncolumns); i++)                                                       \
		{                                                                                          \
			blocks[i] = input_is_integer(&kind##_kind, i)                                          \
							? (ValueBlock){.values = columns[i], .count = count, .finite = true}   \
							: block_survey(columns[i], count);                                     \
			if (!blocks[i].finite)                                                                 \
				return false;                                                                      \
		}                                                                                          \
		if (state->count > INT64_MAX - count ||                                                    \
			!kind##_tally_blocks((Sums *) state, blocks, allocator))                               \
			return false;                                                                          \
		state->count += count;                                                                     \
		return true;                                                                               \
	}

/* The fields of such a kind that name its functions; and those with its name_layout too */
#define SUMS_FUNCTIONS(kind)                                                                       \
	.add = kind##_add, .remove = kind##_remove, .add_block = kind##_add_block,                     \
	.merge = sums_merge, .encode = sums_encode, .decode = sums_decode
#define SUMS_METHODS(kind) .layout = &kind##_layout, SUMS_FUNCTIONS(kind)

#endif

/*
 * kept_order.h
 *		Rows as integers that sort as the rows do, and the sorting and selecting of those.
 */
#ifndef TREDUCE_KEPT_ORDER_H
#define TREDUCE_KEPT_ORDER_H

#include <math.h>

#include "core/core.h"

/* A time, and below it a double.  Those sort as in exact_min(): -0 before +0, and NaN last. */
typedef Int128 KeptRow;

/* In memory, a row has a word for its value, and before that one for its time if it needs one. */
#define UNTIMED_WIDTH 1
#define TIMED_WIDTH 2

static ALWAYS_INLINE KeptRow
kept_row(double value, int64_t time)
{
	int64_t bits = (int64_t) double_to_bits(isnan(value) ? CANONICAL_NAN : value);

	return (KeptRow) join_limbs((uint64_t) time, (uint64_t) flip_negative(bits) ^ SIGN_BIT);
}

static ALWAYS_INLINE double
row_value(KeptRow row)
{
	return bits_to_double((uint64_t) flip_negative((int64_t) ((uint64_t) row ^ SIGN_BIT)));
}

static ALWAYS_INLINE int64_t
row_time(KeptRow row)
{
	return (int64_t) (row >> LIMB_BITS);
}

static ALWAYS_INLINE KeptRow
load_row(const uint64_t *words, int width, ptrdiff_t index)
{
	return (KeptRow) join_limbs(width == TIMED_WIDTH ? words[index * width] : 0,
								words[index * width + width - 1]);
}

static ALWAYS_INLINE void
store_row(uint64_t *words, int width, ptrdiff_t index, KeptRow row)
{
	if (width == TIMED_WIDTH)
		words[index * width] = (uint64_t) row_time(row);
	words[index * width + width - 1] = (uint64_t) row;
}

extern bool rows_are_sorted(const uint64_t *words, int width, int count);

/* These two work in place.  They need the allocator only so that they can be cancelled. */
extern void sort_rows(uint64_t *words, int width, int count, const Allocator *allocator);

/* Puts into each of the given places, which ascend, the row that sorting would put there. */
extern void select_rows(uint64_t *words, int width, int count, const uint64_t *places, int nplaces,
						const Allocator *allocator);

/* Merges sorted rows into others, behind which there is room for them. */
extern void merge_rows(uint64_t *words, int width, int count, const uint64_t *others, int nothers);

#endif

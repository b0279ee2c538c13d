/*
 * gram.h
 *		Adds up the products of every two of many blocks, exactly and in vector lanes.
 */
#ifndef TREDUCE_GRAM_H
#define TREDUCE_GRAM_H

#include "core/kernel/kernel.h"

/* The most values in each of the blocks */
#define GRAM_CAPACITY 512

/* A triangle has an entry for each two indexes, of which the second is at most the first. */
static inline int
triangle_size(int width)
{
	return width * (width + 1) / 2;
}

static inline int
triangle_index(int first, int second)
{
	return first >= second ? triangle_size(first) + second : triangle_size(second) + first;
}

/* The blocks are as for block_add_products(), and the totals are a triangle. */
extern void gram_add(Accumulator *totals, const ValueBlock *blocks, int nblocks,
					 const Allocator *allocator);

#endif

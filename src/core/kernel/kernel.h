/*
 * kernel.h
 *		Adds a block of doubles to an accumulator, exactly and in vector lanes.
 */
#ifndef TREDUCE_KERNEL_H
#define TREDUCE_KERNEL_H

#include "core/number/accumulator.h"

/* The most values in one block */
#define BLOCK_CAPACITY 1024

/* Below this many values, adding them one by one is as fast. */
#define BLOCK_WORTHWHILE 16

/*
 * Values, and what a first pass found out about them: each finite one is a
 * multiple of 2^bottom, and below 2^top in magnitude.
 */
typedef struct ValueBlock
{
	const double *values;
	int count;
	int top;
	int bottom;
	int negative_zeros;
	bool finite;
} ValueBlock;

/* Chooses the fastest kernels that the CPU has, or the portable ones (the default). */
extern void kernel_use_simd(bool enable);

extern ValueBlock block_survey(const double *values, int count);

/*
 * Blocks must be finite; two blocks, equally long.  In a factor, no value but zero has its last
 * place below 2^bottom, as block_survey() sees to.
 */
extern void block_add(Accumulator *total, const ValueBlock *block, const Allocator *allocator);
extern void block_add_products(Accumulator *total, const ValueBlock *x, const ValueBlock *y,
							   const Allocator *allocator);

/* Numbers that one double cannot hold, each as the exact sum of two */
typedef struct WideBlock
{
	ValueBlock high;
	ValueBlock low; /* has no subnormal, and no value near overflow */
	double room[2][BLOCK_CAPACITY];
} WideBlock;

/* Returns false if some product might not be such a sum. */
extern bool block_multiply(const ValueBlock *x, const ValueBlock *y, WideBlock *products);

/* The doubles only carry the bits of 64-bit integers. */
extern void block_from_integers(const double *integers, int count, WideBlock *block);

extern void wide_block_add(Accumulator *total, const WideBlock *x, const Allocator *allocator);
extern void wide_block_add_products(Accumulator *total, const WideBlock *x, const ValueBlock *y,
									const Allocator *allocator);
extern void wide_block_add_squares(Accumulator *total, const WideBlock *x,
								   const Allocator *allocator);

/* What x + y loses in being rounded to nearest, by Knuth's way; NaN if either is not finite */
static ALWAYS_INLINE double
sum_error(double x, double y)
{
	double sum = x + y;
	double y_part = sum - x;

	return (x - (sum - y_part)) + (y - y_part);
}

/*
 * Adds each of any number of reals to its own total, and what that addition rounds off to its own
 * remainder, unless remainders is NULL.  If anything would be lost, or a real is not finite, it
 * changes nothing and returns false.  Totals and remainders start from zero.
 */
extern bool reals_try_add_across(double *totals, double *remainders, const float *reals, int count,
								 bool *has_minus_zero);

/* Raises the count of each real that is -0. */
extern void reals_count_minus_zeros(int *counts, const float *reals, int count);

#endif

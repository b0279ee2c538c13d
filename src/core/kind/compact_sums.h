/*
 * compact_sums.h
 *		The sums of the elements of arrays of reals, for as long as two doubles hold each.
 *
 * A double has 29 bits more than a real, so the first thousands of ordinary rows add up in one
 * double without any rounding.  A second double takes what is rounded off after that.  This needs
 * a fraction of the memory and the time of a sum state for each element.
 */
#ifndef TREDUCE_COMPACT_SUMS_H
#define TREDUCE_COMPACT_SUMS_H

#include "core/kind/statistics.h"
#include "core/kind/sums.h"

/* Any midpoint between two reals, times a count up to this, is a double; see divide_sums(). */
#define MAX_COMPACT_ROWS (1 << (DBL_MANT_DIG - (FLT_MANT_DIG + 1)))

/* The most limbs that an accumulator takes for the sum of that many reals, from 2^-256 to 2^256 */
#define COMPACT_SUM_LIMBS 8

/*
 * Every element has a finite value in every row, and its sum is its total plus its remainder.  Both
 * are multiples of the smallest real, and that sum is below 2^128 for each row.
 */
typedef struct CompactSums
{
	int size;
	int rows;
	int *minus_zeros;	/* how many each element has had; NULL stands for zeros */
	double *remainders; /* NULL stands for zeros */
	double totals[];
} CompactSums;

/* Room for the sum state of one element, and for all that it may allocate */
typedef struct ElementRoom
{
	union
	{
		State state;
		char bytes[SUMS_SIZE(1)];
	};
	size_t used;
	int64_t spare[sizeof(SumsExtras) / sizeof(int64_t) + COMPACT_SUM_LIMBS];
} ElementRoom;

extern CompactSums *compact_sums_create(int size, const Allocator *allocator);
extern void compact_sums_release(CompactSums *compact, const Allocator *allocator);

/* These add a row or other sums of the same size, or return false and keep the value. */
extern bool compact_sums_try_add(CompactSums *compact, const float *reals,
								 const Allocator *allocator);
extern bool compact_sums_try_merge(CompactSums *compact, const CompactSums *other,
								   const Allocator *allocator);

/* Writes each element's count and sum state.  The sums must have no remainders. */
extern void compact_sums_encode(const CompactSums *compact, Writer *writer);

/*
 * Reads such states, of so many rows each.  If they are damaged, or need more than a double each,
 * it returns NULL and leaves the reader as it was.
 */
extern CompactSums *compact_sums_try_decode(Reader *reader, int size, int64_t rows,
											const Allocator *allocator);

/* Makes the sum state that an element stands for: with an allocator, or within the room. */
extern void compact_sums_expand(const CompactSums *compact, int index, Sums *sums,
								const Allocator *allocator);
extern const State *compact_sums_element(const CompactSums *compact, int index, ElementRoom *room);

/*
 * Gives a statistic of every element, with the bits that its formula would.  There is at least
 * one row.  False means that the caller has to apply the formula to each element after all.
 */
extern bool compact_sums_finish(const CompactSums *compact, const Statistic *statistic,
								const Format *format, double *results);

#endif

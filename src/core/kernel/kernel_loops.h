/*
 * kernel_loops.h
 *		The vector loops under the kernel, which exist once for each kind of CPU.
 */
#ifndef TREDUCE_KERNEL_LOOPS_H
#define TREDUCE_KERNEL_LOOPS_H

#include "core/kernel/kernel.h"

#define FIRST_LEVEL_BITS 51
#define LEVEL_BITS 52

/* Past this many levels, bins by exponent are faster. */
#define MAX_LEVELS 6

/* Bins of 32 places, from the start of the lowest limb that a double reaches, for either sign */
#define BIN_BITS 32
#define BIN_SCALE (-17)
#define BIN_COUNT 66

/* The sums of the bits that fall within a bin and of those above it.  No block overflows them. */
typedef uint64_t Bin __attribute__((vector_size(2 * sizeof(uint64_t))));

_Static_assert(BLOCK_CAPACITY <= 1 << (63 - LEVEL_BITS), "the total of a level must fit 64 bits");

typedef struct Kernels
{
	void (*survey)(ValueBlock *block);
	void (*split)(const ValueBlock *block, int nlevels, int64_t *totals);
	void (*bin)(const ValueBlock *block, Bin *bins);
	void (*multiply)(const ValueBlock *x, const ValueBlock *y, double *products, double *errors);
	bool (*try_add_across)(double *totals, double *remainders, const float *reals, int count,
						   bool *has_minus_zero);
	void (*count_minus_zeros)(int *counts, const float *reals, int count);
} Kernels;

extern const Kernels portable_kernels;
extern const Kernels avx2_kernels;

/* The exponent of the last place of a level */
static inline int
level_unit(const ValueBlock *block, int level)
{
	return block->top - FIRST_LEVEL_BITS - level * LEVEL_BITS;
}

#endif

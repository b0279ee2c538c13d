/*
 * kernel_loops.h
 *		The vector loops under the kernel, which exist once for each kind of CPU.
 */
#ifndef TREDUCE_KERNEL_LOOPS_H
#define TREDUCE_KERNEL_LOOPS_H

#include "core/kernel/gram.h"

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

/* Factors within 2^+-480 have a product, and an error, that are normal and finite. */
#define SAFE_FACTOR_BITS 480

/* The digits of a slice are integers of at most 2^(SLICE_BITS - 1) in magnitude; see gram.c. */
#define SLICE_BITS 23

_Static_assert(GRAM_CAPACITY <= 1 << (DBL_MANT_DIG - 2 * (SLICE_BITS - 1)),
			   "a double must hold the sum of the products of two slices");

/* Zeros fill a slice up to a multiple of so many digits, and it is aligned to that. */
#define SLICE_ALIGNMENT 4

/* So many slices are multiplied with so many at once, which keeps the sums in registers. */
#define TILE_SLICES 3

typedef struct Kernels
{
	void (*survey)(ValueBlock *block);
	void (*split)(const ValueBlock *block, int nlevels, int64_t *totals);
	void (*bin)(const ValueBlock *block, Bin *bins);
	void (*multiply)(const ValueBlock *x, const ValueBlock *y, double *products, double *errors);
	bool (*try_add_across)(double *totals, double *remainders, const float *reals, int count,
						   bool *has_minus_zero);
	void (*count_minus_zeros)(int *counts, const float *reals, int count);
	void (*scale)(const ValueBlock *block, double factor, double *products);
	bool (*cut)(double *digits, double *rest, int count);
	void (*multiply_tile)(const double *x, const double *y, int count,
						  int64_t sums[TILE_SLICES][TILE_SLICES]);
} Kernels;

extern const Kernels portable_kernels;
extern const Kernels avx2_kernels;

extern const Kernels *chosen_kernels(void);

static inline bool
is_safe_factor(const ValueBlock *block)
{
	return block->top <= SAFE_FACTOR_BITS && block->bottom >= -SAFE_FACTOR_BITS;
}

/* The exponent of the last place of a level */
static inline int
level_unit(const ValueBlock *block, int level)
{
	return block->top - FIRST_LEVEL_BITS - level * LEVEL_BITS;
}

#endif

/*
 * kernel.c
 *		Adds a block of doubles to an accumulator, with the loops that suit it.
 */
#include "core/kernel/kernel_loops.h"
#include "core/number/float_mode.h"

/* Factors within 2^+-480 have a product, and an error, that are normal and finite. */
#define SAFE_FACTOR_BITS 480

static const Kernels *kernels = &portable_kernels;

void
kernel_use_simd(bool enable)
{
	kernels = &portable_kernels;
#ifdef __x86_64__
	if (enable && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
		kernels = &avx2_kernels;
#endif
}

ValueBlock
block_survey(const double *values, int count)
{
	ValueBlock block = {.values = values, .count = count};

	core_assert(count <= BLOCK_CAPACITY);
	kernels->survey(&block);
	return block;
}

/* Integer arithmetic only, so it takes any finite values. */
static void
add_by_bins(Accumulator *total, const ValueBlock *block, const Allocator *allocator)
{
	Bin bins[2 * BIN_COUNT] = {0};

	kernels->bin(block, bins);
	for (int sign = 0; sign < 2; sign++)
	{
		Dyadic sum;
		UWide carry = 0;

		sum.negative = sign != 0;
		sum.scale = BIN_SCALE;
		sum.nlimbs = BIN_COUNT / 2 + 1;
		for (int limb = 0; limb < BIN_COUNT / 2; limb++)
		{
			Bin low = bins[4 * limb + sign];
			Bin high = bins[4 * limb + 2 + sign];

			carry += low[0] + ((UWide) (low[1] + high[0]) << BIN_BITS);
			sum.limbs[limb] = (mp_limb_t) carry;
			carry = (carry >> LIMB_BITS) + high[1];
		}
		sum.limbs[BIN_COUNT / 2] = (mp_limb_t) carry;
		dyadic_normalize(&sum);
		accumulator_add_dyadic(total, &sum, allocator);
	}
}

void
block_add(Accumulator *total, const ValueBlock *block, const Allocator *allocator)
{
	int nlevels = 1 + (level_unit(block, 0) - block->bottom + LEVEL_BITS - 1) / LEVEL_BITS;
	int64_t totals[MAX_LEVELS];

	core_assert(block->finite && block->count <= BLOCK_CAPACITY);
	if (block->top <= block->bottom)
		return;

	/* Every shifted value must be finite, and every remainder normal and exact. */
	if (nlevels > MAX_LEVELS || block->top + 2 >= OVERFLOW_BIT ||
		level_unit(block, nlevels - 1) < LOWEST_BIT + FRACTION_BITS || !rounds_to_nearest())
	{
		add_by_bins(total, block, allocator);
		return;
	}

	kernels->split(block, nlevels, totals);
	for (int level = 0; level < nlevels; level++)
		if (totals[level] != 0)
			accumulator_add(total, totals[level], level_unit(block, level), allocator);
}

static bool
is_safe_factor(const ValueBlock *block)
{
	return block->top <= SAFE_FACTOR_BITS && block->bottom >= -SAFE_FACTOR_BITS;
}

/* Splits each product into two doubles, whose ranges follow from those of the factors. */
void
block_add_products(Accumulator *total, const ValueBlock *x, const ValueBlock *y,
				   const Allocator *allocator)
{
	double products[BLOCK_CAPACITY];
	double errors[BLOCK_CAPACITY];
	int top = x->top + y->top;
	int bottom = x->bottom + y->bottom;

	core_assert(x->finite && y->finite && x->count == y->count);
	if (x->top <= x->bottom || y->top <= y->bottom)
		return;
	if (!is_safe_factor(x) || !is_safe_factor(y) || !rounds_to_nearest())
	{
		for (int i = 0; i < x->count; i++)
			if (is_finite_nonzero(x->values[i]) && is_finite_nonzero(y->values[i]))
				accumulator_add_product(total, unpack_double(x->values[i]),
										unpack_double(y->values[i]), allocator);
		return;
	}

	kernels->multiply(x, y, products, errors);
	block_add(total, &(ValueBlock){products, x->count, top + 1, bottom + FRACTION_BITS, 0, true},
			  allocator);
	block_add(total, &(ValueBlock){errors, x->count, top - FRACTION_BITS, bottom, 0, true},
			  allocator);
}

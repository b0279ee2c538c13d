/*
 * kernel.c
 *		Adds a block of doubles to an accumulator, with the loops that suit it.
 */
#include "core/kernel/kernel_loops.h"
#include "core/number/float_mode.h"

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

const Kernels *
chosen_kernels(void)
{
	return kernels;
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
		UInt128 carry = 0;

		sum.negative = sign != 0;
		sum.scale = BIN_SCALE;
		sum.nlimbs = BIN_COUNT / 2 + 1;
		for (int limb = 0; limb < BIN_COUNT / 2; limb++)
		{
			Bin low = bins[4 * limb + sign];
			Bin high = bins[4 * limb + 2 + sign];

			carry += low[0] + ((UInt128) (low[1] + high[0]) << BIN_BITS);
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
multiplies_exactly(const ValueBlock *x, const ValueBlock *y)
{
	return is_safe_factor(x) && is_safe_factor(y) && rounds_to_nearest();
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
	if (!multiplies_exactly(x, y))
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

static void
survey_parts(WideBlock *block, int count)
{
	block->high = block_survey(block->room[0], count);
	block->low = block_survey(block->room[1], count);
}

bool
block_multiply(const ValueBlock *x, const ValueBlock *y, WideBlock *products)
{
	core_assert(x->finite && y->finite && x->count == y->count);
	if (!multiplies_exactly(x, y))
		return false;
	kernels->multiply(x, y, products->room[0], products->room[1]);
	survey_parts(products, x->count);
	return true;
}

/* An integer that a double holds gets no low part, as a block of zeros costs nothing. */
void
block_from_integers(const double *integers, int count, WideBlock *block)
{
	const int64_t exact_limit = INT64_C(1) << DBL_MANT_DIG;
	const int64_t low_bits = (1 << (LIMB_BITS - DBL_MANT_DIG)) - 1;

	for (int i = 0; i < count; i++)
	{
		int64_t value = (int64_t) double_to_bits(integers[i]);
		int64_t low = value > -exact_limit && value < exact_limit ? 0 : value & low_bits;

		block->room[0][i] = (double) (value - low);
		block->room[1][i] = (double) low;
	}
	survey_parts(block, count);
}

void
wide_block_add(Accumulator *total, const WideBlock *x, const Allocator *allocator)
{
	block_add(total, &x->high, allocator);
	block_add(total, &x->low, allocator);
}

void
wide_block_add_products(Accumulator *total, const WideBlock *x, const ValueBlock *y,
						const Allocator *allocator)
{
	block_add_products(total, &x->high, y, allocator);
	block_add_products(total, &x->low, y, allocator);
}

/* high^2 + high * (2 * low) + low^2 */
void
wide_block_add_squares(Accumulator *total, const WideBlock *x, const Allocator *allocator)
{
	double values[BLOCK_CAPACITY];
	ValueBlock doubled = {values, x->high.count, x->low.top + 1, x->low.bottom + 1, 0, true};

	for (int i = 0; i < doubled.count; i++)
		values[i] = 2 * x->low.values[i];
	block_add_products(total, &x->high, &x->high, allocator);
	block_add_products(total, &x->high, &doubled, allocator);
	block_add_products(total, &x->low, &x->low, allocator);
}

/* Another mode could take a subnormal real for zero, or make a total of -0. */
bool
reals_try_add_across(double *totals, double *remainders, const float *reals, int count,
					 bool *has_minus_zero)
{
	return float_mode_is_default() &&
		   kernels->try_add_across(totals, remainders, reals, count, has_minus_zero);
}

void
reals_count_minus_zeros(int *counts, const float *reals, int count)
{
	kernels->count_minus_zeros(counts, reals, count);
}

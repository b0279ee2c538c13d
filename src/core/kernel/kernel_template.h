/*
 * kernel_template.h
 *		The vector loops, for a file that defines the macros of one kind of CPU.
 *
 * Let s be 1.5 * 2^(u+52), whose last place is 2^u, and |x| <= 2^(u+51).  Then
 * t = x + s stays in the binade of s, and is s plus x rounded to a multiple of
 * 2^u.  The bit patterns of t and s differ by exactly that multiple, so adding
 * patterns as integers sums the leading parts of a block; and x - (t - s) is
 * the exact remainder, which the next level takes, 52 places lower.
 *
 * Every reduction in a plain loop is on integers.  That lets the compiler vectorise plain
 * loops without changing a result.  No subnormal double takes part in float
 * arithmetic, so flush-to-zero does no harm to a block; but rounding must be to
 * nearest.
 */
#include <sys/param.h>

#include "core/kernel/kernel_loops.h"
#include "core/number/float_mode.h"

#define INLINE ALWAYS_INLINE TARGET

typedef uint64_t Lanes __attribute__((vector_size(LANES * sizeof(uint64_t))));
typedef double Doubles __attribute__((vector_size(sizeof(Lanes))));
typedef int16_t Words __attribute__((vector_size(sizeof(Lanes))));

/* The exponent of the last place of a double, from the high bits of its magnitude */
static inline int
last_place(uint64_t magnitude)
{
	return unpack_double(bits_to_double(magnitude)).exponent;
}

static INLINE Lanes
load_lanes(const double *values)
{
	Lanes bits;

	memcpy(&bits, values, sizeof(bits));
	return bits;
}

/* The values that do not fill a vector, padded with zeros */
static INLINE Lanes
load_tail(const ValueBlock *block)
{
	double tail[LANES] = {0};

	for (int i = 0; i < block->count % LANES; i++)
		tail[i] = block->values[block->count / LANES * LANES + i];
	return load_lanes(tail);
}

/*
 * Works on bit patterns, as a float maximum would lose NaN, and in 16-bit
 * words, which every vector unit can compare.  Only the word with the exponent
 * matters in the end.
 */
static INLINE void
survey_lanes(Lanes bits, Words *maxima, Words *minima, Lanes *negative_zeros)
{
	/* Subtracting one turns a zero into the largest pattern, so the minimum ignores zeros. */
	*maxima = WORDS_MAX(*maxima, (Words) (bits & ~SIGN_BIT));
	*minima = WORDS_MIN(*minima, (Words) ((bits - 1) & ~SIGN_BIT));
	*negative_zeros += (bits & -bits) >> 63;
}

static TARGET void
survey(ValueBlock *block)
{
	Words maxima = {0};
	Words minima = maxima + INT16_MAX;
	Lanes negative_zeros = {0};
	uint64_t largest = 0;
	uint64_t smallest = UINT64_MAX;

#pragma GCC unroll 4
	for (int i = 0; i < block->count / LANES; i++)
		survey_lanes(load_lanes(block->values + i * LANES), &maxima, &minima, &negative_zeros);
	survey_lanes(load_tail(block), &maxima, &minima, &negative_zeros);

	for (int lane = 0; lane < LANES; lane++)
	{
		largest = MAX(largest, ((Lanes) maxima)[lane]);
		smallest = MIN(smallest, ((Lanes) minima)[lane]);
		block->negative_zeros += (int) negative_zeros[lane];
	}
	block->finite = largest < INFINITY_BITS;
	if (smallest < INFINITY_BITS)
	{
		block->top = last_place(largest) + FRACTION_BITS + 1;
		block->bottom = last_place(smallest);
	}
}

/* nlevels is a constant, so that the inner loop unrolls into registers. */
static INLINE void
split_levels(const ValueBlock *block, int nlevels, int64_t *totals)
{
	const double *values = block->values;
	double splitters[MAX_LEVELS];
	uint64_t patterns[MAX_LEVELS] = {0};

	for (int level = 0; level < nlevels; level++)
	{
		int field = level_unit(block, level) - LOWEST_BIT + 1;

		splitters[level] = bits_to_double((uint64_t) field << FRACTION_BITS | IMPLICIT_BIT >> 1);
	}

	for (int i = 0; i < block->count; i++)
	{
		double rest = values[i];

		for (int level = 0; level < nlevels; level++)
		{
			double shifted = rest + splitters[level];

			patterns[level] += double_to_bits(shifted);
			rest -= shifted - splitters[level];
		}
	}

	for (int level = 0; level < nlevels; level++)
		totals[level] = (int64_t) (patterns[level] -
								   (uint64_t) block->count * double_to_bits(splitters[level]));
}

static TARGET void
split(const ValueBlock *block, int nlevels, int64_t *totals)
{
	core_assert(nlevels >= 2 && nlevels <= MAX_LEVELS);
	if (nlevels == 2)
		split_levels(block, 2, totals);
	else if (nlevels == 3)
		split_levels(block, 3, totals);
	else if (nlevels == 4)
		split_levels(block, 4, totals);
	else if (nlevels == 5)
		split_levels(block, 5, totals);
	else
		split_levels(block, MAX_LEVELS, totals);
}

/* Cuts values at the boundaries of their bins, and finds those bins' offsets. */
static INLINE void
cut_lanes(Lanes bits, Lanes *pieces, Lanes *offsets)
{
	Lanes field = (bits & ~SIGN_BIT) >> FRACTION_BITS;
	Lanes scale = field - (-field >> 63);
	Lanes significand = (bits & ~SIGN_BIT) - (scale << FRACTION_BITS);
	Lanes place = scale + (LOWEST_BIT - BIN_SCALE * LIMB_BITS);
	Lanes within = (significand << place % BIN_BITS) & UINT32_MAX;
	Lanes above = significand >> (BIN_BITS - place % BIN_BITS);

	pieces[0] = PAIR_EVEN_LANES(within, above);
	pieces[1] = PAIR_ODD_LANES(within, above);
	*offsets = (place / BIN_BITS * 2 + (bits >> 63)) * sizeof(Bin);
}

/* With the cutting done in vector lanes, each value takes one addition. */
static TARGET void
bin(const ValueBlock *block, Bin *bins)
{
	union
	{
		Lanes vectors[2];
		Bin pairs[2][LANES / 2];
	} pieces[BLOCK_CAPACITY / LANES + 1];
	Lanes offsets[BLOCK_CAPACITY / LANES + 1];
	int whole = block->count / LANES;

	for (int i = 0; i < whole; i++)
		cut_lanes(load_lanes(block->values + i * LANES), pieces[i].vectors, &offsets[i]);
	cut_lanes(load_tail(block), pieces[whole].vectors, &offsets[whole]);

	for (int i = 0; i <= whole; i++)
		for (int lane = 0; lane < LANES; lane++)
			*(Bin *) ((char *) bins + offsets[i][lane]) += pieces[i].pairs[lane % 2][lane / 2];
}

/* What x * y lost in being rounded to product; exact, far from overflow and underflow */
static INLINE double
product_error(double x, double y, double product)
{
#if HAS_FMA
	return __builtin_fma(x, y, -product);
#else
	/* Dekker's way: halves of 26 bits multiply without error. */
	const double splitter = 0x1p27 + 1;
	double x_high = x * splitter - (x * splitter - x);
	double y_high = y * splitter - (y * splitter - y);
	double x_low = x - x_high;
	double y_low = y - y_high;

	return x_high * y_high - product + x_high * y_low + x_low * y_high + x_low * y_low;
#endif
}

static TARGET void
multiply(const ValueBlock *x, const ValueBlock *y, double *restrict products,
		 double *restrict errors)
{
	for (int i = 0; i < x->count; i++)
	{
		products[i] = x->values[i] * y->values[i];
		errors[i] = product_error(x->values[i], y->values[i], products[i]);
	}
}

/* has_remainders is a constant, so that neither loop has a branch. */
static INLINE bool
try_add_reals(double *restrict totals, double *restrict remainders, bool has_remainders,
			  const float *restrict reals, int count, bool *has_minus_zero)
{
	uint64_t lost = 0;
	uint32_t minus_zeros = 0;

	for (int i = 0; i < count; i++)
	{
		double error = sum_error(totals[i], reals[i]);

		lost |= double_to_bits(has_remainders ? sum_error(remainders[i], error) : error);
	}
	if ((lost & ~SIGN_BIT) != 0)
		return false;

	for (int i = 0; i < count; i++)
	{
		if (has_remainders)
			remainders[i] += sum_error(totals[i], reals[i]);
		totals[i] += reals[i];
		minus_zeros |= real_to_bits(reals[i]) == REAL_SIGN_BIT;
	}
	*has_minus_zero = minus_zeros != 0;
	return true;
}

static TARGET bool
try_add_across(double *totals, double *remainders, const float *reals, int count,
			   bool *has_minus_zero)
{
	if (remainders == NULL)
		return try_add_reals(totals, NULL, false, reals, count, has_minus_zero);
	return try_add_reals(totals, remainders, true, reals, count, has_minus_zero);
}

static TARGET void
count_minus_zeros(int *restrict counts, const float *restrict reals, int count)
{
	for (int i = 0; i < count; i++)
		counts[i] += real_to_bits(reals[i]) == REAL_SIGN_BIT;
}

static TARGET void
scale(const ValueBlock *block, double factor, double *restrict products)
{
	for (int i = 0; i < block->count; i++)
		products[i] = block->values[i] * factor;
}

/* Rounds to integers, and scales up what that leaves for the next slice; false if that is all 0. */
static TARGET bool
cut(double *restrict digits, double *restrict rest, int count)
{
	const double splitter = 0x1.8p52;
	uint64_t remaining = 0;

	for (int i = 0; i < count; i++)
	{
		double whole = digits[i] + splitter - splitter;

		rest[i] = (digits[i] - whole) * (1 << SLICE_BITS);
		digits[i] = whole;
		remaining |= double_to_bits(rest[i]);
	}
	return (remaining & ~SIGN_BIT) != 0;
}

/* Nothing is rounded here, so it makes no difference whether a product and its sum are fused. */
static TARGET void
multiply_tile(const double *x, const double *y, int count, int64_t sums[TILE_SLICES][TILE_SLICES])
{
	Doubles partial[TILE_SLICES][TILE_SLICES] = {0};

	for (ptrdiff_t at = 0; at < count; at += LANES)
		for (ptrdiff_t i = 0; i < TILE_SLICES; i++)
			for (ptrdiff_t j = 0; j < TILE_SLICES; j++)
				partial[i][j] =
					MULTIPLY_ADD((Doubles) load_lanes(x + i * count + at),
								 (Doubles) load_lanes(y + j * count + at), partial[i][j]);

	for (int i = 0; i < TILE_SLICES; i++)
		for (int j = 0; j < TILE_SLICES; j++)
		{
			double sum = partial[i][j][0];

			for (int lane = 1; lane < LANES; lane++)
				sum += partial[i][j][lane];
			sums[i][j] = (int64_t) sum;
		}
}

const Kernels KERNELS = {survey, split, bin,		  multiply, try_add_across, count_minus_zeros,
						 scale,	 cut,	multiply_tile};

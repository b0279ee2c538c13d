/*
 * kernel.c
 *		Adds a block of doubles to an accumulator, exactly and in vector lanes.
 *
 * Let s be 1.5 * 2^(u+52), whose last place is 2^u, and |x| <= 2^(u+51).  Then
 * t = x + s stays in the binade of s, and is s plus x rounded to a multiple of
 * 2^u.  The bit patterns of t and s differ by exactly that multiple, so adding
 * patterns as integers sums the leading parts of a block; and x - (t - s) is
 * the exact remainder, which the next level takes, 52 places lower.
 *
 * Every reduction here is on integers.  That lets the compiler vectorise plain
 * loops without changing a result, once for AVX2 and once for any CPU.  No
 * subnormal takes part in float arithmetic, so flush-to-zero does no harm.
 */
#include "core/kernel.h"

#define ALWAYS_INLINE static inline __attribute__((always_inline))

#define FIRST_LEVEL_BITS 51
#define LEVEL_BITS 52

/* Past this many levels, bins by exponent are faster. */
#define MAX_LEVELS 6

#define BIN_BITS 32
#define BIN_COUNT 64

typedef struct Kernels
{
	void (*survey)(ValueBlock *block);
	void (*split)(const ValueBlock *block, int nlevels, int64_t *totals);
	void (*bin)(const ValueBlock *block, Wide *bins);
} Kernels;

/* The exponent of the last place of a level */
static inline int
level_unit(const ValueBlock *block, int level)
{
	return block->top - FIRST_LEVEL_BITS - level * LEVEL_BITS;
}

/* The exponent of the last place of a double, from the high word of its magnitude */
static inline int
last_place(uint32_t high_word)
{
	return unpack_double(bits_to_double((uint64_t) high_word << 32)).exponent;
}

/* Works on bit patterns, as a float maximum would lose NaN. */
ALWAYS_INLINE void
survey(ValueBlock *block)
{
	const double *values = block->values;
	uint32_t largest = 0;
	uint32_t smallest = UINT32_MAX;
	uint64_t negative_zeros = 0;

	for (int i = 0; i < block->count; i++)
	{
		uint64_t bits = double_to_bits(values[i]);
		uint64_t below = (bits & ~SIGN_BIT) - 1; /* a zero wraps, out of the minimum's way */
		uint32_t high = (uint32_t) ((bits & ~SIGN_BIT) >> 32);
		uint32_t low = (uint32_t) (below >> 32);

		largest = high > largest ? high : largest;
		smallest = low < smallest ? low : smallest;
		negative_zeros += (below & bits) >> 63;
	}

	block->finite = largest < INFINITY_BITS >> 32;
	block->negative_zeros = (int) negative_zeros;
	if (smallest == UINT32_MAX)
		block->top = block->bottom = 0;
	else
	{
		block->top = last_place(largest) + FRACTION_BITS + 1;
		block->bottom = last_place(smallest);
	}
}

/* nlevels is a constant, so that the inner loop unrolls into registers. */
ALWAYS_INLINE void
split_levels(const ValueBlock *block, int nlevels, int64_t *totals)
{
	const double *values = block->values;
	double splitters[MAX_LEVELS];
	uint64_t patterns[MAX_LEVELS] = {0};

	for (int level = 0; level < nlevels; level++)
	{
		uint64_t field = (uint64_t) (level_unit(block, level) - LOWEST_BIT + 1);

		splitters[level] = bits_to_double(field << FRACTION_BITS | IMPLICIT_BIT >> 1);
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

ALWAYS_INLINE void
split(const ValueBlock *block, int nlevels, int64_t *totals)
{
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

/* Unpacks in vector lanes, which leaves a multiply and an add for each value. */
ALWAYS_INLINE void
bin(const ValueBlock *block, Wide *bins)
{
	int64_t significands[BLOCK_CAPACITY];
	uint32_t places[BLOCK_CAPACITY];
	int count = block->count;

	for (int i = 0; i < count; i++)
	{
		Unpacked value = unpack_double(block->values[i]);

		significands[i] = value.significand;
		places[i] = (uint32_t) (value.exponent - LOWEST_BIT);
	}
	for (int i = 0; i < count; i++)
		bins[places[i] / BIN_BITS] +=
			(Wide) significands[i] * (int64_t) (UINT64_C(1) << places[i] % BIN_BITS);
}

#define DEFINE_KERNELS(name, attributes)                                                           \
	static attributes void name##_survey(ValueBlock *block)                                        \
	{                                                                                              \
		survey(block);                                                                             \
	}                                                                                              \
	static attributes void name##_split(const ValueBlock *block, int nlevels, int64_t *totals)     \
	{                                                                                              \
		split(block, nlevels, totals);                                                             \
	}                                                                                              \
	static attributes void name##_bin(const ValueBlock *block, Wide *bins)                         \
	{                                                                                              \
		bin(block, bins);                                                                          \
	}                                                                                              \
	static const Kernels name##_kernels = {name##_survey, name##_split, name##_bin}

DEFINE_KERNELS(portable, );
#ifdef __x86_64__
DEFINE_KERNELS(avx2, __attribute__((target("avx2,fma,bmi2"))));
#endif

static const Kernels *kernels = &portable_kernels;

void
kernel_use_simd(bool enable)
{
	kernels = &portable_kernels;
#ifdef __x86_64__
	if (enable && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
		__builtin_cpu_supports("bmi2"))
		kernels = &avx2_kernels;
#endif
}

ValueBlock
block_survey(const double *values, int count)
{
	ValueBlock block = {.values = values, .count = count};

	kernels->survey(&block);
	return block;
}

/* Integer arithmetic only, so it takes any finite values. */
static void
add_by_bins(Accumulator *total, const ValueBlock *block, const Allocator *allocator)
{
	Wide bins[BIN_COUNT] = {0};

	kernels->bin(block, bins);
	for (int i = 0; i < BIN_COUNT; i++)
		if (bins[i] != 0)
			accumulator_add_wide(total, bins[i], i * BIN_BITS + LOWEST_BIT, allocator);
}

void
block_add(Accumulator *total, const ValueBlock *block, const Allocator *allocator)
{
	int nlevels = 1 + (level_unit(block, 0) - block->bottom + LEVEL_BITS - 1) / LEVEL_BITS;
	int64_t totals[MAX_LEVELS];

	if (block->top <= block->bottom)
		return;

	/* Every shifted value must be finite, and every remainder normal. */
	if (nlevels > MAX_LEVELS || block->top + 2 >= OVERFLOW_BIT ||
		level_unit(block, nlevels - 1) < LOWEST_BIT + FRACTION_BITS)
	{
		add_by_bins(total, block, allocator);
		return;
	}

	kernels->split(block, nlevels, totals);
	for (int level = 0; level < nlevels; level++)
		if (totals[level] != 0)
			accumulator_add(total, totals[level], level_unit(block, level), allocator);
}

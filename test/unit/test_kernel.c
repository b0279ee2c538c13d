/* The batch kernels, portable and SIMD, give the exact total of a block. */
#include "definitions.h"

#ifdef __x86_64__
#include <pmmintrin.h>
#endif

#include "core/kernel/kernel.h"

static double values[BLOCK_CAPACITY];

/* Returns false where the test does not know how to set the mode. */
static bool
set_flush_to_zero(bool enable)
{
#ifdef __x86_64__
	_MM_SET_FLUSH_ZERO_MODE(enable ? _MM_FLUSH_ZERO_ON : _MM_FLUSH_ZERO_OFF);
	_MM_SET_DENORMALS_ZERO_MODE(enable ? _MM_DENORMALS_ZERO_ON : _MM_DENORMALS_ZERO_OFF);
	return true;
#else
	return !enable;
#endif
}

/* Each kernel, with and without flush-to-zero */
#define MODE_COUNT 4

static void
enter_mode(int mode)
{
	kernel_use_simd(mode & 1);
	set_flush_to_zero(mode & 2);
}

/* Checks the first count values in each mode. */
static void
check_block(int count)
{
	const double *copy =
		memcpy(arena_zeroed(count * sizeof(double)), values, count * sizeof(double));
	int negative_zeros = 0;
	double largest = 0;
	RATIONAL(expected);

	for (int i = 0; i < count; i++)
	{
		negative_zeros += values[i] == 0 && signbit(values[i]);
		largest = fmax(largest, fabs(values[i]));
	}
	define_sum(expected, (Rows){count, {values, values}});

	for (int mode = 0; mode < MODE_COUNT; mode++)
	{
		Accumulator total = {0};
		ValueBlock block;

		enter_mode(mode);
		block = block_survey(copy, count);
		block_add(&total, &block, &arena);
		set_flush_to_zero(false);

		assert_true(block.finite);
		assert_true(largest < ldexp(1, block.top));
		assert_int_equal(block.negative_zeros, negative_zeros);
		assert_total(&total, expected);
	}
}

/* Random values whose leading bits reach both ends of the range */
static void
check_range(int count, int lowest, int highest)
{
	for (int i = 0; i < count; i++)
		values[i] = one_in(20) ? copysign(0, random_double(0, 0)) : random_double(lowest, highest);
	values[random_between(0, count - 1)] = random_double(lowest, lowest);
	values[random_between(0, count - 1)] = random_double(highest, highest);
	check_block(count);
}

static void
check_constant(double value, double last)
{
	for (int i = 0; i < BLOCK_CAPACITY; i++)
		values[i] = value;
	check_block(BLOCK_CAPACITY);
	values[BLOCK_CAPACITY - 1] = last;
	check_block(BLOCK_CAPACITY);
}

/* The other tests pass without these, but then cover less. */
TEST(machine_has_avx2)
{
#ifdef __x86_64__
	if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
		return;
#endif
	skip();
}

TEST(flush_to_zero_takes_effect)
{
	volatile double tiny = DBL_MIN;

	if (!set_flush_to_zero(true))
		skip();
	tiny /= 2;
	set_flush_to_zero(false);
	assert_true(tiny == 0);
}

/* A level takes 52 bits, so these spans need each count of levels in turn, and then the bins. */
TEST(every_span)
{
	for (int span = 0; span < 2000; span += span < 420 ? 1 : 45)
		check_range(200, -span / 2, span - span / 2);
}

TEST(lengths_around_lanes_and_blocks)
{
	static const int spans[] = {10, 70, 120, 180, 230, 900};

	check_block(0);
	for (size_t i = 0; i < lengthof(spans); i++)
	{
		for (int count = 1; count <= 70; count++)
			check_range(count, 0, spans[i]);
		for (int count = BLOCK_CAPACITY - 9; count <= BLOCK_CAPACITY; count++)
			check_range(count, 0, spans[i]);
	}
}

TEST(both_ends_of_the_range)
{
	for (int margin = 0; margin < 170; margin++)
		for (int span = 0; span < 300; span += 23)
		{
			check_range(20, LOWEST_BIT + margin, LOWEST_BIT + margin + span);
			check_range(20, OVERFLOW_BIT - 1 - margin % 8 - span, OVERFLOW_BIT - 1 - margin % 8);
		}
	check_range(BLOCK_CAPACITY, LOWEST_BIT, OVERFLOW_BIT - 1);
}

TEST(zeros)
{
	check_constant(0.0, -0.0);
	check_constant(-0.0, DBL_TRUE_MIN);
	check_constant(-0.0, -1);
}

/* Full blocks that load one level, or one bin, as far as it can go */
TEST(worst_cases)
{
	for (int sign = -1; sign <= 1; sign += 2)
	{
		double full = sign * nextafter(1, 0);

		for (int exponent = 0; exponent < LIMB_BITS; exponent++)
			check_constant(ldexp(full, exponent), DBL_TRUE_MIN);
		for (int margin = 0; margin < 16; margin++)
			check_constant(ldexp(full, OVERFLOW_BIT - margin), 1);
		for (int gap = 0; gap < 300; gap += gap % 52 < 2 || gap % 52 > 48 ? 1 : 47)
			check_constant(ldexp(full, -gap), 0.75);
		check_constant(sign * nextafter(DBL_MIN, 0), DBL_MIN);
	}
}

/* Checks the products of two columns, whose leading bits lie within span below each top. */
static void
check_products(int count, int x_top, int y_top, int span)
{
	Rows rows = rows_create(count);
	bool full = one_in(8);
	RATIONAL(expected);

	for (int column = 0; column < MAX_INPUTS; column++)
		for (int i = 0; i < count; i++)
		{
			int top = column == 0 ? x_top : y_top;
			int exponent = random_between(MAX(top - span, LOWEST_BIT), top);
			double value = full ? ldexp(nextafter(2, 0), top) : random_double(exponent, exponent);

			rows.columns[column][i] = one_in(30) ? -0.0 : value;
		}
	define_dot(expected, rows);

	for (int mode = 0; mode < MODE_COUNT; mode++)
	{
		Accumulator total = {0};
		ValueBlock x;
		ValueBlock y;

		enter_mode(mode);
		x = block_survey(rows.columns[0], count);
		y = block_survey(rows.columns[1], count);
		block_add_products(&total, &x, &y, &arena);
		set_flush_to_zero(false);
		assert_total(&total, expected);
	}
}

TEST(products_of_every_span)
{
	for (int span = 0; span < 220; span++)
		check_products(span % 10 == 0 ? BLOCK_CAPACITY : span, span / 2, random_between(-9, 9),
					   span);
}

/* Around these, a product or its rounding error stops being a normal double. */
TEST(products_at_both_ends_of_the_range)
{
	for (int top = 400; top < 560; top++)
		for (int span = 0; span < 60; span += 19)
		{
			check_products(21, top, top, span);
			check_products(21, -top, -top, span);
			check_products(21, top, -top, span);
		}
	check_products(BLOCK_CAPACITY, OVERFLOW_BIT - 1, OVERFLOW_BIT - 1, 2100);
	check_products(BLOCK_CAPACITY, LOWEST_BIT + 60, OVERFLOW_BIT - 1, 60);
}

TEST(survey_finds_what_is_not_finite)
{
	const double specials[] = {NAN, -NAN, INFINITY, -INFINITY, bits_to_double(INFINITY_BITS + 1)};
	const int count = 37;

	for (int simd = 0; simd <= 1; simd++)
		for (size_t special = 0; special < lengthof(specials); special++)
			for (int position = 0; position < count; position++)
			{
				for (int i = 0; i < count; i++)
					values[i] = i == position ? specials[special] : DBL_MAX;
				kernel_use_simd(simd);
				assert_false(block_survey(values, count).finite);
			}
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		CASE(machine_has_avx2),
		CASE(flush_to_zero_takes_effect),
		CASE(every_span),
		CASE(lengths_around_lanes_and_blocks),
		CASE(both_ends_of_the_range),
		CASE(zeros),
		CASE(worst_cases),
		CASE(products_of_every_span),
		CASE(products_at_both_ends_of_the_range),
		CASE(survey_finds_what_is_not_finite),
	};

	return RUN_TESTS(tests);
}

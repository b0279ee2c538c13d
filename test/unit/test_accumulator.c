/* The accumulator holds what GMP's rationals hold, after every step. */
#include "exact.h"

static void
add_to_both(Accumulator *total, mpq_t expected, int64_t value, int exponent)
{
	accumulator_add(total, value, exponent, &arena);
	rational_add(expected, value, exponent);
	assert_total(total, expected);
}

TEST(grows_both_ways)
{
	for (int sign = -1; sign <= 1; sign += 2)
	{
		Accumulator total = {0};
		RATIONAL(expected);

		assert_total(&total, expected);
		for (int exponent = 0; exponent < 2 * OVERFLOW_BIT; exponent += 37)
		{
			add_to_both(&total, expected, sign * 3, exponent);
			add_to_both(&total, expected, sign * -5, -exponent);
		}
	}
}

TEST(changes_sign_across_its_whole_width)
{
	Accumulator total = {0};
	RATIONAL(expected);

	add_to_both(&total, expected, 1, OVERFLOW_BIT);
	add_to_both(&total, expected, -1, OVERFLOW_BIT);
	for (int i = 0; i < 4; i++)
	{
		int sign = i < 2 ? 1 : -1;

		add_to_both(&total, expected, -sign, LOWEST_BIT);
		add_to_both(&total, expected, 2 * sign, LOWEST_BIT);
		add_to_both(&total, expected, -sign, LOWEST_BIT);
	}
}

/* Terms that nearly fill the two limbs, so only a carry can make a third. */
TEST(carries_off_the_top)
{
	static const int64_t values[] = {INT64_MAX, INT64_MIN, -INT64_MAX};

	for (size_t i = 0; i < lengthof(values); i++)
	{
		Accumulator total = {0};
		RATIONAL(expected);

		for (int step = 0; step < 20; step++)
			add_to_both(&total, expected, values[i], LIMB_BITS - 1);
		assert_int_equal(total.nlimbs, 3);
	}
}

TEST(ordinary_data_allocates_nothing)
{
	Accumulator total = {0};
	RATIONAL(expected);

	for (int i = 0; i < 5000; i++)
	{
		Unpacked price = unpack_double(random_between(1, 100000000) / 100.0);

		add_to_both(&total, expected, price.significand, price.exponent);
	}
	assert_int_equal(arena_allocations, 0);
}

static void
add_random_product(Accumulator *total, mpq_t expected, int reach)
{
	double x = random_double(-reach / 2, reach / 2 - 1);
	double y = random_double(-reach / 2, reach / 2 - 1);
	RATIONAL(product);
	RATIONAL(factor);

	accumulator_add_product(total, unpack_double(x), unpack_double(y), &arena);
	mpq_set_d(product, x);
	mpq_set_d(factor, y);
	mpq_mul(product, product, factor);
	mpq_add(expected, expected, product);
}

static void
add_random_dyadic(Accumulator *total, mpq_t expected, int reach)
{
	Dyadic number = random_dyadic(3, limb_of_bit(random_between(-reach, reach)));
	RATIONAL(term);

	/* Now and then the total itself: to double it, or to cancel it */
	if (one_in(4))
	{
		accumulator_read(total, &number);
		number.negative = !dyadic_is_zero(&number) && one_in(2);
	}
	accumulator_add_dyadic(total, &number, &arena);
	rational_from_dyadic(term, &number);
	mpq_add(expected, expected, term);
}

TEST(random_terms_of_every_sort)
{
	for (int round = 0; round < 1000; round++)
	{
		int reach = 2 << round % 11;
		Accumulator total = {0};
		RATIONAL(expected);

		for (int step = 0; step < 40; step++)
		{
			int64_t value = (int64_t) random_limb();

			add_to_both(&total, expected, value, random_between(-reach, reach));
			(one_in(2) ? add_random_product : add_random_dyadic)(&total, expected, reach);
			assert_total(&total, expected);
		}
	}
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		CASE(grows_both_ways),
		CASE(changes_sign_across_its_whole_width),
		CASE(carries_off_the_top),
		CASE(ordinary_data_allocates_nothing),
		CASE(random_terms_of_every_sort),
	};

	return RUN_TESTS(tests);
}

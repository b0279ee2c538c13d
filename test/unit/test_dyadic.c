/* Arithmetic on binary fractions agrees with GMP's rationals, and keeps the normal form. */
#include "exact.h"

#define ROUNDS 10000
#define WIDEST_TOTAL 72

static int
sign_of(int order)
{
	return (order > 0) - (order < 0);
}

static void
check_operations(const Dyadic *a, const Dyadic *b)
{
	int64_t count = (int64_t) (random_limb() & INT64_MAX);
	Dyadic result;
	RATIONAL(x);
	RATIONAL(y);
	RATIONAL(expected);

	rational_from_dyadic(x, a);
	rational_from_dyadic(y, b);

	dyadic_subtract(&result, a, b);
	mpq_sub(expected, x, y);
	assert_dyadic(&result, expected);

	dyadic_multiply(&result, a, b);
	mpq_mul(expected, x, y);
	assert_dyadic(&result, expected);

	dyadic_multiply_count(&result, a, count);
	mpq_set_si(expected, count, 1);
	mpq_mul(expected, expected, x);
	assert_dyadic(&result, expected);

	mpq_abs(x, x);
	mpq_abs(y, y);
	assert_int_equal(sign_of(dyadic_compare_magnitudes(a, b)), sign_of(mpq_cmp(x, y)));
}

TEST(set_and_bit_positions)
{
	for (int round = 0; round < ROUNDS; round++)
	{
		int64_t value = (int64_t) random_limb();
		int exponent = random_between(-2200, 2200);
		Dyadic number;
		RATIONAL(expected);

		dyadic_set(&number, value, exponent);
		rational_add(expected, value, exponent);
		assert_dyadic(&number, expected);
		if (value == 0)
			continue;
		mpq_set_si(expected, value, 1);
		assert_int_equal(dyadic_lowest_bit(&number) - exponent, mpz_scan1(mpq_numref(expected), 0));
		assert_int_equal(dyadic_highest_bit(&number) - exponent + 1,
						 mpz_sizeinbase(mpq_numref(expected), 2));
	}
}

TEST(unrelated_operands)
{
	for (int round = 0; round < ROUNDS; round++)
	{
		int width = one_in(10) ? WIDEST_TOTAL : 3;
		Dyadic a = random_dyadic(width, random_between(-width / 2, width / 2));
		Dyadic b = random_dyadic(width, random_between(-width / 2, width / 2));

		check_operations(&a, &b);
	}
}

TEST(operands_that_cancel)
{
	static const Dyadic zero;

	check_operations(&zero, &zero);
	for (int round = 0; round < ROUNDS / 4; round++)
	{
		Dyadic a = random_dyadic(5, random_between(-3, 3));
		Dyadic near;
		RATIONAL(number);

		rational_from_dyadic(number, &a);
		rational_add(number, random_between(-1, 1),
					 a.scale * LIMB_BITS + random_between(-130, 130));
		near = rational_to_dyadic(number);
		check_operations(&a, &near);
		check_operations(&near, &a);
		check_operations(&a, &zero);
		check_operations(&zero, &a);
	}
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		CASE(set_and_bit_positions),
		CASE(unrelated_operands),
		CASE(operands_that_cancel),
	};

	return RUN_TESTS(tests);
}

/* Numbers, quotients and roots round as MPFR rounds them, in every format. */
#include "exact.h"

#define ROUNDS 1500

/* Moves a number up or down by a part far below any format's last place, or leaves it. */
static void
nudge(mpq_t number, int direction)
{
	RATIONAL(factor);

	mpq_set_ui(factor, 1, 1);
	rational_add(factor, direction, -random_between(56, one_in(4) ? 2000 : one_in(2) ? 300 : 68));
	mpq_mul(number, number, factor);
}

static void
check_division(const mpq_t numerator, const Dyadic *divisor, const Format *format, bool root)
{
	Dyadic dividend = rational_to_dyadic(numerator);
	RATIONAL(exact);

	rational_from_dyadic(exact, divisor);
	mpq_div(exact, numerator, exact);
	if (root)
		rational_root(exact);
	assert_outcome((root ? round_root : round_quotient)(&dividend, divisor, format),
				   rational_round(exact, format), "%s in %s", root ? "root" : "quotient",
				   format->name);
}

/* Rounds target and its near neighbours, each as a number, as a quotient and as a root. */
static void
check_around(const mpq_t target, const Format *format)
{
	for (int direction = -1; direction <= 1; direction++)
	{
		Dyadic divisor = random_dyadic(one_in(8) ? 72 : 3, random_between(-5, 5));
		Dyadic number;
		RATIONAL(value);
		RATIONAL(magnitude);

		mpq_set(value, target);
		nudge(value, direction);
		number = rational_to_dyadic(value);
		assert_outcome(round_dyadic(&number, format), rational_round(value, format), "number in %s",
					   format->name);

		rational_from_dyadic(value, &divisor);
		mpq_mul(value, value, target);
		nudge(value, direction);
		check_division(value, &divisor, format, false);

		mpq_abs(magnitude, target);
		mpq_mul(value, value, magnitude);
		check_division(value, &divisor, format, true);
	}
}

/* Checks around +-halves * 2^(unit - 1), which is a tie if halves is odd. */
static void
check_halves(int64_t halves, int unit, const Format *format)
{
	RATIONAL(target);

	rational_add(target, one_in(2) ? halves : -halves, unit - 1);
	check_around(target, format);
}

TEST(formats_by_hand)
{
	static const struct
	{
		const Format *format;
		double third;
		double smallest;
		double largest;
	} cases[] = {
		{&float8_format, 1.0 / 3, DBL_TRUE_MIN, DBL_MAX},
		{&float4_format, 1.0F / 3, FLT_TRUE_MIN, FLT_MAX},
		{&float16_format, 0x1.554p-2, 0x1p-24, 65504},
		{&bfloat16_format, 0x1.56p-2, 0x1p-133, 0x1.fep127},
	};

	for (size_t i = 0; i < lengthof(cases); i++)
	{
		const Format *format = cases[i].format;
		Unpacked largest = unpack_double(cases[i].largest);
		Dyadic a;
		Dyadic b;

		dyadic_set(&a, 1, 0);
		dyadic_set(&b, 3, 0);
		assert_outcome(round_quotient(&a, &b, format), outcome_value(cases[i].third), "a third");
		dyadic_set(&a, 3, ilogb(cases[i].smallest) - 2);
		assert_outcome(round_dyadic(&a, format), outcome_value(cases[i].smallest), "smallest");
		dyadic_set(&a, -1, ilogb(cases[i].smallest) - 1);
		assert_outcome(round_dyadic(&a, format), outcome_value(-0.0), "half the smallest");
		dyadic_set(&a, largest.significand, largest.exponent);
		assert_outcome(round_dyadic(&a, format), outcome_value(cases[i].largest), "largest");
		dyadic_set(&a, 1, ilogb(cases[i].largest) + 1);
		assert_outcome(round_dyadic(&a, format), outcome_failure(STATUS_OVERFLOW), "overflow");
	}
}

TEST(on_and_beside_ties)
{
	for (int round = 0; round < ROUNDS; round++)
	{
		const Format *format = formats[round % FORMAT_COUNT];
		int64_t halves = (int64_t) ((random_limb() | SIGN_BIT) >> (63 - format->precision));
		int unit = random_between(format->lowest_bit, format->overflow_bit - format->precision);

		check_halves(halves | 1, unit, format);
		check_halves(halves & ~1, unit, format);
	}
}

TEST(zero_and_subnormals)
{
	for (int i = 0; i < FORMAT_COUNT; i++)
	{
		const Format *format = formats[i];

		check_halves(0, 0, format);
		for (int bits = 0; bits <= format->precision + 1; bits++)
		{
			for (int step = -1; step <= 1; step++)
				check_halves((INT64_C(1) << bits) + step, format->lowest_bit, format);
			check_halves(3, format->lowest_bit - bits * bits, format);
		}
	}
}

TEST(brink_of_overflow)
{
	for (int round = 0; round < 10 * FORMAT_COUNT; round++)
	{
		const Format *format = formats[round % FORMAT_COUNT];

		for (int step = -4; step <= 2; step++)
			check_halves((INT64_C(2) << format->precision) + step,
						 format->overflow_bit - format->precision, format);
	}
}

TEST(random_operands)
{
	for (int round = 0; round < 8 * ROUNDS; round++)
	{
		const Format *format = formats[round % FORMAT_COUNT];
		int reach = format->overflow_bit / LIMB_BITS + 1;
		Dyadic dividend = random_dyadic(6, random_between(-reach, reach));
		Dyadic divisor = random_dyadic(6, random_between(-reach, reach));
		RATIONAL(numerator);

		rational_from_dyadic(numerator, &dividend);
		check_division(numerator, &divisor, format, false);
		check_division(numerator, &divisor, format, true);
	}
}

/* A long product's exponent needs more than an int. */
TEST(exponents_far_out_of_range)
{
	const mp_limb_t one = 1;

	assert_outcome(round_limbs(false, &one, 1, INT64_C(1) << 40, false, &float8_format),
				   outcome_failure(STATUS_OVERFLOW), "huge");
	assert_outcome(round_limbs(true, &one, 1, -(INT64_C(1) << 40), false, &float8_format),
				   outcome_value(-0.0), "tiny");
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		CASE(formats_by_hand),	 CASE(on_and_beside_ties), CASE(zero_and_subnormals),
		CASE(brink_of_overflow), CASE(random_operands),	   CASE(exponents_far_out_of_range),
	};

	return RUN_TESTS(tests);
}

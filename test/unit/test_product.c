/* Products of floats and of complex numbers are rounded correctly, or refused. */
#include "definitions.h"
#include "oracle.h"

#include "core/kind/product.h"

#define ROUNDS 300

static const Subject real_subject = {&product_kind, 1, 0};
static const Subject complex_subject = {&complex_product_kind, 2, 0};

/* Random factors, scaled so that the product's modulus ends near 2^exponent */
static Rows
factors_toward(int count, int exponent, int ncolumns, int spread)
{
	Rows rows = rows_create(count);
	double reached = 0;

	for (int i = 0; i < count; i++)
	{
		int goal = i < count - 1 ? exponent / 2 + random_between(-200, 200) : exponent;
		int step = (int) fmax(fmin(goal - reached, 1000), -1000);

		rows.columns[0][i] = random_double(step, step);
		if (ncolumns == 2)
			rows.columns[1][i] = random_double(step - spread, step);
		reached += log2(hypot(rows.columns[0][i], rows.columns[1][i]));
	}
	return rows;
}

/* Within a format's range, or at one of its ends */
static int
random_exponent(void)
{
	const Format *format = formats[random_between(0, FORMAT_COUNT - 1)];

	if (one_in(2))
		return random_between(format->lowest_bit, format->overflow_bit);
	return (one_in(2) ? format->lowest_bit : format->overflow_bit) + random_between(-3, 2);
}

TEST(real_factors)
{
	for (int round = 0; round < ROUNDS; round++)
	{
		int count = random_between(1, one_in(30) ? 2000 : 30);

		assert_every_route(&real_subject, factors_toward(count, random_exponent(), 1, 0));
	}
}

/* Most of these overflow or underflow, and some hold NaN, infinities and zeros. */
TEST(hard_data)
{
	for (int round = 0; round < ROUNDS; round++)
	{
		Rows rows = rows_random(true);

		rows.count = MIN(rows.count, 40);
		assert_every_route(&real_subject, rows);
		assert_survives_damage(&product_kind, build_by_row(&real_subject, rows));
	}
}

TEST(powers_of_very_many_rows)
{
	double values[] = {nextafter(1, 2), nextafter(1, 0)};

	for (size_t i = 0; i < lengthof(values); i++)
	{
		State *state = build_by_row(&real_subject, (Rows){1, {&values[i], &values[i]}});
		MPFR_DECL_INIT(power, DBL_MANT_DIG);

		for (int doubling = 0; doubling < 53; doubling++)
		{
			assert_int_equal(
				state_merge(&product_kind, state, transmit(&product_kind, state), &arena),
				STATUS_SUCCESS);
			mpfr_set_d(power, values[i], MPFR_RNDN);
			mpfr_pow_ui(power, power, state->count, MPFR_RNDN);
			assert_outcome(state_finish(state, &product_statistic, &float8_format),
						   outcome_value(mpfr_get_d(power, MPFR_RNDN)), "%d doublings", doubling);
		}
	}
}

/* Two factors whose product is odd and has 54 bits, among powers of two that cancel */
static Rows
tie_factors(int count)
{
	Rows rows = rows_create(count);

	for (int i = 0; i < count; i++)
		rows.columns[0][i] = i % 2 == 0 ? 0x1p900 : -0x1p-900;
	for (int i = 0; i < 2; i++)
		rows.columns[0][i] = random_between(3 << 25, (1 << 27) - 1) | 1;
	return rows;
}

TEST(exact_ties)
{
	for (int round = 0; round < ROUNDS / 4; round++)
	{
		Rows rows = tie_factors(2 * random_between(1, 20));

		assert_every_route(&real_subject, rows);
		assert_every_route(&complex_subject, rows);
	}
}

#define NEAREST_MISS 420

/*
 * Factors of a tie times 1 - 2^-gap, where gap divides NEAREST_MISS.  2^gap - 1
 * is the product of one cyclotomic number for each divisor of gap.  Only the
 * 420th is too wide for a double, and a prime factor of it splits it.
 */
static Rows
near_tie_factors(int gap)
{
	const unsigned long prime = 1041815865690181;
	double cyclotomic[NEAREST_MISS + 1];
	Rows rows = tie_factors(32);
	int count = 2;
	mpz_t rest;

	mpz_init(rest);
	for (int n = 1; n <= gap; n++)
	{
		if (gap % n != 0)
			continue;
		mpz_ui_pow_ui(rest, 2, n);
		mpz_sub_ui(rest, rest, 1);
		for (int divisor = 1; divisor < n; divisor++)
			if (n % divisor == 0)
				assert_int_equal(mpz_tdiv_q_ui(rest, rest, (unsigned long) cyclotomic[divisor]), 0);
		if (n == NEAREST_MISS)
		{
			assert_int_equal(mpz_tdiv_q_ui(rest, rest, prime), 0);
			rows.columns[0][count++] = (double) prime;
		}
		assert_in_range(mpz_sizeinbase(rest, 2), 1, DBL_MANT_DIG);
		rows.columns[0][count++] = cyclotomic[n] = mpz_get_d(rest);
	}
	mpz_clear(rest);
	rows.columns[0][count++] = ldexp(1, -gap);
	return rows_slice(rows, 0, count);
}

TEST(beside_a_tie)
{
	static const int gaps[] = {60, 84, 105, 140, 210};

	for (int round = 0; round < ROUNDS / 4; round++)
		assert_every_route(&real_subject, near_tie_factors(gaps[round % lengthof(gaps)]));
}

TEST(too_near_a_tie_is_refused_or_right)
{
	int refusals = 0;

	for (int round = 0; round < ROUNDS / 4; round++)
	{
		Rows rows = near_tie_factors(NEAREST_MISS);
		Outcome expected[FORMAT_COUNT];
		Outcome actual;

		rows_shuffle(rows);
		evaluate(define_product, rows, expected);
		actual = state_finish(routes[round % ROUTE_COUNT].build(&real_subject, rows),
							  &product_statistic, &float8_format);
		if (actual.status == STATUS_UNDECIDED)
			refusals++;
		else
			assert_outcome(actual, expected[0], "a product very near a tie");

		/* The complex product loses nothing, so it always decides. */
		assert_every_route(&complex_subject, rows);
	}
	assert_true(refusals > 0);
}

TEST(complex_factors)
{
	for (int round = 0; round < ROUNDS; round++)
	{
		Rows rows =
			factors_toward(random_between(1, 20), random_exponent(), 2, one_in(4) ? 900 : 3);

		if (one_in(10))
			rows.columns[0][0] = rows.columns[1][0] = -0.0;
		assert_every_route(&complex_subject, rows);
		if (round % 10 == 0)
			assert_survives_damage(&complex_product_kind, build_by_row(&complex_subject, rows));
	}
}

/* Enough factors for the estimate to cut.  On the axes, one part is zero all the same. */
TEST(many_complex_factors)
{
	for (int round = 0; round < ROUNDS / 5; round++)
	{
		Rows rows = factors_toward(random_between(20, 150), random_exponent(), 2, 3);

		for (int i = 0; round % 3 == 0 && i < rows.count; i++)
			rows.columns[random_between(0, 1)][i] = 0;
		if (round % 10 == 1)
			rows.columns[0][0] = rows.columns[1][0] = 0;
		assert_every_route(&complex_subject, rows);
		assert_survives_damage(&complex_product_kind, build_by_row(&complex_subject, rows));
	}
}

/* (1 + 2i) * 2^-1 and a state without rows.  Other bytes than these would need another tag. */
TEST(complex_partials_keep_their_encoding)
{
	const StateKind *kind = &complex_product_kind;
	const Bytes sent[] = {BYTES(1, 25, 1, 3, 1, 1, 2, 1, 2, 2), BYTES(1, 25, 0, 0, 0, 0)};
	State *state = arena_zeroed(kind->size);
	const char *problem;

	for (size_t i = 0; i < lengthof(sent); i++)
		assert_int_equal(state_merge(kind, state, try_decode(kind, sent[i], &problem), &arena),
						 STATUS_SUCCESS);
	assert_outcome(state_finish(state, &complex_product_statistic, &float8_format),
				   outcome_complex(outcome_value(0.5), outcome_value(1)), "a partial");
	assert_bytes(encode(kind, state), sent[0]);
	assert_null(any_kind(9));
}

/* With conjugates one part cancels wholly, which no estimate can decide. */
TEST(wide_complex_factors)
{
	Rows rows = rows_create(500);

	for (int i = 0; i < rows.count; i += 2)
	{
		rows.columns[0][i] = rows.columns[0][i + 1] = 1 + random_double(-20, -10);
		rows.columns[1][i] = random_double(-1000, -900);
		rows.columns[1][i + 1] = -rows.columns[1][i];
	}
	assert_statistics(&complex_subject, build_by_row(&complex_subject, rows), rows, "by row");
	assert_every_route(&complex_subject, rows_slice(rows, 1, rows.count));
}

/* A part that is small without cancelling needs no multiplying out, which would take megabytes. */
TEST(complex_factors_near_an_axis)
{
	Rows rows = rows_create(500);
	State *state;

	for (int i = 0; i < rows.count; i++)
	{
		rows.columns[0][i] = i == 0 ? 0x1p1000 : 1;
		rows.columns[1][i] = i == 0 ? 0 : DBL_TRUE_MIN;
	}
	state = build_by_row(&complex_subject, rows);
	arena_bytes = 0;
	assert_outcome(state_finish(state, &complex_product_statistic, &float8_format),
				   outcome_complex(outcome_value(0x1p1000), outcome_value(499 * 0x1p-74)),
				   "near the real axis");
	assert_in_range(arena_bytes, 1, 10000);
}

TEST(complex_limits)
{
	const StateKind *kind = &complex_product_kind;
	const Input widest[] = {{.real = DBL_MAX}, {.real = DBL_TRUE_MIN}};
	State *state = arena_zeroed(kind->size);
	Status status = STATUS_SUCCESS;

	assert_int_equal(kind->add(state, (Input[]){{.real = NAN}, {.real = 1}}, &arena),
					 STATUS_NOT_FINITE);
	assert_int_equal(kind->add(state, (Input[]){{.real = 1}, {.real = -INFINITY}}, &arena),
					 STATUS_NOT_FINITE);

	while (status == STATUS_SUCCESS && state->count < 11000)
		status = kind->add(state, widest, &arena);
	assert_int_equal(status, STATUS_TOO_WIDE);
	assert_true(state->count > 10000);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		CASE(real_factors),
		CASE(hard_data),
		CASE(powers_of_very_many_rows),
		CASE(exact_ties),
		CASE(beside_a_tie),
		CASE(too_near_a_tie_is_refused_or_right),
		CASE(complex_factors),
		CASE(many_complex_factors),
		CASE(complex_partials_keep_their_encoding),
		CASE(wide_complex_factors),
		CASE(complex_factors_near_an_axis),
		CASE(complex_limits),
	};

	return RUN_TESTS(tests);
}

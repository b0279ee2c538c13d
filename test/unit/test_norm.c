/* A norm of any other p than 1, 2 and infinity: within one ulp, and the same bits every way. */
#include "exact.h"
#include "oracle.h"

#include "core/kind/norm.h"

#define ROUNDS 400
#define WORKING_BITS 128

/* Each row but the first counts 2^doublings times. */
static void
exact_norm(mpfr_t norm, Rows rows, double p, int doublings)
{
	MPFR_DECL_INIT(power, WORKING_BITS);
	MPFR_DECL_INIT(term, WORKING_BITS);

	mpfr_set_d(power, p, MPFR_RNDN);
	mpfr_set_zero(norm, 1);
	for (int i = 0; i < rows.count; i++)
	{
		mpfr_set_d(term, fabs(rows.columns[0][i]), MPFR_RNDN);
		mpfr_pow(term, term, power, MPFR_RNDN);
		mpfr_mul_2si(term, term, i > 0 ? doublings : 0, MPFR_RNDN);
		mpfr_add(norm, norm, term, MPFR_RNDN);
	}
	mpfr_ui_div(power, 1, power, MPFR_RNDN);
	mpfr_pow(norm, norm, power, MPFR_RNDN);
}

/* The result is one of the two doubles around the norm, and an error where that is infinite. */
static void
assert_faithful(const State *state, mpfr_t norm, double p)
{
	Outcome actual = state_finish(state, &norm_statistic, &float8_format);
	double below = mpfr_get_d(norm, MPFR_RNDD);
	double above = mpfr_get_d(norm, MPFR_RNDU);
	Outcome expected = outcome_value(actual.value == below ? below : above);

	if (mpfr_nan_p(norm))
		expected = outcome_value(CANONICAL_NAN);
	else if (isinf(expected.value) && !mpfr_inf_p(norm))
		expected = outcome_failure(STATUS_OVERFLOW);
	assert_outcome(actual, expected, "%a-norm of %jd rows", p, (intmax_t) state->count);
}

static double
random_p(void)
{
	const double edges[] = {nextafter(1, 2), 1.5, nextafter(2, 1), 3, nextafter(100, 1), 100};

	return one_in(3) ? edges[random_between(0, lengthof(edges) - 1)] : pow(100, drand48());
}

static void
check_norm(Rows rows, double p)
{
	const Subject subject = {&norm_kind, 1, p};
	const State *first = build_by_row(&subject, rows);
	MPFR_DECL_INIT(norm, WORKING_BITS);

	exact_norm(norm, rows, p, 0);
	assert_faithful(first, norm, p);
	for (int route = 0; route < ROUTE_COUNT; route++)
	{
		const State *state;

		rows_shuffle(rows);
		state = routes[route].build(&subject, rows);
		assert_bytes(encode(&norm_kind, state), encode(&norm_kind, first));
		assert_faithful(state, norm, p);
	}
}

TEST(hard_data)
{
	for (int round = 0; round < ROUNDS; round++)
		check_norm(rows_random(round % 5 == 0), random_p());
}

TEST(one_value_is_its_own_norm)
{
	const double edges[] = {DBL_MAX, DBL_MIN, DBL_TRUE_MIN, 1, nextafter(1, 0), -0.0};

	for (size_t round = 0; round < 20 * ROUNDS; round++)
	{
		double value = round < 600 ? edges[round % lengthof(edges)]
								   : random_double(LOWEST_BIT, OVERFLOW_BIT - 1);
		const Subject subject = {&norm_kind, 1, random_p()};
		const State *state = build_by_row(&subject, (Rows){1, {&value, &value}});

		assert_outcome(state_finish(state, &norm_statistic, &float8_format),
					   outcome_value(fabs(value)), "%a-norm", subject.parameter);
	}
}

/* Terms that are each too small to matter, in such numbers that together they do */
TEST(very_many_small_terms)
{
	for (int round = 0; round < ROUNDS / 4; round++)
	{
		const Subject subject = {&norm_kind, 1, random_p()};
		double p = subject.parameter;
		double large = random_double(-500, 500);
		double values[] = {large, large * exp2(-random_between(50, 110) / p)};
		Rows rows = {2, {values, values}};
		State *state = build_by_row(&subject, rows_slice(rows, 1, 2));
		MPFR_DECL_INIT(norm, WORKING_BITS);

		for (int doubling = 0; doubling < 60; doubling++)
			assert_int_equal(state_merge(&norm_kind, state, transmit(&norm_kind, state), &arena),
							 STATUS_SUCCESS);
		add_rows(&subject, state, rows_slice(rows, 0, 1));

		exact_norm(norm, rows, p, 60);
		assert_faithful(state, norm, p);
	}
}

TEST(no_inverse_and_no_harm_from_damage)
{
	for (int round = 0; round < ROUNDS / 4; round++)
	{
		const Subject subject = {&norm_kind, 1, random_p()};
		Rows rows = rows_random(false);
		State *state = build_by_row(&subject, rows);

		assert_false(remove_rows(&subject, state, rows));
		assert_survives_damage(&norm_kind, state);
	}
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		CASE(hard_data),
		CASE(one_value_is_its_own_norm),
		CASE(very_many_small_terms),
		CASE(no_inverse_and_no_harm_from_damage),
	};

	return RUN_TESTS(tests);
}

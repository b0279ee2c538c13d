/* Reductions of 64-bit integers agree with GMP, whatever their partial results pass through. */
#include "oracle.h"

#include "core/extremes.h"
#include "core/integers.h"

#define ROUNDS 1000

static const Subject sum_subject = {&integer_sum_kind, 1, 0};
static const Subject extremes_subject = {&integer_extremes_kind, 1, 0};

static int64_t
integer_at(Rows rows, int row)
{
	return (Input){.real = rows.columns[0][row]}.integer;
}

/* Often in pairs that nearly cancel, so that a sum ends in range after leaving it */
static Rows
random_integers(void)
{
	Rows rows = rows_create(random_between(1, one_in(2) ? 4 : 40));
	bool cancelling = one_in(2);

	for (int i = 0; i < rows.count; i++)
	{
		int64_t value =
			cancelling && i % 2 != 0 ? ~integer_at(rows, i - 1) : (int64_t) random_limb();

		rows.columns[0][i] = (Input){.integer = value}.real;
	}
	rows_shuffle(rows);
	return rows;
}

static void
assert_sum(const State *state, Rows rows)
{
	Outcome expected = outcome_failure(STATUS_OVERFLOW);
	mpz_t sum;
	mpz_t term;

	mpz_inits(sum, term, NULL);
	for (int i = 0; i < rows.count; i++)
	{
		mpz_set_si(term, integer_at(rows, i));
		mpz_add(sum, sum, term);
	}
	if (mpz_fits_slong_p(sum))
		expected = outcome_integer(mpz_get_si(sum));
	mpz_clears(sum, term, NULL);
	assert_outcome(state_finish(state, &integer_fold_statistic, NULL), expected, "integer sum");
}

TEST(sums)
{
	for (int round = 0; round < ROUNDS; round++)
	{
		Rows rows = random_integers();
		int leaving = random_between(0, rows.count - 1);
		State *state = routes[round % ROUTE_COUNT].build(&sum_subject, rows);

		assert_sum(state, rows);
		assert_true(remove_rows(&sum_subject, state, rows_slice(rows, 0, leaving)));
		assert_sum(state, rows_slice(rows, leaving, rows.count));
		if (round % 10 == 0)
			assert_survives_damage(&integer_sum_kind, state);
	}
}

TEST(extremes)
{
	for (int round = 0; round < ROUNDS; round++)
	{
		Rows rows = random_integers();
		const State *state = routes[round % ROUTE_COUNT].build(&extremes_subject, rows);
		int64_t least = INT64_MAX;
		int64_t greatest = INT64_MIN;

		for (int i = 0; i < rows.count; i++)
		{
			least = MIN(least, integer_at(rows, i));
			greatest = MAX(greatest, integer_at(rows, i));
		}
		assert_outcome(state_finish(state, &integer_min_statistic, NULL), outcome_integer(least),
					   "least integer");
		assert_outcome(state_finish(state, &integer_max_statistic, NULL), outcome_integer(greatest),
					   "greatest integer");
	}
}

int
main(void)
{
	const struct CMUnitTest tests[] = {CASE(sums), CASE(extremes)};

	return RUN_TESTS(tests);
}

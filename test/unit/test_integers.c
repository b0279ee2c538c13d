/* Reductions of 64-bit integers agree with GMP, whatever their partial results pass through. */
#include "oracle.h"

#include "core/kind/extremes.h"
#include "core/kind/integers.h"

#define ROUNDS 1000

static const Subject sum_subject = {&integer_sum_kind, 1, 0};
static const Subject product_subject = {&integer_product_kind, 1, 0};
static const Subject bits_subject = {&bits_kind, 1, 0};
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

/* There must be at least one row. */
static void
assert_fold(const State *state, Rows rows, void (*operation)(mpz_ptr, mpz_srcptr, mpz_srcptr),
			const Statistic *statistic)
{
	Outcome expected = outcome_failure(STATUS_OVERFLOW);
	mpz_t total;
	mpz_t operand;

	mpz_init_set_si(total, integer_at(rows, 0));
	mpz_init(operand);
	for (int i = 1; i < rows.count; i++)
	{
		mpz_set_si(operand, integer_at(rows, i));
		operation(total, total, operand);
	}
	if (mpz_fits_slong_p(total))
		expected = outcome_integer(mpz_get_si(total));
	mpz_clears(total, operand, NULL);
	assert_outcome(state_finish(state, statistic, NULL), expected, "%s", statistic->name);
}

TEST(sums)
{
	for (int round = 0; round < ROUNDS; round++)
	{
		Rows rows = random_integers();
		int leaving = random_between(0, rows.count - 1);
		State *state = routes[round % ROUTE_COUNT].build(&sum_subject, rows);

		assert_fold(state, rows, mpz_add, &integer_sum_statistic);
		assert_true(remove_rows(&sum_subject, state, rows_slice(rows, 0, leaving)));
		assert_fold(state, rows_slice(rows, leaving, rows.count), mpz_add, &integer_sum_statistic);
		if (round % 10 == 0)
			assert_survives_damage(&integer_sum_kind, state);
	}
}

/* Factors near the edges of the range, and small ones that can leave a product there */
static Rows
random_factors(void)
{
	static const int64_t factors[] = {1,		 -1,		1,		   -1,		  2,
									  -2,		 3,			0,		   INT32_MAX, INT32_MIN,
									  1LL << 31, 1LL << 32, 1LL << 62, INT64_MAX, INT64_MIN};
	Rows rows = rows_create(random_between(1, one_in(4) ? 20 : 4));

	for (int i = 0; i < rows.count; i++)
		rows.columns[0][i] =
			(Input){.integer = factors[random_between(0, lengthof(factors) - 1)]}.real;
	return rows;
}

TEST(products)
{
	for (int round = 0; round < 10 * ROUNDS; round++)
	{
		Rows rows = random_factors();
		const State *state = routes[round % ROUTE_COUNT].build(&product_subject, rows);

		assert_fold(state, rows, mpz_mul, &integer_product_statistic);
		if (round % 100 == 0)
			assert_survives_damage(&integer_product_kind, state);
	}
}

TEST(bits)
{
	for (int round = 0; round < ROUNDS; round++)
	{
		Rows rows = random_integers();
		const State *state = routes[round % ROUTE_COUNT].build(&bits_subject, rows);

		assert_fold(state, rows, mpz_and, &bit_and_statistic);
		assert_fold(state, rows, mpz_ior, &bit_or_statistic);
		assert_fold(state, rows, mpz_xor, &bit_xor_statistic);
		if (round % 10 == 0)
			assert_survives_damage(&bits_kind, state);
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
	const struct CMUnitTest tests[] = {CASE(sums), CASE(products), CASE(bits), CASE(extremes)};

	return RUN_TESTS(tests);
}

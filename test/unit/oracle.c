/* What each statistic of some rows should be, worked out in rationals. */
#include "oracle.h"

#include "core/sums.h"
#include "exact.h"

const Subject subjects[] = {
	{&sum_kind, 1},
};
const size_t subject_count = lengthof(subjects);

/* Holds any sum of doubles that a test makes */
#define TOTAL_BITS 2200

/* Sets result, unless IEEE arithmetic makes the sum NaN, infinite or -0: then returns that. */
static double
total(mpq_t result, const double *values, int count)
{
	MPFR_DECL_INIT(sum, TOTAL_BITS);

	mpfr_set_zero(sum, -1);
	for (int i = 0; i < count; i++)
		assert_int_equal(mpfr_add_d(sum, sum, values[i], MPFR_RNDN), 0);
	if (!mpfr_regular_p(sum))
		return mpfr_get_d(sum, MPFR_RNDN);
	mpfr_get_q(result, sum);
	return 0;
}

/* Returns +0 with the exact value in result, or else the value that needs no rounding. */
typedef double Definition(mpq_t result, Rows rows);

static double
sum(mpq_t result, Rows rows)
{
	return total(result, rows.columns[0], rows.count);
}

static double
avg(mpq_t result, Rows rows)
{
	double special = sum(result, rows);

	mpz_mul_ui(mpq_denref(result), mpq_denref(result), rows.count);
	mpq_canonicalize(result);
	return special == 0 ? 0 : special;
}

static const struct
{
	const Statistic *statistic;
	Definition *definition;
} definitions[] = {
	{&sum_statistic, sum},
	{&avg_statistic, avg},
};

void
assert_statistics(const Subject *subject, const State *state, Rows rows, const char *description)
{
	assert_int_equal(state->count, rows.count);
	for (size_t i = 0; i < lengthof(definitions); i++)
	{
		const Statistic *statistic = definitions[i].statistic;
		double special = 0;
		RATIONAL(exact);

		if (!state_holds(subject->kind, statistic))
			continue;
		if (rows.count > 0)
			special = definitions[i].definition(exact, rows);
		for (int f = 0; f < FORMAT_COUNT; f++)
		{
			Outcome expected = outcome_value(isnan(special) ? CANONICAL_NAN : special);

			if (rows.count == 0)
				expected = outcome_failure(STATUS_UNDEFINED);
			else if (double_to_bits(special) == 0)
				expected = rational_round(exact, formats[f]);
			assert_outcome(state_finish(state, statistic, formats[f]), expected,
						   "%s of %d rows %s, in %s", statistic->name, rows.count, description,
						   formats[f]->name);
		}
	}
}

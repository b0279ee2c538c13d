/*
 * statistics.c
 *		The formulas of the statistics that come from sums.
 */
#include "core/statistics.h"

#include <math.h>

#include "core/sums.h"

/* The sum of a column that is not all finite */
static double
non_finite_sum(const Sums *sums, int column)
{
	bool above = sums_special(sums, column, SPECIAL_INFINITY) > 0;
	bool below = sums_special(sums, column, SPECIAL_MINUS_INFINITY) > 0;

	if (sums_special(sums, column, SPECIAL_NAN) > 0 || (above && below))
		return CANONICAL_NAN;
	return above ? INFINITY : -INFINITY;
}

static Outcome
sum_formula(const State *state, const Format *format)
{
	const Sums *sums = (const Sums *) state;
	Dyadic total;

	if (!sums_finite(sums, 0))
		return outcome_value(non_finite_sum(sums, 0));
	if (sums_special(sums, 0, SPECIAL_MINUS_ZERO) == state->count)
		return outcome_value(-0.0);
	accumulator_read(&sums->totals[0], &total);
	return round_dyadic(&total, format);
}

static Outcome
avg_formula(const State *state, const Format *format)
{
	const Sums *sums = (const Sums *) state;
	Dyadic total;
	Dyadic count;

	if (!sums_finite(sums, 0))
		return outcome_value(non_finite_sum(sums, 0));
	accumulator_read(&sums->totals[0], &total);
	dyadic_set(&count, state->count, 0);
	return round_quotient(&total, &count, format);
}

const Statistic sum_statistic = {"sum", 1 << TAG_SUM, sum_formula};
const Statistic avg_statistic = {"avg", 1 << TAG_SUM, avg_formula};

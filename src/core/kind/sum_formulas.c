/*
 * sum_formulas.c
 *		The formulas of the statistics that come from sums.
 */
#include "core/kind/centre.h"
#include "core/kind/statistics.h"

/* Rounds a column's sum over a count. */
static Outcome
round_share(const Sums *sums, int column, int64_t count, const Format *format)
{
	Dyadic total;
	Dyadic divisor;

	accumulator_read(&sums->totals[column], &total);
	if (count == 1 && sums_fives(sums) == 0)
		return round_dyadic(&total, format);
	dyadic_set(&divisor, count, 0);
	dyadic_multiply_fives(&divisor, sums_fives(sums));
	return round_quotient(&total, &divisor, format);
}

static Outcome
column_sum(const State *state, int column, const Format *format)
{
	const Sums *sums = (const Sums *) state;

	if (!sums_finite(sums, column))
		return outcome_value(sums_non_finite(sums, column));
	if (sums_special(sums, column, SPECIAL_MINUS_ZERO) == state->count)
		return outcome_value(-0.0);
	return round_share(sums, column, 1, format);
}

static Outcome
column_mean(const State *state, int column, const Format *format)
{
	const Sums *sums = (const Sums *) state;

	if (!sums_finite(sums, column))
		return outcome_value(sums_non_finite(sums, column));
	return round_share(sums, column, state->count, format);
}

/* Two columns, and the total of their products */
typedef struct Moment
{
	int first;
	int second;
	int products;
} Moment;

static const Moment squares = {0, 0, 1};
static const Moment xx = {PAIR_X, PAIR_X, PAIR_XX};
static const Moment yy = {PAIR_Y, PAIR_Y, PAIR_YY};
static const Moment xy = {PAIR_X, PAIR_Y, PAIR_XY};

/* Finds count * sum((first - its mean) * (second - its mean)); false if a value is not finite. */
static bool
centre(const State *state, Moment moment, Dyadic *result)
{
	const Sums *sums = (const Sums *) state;
	Dyadic first;
	Dyadic second;
	Dyadic products;

	if (!sums_finite(sums, moment.first) || !sums_finite(sums, moment.second))
		return false;
	accumulator_read(&sums->totals[moment.first], &first);
	accumulator_read(&sums->totals[moment.second], &second);
	accumulator_read(&sums->totals[moment.products], &products);
	centre_totals(result, state->count, &first, &second, &products);
	return true;
}

/* The sum of the products of deviations, over divisor; or, with round_root, the root of that */
static Outcome
spread(const State *state, Moment moment, int64_t divisor, Rounding *rounding, const Format *format)
{
	Dyadic centred;
	Dyadic denominator;

	if (divisor == 0)
		return outcome_failure(STATUS_UNDEFINED);
	if (!centre(state, moment, &centred))
		return outcome_value(CANONICAL_NAN);
	dyadic_set(&denominator, state->count, 0);
	dyadic_multiply_count(&denominator, &denominator, divisor);
	dyadic_multiply_fives(&denominator, 2 * sums_fives((const Sums *) state));
	return rounding(&centred, &denominator, format);
}

/* The central moments of a pair; those of a column that is not finite mean nothing. */
typedef struct Regression
{
	Dyadic xx;
	Dyadic yy;
	Dyadic xy;
	bool x_constant;
	bool y_constant;
	bool finite;
} Regression;

static void
regress(const State *state, Regression *fit)
{
	const Sums *sums = (const Sums *) state;
	Dyadic totals[PAIR_XY + 1];

	for (int i = 0; i <= PAIR_XY; i++)
		accumulator_read(&sums->totals[i], &totals[i]);
	centre_totals(&fit->xx, state->count, &totals[PAIR_X], &totals[PAIR_X], &totals[PAIR_XX]);
	centre_totals(&fit->yy, state->count, &totals[PAIR_Y], &totals[PAIR_Y], &totals[PAIR_YY]);
	centre_totals(&fit->xy, state->count, &totals[PAIR_X], &totals[PAIR_Y], &totals[PAIR_XY]);
	fit->x_constant = sums_finite(sums, PAIR_X) && dyadic_is_zero(&fit->xx);
	fit->y_constant = sums_finite(sums, PAIR_Y) && dyadic_is_zero(&fit->yy);
	fit->finite = sums_finite(sums, PAIR_X) && sums_finite(sums, PAIR_Y);
}

/* The square of the correlation; or, through its root, the correlation itself */
static Outcome
correlation(const State *state, bool squared, const Format *format)
{
	Regression fit;
	Dyadic explained;
	Dyadic whole;

	regress(state, &fit);
	if (fit.x_constant || (fit.y_constant && !squared))
		return outcome_failure(STATUS_UNDEFINED);
	if (fit.y_constant)
		return outcome_value(1);
	if (!fit.finite)
		return outcome_value(CANONICAL_NAN);

	dyadic_multiply(&explained, &fit.xy, &fit.xy);
	dyadic_multiply(&whole, &fit.xx, &fit.yy);
	if (squared)
		return round_quotient(&explained, &whole, format);
	explained.negative = fit.xy.negative;
	return round_root(&explained, &whole, format);
}

/* The slope of the fitted line, or its intercept: (y * xx - x * xy) / (count * xx) */
static Outcome
fitted_line(const State *state, bool intercept, const Format *format)
{
	const Sums *sums = (const Sums *) state;
	Regression fit;
	Dyadic total;
	Dyadic terms[2];
	Dyadic dividend;
	Dyadic divisor;

	regress(state, &fit);
	if (fit.x_constant)
		return outcome_failure(STATUS_UNDEFINED);
	if (!fit.finite)
		return outcome_value(CANONICAL_NAN);
	if (!intercept)
		return round_quotient(&fit.xy, &fit.xx, format);

	accumulator_read(&sums->totals[PAIR_Y], &total);
	dyadic_multiply(&terms[0], &total, &fit.xx);
	accumulator_read(&sums->totals[PAIR_X], &total);
	dyadic_multiply(&terms[1], &total, &fit.xy);
	dyadic_subtract(&dividend, &terms[0], &terms[1]);
	dyadic_multiply_count(&divisor, &fit.xx, state->count);
	return round_quotient(&dividend, &divisor, format);
}

Outcome
cosine_similarity_formula(const State *state, const Format *format)
{
	const Sums *sums = (const Sums *) state;
	Dyadic totals[PAIR_XY + 1];
	Dyadic square;
	Dyadic lengths;

	if (!sums_finite(sums, PAIR_X) || !sums_finite(sums, PAIR_Y))
		return outcome_value(CANONICAL_NAN);
	for (int i = PAIR_YY; i <= PAIR_XY; i++)
		accumulator_read(&sums->totals[i], &totals[i]);
	dyadic_multiply(&lengths, &totals[PAIR_XX], &totals[PAIR_YY]);
	if (dyadic_is_zero(&lengths))
		return outcome_failure(STATUS_UNDEFINED);
	dyadic_multiply(&square, &totals[PAIR_XY], &totals[PAIR_XY]);
	square.negative = totals[PAIR_XY].negative;
	return round_root(&square, &lengths, format);
}

FORMULA(sum, column_sum(state, 0, format))
FORMULA(avg, column_mean(state, 0, format))
FORMULA(var_pop, spread(state, squares, state->count, round_quotient, format))
FORMULA(var_samp, spread(state, squares, state->count - 1, round_quotient, format))
FORMULA(stddev_pop, spread(state, squares, state->count, round_root, format))
FORMULA(stddev_samp, spread(state, squares, state->count - 1, round_root, format))
FORMULA(covar_pop, spread(state, xy, state->count, round_quotient, format))
FORMULA(covar_samp, spread(state, xy, state->count - 1, round_quotient, format))
FORMULA(corr, correlation(state, false, format))
FORMULA(regr_avgx, column_mean(state, PAIR_X, format))
FORMULA(regr_avgy, column_mean(state, PAIR_Y, format))
FORMULA(regr_sxx, spread(state, xx, 1, round_quotient, format))
FORMULA(regr_syy, spread(state, yy, 1, round_quotient, format))
FORMULA(regr_sxy, spread(state, xy, 1, round_quotient, format))
FORMULA(regr_slope, fitted_line(state, false, format))
FORMULA(regr_intercept, fitted_line(state, true, format))
FORMULA(regr_r2, correlation(state, true, format))
FORMULA(dot, column_sum(state, 0, format))
FORMULA(complex_sum, outcome_complex(column_sum(state, 0, format), column_sum(state, 1, format)))
FORMULA(complex_avg, outcome_complex(column_mean(state, 0, format), column_mean(state, 1, format)))

/*
 * consistency.c
 *		What shows that no rows could have given a stored state.
 *
 * These tests guard both input and subtraction.  Each holds for the sum of two
 * states if it holds for both, so any state that can be made can be read back.
 */
#include "core/kind/consistency.h"

#include "core/kind/centre.h"

/* The caller has checked the total's range. */
static const char *
column_contradiction(int64_t rows, const Dyadic *sum, const Dyadic *squares, Values values)
{
	Dyadic centred;

	core_assert(rows > 0 || dyadic_is_zero(sum));
	if (values == ONLY_FLOATS && rows == 1 && !dyadic_is_zero(sum) &&
		dyadic_highest_bit(sum) - dyadic_lowest_bit(sum) > FRACTION_BITS)
		return "The sum of a single value is not a float8.";
	if (squares == NULL)
		return NULL;

	centre_totals(&centred, rows, sum, sum, squares);
	if (centred.negative)
		return "The variance is negative.";
	if (rows == 1 && !dyadic_is_zero(&centred))
		return "A single value has a variance.";
	return NULL;
}

const char *
sum_contradiction(const Sums *sums, const Dyadic *totals, Values values)
{
	return column_contradiction(sums_ordinary_rows(sums, 0), &totals[0], NULL, values);
}

const char *
stats_contradiction(const Sums *sums, const Dyadic *totals, Values values)
{
	return column_contradiction(sums_ordinary_rows(sums, 0), &totals[0], &totals[1], values);
}

static bool
obeys_cauchy_schwarz(const Dyadic *xx, const Dyadic *yy, const Dyadic *xy)
{
	Dyadic square;
	Dyadic bound;

	dyadic_multiply(&square, xy, xy);
	dyadic_multiply(&bound, xx, yy);
	return dyadic_compare_magnitudes(&square, &bound) <= 0;
}

const char *
pair_contradiction(const Sums *sums, const Dyadic *totals, Values values)
{
	const Dyadic *x = &totals[PAIR_X];
	const Dyadic *y = &totals[PAIR_Y];
	const char *problem =
		column_contradiction(sums_ordinary_rows(sums, PAIR_Y), y, &totals[PAIR_YY], values);
	bool possible;

	if (problem == NULL)
		problem =
			column_contradiction(sums_ordinary_rows(sums, PAIR_X), x, &totals[PAIR_XX], values);
	if (problem != NULL)
		return problem;

	/* The totals cover the same rows, and so can be centred, only if all are finite. */
	if (sums_finite(sums, PAIR_X) && sums_finite(sums, PAIR_Y) && sums->state.count > 0)
	{
		Dyadic xx;
		Dyadic yy;
		Dyadic xy;

		centre_totals(&xx, sums->state.count, x, x, &totals[PAIR_XX]);
		centre_totals(&yy, sums->state.count, y, y, &totals[PAIR_YY]);
		centre_totals(&xy, sums->state.count, x, y, &totals[PAIR_XY]);
		possible = obeys_cauchy_schwarz(&xx, &yy, &xy);
	}
	else
		possible = obeys_cauchy_schwarz(&totals[PAIR_XX], &totals[PAIR_YY], &totals[PAIR_XY]);
	return possible ? NULL : "The correlation is beyond 1.";
}

/* Pearson's inequality: m2 * (m4 - m2^2) >= m3^2 */
const char *
moments_contradiction(const Sums *sums, const Dyadic *totals, Values values)
{
	int64_t rows = sums_ordinary_rows(sums, 0);
	const char *problem = stats_contradiction(sums, totals, values);
	Dyadic central[MAX_DEGREE + 1];
	Dyadic square;
	Dyadic excess;

	if (problem != NULL)
		return problem;
	for (int degree = 2; degree <= 4; degree++)
		centre_powers(&central[degree], rows, totals, degree);
	if (dyadic_is_zero(&central[2]) && !dyadic_is_zero(&central[4]))
		return "A constant has a kurtosis.";
	dyadic_multiply(&square, &central[2], &central[2]);
	dyadic_subtract(&excess, &central[4], &square);
	if (excess.negative || !obeys_cauchy_schwarz(&central[2], &excess, &central[3]))
		return "The kurtosis is too low for the skewness.";
	return NULL;
}

const char *
weighted_contradiction(const Sums *sums, const Dyadic *totals, Values values)
{
	const Dyadic *weights = &totals[WEIGHTED_WEIGHTS];
	const Dyadic *squares = &totals[WEIGHTED_SQUARES];
	int64_t rows = sums_ordinary_rows(sums, 1);
	Dyadic centred;

	if (weights->negative || sums_special(sums, 1, SPECIAL_MINUS_INFINITY) != 0)
		return "A weight is negative.";
	if (sums_special(sums, 0, SPECIAL_MINUS_ZERO) != 0 ||
		sums_special(sums, 1, SPECIAL_MINUS_ZERO) != 0)
		return "A weighted state does not count negative zeros.";
	if (sums_ordinary_rows(sums, 0) > rows)
		return "A weight that is not finite has a finite product.";
	if (dyadic_is_zero(weights) && !dyadic_is_zero(squares))
		return "A total is larger than its weights could make it.";

	centre_weighted(&centred, totals);
	if (centred.negative)
		return "The variance is negative.";
	if (rows == 1 && !dyadic_is_zero(&centred))
		return "A single value has a variance.";
	return column_contradiction(rows, weights, NULL, values);
}

/*
 * moments.c
 *		Skewness and kurtosis, from the sums of the first four powers.
 */
#include "core/kind/centre.h"
#include "core/kind/consistency.h"
#include "core/kind/statistics.h"
#include "core/kind/sums_text.h"
#include "core/kind/tally.h"

typedef enum MomentsTotal
{
	MOMENTS_SUM,
	MOMENTS_SQUARES,
	MOMENTS_CUBES,
	MOMENTS_FOURTHS,
	MOMENTS_COUNT
} MomentsTotal;

static ALWAYS_INLINE void
moments_tally(Sums *sums, const Input *row, int direction, const Allocator *allocator)
{
	Accumulator *totals = sums->totals;
	Unpacked x = unpack_double(row[0].real);
	Unpacked high;
	Unpacked low;

	tally_value(sums, 0, MOMENTS_SUM, row[0].real, direction, allocator);
	if (!is_finite_nonzero(row[0].real))
		return;
	split_product(x, x, &high, &low);
	accumulator_add_product(&totals[MOMENTS_SQUARES], times(direction, x), x, allocator);
	accumulator_add_product(&totals[MOMENTS_CUBES], times(direction, x), high, allocator);
	accumulator_add_product(&totals[MOMENTS_CUBES], times(direction, x), low, allocator);
	accumulator_add_product(&totals[MOMENTS_FOURTHS], times(direction, high), high, allocator);
	accumulator_add_product(&totals[MOMENTS_FOURTHS], times(2 * direction, high), low, allocator);
	accumulator_add_product(&totals[MOMENTS_FOURTHS], times(direction, low), low, allocator);
}

static bool
moments_tally_blocks(Sums *sums, const ValueBlock *x, const Allocator *allocator)
{
	WideBlock squares;

	if (!block_multiply(x, x, &squares))
		return false;
	tally_block(sums, 0, MOMENTS_SUM, x, allocator);
	wide_block_add(&sums->totals[MOMENTS_SQUARES], &squares, allocator);
	wide_block_add_products(&sums->totals[MOMENTS_CUBES], &squares, x, allocator);
	wide_block_add_squares(&sums->totals[MOMENTS_FOURTHS], &squares, allocator);
	return true;
}

static const SumsLayout moments_layout = {
	1, MOMENTS_COUNT, {POWER_TOTALS}, moments_contradiction, {""}, ONLY_FLOATS};

DEFINE_SUMS_FUNCTIONS(moments, 1)

const StateKind moments_kind = {
	.name = "moments",
	.tag = TAG_MOMENTS,
	.size = SUMS_SIZE(MOMENTS_COUNT),
	.ninputs = 1,
	.extends = &stats_kind,
	.wider = TAG_DECIMAL_MOMENTS,
	.stored = &stored_sums,
	SUMS_METHODS(moments),
};

/* Finishes a statistic from the second central moment and a higher one, in any common unit. */
typedef Outcome ShapeFormula(int64_t n, bool sample, const Dyadic *m2, const Dyadic *higher,
							 const Format *format);

/* The signed root of m3^2 / m2^3, for a sample times n (n - 1) / (n - 2)^2 */
static Outcome
skewness(int64_t n, bool sample, const Dyadic *m2, const Dyadic *m3, const Format *format)
{
	Dyadic square;
	Dyadic dividend;
	Dyadic divisor;

	dyadic_multiply(&dividend, m3, m3);
	dividend.negative = m3->negative;
	dyadic_multiply(&square, m2, m2);
	dyadic_multiply(&divisor, &square, m2);
	for (int i = 0; sample && i < 2; i++)
	{
		dyadic_multiply_count(&dividend, &dividend, n - i);
		dyadic_multiply_count(&divisor, &divisor, n - 2);
	}
	return round_root(&dividend, &divisor, format);
}

/* With e = m4 - 3 m2^2, a sample has ((n - 1) e + 2 m4) (n - 1) / (m2^2 (n - 2) (n - 3)). */
static Outcome
kurtosis(int64_t n, bool sample, const Dyadic *m2, const Dyadic *m4, const Format *format)
{
	Dyadic divisor;
	Dyadic term;
	Dyadic excess;
	Dyadic dividend;

	dyadic_multiply(&divisor, m2, m2);
	dyadic_multiply_count(&term, &divisor, 3);
	dyadic_subtract(&excess, m4, &term);
	if (!sample)
		return round_quotient(&excess, &divisor, format);

	dyadic_multiply_count(&excess, &excess, n - 1);
	dyadic_multiply_count(&term, m4, -2);
	dyadic_subtract(&dividend, &excess, &term);
	dyadic_multiply_count(&dividend, &dividend, n - 1);
	dyadic_multiply_count(&divisor, &divisor, n - 2);
	dyadic_multiply_count(&divisor, &divisor, n - 3);
	return round_quotient(&dividend, &divisor, format);
}

/* A sample needs as many rows as the degree.  A factor common to the values changes no result. */
static Outcome
shape_statistic(const State *state, int degree, bool sample, ShapeFormula *finish,
				const Format *format)
{
	const Sums *sums = (const Sums *) state;
	Dyadic totals[MOMENTS_COUNT];
	Dyadic second;
	Dyadic higher;

	if (sample && state->count < degree)
		return outcome_failure(STATUS_UNDEFINED);
	if (!sums_finite(sums, 0))
		return outcome_value(CANONICAL_NAN);
	for (int i = 0; i < degree; i++)
		accumulator_read(&sums->totals[i], &totals[i]);
	centre_powers(&second, state->count, totals, 2);
	if (dyadic_is_zero(&second))
		return outcome_failure(STATUS_UNDEFINED);
	centre_powers(&higher, state->count, totals, degree);
	return finish(state->count, sample, &second, &higher, format);
}

FORMULA(skewness_pop, shape_statistic(state, 3, false, skewness, format))
FORMULA(skewness_samp, shape_statistic(state, 3, true, skewness, format))
FORMULA(kurtosis_pop, shape_statistic(state, 4, false, kurtosis, format))
FORMULA(kurtosis_samp, shape_statistic(state, 4, true, kurtosis, format))

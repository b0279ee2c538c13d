/* The textbook's definition of each statistic, in rationals. */
#include "definitions.h"

/* Holds any sum of products of two doubles that a test makes */
#define TOTAL_BITS 4300

/* For a mean that is not rational, or has too long a denominator */
#define MEAN_BITS 400

#define UNDEFINED outcome_failure(STATUS_UNDEFINED)

static bool
is_exact(Outcome outcome)
{
	return outcome.status == STATUS_SUCCESS && double_to_bits(outcome.value) == 0;
}

static bool
is_zero(Outcome outcome, const mpq_t number)
{
	return is_exact(outcome) && mpq_sgn(number) == 0;
}

void
evaluate(Definition *definition, Rows rows, Outcome outcomes[FORMAT_COUNT])
{
	Outcome outcome = UNDEFINED;
	RATIONAL(exact);

	if (rows.count > 0)
		outcome = definition(exact, rows);
	if (isnan(outcome.value))
		outcome.value = CANONICAL_NAN;
	for (int i = 0; i < FORMAT_COUNT; i++)
		outcomes[i] = is_exact(outcome) ? rational_round(exact, formats[i]) : outcome;
}

/* The rows with the given columns first and second */
static Rows
pick(Rows rows, int first, int second)
{
	return (Rows){rows.count, {rows.columns[first], rows.columns[second]}};
}

static Outcome
from_mpfr(mpq_t result, const mpfr_t number)
{
	if (!mpfr_regular_p(number))
	{
		mpq_set_ui(result, 0, 1);
		return outcome_value(mpfr_get_d(number, MPFR_RNDN));
	}
	mpfr_get_q(result, number);
	return EXACT;
}

/* MPFR follows IEEE 754 for NaN, the infinities and the sign of zero. */
static Outcome
total(mpq_t result, double start, const double *values, const double *weights, int count)
{
	MPFR_DECL_INIT(sum, TOTAL_BITS);
	MPFR_DECL_INIT(term, 2L * DBL_MANT_DIG);

	mpfr_set_d(sum, start, MPFR_RNDN);
	for (int i = 0; i < count; i++)
	{
		mpfr_set_d(term, values[i], MPFR_RNDN);
		mpfr_mul_d(term, term, weights != NULL ? weights[i] : 1, MPFR_RNDN);
		assert_int_equal(mpfr_add(sum, sum, term, MPFR_RNDN), 0);
	}
	return from_mpfr(result, sum);
}

static Outcome
column_total(mpq_t result, Rows rows, int column)
{
	return total(result, 0, rows.columns[column], NULL, rows.count);
}

static Outcome
divided(mpq_t result, Outcome outcome, int divisor)
{
	if (divisor == 0)
		return UNDEFINED;
	mpz_mul_ui(mpq_denref(result), mpq_denref(result), divisor);
	mpq_canonicalize(result);
	return outcome;
}

static Outcome
rooted(mpq_t result, Outcome outcome)
{
	rational_root(result);
	return outcome;
}

Outcome
define_sum(mpq_t result, Rows rows)
{
	return total(result, -0.0, rows.columns[0], NULL, rows.count);
}

Outcome
define_avg(mpq_t result, Rows rows)
{
	return divided(result, column_total(result, rows, 0), rows.count);
}

Outcome
define_dot(mpq_t result, Rows rows)
{
	return total(result, 0, rows.columns[0], rows.columns[1], rows.count);
}

Outcome
define_weighted_avg(mpq_t result, Rows rows)
{
	Outcome outcome = define_dot(result, rows);
	RATIONAL(weight);

	if (!is_exact(column_total(weight, rows, 1)))
		return outcome_value(NAN);
	if (mpq_sgn(weight) == 0)
		return UNDEFINED;
	mpq_div(result, result, weight);
	return is_exact(outcome) ? EXACT : outcome_value(outcome.value * mpq_sgn(weight));
}

Outcome
define_product(mpq_t result, Rows rows)
{
	mpfr_t product;
	Outcome outcome;

	mpfr_init2(product, (long) rows.count * DBL_MANT_DIG);
	mpfr_set_ui(product, 1, MPFR_RNDN);
	for (int i = 0; i < rows.count; i++)
		assert_int_equal(mpfr_mul_d(product, product, rows.columns[0][i], MPFR_RNDN), 0);
	outcome = from_mpfr(result, product);
	mpfr_clear(product);
	return outcome;
}

Outcome
define_regr_sxy(mpq_t result, Rows rows)
{
	RATIONAL(sum);
	RATIONAL(mean);

	if (!is_exact(column_total(sum, rows, 1)) || !is_exact(define_avg(mean, rows)))
		return outcome_value(NAN);
	define_dot(result, rows);
	mpq_mul(sum, sum, mean);
	mpq_sub(result, result, sum);
	return EXACT;
}

/* A statistic that is an expression in others */
#define DEFINE(name, expression)                                                                   \
	Outcome define_##name(mpq_t result, Rows rows)                                                 \
	{                                                                                              \
		return expression;                                                                         \
	}

DEFINE(regr_sxx, define_regr_sxy(result, pick(rows, 1, 1)))
DEFINE(regr_syy, define_regr_sxy(result, pick(rows, 0, 0)))
DEFINE(regr_avgx, define_avg(result, pick(rows, 1, 1)))
DEFINE(second_sum, define_sum(result, pick(rows, 1, 1)))
DEFINE(covar_pop, divided(result, define_regr_sxy(result, rows), rows.count))
DEFINE(covar_samp, divided(result, define_regr_sxy(result, rows), rows.count - 1))
DEFINE(var_pop, define_covar_pop(result, pick(rows, 0, 0)))
DEFINE(var_samp, define_covar_samp(result, pick(rows, 0, 0)))
DEFINE(stddev_pop, rooted(result, define_var_pop(result, rows)))
DEFINE(stddev_samp, rooted(result, define_var_samp(result, rows)))
DEFINE(norm2, rooted(result, define_dot(result, pick(rows, 0, 0))))

static Rows
magnitudes(Rows rows)
{
	Rows result = rows_create(rows.count);

	for (int i = 0; i < rows.count; i++)
		result.columns[0][i] = fabs(rows.columns[0][i]);
	return result;
}

DEFINE(norm1, define_sum(result, magnitudes(rows)))
DEFINE(largest_magnitude, define_max(result, magnitudes(rows)))

Outcome
define_regr_slope(mpq_t result, Rows rows)
{
	Outcome outcome = define_regr_sxy(result, rows);
	RATIONAL(sxx);

	if (is_zero(define_regr_sxx(sxx, rows), sxx))
		return UNDEFINED;
	if (is_exact(outcome))
		mpq_div(result, result, sxx);
	return outcome;
}

Outcome
define_regr_intercept(mpq_t result, Rows rows)
{
	Outcome outcome = define_regr_slope(result, rows);
	RATIONAL(mean);

	define_regr_avgx(mean, rows);
	mpq_mul(result, result, mean);
	define_avg(mean, rows);
	mpq_sub(result, mean, result);
	return outcome;
}

/* The signed square of the correlation is the product of the two slopes, with their sign. */
static Outcome
signed_r2(mpq_t result, Rows rows)
{
	Outcome outcome = define_regr_slope(result, rows);
	RATIONAL(other);

	if (define_regr_slope(other, pick(rows, 1, 0)).status == STATUS_UNDEFINED)
		return UNDEFINED;
	mpq_abs(other, other);
	mpq_mul(result, result, other);
	return outcome;
}

DEFINE(corr, rooted(result, signed_r2(result, rows)))

Outcome
define_regr_r2(mpq_t result, Rows rows)
{
	Outcome outcome;

	if (is_zero(define_regr_sxx(result, rows), result))
		return UNDEFINED;
	if (is_zero(define_regr_syy(result, rows), result))
		return outcome_value(1);
	outcome = signed_r2(result, rows);
	mpq_abs(result, result);
	return outcome;
}

Outcome
define_cosine_similarity(mpq_t result, Rows rows)
{
	RATIONAL(first);
	RATIONAL(second);

	if (!is_exact(define_dot(first, pick(rows, 0, 0))) ||
		!is_exact(define_dot(second, pick(rows, 1, 1))))
		return outcome_value(NAN);
	mpq_mul(first, first, second);
	if (mpq_sgn(first) == 0)
		return UNDEFINED;
	define_dot(result, rows);
	mpq_abs(second, result);
	mpq_mul(result, result, second);
	mpq_div(result, result, first);
	return rooted(result, EXACT);
}

/* Sets number to value * 2^1074, which is an integer. */
static void
set_in_units(mpz_t number, double value)
{
	int exponent;

	mpz_set_d(number, ldexp(frexp(value, &exponent), DBL_MANT_DIG));
	mpz_mul_2exp(number, number, exponent - LOWEST_BIT);
	mpz_tdiv_q_2exp(number, number, DBL_MANT_DIG);
}

/* The sum of weight * (x - mean)^power.  Its terms share a denominator, and are added above it. */
static void
sum_deviations(mpq_t result, const double *values, const double *weights, int count,
			   const mpq_t mean, int power)
{
	RATIONAL(centre);
	mpz_t term;
	mpz_t weight;

	mpz_inits(term, weight, NULL);
	mpq_mul_2exp(centre, mean, -LOWEST_BIT);
	mpq_set_ui(result, 0, 1);
	for (int i = 0; i < count; i++)
	{
		set_in_units(term, values[i]);
		mpz_mul(term, term, mpq_denref(centre));
		mpz_sub(term, term, mpq_numref(centre));
		mpz_pow_ui(term, term, power);
		set_in_units(weight, weights != NULL ? weights[i] : 1);
		mpz_addmul(mpq_numref(result), term, weight);
	}
	mpz_pow_ui(mpq_denref(result), mpq_denref(centre), power);
	mpq_canonicalize(result);
	rational_scale(result, (power + 1L) * LOWEST_BIT);
	mpz_clears(term, weight, NULL);
}

static void
scale_by(mpq_t result, long numerator, long denominator)
{
	mpz_mul_si(mpq_numref(result), mpq_numref(result), numerator);
	mpz_mul_si(mpq_denref(result), mpq_denref(result), denominator);
	mpq_canonicalize(result);
}

/* The signed square of m3 / m2^1.5, or m4 / m2^2 - 3 */
static Outcome
standardized_moment(mpq_t result, Rows rows, int degree)
{
	Outcome outcome;
	RATIONAL(variance);
	RATIONAL(mean);
	RATIONAL(magnitude);

	outcome = define_var_pop(variance, rows);
	if (!is_exact(outcome) || mpq_sgn(variance) == 0)
		return is_exact(outcome) ? UNDEFINED : outcome;
	define_avg(mean, rows);
	sum_deviations(result, rows.columns[0], NULL, rows.count, mean, degree);
	scale_by(result, 1, rows.count);
	mpq_div(result, result, variance);
	mpq_abs(magnitude, result);
	if (degree == 3)
		mpq_mul(result, result, magnitude);
	mpq_div(result, result, variance);
	rational_add(result, degree == 4 ? -3 : 0, 0);
	return EXACT;
}

DEFINE(skewness_pop, rooted(result, standardized_moment(result, rows, 3)))
DEFINE(kurtosis_pop, standardized_moment(result, rows, 4))

Outcome
define_skewness_samp(mpq_t result, Rows rows)
{
	long n = rows.count;
	Outcome outcome = standardized_moment(result, rows, 3);

	if (n < 3)
		return UNDEFINED;
	scale_by(result, n * (n - 1), (n - 2) * (n - 2));
	return rooted(result, outcome);
}

Outcome
define_kurtosis_samp(mpq_t result, Rows rows)
{
	long n = rows.count;
	Outcome outcome = define_kurtosis_pop(result, rows);

	if (n < 4)
		return UNDEFINED;
	scale_by(result, n + 1, 1);
	rational_add(result, 6, 0);
	scale_by(result, n - 1, (n - 2) * (n - 3));
	return outcome;
}

static Outcome
weighted_variance(mpq_t result, Rows rows, int less)
{
	RATIONAL(weight);
	RATIONAL(mean);

	if (!is_exact(column_total(mean, rows, 0)) || !is_exact(column_total(weight, rows, 1)))
		return outcome_value(NAN);
	rational_add(weight, -less, 0);
	if (mpq_sgn(weight) <= 0)
		return UNDEFINED;
	define_weighted_avg(mean, rows);
	sum_deviations(result, rows.columns[0], rows.columns[1], rows.count, mean, 2);
	mpq_div(result, result, weight);
	return EXACT;
}

DEFINE(weighted_var_pop, weighted_variance(result, rows, 0))
DEFINE(weighted_var_samp, weighted_variance(result, rows, 1))
DEFINE(weighted_stddev_pop, rooted(result, define_weighted_var_pop(result, rows)))
DEFINE(weighted_stddev_samp, rooted(result, define_weighted_var_samp(result, rows)))

Outcome
define_geometric_mean(mpq_t result, Rows rows)
{
	Outcome outcome = define_product(result, magnitudes(rows));
	MPFR_DECL_INIT(mean, MEAN_BITS);

	if (!is_exact(outcome))
		return outcome;
	mpfr_set_q(mean, result, MPFR_RNDN);
	mpfr_rootn_ui(mean, mean, rows.count, MPFR_RNDN);
	return from_mpfr(result, mean);
}

Outcome
define_harmonic_mean(mpq_t result, Rows rows)
{
	MPFR_DECL_INIT(sum, MEAN_BITS);
	MPFR_DECL_INIT(term, MEAN_BITS);

	mpfr_set_zero(sum, 1);
	for (int i = 0; i < rows.count; i++)
	{
		mpfr_set_d(term, fabs(rows.columns[0][i]), MPFR_RNDN);
		mpfr_ui_div(term, 1, term, MPFR_RNDN);
		mpfr_add(sum, sum, term, MPFR_RNDN);
	}
	mpfr_ui_div(sum, rows.count, sum, MPFR_RNDN);
	return from_mpfr(result, sum);
}

/* MPFR's minimum and maximum leave NaN out, and put -0 below +0. */
static Outcome
extreme(mpq_t result, Rows rows, __typeof__(mpfr_min) *choose, bool nan_decides)
{
	MPFR_DECL_INIT(best, DBL_MANT_DIG);
	MPFR_DECL_INIT(value, DBL_MANT_DIG);

	for (int i = 0; i < rows.count; i++)
	{
		if (nan_decides && isnan(rows.columns[0][i]))
			return outcome_value(NAN);
		mpfr_set_d(value, rows.columns[0][i], MPFR_RNDN);
		choose(best, best, value, MPFR_RNDN);
	}
	return from_mpfr(result, best);
}

DEFINE(min, extreme(result, rows, mpfr_min, false))
DEFINE(min_propagating, extreme(result, rows, mpfr_min, true))
DEFINE(max, extreme(result, rows, mpfr_max, true))
DEFINE(max_omitting, extreme(result, rows, mpfr_max, false))

static void
complex_product(mpq_t real, mpq_t imaginary, Rows rows)
{
	RATIONAL(x);
	RATIONAL(y);
	RATIONAL(cross);

	mpq_set_ui(real, 1, 1);
	mpq_set_ui(imaginary, 0, 1);
	for (int i = 0; i < rows.count; i++)
	{
		mpq_set_d(x, rows.columns[0][i]);
		mpq_set_d(y, rows.columns[1][i]);
		mpq_mul(cross, real, y);
		mpq_mul(y, imaginary, y);
		mpq_mul(real, real, x);
		mpq_mul(imaginary, imaginary, x);
		mpq_sub(real, real, y);
		mpq_add(imaginary, imaginary, cross);
	}
}

Outcome
define_product_real(mpq_t result, Rows rows)
{
	RATIONAL(imaginary);

	complex_product(result, imaginary, rows);
	return EXACT;
}

Outcome
define_product_imaginary(mpq_t result, Rows rows)
{
	RATIONAL(real);

	complex_product(real, result, rows);
	return EXACT;
}

/* The textbook's definition of each statistic, in rationals. */
#ifndef DEFINITIONS_H
#define DEFINITIONS_H

#include "common/core/rows.h"
#include "exact.h"

/*
 * Takes at least one row.  Returns EXACT, with the unrounded value in result,
 * or else an outcome that needs no rounding.  The first column of a pair is y.
 */
typedef Outcome Definition(mpq_t result, Rows rows);

#define EXACT outcome_value(0)

extern Definition define_sum, define_avg, define_dot, define_weighted_avg, define_product;
extern Definition define_var_pop, define_var_samp, define_stddev_pop, define_stddev_samp;
extern Definition define_covar_pop, define_covar_samp, define_corr;
extern Definition define_regr_avgx, define_regr_sxx, define_regr_syy;
extern Definition define_regr_sxy, define_regr_slope, define_regr_intercept, define_regr_r2;
extern Definition define_norm1, define_norm2, define_largest_magnitude;
extern Definition define_second_sum, define_product_real, define_product_imaginary;
extern Definition define_skewness_pop, define_skewness_samp;
extern Definition define_kurtosis_pop, define_kurtosis_samp;
extern Definition define_weighted_var_pop, define_weighted_var_samp;
extern Definition define_weighted_stddev_pop, define_weighted_stddev_samp;
extern Definition define_cosine_similarity, define_geometric_mean, define_harmonic_mean;

/* NaN is the largest value, or is left out, or decides the result. */
extern Definition define_min, define_min_propagating;
extern Definition define_max, define_max_omitting;

/* What a definition gives in each of the formats */
extern void evaluate(Definition *definition, Rows rows, Outcome outcomes[FORMAT_COUNT]);

#endif

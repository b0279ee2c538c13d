/*
 * statistic_list.h
 *		The table of statistics, and of the aggregates that return them.
 *
 * A file defines the macros for the rows that it needs, and includes this.
 * So does sql/install/tables.h, for the install script.  The core ignores the
 * SQL columns.
 *
 * STATISTIC(name, kind, aggregate, final function, result type, flags, comment)
 *		Makes name_statistic out of name_formula(), its final function, and an
 *		aggregate for each way in which rows enter that kind of state.
 *
 * AGGREGATE(kind, aggregate, final function, result type, flags, comment)
 *		Only the aggregates.  The final function is defined by hand, or is that
 *		of another row.
 *
 * ARRAY_STATISTIC(name, kind)
 *		Only name_statistic, for the reductions of arrays.
 *
 * The flags are 0, or some of these joined by "|":
 *
 * SAME_TYPE
 *		Only the input type that equals the result type gets the aggregate, so
 *		that other rows can give the same name to the kind's other input types.
 *
 * OVER_STATES
 *		There is also an aggregate of this name over stored states.  Every float8
 *		statistic of a kind that users may keep should have one.
 *
 * NOT_STRICT
 *		The final function is called even without a state, as a count of no rows
 *		is zero and not NULL.  Rows that share a final function must agree on this.
 *
 * PARAMETER_NONE, or any other Parameter
 *		Only the rows of transition_list.h that have this parameter get the aggregate.
 */
#ifndef STATISTIC
#define STATISTIC(...)
#endif
#ifndef ARRAY_STATISTIC
#define ARRAY_STATISTIC(...)
#endif
#ifndef AGGREGATE
#define AGGREGATE(...)
#endif

/* One column */
STATISTIC(sum, sum_kind, exact_sum, treduce_sum_as_float8, FLOAT8OID, SAME_TYPE | OVER_STATES,
		  "exact sum")
AGGREGATE(sum_kind, exact_sum, treduce_sum_as_float4, FLOAT4OID, SAME_TYPE, "exact sum")
STATISTIC(avg, sum_kind, exact_avg, treduce_avg_as_float8, FLOAT8OID, OVER_STATES, "exact mean")
STATISTIC(var_pop, stats_kind, exact_var_pop, treduce_var_pop_as_float8, FLOAT8OID, OVER_STATES,
		  "exact population variance")
STATISTIC(var_samp, stats_kind, exact_var_samp, treduce_var_samp_as_float8, FLOAT8OID, OVER_STATES,
		  "exact sample variance")
AGGREGATE(stats_kind, exact_variance, treduce_var_samp_as_float8, FLOAT8OID, OVER_STATES,
		  "exact sample variance")
STATISTIC(stddev_pop, stats_kind, exact_stddev_pop, treduce_stddev_pop_as_float8, FLOAT8OID,
		  OVER_STATES, "exact population standard deviation")
STATISTIC(stddev_samp, stats_kind, exact_stddev_samp, treduce_stddev_samp_as_float8, FLOAT8OID,
		  OVER_STATES, "exact sample standard deviation")
AGGREGATE(stats_kind, exact_stddev, treduce_stddev_samp_as_float8, FLOAT8OID, OVER_STATES,
		  "exact sample standard deviation")
STATISTIC(norm, norm_kind, exact_norm, treduce_norm_as_float8, FLOAT8OID, 0,
		  "p-norm, exact for p of 1, 2 or Infinity")
STATISTIC(product, product_kind, exact_product, treduce_product_as_float8, FLOAT8OID, SAME_TYPE,
		  "exact product")
AGGREGATE(product_kind, exact_product, treduce_product_as_float4, FLOAT4OID, SAME_TYPE,
		  "exact product")
STATISTIC(skewness_pop, moments_kind, exact_skewness_pop, treduce_skewness_pop_as_float8, FLOAT8OID,
		  OVER_STATES, "exact population skewness")
STATISTIC(skewness_samp, moments_kind, exact_skewness_samp, treduce_skewness_samp_as_float8,
		  FLOAT8OID, OVER_STATES, "exact sample skewness")
AGGREGATE(moments_kind, exact_skewness, treduce_skewness_samp_as_float8, FLOAT8OID, OVER_STATES,
		  "exact sample skewness")
STATISTIC(kurtosis_pop, moments_kind, exact_kurtosis_pop, treduce_kurtosis_pop_as_float8, FLOAT8OID,
		  OVER_STATES, "exact population excess kurtosis")
STATISTIC(kurtosis_samp, moments_kind, exact_kurtosis_samp, treduce_kurtosis_samp_as_float8,
		  FLOAT8OID, OVER_STATES, "exact sample excess kurtosis")
AGGREGATE(moments_kind, exact_kurtosis, treduce_kurtosis_samp_as_float8, FLOAT8OID, OVER_STATES,
		  "exact sample excess kurtosis")
STATISTIC(geometric_mean, geometric_kind, exact_geometric_mean, treduce_geometric_mean_as_float8,
		  FLOAT8OID, 0, "exact geometric mean")
STATISTIC(harmonic_mean, harmonic_kind, exact_harmonic_mean, treduce_harmonic_mean_as_float8,
		  FLOAT8OID, 0, "exact harmonic mean")

/* Two columns */
STATISTIC(covar_pop, pair_kind, exact_covar_pop, treduce_covar_pop_as_float8, FLOAT8OID,
		  OVER_STATES, "exact population covariance")
STATISTIC(covar_samp, pair_kind, exact_covar_samp, treduce_covar_samp_as_float8, FLOAT8OID,
		  OVER_STATES, "exact sample covariance")
STATISTIC(corr, pair_kind, exact_corr, treduce_corr_as_float8, FLOAT8OID, OVER_STATES,
		  "exact correlation coefficient")
STATISTIC(regr_avgx, pair_kind, exact_regr_avgx, treduce_regr_avgx_as_float8, FLOAT8OID,
		  OVER_STATES, "exact mean of x")
STATISTIC(regr_avgy, pair_kind, exact_regr_avgy, treduce_regr_avgy_as_float8, FLOAT8OID,
		  OVER_STATES, "exact mean of y")
STATISTIC(regr_sxx, pair_kind, exact_regr_sxx, treduce_regr_sxx_as_float8, FLOAT8OID, OVER_STATES,
		  "exact sum of squared deviations of x")
STATISTIC(regr_syy, pair_kind, exact_regr_syy, treduce_regr_syy_as_float8, FLOAT8OID, OVER_STATES,
		  "exact sum of squared deviations of y")
STATISTIC(regr_sxy, pair_kind, exact_regr_sxy, treduce_regr_sxy_as_float8, FLOAT8OID, OVER_STATES,
		  "exact sum of products of deviations")
STATISTIC(regr_slope, pair_kind, exact_regr_slope, treduce_regr_slope_as_float8, FLOAT8OID,
		  OVER_STATES, "exact slope of the least-squares line")
STATISTIC(regr_intercept, pair_kind, exact_regr_intercept, treduce_regr_intercept_as_float8,
		  FLOAT8OID, OVER_STATES, "exact intercept of the least-squares line")
STATISTIC(regr_r2, pair_kind, exact_regr_r2, treduce_regr_r2_as_float8, FLOAT8OID, OVER_STATES,
		  "exact square of the correlation")
STATISTIC(dot, dot_kind, exact_dot, treduce_dot_as_float8, FLOAT8OID, 0, "exact dot product")
STATISTIC(weighted_avg, weighted_kind, exact_weighted_avg, treduce_weighted_avg_as_float8,
		  FLOAT8OID, 0, "exact weighted mean")
STATISTIC(cosine_similarity, pair_kind, exact_cosine_similarity,
		  treduce_cosine_similarity_as_float8, FLOAT8OID, OVER_STATES,
		  "exact cosine of the angle between two columns")
STATISTIC(weighted_var_pop, weighted_stats_kind, exact_weighted_var_pop,
		  treduce_weighted_var_pop_as_float8, FLOAT8OID, OVER_STATES,
		  "exact weighted population variance")
STATISTIC(weighted_var_samp, weighted_stats_kind, exact_weighted_var_samp,
		  treduce_weighted_var_samp_as_float8, FLOAT8OID, OVER_STATES,
		  "exact weighted sample variance")
STATISTIC(weighted_stddev_pop, weighted_stats_kind, exact_weighted_stddev_pop,
		  treduce_weighted_stddev_pop_as_float8, FLOAT8OID, OVER_STATES,
		  "exact weighted population standard deviation")
STATISTIC(weighted_stddev_samp, weighted_stats_kind, exact_weighted_stddev_samp,
		  treduce_weighted_stddev_samp_as_float8, FLOAT8OID, OVER_STATES,
		  "exact weighted sample standard deviation")

/* The least and the greatest */
STATISTIC(min, extremes_kind, exact_min, treduce_min_as_float8, FLOAT8OID, SAME_TYPE,
		  "least value, whatever the order")
AGGREGATE(extremes_kind, exact_min, treduce_min_as_float4, FLOAT4OID, SAME_TYPE,
		  "least value, whatever the order")
STATISTIC(integer_min, integer_extremes_kind, exact_min, treduce_min_as_int8, INT8OID, SAME_TYPE,
		  "least value, whatever the order")
AGGREGATE(integer_extremes_kind, exact_min, treduce_min_as_int4, INT4OID, SAME_TYPE,
		  "least value, whatever the order")
AGGREGATE(integer_extremes_kind, exact_min, treduce_min_as_int2, INT2OID, SAME_TYPE,
		  "least value, whatever the order")
AGGREGATE(numeric_extremes_kind, exact_min, treduce_min_as_numeric, NUMERICOID, 0,
		  "least value, whatever the order")
STATISTIC(max, extremes_kind, exact_max, treduce_max_as_float8, FLOAT8OID, SAME_TYPE,
		  "greatest value, whatever the order")
AGGREGATE(extremes_kind, exact_max, treduce_max_as_float4, FLOAT4OID, SAME_TYPE,
		  "greatest value, whatever the order")
STATISTIC(integer_max, integer_extremes_kind, exact_max, treduce_max_as_int8, INT8OID, SAME_TYPE,
		  "greatest value, whatever the order")
AGGREGATE(integer_extremes_kind, exact_max, treduce_max_as_int4, INT4OID, SAME_TYPE,
		  "greatest value, whatever the order")
AGGREGATE(integer_extremes_kind, exact_max, treduce_max_as_int2, INT2OID, SAME_TYPE,
		  "greatest value, whatever the order")
AGGREGATE(numeric_extremes_kind, exact_max, treduce_max_as_numeric, NUMERICOID, 0,
		  "greatest value, whatever the order")

/* Percentiles and series */
STATISTIC(median, percentile_kind, exact_median, treduce_median_as_float8, FLOAT8OID,
		  PARAMETER_NONE, "exact median")
AGGREGATE(percentile_kind, exact_percentile, treduce_percentile_as_float8, FLOAT8OID,
		  PARAMETER_FRACTION, "exact continuous percentile")
AGGREGATE(percentile_kind, exact_percentile, treduce_percentile_as_float8_array, FLOAT8ARRAYOID,
		  PARAMETER_FRACTIONS, "exact continuous percentiles")
STATISTIC(integral, series_kind, exact_integral, treduce_integral_as_float8, FLOAT8OID, 0,
		  "exact area under a series, in its unit times seconds")
STATISTIC(time_weighted_avg, series_kind, exact_time_weighted_avg,
		  treduce_time_weighted_avg_as_float8, FLOAT8OID, 0, "exact time-weighted mean")
STATISTIC(counter_delta, series_kind, exact_counter_delta, treduce_counter_delta_as_float8,
		  FLOAT8OID, PARAMETER_NONE, "exact increase of a counter that may be reset")
STATISTIC(first, series_ends_kind, exact_first, treduce_first_as_float8, FLOAT8OID, 0,
		  "value of the earliest row")
STATISTIC(last, series_ends_kind, exact_last, treduce_last_as_float8, FLOAT8OID, 0,
		  "value of the latest row")

/* Booleans, points and decimals */
STATISTIC(integer_sum, integer_sum_kind, exact_sum, treduce_sum_as_int8, INT8OID, 0, "exact sum")
STATISTIC(complex_sum, complex_sum_kind, exact_sum, treduce_sum_as_point, POINTOID, 0, "exact sum")
STATISTIC(complex_avg, complex_sum_kind, exact_avg, treduce_avg_as_point, POINTOID, 0, "exact mean")
STATISTIC(complex_product, complex_product_kind, exact_product, treduce_product_as_point, POINTOID,
		  0, "exact product")
AGGREGATE(decimal_dot_kind, exact_dot, treduce_dot_as_numeric, NUMERICOID, 0, "exact dot product")
AGGREGATE(decimal_product_kind, exact_product, treduce_product_as_numeric, NUMERICOID, 0,
		  "exact product")

/* Arrays */
AGGREGATE(elementwise_kind, exact_sum, treduce_sum_as_float8_array, FLOAT8ARRAYOID, SAME_TYPE,
		  "exact sum")
AGGREGATE(elementwise_kind, exact_sum, treduce_sum_as_float4_array, FLOAT4ARRAYOID, SAME_TYPE,
		  "exact sum")
AGGREGATE(elementwise_kind, exact_avg, treduce_avg_as_float8_array, FLOAT8ARRAYOID, 0, "exact mean")
AGGREGATE(elementwise_integers, exact_sum, treduce_sum_as_int8_array, INT8ARRAYOID, 0, "exact sum")
AGGREGATE(elementwise_integers, exact_avg, treduce_integer_avg_as_float8_array, FLOAT8ARRAYOID, 0,
		  "exact mean")
AGGREGATE(elementwise_stats, exact_var_pop, treduce_var_pop_as_float8_array, FLOAT8ARRAYOID, 0,
		  "exact population variance")
AGGREGATE(elementwise_stats, exact_var_samp, treduce_var_samp_as_float8_array, FLOAT8ARRAYOID, 0,
		  "exact sample variance")
AGGREGATE(elementwise_stats, exact_variance, treduce_var_samp_as_float8_array, FLOAT8ARRAYOID, 0,
		  "exact sample variance")
AGGREGATE(elementwise_stats, exact_stddev_pop, treduce_stddev_pop_as_float8_array, FLOAT8ARRAYOID,
		  0, "exact population standard deviation")
AGGREGATE(elementwise_stats, exact_stddev_samp, treduce_stddev_samp_as_float8_array, FLOAT8ARRAYOID,
		  0, "exact sample standard deviation")
AGGREGATE(elementwise_stats, exact_stddev, treduce_stddev_samp_as_float8_array, FLOAT8ARRAYOID, 0,
		  "exact sample standard deviation")
ARRAY_STATISTIC(integer_avg, integer_sum_kind)
ARRAY_STATISTIC(integer_product, integer_product_kind)
ARRAY_STATISTIC(bit_and, bits_kind)
ARRAY_STATISTIC(bit_or, bits_kind)
ARRAY_STATISTIC(bit_xor, bits_kind)

/* Matrices */
AGGREGATE(matrix_kind, exact_covar_pop_matrix, treduce_covar_pop_as_float8_array, FLOAT8ARRAYOID,
		  OVER_STATES, "exact population covariance of every two elements")
AGGREGATE(matrix_kind, exact_covar_samp_matrix, treduce_covar_samp_as_float8_array, FLOAT8ARRAYOID,
		  OVER_STATES, "exact sample covariance of every two elements")
AGGREGATE(matrix_kind, exact_corr_matrix, treduce_corr_as_float8_array, FLOAT8ARRAYOID, OVER_STATES,
		  "exact correlation coefficient of every two elements")
AGGREGATE(matrix_with_y, exact_least_squares, treduce_least_squares_as_exact_fit, EXACT_FIT,
		  OVER_STATES, "exact linear regression on several columns")

/* Stored states */
AGGREGATE(sum_kind, exact_sum_state, treduce_state_as_exact_state, EXACT_STATE, 0,
		  "state that holds count, sum and avg")
AGGREGATE(stats_kind, exact_stats_state, treduce_state_as_exact_state, EXACT_STATE, 0,
		  "state that holds every statistic")
AGGREGATE(pair_kind, exact_stats_state, treduce_state_as_exact_state, EXACT_STATE, 0,
		  "state that holds every statistic")
AGGREGATE(moments_kind, exact_moments_state, treduce_state_as_exact_state, EXACT_STATE, 0,
		  "state that also holds skewness and kurtosis")
AGGREGATE(decimal_sum_kind, exact_sum_state, treduce_state_as_exact_state, EXACT_STATE, 0,
		  "state that holds count, sum and avg")
AGGREGATE(decimal_stats_kind, exact_stats_state, treduce_state_as_exact_state, EXACT_STATE, 0,
		  "state that holds every statistic")
AGGREGATE(decimal_moments_kind, exact_moments_state, treduce_state_as_exact_state, EXACT_STATE, 0,
		  "state that also holds skewness and kurtosis")
AGGREGATE(weighted_stats_kind, exact_weighted_state, treduce_state_as_exact_state, EXACT_STATE, 0,
		  "state that holds the weighted statistics")
AGGREGATE(array_kind, exact_array_state, treduce_state_as_exact_state, EXACT_STATE, 0,
		  "state that holds count, sum and avg of each element")
AGGREGATE(matrix_kind, exact_matrix_state, treduce_state_as_exact_state, EXACT_STATE, 0,
		  "state that holds the matrices and the fit")
AGGREGATE(undecided_kind, exact_weighted_avg, treduce_weighted_avg_as_float8, FLOAT8OID, 0,
		  "exact weighted mean")
AGGREGATE(undecided_kind, exact_count, treduce_count_as_int8, INT8OID, NOT_STRICT,
		  "number of rows in all the states")
AGGREGATE(undecided_kind, exact_regr_count, treduce_count_as_int8, INT8OID, NOT_STRICT,
		  "number of rows in all the states")
AGGREGATE(undecided_kind, exact_merge, treduce_merge_as_exact_state, EXACT_STATE, 0,
		  "state of the rows of all the states")

#undef STATISTIC
#undef ARRAY_STATISTIC
#undef AGGREGATE

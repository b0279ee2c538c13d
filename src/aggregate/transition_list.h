/*
 * transition_list.h
 *		The table of input types: each way in which rows enter a kind of state.
 *
 * A file defines the macros for the rows that it needs, and includes this.
 * So does sql/install/tables.h, for the install script, which gives each row an
 * aggregate for every statistic of its kind.
 *
 * TRANSITION(kind, type, values, parameter, arguments, space, forms, add, carry)
 *		The first four are the fields of a Transition.  Then come the arguments
 *		in SQL and the bytes in a state of ordinary data.  The two aggregates that
 *		return a partial are named by forms, followed by _partial and _carrier.
 *		The last two name the transition function and that of the carrier.
 *
 * INVERTIBLE(the same, remove)
 *		Also has an inverse transition function.
 *
 * BY_HAND(the same, remove)
 *		The three functions are defined elsewhere.  The kind only serves to find
 *		the statistics, so several names may stand for one kind.
 */
#ifndef INVERTIBLE
#define INVERTIBLE TRANSITION
#endif
#ifndef BY_HAND
#define BY_HAND(...)
#endif

INVERTIBLE(sum_kind, FLOAT8OID, 1, PARAMETER_NONE, "x float8", 64, treduce_sum_float8,
		   treduce_sum_float8_add, treduce_sum_float8_carry, treduce_sum_float8_remove)
INVERTIBLE(sum_kind, FLOAT4OID, 1, PARAMETER_NONE, "x float4", 64, treduce_sum_float4,
		   treduce_sum_float4_add, treduce_sum_float4_carry, treduce_sum_float4_remove)
INVERTIBLE(integer_sum_kind, BOOLOID, 1, PARAMETER_NONE, "x bool", 32, treduce_sum_bool,
		   treduce_sum_bool_add, treduce_sum_bool_carry, treduce_sum_bool_remove)
INVERTIBLE(complex_sum_kind, POINTOID, 1, PARAMETER_NONE, "x point", 128, treduce_sum_point,
		   treduce_sum_point_add, treduce_sum_point_carry, treduce_sum_point_remove)
INVERTIBLE(stats_kind, FLOAT8OID, 1, PARAMETER_NONE, "x float8", 128, treduce_stats_float8,
		   treduce_stats_float8_add, treduce_stats_float8_carry, treduce_stats_float8_remove)
INVERTIBLE(stats_kind, FLOAT4OID, 1, PARAMETER_NONE, "x float4", 128, treduce_stats_float4,
		   treduce_stats_float4_add, treduce_stats_float4_carry, treduce_stats_float4_remove)
INVERTIBLE(pair_kind, FLOAT8OID, 2, PARAMETER_NONE, "y float8, x float8", 256, treduce_pair,
		   treduce_pair_add, treduce_pair_carry, treduce_pair_remove)
INVERTIBLE(integer_pair_kind, FLOAT8OID, 2, PARAMETER_NONE, "y float8, x int8", 256,
		   treduce_integer_pair, treduce_integer_pair_add, treduce_integer_pair_carry,
		   treduce_integer_pair_remove)
INVERTIBLE(integer_y_pair_kind, FLOAT8OID, 2, PARAMETER_NONE, "y int8, x float8", 256,
		   treduce_integer_y_pair, treduce_integer_y_pair_add, treduce_integer_y_pair_carry,
		   treduce_integer_y_pair_remove)
INVERTIBLE(integers_pair_kind, INT8OID, 2, PARAMETER_NONE, "y int8, x int8", 256,
		   treduce_integers_pair, treduce_integers_pair_add, treduce_integers_pair_carry,
		   treduce_integers_pair_remove)
INVERTIBLE(moments_kind, FLOAT8OID, 1, PARAMETER_NONE, "x float8", 384, treduce_moments,
		   treduce_moments_add, treduce_moments_carry, treduce_moments_remove)
INVERTIBLE(decimal_sum_kind, INT8OID, 1, PARAMETER_NONE, "x int8", 192, treduce_sum_int8,
		   treduce_sum_int8_add, treduce_sum_int8_carry, treduce_sum_int8_remove)
INVERTIBLE(decimal_sum_kind, NUMERICOID, 1, PARAMETER_NONE, "x numeric", 192, treduce_sum_numeric,
		   treduce_sum_numeric_add, treduce_sum_numeric_carry, treduce_sum_numeric_remove)
INVERTIBLE(decimal_stats_kind, INT8OID, 1, PARAMETER_NONE, "x int8", 256, treduce_stats_int8,
		   treduce_stats_int8_add, treduce_stats_int8_carry, treduce_stats_int8_remove)
INVERTIBLE(decimal_stats_kind, NUMERICOID, 1, PARAMETER_NONE, "x numeric", 256,
		   treduce_stats_numeric, treduce_stats_numeric_add, treduce_stats_numeric_carry,
		   treduce_stats_numeric_remove)
INVERTIBLE(decimal_moments_kind, INT8OID, 1, PARAMETER_NONE, "x int8", 384, treduce_moments_int8,
		   treduce_moments_int8_add, treduce_moments_int8_carry, treduce_moments_int8_remove)
INVERTIBLE(decimal_moments_kind, NUMERICOID, 1, PARAMETER_NONE, "x numeric", 384,
		   treduce_moments_numeric, treduce_moments_numeric_add, treduce_moments_numeric_carry,
		   treduce_moments_numeric_remove)
INVERTIBLE(harmonic_kind, FLOAT8OID, 1, PARAMETER_NONE, "x float8", 128, treduce_harmonic,
		   treduce_harmonic_add, treduce_harmonic_carry, treduce_harmonic_remove)
INVERTIBLE(weighted_stats_kind, FLOAT8OID, 2, PARAMETER_NONE, "x float8, weight float8", 256,
		   treduce_weighted_stats, treduce_weighted_stats_add, treduce_weighted_stats_carry,
		   treduce_weighted_stats_remove)
INVERTIBLE(weighted_kind, FLOAT8OID, 2, PARAMETER_NONE, "x float8, weight float8", 128,
		   treduce_weighted, treduce_weighted_add, treduce_weighted_carry, treduce_weighted_remove)
INVERTIBLE(norm_kind, FLOAT8OID, 1, PARAMETER_NONE, "x float8", 256, treduce_norm, treduce_norm_add,
		   treduce_norm_carry, treduce_norm_remove)
INVERTIBLE(norm_kind, FLOAT8OID, 1, PARAMETER_P, "x float8, p float8", 256, treduce_norm_p,
		   treduce_norm_p_add, treduce_norm_p_carry, treduce_norm_p_remove)
INVERTIBLE(dot_kind, FLOAT8OID, 2, PARAMETER_NONE, "x float8, y float8", 64, treduce_dot_float8,
		   treduce_dot_float8_add, treduce_dot_float8_carry, treduce_dot_float8_remove)
INVERTIBLE(decimal_dot_kind, INT2OID, 2, PARAMETER_NONE, "x int2, y int2", 160, treduce_dot_int2,
		   treduce_dot_int2_add, treduce_dot_int2_carry, treduce_dot_int2_remove)
INVERTIBLE(decimal_dot_kind, INT4OID, 2, PARAMETER_NONE, "x int4, y int4", 160, treduce_dot_int4,
		   treduce_dot_int4_add, treduce_dot_int4_carry, treduce_dot_int4_remove)
INVERTIBLE(decimal_dot_kind, INT8OID, 2, PARAMETER_NONE, "x int8, y int8", 160, treduce_dot_int8,
		   treduce_dot_int8_add, treduce_dot_int8_carry, treduce_dot_int8_remove)
INVERTIBLE(decimal_dot_kind, NUMERICOID, 2, PARAMETER_NONE, "x numeric, y numeric", 160,
		   treduce_dot_numeric, treduce_dot_numeric_add, treduce_dot_numeric_carry,
		   treduce_dot_numeric_remove)
INVERTIBLE(percentile_kind, FLOAT8OID, 1, PARAMETER_NONE, "x float8", 1024, treduce_median,
		   treduce_median_add, treduce_median_carry, treduce_median_remove)
INVERTIBLE(percentile_kind, FLOAT8OID, 1, PARAMETER_FRACTION, "x float8, p float8", 1024,
		   treduce_percentile, treduce_percentile_add, treduce_percentile_carry,
		   treduce_percentile_remove)
INVERTIBLE(percentile_kind, FLOAT8OID, 1, PARAMETER_FRACTIONS, "x float8, p float8[]", 1024,
		   treduce_percentiles, treduce_percentiles_add, treduce_percentiles_carry,
		   treduce_percentiles_remove)
INVERTIBLE(series_kind, FLOAT8OID, 2, PARAMETER_NONE, "x float8, at timestamptz", 2048,
		   treduce_series_timestamptz, treduce_series_timestamptz_add,
		   treduce_series_timestamptz_carry, treduce_series_timestamptz_remove)
INVERTIBLE(series_kind, FLOAT8OID, 2, PARAMETER_METHOD, "x float8, at timestamptz, method text",
		   2048, treduce_method_timestamptz, treduce_method_timestamptz_add,
		   treduce_method_timestamptz_carry, treduce_method_timestamptz_remove)
INVERTIBLE(series_kind, FLOAT8OID, 2, PARAMETER_NONE, "x float8, at timestamp", 2048,
		   treduce_series_timestamp, treduce_series_timestamp_add, treduce_series_timestamp_carry,
		   treduce_series_timestamp_remove)
INVERTIBLE(series_kind, FLOAT8OID, 2, PARAMETER_METHOD, "x float8, at timestamp, method text", 2048,
		   treduce_method_timestamp, treduce_method_timestamp_add, treduce_method_timestamp_carry,
		   treduce_method_timestamp_remove)

TRANSITION(product_kind, FLOAT8OID, 1, PARAMETER_NONE, "x float8", 128, treduce_product_float8,
		   treduce_product_float8_add, treduce_product_float8_carry)
TRANSITION(product_kind, FLOAT4OID, 1, PARAMETER_NONE, "x float4", 128, treduce_product_float4,
		   treduce_product_float4_add, treduce_product_float4_carry)
TRANSITION(geometric_kind, FLOAT8OID, 1, PARAMETER_NONE, "x float8", 128, treduce_geometric,
		   treduce_geometric_add, treduce_geometric_carry)
TRANSITION(complex_product_kind, POINTOID, 1, PARAMETER_NONE, "x point", 4096,
		   treduce_product_point, treduce_product_point_add, treduce_product_point_carry)
TRANSITION(decimal_product_kind, INT2OID, 1, PARAMETER_NONE, "x int2", 256, treduce_product_int2,
		   treduce_product_int2_add, treduce_product_int2_carry)
TRANSITION(decimal_product_kind, INT4OID, 1, PARAMETER_NONE, "x int4", 256, treduce_product_int4,
		   treduce_product_int4_add, treduce_product_int4_carry)
TRANSITION(decimal_product_kind, INT8OID, 1, PARAMETER_NONE, "x int8", 256, treduce_product_int8,
		   treduce_product_int8_add, treduce_product_int8_carry)
TRANSITION(decimal_product_kind, NUMERICOID, 1, PARAMETER_NONE, "x numeric", 256,
		   treduce_product_numeric, treduce_product_numeric_add, treduce_product_numeric_carry)
TRANSITION(extremes_kind, FLOAT8OID, 1, PARAMETER_NONE, "x float8", 64, treduce_extremes_float8,
		   treduce_extremes_float8_add, treduce_extremes_float8_carry)
TRANSITION(extremes_kind, FLOAT4OID, 1, PARAMETER_NONE, "x float4", 64, treduce_extremes_float4,
		   treduce_extremes_float4_add, treduce_extremes_float4_carry)
TRANSITION(numeric_extremes_kind, NUMERICOID, 1, PARAMETER_NONE, "x numeric", 128,
		   treduce_extremes_numeric, treduce_extremes_numeric_add, treduce_extremes_numeric_carry)
TRANSITION(extremes_kind, FLOAT8OID, 1, PARAMETER_NAN_POLICY, "x float8, nan_policy text", 64,
		   treduce_policy_float8, treduce_policy_float8_add, treduce_policy_float8_carry)
TRANSITION(extremes_kind, FLOAT4OID, 1, PARAMETER_NAN_POLICY, "x float4, nan_policy text", 64,
		   treduce_policy_float4, treduce_policy_float4_add, treduce_policy_float4_carry)
TRANSITION(integer_extremes_kind, INT2OID, 1, PARAMETER_NAN_POLICY, "x int2, nan_policy text", 64,
		   treduce_policy_int2, treduce_policy_int2_add, treduce_policy_int2_carry)
TRANSITION(integer_extremes_kind, INT4OID, 1, PARAMETER_NAN_POLICY, "x int4, nan_policy text", 64,
		   treduce_policy_int4, treduce_policy_int4_add, treduce_policy_int4_carry)
TRANSITION(integer_extremes_kind, INT8OID, 1, PARAMETER_NAN_POLICY, "x int8, nan_policy text", 64,
		   treduce_policy_int8, treduce_policy_int8_add, treduce_policy_int8_carry)
TRANSITION(numeric_extremes_kind, NUMERICOID, 1, PARAMETER_NAN_POLICY, "x numeric, nan_policy text",
		   128, treduce_policy_numeric, treduce_policy_numeric_add, treduce_policy_numeric_carry)
TRANSITION(series_ends_kind, FLOAT8OID, 2, PARAMETER_NONE, "x float8, at timestamptz", 64,
		   treduce_ends_timestamptz, treduce_ends_timestamptz_add, treduce_ends_timestamptz_carry)
TRANSITION(series_ends_kind, FLOAT8OID, 2, PARAMETER_NONE, "x float8, at timestamp", 64,
		   treduce_ends_timestamp, treduce_ends_timestamp_add, treduce_ends_timestamp_carry)

BY_HAND(undecided_kind, EXACT_STATE, 1, PARAMETER_NONE, "state exact_state", 256, treduce_merge,
		treduce_merge_add, treduce_merge_carry, treduce_merge_remove)
BY_HAND(elementwise_kind, FLOAT8ARRAYOID, 1, PARAMETER_NONE, "a float8[]", 16384,
		treduce_sum_float8_array, treduce_sum_float8_array_add, treduce_sum_float8_array_carry,
		treduce_sum_float8_array_remove)
BY_HAND(elementwise_kind, FLOAT4ARRAYOID, 1, PARAMETER_NONE, "a float4[]", 16384,
		treduce_sum_float4_array, treduce_sum_float4_array_add, treduce_sum_float4_array_carry,
		treduce_sum_float4_array_remove)
BY_HAND(elementwise_integers, INT2ARRAYOID, 1, PARAMETER_NONE, "a int2[]", 16384,
		treduce_sum_int2_array, treduce_sum_int2_array_add, treduce_sum_int2_array_carry,
		treduce_sum_int2_array_remove)
BY_HAND(elementwise_integers, INT4ARRAYOID, 1, PARAMETER_NONE, "a int4[]", 16384,
		treduce_sum_int4_array, treduce_sum_int4_array_add, treduce_sum_int4_array_carry,
		treduce_sum_int4_array_remove)
BY_HAND(elementwise_integers, INT8ARRAYOID, 1, PARAMETER_NONE, "a int8[]", 16384,
		treduce_sum_int8_array, treduce_sum_int8_array_add, treduce_sum_int8_array_carry,
		treduce_sum_int8_array_remove)
BY_HAND(elementwise_stats, FLOAT8ARRAYOID, 1, PARAMETER_NONE, "a float8[]", 32768,
		treduce_stats_float8_array, treduce_stats_float8_array_add,
		treduce_stats_float8_array_carry, treduce_stats_float8_array_remove)
BY_HAND(elementwise_stats, FLOAT4ARRAYOID, 1, PARAMETER_NONE, "a float4[]", 32768,
		treduce_stats_float4_array, treduce_stats_float4_array_add,
		treduce_stats_float4_array_carry, treduce_stats_float4_array_remove)
BY_HAND(array_kind, FLOAT8ARRAYOID, 1, PARAMETER_NONE, "a float8[]", 16384,
		treduce_state_float8_array, treduce_state_float8_array_add,
		treduce_state_float8_array_carry, treduce_state_float8_array_remove)
BY_HAND(array_kind, FLOAT4ARRAYOID, 1, PARAMETER_NONE, "a float4[]", 16384,
		treduce_state_float4_array, treduce_state_float4_array_add,
		treduce_state_float4_array_carry, treduce_state_float4_array_remove)
BY_HAND(matrix_kind, FLOAT8ARRAYOID, 1, PARAMETER_NONE, "a float8[]", 16384, treduce_matrix,
		treduce_matrix_add, treduce_matrix_carry, treduce_matrix_remove)
BY_HAND(matrix_with_y, FLOAT8ARRAYOID, 2, PARAMETER_NONE, "y float8, x float8[]", 16384,
		treduce_fit, treduce_fit_add, treduce_fit_carry, treduce_fit_remove)

#undef TRANSITION
#undef INVERTIBLE
#undef BY_HAND

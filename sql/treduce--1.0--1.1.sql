\echo Use "ALTER EXTENSION treduce UPDATE" to load this file. \quit

-- This script runs as a superuser, in a schema where others may have put
-- objects first.  So it calls only pg_catalog's functions, by qualified name,
-- and uses only operators and support functions whose types match exactly.

-- Hash partitioning by an exact_state
CREATE FUNCTION treduce_state_hash_extended(exact_state, bigint) RETURNS bigint
    AS 'hashvarlenaextended' LANGUAGE internal IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION treduce_state_hash_extended(exact_state, bigint) IS 'hash';
ALTER OPERATOR FAMILY exact_state_ops USING hash
    ADD FUNCTION 2 (exact_state, exact_state) treduce_state_hash_extended(exact_state, bigint);

-- Partials from postgres_fdw shards
CREATE FUNCTION treduce_numeric_partial(regproc, bigint, numeric, numeric) RETURNS bytea
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_numeric_partial(regproc, bigint, numeric, numeric)
    IS 'partial of a built-in sum or variance, from the totals that a shard sent';

-- The summary index

CREATE FUNCTION treduce_summary_handler(internal) RETURNS index_am_handler
    AS 'MODULE_PATHNAME' LANGUAGE c;
COMMENT ON FUNCTION treduce_summary_handler(internal) IS 'exact_summary access method handler';

CREATE ACCESS METHOD exact_summary TYPE INDEX HANDLER treduce_summary_handler;
COMMENT ON ACCESS METHOD exact_summary IS 'exact counts, bounds and sums of ranges of pages';

-- The classes have no operators, so only the block scan ever reads the index.
CREATE OPERATOR CLASS exact_float8_ops DEFAULT FOR TYPE float8 USING exact_summary
    AS STORAGE float8;
COMMENT ON OPERATOR CLASS exact_float8_ops USING exact_summary IS 'count, bounds and sum';
COMMENT ON OPERATOR FAMILY exact_float8_ops USING exact_summary IS 'count, bounds and sum';
CREATE OPERATOR CLASS exact_float4_ops DEFAULT FOR TYPE float4 USING exact_summary
    AS STORAGE float4;
COMMENT ON OPERATOR CLASS exact_float4_ops USING exact_summary IS 'count, bounds and sum';
COMMENT ON OPERATOR FAMILY exact_float4_ops USING exact_summary IS 'count, bounds and sum';
CREATE OPERATOR CLASS exact_int2_ops DEFAULT FOR TYPE int2 USING exact_summary
    AS STORAGE int2;
COMMENT ON OPERATOR CLASS exact_int2_ops USING exact_summary IS 'count, bounds and sum';
COMMENT ON OPERATOR FAMILY exact_int2_ops USING exact_summary IS 'count, bounds and sum';
CREATE OPERATOR CLASS exact_int4_ops DEFAULT FOR TYPE int4 USING exact_summary
    AS STORAGE int4;
COMMENT ON OPERATOR CLASS exact_int4_ops USING exact_summary IS 'count, bounds and sum';
COMMENT ON OPERATOR FAMILY exact_int4_ops USING exact_summary IS 'count, bounds and sum';
CREATE OPERATOR CLASS exact_int8_ops DEFAULT FOR TYPE int8 USING exact_summary
    AS STORAGE int8;
COMMENT ON OPERATOR CLASS exact_int8_ops USING exact_summary IS 'count, bounds and sum';
COMMENT ON OPERATOR FAMILY exact_int8_ops USING exact_summary IS 'count, bounds and sum';
CREATE OPERATOR CLASS exact_date_ops DEFAULT FOR TYPE date USING exact_summary
    AS STORAGE date;
COMMENT ON OPERATOR CLASS exact_date_ops USING exact_summary IS 'count and bounds';
COMMENT ON OPERATOR FAMILY exact_date_ops USING exact_summary IS 'count and bounds';
CREATE OPERATOR CLASS exact_timestamp_ops DEFAULT FOR TYPE timestamp USING exact_summary
    AS STORAGE timestamp;
COMMENT ON OPERATOR CLASS exact_timestamp_ops USING exact_summary IS 'count and bounds';
COMMENT ON OPERATOR FAMILY exact_timestamp_ops USING exact_summary IS 'count and bounds';
CREATE OPERATOR CLASS exact_timestamptz_ops DEFAULT FOR TYPE timestamptz USING exact_summary
    AS STORAGE timestamptz;
COMMENT ON OPERATOR CLASS exact_timestamptz_ops USING exact_summary IS 'count and bounds';
COMMENT ON OPERATOR FAMILY exact_timestamptz_ops USING exact_summary IS 'count and bounds';
CREATE OPERATOR CLASS exact_stats_ops FOR TYPE anyelement USING exact_summary
    AS STORAGE anyelement;
COMMENT ON OPERATOR CLASS exact_stats_ops USING exact_summary
    IS 'count, bounds, sum and sum of squares';
COMMENT ON OPERATOR FAMILY exact_stats_ops USING exact_summary
    IS 'count, bounds, sum and sum of squares';

CREATE FUNCTION exact_summarize(index regclass) RETURNS bigint
    AS 'MODULE_PATHNAME', 'treduce_summarize' LANGUAGE c STRICT;
COMMENT ON FUNCTION exact_summarize(regclass)
    IS 'summarizes what VACUUM would, and returns the number of ranges';

CREATE FUNCTION exact_summary_check(index regclass, OUT pages bigint, OUT covered_pages bigint,
                                    OUT wrong_ranges bigint)
    AS 'MODULE_PATHNAME', 'treduce_summary_check' LANGUAGE c STRICT;
COMMENT ON FUNCTION exact_summary_check(regclass) IS 'compares a summary index with its table';

-- Further statistics, kinds of state and reductions of arrays

CREATE FUNCTION exact_array_value(state exact_state, statistic text DEFAULT 'sum',
                                  format text DEFAULT 'float8') RETURNS float8[]
    AS 'MODULE_PATHNAME', 'treduce_state_array_value' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION exact_array_value(exact_state, text, text)
    IS 'one statistic of each element of an array state, rounded once';

CREATE FUNCTION treduce_state_plus_array(exact_state, float8[]) RETURNS exact_state
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_state_plus_array(exact_state, float8[])
    IS 'implementation of + operator';

CREATE OPERATOR + (
    LEFTARG = exact_state, RIGHTARG = float8[], FUNCTION = treduce_state_plus_array);
COMMENT ON OPERATOR + (exact_state, float8[]) IS 'the array state with one more row';

CREATE FUNCTION treduce_state_minus_array(exact_state, float8[]) RETURNS exact_state
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_state_minus_array(exact_state, float8[])
    IS 'implementation of - operator';

CREATE OPERATOR - (
    LEFTARG = exact_state, RIGHTARG = float8[], FUNCTION = treduce_state_minus_array);
COMMENT ON OPERATOR - (exact_state, float8[]) IS 'the array state without one of its rows';

CREATE FUNCTION treduce_state_plus_array(exact_state, float4[]) RETURNS exact_state
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_state_plus_array(exact_state, float4[])
    IS 'implementation of + operator';

CREATE OPERATOR + (
    LEFTARG = exact_state, RIGHTARG = float4[], FUNCTION = treduce_state_plus_array);
COMMENT ON OPERATOR + (exact_state, float4[]) IS 'the array state with one more row';

CREATE FUNCTION treduce_state_minus_array(exact_state, float4[]) RETURNS exact_state
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_state_minus_array(exact_state, float4[])
    IS 'implementation of - operator';

CREATE OPERATOR - (
    LEFTARG = exact_state, RIGHTARG = float4[], FUNCTION = treduce_state_minus_array);
COMMENT ON OPERATOR - (exact_state, float4[]) IS 'the array state without one of its rows';

CREATE FUNCTION treduce_vector_elements(anyelement) RETURNS float4[]
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION treduce_vector_elements(anyelement) IS 'convert pgvector''s vector to real[]';

CREATE FUNCTION exact_array_cosine_similarity(a float8[], b float8[]) RETURNS float8
    AS 'MODULE_PATHNAME', 'treduce_array_cosine_similarity'
    LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE SUPPORT treduce_array_support;
COMMENT ON FUNCTION exact_array_cosine_similarity(float8[], float8[])
    IS 'exact cosine of the angle between two arrays';

CREATE FUNCTION treduce_cosine_similarity_as_float8(internal) RETURNS float8
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE STRICT;
COMMENT ON FUNCTION treduce_cosine_similarity_as_float8(internal)
    IS 'aggregate final function';

CREATE AGGREGATE exact_cosine_similarity(y float8, x float8) (
    SFUNC = treduce_pair_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_cosine_similarity_as_float8,
    MSFUNC = treduce_pair_add, MINVFUNC = treduce_pair_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_cosine_similarity_as_float8);
COMMENT ON AGGREGATE exact_cosine_similarity(y float8, x float8)
    IS 'exact cosine of the angle between two columns';

CREATE FUNCTION treduce_integer_pair_add(internal, y float8, x int8) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE SUPPORT treduce_load_support;
COMMENT ON FUNCTION treduce_integer_pair_add(internal, y float8, x int8)
    IS 'aggregate transition function';

CREATE FUNCTION treduce_integer_pair_remove(internal, y float8, x int8) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_integer_pair_remove(internal, y float8, x int8)
    IS 'aggregate inverse transition function';

CREATE FUNCTION treduce_integer_pair_carry(bytea, y float8, x int8) RETURNS bytea
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_integer_pair_carry(bytea, y float8, x int8)
    IS 'aggregate transition function';

CREATE AGGREGATE treduce_integer_pair_carrier(y float8, x int8) (
    SFUNC = treduce_integer_pair_carry, STYPE = bytea, PARALLEL = SAFE,
    COMBINEFUNC = treduce_carrier_combine);
COMMENT ON AGGREGATE treduce_integer_pair_carrier(y float8, x int8)
    IS 'serialized partial, in a form that Citus can push down';

CREATE AGGREGATE treduce_integer_pair_partial(y float8, x int8) (
    SFUNC = treduce_integer_pair_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_serialize);
COMMENT ON AGGREGATE treduce_integer_pair_partial(y float8, x int8)
    IS 'serialized partial';

CREATE AGGREGATE exact_covar_pop(y float8, x int8) (
    SFUNC = treduce_integer_pair_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_covar_pop_as_float8,
    MSFUNC = treduce_integer_pair_add, MINVFUNC = treduce_integer_pair_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_covar_pop_as_float8);
COMMENT ON AGGREGATE exact_covar_pop(y float8, x int8)
    IS 'exact population covariance';

CREATE AGGREGATE exact_covar_samp(y float8, x int8) (
    SFUNC = treduce_integer_pair_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_covar_samp_as_float8,
    MSFUNC = treduce_integer_pair_add, MINVFUNC = treduce_integer_pair_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_covar_samp_as_float8);
COMMENT ON AGGREGATE exact_covar_samp(y float8, x int8)
    IS 'exact sample covariance';

CREATE AGGREGATE exact_corr(y float8, x int8) (
    SFUNC = treduce_integer_pair_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_corr_as_float8,
    MSFUNC = treduce_integer_pair_add, MINVFUNC = treduce_integer_pair_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_corr_as_float8);
COMMENT ON AGGREGATE exact_corr(y float8, x int8)
    IS 'exact correlation coefficient';

CREATE AGGREGATE exact_regr_avgx(y float8, x int8) (
    SFUNC = treduce_integer_pair_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_regr_avgx_as_float8,
    MSFUNC = treduce_integer_pair_add, MINVFUNC = treduce_integer_pair_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_regr_avgx_as_float8);
COMMENT ON AGGREGATE exact_regr_avgx(y float8, x int8)
    IS 'exact mean of x';

CREATE AGGREGATE exact_regr_avgy(y float8, x int8) (
    SFUNC = treduce_integer_pair_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_regr_avgy_as_float8,
    MSFUNC = treduce_integer_pair_add, MINVFUNC = treduce_integer_pair_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_regr_avgy_as_float8);
COMMENT ON AGGREGATE exact_regr_avgy(y float8, x int8)
    IS 'exact mean of y';

CREATE AGGREGATE exact_regr_sxx(y float8, x int8) (
    SFUNC = treduce_integer_pair_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_regr_sxx_as_float8,
    MSFUNC = treduce_integer_pair_add, MINVFUNC = treduce_integer_pair_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_regr_sxx_as_float8);
COMMENT ON AGGREGATE exact_regr_sxx(y float8, x int8)
    IS 'exact sum of squared deviations of x';

CREATE AGGREGATE exact_regr_syy(y float8, x int8) (
    SFUNC = treduce_integer_pair_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_regr_syy_as_float8,
    MSFUNC = treduce_integer_pair_add, MINVFUNC = treduce_integer_pair_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_regr_syy_as_float8);
COMMENT ON AGGREGATE exact_regr_syy(y float8, x int8)
    IS 'exact sum of squared deviations of y';

CREATE AGGREGATE exact_regr_sxy(y float8, x int8) (
    SFUNC = treduce_integer_pair_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_regr_sxy_as_float8,
    MSFUNC = treduce_integer_pair_add, MINVFUNC = treduce_integer_pair_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_regr_sxy_as_float8);
COMMENT ON AGGREGATE exact_regr_sxy(y float8, x int8)
    IS 'exact sum of products of deviations';

CREATE AGGREGATE exact_regr_slope(y float8, x int8) (
    SFUNC = treduce_integer_pair_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_regr_slope_as_float8,
    MSFUNC = treduce_integer_pair_add, MINVFUNC = treduce_integer_pair_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_regr_slope_as_float8);
COMMENT ON AGGREGATE exact_regr_slope(y float8, x int8)
    IS 'exact slope of the least-squares line';

CREATE AGGREGATE exact_regr_intercept(y float8, x int8) (
    SFUNC = treduce_integer_pair_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_regr_intercept_as_float8,
    MSFUNC = treduce_integer_pair_add, MINVFUNC = treduce_integer_pair_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_regr_intercept_as_float8);
COMMENT ON AGGREGATE exact_regr_intercept(y float8, x int8)
    IS 'exact intercept of the least-squares line';

CREATE AGGREGATE exact_regr_r2(y float8, x int8) (
    SFUNC = treduce_integer_pair_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_regr_r2_as_float8,
    MSFUNC = treduce_integer_pair_add, MINVFUNC = treduce_integer_pair_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_regr_r2_as_float8);
COMMENT ON AGGREGATE exact_regr_r2(y float8, x int8)
    IS 'exact square of the correlation';

CREATE FUNCTION treduce_moments_add(internal, x float8) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE SUPPORT treduce_load_support;
COMMENT ON FUNCTION treduce_moments_add(internal, x float8)
    IS 'aggregate transition function';

CREATE FUNCTION treduce_moments_remove(internal, x float8) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_moments_remove(internal, x float8)
    IS 'aggregate inverse transition function';

CREATE FUNCTION treduce_moments_carry(bytea, x float8) RETURNS bytea
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_moments_carry(bytea, x float8)
    IS 'aggregate transition function';

CREATE AGGREGATE treduce_moments_carrier(x float8) (
    SFUNC = treduce_moments_carry, STYPE = bytea, PARALLEL = SAFE,
    COMBINEFUNC = treduce_carrier_combine);
COMMENT ON AGGREGATE treduce_moments_carrier(x float8)
    IS 'serialized partial, in a form that Citus can push down';

CREATE AGGREGATE treduce_moments_partial(x float8) (
    SFUNC = treduce_moments_add, STYPE = internal, SSPACE = 384, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_serialize);
COMMENT ON AGGREGATE treduce_moments_partial(x float8)
    IS 'serialized partial';

CREATE FUNCTION treduce_skewness_pop_as_float8(internal) RETURNS float8
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE STRICT;
COMMENT ON FUNCTION treduce_skewness_pop_as_float8(internal)
    IS 'aggregate final function';

CREATE AGGREGATE exact_skewness_pop(x float8) (
    SFUNC = treduce_moments_add, STYPE = internal, SSPACE = 384, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_skewness_pop_as_float8,
    MSFUNC = treduce_moments_add, MINVFUNC = treduce_moments_remove,
    MSTYPE = internal, MSSPACE = 384, MFINALFUNC = treduce_skewness_pop_as_float8);
COMMENT ON AGGREGATE exact_skewness_pop(x float8)
    IS 'exact population skewness';

CREATE FUNCTION treduce_skewness_samp_as_float8(internal) RETURNS float8
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE STRICT;
COMMENT ON FUNCTION treduce_skewness_samp_as_float8(internal)
    IS 'aggregate final function';

CREATE AGGREGATE exact_skewness_samp(x float8) (
    SFUNC = treduce_moments_add, STYPE = internal, SSPACE = 384, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_skewness_samp_as_float8,
    MSFUNC = treduce_moments_add, MINVFUNC = treduce_moments_remove,
    MSTYPE = internal, MSSPACE = 384, MFINALFUNC = treduce_skewness_samp_as_float8);
COMMENT ON AGGREGATE exact_skewness_samp(x float8)
    IS 'exact sample skewness';

CREATE AGGREGATE exact_skewness(x float8) (
    SFUNC = treduce_moments_add, STYPE = internal, SSPACE = 384, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_skewness_samp_as_float8,
    MSFUNC = treduce_moments_add, MINVFUNC = treduce_moments_remove,
    MSTYPE = internal, MSSPACE = 384, MFINALFUNC = treduce_skewness_samp_as_float8);
COMMENT ON AGGREGATE exact_skewness(x float8)
    IS 'exact sample skewness';

CREATE FUNCTION treduce_kurtosis_pop_as_float8(internal) RETURNS float8
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE STRICT;
COMMENT ON FUNCTION treduce_kurtosis_pop_as_float8(internal)
    IS 'aggregate final function';

CREATE AGGREGATE exact_kurtosis_pop(x float8) (
    SFUNC = treduce_moments_add, STYPE = internal, SSPACE = 384, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_kurtosis_pop_as_float8,
    MSFUNC = treduce_moments_add, MINVFUNC = treduce_moments_remove,
    MSTYPE = internal, MSSPACE = 384, MFINALFUNC = treduce_kurtosis_pop_as_float8);
COMMENT ON AGGREGATE exact_kurtosis_pop(x float8)
    IS 'exact population excess kurtosis';

CREATE FUNCTION treduce_kurtosis_samp_as_float8(internal) RETURNS float8
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE STRICT;
COMMENT ON FUNCTION treduce_kurtosis_samp_as_float8(internal)
    IS 'aggregate final function';

CREATE AGGREGATE exact_kurtosis_samp(x float8) (
    SFUNC = treduce_moments_add, STYPE = internal, SSPACE = 384, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_kurtosis_samp_as_float8,
    MSFUNC = treduce_moments_add, MINVFUNC = treduce_moments_remove,
    MSTYPE = internal, MSSPACE = 384, MFINALFUNC = treduce_kurtosis_samp_as_float8);
COMMENT ON AGGREGATE exact_kurtosis_samp(x float8)
    IS 'exact sample excess kurtosis';

CREATE AGGREGATE exact_kurtosis(x float8) (
    SFUNC = treduce_moments_add, STYPE = internal, SSPACE = 384, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_kurtosis_samp_as_float8,
    MSFUNC = treduce_moments_add, MINVFUNC = treduce_moments_remove,
    MSTYPE = internal, MSSPACE = 384, MFINALFUNC = treduce_kurtosis_samp_as_float8);
COMMENT ON AGGREGATE exact_kurtosis(x float8)
    IS 'exact sample excess kurtosis';

CREATE AGGREGATE exact_moments_state(x float8) (
    SFUNC = treduce_moments_add, STYPE = internal, SSPACE = 384, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_state_as_exact_state,
    MSFUNC = treduce_moments_add, MINVFUNC = treduce_moments_remove,
    MSTYPE = internal, MSSPACE = 384, MFINALFUNC = treduce_state_as_exact_state);
COMMENT ON AGGREGATE exact_moments_state(x float8)
    IS 'state that also holds skewness and kurtosis';

CREATE FUNCTION treduce_harmonic_add(internal, x float8) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE SUPPORT treduce_load_support;
COMMENT ON FUNCTION treduce_harmonic_add(internal, x float8)
    IS 'aggregate transition function';

CREATE FUNCTION treduce_harmonic_remove(internal, x float8) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_harmonic_remove(internal, x float8)
    IS 'aggregate inverse transition function';

CREATE FUNCTION treduce_harmonic_carry(bytea, x float8) RETURNS bytea
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_harmonic_carry(bytea, x float8)
    IS 'aggregate transition function';

CREATE AGGREGATE treduce_harmonic_carrier(x float8) (
    SFUNC = treduce_harmonic_carry, STYPE = bytea, PARALLEL = SAFE,
    COMBINEFUNC = treduce_carrier_combine);
COMMENT ON AGGREGATE treduce_harmonic_carrier(x float8)
    IS 'serialized partial, in a form that Citus can push down';

CREATE AGGREGATE treduce_harmonic_partial(x float8) (
    SFUNC = treduce_harmonic_add, STYPE = internal, SSPACE = 128, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_serialize);
COMMENT ON AGGREGATE treduce_harmonic_partial(x float8)
    IS 'serialized partial';

CREATE FUNCTION treduce_harmonic_mean_as_float8(internal) RETURNS float8
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE STRICT;
COMMENT ON FUNCTION treduce_harmonic_mean_as_float8(internal)
    IS 'aggregate final function';

CREATE AGGREGATE exact_harmonic_mean(x float8) (
    SFUNC = treduce_harmonic_add, STYPE = internal, SSPACE = 128, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_harmonic_mean_as_float8,
    MSFUNC = treduce_harmonic_add, MINVFUNC = treduce_harmonic_remove,
    MSTYPE = internal, MSSPACE = 128, MFINALFUNC = treduce_harmonic_mean_as_float8);
COMMENT ON AGGREGATE exact_harmonic_mean(x float8)
    IS 'exact harmonic mean';

CREATE FUNCTION treduce_weighted_stats_add(internal, x float8, weight float8) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE SUPPORT treduce_load_support;
COMMENT ON FUNCTION treduce_weighted_stats_add(internal, x float8, weight float8)
    IS 'aggregate transition function';

CREATE FUNCTION treduce_weighted_stats_remove(internal, x float8, weight float8) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_weighted_stats_remove(internal, x float8, weight float8)
    IS 'aggregate inverse transition function';

CREATE FUNCTION treduce_weighted_stats_carry(bytea, x float8, weight float8) RETURNS bytea
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_weighted_stats_carry(bytea, x float8, weight float8)
    IS 'aggregate transition function';

CREATE AGGREGATE treduce_weighted_stats_carrier(x float8, weight float8) (
    SFUNC = treduce_weighted_stats_carry, STYPE = bytea, PARALLEL = SAFE,
    COMBINEFUNC = treduce_carrier_combine);
COMMENT ON AGGREGATE treduce_weighted_stats_carrier(x float8, weight float8)
    IS 'serialized partial, in a form that Citus can push down';

CREATE AGGREGATE treduce_weighted_stats_partial(x float8, weight float8) (
    SFUNC = treduce_weighted_stats_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_serialize);
COMMENT ON AGGREGATE treduce_weighted_stats_partial(x float8, weight float8)
    IS 'serialized partial';

CREATE FUNCTION treduce_weighted_var_pop_as_float8(internal) RETURNS float8
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE STRICT;
COMMENT ON FUNCTION treduce_weighted_var_pop_as_float8(internal)
    IS 'aggregate final function';

CREATE AGGREGATE exact_weighted_var_pop(x float8, weight float8) (
    SFUNC = treduce_weighted_stats_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_weighted_var_pop_as_float8,
    MSFUNC = treduce_weighted_stats_add, MINVFUNC = treduce_weighted_stats_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_weighted_var_pop_as_float8);
COMMENT ON AGGREGATE exact_weighted_var_pop(x float8, weight float8)
    IS 'exact weighted population variance';

CREATE FUNCTION treduce_weighted_var_samp_as_float8(internal) RETURNS float8
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE STRICT;
COMMENT ON FUNCTION treduce_weighted_var_samp_as_float8(internal)
    IS 'aggregate final function';

CREATE AGGREGATE exact_weighted_var_samp(x float8, weight float8) (
    SFUNC = treduce_weighted_stats_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_weighted_var_samp_as_float8,
    MSFUNC = treduce_weighted_stats_add, MINVFUNC = treduce_weighted_stats_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_weighted_var_samp_as_float8);
COMMENT ON AGGREGATE exact_weighted_var_samp(x float8, weight float8)
    IS 'exact weighted sample variance';

CREATE FUNCTION treduce_weighted_stddev_pop_as_float8(internal) RETURNS float8
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE STRICT;
COMMENT ON FUNCTION treduce_weighted_stddev_pop_as_float8(internal)
    IS 'aggregate final function';

CREATE AGGREGATE exact_weighted_stddev_pop(x float8, weight float8) (
    SFUNC = treduce_weighted_stats_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_weighted_stddev_pop_as_float8,
    MSFUNC = treduce_weighted_stats_add, MINVFUNC = treduce_weighted_stats_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_weighted_stddev_pop_as_float8);
COMMENT ON AGGREGATE exact_weighted_stddev_pop(x float8, weight float8)
    IS 'exact weighted population standard deviation';

CREATE FUNCTION treduce_weighted_stddev_samp_as_float8(internal) RETURNS float8
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE STRICT;
COMMENT ON FUNCTION treduce_weighted_stddev_samp_as_float8(internal)
    IS 'aggregate final function';

CREATE AGGREGATE exact_weighted_stddev_samp(x float8, weight float8) (
    SFUNC = treduce_weighted_stats_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_weighted_stddev_samp_as_float8,
    MSFUNC = treduce_weighted_stats_add, MINVFUNC = treduce_weighted_stats_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_weighted_stddev_samp_as_float8);
COMMENT ON AGGREGATE exact_weighted_stddev_samp(x float8, weight float8)
    IS 'exact weighted sample standard deviation';

CREATE AGGREGATE exact_weighted_state(x float8, weight float8) (
    SFUNC = treduce_weighted_stats_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_state_as_exact_state,
    MSFUNC = treduce_weighted_stats_add, MINVFUNC = treduce_weighted_stats_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_state_as_exact_state);
COMMENT ON AGGREGATE exact_weighted_state(x float8, weight float8)
    IS 'state that holds the weighted statistics';

CREATE FUNCTION treduce_geometric_add(internal, x float8) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE SUPPORT treduce_load_support;
COMMENT ON FUNCTION treduce_geometric_add(internal, x float8)
    IS 'aggregate transition function';

CREATE FUNCTION treduce_geometric_carry(bytea, x float8) RETURNS bytea
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_geometric_carry(bytea, x float8)
    IS 'aggregate transition function';

CREATE AGGREGATE treduce_geometric_carrier(x float8) (
    SFUNC = treduce_geometric_carry, STYPE = bytea, PARALLEL = SAFE,
    COMBINEFUNC = treduce_carrier_combine);
COMMENT ON AGGREGATE treduce_geometric_carrier(x float8)
    IS 'serialized partial, in a form that Citus can push down';

CREATE AGGREGATE treduce_geometric_partial(x float8) (
    SFUNC = treduce_geometric_add, STYPE = internal, SSPACE = 128, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_serialize);
COMMENT ON AGGREGATE treduce_geometric_partial(x float8)
    IS 'serialized partial';

CREATE FUNCTION treduce_geometric_mean_as_float8(internal) RETURNS float8
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE STRICT;
COMMENT ON FUNCTION treduce_geometric_mean_as_float8(internal)
    IS 'aggregate final function';

CREATE AGGREGATE exact_geometric_mean(x float8) (
    SFUNC = treduce_geometric_add, STYPE = internal, SSPACE = 128, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_geometric_mean_as_float8);
COMMENT ON AGGREGATE exact_geometric_mean(x float8)
    IS 'exact geometric mean';

CREATE AGGREGATE exact_skewness_pop(state exact_state) (
    SFUNC = treduce_merge_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_skewness_pop_as_float8,
    MSFUNC = treduce_merge_add, MINVFUNC = treduce_merge_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_skewness_pop_as_float8);
COMMENT ON AGGREGATE exact_skewness_pop(state exact_state)
    IS 'exact population skewness';

CREATE AGGREGATE exact_skewness_samp(state exact_state) (
    SFUNC = treduce_merge_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_skewness_samp_as_float8,
    MSFUNC = treduce_merge_add, MINVFUNC = treduce_merge_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_skewness_samp_as_float8);
COMMENT ON AGGREGATE exact_skewness_samp(state exact_state)
    IS 'exact sample skewness';

CREATE AGGREGATE exact_skewness(state exact_state) (
    SFUNC = treduce_merge_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_skewness_samp_as_float8,
    MSFUNC = treduce_merge_add, MINVFUNC = treduce_merge_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_skewness_samp_as_float8);
COMMENT ON AGGREGATE exact_skewness(state exact_state)
    IS 'exact sample skewness';

CREATE AGGREGATE exact_kurtosis_pop(state exact_state) (
    SFUNC = treduce_merge_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_kurtosis_pop_as_float8,
    MSFUNC = treduce_merge_add, MINVFUNC = treduce_merge_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_kurtosis_pop_as_float8);
COMMENT ON AGGREGATE exact_kurtosis_pop(state exact_state)
    IS 'exact population excess kurtosis';

CREATE AGGREGATE exact_kurtosis_samp(state exact_state) (
    SFUNC = treduce_merge_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_kurtosis_samp_as_float8,
    MSFUNC = treduce_merge_add, MINVFUNC = treduce_merge_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_kurtosis_samp_as_float8);
COMMENT ON AGGREGATE exact_kurtosis_samp(state exact_state)
    IS 'exact sample excess kurtosis';

CREATE AGGREGATE exact_kurtosis(state exact_state) (
    SFUNC = treduce_merge_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_kurtosis_samp_as_float8,
    MSFUNC = treduce_merge_add, MINVFUNC = treduce_merge_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_kurtosis_samp_as_float8);
COMMENT ON AGGREGATE exact_kurtosis(state exact_state)
    IS 'exact sample excess kurtosis';

CREATE AGGREGATE exact_cosine_similarity(state exact_state) (
    SFUNC = treduce_merge_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_cosine_similarity_as_float8,
    MSFUNC = treduce_merge_add, MINVFUNC = treduce_merge_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_cosine_similarity_as_float8);
COMMENT ON AGGREGATE exact_cosine_similarity(state exact_state)
    IS 'exact cosine of the angle between two columns';

CREATE AGGREGATE exact_weighted_var_pop(state exact_state) (
    SFUNC = treduce_merge_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_weighted_var_pop_as_float8,
    MSFUNC = treduce_merge_add, MINVFUNC = treduce_merge_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_weighted_var_pop_as_float8);
COMMENT ON AGGREGATE exact_weighted_var_pop(state exact_state)
    IS 'exact weighted population variance';

CREATE AGGREGATE exact_weighted_var_samp(state exact_state) (
    SFUNC = treduce_merge_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_weighted_var_samp_as_float8,
    MSFUNC = treduce_merge_add, MINVFUNC = treduce_merge_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_weighted_var_samp_as_float8);
COMMENT ON AGGREGATE exact_weighted_var_samp(state exact_state)
    IS 'exact weighted sample variance';

CREATE AGGREGATE exact_weighted_stddev_pop(state exact_state) (
    SFUNC = treduce_merge_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_weighted_stddev_pop_as_float8,
    MSFUNC = treduce_merge_add, MINVFUNC = treduce_merge_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_weighted_stddev_pop_as_float8);
COMMENT ON AGGREGATE exact_weighted_stddev_pop(state exact_state)
    IS 'exact weighted population standard deviation';

CREATE AGGREGATE exact_weighted_stddev_samp(state exact_state) (
    SFUNC = treduce_merge_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_weighted_stddev_samp_as_float8,
    MSFUNC = treduce_merge_add, MINVFUNC = treduce_merge_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_weighted_stddev_samp_as_float8);
COMMENT ON AGGREGATE exact_weighted_stddev_samp(state exact_state)
    IS 'exact weighted sample standard deviation';

CREATE AGGREGATE exact_weighted_avg(state exact_state) (
    SFUNC = treduce_merge_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_weighted_avg_as_float8,
    MSFUNC = treduce_merge_add, MINVFUNC = treduce_merge_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_weighted_avg_as_float8);
COMMENT ON AGGREGATE exact_weighted_avg(state exact_state)
    IS 'exact weighted mean';

CREATE FUNCTION treduce_count_as_int8(internal) RETURNS int8
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_count_as_int8(internal)
    IS 'aggregate final function';

CREATE AGGREGATE exact_count(state exact_state) (
    SFUNC = treduce_merge_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_count_as_int8,
    MSFUNC = treduce_merge_add, MINVFUNC = treduce_merge_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_count_as_int8);
COMMENT ON AGGREGATE exact_count(state exact_state)
    IS 'number of rows in all the states';

CREATE AGGREGATE exact_regr_count(state exact_state) (
    SFUNC = treduce_merge_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_count_as_int8,
    MSFUNC = treduce_merge_add, MINVFUNC = treduce_merge_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_count_as_int8);
COMMENT ON AGGREGATE exact_regr_count(state exact_state)
    IS 'number of rows in all the states';

CREATE FUNCTION treduce_sum_int2_array_add(internal, a int2[]) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE SUPPORT treduce_load_support;
COMMENT ON FUNCTION treduce_sum_int2_array_add(internal, a int2[])
    IS 'aggregate transition function';

CREATE FUNCTION treduce_sum_int2_array_remove(internal, a int2[]) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_sum_int2_array_remove(internal, a int2[])
    IS 'aggregate inverse transition function';

CREATE FUNCTION treduce_sum_int2_array_carry(bytea, a int2[]) RETURNS bytea
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_sum_int2_array_carry(bytea, a int2[])
    IS 'aggregate transition function';

CREATE AGGREGATE treduce_sum_int2_array_carrier(a int2[]) (
    SFUNC = treduce_sum_int2_array_carry, STYPE = bytea, PARALLEL = SAFE,
    COMBINEFUNC = treduce_carrier_combine);
COMMENT ON AGGREGATE treduce_sum_int2_array_carrier(a int2[])
    IS 'serialized partial, in a form that Citus can push down';

CREATE AGGREGATE treduce_sum_int2_array_partial(a int2[]) (
    SFUNC = treduce_sum_int2_array_add, STYPE = internal, SSPACE = 16384, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_serialize);
COMMENT ON AGGREGATE treduce_sum_int2_array_partial(a int2[])
    IS 'serialized partial';

CREATE FUNCTION treduce_sum_as_int8_array(internal) RETURNS int8[]
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE STRICT;
COMMENT ON FUNCTION treduce_sum_as_int8_array(internal)
    IS 'aggregate final function';

CREATE AGGREGATE exact_sum(a int2[]) (
    SFUNC = treduce_sum_int2_array_add, STYPE = internal, SSPACE = 16384, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_sum_as_int8_array,
    MSFUNC = treduce_sum_int2_array_add, MINVFUNC = treduce_sum_int2_array_remove,
    MSTYPE = internal, MSSPACE = 16384, MFINALFUNC = treduce_sum_as_int8_array);
COMMENT ON AGGREGATE exact_sum(a int2[])
    IS 'exact sum';

CREATE FUNCTION treduce_integer_avg_as_float8_array(internal) RETURNS float8[]
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE STRICT;
COMMENT ON FUNCTION treduce_integer_avg_as_float8_array(internal)
    IS 'aggregate final function';

CREATE AGGREGATE exact_avg(a int2[]) (
    SFUNC = treduce_sum_int2_array_add, STYPE = internal, SSPACE = 16384, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_integer_avg_as_float8_array,
    MSFUNC = treduce_sum_int2_array_add, MINVFUNC = treduce_sum_int2_array_remove,
    MSTYPE = internal, MSSPACE = 16384, MFINALFUNC = treduce_integer_avg_as_float8_array);
COMMENT ON AGGREGATE exact_avg(a int2[])
    IS 'exact mean';

CREATE FUNCTION treduce_sum_int4_array_add(internal, a int4[]) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE SUPPORT treduce_load_support;
COMMENT ON FUNCTION treduce_sum_int4_array_add(internal, a int4[])
    IS 'aggregate transition function';

CREATE FUNCTION treduce_sum_int4_array_remove(internal, a int4[]) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_sum_int4_array_remove(internal, a int4[])
    IS 'aggregate inverse transition function';

CREATE FUNCTION treduce_sum_int4_array_carry(bytea, a int4[]) RETURNS bytea
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_sum_int4_array_carry(bytea, a int4[])
    IS 'aggregate transition function';

CREATE AGGREGATE treduce_sum_int4_array_carrier(a int4[]) (
    SFUNC = treduce_sum_int4_array_carry, STYPE = bytea, PARALLEL = SAFE,
    COMBINEFUNC = treduce_carrier_combine);
COMMENT ON AGGREGATE treduce_sum_int4_array_carrier(a int4[])
    IS 'serialized partial, in a form that Citus can push down';

CREATE AGGREGATE treduce_sum_int4_array_partial(a int4[]) (
    SFUNC = treduce_sum_int4_array_add, STYPE = internal, SSPACE = 16384, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_serialize);
COMMENT ON AGGREGATE treduce_sum_int4_array_partial(a int4[])
    IS 'serialized partial';

CREATE AGGREGATE exact_sum(a int4[]) (
    SFUNC = treduce_sum_int4_array_add, STYPE = internal, SSPACE = 16384, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_sum_as_int8_array,
    MSFUNC = treduce_sum_int4_array_add, MINVFUNC = treduce_sum_int4_array_remove,
    MSTYPE = internal, MSSPACE = 16384, MFINALFUNC = treduce_sum_as_int8_array);
COMMENT ON AGGREGATE exact_sum(a int4[])
    IS 'exact sum';

CREATE AGGREGATE exact_avg(a int4[]) (
    SFUNC = treduce_sum_int4_array_add, STYPE = internal, SSPACE = 16384, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_integer_avg_as_float8_array,
    MSFUNC = treduce_sum_int4_array_add, MINVFUNC = treduce_sum_int4_array_remove,
    MSTYPE = internal, MSSPACE = 16384, MFINALFUNC = treduce_integer_avg_as_float8_array);
COMMENT ON AGGREGATE exact_avg(a int4[])
    IS 'exact mean';

CREATE FUNCTION treduce_sum_int8_array_add(internal, a int8[]) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE SUPPORT treduce_load_support;
COMMENT ON FUNCTION treduce_sum_int8_array_add(internal, a int8[])
    IS 'aggregate transition function';

CREATE FUNCTION treduce_sum_int8_array_remove(internal, a int8[]) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_sum_int8_array_remove(internal, a int8[])
    IS 'aggregate inverse transition function';

CREATE FUNCTION treduce_sum_int8_array_carry(bytea, a int8[]) RETURNS bytea
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_sum_int8_array_carry(bytea, a int8[])
    IS 'aggregate transition function';

CREATE AGGREGATE treduce_sum_int8_array_carrier(a int8[]) (
    SFUNC = treduce_sum_int8_array_carry, STYPE = bytea, PARALLEL = SAFE,
    COMBINEFUNC = treduce_carrier_combine);
COMMENT ON AGGREGATE treduce_sum_int8_array_carrier(a int8[])
    IS 'serialized partial, in a form that Citus can push down';

CREATE AGGREGATE treduce_sum_int8_array_partial(a int8[]) (
    SFUNC = treduce_sum_int8_array_add, STYPE = internal, SSPACE = 16384, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_serialize);
COMMENT ON AGGREGATE treduce_sum_int8_array_partial(a int8[])
    IS 'serialized partial';

CREATE AGGREGATE exact_sum(a int8[]) (
    SFUNC = treduce_sum_int8_array_add, STYPE = internal, SSPACE = 16384, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_sum_as_int8_array,
    MSFUNC = treduce_sum_int8_array_add, MINVFUNC = treduce_sum_int8_array_remove,
    MSTYPE = internal, MSSPACE = 16384, MFINALFUNC = treduce_sum_as_int8_array);
COMMENT ON AGGREGATE exact_sum(a int8[])
    IS 'exact sum';

CREATE AGGREGATE exact_avg(a int8[]) (
    SFUNC = treduce_sum_int8_array_add, STYPE = internal, SSPACE = 16384, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_integer_avg_as_float8_array,
    MSFUNC = treduce_sum_int8_array_add, MINVFUNC = treduce_sum_int8_array_remove,
    MSTYPE = internal, MSSPACE = 16384, MFINALFUNC = treduce_integer_avg_as_float8_array);
COMMENT ON AGGREGATE exact_avg(a int8[])
    IS 'exact mean';

CREATE FUNCTION treduce_stats_float8_array_add(internal, a float8[]) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE SUPPORT treduce_load_support;
COMMENT ON FUNCTION treduce_stats_float8_array_add(internal, a float8[])
    IS 'aggregate transition function';

CREATE FUNCTION treduce_stats_float8_array_remove(internal, a float8[]) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_stats_float8_array_remove(internal, a float8[])
    IS 'aggregate inverse transition function';

CREATE FUNCTION treduce_stats_float8_array_carry(bytea, a float8[]) RETURNS bytea
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_stats_float8_array_carry(bytea, a float8[])
    IS 'aggregate transition function';

CREATE AGGREGATE treduce_stats_float8_array_carrier(a float8[]) (
    SFUNC = treduce_stats_float8_array_carry, STYPE = bytea, PARALLEL = SAFE,
    COMBINEFUNC = treduce_carrier_combine);
COMMENT ON AGGREGATE treduce_stats_float8_array_carrier(a float8[])
    IS 'serialized partial, in a form that Citus can push down';

CREATE AGGREGATE treduce_stats_float8_array_partial(a float8[]) (
    SFUNC = treduce_stats_float8_array_add, STYPE = internal, SSPACE = 32768, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_serialize);
COMMENT ON AGGREGATE treduce_stats_float8_array_partial(a float8[])
    IS 'serialized partial';

CREATE FUNCTION treduce_var_pop_as_float8_array(internal) RETURNS float8[]
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE STRICT;
COMMENT ON FUNCTION treduce_var_pop_as_float8_array(internal)
    IS 'aggregate final function';

CREATE AGGREGATE exact_var_pop(a float8[]) (
    SFUNC = treduce_stats_float8_array_add, STYPE = internal, SSPACE = 32768, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_var_pop_as_float8_array,
    MSFUNC = treduce_stats_float8_array_add, MINVFUNC = treduce_stats_float8_array_remove,
    MSTYPE = internal, MSSPACE = 32768, MFINALFUNC = treduce_var_pop_as_float8_array);
COMMENT ON AGGREGATE exact_var_pop(a float8[])
    IS 'exact population variance';

CREATE FUNCTION treduce_var_samp_as_float8_array(internal) RETURNS float8[]
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE STRICT;
COMMENT ON FUNCTION treduce_var_samp_as_float8_array(internal)
    IS 'aggregate final function';

CREATE AGGREGATE exact_var_samp(a float8[]) (
    SFUNC = treduce_stats_float8_array_add, STYPE = internal, SSPACE = 32768, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_var_samp_as_float8_array,
    MSFUNC = treduce_stats_float8_array_add, MINVFUNC = treduce_stats_float8_array_remove,
    MSTYPE = internal, MSSPACE = 32768, MFINALFUNC = treduce_var_samp_as_float8_array);
COMMENT ON AGGREGATE exact_var_samp(a float8[])
    IS 'exact sample variance';

CREATE AGGREGATE exact_variance(a float8[]) (
    SFUNC = treduce_stats_float8_array_add, STYPE = internal, SSPACE = 32768, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_var_samp_as_float8_array,
    MSFUNC = treduce_stats_float8_array_add, MINVFUNC = treduce_stats_float8_array_remove,
    MSTYPE = internal, MSSPACE = 32768, MFINALFUNC = treduce_var_samp_as_float8_array);
COMMENT ON AGGREGATE exact_variance(a float8[])
    IS 'exact sample variance';

CREATE FUNCTION treduce_stddev_pop_as_float8_array(internal) RETURNS float8[]
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE STRICT;
COMMENT ON FUNCTION treduce_stddev_pop_as_float8_array(internal)
    IS 'aggregate final function';

CREATE AGGREGATE exact_stddev_pop(a float8[]) (
    SFUNC = treduce_stats_float8_array_add, STYPE = internal, SSPACE = 32768, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_stddev_pop_as_float8_array,
    MSFUNC = treduce_stats_float8_array_add, MINVFUNC = treduce_stats_float8_array_remove,
    MSTYPE = internal, MSSPACE = 32768, MFINALFUNC = treduce_stddev_pop_as_float8_array);
COMMENT ON AGGREGATE exact_stddev_pop(a float8[])
    IS 'exact population standard deviation';

CREATE FUNCTION treduce_stddev_samp_as_float8_array(internal) RETURNS float8[]
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE STRICT;
COMMENT ON FUNCTION treduce_stddev_samp_as_float8_array(internal)
    IS 'aggregate final function';

CREATE AGGREGATE exact_stddev_samp(a float8[]) (
    SFUNC = treduce_stats_float8_array_add, STYPE = internal, SSPACE = 32768, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_stddev_samp_as_float8_array,
    MSFUNC = treduce_stats_float8_array_add, MINVFUNC = treduce_stats_float8_array_remove,
    MSTYPE = internal, MSSPACE = 32768, MFINALFUNC = treduce_stddev_samp_as_float8_array);
COMMENT ON AGGREGATE exact_stddev_samp(a float8[])
    IS 'exact sample standard deviation';

CREATE AGGREGATE exact_stddev(a float8[]) (
    SFUNC = treduce_stats_float8_array_add, STYPE = internal, SSPACE = 32768, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_stddev_samp_as_float8_array,
    MSFUNC = treduce_stats_float8_array_add, MINVFUNC = treduce_stats_float8_array_remove,
    MSTYPE = internal, MSSPACE = 32768, MFINALFUNC = treduce_stddev_samp_as_float8_array);
COMMENT ON AGGREGATE exact_stddev(a float8[])
    IS 'exact sample standard deviation';

CREATE FUNCTION treduce_stats_float4_array_add(internal, a float4[]) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE SUPPORT treduce_load_support;
COMMENT ON FUNCTION treduce_stats_float4_array_add(internal, a float4[])
    IS 'aggregate transition function';

CREATE FUNCTION treduce_stats_float4_array_remove(internal, a float4[]) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_stats_float4_array_remove(internal, a float4[])
    IS 'aggregate inverse transition function';

CREATE FUNCTION treduce_stats_float4_array_carry(bytea, a float4[]) RETURNS bytea
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_stats_float4_array_carry(bytea, a float4[])
    IS 'aggregate transition function';

CREATE AGGREGATE treduce_stats_float4_array_carrier(a float4[]) (
    SFUNC = treduce_stats_float4_array_carry, STYPE = bytea, PARALLEL = SAFE,
    COMBINEFUNC = treduce_carrier_combine);
COMMENT ON AGGREGATE treduce_stats_float4_array_carrier(a float4[])
    IS 'serialized partial, in a form that Citus can push down';

CREATE AGGREGATE treduce_stats_float4_array_partial(a float4[]) (
    SFUNC = treduce_stats_float4_array_add, STYPE = internal, SSPACE = 32768, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_serialize);
COMMENT ON AGGREGATE treduce_stats_float4_array_partial(a float4[])
    IS 'serialized partial';

CREATE AGGREGATE exact_var_pop(a float4[]) (
    SFUNC = treduce_stats_float4_array_add, STYPE = internal, SSPACE = 32768, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_var_pop_as_float8_array,
    MSFUNC = treduce_stats_float4_array_add, MINVFUNC = treduce_stats_float4_array_remove,
    MSTYPE = internal, MSSPACE = 32768, MFINALFUNC = treduce_var_pop_as_float8_array);
COMMENT ON AGGREGATE exact_var_pop(a float4[])
    IS 'exact population variance';

CREATE AGGREGATE exact_var_samp(a float4[]) (
    SFUNC = treduce_stats_float4_array_add, STYPE = internal, SSPACE = 32768, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_var_samp_as_float8_array,
    MSFUNC = treduce_stats_float4_array_add, MINVFUNC = treduce_stats_float4_array_remove,
    MSTYPE = internal, MSSPACE = 32768, MFINALFUNC = treduce_var_samp_as_float8_array);
COMMENT ON AGGREGATE exact_var_samp(a float4[])
    IS 'exact sample variance';

CREATE AGGREGATE exact_variance(a float4[]) (
    SFUNC = treduce_stats_float4_array_add, STYPE = internal, SSPACE = 32768, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_var_samp_as_float8_array,
    MSFUNC = treduce_stats_float4_array_add, MINVFUNC = treduce_stats_float4_array_remove,
    MSTYPE = internal, MSSPACE = 32768, MFINALFUNC = treduce_var_samp_as_float8_array);
COMMENT ON AGGREGATE exact_variance(a float4[])
    IS 'exact sample variance';

CREATE AGGREGATE exact_stddev_pop(a float4[]) (
    SFUNC = treduce_stats_float4_array_add, STYPE = internal, SSPACE = 32768, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_stddev_pop_as_float8_array,
    MSFUNC = treduce_stats_float4_array_add, MINVFUNC = treduce_stats_float4_array_remove,
    MSTYPE = internal, MSSPACE = 32768, MFINALFUNC = treduce_stddev_pop_as_float8_array);
COMMENT ON AGGREGATE exact_stddev_pop(a float4[])
    IS 'exact population standard deviation';

CREATE AGGREGATE exact_stddev_samp(a float4[]) (
    SFUNC = treduce_stats_float4_array_add, STYPE = internal, SSPACE = 32768, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_stddev_samp_as_float8_array,
    MSFUNC = treduce_stats_float4_array_add, MINVFUNC = treduce_stats_float4_array_remove,
    MSTYPE = internal, MSSPACE = 32768, MFINALFUNC = treduce_stddev_samp_as_float8_array);
COMMENT ON AGGREGATE exact_stddev_samp(a float4[])
    IS 'exact sample standard deviation';

CREATE AGGREGATE exact_stddev(a float4[]) (
    SFUNC = treduce_stats_float4_array_add, STYPE = internal, SSPACE = 32768, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_stddev_samp_as_float8_array,
    MSFUNC = treduce_stats_float4_array_add, MINVFUNC = treduce_stats_float4_array_remove,
    MSTYPE = internal, MSSPACE = 32768, MFINALFUNC = treduce_stddev_samp_as_float8_array);
COMMENT ON AGGREGATE exact_stddev(a float4[])
    IS 'exact sample standard deviation';

CREATE FUNCTION treduce_state_float8_array_add(internal, a float8[]) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE SUPPORT treduce_load_support;
COMMENT ON FUNCTION treduce_state_float8_array_add(internal, a float8[])
    IS 'aggregate transition function';

CREATE FUNCTION treduce_state_float8_array_remove(internal, a float8[]) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_state_float8_array_remove(internal, a float8[])
    IS 'aggregate inverse transition function';

CREATE FUNCTION treduce_state_float8_array_carry(bytea, a float8[]) RETURNS bytea
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_state_float8_array_carry(bytea, a float8[])
    IS 'aggregate transition function';

CREATE AGGREGATE treduce_state_float8_array_carrier(a float8[]) (
    SFUNC = treduce_state_float8_array_carry, STYPE = bytea, PARALLEL = SAFE,
    COMBINEFUNC = treduce_carrier_combine);
COMMENT ON AGGREGATE treduce_state_float8_array_carrier(a float8[])
    IS 'serialized partial, in a form that Citus can push down';

CREATE AGGREGATE treduce_state_float8_array_partial(a float8[]) (
    SFUNC = treduce_state_float8_array_add, STYPE = internal, SSPACE = 16384, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_serialize);
COMMENT ON AGGREGATE treduce_state_float8_array_partial(a float8[])
    IS 'serialized partial';

CREATE AGGREGATE exact_array_state(a float8[]) (
    SFUNC = treduce_state_float8_array_add, STYPE = internal, SSPACE = 16384, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_state_as_exact_state,
    MSFUNC = treduce_state_float8_array_add, MINVFUNC = treduce_state_float8_array_remove,
    MSTYPE = internal, MSSPACE = 16384, MFINALFUNC = treduce_state_as_exact_state);
COMMENT ON AGGREGATE exact_array_state(a float8[])
    IS 'state that holds count, sum and avg of each element';

CREATE FUNCTION treduce_state_float4_array_add(internal, a float4[]) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE SUPPORT treduce_load_support;
COMMENT ON FUNCTION treduce_state_float4_array_add(internal, a float4[])
    IS 'aggregate transition function';

CREATE FUNCTION treduce_state_float4_array_remove(internal, a float4[]) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_state_float4_array_remove(internal, a float4[])
    IS 'aggregate inverse transition function';

CREATE FUNCTION treduce_state_float4_array_carry(bytea, a float4[]) RETURNS bytea
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_state_float4_array_carry(bytea, a float4[])
    IS 'aggregate transition function';

CREATE AGGREGATE treduce_state_float4_array_carrier(a float4[]) (
    SFUNC = treduce_state_float4_array_carry, STYPE = bytea, PARALLEL = SAFE,
    COMBINEFUNC = treduce_carrier_combine);
COMMENT ON AGGREGATE treduce_state_float4_array_carrier(a float4[])
    IS 'serialized partial, in a form that Citus can push down';

CREATE AGGREGATE treduce_state_float4_array_partial(a float4[]) (
    SFUNC = treduce_state_float4_array_add, STYPE = internal, SSPACE = 16384, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_serialize);
COMMENT ON AGGREGATE treduce_state_float4_array_partial(a float4[])
    IS 'serialized partial';

CREATE AGGREGATE exact_array_state(a float4[]) (
    SFUNC = treduce_state_float4_array_add, STYPE = internal, SSPACE = 16384, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_state_as_exact_state,
    MSFUNC = treduce_state_float4_array_add, MINVFUNC = treduce_state_float4_array_remove,
    MSTYPE = internal, MSSPACE = 16384, MFINALFUNC = treduce_state_as_exact_state);
COMMENT ON AGGREGATE exact_array_state(a float4[])
    IS 'state that holds count, sum and avg of each element';

CREATE AGGREGATE exact_regr_count(y float8, x float8) (
    SFUNC = int8inc_float8_float8, STYPE = int8, INITCOND = '0', COMBINEFUNC = int8pl,
    PARALLEL = SAFE);
COMMENT ON AGGREGATE exact_regr_count(float8, float8) IS 'same as the built-in regr_count';

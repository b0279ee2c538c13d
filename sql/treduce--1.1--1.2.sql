\echo Use "ALTER EXTENSION treduce UPDATE" to load this file. \quit

-- This script runs as a superuser, in a schema where others may have put
-- objects first.  So it calls only pg_catalog's functions, by qualified name,
-- and uses only operators and support functions whose types match exactly.

-- The summary index takes groups and numerics.

CREATE FUNCTION treduce_summary_group_options(internal) RETURNS void
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_summary_group_options(internal) IS 'options of exact_group_ops';
CREATE OPERATOR CLASS exact_group_ops FOR TYPE anyelement USING exact_summary
    AS FUNCTION 1 treduce_summary_group_options(internal);
COMMENT ON OPERATOR CLASS exact_group_ops USING exact_summary IS 'divides summaries into groups';
COMMENT ON OPERATOR FAMILY exact_group_ops USING exact_summary IS 'divides summaries into groups';

-- This class takes the types that have no other, so that the index can say which it accepts.
CREATE OPERATOR CLASS exact_other_ops DEFAULT FOR TYPE "any" USING exact_summary
    AS STORAGE "any";
COMMENT ON OPERATOR CLASS exact_other_ops USING exact_summary IS 'refuses any other type';
COMMENT ON OPERATOR FAMILY exact_other_ops USING exact_summary IS 'refuses any other type';
CREATE OPERATOR CLASS exact_numeric_ops DEFAULT FOR TYPE numeric USING exact_summary
    AS STORAGE numeric;
COMMENT ON OPERATOR CLASS exact_numeric_ops USING exact_summary IS 'count, bounds and sum';
COMMENT ON OPERATOR FAMILY exact_numeric_ops USING exact_summary IS 'count, bounds and sum';

-- Planning any of the aggregates loads the library.

ALTER FUNCTION treduce_elementwise_add(internal, anyarray, text) SUPPORT treduce_load_support;
ALTER FUNCTION treduce_tree_add(internal, anyelement, bigint, regprocedure)
    SUPPORT treduce_load_support;

CREATE FUNCTION treduce_int2_sum(int8, int2) RETURNS int8
    AS 'int2_sum' LANGUAGE internal IMMUTABLE PARALLEL SAFE
    SUPPORT treduce_load_support;
COMMENT ON FUNCTION treduce_int2_sum(int8, int2) IS 'aggregate transition function';
CREATE OR REPLACE AGGREGATE exact_sum(x int2) (
    SFUNC = treduce_int2_sum, STYPE = int8, COMBINEFUNC = int8pl,
    MSFUNC = int2_avg_accum, MINVFUNC = int2_avg_accum_inv,
    MSTYPE = int8[], MINITCOND = '{0,0}', MFINALFUNC = int2int4_sum, PARALLEL = SAFE);
CREATE FUNCTION treduce_int2_avg_accum(int8[], int2) RETURNS int8[]
    AS 'int2_avg_accum' LANGUAGE internal IMMUTABLE STRICT PARALLEL SAFE
    SUPPORT treduce_load_support;
COMMENT ON FUNCTION treduce_int2_avg_accum(int8[], int2) IS 'aggregate transition function';
CREATE OR REPLACE AGGREGATE exact_avg(x int2) (
    SFUNC = treduce_int2_avg_accum, STYPE = int8[], INITCOND = '{0,0}',
    FINALFUNC = int8_avg, COMBINEFUNC = int4_avg_combine,
    MSFUNC = int2_avg_accum, MINVFUNC = int2_avg_accum_inv,
    MSTYPE = int8[], MINITCOND = '{0,0}', MFINALFUNC = int8_avg, PARALLEL = SAFE);
CREATE FUNCTION treduce_int2_accum(internal, int2) RETURNS internal
    AS 'int2_accum' LANGUAGE internal IMMUTABLE PARALLEL SAFE
    SUPPORT treduce_load_support;
COMMENT ON FUNCTION treduce_int2_accum(internal, int2) IS 'aggregate transition function';
CREATE OR REPLACE AGGREGATE exact_var_pop(x int2) (
    SFUNC = treduce_int2_accum, STYPE = internal, SSPACE = 48,
    FINALFUNC = numeric_poly_var_pop,
    MSFUNC = int2_accum, MINVFUNC = int2_accum_inv,
    MSTYPE = internal, MSSPACE = 48, MFINALFUNC = numeric_poly_var_pop,
    COMBINEFUNC = numeric_poly_combine, SERIALFUNC = numeric_poly_serialize,
    DESERIALFUNC = numeric_poly_deserialize, PARALLEL = SAFE);
CREATE OR REPLACE AGGREGATE exact_var_samp(x int2) (
    SFUNC = treduce_int2_accum, STYPE = internal, SSPACE = 48,
    FINALFUNC = numeric_poly_var_samp,
    MSFUNC = int2_accum, MINVFUNC = int2_accum_inv,
    MSTYPE = internal, MSSPACE = 48, MFINALFUNC = numeric_poly_var_samp,
    COMBINEFUNC = numeric_poly_combine, SERIALFUNC = numeric_poly_serialize,
    DESERIALFUNC = numeric_poly_deserialize, PARALLEL = SAFE);
CREATE OR REPLACE AGGREGATE exact_variance(x int2) (
    SFUNC = treduce_int2_accum, STYPE = internal, SSPACE = 48,
    FINALFUNC = numeric_poly_var_samp,
    MSFUNC = int2_accum, MINVFUNC = int2_accum_inv,
    MSTYPE = internal, MSSPACE = 48, MFINALFUNC = numeric_poly_var_samp,
    COMBINEFUNC = numeric_poly_combine, SERIALFUNC = numeric_poly_serialize,
    DESERIALFUNC = numeric_poly_deserialize, PARALLEL = SAFE);
CREATE OR REPLACE AGGREGATE exact_stddev_pop(x int2) (
    SFUNC = treduce_int2_accum, STYPE = internal, SSPACE = 48,
    FINALFUNC = numeric_poly_stddev_pop,
    MSFUNC = int2_accum, MINVFUNC = int2_accum_inv,
    MSTYPE = internal, MSSPACE = 48, MFINALFUNC = numeric_poly_stddev_pop,
    COMBINEFUNC = numeric_poly_combine, SERIALFUNC = numeric_poly_serialize,
    DESERIALFUNC = numeric_poly_deserialize, PARALLEL = SAFE);
CREATE OR REPLACE AGGREGATE exact_stddev_samp(x int2) (
    SFUNC = treduce_int2_accum, STYPE = internal, SSPACE = 48,
    FINALFUNC = numeric_poly_stddev_samp,
    MSFUNC = int2_accum, MINVFUNC = int2_accum_inv,
    MSTYPE = internal, MSSPACE = 48, MFINALFUNC = numeric_poly_stddev_samp,
    COMBINEFUNC = numeric_poly_combine, SERIALFUNC = numeric_poly_serialize,
    DESERIALFUNC = numeric_poly_deserialize, PARALLEL = SAFE);
CREATE OR REPLACE AGGREGATE exact_stddev(x int2) (
    SFUNC = treduce_int2_accum, STYPE = internal, SSPACE = 48,
    FINALFUNC = numeric_poly_stddev_samp,
    MSFUNC = int2_accum, MINVFUNC = int2_accum_inv,
    MSTYPE = internal, MSSPACE = 48, MFINALFUNC = numeric_poly_stddev_samp,
    COMBINEFUNC = numeric_poly_combine, SERIALFUNC = numeric_poly_serialize,
    DESERIALFUNC = numeric_poly_deserialize, PARALLEL = SAFE);
CREATE FUNCTION treduce_int2smaller(int2, int2) RETURNS int2
    AS 'int2smaller' LANGUAGE internal IMMUTABLE STRICT PARALLEL SAFE
    SUPPORT treduce_load_support;
COMMENT ON FUNCTION treduce_int2smaller(int2, int2) IS 'aggregate transition function';
CREATE OR REPLACE AGGREGATE exact_min(x int2) (
    SFUNC = treduce_int2smaller, STYPE = int2, COMBINEFUNC = int2smaller,
    SORTOP = OPERATOR(pg_catalog.<), PARALLEL = SAFE);
CREATE FUNCTION treduce_int2larger(int2, int2) RETURNS int2
    AS 'int2larger' LANGUAGE internal IMMUTABLE STRICT PARALLEL SAFE
    SUPPORT treduce_load_support;
COMMENT ON FUNCTION treduce_int2larger(int2, int2) IS 'aggregate transition function';
CREATE OR REPLACE AGGREGATE exact_max(x int2) (
    SFUNC = treduce_int2larger, STYPE = int2, COMBINEFUNC = int2larger,
    SORTOP = OPERATOR(pg_catalog.>), PARALLEL = SAFE);
CREATE FUNCTION treduce_int4_sum(int8, int4) RETURNS int8
    AS 'int4_sum' LANGUAGE internal IMMUTABLE PARALLEL SAFE
    SUPPORT treduce_load_support;
COMMENT ON FUNCTION treduce_int4_sum(int8, int4) IS 'aggregate transition function';
CREATE OR REPLACE AGGREGATE exact_sum(x int4) (
    SFUNC = treduce_int4_sum, STYPE = int8, COMBINEFUNC = int8pl,
    MSFUNC = int4_avg_accum, MINVFUNC = int4_avg_accum_inv,
    MSTYPE = int8[], MINITCOND = '{0,0}', MFINALFUNC = int2int4_sum, PARALLEL = SAFE);
CREATE FUNCTION treduce_int4_avg_accum(int8[], int4) RETURNS int8[]
    AS 'int4_avg_accum' LANGUAGE internal IMMUTABLE STRICT PARALLEL SAFE
    SUPPORT treduce_load_support;
COMMENT ON FUNCTION treduce_int4_avg_accum(int8[], int4) IS 'aggregate transition function';
CREATE OR REPLACE AGGREGATE exact_avg(x int4) (
    SFUNC = treduce_int4_avg_accum, STYPE = int8[], INITCOND = '{0,0}',
    FINALFUNC = int8_avg, COMBINEFUNC = int4_avg_combine,
    MSFUNC = int4_avg_accum, MINVFUNC = int4_avg_accum_inv,
    MSTYPE = int8[], MINITCOND = '{0,0}', MFINALFUNC = int8_avg, PARALLEL = SAFE);
CREATE FUNCTION treduce_int4_accum(internal, int4) RETURNS internal
    AS 'int4_accum' LANGUAGE internal IMMUTABLE PARALLEL SAFE
    SUPPORT treduce_load_support;
COMMENT ON FUNCTION treduce_int4_accum(internal, int4) IS 'aggregate transition function';
CREATE OR REPLACE AGGREGATE exact_var_pop(x int4) (
    SFUNC = treduce_int4_accum, STYPE = internal, SSPACE = 48,
    FINALFUNC = numeric_poly_var_pop,
    MSFUNC = int4_accum, MINVFUNC = int4_accum_inv,
    MSTYPE = internal, MSSPACE = 48, MFINALFUNC = numeric_poly_var_pop,
    COMBINEFUNC = numeric_poly_combine, SERIALFUNC = numeric_poly_serialize,
    DESERIALFUNC = numeric_poly_deserialize, PARALLEL = SAFE);
CREATE OR REPLACE AGGREGATE exact_var_samp(x int4) (
    SFUNC = treduce_int4_accum, STYPE = internal, SSPACE = 48,
    FINALFUNC = numeric_poly_var_samp,
    MSFUNC = int4_accum, MINVFUNC = int4_accum_inv,
    MSTYPE = internal, MSSPACE = 48, MFINALFUNC = numeric_poly_var_samp,
    COMBINEFUNC = numeric_poly_combine, SERIALFUNC = numeric_poly_serialize,
    DESERIALFUNC = numeric_poly_deserialize, PARALLEL = SAFE);
CREATE OR REPLACE AGGREGATE exact_variance(x int4) (
    SFUNC = treduce_int4_accum, STYPE = internal, SSPACE = 48,
    FINALFUNC = numeric_poly_var_samp,
    MSFUNC = int4_accum, MINVFUNC = int4_accum_inv,
    MSTYPE = internal, MSSPACE = 48, MFINALFUNC = numeric_poly_var_samp,
    COMBINEFUNC = numeric_poly_combine, SERIALFUNC = numeric_poly_serialize,
    DESERIALFUNC = numeric_poly_deserialize, PARALLEL = SAFE);
CREATE OR REPLACE AGGREGATE exact_stddev_pop(x int4) (
    SFUNC = treduce_int4_accum, STYPE = internal, SSPACE = 48,
    FINALFUNC = numeric_poly_stddev_pop,
    MSFUNC = int4_accum, MINVFUNC = int4_accum_inv,
    MSTYPE = internal, MSSPACE = 48, MFINALFUNC = numeric_poly_stddev_pop,
    COMBINEFUNC = numeric_poly_combine, SERIALFUNC = numeric_poly_serialize,
    DESERIALFUNC = numeric_poly_deserialize, PARALLEL = SAFE);
CREATE OR REPLACE AGGREGATE exact_stddev_samp(x int4) (
    SFUNC = treduce_int4_accum, STYPE = internal, SSPACE = 48,
    FINALFUNC = numeric_poly_stddev_samp,
    MSFUNC = int4_accum, MINVFUNC = int4_accum_inv,
    MSTYPE = internal, MSSPACE = 48, MFINALFUNC = numeric_poly_stddev_samp,
    COMBINEFUNC = numeric_poly_combine, SERIALFUNC = numeric_poly_serialize,
    DESERIALFUNC = numeric_poly_deserialize, PARALLEL = SAFE);
CREATE OR REPLACE AGGREGATE exact_stddev(x int4) (
    SFUNC = treduce_int4_accum, STYPE = internal, SSPACE = 48,
    FINALFUNC = numeric_poly_stddev_samp,
    MSFUNC = int4_accum, MINVFUNC = int4_accum_inv,
    MSTYPE = internal, MSSPACE = 48, MFINALFUNC = numeric_poly_stddev_samp,
    COMBINEFUNC = numeric_poly_combine, SERIALFUNC = numeric_poly_serialize,
    DESERIALFUNC = numeric_poly_deserialize, PARALLEL = SAFE);
CREATE FUNCTION treduce_int4smaller(int4, int4) RETURNS int4
    AS 'int4smaller' LANGUAGE internal IMMUTABLE STRICT PARALLEL SAFE
    SUPPORT treduce_load_support;
COMMENT ON FUNCTION treduce_int4smaller(int4, int4) IS 'aggregate transition function';
CREATE OR REPLACE AGGREGATE exact_min(x int4) (
    SFUNC = treduce_int4smaller, STYPE = int4, COMBINEFUNC = int4smaller,
    SORTOP = OPERATOR(pg_catalog.<), PARALLEL = SAFE);
CREATE FUNCTION treduce_int4larger(int4, int4) RETURNS int4
    AS 'int4larger' LANGUAGE internal IMMUTABLE STRICT PARALLEL SAFE
    SUPPORT treduce_load_support;
COMMENT ON FUNCTION treduce_int4larger(int4, int4) IS 'aggregate transition function';
CREATE OR REPLACE AGGREGATE exact_max(x int4) (
    SFUNC = treduce_int4larger, STYPE = int4, COMBINEFUNC = int4larger,
    SORTOP = OPERATOR(pg_catalog.>), PARALLEL = SAFE);
CREATE FUNCTION treduce_int8_avg_accum(internal, int8) RETURNS internal
    AS 'int8_avg_accum' LANGUAGE internal IMMUTABLE PARALLEL SAFE
    SUPPORT treduce_load_support;
COMMENT ON FUNCTION treduce_int8_avg_accum(internal, int8) IS 'aggregate transition function';
CREATE OR REPLACE AGGREGATE exact_sum(x int8) (
    SFUNC = treduce_int8_avg_accum, STYPE = internal, SSPACE = 48,
    FINALFUNC = numeric_poly_sum,
    MSFUNC = int8_avg_accum, MINVFUNC = int8_avg_accum_inv,
    MSTYPE = internal, MSSPACE = 48, MFINALFUNC = numeric_poly_sum,
    COMBINEFUNC = int8_avg_combine, SERIALFUNC = int8_avg_serialize,
    DESERIALFUNC = int8_avg_deserialize, PARALLEL = SAFE);
CREATE OR REPLACE AGGREGATE exact_avg(x int8) (
    SFUNC = treduce_int8_avg_accum, STYPE = internal, SSPACE = 48,
    FINALFUNC = numeric_poly_avg,
    MSFUNC = int8_avg_accum, MINVFUNC = int8_avg_accum_inv,
    MSTYPE = internal, MSSPACE = 48, MFINALFUNC = numeric_poly_avg,
    COMBINEFUNC = int8_avg_combine, SERIALFUNC = int8_avg_serialize,
    DESERIALFUNC = int8_avg_deserialize, PARALLEL = SAFE);
CREATE FUNCTION treduce_int8_accum(internal, int8) RETURNS internal
    AS 'int8_accum' LANGUAGE internal IMMUTABLE PARALLEL SAFE
    SUPPORT treduce_load_support;
COMMENT ON FUNCTION treduce_int8_accum(internal, int8) IS 'aggregate transition function';
CREATE OR REPLACE AGGREGATE exact_var_pop(x int8) (
    SFUNC = treduce_int8_accum, STYPE = internal, SSPACE = 128,
    FINALFUNC = numeric_var_pop,
    MSFUNC = int8_accum, MINVFUNC = int8_accum_inv,
    MSTYPE = internal, MSSPACE = 128, MFINALFUNC = numeric_var_pop,
    COMBINEFUNC = numeric_combine, SERIALFUNC = numeric_serialize,
    DESERIALFUNC = numeric_deserialize, PARALLEL = SAFE);
CREATE OR REPLACE AGGREGATE exact_var_samp(x int8) (
    SFUNC = treduce_int8_accum, STYPE = internal, SSPACE = 128,
    FINALFUNC = numeric_var_samp,
    MSFUNC = int8_accum, MINVFUNC = int8_accum_inv,
    MSTYPE = internal, MSSPACE = 128, MFINALFUNC = numeric_var_samp,
    COMBINEFUNC = numeric_combine, SERIALFUNC = numeric_serialize,
    DESERIALFUNC = numeric_deserialize, PARALLEL = SAFE);
CREATE OR REPLACE AGGREGATE exact_variance(x int8) (
    SFUNC = treduce_int8_accum, STYPE = internal, SSPACE = 128,
    FINALFUNC = numeric_var_samp,
    MSFUNC = int8_accum, MINVFUNC = int8_accum_inv,
    MSTYPE = internal, MSSPACE = 128, MFINALFUNC = numeric_var_samp,
    COMBINEFUNC = numeric_combine, SERIALFUNC = numeric_serialize,
    DESERIALFUNC = numeric_deserialize, PARALLEL = SAFE);
CREATE OR REPLACE AGGREGATE exact_stddev_pop(x int8) (
    SFUNC = treduce_int8_accum, STYPE = internal, SSPACE = 128,
    FINALFUNC = numeric_stddev_pop,
    MSFUNC = int8_accum, MINVFUNC = int8_accum_inv,
    MSTYPE = internal, MSSPACE = 128, MFINALFUNC = numeric_stddev_pop,
    COMBINEFUNC = numeric_combine, SERIALFUNC = numeric_serialize,
    DESERIALFUNC = numeric_deserialize, PARALLEL = SAFE);
CREATE OR REPLACE AGGREGATE exact_stddev_samp(x int8) (
    SFUNC = treduce_int8_accum, STYPE = internal, SSPACE = 128,
    FINALFUNC = numeric_stddev_samp,
    MSFUNC = int8_accum, MINVFUNC = int8_accum_inv,
    MSTYPE = internal, MSSPACE = 128, MFINALFUNC = numeric_stddev_samp,
    COMBINEFUNC = numeric_combine, SERIALFUNC = numeric_serialize,
    DESERIALFUNC = numeric_deserialize, PARALLEL = SAFE);
CREATE OR REPLACE AGGREGATE exact_stddev(x int8) (
    SFUNC = treduce_int8_accum, STYPE = internal, SSPACE = 128,
    FINALFUNC = numeric_stddev_samp,
    MSFUNC = int8_accum, MINVFUNC = int8_accum_inv,
    MSTYPE = internal, MSSPACE = 128, MFINALFUNC = numeric_stddev_samp,
    COMBINEFUNC = numeric_combine, SERIALFUNC = numeric_serialize,
    DESERIALFUNC = numeric_deserialize, PARALLEL = SAFE);
CREATE FUNCTION treduce_int8smaller(int8, int8) RETURNS int8
    AS 'int8smaller' LANGUAGE internal IMMUTABLE STRICT PARALLEL SAFE
    SUPPORT treduce_load_support;
COMMENT ON FUNCTION treduce_int8smaller(int8, int8) IS 'aggregate transition function';
CREATE OR REPLACE AGGREGATE exact_min(x int8) (
    SFUNC = treduce_int8smaller, STYPE = int8, COMBINEFUNC = int8smaller,
    SORTOP = OPERATOR(pg_catalog.<), PARALLEL = SAFE);
CREATE FUNCTION treduce_int8larger(int8, int8) RETURNS int8
    AS 'int8larger' LANGUAGE internal IMMUTABLE STRICT PARALLEL SAFE
    SUPPORT treduce_load_support;
COMMENT ON FUNCTION treduce_int8larger(int8, int8) IS 'aggregate transition function';
CREATE OR REPLACE AGGREGATE exact_max(x int8) (
    SFUNC = treduce_int8larger, STYPE = int8, COMBINEFUNC = int8larger,
    SORTOP = OPERATOR(pg_catalog.>), PARALLEL = SAFE);
CREATE FUNCTION treduce_numeric_avg_accum(internal, numeric) RETURNS internal
    AS 'numeric_avg_accum' LANGUAGE internal IMMUTABLE PARALLEL SAFE
    SUPPORT treduce_load_support;
COMMENT ON FUNCTION treduce_numeric_avg_accum(internal, numeric) IS 'aggregate transition function';
CREATE OR REPLACE AGGREGATE exact_sum(x numeric) (
    SFUNC = treduce_numeric_avg_accum, STYPE = internal, SSPACE = 128,
    FINALFUNC = numeric_sum,
    MSFUNC = numeric_avg_accum, MINVFUNC = numeric_accum_inv,
    MSTYPE = internal, MSSPACE = 128, MFINALFUNC = numeric_sum,
    COMBINEFUNC = numeric_avg_combine, SERIALFUNC = numeric_avg_serialize,
    DESERIALFUNC = numeric_avg_deserialize, PARALLEL = SAFE);
CREATE OR REPLACE AGGREGATE exact_avg(x numeric) (
    SFUNC = treduce_numeric_avg_accum, STYPE = internal, SSPACE = 128,
    FINALFUNC = numeric_avg,
    MSFUNC = numeric_avg_accum, MINVFUNC = numeric_accum_inv,
    MSTYPE = internal, MSSPACE = 128, MFINALFUNC = numeric_avg,
    COMBINEFUNC = numeric_avg_combine, SERIALFUNC = numeric_avg_serialize,
    DESERIALFUNC = numeric_avg_deserialize, PARALLEL = SAFE);
CREATE FUNCTION treduce_numeric_accum(internal, numeric) RETURNS internal
    AS 'numeric_accum' LANGUAGE internal IMMUTABLE PARALLEL SAFE
    SUPPORT treduce_load_support;
COMMENT ON FUNCTION treduce_numeric_accum(internal, numeric) IS 'aggregate transition function';
CREATE OR REPLACE AGGREGATE exact_var_pop(x numeric) (
    SFUNC = treduce_numeric_accum, STYPE = internal, SSPACE = 128,
    FINALFUNC = numeric_var_pop,
    MSFUNC = numeric_accum, MINVFUNC = numeric_accum_inv,
    MSTYPE = internal, MSSPACE = 128, MFINALFUNC = numeric_var_pop,
    COMBINEFUNC = numeric_combine, SERIALFUNC = numeric_serialize,
    DESERIALFUNC = numeric_deserialize, PARALLEL = SAFE);
CREATE OR REPLACE AGGREGATE exact_var_samp(x numeric) (
    SFUNC = treduce_numeric_accum, STYPE = internal, SSPACE = 128,
    FINALFUNC = numeric_var_samp,
    MSFUNC = numeric_accum, MINVFUNC = numeric_accum_inv,
    MSTYPE = internal, MSSPACE = 128, MFINALFUNC = numeric_var_samp,
    COMBINEFUNC = numeric_combine, SERIALFUNC = numeric_serialize,
    DESERIALFUNC = numeric_deserialize, PARALLEL = SAFE);
CREATE OR REPLACE AGGREGATE exact_variance(x numeric) (
    SFUNC = treduce_numeric_accum, STYPE = internal, SSPACE = 128,
    FINALFUNC = numeric_var_samp,
    MSFUNC = numeric_accum, MINVFUNC = numeric_accum_inv,
    MSTYPE = internal, MSSPACE = 128, MFINALFUNC = numeric_var_samp,
    COMBINEFUNC = numeric_combine, SERIALFUNC = numeric_serialize,
    DESERIALFUNC = numeric_deserialize, PARALLEL = SAFE);
CREATE OR REPLACE AGGREGATE exact_stddev_pop(x numeric) (
    SFUNC = treduce_numeric_accum, STYPE = internal, SSPACE = 128,
    FINALFUNC = numeric_stddev_pop,
    MSFUNC = numeric_accum, MINVFUNC = numeric_accum_inv,
    MSTYPE = internal, MSSPACE = 128, MFINALFUNC = numeric_stddev_pop,
    COMBINEFUNC = numeric_combine, SERIALFUNC = numeric_serialize,
    DESERIALFUNC = numeric_deserialize, PARALLEL = SAFE);
CREATE OR REPLACE AGGREGATE exact_stddev_samp(x numeric) (
    SFUNC = treduce_numeric_accum, STYPE = internal, SSPACE = 128,
    FINALFUNC = numeric_stddev_samp,
    MSFUNC = numeric_accum, MINVFUNC = numeric_accum_inv,
    MSTYPE = internal, MSSPACE = 128, MFINALFUNC = numeric_stddev_samp,
    COMBINEFUNC = numeric_combine, SERIALFUNC = numeric_serialize,
    DESERIALFUNC = numeric_deserialize, PARALLEL = SAFE);
CREATE OR REPLACE AGGREGATE exact_stddev(x numeric) (
    SFUNC = treduce_numeric_accum, STYPE = internal, SSPACE = 128,
    FINALFUNC = numeric_stddev_samp,
    MSFUNC = numeric_accum, MINVFUNC = numeric_accum_inv,
    MSTYPE = internal, MSSPACE = 128, MFINALFUNC = numeric_stddev_samp,
    COMBINEFUNC = numeric_combine, SERIALFUNC = numeric_serialize,
    DESERIALFUNC = numeric_deserialize, PARALLEL = SAFE);
CREATE FUNCTION treduce_int8inc_float8_float8(int8, float8, float8) RETURNS int8
    AS 'int8inc_float8_float8' LANGUAGE internal IMMUTABLE STRICT PARALLEL SAFE
    SUPPORT treduce_load_support;
COMMENT ON FUNCTION treduce_int8inc_float8_float8(int8, float8, float8) IS 'aggregate transition function';
CREATE OR REPLACE AGGREGATE exact_regr_count(y float8, x float8) (
    SFUNC = treduce_int8inc_float8_float8, STYPE = int8, INITCOND = '0', COMBINEFUNC = int8pl,
    PARALLEL = SAFE);

-- States hold numerics and bigints exactly, and a pair takes a bigint on either side.

CREATE FUNCTION treduce_state_plus_int8(exact_state, int8) RETURNS exact_state
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_state_plus_int8(exact_state, int8)
    IS 'implementation of + operator';
CREATE OPERATOR + (
    LEFTARG = exact_state, RIGHTARG = int8, FUNCTION = treduce_state_plus_int8);
COMMENT ON OPERATOR + (exact_state, int8) IS 'the state with one more row';
CREATE FUNCTION treduce_state_minus_int8(exact_state, int8) RETURNS exact_state
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_state_minus_int8(exact_state, int8)
    IS 'implementation of - operator';
CREATE OPERATOR - (
    LEFTARG = exact_state, RIGHTARG = int8, FUNCTION = treduce_state_minus_int8);
COMMENT ON OPERATOR - (exact_state, int8) IS 'the state without one of its rows';
CREATE FUNCTION treduce_state_plus_numeric(exact_state, numeric) RETURNS exact_state
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_state_plus_numeric(exact_state, numeric)
    IS 'implementation of + operator';
CREATE OPERATOR + (
    LEFTARG = exact_state, RIGHTARG = numeric, FUNCTION = treduce_state_plus_numeric);
COMMENT ON OPERATOR + (exact_state, numeric) IS 'the state with one more row';
CREATE FUNCTION treduce_state_minus_numeric(exact_state, numeric) RETURNS exact_state
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_state_minus_numeric(exact_state, numeric)
    IS 'implementation of - operator';
CREATE OPERATOR - (
    LEFTARG = exact_state, RIGHTARG = numeric, FUNCTION = treduce_state_minus_numeric);
COMMENT ON OPERATOR - (exact_state, numeric) IS 'the state without one of its rows';
CREATE FUNCTION treduce_spread_partial(bytea, bytea) RETURNS bytea
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION treduce_spread_partial(bytea, bytea)
    IS 'partial of a built-in variance, from the dot products that a shard sent';
CREATE FUNCTION treduce_spread_finish(bytea, bytea, regproc) RETURNS numeric
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION treduce_spread_finish(bytea, bytea, regproc)
    IS 'result of a built-in variance, from the dot products of all the shards';
CREATE AGGREGATE exact_cosine_similarity(y float8, x int8) (
    SFUNC = treduce_integer_pair_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_cosine_similarity_as_float8,
    MSFUNC = treduce_integer_pair_add, MINVFUNC = treduce_integer_pair_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_cosine_similarity_as_float8);
COMMENT ON AGGREGATE exact_cosine_similarity(y float8, x int8)
    IS 'exact cosine of the angle between two columns';
CREATE AGGREGATE exact_stats_state(y float8, x int8) (
    SFUNC = treduce_integer_pair_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_state_as_exact_state,
    MSFUNC = treduce_integer_pair_add, MINVFUNC = treduce_integer_pair_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_state_as_exact_state);
COMMENT ON AGGREGATE exact_stats_state(y float8, x int8)
    IS 'state that holds every statistic';
CREATE FUNCTION treduce_integer_y_pair_add(internal, y int8, x float8) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE SUPPORT treduce_load_support;
COMMENT ON FUNCTION treduce_integer_y_pair_add(internal, y int8, x float8)
    IS 'aggregate transition function';
CREATE FUNCTION treduce_integer_y_pair_remove(internal, y int8, x float8) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_integer_y_pair_remove(internal, y int8, x float8)
    IS 'aggregate inverse transition function';
CREATE FUNCTION treduce_integer_y_pair_carry(bytea, y int8, x float8) RETURNS bytea
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_integer_y_pair_carry(bytea, y int8, x float8)
    IS 'aggregate transition function';
CREATE AGGREGATE treduce_integer_y_pair_carrier(y int8, x float8) (
    SFUNC = treduce_integer_y_pair_carry, STYPE = bytea, PARALLEL = SAFE,
    COMBINEFUNC = treduce_carrier_combine);
COMMENT ON AGGREGATE treduce_integer_y_pair_carrier(y int8, x float8)
    IS 'serialized partial, in a form that Citus can push down';
CREATE AGGREGATE treduce_integer_y_pair_partial(y int8, x float8) (
    SFUNC = treduce_integer_y_pair_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_serialize);
COMMENT ON AGGREGATE treduce_integer_y_pair_partial(y int8, x float8)
    IS 'serialized partial';
CREATE AGGREGATE exact_covar_pop(y int8, x float8) (
    SFUNC = treduce_integer_y_pair_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_covar_pop_as_float8,
    MSFUNC = treduce_integer_y_pair_add, MINVFUNC = treduce_integer_y_pair_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_covar_pop_as_float8);
COMMENT ON AGGREGATE exact_covar_pop(y int8, x float8)
    IS 'exact population covariance';
CREATE AGGREGATE exact_covar_samp(y int8, x float8) (
    SFUNC = treduce_integer_y_pair_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_covar_samp_as_float8,
    MSFUNC = treduce_integer_y_pair_add, MINVFUNC = treduce_integer_y_pair_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_covar_samp_as_float8);
COMMENT ON AGGREGATE exact_covar_samp(y int8, x float8)
    IS 'exact sample covariance';
CREATE AGGREGATE exact_corr(y int8, x float8) (
    SFUNC = treduce_integer_y_pair_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_corr_as_float8,
    MSFUNC = treduce_integer_y_pair_add, MINVFUNC = treduce_integer_y_pair_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_corr_as_float8);
COMMENT ON AGGREGATE exact_corr(y int8, x float8)
    IS 'exact correlation coefficient';
CREATE AGGREGATE exact_regr_avgx(y int8, x float8) (
    SFUNC = treduce_integer_y_pair_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_regr_avgx_as_float8,
    MSFUNC = treduce_integer_y_pair_add, MINVFUNC = treduce_integer_y_pair_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_regr_avgx_as_float8);
COMMENT ON AGGREGATE exact_regr_avgx(y int8, x float8)
    IS 'exact mean of x';
CREATE AGGREGATE exact_regr_avgy(y int8, x float8) (
    SFUNC = treduce_integer_y_pair_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_regr_avgy_as_float8,
    MSFUNC = treduce_integer_y_pair_add, MINVFUNC = treduce_integer_y_pair_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_regr_avgy_as_float8);
COMMENT ON AGGREGATE exact_regr_avgy(y int8, x float8)
    IS 'exact mean of y';
CREATE AGGREGATE exact_regr_sxx(y int8, x float8) (
    SFUNC = treduce_integer_y_pair_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_regr_sxx_as_float8,
    MSFUNC = treduce_integer_y_pair_add, MINVFUNC = treduce_integer_y_pair_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_regr_sxx_as_float8);
COMMENT ON AGGREGATE exact_regr_sxx(y int8, x float8)
    IS 'exact sum of squared deviations of x';
CREATE AGGREGATE exact_regr_syy(y int8, x float8) (
    SFUNC = treduce_integer_y_pair_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_regr_syy_as_float8,
    MSFUNC = treduce_integer_y_pair_add, MINVFUNC = treduce_integer_y_pair_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_regr_syy_as_float8);
COMMENT ON AGGREGATE exact_regr_syy(y int8, x float8)
    IS 'exact sum of squared deviations of y';
CREATE AGGREGATE exact_regr_sxy(y int8, x float8) (
    SFUNC = treduce_integer_y_pair_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_regr_sxy_as_float8,
    MSFUNC = treduce_integer_y_pair_add, MINVFUNC = treduce_integer_y_pair_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_regr_sxy_as_float8);
COMMENT ON AGGREGATE exact_regr_sxy(y int8, x float8)
    IS 'exact sum of products of deviations';
CREATE AGGREGATE exact_regr_slope(y int8, x float8) (
    SFUNC = treduce_integer_y_pair_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_regr_slope_as_float8,
    MSFUNC = treduce_integer_y_pair_add, MINVFUNC = treduce_integer_y_pair_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_regr_slope_as_float8);
COMMENT ON AGGREGATE exact_regr_slope(y int8, x float8)
    IS 'exact slope of the least-squares line';
CREATE AGGREGATE exact_regr_intercept(y int8, x float8) (
    SFUNC = treduce_integer_y_pair_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_regr_intercept_as_float8,
    MSFUNC = treduce_integer_y_pair_add, MINVFUNC = treduce_integer_y_pair_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_regr_intercept_as_float8);
COMMENT ON AGGREGATE exact_regr_intercept(y int8, x float8)
    IS 'exact intercept of the least-squares line';
CREATE AGGREGATE exact_regr_r2(y int8, x float8) (
    SFUNC = treduce_integer_y_pair_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_regr_r2_as_float8,
    MSFUNC = treduce_integer_y_pair_add, MINVFUNC = treduce_integer_y_pair_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_regr_r2_as_float8);
COMMENT ON AGGREGATE exact_regr_r2(y int8, x float8)
    IS 'exact square of the correlation';
CREATE AGGREGATE exact_cosine_similarity(y int8, x float8) (
    SFUNC = treduce_integer_y_pair_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_cosine_similarity_as_float8,
    MSFUNC = treduce_integer_y_pair_add, MINVFUNC = treduce_integer_y_pair_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_cosine_similarity_as_float8);
COMMENT ON AGGREGATE exact_cosine_similarity(y int8, x float8)
    IS 'exact cosine of the angle between two columns';
CREATE AGGREGATE exact_stats_state(y int8, x float8) (
    SFUNC = treduce_integer_y_pair_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_state_as_exact_state,
    MSFUNC = treduce_integer_y_pair_add, MINVFUNC = treduce_integer_y_pair_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_state_as_exact_state);
COMMENT ON AGGREGATE exact_stats_state(y int8, x float8)
    IS 'state that holds every statistic';
CREATE FUNCTION treduce_integers_pair_add(internal, y int8, x int8) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE SUPPORT treduce_load_support;
COMMENT ON FUNCTION treduce_integers_pair_add(internal, y int8, x int8)
    IS 'aggregate transition function';
CREATE FUNCTION treduce_integers_pair_remove(internal, y int8, x int8) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_integers_pair_remove(internal, y int8, x int8)
    IS 'aggregate inverse transition function';
CREATE FUNCTION treduce_integers_pair_carry(bytea, y int8, x int8) RETURNS bytea
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_integers_pair_carry(bytea, y int8, x int8)
    IS 'aggregate transition function';
CREATE AGGREGATE treduce_integers_pair_carrier(y int8, x int8) (
    SFUNC = treduce_integers_pair_carry, STYPE = bytea, PARALLEL = SAFE,
    COMBINEFUNC = treduce_carrier_combine);
COMMENT ON AGGREGATE treduce_integers_pair_carrier(y int8, x int8)
    IS 'serialized partial, in a form that Citus can push down';
CREATE AGGREGATE treduce_integers_pair_partial(y int8, x int8) (
    SFUNC = treduce_integers_pair_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_serialize);
COMMENT ON AGGREGATE treduce_integers_pair_partial(y int8, x int8)
    IS 'serialized partial';
CREATE AGGREGATE exact_covar_pop(y int8, x int8) (
    SFUNC = treduce_integers_pair_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_covar_pop_as_float8,
    MSFUNC = treduce_integers_pair_add, MINVFUNC = treduce_integers_pair_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_covar_pop_as_float8);
COMMENT ON AGGREGATE exact_covar_pop(y int8, x int8)
    IS 'exact population covariance';
CREATE AGGREGATE exact_covar_samp(y int8, x int8) (
    SFUNC = treduce_integers_pair_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_covar_samp_as_float8,
    MSFUNC = treduce_integers_pair_add, MINVFUNC = treduce_integers_pair_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_covar_samp_as_float8);
COMMENT ON AGGREGATE exact_covar_samp(y int8, x int8)
    IS 'exact sample covariance';
CREATE AGGREGATE exact_corr(y int8, x int8) (
    SFUNC = treduce_integers_pair_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_corr_as_float8,
    MSFUNC = treduce_integers_pair_add, MINVFUNC = treduce_integers_pair_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_corr_as_float8);
COMMENT ON AGGREGATE exact_corr(y int8, x int8)
    IS 'exact correlation coefficient';
CREATE AGGREGATE exact_regr_avgx(y int8, x int8) (
    SFUNC = treduce_integers_pair_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_regr_avgx_as_float8,
    MSFUNC = treduce_integers_pair_add, MINVFUNC = treduce_integers_pair_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_regr_avgx_as_float8);
COMMENT ON AGGREGATE exact_regr_avgx(y int8, x int8)
    IS 'exact mean of x';
CREATE AGGREGATE exact_regr_avgy(y int8, x int8) (
    SFUNC = treduce_integers_pair_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_regr_avgy_as_float8,
    MSFUNC = treduce_integers_pair_add, MINVFUNC = treduce_integers_pair_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_regr_avgy_as_float8);
COMMENT ON AGGREGATE exact_regr_avgy(y int8, x int8)
    IS 'exact mean of y';
CREATE AGGREGATE exact_regr_sxx(y int8, x int8) (
    SFUNC = treduce_integers_pair_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_regr_sxx_as_float8,
    MSFUNC = treduce_integers_pair_add, MINVFUNC = treduce_integers_pair_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_regr_sxx_as_float8);
COMMENT ON AGGREGATE exact_regr_sxx(y int8, x int8)
    IS 'exact sum of squared deviations of x';
CREATE AGGREGATE exact_regr_syy(y int8, x int8) (
    SFUNC = treduce_integers_pair_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_regr_syy_as_float8,
    MSFUNC = treduce_integers_pair_add, MINVFUNC = treduce_integers_pair_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_regr_syy_as_float8);
COMMENT ON AGGREGATE exact_regr_syy(y int8, x int8)
    IS 'exact sum of squared deviations of y';
CREATE AGGREGATE exact_regr_sxy(y int8, x int8) (
    SFUNC = treduce_integers_pair_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_regr_sxy_as_float8,
    MSFUNC = treduce_integers_pair_add, MINVFUNC = treduce_integers_pair_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_regr_sxy_as_float8);
COMMENT ON AGGREGATE exact_regr_sxy(y int8, x int8)
    IS 'exact sum of products of deviations';
CREATE AGGREGATE exact_regr_slope(y int8, x int8) (
    SFUNC = treduce_integers_pair_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_regr_slope_as_float8,
    MSFUNC = treduce_integers_pair_add, MINVFUNC = treduce_integers_pair_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_regr_slope_as_float8);
COMMENT ON AGGREGATE exact_regr_slope(y int8, x int8)
    IS 'exact slope of the least-squares line';
CREATE AGGREGATE exact_regr_intercept(y int8, x int8) (
    SFUNC = treduce_integers_pair_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_regr_intercept_as_float8,
    MSFUNC = treduce_integers_pair_add, MINVFUNC = treduce_integers_pair_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_regr_intercept_as_float8);
COMMENT ON AGGREGATE exact_regr_intercept(y int8, x int8)
    IS 'exact intercept of the least-squares line';
CREATE AGGREGATE exact_regr_r2(y int8, x int8) (
    SFUNC = treduce_integers_pair_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_regr_r2_as_float8,
    MSFUNC = treduce_integers_pair_add, MINVFUNC = treduce_integers_pair_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_regr_r2_as_float8);
COMMENT ON AGGREGATE exact_regr_r2(y int8, x int8)
    IS 'exact square of the correlation';
CREATE AGGREGATE exact_cosine_similarity(y int8, x int8) (
    SFUNC = treduce_integers_pair_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_cosine_similarity_as_float8,
    MSFUNC = treduce_integers_pair_add, MINVFUNC = treduce_integers_pair_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_cosine_similarity_as_float8);
COMMENT ON AGGREGATE exact_cosine_similarity(y int8, x int8)
    IS 'exact cosine of the angle between two columns';
CREATE AGGREGATE exact_stats_state(y int8, x int8) (
    SFUNC = treduce_integers_pair_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_state_as_exact_state,
    MSFUNC = treduce_integers_pair_add, MINVFUNC = treduce_integers_pair_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_state_as_exact_state);
COMMENT ON AGGREGATE exact_stats_state(y int8, x int8)
    IS 'state that holds every statistic';
CREATE FUNCTION treduce_sum_int8_add(internal, x int8) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE SUPPORT treduce_load_support;
COMMENT ON FUNCTION treduce_sum_int8_add(internal, x int8)
    IS 'aggregate transition function';
CREATE FUNCTION treduce_sum_int8_remove(internal, x int8) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_sum_int8_remove(internal, x int8)
    IS 'aggregate inverse transition function';
CREATE FUNCTION treduce_sum_int8_carry(bytea, x int8) RETURNS bytea
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_sum_int8_carry(bytea, x int8)
    IS 'aggregate transition function';
CREATE AGGREGATE treduce_sum_int8_carrier(x int8) (
    SFUNC = treduce_sum_int8_carry, STYPE = bytea, PARALLEL = SAFE,
    COMBINEFUNC = treduce_carrier_combine);
COMMENT ON AGGREGATE treduce_sum_int8_carrier(x int8)
    IS 'serialized partial, in a form that Citus can push down';
CREATE AGGREGATE treduce_sum_int8_partial(x int8) (
    SFUNC = treduce_sum_int8_add, STYPE = internal, SSPACE = 192, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_serialize);
COMMENT ON AGGREGATE treduce_sum_int8_partial(x int8)
    IS 'serialized partial';
CREATE AGGREGATE exact_sum_state(x int8) (
    SFUNC = treduce_sum_int8_add, STYPE = internal, SSPACE = 192, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_state_as_exact_state,
    MSFUNC = treduce_sum_int8_add, MINVFUNC = treduce_sum_int8_remove,
    MSTYPE = internal, MSSPACE = 192, MFINALFUNC = treduce_state_as_exact_state);
COMMENT ON AGGREGATE exact_sum_state(x int8)
    IS 'state that holds count, sum and avg';
CREATE FUNCTION treduce_sum_numeric_add(internal, x numeric) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE SUPPORT treduce_load_support;
COMMENT ON FUNCTION treduce_sum_numeric_add(internal, x numeric)
    IS 'aggregate transition function';
CREATE FUNCTION treduce_sum_numeric_remove(internal, x numeric) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_sum_numeric_remove(internal, x numeric)
    IS 'aggregate inverse transition function';
CREATE FUNCTION treduce_sum_numeric_carry(bytea, x numeric) RETURNS bytea
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_sum_numeric_carry(bytea, x numeric)
    IS 'aggregate transition function';
CREATE AGGREGATE treduce_sum_numeric_carrier(x numeric) (
    SFUNC = treduce_sum_numeric_carry, STYPE = bytea, PARALLEL = SAFE,
    COMBINEFUNC = treduce_carrier_combine);
COMMENT ON AGGREGATE treduce_sum_numeric_carrier(x numeric)
    IS 'serialized partial, in a form that Citus can push down';
CREATE AGGREGATE treduce_sum_numeric_partial(x numeric) (
    SFUNC = treduce_sum_numeric_add, STYPE = internal, SSPACE = 192, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_serialize);
COMMENT ON AGGREGATE treduce_sum_numeric_partial(x numeric)
    IS 'serialized partial';
CREATE AGGREGATE exact_sum_state(x numeric) (
    SFUNC = treduce_sum_numeric_add, STYPE = internal, SSPACE = 192, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_state_as_exact_state,
    MSFUNC = treduce_sum_numeric_add, MINVFUNC = treduce_sum_numeric_remove,
    MSTYPE = internal, MSSPACE = 192, MFINALFUNC = treduce_state_as_exact_state);
COMMENT ON AGGREGATE exact_sum_state(x numeric)
    IS 'state that holds count, sum and avg';
CREATE FUNCTION treduce_stats_int8_add(internal, x int8) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE SUPPORT treduce_load_support;
COMMENT ON FUNCTION treduce_stats_int8_add(internal, x int8)
    IS 'aggregate transition function';
CREATE FUNCTION treduce_stats_int8_remove(internal, x int8) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_stats_int8_remove(internal, x int8)
    IS 'aggregate inverse transition function';
CREATE FUNCTION treduce_stats_int8_carry(bytea, x int8) RETURNS bytea
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_stats_int8_carry(bytea, x int8)
    IS 'aggregate transition function';
CREATE AGGREGATE treduce_stats_int8_carrier(x int8) (
    SFUNC = treduce_stats_int8_carry, STYPE = bytea, PARALLEL = SAFE,
    COMBINEFUNC = treduce_carrier_combine);
COMMENT ON AGGREGATE treduce_stats_int8_carrier(x int8)
    IS 'serialized partial, in a form that Citus can push down';
CREATE AGGREGATE treduce_stats_int8_partial(x int8) (
    SFUNC = treduce_stats_int8_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_serialize);
COMMENT ON AGGREGATE treduce_stats_int8_partial(x int8)
    IS 'serialized partial';
CREATE AGGREGATE exact_stats_state(x int8) (
    SFUNC = treduce_stats_int8_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_state_as_exact_state,
    MSFUNC = treduce_stats_int8_add, MINVFUNC = treduce_stats_int8_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_state_as_exact_state);
COMMENT ON AGGREGATE exact_stats_state(x int8)
    IS 'state that holds every statistic';
CREATE FUNCTION treduce_stats_numeric_add(internal, x numeric) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE SUPPORT treduce_load_support;
COMMENT ON FUNCTION treduce_stats_numeric_add(internal, x numeric)
    IS 'aggregate transition function';
CREATE FUNCTION treduce_stats_numeric_remove(internal, x numeric) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_stats_numeric_remove(internal, x numeric)
    IS 'aggregate inverse transition function';
CREATE FUNCTION treduce_stats_numeric_carry(bytea, x numeric) RETURNS bytea
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_stats_numeric_carry(bytea, x numeric)
    IS 'aggregate transition function';
CREATE AGGREGATE treduce_stats_numeric_carrier(x numeric) (
    SFUNC = treduce_stats_numeric_carry, STYPE = bytea, PARALLEL = SAFE,
    COMBINEFUNC = treduce_carrier_combine);
COMMENT ON AGGREGATE treduce_stats_numeric_carrier(x numeric)
    IS 'serialized partial, in a form that Citus can push down';
CREATE AGGREGATE treduce_stats_numeric_partial(x numeric) (
    SFUNC = treduce_stats_numeric_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_serialize);
COMMENT ON AGGREGATE treduce_stats_numeric_partial(x numeric)
    IS 'serialized partial';
CREATE AGGREGATE exact_stats_state(x numeric) (
    SFUNC = treduce_stats_numeric_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_state_as_exact_state,
    MSFUNC = treduce_stats_numeric_add, MINVFUNC = treduce_stats_numeric_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_state_as_exact_state);
COMMENT ON AGGREGATE exact_stats_state(x numeric)
    IS 'state that holds every statistic';
CREATE FUNCTION treduce_moments_int8_add(internal, x int8) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE SUPPORT treduce_load_support;
COMMENT ON FUNCTION treduce_moments_int8_add(internal, x int8)
    IS 'aggregate transition function';
CREATE FUNCTION treduce_moments_int8_remove(internal, x int8) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_moments_int8_remove(internal, x int8)
    IS 'aggregate inverse transition function';
CREATE FUNCTION treduce_moments_int8_carry(bytea, x int8) RETURNS bytea
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_moments_int8_carry(bytea, x int8)
    IS 'aggregate transition function';
CREATE AGGREGATE treduce_moments_int8_carrier(x int8) (
    SFUNC = treduce_moments_int8_carry, STYPE = bytea, PARALLEL = SAFE,
    COMBINEFUNC = treduce_carrier_combine);
COMMENT ON AGGREGATE treduce_moments_int8_carrier(x int8)
    IS 'serialized partial, in a form that Citus can push down';
CREATE AGGREGATE treduce_moments_int8_partial(x int8) (
    SFUNC = treduce_moments_int8_add, STYPE = internal, SSPACE = 384, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_serialize);
COMMENT ON AGGREGATE treduce_moments_int8_partial(x int8)
    IS 'serialized partial';
CREATE AGGREGATE exact_moments_state(x int8) (
    SFUNC = treduce_moments_int8_add, STYPE = internal, SSPACE = 384, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_state_as_exact_state,
    MSFUNC = treduce_moments_int8_add, MINVFUNC = treduce_moments_int8_remove,
    MSTYPE = internal, MSSPACE = 384, MFINALFUNC = treduce_state_as_exact_state);
COMMENT ON AGGREGATE exact_moments_state(x int8)
    IS 'state that also holds skewness and kurtosis';
CREATE FUNCTION treduce_moments_numeric_add(internal, x numeric) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE SUPPORT treduce_load_support;
COMMENT ON FUNCTION treduce_moments_numeric_add(internal, x numeric)
    IS 'aggregate transition function';
CREATE FUNCTION treduce_moments_numeric_remove(internal, x numeric) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_moments_numeric_remove(internal, x numeric)
    IS 'aggregate inverse transition function';
CREATE FUNCTION treduce_moments_numeric_carry(bytea, x numeric) RETURNS bytea
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_moments_numeric_carry(bytea, x numeric)
    IS 'aggregate transition function';
CREATE AGGREGATE treduce_moments_numeric_carrier(x numeric) (
    SFUNC = treduce_moments_numeric_carry, STYPE = bytea, PARALLEL = SAFE,
    COMBINEFUNC = treduce_carrier_combine);
COMMENT ON AGGREGATE treduce_moments_numeric_carrier(x numeric)
    IS 'serialized partial, in a form that Citus can push down';
CREATE AGGREGATE treduce_moments_numeric_partial(x numeric) (
    SFUNC = treduce_moments_numeric_add, STYPE = internal, SSPACE = 384, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_serialize);
COMMENT ON AGGREGATE treduce_moments_numeric_partial(x numeric)
    IS 'serialized partial';
CREATE AGGREGATE exact_moments_state(x numeric) (
    SFUNC = treduce_moments_numeric_add, STYPE = internal, SSPACE = 384, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_state_as_exact_state,
    MSFUNC = treduce_moments_numeric_add, MINVFUNC = treduce_moments_numeric_remove,
    MSTYPE = internal, MSSPACE = 384, MFINALFUNC = treduce_state_as_exact_state);
COMMENT ON AGGREGATE exact_moments_state(x numeric)
    IS 'state that also holds skewness and kurtosis';

-- Percentiles, series and matrices

-- A composite type is a relation too.  Only so can it go into pg_catalog, if that is our schema.
SET LOCAL allow_system_table_mods = on;
CREATE TYPE exact_fit AS (
    n bigint, coefficients float8[], standard_errors float8[], r2 float8, residual_stddev float8);
SET LOCAL allow_system_table_mods TO DEFAULT;
COMMENT ON TYPE exact_fit IS 'result of exact_least_squares, with the intercept first';

CREATE FUNCTION treduce_median_add(internal, x float8) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE SUPPORT treduce_load_support;
COMMENT ON FUNCTION treduce_median_add(internal, x float8)
    IS 'aggregate transition function';
CREATE FUNCTION treduce_median_remove(internal, x float8) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_median_remove(internal, x float8)
    IS 'aggregate inverse transition function';
CREATE FUNCTION treduce_median_carry(bytea, x float8) RETURNS bytea
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_median_carry(bytea, x float8)
    IS 'aggregate transition function';
CREATE AGGREGATE treduce_median_carrier(x float8) (
    SFUNC = treduce_median_carry, STYPE = bytea, PARALLEL = SAFE,
    COMBINEFUNC = treduce_carrier_combine);
COMMENT ON AGGREGATE treduce_median_carrier(x float8)
    IS 'serialized partial, in a form that Citus can push down';
CREATE AGGREGATE treduce_median_partial(x float8) (
    SFUNC = treduce_median_add, STYPE = internal, SSPACE = 1024, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_serialize);
COMMENT ON AGGREGATE treduce_median_partial(x float8)
    IS 'serialized partial';
CREATE FUNCTION treduce_median_as_float8(internal) RETURNS float8
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE STRICT;
COMMENT ON FUNCTION treduce_median_as_float8(internal)
    IS 'aggregate final function';
CREATE AGGREGATE exact_median(x float8) (
    SFUNC = treduce_median_add, STYPE = internal, SSPACE = 1024, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_median_as_float8,
    MSFUNC = treduce_median_add, MINVFUNC = treduce_median_remove,
    MSTYPE = internal, MSSPACE = 1024, MFINALFUNC = treduce_median_as_float8);
COMMENT ON AGGREGATE exact_median(x float8)
    IS 'exact median';

CREATE FUNCTION treduce_percentile_add(internal, x float8, p float8) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE SUPPORT treduce_load_support;
COMMENT ON FUNCTION treduce_percentile_add(internal, x float8, p float8)
    IS 'aggregate transition function';
CREATE FUNCTION treduce_percentile_remove(internal, x float8, p float8) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_percentile_remove(internal, x float8, p float8)
    IS 'aggregate inverse transition function';
CREATE FUNCTION treduce_percentile_carry(bytea, x float8, p float8) RETURNS bytea
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_percentile_carry(bytea, x float8, p float8)
    IS 'aggregate transition function';
CREATE AGGREGATE treduce_percentile_carrier(x float8, p float8) (
    SFUNC = treduce_percentile_carry, STYPE = bytea, PARALLEL = SAFE,
    COMBINEFUNC = treduce_carrier_combine);
COMMENT ON AGGREGATE treduce_percentile_carrier(x float8, p float8)
    IS 'serialized partial, in a form that Citus can push down';
CREATE AGGREGATE treduce_percentile_partial(x float8, p float8) (
    SFUNC = treduce_percentile_add, STYPE = internal, SSPACE = 1024, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_serialize);
COMMENT ON AGGREGATE treduce_percentile_partial(x float8, p float8)
    IS 'serialized partial';
CREATE FUNCTION treduce_percentile_as_float8(internal) RETURNS float8
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE STRICT;
COMMENT ON FUNCTION treduce_percentile_as_float8(internal)
    IS 'aggregate final function';
CREATE AGGREGATE exact_percentile(x float8, p float8) (
    SFUNC = treduce_percentile_add, STYPE = internal, SSPACE = 1024, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_percentile_as_float8,
    MSFUNC = treduce_percentile_add, MINVFUNC = treduce_percentile_remove,
    MSTYPE = internal, MSSPACE = 1024, MFINALFUNC = treduce_percentile_as_float8);
COMMENT ON AGGREGATE exact_percentile(x float8, p float8)
    IS 'exact continuous percentile';

CREATE FUNCTION treduce_percentiles_add(internal, x float8, p float8[]) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE SUPPORT treduce_load_support;
COMMENT ON FUNCTION treduce_percentiles_add(internal, x float8, p float8[])
    IS 'aggregate transition function';
CREATE FUNCTION treduce_percentiles_remove(internal, x float8, p float8[]) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_percentiles_remove(internal, x float8, p float8[])
    IS 'aggregate inverse transition function';
CREATE FUNCTION treduce_percentiles_carry(bytea, x float8, p float8[]) RETURNS bytea
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_percentiles_carry(bytea, x float8, p float8[])
    IS 'aggregate transition function';
CREATE AGGREGATE treduce_percentiles_carrier(x float8, p float8[]) (
    SFUNC = treduce_percentiles_carry, STYPE = bytea, PARALLEL = SAFE,
    COMBINEFUNC = treduce_carrier_combine);
COMMENT ON AGGREGATE treduce_percentiles_carrier(x float8, p float8[])
    IS 'serialized partial, in a form that Citus can push down';
CREATE AGGREGATE treduce_percentiles_partial(x float8, p float8[]) (
    SFUNC = treduce_percentiles_add, STYPE = internal, SSPACE = 1024, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_serialize);
COMMENT ON AGGREGATE treduce_percentiles_partial(x float8, p float8[])
    IS 'serialized partial';
CREATE FUNCTION treduce_percentile_as_float8_array(internal) RETURNS float8[]
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE STRICT;
COMMENT ON FUNCTION treduce_percentile_as_float8_array(internal)
    IS 'aggregate final function';
CREATE AGGREGATE exact_percentile(x float8, p float8[]) (
    SFUNC = treduce_percentiles_add, STYPE = internal, SSPACE = 1024, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_percentile_as_float8_array,
    MSFUNC = treduce_percentiles_add, MINVFUNC = treduce_percentiles_remove,
    MSTYPE = internal, MSSPACE = 1024, MFINALFUNC = treduce_percentile_as_float8_array);
COMMENT ON AGGREGATE exact_percentile(x float8, p float8[])
    IS 'exact continuous percentiles';

CREATE FUNCTION treduce_series_timestamptz_add(internal, x float8, at timestamptz) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE SUPPORT treduce_load_support;
COMMENT ON FUNCTION treduce_series_timestamptz_add(internal, x float8, at timestamptz)
    IS 'aggregate transition function';
CREATE FUNCTION treduce_series_timestamptz_remove(internal, x float8, at timestamptz) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_series_timestamptz_remove(internal, x float8, at timestamptz)
    IS 'aggregate inverse transition function';
CREATE FUNCTION treduce_series_timestamptz_carry(bytea, x float8, at timestamptz) RETURNS bytea
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_series_timestamptz_carry(bytea, x float8, at timestamptz)
    IS 'aggregate transition function';
CREATE AGGREGATE treduce_series_timestamptz_carrier(x float8, at timestamptz) (
    SFUNC = treduce_series_timestamptz_carry, STYPE = bytea, PARALLEL = SAFE,
    COMBINEFUNC = treduce_carrier_combine);
COMMENT ON AGGREGATE treduce_series_timestamptz_carrier(x float8, at timestamptz)
    IS 'serialized partial, in a form that Citus can push down';
CREATE AGGREGATE treduce_series_timestamptz_partial(x float8, at timestamptz) (
    SFUNC = treduce_series_timestamptz_add, STYPE = internal, SSPACE = 2048, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_serialize);
COMMENT ON AGGREGATE treduce_series_timestamptz_partial(x float8, at timestamptz)
    IS 'serialized partial';
CREATE FUNCTION treduce_integral_as_float8(internal) RETURNS float8
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE STRICT;
COMMENT ON FUNCTION treduce_integral_as_float8(internal)
    IS 'aggregate final function';
CREATE AGGREGATE exact_integral(x float8, at timestamptz) (
    SFUNC = treduce_series_timestamptz_add, STYPE = internal, SSPACE = 2048, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_integral_as_float8,
    MSFUNC = treduce_series_timestamptz_add, MINVFUNC = treduce_series_timestamptz_remove,
    MSTYPE = internal, MSSPACE = 2048, MFINALFUNC = treduce_integral_as_float8);
COMMENT ON AGGREGATE exact_integral(x float8, at timestamptz)
    IS 'exact area under a series, in its unit times seconds';
CREATE FUNCTION treduce_time_weighted_avg_as_float8(internal) RETURNS float8
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE STRICT;
COMMENT ON FUNCTION treduce_time_weighted_avg_as_float8(internal)
    IS 'aggregate final function';
CREATE AGGREGATE exact_time_weighted_avg(x float8, at timestamptz) (
    SFUNC = treduce_series_timestamptz_add, STYPE = internal, SSPACE = 2048, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_time_weighted_avg_as_float8,
    MSFUNC = treduce_series_timestamptz_add, MINVFUNC = treduce_series_timestamptz_remove,
    MSTYPE = internal, MSSPACE = 2048, MFINALFUNC = treduce_time_weighted_avg_as_float8);
COMMENT ON AGGREGATE exact_time_weighted_avg(x float8, at timestamptz)
    IS 'exact time-weighted mean';
CREATE FUNCTION treduce_counter_delta_as_float8(internal) RETURNS float8
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE STRICT;
COMMENT ON FUNCTION treduce_counter_delta_as_float8(internal)
    IS 'aggregate final function';
CREATE AGGREGATE exact_counter_delta(x float8, at timestamptz) (
    SFUNC = treduce_series_timestamptz_add, STYPE = internal, SSPACE = 2048, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_counter_delta_as_float8,
    MSFUNC = treduce_series_timestamptz_add, MINVFUNC = treduce_series_timestamptz_remove,
    MSTYPE = internal, MSSPACE = 2048, MFINALFUNC = treduce_counter_delta_as_float8);
COMMENT ON AGGREGATE exact_counter_delta(x float8, at timestamptz)
    IS 'exact increase of a counter that may be reset';

CREATE FUNCTION treduce_method_timestamptz_add(internal, x float8, at timestamptz, method text) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE SUPPORT treduce_load_support;
COMMENT ON FUNCTION treduce_method_timestamptz_add(internal, x float8, at timestamptz, method text)
    IS 'aggregate transition function';
CREATE FUNCTION treduce_method_timestamptz_remove(internal, x float8, at timestamptz, method text) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_method_timestamptz_remove(internal, x float8, at timestamptz, method text)
    IS 'aggregate inverse transition function';
CREATE FUNCTION treduce_method_timestamptz_carry(bytea, x float8, at timestamptz, method text) RETURNS bytea
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_method_timestamptz_carry(bytea, x float8, at timestamptz, method text)
    IS 'aggregate transition function';
CREATE AGGREGATE treduce_method_timestamptz_carrier(x float8, at timestamptz, method text) (
    SFUNC = treduce_method_timestamptz_carry, STYPE = bytea, PARALLEL = SAFE,
    COMBINEFUNC = treduce_carrier_combine);
COMMENT ON AGGREGATE treduce_method_timestamptz_carrier(x float8, at timestamptz, method text)
    IS 'serialized partial, in a form that Citus can push down';
CREATE AGGREGATE treduce_method_timestamptz_partial(x float8, at timestamptz, method text) (
    SFUNC = treduce_method_timestamptz_add, STYPE = internal, SSPACE = 2048, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_serialize);
COMMENT ON AGGREGATE treduce_method_timestamptz_partial(x float8, at timestamptz, method text)
    IS 'serialized partial';
CREATE AGGREGATE exact_integral(x float8, at timestamptz, method text) (
    SFUNC = treduce_method_timestamptz_add, STYPE = internal, SSPACE = 2048, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_integral_as_float8,
    MSFUNC = treduce_method_timestamptz_add, MINVFUNC = treduce_method_timestamptz_remove,
    MSTYPE = internal, MSSPACE = 2048, MFINALFUNC = treduce_integral_as_float8);
COMMENT ON AGGREGATE exact_integral(x float8, at timestamptz, method text)
    IS 'exact area under a series, in its unit times seconds';
CREATE AGGREGATE exact_time_weighted_avg(x float8, at timestamptz, method text) (
    SFUNC = treduce_method_timestamptz_add, STYPE = internal, SSPACE = 2048, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_time_weighted_avg_as_float8,
    MSFUNC = treduce_method_timestamptz_add, MINVFUNC = treduce_method_timestamptz_remove,
    MSTYPE = internal, MSSPACE = 2048, MFINALFUNC = treduce_time_weighted_avg_as_float8);
COMMENT ON AGGREGATE exact_time_weighted_avg(x float8, at timestamptz, method text)
    IS 'exact time-weighted mean';

CREATE FUNCTION treduce_series_timestamp_add(internal, x float8, at timestamp) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE SUPPORT treduce_load_support;
COMMENT ON FUNCTION treduce_series_timestamp_add(internal, x float8, at timestamp)
    IS 'aggregate transition function';
CREATE FUNCTION treduce_series_timestamp_remove(internal, x float8, at timestamp) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_series_timestamp_remove(internal, x float8, at timestamp)
    IS 'aggregate inverse transition function';
CREATE FUNCTION treduce_series_timestamp_carry(bytea, x float8, at timestamp) RETURNS bytea
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_series_timestamp_carry(bytea, x float8, at timestamp)
    IS 'aggregate transition function';
CREATE AGGREGATE treduce_series_timestamp_carrier(x float8, at timestamp) (
    SFUNC = treduce_series_timestamp_carry, STYPE = bytea, PARALLEL = SAFE,
    COMBINEFUNC = treduce_carrier_combine);
COMMENT ON AGGREGATE treduce_series_timestamp_carrier(x float8, at timestamp)
    IS 'serialized partial, in a form that Citus can push down';
CREATE AGGREGATE treduce_series_timestamp_partial(x float8, at timestamp) (
    SFUNC = treduce_series_timestamp_add, STYPE = internal, SSPACE = 2048, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_serialize);
COMMENT ON AGGREGATE treduce_series_timestamp_partial(x float8, at timestamp)
    IS 'serialized partial';
CREATE AGGREGATE exact_integral(x float8, at timestamp) (
    SFUNC = treduce_series_timestamp_add, STYPE = internal, SSPACE = 2048, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_integral_as_float8,
    MSFUNC = treduce_series_timestamp_add, MINVFUNC = treduce_series_timestamp_remove,
    MSTYPE = internal, MSSPACE = 2048, MFINALFUNC = treduce_integral_as_float8);
COMMENT ON AGGREGATE exact_integral(x float8, at timestamp)
    IS 'exact area under a series, in its unit times seconds';
CREATE AGGREGATE exact_time_weighted_avg(x float8, at timestamp) (
    SFUNC = treduce_series_timestamp_add, STYPE = internal, SSPACE = 2048, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_time_weighted_avg_as_float8,
    MSFUNC = treduce_series_timestamp_add, MINVFUNC = treduce_series_timestamp_remove,
    MSTYPE = internal, MSSPACE = 2048, MFINALFUNC = treduce_time_weighted_avg_as_float8);
COMMENT ON AGGREGATE exact_time_weighted_avg(x float8, at timestamp)
    IS 'exact time-weighted mean';
CREATE AGGREGATE exact_counter_delta(x float8, at timestamp) (
    SFUNC = treduce_series_timestamp_add, STYPE = internal, SSPACE = 2048, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_counter_delta_as_float8,
    MSFUNC = treduce_series_timestamp_add, MINVFUNC = treduce_series_timestamp_remove,
    MSTYPE = internal, MSSPACE = 2048, MFINALFUNC = treduce_counter_delta_as_float8);
COMMENT ON AGGREGATE exact_counter_delta(x float8, at timestamp)
    IS 'exact increase of a counter that may be reset';

CREATE FUNCTION treduce_method_timestamp_add(internal, x float8, at timestamp, method text) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE SUPPORT treduce_load_support;
COMMENT ON FUNCTION treduce_method_timestamp_add(internal, x float8, at timestamp, method text)
    IS 'aggregate transition function';
CREATE FUNCTION treduce_method_timestamp_remove(internal, x float8, at timestamp, method text) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_method_timestamp_remove(internal, x float8, at timestamp, method text)
    IS 'aggregate inverse transition function';
CREATE FUNCTION treduce_method_timestamp_carry(bytea, x float8, at timestamp, method text) RETURNS bytea
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_method_timestamp_carry(bytea, x float8, at timestamp, method text)
    IS 'aggregate transition function';
CREATE AGGREGATE treduce_method_timestamp_carrier(x float8, at timestamp, method text) (
    SFUNC = treduce_method_timestamp_carry, STYPE = bytea, PARALLEL = SAFE,
    COMBINEFUNC = treduce_carrier_combine);
COMMENT ON AGGREGATE treduce_method_timestamp_carrier(x float8, at timestamp, method text)
    IS 'serialized partial, in a form that Citus can push down';
CREATE AGGREGATE treduce_method_timestamp_partial(x float8, at timestamp, method text) (
    SFUNC = treduce_method_timestamp_add, STYPE = internal, SSPACE = 2048, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_serialize);
COMMENT ON AGGREGATE treduce_method_timestamp_partial(x float8, at timestamp, method text)
    IS 'serialized partial';
CREATE AGGREGATE exact_integral(x float8, at timestamp, method text) (
    SFUNC = treduce_method_timestamp_add, STYPE = internal, SSPACE = 2048, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_integral_as_float8,
    MSFUNC = treduce_method_timestamp_add, MINVFUNC = treduce_method_timestamp_remove,
    MSTYPE = internal, MSSPACE = 2048, MFINALFUNC = treduce_integral_as_float8);
COMMENT ON AGGREGATE exact_integral(x float8, at timestamp, method text)
    IS 'exact area under a series, in its unit times seconds';
CREATE AGGREGATE exact_time_weighted_avg(x float8, at timestamp, method text) (
    SFUNC = treduce_method_timestamp_add, STYPE = internal, SSPACE = 2048, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_time_weighted_avg_as_float8,
    MSFUNC = treduce_method_timestamp_add, MINVFUNC = treduce_method_timestamp_remove,
    MSTYPE = internal, MSSPACE = 2048, MFINALFUNC = treduce_time_weighted_avg_as_float8);
COMMENT ON AGGREGATE exact_time_weighted_avg(x float8, at timestamp, method text)
    IS 'exact time-weighted mean';

CREATE FUNCTION treduce_ends_timestamptz_add(internal, x float8, at timestamptz) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE SUPPORT treduce_load_support;
COMMENT ON FUNCTION treduce_ends_timestamptz_add(internal, x float8, at timestamptz)
    IS 'aggregate transition function';
CREATE FUNCTION treduce_ends_timestamptz_carry(bytea, x float8, at timestamptz) RETURNS bytea
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_ends_timestamptz_carry(bytea, x float8, at timestamptz)
    IS 'aggregate transition function';
CREATE AGGREGATE treduce_ends_timestamptz_carrier(x float8, at timestamptz) (
    SFUNC = treduce_ends_timestamptz_carry, STYPE = bytea, PARALLEL = SAFE,
    COMBINEFUNC = treduce_carrier_combine);
COMMENT ON AGGREGATE treduce_ends_timestamptz_carrier(x float8, at timestamptz)
    IS 'serialized partial, in a form that Citus can push down';
CREATE AGGREGATE treduce_ends_timestamptz_partial(x float8, at timestamptz) (
    SFUNC = treduce_ends_timestamptz_add, STYPE = internal, SSPACE = 64, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_serialize);
COMMENT ON AGGREGATE treduce_ends_timestamptz_partial(x float8, at timestamptz)
    IS 'serialized partial';
CREATE FUNCTION treduce_first_as_float8(internal) RETURNS float8
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE STRICT;
COMMENT ON FUNCTION treduce_first_as_float8(internal)
    IS 'aggregate final function';
CREATE AGGREGATE exact_first(x float8, at timestamptz) (
    SFUNC = treduce_ends_timestamptz_add, STYPE = internal, SSPACE = 64, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_first_as_float8);
COMMENT ON AGGREGATE exact_first(x float8, at timestamptz)
    IS 'value of the earliest row';
CREATE FUNCTION treduce_last_as_float8(internal) RETURNS float8
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE STRICT;
COMMENT ON FUNCTION treduce_last_as_float8(internal)
    IS 'aggregate final function';
CREATE AGGREGATE exact_last(x float8, at timestamptz) (
    SFUNC = treduce_ends_timestamptz_add, STYPE = internal, SSPACE = 64, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_last_as_float8);
COMMENT ON AGGREGATE exact_last(x float8, at timestamptz)
    IS 'value of the latest row';

CREATE FUNCTION treduce_ends_timestamp_add(internal, x float8, at timestamp) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE SUPPORT treduce_load_support;
COMMENT ON FUNCTION treduce_ends_timestamp_add(internal, x float8, at timestamp)
    IS 'aggregate transition function';
CREATE FUNCTION treduce_ends_timestamp_carry(bytea, x float8, at timestamp) RETURNS bytea
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_ends_timestamp_carry(bytea, x float8, at timestamp)
    IS 'aggregate transition function';
CREATE AGGREGATE treduce_ends_timestamp_carrier(x float8, at timestamp) (
    SFUNC = treduce_ends_timestamp_carry, STYPE = bytea, PARALLEL = SAFE,
    COMBINEFUNC = treduce_carrier_combine);
COMMENT ON AGGREGATE treduce_ends_timestamp_carrier(x float8, at timestamp)
    IS 'serialized partial, in a form that Citus can push down';
CREATE AGGREGATE treduce_ends_timestamp_partial(x float8, at timestamp) (
    SFUNC = treduce_ends_timestamp_add, STYPE = internal, SSPACE = 64, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_serialize);
COMMENT ON AGGREGATE treduce_ends_timestamp_partial(x float8, at timestamp)
    IS 'serialized partial';
CREATE AGGREGATE exact_first(x float8, at timestamp) (
    SFUNC = treduce_ends_timestamp_add, STYPE = internal, SSPACE = 64, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_first_as_float8);
COMMENT ON AGGREGATE exact_first(x float8, at timestamp)
    IS 'value of the earliest row';
CREATE AGGREGATE exact_last(x float8, at timestamp) (
    SFUNC = treduce_ends_timestamp_add, STYPE = internal, SSPACE = 64, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_last_as_float8);
COMMENT ON AGGREGATE exact_last(x float8, at timestamp)
    IS 'value of the latest row';

CREATE FUNCTION treduce_covar_pop_as_float8_array(internal) RETURNS float8[]
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE STRICT;
COMMENT ON FUNCTION treduce_covar_pop_as_float8_array(internal)
    IS 'aggregate final function';
CREATE AGGREGATE exact_covar_pop_matrix(state exact_state) (
    SFUNC = treduce_merge_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_covar_pop_as_float8_array,
    MSFUNC = treduce_merge_add, MINVFUNC = treduce_merge_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_covar_pop_as_float8_array);
COMMENT ON AGGREGATE exact_covar_pop_matrix(state exact_state)
    IS 'exact population covariance of every two elements';
CREATE FUNCTION treduce_covar_samp_as_float8_array(internal) RETURNS float8[]
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE STRICT;
COMMENT ON FUNCTION treduce_covar_samp_as_float8_array(internal)
    IS 'aggregate final function';
CREATE AGGREGATE exact_covar_samp_matrix(state exact_state) (
    SFUNC = treduce_merge_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_covar_samp_as_float8_array,
    MSFUNC = treduce_merge_add, MINVFUNC = treduce_merge_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_covar_samp_as_float8_array);
COMMENT ON AGGREGATE exact_covar_samp_matrix(state exact_state)
    IS 'exact sample covariance of every two elements';
CREATE FUNCTION treduce_corr_as_float8_array(internal) RETURNS float8[]
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE STRICT;
COMMENT ON FUNCTION treduce_corr_as_float8_array(internal)
    IS 'aggregate final function';
CREATE AGGREGATE exact_corr_matrix(state exact_state) (
    SFUNC = treduce_merge_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_corr_as_float8_array,
    MSFUNC = treduce_merge_add, MINVFUNC = treduce_merge_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_corr_as_float8_array);
COMMENT ON AGGREGATE exact_corr_matrix(state exact_state)
    IS 'exact correlation coefficient of every two elements';
CREATE FUNCTION treduce_least_squares_as_exact_fit(internal) RETURNS exact_fit
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE STRICT;
COMMENT ON FUNCTION treduce_least_squares_as_exact_fit(internal)
    IS 'aggregate final function';
CREATE AGGREGATE exact_least_squares(state exact_state) (
    SFUNC = treduce_merge_add, STYPE = internal, SSPACE = 256, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_least_squares_as_exact_fit,
    MSFUNC = treduce_merge_add, MINVFUNC = treduce_merge_remove,
    MSTYPE = internal, MSSPACE = 256, MFINALFUNC = treduce_least_squares_as_exact_fit);
COMMENT ON AGGREGATE exact_least_squares(state exact_state)
    IS 'exact linear regression on several columns';

CREATE FUNCTION treduce_matrix_add(internal, a float8[]) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE SUPPORT treduce_load_support;
COMMENT ON FUNCTION treduce_matrix_add(internal, a float8[])
    IS 'aggregate transition function';
CREATE FUNCTION treduce_matrix_remove(internal, a float8[]) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_matrix_remove(internal, a float8[])
    IS 'aggregate inverse transition function';
CREATE FUNCTION treduce_matrix_carry(bytea, a float8[]) RETURNS bytea
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_matrix_carry(bytea, a float8[])
    IS 'aggregate transition function';
CREATE AGGREGATE treduce_matrix_carrier(a float8[]) (
    SFUNC = treduce_matrix_carry, STYPE = bytea, PARALLEL = SAFE,
    COMBINEFUNC = treduce_carrier_combine);
COMMENT ON AGGREGATE treduce_matrix_carrier(a float8[])
    IS 'serialized partial, in a form that Citus can push down';
CREATE AGGREGATE treduce_matrix_partial(a float8[]) (
    SFUNC = treduce_matrix_add, STYPE = internal, SSPACE = 16384, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_serialize);
COMMENT ON AGGREGATE treduce_matrix_partial(a float8[])
    IS 'serialized partial';
CREATE AGGREGATE exact_covar_pop_matrix(a float8[]) (
    SFUNC = treduce_matrix_add, STYPE = internal, SSPACE = 16384, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_covar_pop_as_float8_array,
    MSFUNC = treduce_matrix_add, MINVFUNC = treduce_matrix_remove,
    MSTYPE = internal, MSSPACE = 16384, MFINALFUNC = treduce_covar_pop_as_float8_array);
COMMENT ON AGGREGATE exact_covar_pop_matrix(a float8[])
    IS 'exact population covariance of every two elements';
CREATE AGGREGATE exact_covar_samp_matrix(a float8[]) (
    SFUNC = treduce_matrix_add, STYPE = internal, SSPACE = 16384, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_covar_samp_as_float8_array,
    MSFUNC = treduce_matrix_add, MINVFUNC = treduce_matrix_remove,
    MSTYPE = internal, MSSPACE = 16384, MFINALFUNC = treduce_covar_samp_as_float8_array);
COMMENT ON AGGREGATE exact_covar_samp_matrix(a float8[])
    IS 'exact sample covariance of every two elements';
CREATE AGGREGATE exact_corr_matrix(a float8[]) (
    SFUNC = treduce_matrix_add, STYPE = internal, SSPACE = 16384, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_corr_as_float8_array,
    MSFUNC = treduce_matrix_add, MINVFUNC = treduce_matrix_remove,
    MSTYPE = internal, MSSPACE = 16384, MFINALFUNC = treduce_corr_as_float8_array);
COMMENT ON AGGREGATE exact_corr_matrix(a float8[])
    IS 'exact correlation coefficient of every two elements';
CREATE AGGREGATE exact_matrix_state(a float8[]) (
    SFUNC = treduce_matrix_add, STYPE = internal, SSPACE = 16384, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_state_as_exact_state,
    MSFUNC = treduce_matrix_add, MINVFUNC = treduce_matrix_remove,
    MSTYPE = internal, MSSPACE = 16384, MFINALFUNC = treduce_state_as_exact_state);
COMMENT ON AGGREGATE exact_matrix_state(a float8[])
    IS 'state that holds the matrices and the fit';

CREATE FUNCTION treduce_fit_add(internal, y float8, x float8[]) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE SUPPORT treduce_load_support;
COMMENT ON FUNCTION treduce_fit_add(internal, y float8, x float8[])
    IS 'aggregate transition function';
CREATE FUNCTION treduce_fit_remove(internal, y float8, x float8[]) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_fit_remove(internal, y float8, x float8[])
    IS 'aggregate inverse transition function';
CREATE FUNCTION treduce_fit_carry(bytea, y float8, x float8[]) RETURNS bytea
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_fit_carry(bytea, y float8, x float8[])
    IS 'aggregate transition function';
CREATE AGGREGATE treduce_fit_carrier(y float8, x float8[]) (
    SFUNC = treduce_fit_carry, STYPE = bytea, PARALLEL = SAFE,
    COMBINEFUNC = treduce_carrier_combine);
COMMENT ON AGGREGATE treduce_fit_carrier(y float8, x float8[])
    IS 'serialized partial, in a form that Citus can push down';
CREATE AGGREGATE treduce_fit_partial(y float8, x float8[]) (
    SFUNC = treduce_fit_add, STYPE = internal, SSPACE = 16384, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_serialize);
COMMENT ON AGGREGATE treduce_fit_partial(y float8, x float8[])
    IS 'serialized partial';
CREATE AGGREGATE exact_least_squares(y float8, x float8[]) (
    SFUNC = treduce_fit_add, STYPE = internal, SSPACE = 16384, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_least_squares_as_exact_fit,
    MSFUNC = treduce_fit_add, MINVFUNC = treduce_fit_remove,
    MSTYPE = internal, MSSPACE = 16384, MFINALFUNC = treduce_least_squares_as_exact_fit);
COMMENT ON AGGREGATE exact_least_squares(y float8, x float8[])
    IS 'exact linear regression on several columns';

-- Looking at a database

CREATE FUNCTION treduce_float_aggregates(OUT object text, OUT kind text, OUT aggregates text[])
    RETURNS SETOF record
    AS 'MODULE_PATHNAME' LANGUAGE c STABLE SET search_path = pg_catalog, pg_temp;
COMMENT ON FUNCTION treduce_float_aggregates()
    IS 'views and functions whose aggregates treduce.replace_builtins would replace';

-- The SET clauses also keep these two from counting as part of an IMMUTABLE caller.
CREATE FUNCTION treduce_compare(query text, OUT column_name text, OUT total_rows bigint,
                                OUT differing_rows bigint, OUT largest_error float8)
    RETURNS SETOF record
    AS 'MODULE_PATHNAME' LANGUAGE c STRICT SET treduce.replace_builtins = on;
COMMENT ON FUNCTION treduce_compare(text)
    IS 'how far the floats of a query are from those of the exact aggregates';

CREATE FUNCTION treduce_explain(query text, OUT fast boolean, OUT reason text, OUT advice text)
    RETURNS SETOF record
    AS 'MODULE_PATHNAME' LANGUAGE c STRICT SET treduce.replace_builtins = on;
COMMENT ON FUNCTION treduce_explain(text)
    IS 'whether each aggregation of a query gets the block scan, and what would make it faster';

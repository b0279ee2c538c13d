\echo Use "ALTER EXTENSION treduce UPDATE" to load this file. \quit

-- This script runs as a superuser, in a schema where others may have put
-- objects first.  So it calls only pg_catalog's functions, by qualified name,
-- and uses only operators and support functions whose types match exactly.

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

-- Reductions of arrays.  The other aggregates over arrays come from transition_list.h.

CREATE FUNCTION treduce_elementwise_add(internal, anyarray, text) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE SUPPORT treduce_load_support;
CREATE FUNCTION treduce_elementwise_remove(internal, anyarray, text) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
CREATE FUNCTION treduce_elementwise_final(internal, anyarray, text) RETURNS anyarray
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_elementwise_add(internal, anyarray, text)
    IS 'aggregate transition function';
COMMENT ON FUNCTION treduce_elementwise_remove(internal, anyarray, text)
    IS 'aggregate inverse transition function';
COMMENT ON FUNCTION treduce_elementwise_final(internal, anyarray, text)
    IS 'aggregate final function';

CREATE AGGREGATE exact_elementwise(a anyarray, op text) (
    SFUNC = treduce_elementwise_add, STYPE = internal, SSPACE = 16384, PARALLEL = SAFE,
    COMBINEFUNC = treduce_combine,
    SERIALFUNC = treduce_serialize, DESERIALFUNC = treduce_deserialize,
    FINALFUNC = treduce_elementwise_final, FINALFUNC_EXTRA,
    MSFUNC = treduce_elementwise_add, MINVFUNC = treduce_elementwise_remove,
    MSTYPE = internal, MSSPACE = 16384,
    MFINALFUNC = treduce_elementwise_final, MFINALFUNC_EXTRA
);
COMMENT ON AGGREGATE exact_elementwise(anyarray, text)
    IS 'reduction across rows, element by element';

-- A composite type is a relation too.  Only so can it go into pg_catalog, if that is our schema.
SET LOCAL allow_system_table_mods = on;
CREATE TYPE exact_fit AS (
    n bigint, coefficients float8[], standard_errors float8[], r2 float8, residual_stddev float8);
SET LOCAL allow_system_table_mods TO DEFAULT;
COMMENT ON TYPE exact_fit IS 'result of exact_least_squares, with the intercept first';

CREATE FUNCTION treduce_array_support(internal) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION treduce_array_support(internal)
    IS 'planner support function that spares a real[] its cast';

CREATE FUNCTION treduce_vector_elements(anyelement) RETURNS float4[]
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION treduce_vector_elements(anyelement) IS 'convert pgvector''s vector to real[]';

CREATE FUNCTION exact_array_sum(a float8[]) RETURNS float8
    AS 'MODULE_PATHNAME', 'treduce_array_sum'
    LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE SUPPORT treduce_array_support;
COMMENT ON FUNCTION exact_array_sum(float8[]) IS 'exact sum of the elements';

CREATE FUNCTION exact_array_dot(a float8[], b float8[]) RETURNS float8
    AS 'MODULE_PATHNAME', 'treduce_array_dot'
    LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE SUPPORT treduce_array_support;
COMMENT ON FUNCTION exact_array_dot(float8[], float8[]) IS 'exact dot product of two arrays';

CREATE FUNCTION exact_array_cosine_similarity(a float8[], b float8[]) RETURNS float8
    AS 'MODULE_PATHNAME', 'treduce_array_cosine_similarity'
    LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE SUPPORT treduce_array_support;
COMMENT ON FUNCTION exact_array_cosine_similarity(float8[], float8[])
    IS 'exact cosine of the angle between two arrays';

CREATE FUNCTION exact_array_norm(a float8[], p float8 DEFAULT 2) RETURNS float8
    AS 'MODULE_PATHNAME', 'treduce_array_norm'
    LANGUAGE c IMMUTABLE PARALLEL SAFE SUPPORT treduce_array_support;
COMMENT ON FUNCTION exact_array_norm(float8[], float8)
    IS 'p-norm of the elements, exact for p of 1, 2 or Infinity';

CREATE FUNCTION exact_array_reduce(a anyarray, op text, initial anyelement DEFAULT NULL)
    RETURNS anyelement
    AS 'MODULE_PATHNAME', 'treduce_array_reduce' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION exact_array_reduce(anyarray, text, anyelement)
    IS 'reduction of all the elements to one value';

CREATE FUNCTION exact_array_reduce_axes(a anyarray, op text, axes integer[],
                                        keepdims boolean DEFAULT false,
                                        initial anyelement DEFAULT NULL) RETURNS anyarray
    AS 'MODULE_PATHNAME', 'treduce_array_reduce_axes' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION exact_array_reduce_axes(anyarray, text, integer[], boolean, anyelement)
    IS 'reduction along some of the axes';

CREATE FUNCTION exact_array_reduce_to(a anyarray, op text, shape integer[]) RETURNS anyarray
    AS 'MODULE_PATHNAME', 'treduce_array_reduce_to' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION exact_array_reduce_to(anyarray, text, integer[])
    IS 'reduction down to a shape that broadcasts to the input''s';


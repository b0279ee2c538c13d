-- The support functions that the exact aggregates share

CREATE FUNCTION treduce_load_support(internal) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION treduce_load_support(internal)
    IS 'planner support function that loads treduce in time to plan its aggregates';

CREATE FUNCTION treduce_combine(internal, internal) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_combine(internal, internal) IS 'aggregate combine function';

CREATE FUNCTION treduce_serialize(internal) RETURNS bytea
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION treduce_serialize(internal) IS 'aggregate serial function';

CREATE FUNCTION treduce_deserialize(bytea, internal) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION treduce_deserialize(bytea, internal) IS 'aggregate deserial function';

CREATE FUNCTION treduce_carrier_combine(bytea, bytea) RETURNS bytea
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_carrier_combine(bytea, bytea) IS 'aggregate combine function';

CREATE FUNCTION treduce_finish(bytea, regprocedure, anyelement) RETURNS anyelement
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_finish(bytea, regprocedure, anyelement)
    IS 'result of an exact aggregate, from that of its carrier';

CREATE FUNCTION treduce_numeric_partial(regproc, bigint, numeric, numeric) RETURNS bytea
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_numeric_partial(regproc, bigint, numeric, numeric)
    IS 'partial of a built-in sum or variance, from the totals that a shard sent';

CREATE FUNCTION treduce_spread_partial(bytea, bytea) RETURNS bytea
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION treduce_spread_partial(bytea, bytea)
    IS 'partial of a built-in variance, from the dot products that a shard sent';

CREATE FUNCTION treduce_spread_finish(bytea, bytea, regproc) RETURNS numeric
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION treduce_spread_finish(bytea, bytea, regproc)
    IS 'result of a built-in variance, from the dot products of all the shards';

-- In SQL, because calling a C function would load the library and so change the answer
CREATE FUNCTION treduce_replacement_status() RETURNS text
    LANGUAGE sql STABLE PARALLEL RESTRICTED
    RETURN coalesce(pg_catalog.current_setting('treduce.replacement_status'::text, true),
                    'off: the library is not preloaded');
COMMENT ON FUNCTION treduce_replacement_status()
    IS 'whether built-in aggregates are being replaced and, if not, why';


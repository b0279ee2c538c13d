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


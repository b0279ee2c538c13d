-- tree_reduce: a fold with any operator, along a tree that the positions fix

CREATE FUNCTION treduce_tree_add(internal, anyelement, bigint, regprocedure) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE SUPPORT treduce_load_support;
CREATE FUNCTION treduce_tree_combine(internal, internal) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
CREATE FUNCTION treduce_tree_serialize(internal) RETURNS bytea
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION treduce_tree_deserialize(bytea, internal) RETURNS internal
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION treduce_tree_final(internal, anyelement, bigint, regprocedure) RETURNS anyelement
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_tree_add(internal, anyelement, bigint, regprocedure)
    IS 'aggregate transition function';
COMMENT ON FUNCTION treduce_tree_combine(internal, internal) IS 'aggregate combine function';
COMMENT ON FUNCTION treduce_tree_serialize(internal) IS 'aggregate serial function';
COMMENT ON FUNCTION treduce_tree_deserialize(bytea, internal) IS 'aggregate deserial function';
COMMENT ON FUNCTION treduce_tree_final(internal, anyelement, bigint, regprocedure)
    IS 'aggregate final function';

CREATE AGGREGATE tree_reduce(value anyelement, pos bigint, op regprocedure) (
    SFUNC = treduce_tree_add, STYPE = internal, SSPACE = 1024, PARALLEL = SAFE,
    COMBINEFUNC = treduce_tree_combine,
    SERIALFUNC = treduce_tree_serialize, DESERIALFUNC = treduce_tree_deserialize,
    FINALFUNC = treduce_tree_final, FINALFUNC_EXTRA
);
COMMENT ON AGGREGATE tree_reduce(anyelement, bigint, regprocedure)
    IS 'fold with any operator, the same under every plan';

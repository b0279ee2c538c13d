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

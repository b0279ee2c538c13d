-- The type exact_state, its operators and its accessors

CREATE TYPE exact_state;

CREATE FUNCTION treduce_state_in(cstring) RETURNS exact_state
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION treduce_state_out(exact_state) RETURNS cstring
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION treduce_state_recv(internal) RETURNS exact_state
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
CREATE FUNCTION treduce_state_send(exact_state) RETURNS bytea
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION treduce_state_in(cstring) IS 'I/O';
COMMENT ON FUNCTION treduce_state_out(exact_state) IS 'I/O';
COMMENT ON FUNCTION treduce_state_recv(internal) IS 'I/O';
COMMENT ON FUNCTION treduce_state_send(exact_state) IS 'I/O';

CREATE TYPE exact_state (
    INPUT = treduce_state_in, OUTPUT = treduce_state_out,
    RECEIVE = treduce_state_recv, SEND = treduce_state_send,
    INTERNALLENGTH = variable, STORAGE = extended
);
COMMENT ON TYPE exact_state IS 'partial result of an exact aggregate, unrounded';

CREATE FUNCTION exact_value(state exact_state, statistic text DEFAULT 'sum',
                            format text DEFAULT 'float8') RETURNS float8
    AS 'MODULE_PATHNAME', 'treduce_state_value' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION exact_value(exact_state, text, text)
    IS 'one statistic of a state, rounded once';

CREATE FUNCTION exact_array_value(state exact_state, statistic text DEFAULT 'sum',
                                  format text DEFAULT 'float8') RETURNS float8[]
    AS 'MODULE_PATHNAME', 'treduce_state_array_value' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION exact_array_value(exact_state, text, text)
    IS 'one statistic of each element of an array state, rounded once';

CREATE FUNCTION treduce_state_to_numeric(exact_state) RETURNS numeric
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION treduce_state_to_numeric(exact_state) IS 'convert exact_state to numeric';
CREATE CAST (exact_state AS numeric) WITH FUNCTION treduce_state_to_numeric(exact_state);
COMMENT ON CAST (exact_state AS numeric) IS 'the sum, with no rounding at all';

CREATE FUNCTION treduce_state_plus_state(exact_state, exact_state) RETURNS exact_state
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_state_plus_state(exact_state, exact_state)
    IS 'implementation of + operator';
CREATE OPERATOR + (
    LEFTARG = exact_state, RIGHTARG = exact_state, FUNCTION = treduce_state_plus_state,
    COMMUTATOR = +);
COMMENT ON OPERATOR + (exact_state, exact_state) IS 'the state of the rows of both';

CREATE FUNCTION treduce_state_minus_state(exact_state, exact_state) RETURNS exact_state
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_state_minus_state(exact_state, exact_state)
    IS 'implementation of - operator';
CREATE OPERATOR - (
    LEFTARG = exact_state, RIGHTARG = exact_state, FUNCTION = treduce_state_minus_state);
COMMENT ON OPERATOR - (exact_state, exact_state) IS 'the state without the rows of another';

CREATE FUNCTION treduce_state_plus_value(exact_state, float8) RETURNS exact_state
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_state_plus_value(exact_state, float8)
    IS 'implementation of + operator';
CREATE OPERATOR + (
    LEFTARG = exact_state, RIGHTARG = float8, FUNCTION = treduce_state_plus_value);
COMMENT ON OPERATOR + (exact_state, float8) IS 'the state with one more row';

CREATE FUNCTION treduce_state_minus_value(exact_state, float8) RETURNS exact_state
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_state_minus_value(exact_state, float8)
    IS 'implementation of - operator';
CREATE OPERATOR - (
    LEFTARG = exact_state, RIGHTARG = float8, FUNCTION = treduce_state_minus_value);
COMMENT ON OPERATOR - (exact_state, float8) IS 'the state without one of its rows';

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

-- States are canonical, so they compare and hash as their bytes do.
CREATE FUNCTION treduce_state_eq(exact_state, exact_state) RETURNS boolean
    AS 'byteaeq' LANGUAGE internal IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION treduce_state_eq(exact_state, exact_state)
    IS 'implementation of = operator';
CREATE OPERATOR = (
    LEFTARG = exact_state, RIGHTARG = exact_state, FUNCTION = treduce_state_eq,
    COMMUTATOR = =, HASHES, RESTRICT = pg_catalog.eqsel, JOIN = pg_catalog.eqjoinsel);
COMMENT ON OPERATOR = (exact_state, exact_state) IS 'equal';

CREATE FUNCTION treduce_state_ne(exact_state, exact_state) RETURNS boolean
    AS 'byteane' LANGUAGE internal IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION treduce_state_ne(exact_state, exact_state)
    IS 'implementation of <> operator';
CREATE OPERATOR <> (
    LEFTARG = exact_state, RIGHTARG = exact_state, FUNCTION = treduce_state_ne,
    COMMUTATOR = <>, NEGATOR = =, RESTRICT = pg_catalog.neqsel, JOIN = pg_catalog.neqjoinsel);
COMMENT ON OPERATOR <> (exact_state, exact_state) IS 'not equal';

CREATE FUNCTION treduce_state_hash(exact_state) RETURNS integer
    AS 'hashvarlena' LANGUAGE internal IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION treduce_state_hash(exact_state) IS 'hash';
CREATE FUNCTION treduce_state_hash_extended(exact_state, bigint) RETURNS bigint
    AS 'hashvarlenaextended' LANGUAGE internal IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION treduce_state_hash_extended(exact_state, bigint) IS 'hash';

CREATE OPERATOR CLASS exact_state_ops DEFAULT FOR TYPE exact_state USING hash
    AS OPERATOR 1 =,
       FUNCTION 1 treduce_state_hash(exact_state),
       FUNCTION 2 treduce_state_hash_extended(exact_state, bigint);
COMMENT ON OPERATOR CLASS exact_state_ops USING hash IS 'lets states be grouped and hashed';
COMMENT ON OPERATOR FAMILY exact_state_ops USING hash IS 'lets states be grouped and hashed';


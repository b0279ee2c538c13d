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

CREATE FUNCTION treduce_state_to_numeric(exact_state) RETURNS numeric
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION treduce_state_to_numeric(exact_state) IS 'convert exact_state to numeric';
CREATE CAST (exact_state AS numeric) WITH FUNCTION treduce_state_to_numeric(exact_state);
COMMENT ON CAST (exact_state AS numeric) IS 'the sum, with no rounding at all';

-- States are canonical, so they compare and hash as their bytes do.
DO $$
DECLARE
    library CONSTANT text := $c$AS 'MODULE_PATHNAME' LANGUAGE c$c$;
    o record;
BEGIN
    FOR o IN SELECT * FROM (VALUES
        ('+',  'plus_state',  'exact_state', 'exact_state', library, ', COMMUTATOR = +',
         'the state of the rows of both'),
        ('-',  'minus_state', 'exact_state', 'exact_state', library, '',
         'the state without the rows of another'),
        ('+',  'plus_value',  'float8',      'exact_state', library, '',
         'the state with one more row'),
        ('-',  'minus_value', 'float8',      'exact_state', library, '',
         'the state without one of its rows'),
        ('=',  'eq',          'exact_state', 'boolean', $c$AS 'byteaeq' LANGUAGE internal STRICT$c$,
         ', COMMUTATOR = =, HASHES, RESTRICT = pg_catalog.eqsel, JOIN = pg_catalog.eqjoinsel',
         'equal'),
        ('<>', 'ne',          'exact_state', 'boolean', $c$AS 'byteane' LANGUAGE internal STRICT$c$,
         ', COMMUTATOR = <>, NEGATOR = =, RESTRICT = pg_catalog.neqsel, JOIN = pg_catalog.neqjoinsel',
         'not equal')) AS operators (symbol, name, operand, result, body, options, description)
    LOOP
        EXECUTE pg_catalog.format($f$
            CREATE FUNCTION treduce_state_%2$s(exact_state, %3$s) RETURNS %4$s
                %5$s IMMUTABLE PARALLEL SAFE;
            COMMENT ON FUNCTION treduce_state_%2$s(exact_state, %3$s)
                IS 'implementation of %1$s operator';
            CREATE OPERATOR %1$s (
                LEFTARG = exact_state, RIGHTARG = %3$s, FUNCTION = treduce_state_%2$s%6$s);
            COMMENT ON OPERATOR %1$s (exact_state, %3$s) IS %7$L$f$,
            o.symbol, o.name, o.operand, o.result, o.body, o.options, o.description);
    END LOOP;
END
$$;

CREATE FUNCTION treduce_state_hash(exact_state) RETURNS integer
    AS 'hashvarlena' LANGUAGE internal IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION treduce_state_hash(exact_state) IS 'hash';

CREATE OPERATOR CLASS exact_state_ops DEFAULT FOR TYPE exact_state USING hash
    AS OPERATOR 1 =, FUNCTION 1 treduce_state_hash(exact_state);
COMMENT ON OPERATOR CLASS exact_state_ops USING hash IS 'lets states be grouped and hashed';
COMMENT ON OPERATOR FAMILY exact_state_ops USING hash IS 'lets states be grouped and hashed';


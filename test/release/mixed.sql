-- Compares each aggregate on the table "inputs" with the same on another server's copy of it.
-- Read in the connection that has read every_view.sql.
\set ON_ERROR_STOP on

-- The last two calls mean something new from 1.1 and from 1.2 on, and are parsed only when they run.
CREATE TABLE mixed_calls AS
SELECT call FROM carried_calls UNION VALUES ('exact_regr_slope(float8_1, int8_1)'), ('exact_sum_state(numeric_1)');

-- A shard is asked for whole aggregates of "direct", and for partials of "inherited".
CREATE FUNCTION attach_shard(host text, port int) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    CREATE EXTENSION postgres_fdw;
    EXECUTE format('CREATE SERVER shard FOREIGN DATA WRAPPER postgres_fdw
                    OPTIONS (host %L, port %L, extensions ''treduce'')', host, port);
    CREATE USER MAPPING FOR CURRENT_USER SERVER shard;
    CREATE TABLE inherited (LIKE inputs);
    CREATE FOREIGN TABLE direct () INHERITS (inherited) SERVER shard OPTIONS (table_name 'inputs');
END $$;

-- The rows or the error code.  Release 1.0 is the only one that sends no partials.
CREATE FUNCTION mixed_outcome(source text, call text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    query text := format('SELECT %s FROM %s GROUP BY n > 60 ORDER BY n > 60', call, source);
    result text;
BEGIN
    IF source = 'inherited' AND
       (SELECT extversion FROM pg_extension WHERE extname = 'treduce') <> '1.0' THEN
        EXECUTE 'EXPLAIN (FORMAT YAML) ' || query INTO result;
        ASSERT result ~ 'Aggregate on', format('the shard sends rows for %s', call);
    END IF;
    EXECUTE format('SELECT string_agg(r::text, '' '') FROM (%s) r', query) INTO result;
    RETURN result;
EXCEPTION WHEN OTHERS THEN
    RETURN SQLSTATE;
END $$;

CREATE VIEW differences_on_shard AS
SELECT source, call, remote
FROM mixed_calls, unnest('{direct, inherited}'::text[]) source, mixed_outcome(source, call) remote
WHERE remote IS DISTINCT FROM mixed_outcome('inputs', call)
ORDER BY source, call COLLATE "C";

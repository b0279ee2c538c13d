-- The setting first comes on in a connection whose statements have been set up without it.
\set ECHO none
\i sql/include/helpers.sql
\set ECHO all
\pset format unaligned
\pset tuples_only on
CREATE SCHEMA late;

-- The true sum is 3, where the built-in gives 0.
CREATE TABLE late.arrays AS SELECT '{1e17, 3, -1e17}'::float8[] AS a FROM generate_series(1, 2);
\set body 'BEGIN RETURN sum(v) FROM unnest(a) v; END'
CREATE FUNCTION late.fixed(a float8[]) RETURNS float8 IMMUTABLE LANGUAGE plpgsql AS :'body';
CREATE FUNCTION late.free(a float8[]) RETURNS float8 STABLE LANGUAGE plpgsql AS :'body';
CREATE FUNCTION late.pinned(a float8[]) RETURNS float8 IMMUTABLE LANGUAGE plpgsql
    SET treduce.replace_builtins = on AS :'body';

-- An older cursor keeps the built-ins, and shares no plans with the statements between its rows.
\connect
LOAD 'treduce';
BEGIN;
DECLARE early CURSOR FOR SELECT late.fixed(a), late.free(a), late.pinned(a) FROM late.arrays;
SET treduce.replace_builtins = on;
FETCH early;
SELECT DISTINCT late.fixed(a), late.free(a) FROM late.arrays;
FETCH early;
SELECT DISTINCT late.fixed(a), late.free(a) FROM late.arrays;
COMMIT;

-- A function's own clause is the first to turn it on.
\connect
LOAD 'treduce';
SELECT late.fixed(a), late.pinned(a), late.free(a) FROM late.arrays;

-- A block that has called the functions already turns it on.
\connect
LOAD 'treduce';
DO $$
DECLARE
    a float8[] := (TABLE late.arrays LIMIT 1);
BEGIN
    FOR turn IN 0..1 LOOP
        ASSERT late.fixed(a) = 0 AND late.free(a) = 3 * turn, turn;
        SET treduce.replace_builtins = on;
    END LOOP;
END $$;

-- Whatever a statement that turns it on does in its course, it leaves no plan behind.
\connect
LOAD 'treduce';
SELECT count(set_config('treduce.replace_builtins', 'on', false) || late.fixed(a)) FROM late.arrays;
SELECT DISTINCT late.fixed(a), late.free(a) FROM late.arrays;

SET client_min_messages = warning;
DROP SCHEMA late CASCADE;

-- Read by the tests with ECHO off.

-- Error codes are the contract; their wording varies with the server version.
\set VERBOSITY sqlstate
\pset null NULL

-- Whether the plan of a query, once run, shows the given text.
CREATE OR REPLACE FUNCTION plan_contains(query text, wanted text) RETURNS boolean
LANGUAGE plpgsql AS $$
DECLARE
    line text;
BEGIN
    FOR line IN EXECUTE 'EXPLAIN (ANALYZE, TIMING OFF) ' || query LOOP
        IF strpos(line, wanted) > 0 THEN
            RETURN true;
        END IF;
    END LOOP;
    RETURN false;
END $$;

-- The rows of a query as sorted text, which tells -0 from 0.
CREATE OR REPLACE FUNCTION rows_of(query text) RETURNS text
LANGUAGE plpgsql AS $$
DECLARE
    result text;
BEGIN
    EXECUTE format('SELECT string_agg(q::text, '' '' ORDER BY q::text COLLATE "C") FROM (%s) q',
                   query) INTO result;
    RETURN result;
END $$;

-- The rows of a query.  Fails unless ExactBlockAgg gives them, and the row path the same.
CREATE OR REPLACE FUNCTION on_both_paths(query text) RETURNS text
LANGUAGE plpgsql AS $$
DECLARE
    by_row text;
    by_block text;
BEGIN
    SET LOCAL treduce.enable_block_scan = off;
    ASSERT NOT plan_contains(query, 'ExactBlockAgg'), 'ExactBlockAgg is used though disabled';
    by_row := rows_of(query);

    SET LOCAL treduce.enable_block_scan = on;
    ASSERT plan_contains(query, 'ExactBlockAgg'), 'ExactBlockAgg is not used';
    by_block := rows_of(query);

    ASSERT by_block IS NOT DISTINCT FROM by_row,
        format('%s by block, but %s by row', by_block, by_row);
    RETURN by_block;
END $$;

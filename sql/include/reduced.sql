-- Aggregates over a few literal rows.  Read after helpers.sql, with ECHO off.

-- The rows of a query, or its error code
CREATE OR REPLACE FUNCTION outcome_of(query text) RETURNS text
LANGUAGE plpgsql AS $$
BEGIN
    RETURN rows_of(query);
EXCEPTION WHEN OTHERS THEN
    RETURN 'error ' || SQLSTATE;
END $$;

-- The same, where each partition serialises a partial state.  The costs favour that plan.
CREATE OR REPLACE FUNCTION outcome_from_partials(query text) RETURNS text
LANGUAGE plpgsql SET enable_partitionwise_aggregate = on SET treduce.enable_block_scan = off
SET seq_page_cost = 0 SET cpu_operator_cost = 0 AS $$
DECLARE
    plan json;
BEGIN
    EXECUTE 'EXPLAIN (FORMAT JSON) ' || query INTO plan;
    ASSERT plan #>> '{0,Plan,Plans,0,Plans,0,Partial Mode}' = 'Partial', 'no partial states';
    RETURN outcome_of(query);
END $$;

CREATE TEMP TABLE cells (n int, x text, y text) PARTITION BY LIST ((n % 3));
CREATE TEMP TABLE cells_0 PARTITION OF cells FOR VALUES IN (0);
CREATE TEMP TABLE cells_1 PARTITION OF cells FOR VALUES IN (1);
CREATE TEMP TABLE cells_2 PARTITION OF cells FOR VALUES IN (2);

-- The outcome of calls over the columns x and y.  Fails unless it is the same forwards,
-- backwards, and from partial states among which the rows are dealt in turn.
CREATE OR REPLACE FUNCTION reduced(calls text, xs text, ys text DEFAULT NULL,
                                   x_type text DEFAULT 'float8', y_type text DEFAULT NULL)
RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    query text := format('SELECT %s FROM (SELECT x::%s, y::%s FROM cells ',
                         calls, x_type, coalesce(y_type, x_type));
    forwards text;
    backwards text;
    merged text;
BEGIN
    DELETE FROM cells;
    INSERT INTO cells
    SELECT n, x, y FROM unnest(xs::text[], ys::text[]) WITH ORDINALITY u(x, y, n);

    forwards := outcome_of(query || 'ORDER BY n) c');
    backwards := outcome_of(query || 'ORDER BY n DESC) c');
    merged := outcome_from_partials(query || ') c');
    ASSERT forwards = backwards AND forwards = merged,
        format('%s forwards, %s backwards, %s merged', forwards, backwards, merged);
    RETURN forwards;
END $$;

-- A plan that counts on a summary index falls back on the one that it displaced.
\set ECHO none
\i sql/include/helpers.sql
\i sql/include/block_helpers.sql
\i sql/include/summary_helpers.sql
\set ECHO all
SET temp_buffers = 100;

-- No partition keeps a page pinned, or the local buffers would run out.  1 to 99 sum to 4,950.
CREATE TEMP TABLE parts (d int, x float8) PARTITION BY LIST (d);
DO $$
BEGIN
    FOR d IN 1..120 LOOP
        EXECUTE format('CREATE TEMP TABLE part_%1$s PARTITION OF parts FOR VALUES IN (%1$s)', d);
    END LOOP;
END $$;
INSERT INTO parts SELECT d, n FROM generate_series(1, 120) d, generate_series(1, 200) n;
CREATE INDEX ON parts USING exact_summary (x) WITH (pages_per_range = 1);
VACUUM ANALYZE parts;
SELECT summarized('SELECT exact_sum(x) FROM parts WHERE x < 100');

-- A table that does not fill one range is just read.
CREATE TEMP TABLE small AS SELECT * FROM tenths WHERE n < 100;
CREATE INDEX ON small USING exact_summary (x);
VACUUM ANALYZE small;
SELECT plan_contains('SELECT exact_sum(x) FROM small', 'Summary Index');

CREATE TEMP TABLE log WITH (fillfactor = 90) AS
SELECT n, n / 10000 AS k, n::float8 AS x, false AS seen FROM generate_series(0, 199999) n;
CREATE INDEX log_order ON log (n);
CREATE INDEX log_summary ON log USING exact_summary (n, k, x) WITH (pages_per_range = 8);
CREATE TEMP TABLE kinds AS SELECT k, k % 2 AS parity FROM generate_series(0, 19) k;
VACUUM ANALYZE log, kinds;

-- Which of the two plans a prepared statement runs, and its rows
CREATE FUNCTION pg_temp.outcome(name text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    query text := 'EXECUTE ' || name;
    rows text[];
    row record;
BEGIN
    ASSERT plan_contains(query, 'ExactChoice'), 'there is no choice';
    FOR row IN EXECUTE query LOOP
        rows := rows || row::text;
    END LOOP;
    RETURN CASE WHEN plan_contains(query, 'Summary Index') THEN 'summaries'
                WHEN plan_contains(query, 'log_order') THEN 'B-tree' END
           || ': ' || array_to_string(rows, ' ');
END $$;

-- 10,000 to 19,999 sum to 149,995,000, and the next ten thousand to 249,995,000.
\set span 'n >= 10000 AND n < 30000'
PREPARE total AS SELECT count(*), exact_sum(x) FROM log WHERE :span;
PREPARE built_in AS SELECT count(*), max(x) FROM log WHERE :span;
PREPARE ordered AS SELECT k, exact_sum(x) FROM log WHERE :span GROUP BY k ORDER BY k DESC;
PREPARE sets AS SELECT k, exact_sum(x) FROM log WHERE :span GROUP BY ROLLUP (k) ORDER BY k;
PREPARE joined AS SELECT parity, exact_sum(x) FROM log JOIN kinds USING (k) WHERE :span
    GROUP BY 1 ORDER BY 1;
PREPARE rescanned AS SELECT (SELECT exact_sum(x) FROM log WHERE :span HAVING count(*) > g)
    FROM (VALUES (1), (20000), (2)) v (g);
PREPARE with_cte AS WITH c AS MATERIALIZED (TABLE kinds)
    SELECT parity, exact_sum(x) FROM log JOIN c USING (k) WHERE :span GROUP BY 1 ORDER BY 1;
CREATE TEMP VIEW outcomes AS
SELECT name, pg_temp.outcome(name)
FROM unnest('{total, built_in, ordered, sets, joined, with_cte, rescanned}'::text[]) name;
TABLE outcomes;

-- The setting holds for a cached plan, and so does a change that leaves few summaries in force.
SET treduce.enable_summaries = off;
TABLE outcomes;
RESET treduce.enable_summaries;
UPDATE log SET seen = true WHERE n = 199999;
SELECT pg_temp.outcome('total');

-- Reading ahead leaves the index its buffers.  0 to 199,999 sum to 19,999,900,000.
UPDATE log SET seen = true WHERE n % 2500 = 0;
SET effective_io_concurrency = 64;
SELECT on_both_paths('SELECT exact_sum(x) FROM log');
UPDATE log SET seen = true WHERE n % 1000 = 0;
SELECT * FROM outcomes WHERE name <> 'sets';

-- So do rows that came since the last VACUUM, even where the summaries are all in force.
VACUUM (INDEX_CLEANUP on) log;
SELECT pg_temp.outcome('total');
INSERT INTO log (n) SELECT generate_series(200000, 299999);
SELECT pg_temp.outcome('total');
VACUUM (ANALYZE, INDEX_CLEANUP on) log;

-- These cannot be planned twice, so they do not count on the summaries, and are right.
SELECT plan_contains(query, 'ExactChoice'), rows_of(query)
FROM unnest(ARRAY[
    'SELECT max(n) FROM log',
    'SELECT GROUPING(k), exact_sum(x) FROM log WHERE n BETWEEN 0 AND 9999 GROUP BY ROLLUP (k)',
    'SELECT exact_sum(x) FROM log JOIN (SELECT DISTINCT k FROM kinds WHERE k < 1) s USING (k)'])
    query;

-- Nor does a query whose B-tree may find few rows, or that can stop after its first group.
CREATE INDEX ON log (k);
SELECT plan_contains(query, 'ExactBlockAgg'), rows_of(query)
FROM unnest(ARRAY[
    'SELECT (SELECT exact_sum(x) FROM log WHERE n < 100000 AND n < g) FROM generate_series(3, 4) g',
    'SELECT * FROM (SELECT k, count(*) / (199999 - max(x)) > 0 FROM log GROUP BY k) s
     ORDER BY k LIMIT 1']) query;

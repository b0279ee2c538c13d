-- ExactBlockAgg over scans other than sequential ones.
\set ECHO none
\i sql/include/helpers.sql
\i sql/include/block_helpers.sql
\set ECHO all
CREATE TABLE t WITH (autovacuum_enabled = off) AS TABLE numbers;
CREATE INDEX ON t (n, x);
CREATE INDEX ON t USING brin (day) WITH (pages_per_range = 4);
CREATE INDEX ON t (name);
VACUUM ANALYZE t;

-- The kinds of node under ours, and then the rows as on_both_paths() gives them
CREATE FUNCTION under(query text) RETURNS text LANGUAGE sql AS $$
    SELECT concat((SELECT jsonb_path_query_array(plans, 'strict $[0].** ? (@."Custom Plan Provider" == "ExactBlockAgg").Plans[*]."Node Type"')
                   FROM explained(query, 'Plan') plans),
                  ' ', on_both_paths(query))
$$;

-- The even numbers up to 2,000 add up to 1,001,000, and the odd ones to 1,000,000.
SET enable_seqscan = off;
SET enable_bitmapscan = off;
SELECT under('SELECT even, exact_sum(x), exact_sum(r * 8), count(odd), max(name) FROM t WHERE n <= 2000 GROUP BY 1');
SELECT under('SELECT n % 2, exact_sum(x) FROM t WHERE n <= 2000 GROUP BY 1');

-- A bitmap hands over its pages, whether they are exact or lossy.  The filter's rows are counted.
RESET enable_bitmapscan;
SET enable_indexscan = off;
SELECT under(query), explained(query, 'Rows Removed by Filter') -> -1
FROM unnest(ARRAY['n <= 2000', $$day < date '2000-01-01' + 2000$$, 'n <= 1000 OR n BETWEEN 1001 AND 2000',
                  'n <= 4000 AND x / 2 <= 1000', 'n <= 4000 AND (n <= 2000 OR tableoid = 0)']) test,
     concat('SELECT even, exact_sum(x) FROM t WHERE ', test, ' GROUP BY 1') query;

-- On the first pages, which the lossy index names, the rows past the 2,000th fail its condition.
\set query 'SELECT even, exact_sum(x) FROM t WHERE day < date ''2000-01-01'' + 2000 GROUP BY 1'
SELECT explained(:'query', 'Lossy Heap Blocks') ->> 0 AS pages \gset
SELECT explained(:'query', 'Rows Removed by Index Recheck') = jsonb_build_array(count(*) - 2000)
FROM t WHERE ctid < format('(%s, 0)', :pages)::tid;

-- A condition that is dear to test again leaves the scan to the executor: n1, n10 to n19, and so on.
SELECT under($$SELECT even, exact_sum(1::float8) FROM t WHERE name >= 'n1' AND name < 'n2' GROUP BY 1$$);

-- Rows that are dead, or have moved within their page, and the counts of fetched rows
BEGIN;
DELETE FROM t WHERE n BETWEEN 1001 AND 2000;
UPDATE t SET r = 0 WHERE n <= 10;
SELECT under('SELECT even, exact_sum(r * 8) FROM t WHERE n <= 2000 GROUP BY 1');
SELECT pg_stat_get_xact_tuples_fetched('t'::regclass) AS before \gset
SELECT count(*) FROM (SELECT exact_sum(x) FROM t WHERE n <= 2000 GROUP BY even) q;
SELECT pg_stat_get_xact_tuples_fetched('t'::regclass) - :before;
ROLLBACK;

SET max_parallel_workers_per_gather = 2;
SET min_parallel_index_scan_size = 0;
SELECT under(query), explained(query, 'Workers Launched')
FROM concat('SELECT even, exact_sum(x) FROM t WHERE n <= 8000 GROUP BY 1') query;
SET max_parallel_workers_per_gather = 0;
RESET enable_indexscan;
RESET enable_seqscan;

-- Subqueries, CTEs, functions and samples
SELECT under(format('SELECT n %% 2, exact_sum(n::float8) FROM %s q GROUP BY 1', source))
FROM unnest(ARRAY['(SELECT n FROM t ORDER BY n LIMIT 2000)',
                  '(WITH c AS MATERIALIZED (SELECT n FROM t WHERE x <= 2000) TABLE c)',
                  '(SELECT generate_series(1, 2000) n)',
                  '(SELECT n FROM t TABLESAMPLE SYSTEM (100) WHERE x <= 2000)']) source;

-- Rows that come in the order of the keys need no large table, and no sort above.
-- Group g holds 4g to 4g + 3.
CREATE TABLE lines AS SELECT n / 4 AS bill, n::float8 AS x, NULL::exact_state + n::float8 AS state
FROM generate_series(0, 59999) n;
CREATE INDEX ON lines (bill);
VACUUM ANALYZE lines;
SET work_mem = '64kB';
SELECT explained(query, 'Presorted Key'), plan_contains(query, 'Sort'), on_both_paths(query)
FROM unnest('{x, state}'::text[]) argument,
     format('SELECT count(*), bool_and(total = 16 * bill + 6 AND bill = position - 1) FROM (SELECT *, row_number() OVER () position
             FROM (SELECT bill, exact_sum(%s) total FROM lines GROUP BY 1
                   HAVING exact_sum(x * x * x + x) > 0 ORDER BY 1) q) q', argument) query;
SELECT on_both_paths('SELECT (SELECT sum(s) FROM (SELECT exact_sum(x * g) s FROM lines GROUP BY bill HAVING bill + count(*) < 6) q)
                      FROM generate_series(1, 2) g');
RESET work_mem;

-- Buckets of seconds since 1970, in numeric and in float8, with a row on each side of every edge
CREATE TABLE moments AS
SELECT edge + step * interval '1 us' AS at, 1::float8 AS x
FROM unnest('{0100-01-01 00:00+00, 1969-12-31 23:00+00, 2024-06-01 12:00+00, 3900-01-01 00:00+00}'::timestamptz[]) edge,
     generate_series(1, 20), unnest('{-2000000, -1001, -1000, -999, -4, -1, 0, 1, 1000}'::int[]) step;
ANALYZE moments;
SELECT key, regexp_count(on_both_paths(format('SELECT %s, exact_sum(x) FROM moments GROUP BY 1', key)), '\(')
FROM unnest(ARRAY['floor(extract(epoch FROM at) / 3600) * 3600', $$floor(date_part('epoch', at) / 300) * 300$$,
                  $$date_bin('1 hour', at, '2001-01-01 00:00+00')$$]) key;
SELECT on_both_paths($$SELECT floor(extract(epoch FROM at) / 3600) * 3600 - 1717243200, exact_sum(x) FROM moments
                       WHERE at BETWEEN '2024-01-01' AND '2025-01-01' OR x < 0 GROUP BY 1$$);

DROP FUNCTION under;
DROP TABLE t, lines, moments;

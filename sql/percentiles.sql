-- Medians and percentiles.  test/unit/test_kept.c holds them to their definition on hard data.
\set ECHO none
\i sql/include/helpers.sql
\i sql/include/reduced.sql
\i sql/include/block_helpers.sql
\set ECHO all

-- The sum of the two overflows, and so does their difference.
SELECT reduced('exact_median(x) = 1.7e308::float8 / 2 - 1.1e308::float8 / 2', '{-1.1e308, 1.7e308}'),
       reduced('exact_median(x)', '{1.7e308, 1.7e308}');

-- An odd count, an even one, NULLs, and no rows
SELECT xs, reduced('exact_median(x), exact_percentile(x, 0), exact_percentile(x, 0.25), exact_percentile(x, 1)', xs)
FROM unnest(ARRAY['{7}', '{9, 1, 5}', '{9, 1, NULL, 5, 3}', '{NULL}', '{}']) xs;

-- p is the decimal that was typed, and not the float8 nearest to it.
SELECT count(*) FILTER (WHERE (SELECT exact_percentile(i, p / 100.0) FROM generate_series(0, 100) i) = p)
FROM generate_series(0, 100) p;
SELECT p, reduced(format('exact_percentile(x, %L)', p), '{0, 1e22}')
FROM unnest('{0.07, 1e-22, 1.5e-7, 0.12345678901234568, -0}'::text[]) p;
SELECT exact_percentile(x, 5e-324) FROM unnest(ARRAY[0, 3::float8]) x;

-- Values that are not finite count only where they are met.  A zero has no sign.
SELECT xs, reduced('exact_percentile(x, ARRAY[0, 0.25, 0.5, 0.75, 1])', xs)
FROM unnest(ARRAY['{-Infinity, 1, NaN}', '{-Infinity, Infinity}', '{Infinity, Infinity, NaN}', '{-0, -0, -0}', '{-1, 1}']) xs;

-- An array of p gives an array of its shape.
SELECT p, reduced(format('exact_percentile(x, %L::float8[])', p), '{0, 10, 20}')
FROM unnest(ARRAY['{1, 0, 1}', '{{0.1, 0.2}, {0.3, 0.4}}', '[5:5]={0.5}', '{}']) p;

-- p is checked on every row, even one that is skipped.
SELECT p, outcome_of(format('SELECT exact_percentile(NULL::float8, %s) FROM generate_series(0, 1) n', p))
FROM unnest(ARRAY['1.0001', '-5e-324', $$'NaN'$$, 'NULL', 'n', 'ARRAY[0.5, 2]', 'ARRAY[0.5, NULL]', 'NULL::float8[]',
                  'ARRAY[n]', 'array_fill(0.5, ARRAY[n + 1])', 'array_fill(0::float8, ARRAY[1000001])']) p;
SELECT reduced('exact_percentile(x, y)', '{1, 2, 3}', '{0.5, 0.5, 0.6}');
\set VERBOSITY default
SELECT exact_percentile(1, 95);
\set VERBOSITY sqlstate

-- It may differ between groups, and be a parameter of no stated type.
SELECT quarter, exact_percentile(x, quarter / 3.0) FROM numbers WHERE quarter IN (0, 3) GROUP BY 1 ORDER BY 1;
PREPARE untyped AS SELECT exact_percentile(n, $1), exact_median(n) FROM generate_series(0, 10) n;
SET plan_cache_mode = force_generic_plan;
EXECUTE untyped('0.9');
RESET plan_cache_mode;

-- In the node.  n runs from 1 to 10,000, so position p is at 1 + 9,999 p.
CREATE TABLE t AS TABLE numbers;
ANALYZE t;
SELECT on_both_paths('SELECT exact_median(x), exact_percentile(r * 8, 0.95), exact_percentile(odd, ARRAY[0, 0.5]) FROM t');
SELECT on_both_paths('SELECT even, exact_percentile(x, 0.1) FILTER (WHERE n <= 21), exact_percentile(odd, 1) FROM t GROUP BY ROLLUP (1)');
SELECT on_both_paths('SELECT bool_and(m = g + 4950) FROM (SELECT (n - 1) % 100 + 1 g, exact_median(x) m FROM t GROUP BY 1) q');
SET max_parallel_workers_per_gather = 2;
SET cpu_operator_cost = 0.1;
SELECT explained(query, 'Workers Launched'), on_both_paths(query)
FROM concat('SELECT even, exact_median(x), exact_percentile(sqrt(x * x), 1) FROM t GROUP BY 1') query;
RESET cpu_operator_cost;
SET max_parallel_workers_per_gather = 0;

-- Several percentiles of one column become the elements of one call.
CREATE FUNCTION pg_temp.states_in(query text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    plan text;
BEGIN
    EXECUTE 'EXPLAIN (VERBOSE, FORMAT YAML) ' || query INTO plan;
    RETURN string_agg(DISTINCT call[1] COLLATE "C", ' ')
    FROM regexp_matches(replace(plan, 't.', ''), 'exact_(?:median|percentile)\([^)]*\)', 'g') call;
END $$;
SELECT pg_temp.states_in(query), rows_of(query)
FROM unnest(ARRAY[
    'SELECT exact_median(x), exact_percentile(x, 0.1), exact_percentile(x, 1), exact_median(odd) FROM t',
    'SELECT (SELECT exact_percentile(x, 0) FROM t HAVING exact_median(x) > 0)',
    'SELECT exact_median(x) FILTER (WHERE even), exact_percentile(x, 1) FILTER (WHERE NOT even) FROM t',
    'SELECT exact_percentile(x, ARRAY[0, 1.0]), exact_median(x), exact_percentile(x, ''{0.1}''::float8[]) FROM t',
    'SELECT exact_median(x), exact_percentile(x, ''{}''::float8[]), exact_percentile(x, ''{{1}}''::float8[]) FROM t',
    'SELECT a, b FROM (SELECT exact_median(x) a, exact_percentile(x, 0) b, exact_percentile(x, 7) c FROM t) q']) query;
PREPARE two AS SELECT exact_percentile(x, $1), exact_percentile(x, $2) FROM t;
SELECT pg_temp.states_in('EXECUTE two(0, 1)');
EXECUTE two(0, 1);

-- So do those in a CTE or in a branch of a union, and those whose p has a cast that cannot fail.
SELECT pg_temp.states_in(query), rows_of(query)
FROM unnest(ARRAY[
    'WITH q AS MATERIALIZED (SELECT exact_median(x), exact_percentile(x, 1) FROM t) TABLE q',
    'SELECT exact_median(x), exact_percentile(x, 0.25::real) FROM t UNION ALL SELECT 0, 0',
    'SELECT exact_median(x), exact_percentile(x, ARRAY[0, 1]) FROM t']) query;

-- A cast of p that fails is no error in a call that the planner drops.
SELECT p, rows_of(format('SELECT m FROM (SELECT exact_median(x) m, exact_percentile(x, %s) FROM t) q', p))
FROM unnest(ARRAY['1e-400', 'ARRAY[0.5, 1e400]', $$'{1e-400}'::numeric[]$$, '1e-60::real', '1e-60::float8::real',
                  '99999::smallint', '1::numeric(2, 2)']) p;
CREATE DOMAIN pg_temp.share AS numeric;
PREPARE dropped (pg_temp.share) AS SELECT m FROM (SELECT exact_median(x) m, exact_percentile(x, $1) FROM t) q;
EXECUTE dropped(1e-400);
EXECUTE dropped(0.1);

-- All the groups come in the first rows, and together they keep 1.6 MB.  Neither plan holds them all at once.
CREATE TABLE dealt AS SELECT n % 100 AS g, (n / 100)::float8 AS x FROM generate_series(0, 199999) n;
ANALYZE dealt;
SET work_mem = '128kB';
SET enable_sort = off;
\set query 'SELECT count(*), min(m), max(m) FROM (SELECT exact_median(x) m FROM dealt GROUP BY g) q'
SELECT on_both_paths(:'query'), explained(:'query', 'Peak Memory Usage') -> 0 < '530';
SET treduce.enable_block_scan = off;
SELECT explained(:'query', 'HashAgg Batches') -> 0 > '1', explained(:'query', 'Peak Memory Usage') -> 0 < '1000';
RESET treduce.enable_block_scan;

-- Nor if one key depends on the other, or each is a grouping set; and the groups share an array p.
ALTER TABLE dealt ADD site int GENERATED ALWAYS AS (g / 2) STORED;
ANALYZE dealt;
SELECT explained(query, 'Peak Memory Usage') -> 0 < '530'
FROM unnest(ARRAY['SELECT exact_median(x) FROM dealt GROUP BY site, g',
                  'SELECT (exact_percentile(x, array_fill(0::float8, ''{2000}'')))[1] FROM dealt GROUP BY g']) query;
RESET enable_sort;
SELECT coalesce(max(kilobytes::int), 0) < 1000
FROM jsonb_array_elements(explained('SELECT exact_median(x) FROM dealt GROUP BY GROUPING SETS (site, g)',
                                    'Peak Memory Usage')) kilobytes;
SET enable_sort = off;

-- Without a warning from the planner, the node still takes no new group once the first have grown.
CREATE FUNCTION pg_temp.rising() RETURNS TABLE (g int, x float8) ROWS 1000 LANGUAGE plpgsql
AS 'BEGIN RETURN QUERY SELECT n / 20000, n::float8 FROM generate_series(0, 199999) n; END';
\set query 'SELECT count(*), min(m) FROM (SELECT exact_median(x) m FROM pg_temp.rising() GROUP BY g) q'
SELECT on_both_paths(:'query'), explained(:'query', 'Peak Memory Usage') -> 0 < '530';
RESET work_mem;
RESET enable_sort;

-- A carrier keeps a long state decoded from row to row.  If it did not, this would copy 300 GB.
SELECT treduce_finish(treduce_median_carrier(x), 'exact_median(float8)', NULL::float8) FROM dealt;
SELECT count(*), bool_and(treduce_finish(running, 'exact_median(float8)', NULL::float8) = (n + 1) / 2.0)
FROM (SELECT n, treduce_median_carrier(x) OVER (ORDER BY n) running FROM t WHERE n <= 300) q;

DROP TABLE t, dealt;

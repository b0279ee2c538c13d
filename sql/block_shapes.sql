-- Grouping sets, UNION ALL and more companions in ExactBlockAgg, and rows that it sets aside.
\set ECHO none
\i sql/include/helpers.sql
\i sql/include/block_helpers.sql
\set ECHO all
CREATE TABLE t AS SELECT *, round(n / 100.0, n % 3) AS price FROM numbers;
ANALYZE t;

-- The even numbers sum to 25,005,000, and the odd ones to 25,000,000.
SELECT on_both_paths('SELECT even, GROUPING(even), exact_sum(x), sum(n::bigint) FROM t GROUP BY ROLLUP (even)');
SELECT on_both_paths('SELECT even, quarter < 2, count(*), exact_min(x) FROM t GROUP BY CUBE (1, 2) HAVING count(*) > 2500');

-- GROUPING() of a key with a subquery, in grouping sets and without
SELECT rows_of(format('SELECT %1$s, GROUPING(%1$s), exact_sum(x) FROM t GROUP BY %2$s (1)',
                      'n % (SELECT 2)', sets))
FROM unnest(ARRAY['ROLLUP', '']) sets;
SET enable_hashagg = off;
SELECT on_both_paths('SELECT even, quarter, exact_min(x) FROM t GROUP BY GROUPING SETS (even, quarter, ())');
RESET enable_hashagg;

-- The empty set has a row even if the table gives none.
SELECT on_both_paths('SELECT even, exact_sum(x), count(*) FROM t WHERE n < 0 GROUP BY ROLLUP (even)');

-- A constant key, one from a subquery, and one of two alike can be NULL too.
SELECT rows_of('SELECT 1, s FROM (SELECT 1 AS c, exact_sum(x) s FROM t GROUP BY ROLLUP (1)) q');
SELECT on_both_paths('SELECT c, k, exact_min(y) FROM (SELECT 1 c, n % 2 k, x * 2 y FROM t) q GROUP BY ROLLUP (c, k)');
SELECT on_both_paths('SELECT even, even, exact_min(x) FROM t GROUP BY ROLLUP (2, even)');

-- Branches that are pulled up, that have a WHERE, and that differ in type or are no table
SELECT on_both_paths(query), explained(query, 'Row by Row')
FROM unnest(ARRAY[$$SELECT 'a' k, x FROM t UNION ALL SELECT 'b', -x FROM t$$,
                  $$SELECT 'a' k, x FROM t WHERE even UNION ALL SELECT 'b', x FROM t WHERE n <= 10$$,
                  $$SELECT 'a' k, x FROM t WHERE n <= 10 UNION ALL SELECT 'b', r FROM t$$,
                  $$SELECT 'a' k, x FROM t UNION ALL VALUES ('b', 1.5::float8), ('a', 1)$$]) branches,
     concat('SELECT k, exact_sum(x) FROM (', branches, ') u GROUP BY k') query;

-- A branch computes its columns in every row, whatever the aggregate then takes.
SELECT error_on_both_paths('SELECT exact_sum(q) FILTER (WHERE quarter > 0)
                            FROM (SELECT quarter, x / quarter q FROM t UNION ALL SELECT quarter, x FROM t) u');

SET max_parallel_workers_per_gather = 2;
SELECT on_both_paths(query), explained(query, 'Workers Launched')
FROM unnest(ARRAY['SELECT even, exact_sum(x) FROM t GROUP BY ROLLUP (even)',
                  'SELECT exact_sum(x) FROM (SELECT x FROM t UNION ALL SELECT x + 1 FROM t) u',
                  'SELECT exact_sum(x) FROM (SELECT x FROM t WHERE n = 1 UNION ALL SELECT x FROM t WHERE n = 2) u']) query;
RESET parallel_setup_cost;
SELECT on_both_paths('SELECT exact_sum(x) FROM (SELECT x FROM t UNION ALL SELECT 3) u');
SET max_parallel_workers_per_gather = 0;

-- Of rows 1 to 4, the prices are 0.0, 0.02, 0 and 0.0.
SELECT on_both_paths($$SELECT exact_sum(x), min(x), max(r), min(name COLLATE "C"), max(ARRAY[n]), sum(price),
                              avg(price), bool_and(even), bool_or(even), bit_or(n), bit_xor(n), bit_and(n)
                       FROM t WHERE n <= 4$$);
SELECT on_both_paths($$SELECT exact_sum(x), max(nullif(x, 3) + 'NaN'), sum(price) FILTER (WHERE n < 0),
                              min(name) FILTER (WHERE n < 0), sum(CASE n WHEN 2 THEN 'Infinity' ELSE price END)
                       FROM t WHERE n <= 4$$);

-- A long value stays compressed in the state of its group.
CREATE TABLE long AS SELECT x, CASE WHEN n = 1 THEN repeat(name, 10000) END AS text FROM t;
ANALYZE long;
SELECT on_both_paths('SELECT exact_sum(x), length(max(text)), pg_column_size(max(text)) < 1000 FROM long');

CREATE TABLE states AS SELECT quarter, exact_stats_state(x) AS state FROM t GROUP BY quarter, n / 10;
ANALYZE states;
SELECT on_both_paths($$SELECT exact_sum(state), exact_avg(state), exact_value(exact_merge(state), 'count')
                       FROM states$$);

-- Rows are set aside, and those of a part again if its groups do not fit either.  Each group still
-- leaves the node once, and finished, so the only Agg node is the outer query's.
SET work_mem = '64kB';
CREATE TABLE cycles WITH (autovacuum_enabled = off) AS SELECT n, 1::float8 AS x FROM generate_series(0, 149999) n;
SELECT (explained(query, 'HashAgg Batches') ->> 0)::int > 16, explained(query, 'Strategy'), on_both_paths(query)
FROM unnest('{n, n % 30000, (n % 30000)::text, n % 30000 * 1.0}'::text[]) key,
     format('SELECT count(*), min(s), max(s) FROM (SELECT exact_sum(x) s FROM cycles GROUP BY %s) q', key) query;

-- Group g holds 2g - 1, 2g, 2g + 4999 and 2g + 5000.
SELECT (explained(query, 'Disk Usage') ->> 0)::int > 0, on_both_paths(query)
FROM concat('SELECT count(*), bool_and(total = 8 * g + 9998 AND last = ''n'' || 2 * g + 5000 AND low = 2 * g - 1) FROM ',
            '(SELECT (n - 1) % 5000 / 2 + 1, exact_sum(x), max(name) FILTER (WHERE n > 5000 AND even), min(r * 8) ',
            ' FROM t GROUP BY 1) q (g, total, last, low)') query;

-- Calls of two arguments
SELECT (explained(query, 'HashAgg Batches') ->> 0)::int > 1, on_both_paths(query)
FROM concat('SELECT count(*), min(c + d) FROM (SELECT exact_corr(x, r), exact_corr(r, x) ',
            'FROM t GROUP BY (n - 1) / 20) q (c, d)') query;

-- A rescan in the middle of what was set aside starts afresh.
SELECT on_both_paths('SELECT (SELECT count(s) FROM (SELECT exact_sum(x * g) s FROM t GROUP BY n % 5000 / 2 LIMIT 2000) q)
                      FROM generate_series(1, 2) g');
RESET work_mem;

DROP TABLE t, long, states, cycles;

-- GROUP BY, the built-ins beside ours, and partitions in ExactBlockAgg.
\set ECHO none
\i sql/include/helpers.sql
\i sql/include/block_helpers.sql
\set ECHO all

-- Without statistics, the planner expects few groups of any key.
CREATE TABLE t WITH (autovacuum_enabled = off) AS TABLE numbers;

-- Few groups, on columns and on expressions; NULL is a key too.
SELECT on_both_paths('SELECT quarter, even, exact_sum(x) FROM t GROUP BY 1, 2');
SELECT on_both_paths('SELECT odd * 0, exact_avg(x), count(*) FROM t GROUP BY 1');
SELECT on_both_paths($$SELECT date_trunc('year', hour)::date, exact_max(x) FROM t GROUP BY 1$$);
SELECT on_both_paths('SELECT left(name, 2), exact_min(x) FROM t GROUP BY 1 HAVING count(*) > 1111');
SELECT rows_of('SELECT even, GROUPING(even), exact_sum(x) FROM t GROUP BY even');

-- Buckets of a column with many values keep the node, also under an output computed from the key.
CREATE TABLE events AS
SELECT n, timestamp '2020-01-01' + n * interval '1 hour' AS at, n::float8 AS x
FROM generate_series(0, 17543) n;
ANALYZE events;
SELECT on_both_paths($$SELECT to_char(date_trunc('year', at), 'YYYY'), exact_sum(x)
                       FROM events GROUP BY date_trunc('year', at)$$);
SELECT explained('SELECT n % 2 + 1, exact_sum(x) FROM events GROUP BY n % 2', 'On Batch');

-- Unique keys do not pay for partials, so grouping sets of them go without the node.
SELECT keys, plan_contains('SELECT exact_sum(x) FROM events GROUP BY ' || keys, 'ExactBlockAgg')
FROM unnest(ARRAY['ROLLUP (n % 2)', 'ROLLUP (n)', 'ROLLUP (n + 1)', 'ROLLUP (n % 130, n % 131)']) keys;
DROP TABLE events;

-- A rescan in which nothing has changed returns the same groups, and does not read the table again.
SET enable_material = off;
SELECT on_both_paths(query), explained(query, 'Actual Loops')
FROM concat('SELECT g, s FROM generate_series(1, 3) g LEFT JOIN (SELECT exact_sum(x) s FROM t GROUP BY even) q ON s > g * 12501000') query;
RESET enable_material;

-- Keys that are equal but differ in their bytes make one group.
CREATE TABLE spellings AS
SELECT x, round(1, n % 3) AS number, (n % 2 - 0.5) * 0::float8 AS zero,
       CASE WHEN even THEN interval '1 day' ELSE '24 hours' END AS span,
       CASE WHEN even THEN 'a' ELSE 'a  ' END::bpchar AS padded
FROM t;
ANALYZE spellings;
SELECT key, on_both_paths('SELECT exact_sum(x) FROM spellings GROUP BY ' || key)
FROM unnest('{number, zero, span, padded}'::text[]) key;

-- The node joins equal floats itself, over many passes too.  A group shows the key of its first row.
CREATE TABLE floats (n int, key float8, x float8 DEFAULT 1) WITH (autovacuum_enabled = off);
INSERT INTO floats SELECT n, n FROM generate_series(1, 3000) n;
INSERT INTO floats VALUES (-1, '-0'), (-2, 0), (-3, 'NaN'), (-4, -'NaN'::float8), (-5, NULL);
SELECT plan_contains('SELECT key, exact_sum(x) FROM floats GROUP BY 1', 'Finalize');
SET work_mem = '64kB';
SELECT (explained(query, 'HashAgg Batches') ->> 0)::int > 1, on_both_paths(query)
FROM unnest('{key, key::real, "key, x"}'::text[]) key,
     format('SELECT %s, exact_sum(x) FROM floats GROUP BY %1$s HAVING count(*) > 1', key) query;
RESET work_mem;
SELECT on_both_paths('SELECT key, exact_sum(x) FROM floats WHERE n IN (-2, -4, -5) GROUP BY 1');

-- A join can tell the zeros apart.
CREATE TABLE signs AS SELECT '-0' AS spelling UNION SELECT 'other';
ANALYZE signs;
SELECT on_both_paths('SELECT zero = 0, exact_sum(1::float8 + x * 0) FROM spellings
                      JOIN signs ON spelling = zero::text GROUP BY zero');
DROP TABLE floats, signs;

-- A compressed, an external and a plain copy of a long text make one group.
CREATE TABLE long_keys (x float8, key text);
INSERT INTO long_keys SELECT 1, repeat('long', 1000) FROM generate_series(1, 500);
ALTER TABLE long_keys ALTER key SET STORAGE EXTERNAL;
INSERT INTO long_keys SELECT 10, repeat('long', 1000) FROM generate_series(1, 50);
ALTER TABLE long_keys ALTER key SET STORAGE PLAIN;
INSERT INTO long_keys VALUES (100, repeat('long', 1000));
SET hash_mem_multiplier = 1;
SET work_mem = '64kB';
SELECT on_both_paths('SELECT exact_sum(x) FROM long_keys GROUP BY key');
SELECT on_both_paths($$SELECT exact_sum(x) FROM long_keys GROUP BY key || '!'$$);

-- Groups that outgrow work_mem take more passes.  Group g holds g, g + 1000, ... g + 9000.
CREATE TABLE surprise WITH (autovacuum_enabled = off) AS SELECT x, (n - 1) % 1000 + 1 AS g FROM t;
SELECT (explained(query, 'HashAgg Batches') ->> 0)::int > 1, on_both_paths(query)
FROM concat('SELECT count(*), bool_and(total = 10 * g + 45000) FROM ',
            '(SELECT g, exact_sum(x) FROM surprise GROUP BY g) q (g, total)') query;
RESET work_mem;

-- With GROUP BY, no rows make no group, even if WHERE makes the key redundant.
SELECT on_both_paths('SELECT quarter, exact_sum(x) FROM t WHERE quarter = 1 GROUP BY 1');
SELECT on_both_paths('SELECT quarter, exact_sum(x) FROM t WHERE quarter = 9 GROUP BY 1');

-- A column that depends on the primary key
CREATE TABLE keyed (n int PRIMARY KEY, x float8, doc json);
INSERT INTO keyed SELECT n, x / 2, json_build_array(n) FROM t;
ANALYZE keyed;
SELECT on_both_paths('SELECT doc::text, exact_sum(x) FROM keyed WHERE x <= 1 GROUP BY n');

-- Company
SELECT on_both_paths('SELECT exact_sum(x), count(name), sum(quarter), sum(n), sum(n::bigint),
                             avg(n)::float8, min(n), max(quarter), min(day) - date ''2000-01-01'',
                             max(hour) = ''2001-02-20 15:00'' FROM t');
SELECT on_both_paths('SELECT exact_sum(x), sum(n), sum(n::bigint), avg(n), avg(n::bigint), min(day)
                      FROM t WHERE n < 0');

-- 10,000 times a bigint, at the ends of its range and of a numeric's digits
SELECT on_both_paths(format('SELECT sum(b), avg(b)::bigint, exact_min(x)
                             FROM (SELECT x, n * 0 + %L::bigint FROM t) q (x, b)', value))
FROM unnest('{9223372036854775807, -9223372036854775808, 0, -1, 100000000}'::bigint[]) value;

-- Partitions, one with its columns in another order
CREATE TABLE parted (n int, x float8, even boolean) PARTITION BY RANGE (n);
CREATE TABLE low PARTITION OF parted FOR VALUES FROM (1) TO (5001);
CREATE TABLE high (even boolean, x float8, n int);
ALTER TABLE parted ATTACH PARTITION high FOR VALUES FROM (5001) TO (10001);
INSERT INTO parted SELECT n, x, even FROM t;
ANALYZE parted;
SELECT on_both_paths(query), explained(query, 'Relation Name')
FROM unnest(ARRAY['SELECT even, exact_sum(x) FROM parted GROUP BY 1',
                  'SELECT exact_sum(x) FROM parted WHERE n > 9990']) query;

-- Pruning when the query starts, and on each rescan
SELECT on_both_paths(query), explained(query, 'Subplans Removed')
FROM concat($$SELECT exact_sum(x) FROM parted WHERE n <= length(current_user) * 0 + 10$$) query;
SELECT on_both_paths(query), plan_contains(query, 'never executed')
FROM concat('SELECT (SELECT exact_sum(x) FROM parted WHERE n <= g) ',
            'FROM unnest(ARRAY[10, 100]) g') query;

SET max_parallel_workers_per_gather = 2;
SELECT on_both_paths(query), explained(query, 'Workers Launched')
FROM unnest(ARRAY['SELECT even, exact_sum(x), sum(n::bigint) FROM parted GROUP BY 1',
                  'SELECT even, exact_sum(x), sum(n::bigint) FROM t GROUP BY 1']) query;

DROP TABLE t, spellings, long_keys, surprise, keyed, parted;

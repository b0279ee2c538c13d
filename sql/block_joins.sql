-- ExactBlockAgg below joins.
\set ECHO none
\i sql/include/helpers.sql
\i sql/include/block_helpers.sql
\set ECHO all

-- The rows of quarters 0 to 3 add up to 12,505,000, 12,497,500, 12,500,000 and 12,502,500.
CREATE TABLE t AS TABLE numbers;
CREATE TABLE names (id int PRIMARY KEY, label text, weight int);
INSERT INTO names VALUES (1, 'one', 1), (2, 'two', 0), (3, 'odd', 3), (4, 'four', 4);
CREATE TABLE tags (id int, tag text);
INSERT INTO tags VALUES (1, 'a'), (1, 'a'), (2, 'a'), (2, 'b'), (NULL, 'c');
CREATE TABLE parities (is_even boolean, word text);
INSERT INTO parities VALUES (true, 'even'), (false, 'odd');
ANALYZE t, names, tags, parities;

-- Joins that drop rows, keep them, and repeat them
SELECT on_both_paths('SELECT label, exact_sum(x), count(*) FROM t JOIN names ON id = quarter GROUP BY 1');
SELECT on_both_paths('SELECT label, exact_sum(x) FROM t LEFT JOIN names ON id = quarter AND weight > 0 GROUP BY 1');
SELECT on_both_paths('SELECT tag, exact_sum(x), count(*), sum(n::bigint), max(n) FROM t JOIN tags ON id = quarter GROUP BY 1');
SELECT on_both_paths('SELECT exact_sum(x), count(*) FROM t, parities');
SELECT on_both_paths('SELECT exact_sum(x), count(*) FROM t JOIN names ON id = quarter WHERE weight > 3');
SELECT on_both_paths('SELECT exact_sum(x) FROM t WHERE ' || test)
FROM unnest(ARRAY['quarter IN (SELECT id FROM tags)', 'EXISTS (SELECT FROM tags WHERE id > quarter)',
                  'NOT EXISTS (SELECT FROM tags WHERE id = quarter)']) test;

-- Several dimensions, one behind another; filters on both sides; keys of both
SELECT on_both_paths($$SELECT word, tag, exact_avg(x) FROM t JOIN parities ON is_even = even
                       JOIN names ON id = quarter JOIN tags USING (id)
                       WHERE n <= 8000 AND label <> 'odd' GROUP BY 1, 2 HAVING count(*) = 2000$$);
SELECT on_both_paths(query), explained(query, 'Group Key') -> -1
FROM concat('SELECT n > 5000, weight + quarter, exact_min(x) FROM t JOIN names ON id = quarter ',
            'WHERE id < 3 GROUP BY 1, 2') query;
SELECT on_both_paths('SELECT tag, count(*), exact_max(x) FROM t JOIN tags ON id = quarter GROUP BY ROLLUP (1)');

-- Each method of joining, a view, a rescan, and a search that is not exhaustive
CREATE VIEW tagged AS SELECT tag, x FROM t JOIN tags ON id = quarter;
SET enable_hashjoin = off;
SET enable_nestloop = off;
SELECT on_both_paths(query), plan_contains(query, 'Merge Join') FROM concat('SELECT exact_sum(x) FROM tagged') query;
SET enable_mergejoin = off;
RESET enable_nestloop;
SELECT on_both_paths(query), plan_contains(query, 'Nested Loop') FROM concat('SELECT exact_sum(x) FROM tagged') query;
RESET enable_mergejoin;
RESET enable_hashjoin;
SELECT on_both_paths($$SELECT g, (SELECT exact_sum(x) FROM tagged WHERE tag = g) FROM unnest('{a, b, c}'::text[]) g$$);
SET geqo_threshold = 2;
SELECT on_both_paths('SELECT exact_sum(x) FROM t JOIN names ON id = quarter JOIN tags USING (id)');
RESET geqo_threshold;

-- Partitions, also where both tables have the same, and workers
CREATE TABLE parted (quarter int, x float8) PARTITION BY LIST (quarter);
CREATE TABLE parted_low PARTITION OF parted FOR VALUES IN (0, 1);
CREATE TABLE parted_high PARTITION OF parted FOR VALUES IN (2, 3);
CREATE TABLE parted_tags (id int, tag text) PARTITION BY LIST (id);
CREATE TABLE tags_low PARTITION OF parted_tags FOR VALUES IN (0, 1);
CREATE TABLE tags_high PARTITION OF parted_tags FOR VALUES IN (2, 3);
INSERT INTO parted SELECT quarter, x FROM t;
INSERT INTO parted_tags SELECT * FROM tags WHERE id > 0;
ANALYZE parted, parted_tags;
SET enable_partitionwise_join = on;
SELECT on_both_paths('SELECT tag, exact_sum(x) FROM parted JOIN parted_tags ON id = quarter GROUP BY 1');
SET max_parallel_workers_per_gather = 2;
SELECT on_both_paths(query), explained(query, 'Workers Launched')
FROM concat('SELECT tag, exact_sum(x) FROM tagged GROUP BY 1') query;

-- Quarter 0 is in no dimension, so its errors count only in a left join.  They cross from workers, too.
CREATE TEMP VIEW failing (query) AS
SELECT format('SELECT %s FROM t %s JOIN names ON id = quarter %s', calls, kind, keys)
FROM (VALUES ('exact_min(x / quarter), count(*)', ''),
             ('exact_min(x), max(n / quarter)', ''),
             ('exact_min(x) FILTER (WHERE 3 / quarter > 2)', ''),
             ('exact_min(sqrt(quarter - 1))', ''),
             ('exact_min(x)', 'GROUP BY (n % 2 + 10000) / quarter')) shapes (calls, keys),
     unnest('{INNER, LEFT}'::text[]) kind
ORDER BY kind, calls COLLATE "C";
SELECT error_on_both_paths(query) FROM failing;
SET max_parallel_workers_per_gather = 0;
SELECT error_on_both_paths(query) FROM failing;
SELECT on_both_paths(query) FROM failing WHERE query LIKE '%INNER%';
\set VERBOSITY default
SELECT exact_sum(x / quarter) FROM t LEFT JOIN names ON id = quarter;
SELECT exact_sum((x / (quarter + 0.001))::numeric(5)::float8) FROM t LEFT JOIN names ON id = quarter;
\set VERBOSITY sqlstate
SELECT on_both_paths($$SELECT exact_sum(numnode(substr('& a', 1 + 2 * sign(quarter)::int)::tsquery)::float8)
                       FROM t JOIN names ON id = quarter$$);

-- A row whose argument fails stays in its group, which may be the only one that is finished.
SET enable_hashagg = off;
SELECT error_on_both_paths('SELECT n % 2, exact_sum(x / (n - 2)) FROM t JOIN names ON id = quarter GROUP BY 1 ORDER BY 1 LIMIT 1');
RESET enable_hashagg;

-- A key that an outer join must compute, and that WHERE makes redundant
SELECT on_both_paths($$SELECT w, exact_sum(x) FROM t LEFT JOIN (SELECT id, coalesce(weight, 0) w FROM names) n
                       ON id = quarter WHERE w = 1 GROUP BY 1$$);

-- An error stays with its row when that is set aside.  Only the row with n = 9999 fails.
CREATE TABLE thousand AS SELECT generate_series(0, 999) id;
CREATE TABLE spread AS SELECT n, n % 1000 AS k, 1::float8 AS x FROM t ORDER BY n;
ANALYZE thousand, spread;
SET work_mem = '64kB';
SET hash_mem_multiplier = 1;
SELECT error_on_both_paths(query), last = 999 OR (explained(query, 'Flushes') ->> 0)::int > 0
FROM unnest('{998, 999}'::int[]) last,
     concat('SELECT exact_stddev(x / (n - 9999)) FROM spread JOIN thousand ON id = k AND id <= ', last) query;
RESET work_mem;

-- These must see the rows themselves.
CREATE TEMP TABLE collated AS SELECT quarter, x, name COLLATE "C" AS a, name COLLATE "POSIX" AS b FROM t;
CREATE FUNCTION halved(x float8) RETURNS float8 IMMUTABLE LANGUAGE plpgsql AS 'BEGIN RETURN x / 2; END';
\set VERBOSITY terse
SET jit = off;
SET client_min_messages = debug1;
SELECT exact_sum(coalesce(x, 1)) FROM names LEFT JOIN t ON id = quarter;
SELECT exact_sum(coalesce(x, 1)) FROM names FULL JOIN t ON id = quarter;
SELECT exact_sum(x * weight) FROM t JOIN names ON id = quarter;
SELECT exact_sum(x), count(label) FROM t JOIN names ON id = quarter;
SELECT exact_sum(x) FROM t JOIN names ON id = quarter AND random() < 2 + id + quarter;
SELECT exact_sum(x) FROM t JOIN names ON id = quarter AND (SELECT random() < 2 + id + quarter);
SELECT exact_sum(halved(x)) FROM t JOIN names ON id = quarter;
SELECT exact_sum(x * (SELECT 2)) FROM t JOIN names ON id = quarter;
SELECT exact_sum(x), bit_or(quarter::int::bit(2)) FROM t JOIN names ON id = quarter;
SELECT exact_sum(x), min(a || b) FROM collated JOIN names ON id = quarter + 9;
SELECT exact_sum(x) FROM t JOIN names ON id = n;
RESET client_min_messages;

DROP VIEW tagged, failing;
DROP TABLE t, names, tags, parities, parted, parted_tags, thousand, spread;
DROP FUNCTION halved;

-- Joins inside ExactBlockAgg.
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

-- The kinds of join that the node makes itself, and then the rows as on_both_paths() gives them
CREATE FUNCTION joined(query text) RETURNS text LANGUAGE sql AS $$
    SELECT concat(jsonb_path_query_array(explained(query, 'Joins'), 'strict $[*][*]."Join Type"'),
                  ' ', on_both_paths(query))
$$;

-- Joins that drop rows, keep them, and repeat them.  The first of these loads the library.
SELECT joined('SELECT label, exact_sum(x), count(*) FROM t JOIN names ON id = quarter GROUP BY 1');
SELECT joined('SELECT label, exact_sum(x) FROM t LEFT JOIN names ON id = quarter AND weight > 0 GROUP BY 1');
SELECT joined('SELECT tag, exact_sum(x), count(*), sum(n::bigint), max(n) FROM t JOIN tags ON id = quarter GROUP BY 1');
SELECT joined('SELECT tag, exact_sum(x), count(*) FROM t LEFT JOIN tags ON id = quarter GROUP BY 1');
SELECT joined('SELECT exact_sum(x), count(*) FROM t JOIN names ON id = quarter WHERE weight > 4');
SELECT joined('SELECT exact_sum(x) FROM t WHERE ' || test)
FROM unnest(ARRAY['quarter IN (SELECT id FROM tags)', 'NOT EXISTS (SELECT FROM tags WHERE id = quarter)']) test;

-- Calls, FILTERs and keys read both tables.  Quarters 1 and 3 have the weights 1 and 3.
SELECT joined($$SELECT exact_sum(x * weight), count(label), exact_sum(x) FILTER (WHERE label = 'two')
                FROM t JOIN names ON id = quarter$$);
SELECT joined('SELECT n > 5000, weight + quarter, exact_min(x) FROM t JOIN names ON id = quarter WHERE id < 3 GROUP BY 1, 2');
SELECT joined('SELECT tag, count(*), exact_max(x) FROM t JOIN tags ON id = quarter GROUP BY ROLLUP (1)');

-- A further condition leaves only n = 2, which has the tags a and b, and n = 6, which has b.
\set near 'id = quarter AND n <= CASE tag WHEN ''a'' THEN 2 * id - 2 ELSE 6 END'
SELECT joined('SELECT tag, exact_sum(x), count(*) FROM t ' || kind || ' JOIN tags ON ' || :'near' || ' GROUP BY 1')
FROM unnest('{INNER, LEFT}'::text[]) kind;
SELECT joined('SELECT exact_sum(x), count(*) FROM t WHERE ' || kind || ' (SELECT FROM tags WHERE ' || :'near' || ')')
FROM unnest('{EXISTS, NOT EXISTS}'::text[]) kind;

-- WHERE sees the NULLs that a left join makes up, as ON does not.
SELECT joined($$SELECT exact_sum(x) FROM t LEFT JOIN names ON id = quarter WHERE coalesce(weight, 0) = 0$$);

-- A row's search ends at its first match, so it does not come to the zero.
CREATE TEMP TABLE divisors AS SELECT 1 AS id, unnest('{-1, 1, 0, 1}'::int[]) AS divisor;
ANALYZE divisors;
SELECT joined('SELECT exact_sum(x) FROM t WHERE EXISTS (SELECT FROM divisors WHERE id = n AND x / divisor > 0)');

-- Large keys stay compressed in the node's table.
CREATE TEMP TABLE documents AS SELECT id, repeat(md5(id::text), 4000) AS body FROM generate_series(1, 100) id;
CREATE TEMP TABLE hits AS SELECT x, CASE WHEN n <= 2 THEN repeat(md5(n::text), 4000) ELSE name END AS body FROM t;
ANALYZE documents, hits;
SELECT joined(query), explained(query, 'Hash Peak Memory Usage') -> 0 < '500'
FROM concat('SELECT exact_sum(x), max(id) FROM hits JOIN documents USING (body)') query;

-- A later join may read the key of a semijoin's match.
SELECT joined($$SELECT exact_sum(x) FROM t WHERE EXISTS (SELECT FROM tags WHERE id = quarter AND (tag = 'b' OR n = 1))
                AND quarter IN (SELECT id FROM tags)$$);

-- Several dimensions, one behind another; filters on both sides; keys of several columns, and computed
SELECT joined($$SELECT word, tag, exact_avg(x) FROM t JOIN parities ON is_even = even
                JOIN names ON id = quarter JOIN tags USING (id)
                WHERE n <= 8000 AND label <> 'odd' GROUP BY 1, 2 HAVING count(*) = 2000$$);
SELECT joined('SELECT label, exact_sum(x) FROM t JOIN names ON id = quarter AND weight = n % 8 GROUP BY 1');
SELECT joined($$SELECT label, exact_sum(x) FROM t JOIN names ON 'n' || 10 * id = lower(name) GROUP BY 1$$);

-- The most selective join comes first, whatever the order in the query.
EXPLAIN (COSTS OFF) SELECT word, exact_sum(x * weight) FROM t JOIN parities ON is_even = even
LEFT JOIN tags ON tags.id = quarter AND tag < name JOIN names ON names.id = n % 100 GROUP BY 1;

-- Keys are equal as their operator has it.  In each pair of columns, only the rows 1 and 2 match.
CREATE TABLE spelt AS
SELECT x, CASE WHEN n <= 2 THEN 1.0 ELSE n END AS number, CASE WHEN n <= 2 THEN '-0' ELSE r END AS zero,
       CASE WHEN n <= 2 THEN 'NaN' ELSE x END AS nan, (CASE WHEN n <= 2 THEN 'a' ELSE name END)::char(6) AS padded,
       CASE WHEN n <= 2 THEN interval '1 day' ELSE n * interval '1 s' END AS span,
       CASE WHEN n <= 2 THEN -1 WHEN even THEN n END::smallint AS narrow,
       CASE WHEN n <= 2 THEN repeat('long', 3000) ELSE name END AS long
FROM t;
CREATE TABLE respelt (number numeric, zero float8, nan float8, padded char(2), span interval, narrow bigint,
                      long text COMPRESSION pglz);
ALTER TABLE respelt ALTER long SET STORAGE EXTERNAL;
INSERT INTO respelt VALUES (1.00, 0, -'NaN'::float8, 'a', '24 hours', -1, repeat('long', 3000)),
                           (NULL, NULL, NULL, NULL, NULL, NULL, NULL), (0, -1, -1, '', '0', 65535, '');
ANALYZE spelt, respelt;
SELECT key, joined(format('SELECT exact_sum(x) FROM spelt JOIN respelt USING (%s)', key))
FROM unnest('{number, zero, nan, padded, span, narrow, long}'::text[]) key;

-- Integer keys at both ends of their range are not taken for dense ones.
CREATE TABLE ends AS SELECT unnest('{-9223372036854775808, 7, 9223372036854775807}'::bigint[]) id;
ANALYZE ends;
SELECT joined('SELECT exact_sum(x) FROM t JOIN ends ON id = n');

-- One row with more matches than a batch has rows
CREATE TABLE crowd WITH (autovacuum_enabled = off) AS SELECT 7 AS id, n AS member FROM generate_series(1, 3000) n;
ANALYZE crowd;
SELECT joined('SELECT exact_sum(x * member), count(*) FROM t LEFT JOIN crowd ON id = n');
SELECT joined('SELECT exact_sum(x) FROM t WHERE NOT EXISTS (SELECT FROM crowd WHERE id = n AND member < x - 5)');

-- PostgreSQL makes the other joins, and the node may take their rows.
SELECT joined(query) FROM unnest(ARRAY[
    'SELECT exact_sum(x), count(*) FROM t, parities',
    'SELECT exact_sum(x), count(*) FROM t WHERE EXISTS (SELECT FROM tags WHERE id > quarter)',
    'SELECT exact_sum(coalesce(x, 1)), count(*) FROM names FULL JOIN t ON id = quarter',
    'SELECT exact_sum(x), count(*) FROM t JOIN names ON id = quarter AND random() < 2 + id + quarter']) query;
SET enable_hashjoin = off;
SELECT joined('SELECT tag, exact_sum(x) FROM t JOIN tags ON id = quarter GROUP BY 1');
RESET enable_hashjoin;

-- A few rows that an index finds keep their nested loop.
CREATE TABLE keyed AS SELECT n, 1::float8 AS x FROM generate_series(1, 100000) n;
CREATE INDEX ON keyed (n);
ANALYZE keyed;
SELECT plan_contains('SELECT exact_sum(x) FROM keyed JOIN names ON id * 20000 = n', 'Nested Loop');

-- A rescan reads the dimension again only if a parameter of its own has changed.
CREATE VIEW tagged AS SELECT n, tag, x FROM t JOIN tags ON id = quarter;
SELECT joined(query), explained(query, 'Actual Loops') -> -1
FROM unnest(ARRAY['tag = g', $$n < ascii(g) - 94$$, $$tag || n = g || 2$$]) test,
     format($$SELECT g, (SELECT exact_sum(x) FROM tagged WHERE %s) FROM unnest('{a, b, c}'::text[]) g$$, test) query;

-- A search for the joins' order that is not exhaustive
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
SELECT joined('SELECT tag, exact_sum(x) FROM parted JOIN parted_tags ON id = quarter GROUP BY 1');
SET max_parallel_workers_per_gather = 2;
SELECT joined(query), explained(query, 'Workers Launched')
FROM concat('SELECT tag, exact_sum(x) FROM tagged GROUP BY 1') query;

-- Quarter 0 is in no dimension, so its errors count only in a left join.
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

-- Nor does a branch of a UNION ALL compute anything for a row that the join drops, as a hash join would.
SELECT rows_of('SELECT exact_sum(share) FROM (SELECT quarter, 6 / quarter::float8 share FROM t
                UNION ALL SELECT quarter, 12 / quarter::float8 FROM t) u JOIN names ON id = quarter');

-- A key that an outer join must compute, and that WHERE makes redundant
SELECT joined($$SELECT w, exact_sum(x) FROM t LEFT JOIN (SELECT id, coalesce(weight, 0) w FROM names) n
                       ON id = quarter WHERE w = 1 GROUP BY 1$$);

-- The planner expects a few rows of this dimension, and all pass.  Each key from 1 to 6,000 is in it
-- twice, and those keys add up to 18,003,000.
CREATE TABLE large AS SELECT n % 6000 + 1 AS id, 'n' || n % 6000 + 1 AS label, n AS serial FROM generate_series(1, 12000) n;
ANALYZE large;
CREATE VIEW unforeseen AS SELECT * FROM large WHERE serial % 1 = 0;
SET work_mem = '64kB';
SELECT joined(query), explained(query, 'Hash Batches') -> 0 > '1', explained(query, 'Hash Peak Memory Usage') -> 0 < '250'
FROM unnest(ARRAY[
    'SELECT exact_sum(x), count(*) FROM t JOIN unforeseen ON id = n',
    'SELECT exact_sum(x), count(label) FROM t LEFT JOIN unforeseen ON label = name AND serial >= n',
    'SELECT exact_sum(x) FROM t WHERE NOT EXISTS (SELECT FROM unforeseen WHERE id = odd::int)',
    'SELECT (SELECT exact_sum(x * g) FROM t JOIN unforeseen ON id = n) FROM generate_series(1, 2) g']) query;
RESET work_mem;

-- Each table's privileges and policies hold.
CREATE ROLE regress_analyst;
GRANT SELECT ON t TO regress_analyst;
GRANT SELECT (id, label) ON names TO regress_analyst;
ALTER TABLE names ENABLE ROW LEVEL SECURITY;
CREATE POLICY weighty ON names USING (weight > 0);
SET ROLE regress_analyst;
SELECT joined('SELECT label, exact_sum(x) FROM t JOIN names ON id = quarter GROUP BY 1');
SELECT exact_sum(x * weight) FROM t JOIN names ON id = quarter;
SELECT exact_sum(x) FROM t JOIN tags ON id = quarter;
RESET ROLE;

DROP VIEW tagged, failing, unforeseen;
DROP TABLE t, names, tags, parities, spelt, respelt, ends, crowd, keyed, parted, parted_tags, large;
DROP FUNCTION joined;
DROP ROLE regress_analyst;

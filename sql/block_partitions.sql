-- ExactBlockAgg over many partitions takes what one table does, and has no cliffs in its groups.
\set ECHO none
\i sql/include/helpers.sql
\i sql/include/block_helpers.sql
\set ECHO all

-- 100 partitions of 100 rows.  Every third has its columns in another order.
CREATE TABLE parted (part int, n int, x float8, name text) PARTITION BY LIST (part);
DO $$
BEGIN
    FOR part IN 0..99 LOOP
        EXECUTE format('CREATE TABLE part_%s (%s);
                        ALTER TABLE parted ATTACH PARTITION part_%1$s FOR VALUES IN (%1$s)',
                       part, CASE part % 3 WHEN 0 THEN 'name text, x float8, n int, part int'
                                           ELSE 'LIKE parted' END);
    END LOOP;
END $$;
INSERT INTO parted SELECT (n - 1) / 100, n, x, name FROM numbers;
ANALYZE parted;

-- One node serves them all, and each scan still counts its own rows.
SELECT on_both_paths(query), explained(query, 'Custom Plan Provider'),
       explained(query, 'Rows Removed by Filter') -> 50, explained(query, 'Actual Rows') -> 2 = '5050'
FROM concat('SELECT exact_sum(x) FROM parted WHERE n <= 5050') query;

-- Conditions and values that need the executor, a system column and a whole row
SELECT on_both_paths($$SELECT exact_sum(abs(x)), count(origin) FROM (
                           SELECT x, nullif(tableoid, 'part_0'::regclass) FROM parted
                           WHERE name LIKE 'n_' OR n > 9999) q (x, origin)$$);
SELECT on_both_paths($$SELECT exact_sum(x), sum(length(p::text)) FROM parted p WHERE x < 2$$);
SELECT on_both_paths($$SELECT exact_sum(x) FROM parted WHERE x > 0 AND n > 0 AND n <> 20
                       AND n NOT IN (SELECT n FROM numbers WHERE n > 4)$$);

-- A one-time filter is tested for each partition that is left, as without the node.  The node
-- declines such a subquery unless some partition has a second page.
BEGIN;
INSERT INTO parted (part) SELECT 99 FROM generate_series(1, 200);
SELECT on_both_paths('SELECT (SELECT exact_sum(x) FROM parted WHERE 6 / g > 2 AND part = g - 1)
                      FROM unnest(ARRAY[1, 3, 0, 2]) g');
ROLLBACK;
VACUUM part_99;

-- A partition that is better read by its index gives its rows, beside one that gives its pages.
CREATE TABLE halves (n int, x float8) PARTITION BY RANGE (n);
CREATE TABLE low PARTITION OF halves FOR VALUES FROM (1) TO (5001);
CREATE TABLE high PARTITION OF halves DEFAULT;
INSERT INTO halves SELECT n, x FROM numbers;
CREATE INDEX ON halves (n);
ANALYZE halves;
SELECT on_both_paths(query), explained(query, 'Node Type')
FROM concat('SELECT exact_sum(x) FROM halves WHERE n >= 5000') query;

-- What a query holds, plan included, when its first row is ready
CREATE FUNCTION memory_of(query text, block_scan boolean) RETURNS numeric LANGUAGE plpgsql AS $$
DECLARE
    before numeric := sum(total_bytes) FROM pg_backend_memory_contexts;
    rows refcursor;
    held numeric;
BEGIN
    PERFORM set_config('treduce.enable_block_scan', block_scan::text, true);
    OPEN rows FOR EXECUTE query;
    MOVE rows;
    held := sum(total_bytes) - before FROM pg_backend_memory_contexts;
    CLOSE rows;
    RETURN held;
END $$;

-- Eighty more partitions take about as much with the node as without it.
SELECT plan_contains(format(query, 20), 'ExactBlockAgg'),
       memory_of(format(query, 100), true) - memory_of(format(query, 20), true)
       <= 1.2 * (memory_of(format(query, 100), false) - memory_of(format(query, 20), false))
FROM (SELECT format('SELECT %s FROM parted WHERE part < %%s AND x > 0 AND n > 0 GROUP BY n %%%% 5',
                    string_agg(format('exact_stddev(x * x) FILTER (WHERE n > %s)', i), ', '))
      FROM generate_series(1, 30) i) q (query);

-- The node is declined where it would be slower: many calls of the executor, or tiny partitions.
SELECT calls, plan_contains(format('SELECT %s FROM parted', list), 'ExactBlockAgg')
FROM unnest('{1, 20}'::int[]) calls,
     LATERAL (SELECT string_agg(format('exact_sum(sqrt(x * n + %s))', i), ', ')
              FROM generate_series(1, calls) i) q (list);
DELETE FROM parted WHERE n % 100 > 0;
ANALYZE parted;
SELECT plan_contains('SELECT exact_sum(x), exact_sum(x * x) FROM parted', 'ExactBlockAgg');

-- A few groups stay in the table, however little memory it may have.
CREATE TABLE quarters AS SELECT quarter, x FROM numbers;
ANALYZE quarters;
SET work_mem = '64kB';
SELECT explained(query, 'HashAgg Batches'), length(on_both_paths(query)) > 0
FROM (SELECT format('SELECT %s FROM quarters GROUP BY quarter',
                    string_agg(format('exact_corr(x + %s, x)', i), ', '))
      FROM generate_series(1, 10) i) q (query);
RESET work_mem;

-- Each toasted key is fetched once, so the node reads no more pages than the executor does.
CREATE TABLE toasted (a text, b text, x float8);
ALTER TABLE toasted ALTER a SET STORAGE external, ALTER b SET STORAGE external;
INSERT INTO toasted SELECT 'a', 'b', 0 FROM numbers;
INSERT INTO toasted SELECT repeat('a' || n % 3, 10000), repeat('b' || n % 2, 1500), 1
FROM generate_series(1, 600) n;
ANALYZE toasted;
CREATE FUNCTION pages_read(query text, block_scan boolean) RETURNS int LANGUAGE plpgsql AS $$
DECLARE
    plan json;
BEGIN
    PERFORM set_config('treduce.enable_block_scan', block_scan::text, true);
    EXECUTE 'EXPLAIN (ANALYZE, BUFFERS, FORMAT JSON) ' || query INTO plan;
    RETURN (plan -> 0 -> 'Plan' ->> 'Shared Hit Blocks')::int
           + (plan -> 0 -> 'Plan' ->> 'Shared Read Blocks')::int;
END $$;
SELECT on_both_paths(query), pages_read(query, true) <= pages_read(query, false)
FROM concat('SELECT exact_sum(x) FROM toasted GROUP BY a, b') query;

-- A table always takes one key, though it be larger than work_mem once it is expanded.
CREATE TABLE compressed AS
SELECT repeat('a' || n % 3, CASE WHEN n % 100 = 0 THEN 100000 ELSE 1 END) AS a, 1::float8 AS x
FROM generate_series(1, 9000) n;
ANALYZE compressed;
SET work_mem = '64kB';
SELECT on_both_paths(query), explained(query, 'HashAgg Batches')
FROM concat('SELECT length(a), exact_sum(x) FROM compressed GROUP BY a') query;
RESET work_mem;

-- The cheapest scan is an ordered Append over a Merge Append, which gives j % 2 but not j.
CREATE TABLE nested (k int, j int, x float8) PARTITION BY RANGE (k);
CREATE TABLE nested_low PARTITION OF nested FOR VALUES FROM (0) TO (1000) PARTITION BY HASH (j);
CREATE TABLE nested_0 PARTITION OF nested_low FOR VALUES WITH (MODULUS 2, REMAINDER 0);
CREATE TABLE nested_1 PARTITION OF nested_low FOR VALUES WITH (MODULUS 2, REMAINDER 1);
CREATE TABLE nested_high PARTITION OF nested FOR VALUES FROM (1000) TO (2000);
INSERT INTO nested SELECT n % 1000, n % 7, 1 FROM generate_series(0, 4999) n;
INSERT INTO nested SELECT 1000 + n / 100, n % 7, 1 FROM generate_series(0, 24999) n;
CREATE INDEX ON nested (k);
ANALYZE nested;
CREATE FUNCTION nested_total(last int) RETURNS float8 LANGUAGE plpgsql AS $$
DECLARE
    total float8;
BEGIN
    EXECUTE format('SELECT sum(s) FROM (SELECT k, j %% 2, exact_sum(x) s FROM nested
                    WHERE k BETWEEN 999 AND %s GROUP BY 1, 2) q', last) INTO total;
    RETURN total;
END $$;
SELECT bool_and(nested_total(999 + n) = 5 + 100 * n) FROM generate_series(5, 250, 5) n;

-- A list is prepared once for all partitions and scans, unless it changes.  Each j has 5,000 / 7
-- rows in the low partitions and 25,000 / 7 in the high one: 4,287 for 0 and 1, and 4,286 for 2.
SELECT on_both_paths(format('SELECT g, (SELECT exact_sum(x) FROM nested WHERE %s AND k <> -g)
                             FROM generate_series(1, 2) g', test))
FROM unnest(ARRAY['j IN (0, 9)', 'j IN (g, 9)', 'j = ANY (ARRAY[0, g]) AND j <> ALL (ARRAY[0, 9])',
                  $$j::text IN ('0', 'a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', 'i')$$,
                  $$j::text IN (g::text, 'a')$$]) test;

DROP TABLE parted, halves, quarters, toasted, compressed, nested;
DROP FUNCTION memory_of, pages_read, nested_total;

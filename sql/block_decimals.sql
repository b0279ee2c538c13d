-- Numerics and integers in ExactBlockAgg.  PostgreSQL's own arithmetic is the oracle, digit for digit.
\set ECHO none
\i sql/include/helpers.sql
\i sql/include/block_helpers.sql
\set ECHO all
CREATE TABLE ledger WITH (parallel_workers = 2) AS
SELECT n, quarter, n::int8 AS id, (n / 100.0)::numeric(12, 2) AS amount, (n % 3 / 10.0)::numeric(3, 1) AS discount FROM numbers;
VACUUM ANALYZE ledger;

-- Any exact aggregate gets the node.  The built-ins get it under the setting, and not before.
SELECT call, on_both_paths(format('SELECT %s FROM ledger', call))
FROM unnest(ARRAY['exact_sum(amount)', 'exact_avg(id)', 'exact_var_pop(n)', 'exact_var_pop(amount)', 'exact_max(amount)',
                  'exact_min(n)', 'exact_dot(amount, n)', 'exact_product(sign(amount))', 'exact_sum_state(amount)',
                  'exact_regr_count(n, n)', 'exact_sum(point(n, 1))', 'exact_sum(ARRAY[n, 1])']) call;
SELECT plan_contains('SELECT count(*), sum(amount) FROM ledger', 'ExactBlockAgg');
SET treduce.replace_builtins = on;
SELECT call, on_both_paths(format('SELECT %s FROM ledger', call))
FROM unnest(ARRAY['count(*)', 'max(amount)', 'sum(amount)', 'variance(quarter)', 'sum(amount::money)::numeric']) call;

-- Each set's totals are 0, but those of both keys together would overflow.
SELECT n % 2, n / 2 % 2, sum((CASE WHEN n % 4 IN (0, 3) THEN 5e13 ELSE -5e13 END)::money)::numeric
FROM ledger GROUP BY GROUPING SETS (1, 2) ORDER BY 1, 2;
EXPLAIN (COSTS OFF)
SELECT quarter, sum(round(amount * (1 - discount) * n, 2)), sum(amount / n) FROM ledger WHERE amount > discount GROUP BY 1;

-- Each side of the edges of 64 and of 128 bits, at several scales, and all that does not fit
CREATE TABLE edges AS
SELECT row_number() OVER () AS i, x
FROM (SELECT sign * (edge + step) * ('1e-' || scale)::numeric
      FROM unnest(ARRAY[1, 5000, 1e18, trunc(2.0 ^ 53), trunc(2.0 ^ 63), trunc(2.0 ^ 64), 1e38, trunc(2.0 ^ 126), trunc(2.0 ^ 127)]) edge,
           generate_series(-1, 0) step, unnest('{0, 3, 18, 38}'::int[]) scale, unnest('{1, -1}'::int[]) sign
      UNION ALL SELECT unnest('{NaN, inf, -inf, NULL, 1e-39, 1e-70, 1e300, 0.5, -2.5, 1.00, 10000, 0.0001}'::numeric[])) t(x);
CREATE TABLE pairs WITH (parallel_workers = 2) AS
SELECT row_number() OVER ()::int AS id, a.i, a.x AS a, b.x AS b, (b.i % 45 - 3)::int AS places FROM edges a, edges b;
VACUUM ANALYZE pairs;

-- Whether both paths agree on every group, and how many there are
CREATE FUNCTION pg_temp.groups(calls text, key text, source text DEFAULT 'pairs') RETURNS text
RETURN split_part(on_both_paths(format('SELECT count(*), md5(string_agg(q::text, '' '' ORDER BY q::text))
                                        FROM (SELECT %2$s, %1$s FROM %3$s GROUP BY 1) q', calls, key, source)), ',', 1) || ')';

-- With a group for each row, every result is seen.
SET work_mem = '64MB';
SELECT expression, pg_temp.groups(format('max(%s)', expression), 'id')
FROM unnest(ARRAY['a + b', 'a - b', 'a * b', '-a + abs(b)', 'round(a, places)', 'round(a * b)', 'a * places - 0.50',
                  'CASE WHEN a < b THEN 1 WHEN a = b THEN 2 WHEN a IS DISTINCT FROM b THEN 3 END', 'nullif(a, b)',
                  'greatest(a, b, 1.0)', 'least(a * 2, b)', 'coalesce(a + 1, b, 0.000)',
                  'CASE WHEN a > b THEN a - b WHEN a < 0 THEN b END',
                  'CASE WHEN abs(a * b) < 9e15 THEN (a * b)::numeric(18, 2) END', '(a + b)::float8']) expression;
SELECT pg_temp.groups('count(*)', 'round(a + places, 1)'), pg_temp.groups('sum(a / nullif(b, 0) * 2 + a)', 'places');
SELECT error_on_both_paths('SELECT sum((amount * n)::numeric(8, 2)) FROM ledger'),
       error_on_both_paths('SELECT sum((amount * n)::numeric(9, 2)) FROM ledger'),
       error_on_both_paths('SELECT sum(amount * 1e131070 * n) FROM ledger');

-- Totals that change their scale, overflow, and take rows that do not fit
\set totals 'sum(b), avg(b), variance(b), stddev_pop(b), exact_min(b), exact_max(b, ''omit''), exact_dot(a, b), exact_stats_state(b)'
\set finite '(SELECT * FROM pairs WHERE abs(b) < ''inf'') t'
SELECT key, pg_temp.groups(:'totals', key), pg_temp.groups(:'totals', key, :'finite')
FROM unnest(ARRAY['id', 'id / 2', 'id / 5', 'i', 'places', 'id % 7', 'i > 0']) key;
SELECT pg_temp.groups('min(b), max(b)', 'id / 5');
SELECT on_both_paths('SELECT sum(x), avg(x), var_pop(x), stddev(n::int2) FROM ledger, LATERAL (SELECT 9223372036854775807 - id) t(x)');

SET work_mem = '64kB';
SELECT pg_temp.groups(:'totals', 'id / 5'),
       explained(format('SELECT %s FROM pairs GROUP BY id / 5', :'totals'), 'HashAgg Batches') <> '[1]';
RESET work_mem;

SET max_parallel_workers_per_gather = 2;
SELECT pg_temp.groups(:'totals', 'places'),
       explained(format('SELECT %s FROM pairs GROUP BY places', :'totals'), 'Workers Launched');
SET max_parallel_workers_per_gather = 0;

-- Groups that are read again give the same, also those with rows of both sorts.
SET enable_material = off;
SELECT on_both_paths('SELECT count(*), count(DISTINCT q::text) FROM generate_series(1, 3) g
                      LEFT JOIN (SELECT sum(b), variance(b) FROM pairs WHERE abs(b) < ''inf'' GROUP BY i % 2, id > 9) q ON g <> sum');
RESET enable_material;

-- Long values are toasted, and their results outgrow work_mem, which cuts the batches short.
CREATE TABLE long AS
SELECT n, CASE WHEN n % 3 = 0 THEN repeat(translate(md5(n::text), 'abcdef', '123456'), 150)::numeric ELSE n END AS x
FROM generate_series(1, 1500) n;
ANALYZE long;
SET work_mem = '64kB';
SELECT pg_temp.groups('sum(x * 3 + n), max(-x), exact_min(x), count(*) FILTER (WHERE x + x > n), exact_dot(x, n)', 'n % 5', 'long');

-- New groups come a few at a time, as each may keep kilobytes.
SELECT call, (explained(format('SELECT %s FROM long GROUP BY n', call), 'Peak Memory Usage') ->> 0)::int < 1000
FROM unnest(ARRAY['exact_min(x)', 'variance(x * n)', 'exact_sum(CASE WHEN n > 1 THEN array_fill(n + 0.1::float8, ''{500}'') END)']) call;

DROP TABLE ledger, edges, pairs, long;

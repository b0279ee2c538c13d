-- At debug1, a query with an exact aggregate says why it does not get ExactBlockAgg.
\set ECHO none
\i sql/include/helpers.sql
\i sql/include/block_helpers.sql
\set ECHO all
CREATE TABLE t AS TABLE numbers;
CREATE INDEX ON t (n);
CREATE TABLE tiny AS SELECT * FROM t WHERE n <= 10;
VACUUM ANALYZE t;
\set VERBOSITY terse
SET jit = off;
SET client_min_messages = debug1;

-- These say nothing: the first gets the node, and the second has no exact aggregate.
SELECT exact_sum(x) FROM t GROUP BY even ORDER BY 1 LIMIT 1;
SELECT sum(x) FROM t;

SELECT exact_sum(x), sum(x) FROM t;
SELECT exact_sum(n) FROM t;
SELECT exact_sum(DISTINCT x) FROM t;
SELECT exact_sum(x + 0 * random()) FROM t;
SELECT exact_sum((SELECT x)) FROM t;
SELECT exact_sum(x) FROM unnest('{1, 2}'::float8[]) x;
SELECT exact_sum(x) FROM t WHERE n = 7;
SELECT exact_sum(x) OVER () FROM tiny LIMIT 1;
SELECT count(s) FROM (SELECT exact_sum(x) FROM t GROUP BY ROLLUP (name)) q (s);
SELECT (SELECT exact_sum(x) FROM tiny WHERE n < g GROUP BY even ORDER BY 1 LIMIT 1) FROM generate_series(4, 4) g;
SET treduce.replace_builtins = on;
SELECT sum(x), sum(n * interval '1 s') > '0' FROM t;
SET treduce.enable_block_scan = off;
SELECT exact_sum(x) FROM t;

RESET client_min_messages;
DROP TABLE t, tiny;

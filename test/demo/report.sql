-- Time a report in numeric as it is, and under treduce.replace_builtins.
\ir steps.sql

CREATE UNLOGGED TABLE sales AS
SELECT n % 40 AS store, (n::bigint * 7919 % 50000 / 100.0)::numeric(10, 2) AS price, n % 7 + 1 AS units
FROM generate_series(1, 1000000) AS n;
CREATE TABLE stores AS SELECT store, 'region ' || store % 4 AS region FROM generate_series(0, 39) AS store;
VACUUM (FREEZE, ANALYZE) sales, stores;

\set report 'SELECT region, sum(price * units), avg(price) FROM sales JOIN stores USING (store) GROUP BY 1'
\echo
\echo '2. A report in numeric, on 1,000,000 sales'
\echo '  ' :report
\echo

CALL pg_temp.step('as it is', :'report');
SET treduce.replace_builtins = on;
CALL pg_temp.step('SET treduce.replace_builtins = on', :'report');
TABLE steps;

-- Time a dashboard as it is, under treduce.replace_builtins, and with the index that is advised.
\ir steps.sql

CREATE UNLOGGED TABLE readings AS
SELECT timestamp '2026-01-01' + n / 20 * interval '10 s' AS taken, n % 20 AS sensor, 20 + random() AS x
FROM generate_series(0, 1499999) AS n;
VACUUM (FREEZE, ANALYZE) readings;

\set dashboard 'SELECT sensor, date_trunc(''day'', taken), avg(x), max(x) FROM readings GROUP BY 1, 2'
\echo '3. A dashboard by sensor, on 1,500,000 readings'
\echo '  ' :dashboard
\echo

CALL pg_temp.step('as it is', :'dashboard');
SET treduce.replace_builtins = on;
CALL pg_temp.step('SET treduce.replace_builtins = on', :'dashboard');

SELECT advice FROM treduce_explain(:'dashboard') \gset
\echo '   treduce_explain() advises:'
\echo '  ' :advice
\echo
:advice
CALL pg_temp.step('with that index', :'dashboard');
TABLE steps;

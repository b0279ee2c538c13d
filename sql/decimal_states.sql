-- States hold numerics and bigints as they are.
\set ECHO none
\i sql/include/helpers.sql
\set ECHO all
\pset tuples_only on
\pset format unaligned
\set none 'NULL::exact_state'

SELECT exact_sum_state(x), exact_sum_state(x)::numeric FROM unnest('{0.10, 0.20, -0.30}'::numeric[]) x;
SELECT exact_sum_state(x)::numeric FROM unnest('{9007199254740993, -9007199254740992}'::int8[]) x;
SELECT exact_sum_state(1.0) = exact_sum_state(1.00), exact_sum_state(5::int8) = exact_sum_state(5.0),
       exact_sum_state(5.0) = exact_sum_state(5::float8);

-- Narrower integers, literals and parameters are floats, as they always were.
PREPARE untyped AS SELECT exact_sum_state(1), exact_sum_state('1'), exact_sum_state($1), :none + 1;
EXECUTE untyped (1);

-- Of 0.1, 0.2 and 0.6, the mean is 0.3, the variance 0.07 and the excess kurtosis -1.5.
SELECT exact_value(s), exact_value(s, 'avg'), exact_value(s, 'variance'), exact_value(s, 'kurtosis_pop'),
       exact_value(s, 'stddev') = sqrt(0.07::numeric(40, 40))::float8, s::numeric
FROM (SELECT exact_moments_state(x) FROM unnest('{0.1, 0.2, 0.6}'::numeric[]) x) t(s);

SELECT x, exact_sum_state(x::numeric)::numeric, exact_value(exact_stats_state(x::numeric), 'var_pop')
FROM unnest('{NaN, inf, -inf}'::text[]) x GROUP BY 1 ORDER BY 2;

-- The limits are those of the value, whatever its scale.
\set largest '(2.0 ^ 1024 - 2.0 ^ 971)'
SELECT exact_moments_state(x)::numeric = x
FROM unnest(ARRAY[1e-400, :largest, 1e-400 - :largest, round(1e-400, 16383), round(0, 16383)]) WITH ORDINALITY t(x, n)
GROUP BY n, x;
SELECT exact_sum_state(1e-401);
SELECT exact_sum_state(5e-401);
SELECT exact_stats_state(:largest + 1e-400);
SELECT :none + repeat('9', 131072)::numeric;

-- Operators
SELECT :none + 0.1 + 0.2 - 0.1, :none + 9007199254740993 + 1.5 - 1::int8, :none + NULL::numeric;
SELECT :none - 0.1;
SELECT :none + 0.1 - 0.2;
SELECT exact_stats_state(1::int8, 2) + 0.1;
SELECT exact_stats_state(0.1) + 0.2 + 0.5::float8 + 2;

-- A state of floats takes a numeric or a bigint as a float8, and gives it back so.
SELECT s + 0.1 = s + 0.1::float8, s + 0.1::float8 - 0.1 = s, s + 9007199254740993::float8 - 9007199254740993 = s
FROM (SELECT exact_sum_state(0.3::float8)) t(s);

-- A state of floats and one of decimals mix exactly, into one of decimals.
SELECT f + d, d + f = f + d, f + d - f = d, f + d - d
FROM (SELECT exact_stats_state(0.5::float8), exact_stats_state(0.1)) t(f, d);
SELECT (exact_sum_state(5e-324::float8) + exact_sum_state(1e-400))::numeric = trunc(5.0 ^ 1074) * 1e-1074 + 1e-400;
SELECT exact_sum_state(0.1) + exact_stats_state(0.5::float8);
SELECT exact_stats_state(1::float8, 2::float8) + exact_stats_state(3::int8, 4::float8);

-- A frame has the kind of its own inputs, as they come and go.
CREATE TABLE mixed WITH (parallel_workers = 2) AS
SELECT n, CASE WHEN n % 7 IN (3, 4) THEN :none + n * 0.1 ELSE :none + n::float8 END AS state FROM generate_series(1, 700) n;
SELECT count(*), count(DISTINCT split_part(frame::text, ' ', 2)),
       bool_and(frame = (SELECT exact_merge(state) FROM mixed m WHERE m.n BETWEEN q.n - 2 AND q.n))
FROM (SELECT n, exact_merge(state) OVER (ORDER BY n ROWS 2 PRECEDING) AS frame FROM mixed) q;

-- 1 to 700 sum to 245,350, of which 70,000 count a tenth.
SET parallel_setup_cost = 0;
SET min_parallel_table_scan_size = 0;
SELECT plan_contains(query, 'Workers Launched: 2'), rows_of(query) FROM format('SELECT exact_merge(state) FROM mixed') query;
RESET parallel_setup_cost;

-- As float8, these times would be 256 apart.
CREATE VIEW clock AS SELECT n * 80::float8 AS y, 1760000000000000000 + n * 40 AS x FROM generate_series(0, 9) n;
SELECT exact_regr_slope(y, x), exact_regr_slope(x, y), exact_regr_slope(x + x, x), exact_corr(x, y),
       exact_value(exact_stats_state(y, x), 'regr_slope'), exact_value(exact_stats_state(x, y), 'regr_slope'),
       exact_regr_slope(y, x::float8)
FROM clock;

-- The replaced built-ins lose a cast only if the parser has added it.
CREATE DOMAIN nanoseconds AS bigint;
SET treduce.replace_builtins = on;
SELECT regr_slope(y, x), regr_slope(x, y), regr_slope(x + x, x), regr_slope(y, x::nanoseconds), regr_slope(y, x::float8)
FROM clock;
SELECT regr_slope(y, x) OVER (ORDER BY y ROWS 1 PRECEDING) FROM clock ORDER BY y DESC LIMIT 1;
SELECT DISTINCT regr_slope(y, x) OVER () FROM clock GROUP BY y, x::float8;
SELECT regr_slope(y, x ORDER BY x DESC), regr_sxx(DISTINCT 1, x), regr_syy(DISTINCT x, 1 ORDER BY x DESC) FROM clock;

DROP TABLE mixed;
DROP VIEW clock;
DROP DOMAIN nanoseconds;

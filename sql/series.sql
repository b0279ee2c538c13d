-- Series in time.  test/unit/test_kept.c holds them to their definitions on hard data.
\set ECHO none
\i sql/include/helpers.sql
\i sql/include/reduced.sql
\i sql/include/block_helpers.sql
\set ECHO all

-- The linear and the held integral, the two averages, the delta, the first and the last, of values at so many seconds
CREATE FUNCTION pg_temp.series(xs text, seconds text) RETURNS text LANGUAGE sql
RETURN reduced(replace($$exact_integral(x, @), exact_integral(x, @, 'locf'), exact_time_weighted_avg(x, @, 'linear'),
                         exact_time_weighted_avg(x, @ AT TIME ZONE 'UTC', ' LOCF '), exact_counter_delta(x, @),
                         exact_first(x, @), exact_last(x, @)$$, '@', 'to_timestamp(y)'), xs, seconds);

SELECT xs, seconds, pg_temp.series(xs, seconds) FROM (VALUES
    ('{10, 20, 4}', '{0, 1, 4}'),               -- 15 + 36 and 10 + 60; a rise of 10, and a reset to 4
    ('{4, 10, NULL, 20, 99}', '{4, 0, 2, 1, NULL}'),
    ('{5, 1, 3, 7}', '{0, 0, 2, 2}'),           -- 1 and 5, then 3 and 7
    ('{1, 3}', '{0, 0.000001}'),
    ('{-2, -1, -3}', '{0, 1, 2}'),
    ('{1e308, 1e308, -1e308, -1e308}', '{0, 9, 10, 19}'),
    ('{1e308, 1e308}', '{0, 2}'),
    ('{7}', '{5}'), ('{7, 8}', '{5, 5}'), ('{-0, -0}', '{0, 1}'), ('{0, -0}', '{1, 1}'),
    ('{1, Infinity}', '{0, 1}'), ('{NaN, 1}', '{0, 0}'), ('{NULL}', '{1}')) v(xs, seconds);

-- From the earliest time to the latest there are more microseconds than a bigint holds.
SELECT exact_integral(1, at), exact_time_weighted_avg(x, at)
FROM (VALUES (1, timestamp '4714-11-24 00:00 BC'), (2, '294276-12-31 00:00')) v(x, at);

-- A timestamptz counts the seconds that passed, and a timestamp those on the clock.  A date is the former.
SET timezone = 'Europe/Paris';
SELECT exact_integral(1, day::timestamptz) / 3600, exact_integral(1, day::timestamp) / 3600, exact_integral(1, day) / 3600
FROM unnest('{2024-03-31, 2024-04-01}'::date[]) day;
RESET timezone;

SELECT call, outcome_of(format('SELECT %s FROM generate_series(0, 1) n', call)) FROM unnest(ARRAY[
    $$exact_integral(1, 'infinity')$$, $$exact_last(1, timestamp '-infinity')$$, $$exact_counter_delta(NULL, 'infinity')$$,
    $$exact_integral(NULL, now(), 'spline')$$, $$exact_integral(1, now(), NULL)$$,
    $$exact_time_weighted_avg(1, now(), ('{linear, locf}'::text[])[n + 1])$$]) call;
SELECT reduced($$exact_integral(x, '2000-01-01', y)$$, '{1, 2, 3}', '{locf, locf, linear}', 'float8', 'text');
\set VERBOSITY default
SELECT exact_integral(1, now(), 'spline');
\set VERBOSITY sqlstate

-- In the node, where x rises by 1 each hour for 9,999 hours
CREATE TABLE t AS SELECT * FROM numbers ORDER BY md5(name);
ANALYZE t;
\set calls 'exact_integral(x, hour) / 3600, exact_time_weighted_avg(x, hour, ''locf''), exact_counter_delta(x, hour), exact_first(odd, day), exact_last(odd, hour)'
SELECT on_both_paths('SELECT ' || :'calls' || ' FROM t');
SELECT on_both_paths('SELECT even, exact_counter_delta(x, hour) FILTER (WHERE n <= 10) FROM t GROUP BY CUBE (1)');
SELECT error_on_both_paths($$SELECT exact_last(x, CASE WHEN n = 77 THEN 'infinity' ELSE hour END) FROM t$$);
SET max_parallel_workers_per_gather = 2;
SET cpu_operator_cost = 0.1;
SELECT explained(query, 'Workers Launched'), on_both_paths(query)
FROM concat('SELECT even, ', :'calls', ' FROM t WHERE sqrt(x * n) > 0 GROUP BY 1') query;
RESET cpu_operator_cost;
SET max_parallel_workers_per_gather = 0;

-- A running integral of x = t is t² / 2, whichever way time runs.  In quadratic time, these would take minutes.
SET work_mem = '64MB';
SELECT bool_and(rising = n * n / 2), bool_and(falling = (1e10 - n * n) / 2), bool_and(moving = (n * n - greatest(n - 5e4, 0) ^ 2) / 2)
FROM (SELECT n, exact_integral(n, at) OVER (ORDER BY at) rising, exact_integral(n, at) OVER (ORDER BY at DESC) falling,
             exact_integral(n, at) OVER (ORDER BY at ROWS 50000 PRECEDING) moving
      FROM generate_series(0, 100000) i, float8(i) n, to_timestamp(n) at) q;

DROP TABLE t;

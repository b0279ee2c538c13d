-- Skewness, kurtosis, weighted variances, the two means and the cosine, and their rollups.
-- Expected values are by hand.  The unit tests hold the arithmetic to an oracle.
\set ECHO none
\i sql/include/helpers.sql
\set ECHO all

-- Of 0, 0, 0, 0, 5: m2 = 4, m3 = 12, m4 = 52.  The sample's skewness is 1.5 * sqrt(20) / 3.
SELECT exact_skewness_pop(x), exact_skewness(x) = sqrt(5::float8) AS sample_is_root_of_5,
       exact_kurtosis_pop(x), exact_kurtosis(x)
FROM unnest('{0, 0, 0, 0, 5}'::float8[]) x, unnest('{0, 1e15}'::float8[]) origin,
     LATERAL (SELECT x + origin) shifted(y)
GROUP BY origin HAVING exact_skewness(y) = exact_skewness(x) AND exact_kurtosis(y) = exact_kurtosis(x);

-- Too few rows come before NaN, and NaN before a constant.
SELECT xs, exact_skewness_pop(x), exact_skewness_samp(x), exact_kurtosis_pop(x), exact_kurtosis_samp(x)
FROM unnest(ARRAY['{NULL}', '{0.1, 0.1, 0.1, 0.1}', '{1, 3}', '{1, 2, 3}', '{1, NaN}',
                  '{inf, inf, inf}', '{inf, inf, inf, inf}']) WITH ORDINALITY u(xs, i),
     unnest(xs::float8[]) x
GROUP BY i, xs ORDER BY i;

-- Weights are frequencies.
SELECT ws, exact_weighted_var_pop(x, w), exact_weighted_stddev_pop(x, w),
       exact_weighted_var_samp(x, w), exact_weighted_stddev_samp(x, w)
FROM unnest(ARRAY['{4, 1, -0}', '{0.5, 0.5, 0}', '{0, 0, 0}', '{1, NaN, 1}', '{inf, 1, NULL}'])
         WITH ORDINALITY u(ws, i),
     unnest('{0, 5, 99}'::float8[], ws::float8[]) t(x, w)
GROUP BY i, ws ORDER BY i;

SELECT xs, exact_geometric_mean(x), exact_harmonic_mean(x)
FROM unnest(ARRAY['{49, 49, 49}', '{1, 4}', '{1e300, 1e300, 1e300}', '{5e-324, 5e-324}', '{-0, 2}',
                  '{inf, 2}', '{inf}', '{0, inf}', '{0, NaN}']) WITH ORDINALITY u(xs, i),
     unnest(xs::float8[]) x
GROUP BY i, xs ORDER BY i;

SELECT exact_cosine_similarity(x, y), exact_cosine_similarity(x, -x), exact_cosine_similarity(x, 0),
       exact_cosine_similarity(0, 'inf'), exact_regr_count(nullif(y, 3), x)
FROM (VALUES (3::float8, 4::float8), (4, 3)) t(x, y);
SELECT exact_array_cosine_similarity('{3, 4, NULL}', '{4, 3, 9}') AS with_null,
       exact_array_cosine_similarity('{1e300, 0.1}', '{1e300, 0.1}') AS with_itself,
       exact_array_cosine_similarity('{0}', '{1}') AS with_zeros,
       exact_array_cosine_similarity('{}', '{}') AS empty;
SELECT exact_array_cosine_similarity('{1}', '{1, 2}');

-- Negative weights and values are refused on every path, but only in rows that count.
CREATE TABLE readings AS
SELECT n, n % 10 AS sensor, n / 4::float8 AS x, CASE n WHEN 777 THEN -1 ELSE 2 END::float8 AS w
FROM generate_series(0, 19999) n;
CREATE TABLE sensors AS SELECT generate_series(0, 6) AS sensor;
ANALYZE readings, sensors;
CREATE FUNCTION pg_temp.state_of(query text) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE query;
    RETURN 'no error';
EXCEPTION WHEN OTHERS THEN
    RETURN SQLSTATE;
END $$;
CREATE TEMP TABLE refusing AS
SELECT unnest(ARRAY['exact_weighted_var_pop(x, w)', 'exact_weighted_state(x, w)',
                    'exact_geometric_mean(w)', 'exact_harmonic_mean(w)']) AS call;
SELECT call, pg_temp.state_of(format('SELECT %s FROM readings', call)) AS by_block,
       pg_temp.state_of(format('SELECT %s OVER () FROM readings', call)) AS by_row,
       pg_temp.state_of(format('SELECT %s FROM readings JOIN sensors s ON s.sensor + 1 = readings.sensor',
                               call)) AS joined,
       on_both_paths(format('SELECT %s FROM readings WHERE n <> 777', call)) =
       on_both_paths(format('SELECT %s FILTER (WHERE w > 0) FROM readings', call)) AS filtered,
       on_both_paths(format('SELECT %s FROM readings JOIN sensors USING (sensor)', call))
           IS NOT NULL AS dropped_by_join
FROM refusing;
SELECT exact_weighted_avg(x, w) FROM (VALUES (1, -1), (2, 2)) t(x, w);

-- A bigint is not rounded.  As doubles, these times would give a slope of 1.5625.
SELECT on_both_paths('SELECT exact_regr_slope(x * 320, 1760000000000000000 + n * 40),
                             exact_corr(x, 1760000000000000000 + n),
                             exact_regr_count(x, 1760000000000000000 + n)
                      FROM readings WHERE n < 10');

-- Integer arrays add up as bigints; variances go element by element.
SELECT exact_sum(a), pg_typeof(exact_sum(a)), exact_avg(a), exact_sum(a::int8[])
FROM (VALUES ('{2147483647, 2}'::int[]), ('{2147483647, NULL}'), ('{1, 3}')) t(a);
SELECT exact_sum(a) FROM (VALUES ('{9223372036854775807}'::int8[]), ('{1}')) t(a);
SELECT exact_sum(a) FROM (VALUES ('{9223372036854775807}'::int8[]), ('{1}'), ('{-2}')) t(a);
SELECT exact_var_pop(a), exact_variance(a), exact_stddev_pop(a::real[]), exact_stddev(a)
FROM (VALUES ('{0, 0.1, 7}'::float8[]), ('{3, 0.1, NULL}'), ('{6, 0.1, NULL}')) t(a);

-- Rollups.  From the halves' rounded averages, this one is 101.09999999999998.
SELECT exact_weighted_avg(state), exact_weighted_var_pop(state), exact_count(state)
FROM (SELECT exact_weighted_state(101.1, w) AS state
      FROM unnest('{0.1, 0.7, 1.3, 0.2, 2.9, 0.6}'::float8[]) WITH ORDINALITY t(w, i)
      GROUP BY i % 2) halves;

CREATE TABLE parts AS
SELECT sensor, exact_moments_state(x * x) AS moments, exact_stats_state(x, sin(x)) AS pair
FROM readings GROUP BY sensor;
SELECT (exact_skewness(moments), exact_kurtosis_pop(moments), exact_stddev(moments),
        exact_sum(moments), exact_cosine_similarity(pair), exact_regr_count(pair)) =
       (SELECT exact_skewness(x * x), exact_kurtosis_pop(x * x), exact_stddev(x * x),
               exact_sum(x * x), exact_cosine_similarity(x, sin(x)), count(*) FROM readings) AS same,
       exact_value(exact_merge(moments), ' Kurtosis ') = exact_kurtosis(moments) AS by_name
FROM parts;
SELECT exact_count(moments) FROM parts WHERE sensor < 0;
SELECT exact_count(state) OVER (ORDER BY i ROWS 1 PRECEDING)
FROM (SELECT i, exact_sum_state(x::float8) FILTER (WHERE i IN (1, 4))
      FROM generate_series(1, 4) i, generate_series(1, i) x GROUP BY i) t(i, state);
SELECT exact_moments_state(2) + 3::float8 - 2::float8;
SELECT exact_skewness(pair) FROM parts;
SELECT exact_value(exact_weighted_state(1, 2), 'sum');
SELECT exact_weighted_state(1, 2) + 3::float8;

-- Array states
CREATE TABLE centroid AS
SELECT exact_array_state(a) AS state FROM (VALUES ('{1e17, 1}'::float8[]), ('{1, NULL}'), (NULL)) t(a);
UPDATE centroid SET state = state + '{2, 0.5}'::real[] - '{1e17, 1}'::float8[];
SELECT state, exact_array_value(state), exact_array_value(state, 'avg', 'float16'),
       exact_array_value(state, 'count'), exact_array_value(state - state) AS of_no_rows
FROM centroid;
SELECT state + NULL::float8[] = state, NULL::exact_state + '{{1}}'::float8[] FROM centroid;
SELECT exact_count(state), exact_merge(state) = state + state
FROM centroid, generate_series(1, 2) GROUP BY state;
SELECT pg_temp.state_of(format('SELECT %s FROM centroid', call)), call FROM unnest(ARRAY[
    $$state + '{1}'::float8[]$$, $$state - '{{1, 2}}'::float8[]$$,
    $$state + (SELECT exact_array_state('{1}'::real[]))$$, $$state - '{1, 1}'::float8[] - '{1, 1}'::float8[]$$,
    'state + 1::float8', 'exact_value(state)', 'state::numeric', 'exact_sum(state)',
    $$exact_array_value(state, 'stddev')$$, 'exact_array_value(exact_sum_state(1::float8))',
    $$exact_sum_state(1::float8) + '{1}'::float8[]$$,
    'exact_array_state(array_fill(1::float8, ARRAY[500001]))']) call;
\set VERBOSITY terse
SELECT exact_array_value(exact_stats_state(1::bigint, 1::bigint));
\set VERBOSITY sqlstate

DROP TABLE readings, sensors, parts, centroid;

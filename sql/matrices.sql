-- Matrices and fits.  test/unit holds them to their definitions on hard data.
\set ECHO none
\i sql/include/helpers.sql
\i sql/include/reduced.sql
\i sql/include/block_helpers.sql
\set ECHO all

-- The deviations are -1, 0 and 1; 2, 2 and -4; and none.  A row with a NULL is skipped, whatever its length.
SELECT statistic, reduced(format('exact_%s_matrix(x)', statistic), '{"{1,7,5}", "{2,7,5}", "{9,NULL}", NULL, "{3,1,5}"}', NULL, 'float8[]')
FROM unnest('{covar_pop, covar_samp, corr}'::text[]) statistic;

SELECT xs, reduced('exact_covar_samp_matrix(x), exact_corr_matrix(x)', xs, NULL, 'float8[]') FROM unnest(ARRAY[
    '{"{1,2}"}', '{"{1,2,0}", "{3,NaN,0}"}', '{"{}"}', '{"{NULL}"}', '{"[0:0]={1}", "{3}"}', '{"{1e200}", "{-1e200}"}',
    '{"{1,2}", "{1}"}', '{"{{1},{2}}"}']) xs;

-- Each cell is what the twin gives, in the node too, with NULLs and with elements of other types.
CREATE TABLE t AS SELECT *, 1e9 + sin(n) AS s, cos(n) * 2 ^ (n % 90) AS c FROM numbers;
ANALYZE t;
SELECT on_both_paths($$SELECT count(*), bool_and(m = ARRAY[[ss, sc, so], [sc, cc, co], [so, co, oo]]) FROM (
    SELECT exact_covar_samp_matrix(ARRAY[s, c, odd]) m, exact_var_samp(s + 0 * odd) ss, exact_var_samp(c + 0 * odd) cc, exact_var_samp(odd) oo,
           exact_covar_samp(s + 0 * odd, c) sc, exact_covar_samp(s, odd) so, exact_covar_samp(c, odd) co
    FROM t GROUP BY n / 100 % 30) q$$);
SELECT on_both_paths('SELECT (exact_corr_matrix(ARRAY[n, -r, s]))[1][2], (exact_covar_pop_matrix(ARRAY[n]) FILTER (WHERE n <= 2))[1][1] FROM t');

-- The node builds such arrays itself, and they equal the executor's byte for byte, in any memory.
SET work_mem = '64kB';
SELECT on_both_paths(format('SELECT exact_sum(a), count(*) FILTER (WHERE record_image_eq(ROW(a), ROW(a[:])))
                             FROM (SELECT ARRAY[%s odd] a FROM t WHERE n %% 3 > 0) q', repeat('x, ', 40))) LIKE '%,6667)';
RESET work_mem;
SELECT explained('SELECT exact_corr_matrix(ARRAY[x, s * c]) FROM t', 'Row by Row'),
       explained('SELECT exact_corr_matrix(ARRAY[n, n + 1]) FROM t GROUP BY ARRAY[n / 5000, quarter]', 'Row by Row');

-- Fits.  Through (0, 1), (1, 1), (2, 4) and (3, 4), the line is 0.7 + 1.2 x, and leaves 1.8 of the squares' 9.
SELECT ys, xs, reduced('exact_least_squares(y, x)', xs, ys, 'float8[]', 'float8') FROM (VALUES
    ('{1, 1, 4, 4, NULL, 9, 9}', '{"{0}", "{1}", "{2}", "{3}", "{4}", "{NULL}", NULL}'),
    ('{1, 3}', '{"{0}", "{1}"}'),
    ('{1}', '{"{0}"}'),
    ('{5, 5, 5}', '{"{0}", "{1}", "{2}"}'),
    ('{1, 2, 4}', '{"{3}", "{3}", "{3}"}'),
    ('{1, 2, 4, 8}', '{"{1,3}", "{2,5}", "{3,7}", "{4,9}"}'),
    ('{1, 3}', '{"{}", "{}"}'),
    ('{1, Infinity}', '{"{3}", "{3}"}'),
    ('{0, 1e300}', '{"{0}", "{1e-300}"}'),
    ('{1, 2}', '{"{0}", "{1,2}"}'),
    ('{NULL}', '{"{1}"}')) v(ys, xs);

-- Two predictors that all but coincide; also in workers
\set query 'SELECT exact_least_squares(4 * a + 5 * b, ARRAY[a, b]) FROM (SELECT x * 1e4 a, x * 1e4 + n % 3 b FROM t WHERE sqrt(x * n) > 0) q'
SELECT on_both_paths(:'query');
SET max_parallel_workers_per_gather = 2;
SET cpu_operator_cost = 0.1;
SELECT explained(:'query', 'Workers Launched'), on_both_paths(:'query');
RESET cpu_operator_cost;
SET max_parallel_workers_per_gather = 0;

-- A clock is off by +1, -1, -1 and +1 ticks of 2^-20 s in turn, which no line explains.  Two rows go to the fit.
SELECT (f).coefficients, (f).residual_stddev * 2 ^ 20
FROM (SELECT exact_least_squares(at + (ARRAY[1, -1, -1, 1])[i % 4 + 1] / 2 ^ 20, ARRAY[at]) f
      FROM generate_series(0, 99) i, float8(1700000000 + i * 86400) at) q;

-- With one predictor, it is the twins' line.
SELECT on_both_paths($$SELECT count(*), bool_and((f).coefficients = line AND (f).r2 = r2) FROM (
    SELECT exact_least_squares(c, ARRAY[s]) f, ARRAY[exact_regr_intercept(c, s), exact_regr_slope(c, s)] line, exact_regr_r2(c, s) r2
    FROM t GROUP BY ROLLUP (quarter)) q$$);

-- The limits, which a NULL element does not get around
SELECT call, outcome_of(format('SELECT %s IS NULL', call)) FROM unnest(ARRAY[
    'exact_matrix_state(array_fill(1, ARRAY[1000]))', 'exact_matrix_state(array_fill(NULL::float8, ARRAY[1001]))',
    'exact_least_squares(1, array_fill(1, ARRAY[64]))', 'exact_least_squares(1, array_fill(NULL::float8, ARRAY[65]))',
    'exact_least_squares((SELECT exact_matrix_state(array_fill(1, ARRAY[66]))))',
    $$exact_least_squares((SELECT exact_matrix_state('{}')))$$]) call;

-- States merge, subtract and take arrays, and the four aggregates read them.
CREATE TABLE parts AS SELECT quarter, exact_matrix_state(ARRAY[c, s, x]) AS state FROM t GROUP BY 1;
SELECT (SELECT (exact_covar_pop_matrix(state), exact_covar_samp_matrix(state), exact_corr_matrix(state), exact_least_squares(state),
                exact_merge(state), exact_count(state))::text FROM parts)
     = (SELECT (exact_covar_pop_matrix(a), exact_covar_samp_matrix(a), exact_corr_matrix(a), exact_least_squares(c, ARRAY[s, x]),
                exact_matrix_state(a), count(*))::text FROM t, LATERAL (VALUES (ARRAY[c, s, x])) v(a));
SELECT (SELECT exact_merge(state) FROM parts) - (SELECT state FROM parts WHERE quarter = 0)
     = (SELECT exact_matrix_state(ARRAY[c, s, x]) FROM t WHERE quarter > 0);
\set empty '''(v1 matrix count=0)''::exact_state'
SELECT operation, outcome_of(format('SELECT %L::exact_state %s', :empty, operation)) FROM unnest(ARRAY[
    $$+ '{1,2}'::float8[] + '{1e300,NaN}'::float8[] + '{3,0.5}'::real[] - '{1e300,NaN}'::float8[]$$,
    $$+ '{1,2}'::float8[] + '{1,NULL}'::float8[] - NULL::float8[] - '{1,2}'::float8[] + '{3}'::float8[]$$,
    $$- '{1}'::float8[]$$, $$+ '{1,2}'::float8[] - '{-1,-2}'::float8[]$$, $$+ '{1,2}'::float8[] + '{1}'::float8[]$$,
    $$+ 1::float8$$, $$+ (SELECT exact_array_state('{1}'::float8[]))$$]) operation;
SELECT call, outcome_of(format('SELECT %s FROM (SELECT %L::exact_state) q(empty)', call, :empty)) FROM unnest(ARRAY[
    'exact_corr_matrix(empty)', 'exact_least_squares(empty)', 'exact_least_squares(NULL::exact_state)', $$exact_value(empty, 'count')$$,
    'exact_corr(empty)', 'exact_array_value(empty)', 'exact_corr_matrix((SELECT exact_stats_state(1, 2)))']) call;

-- A line through two points leaves no residual.
SELECT exact_least_squares('(v1 matrix count=2 columns=2 [1: sum=0 products=2] [2: sum=0 products=0, 2])');
-- Each two of these columns could be real, but no three are all so opposed.
SELECT exact_least_squares('(v1 matrix count=9 columns=3 [1: sum=0 products=4] [2: sum=0 products=-3, 4] [3: sum=0 products=-3, -3, 4])');

-- A moving frame equals a recomputation, also once a NaN has left it, and over states.
CREATE TABLE few AS SELECT n, CASE WHEN n % 9 > 0 THEN ARRAY[CASE n WHEN 20 THEN 'NaN' ELSE c END, s] END AS a FROM t WHERE n <= 100;
SELECT count(*), bool_and(moving::text = (SELECT (exact_corr_matrix(a), exact_least_squares(n, a), exact_matrix_state(a), exact_corr_matrix(a))::text
                                          FROM few WHERE n BETWEEN q.n - 20 AND q.n + 15))
FROM (SELECT n, (exact_corr_matrix(a) OVER w, exact_least_squares(n, a) OVER w, exact_matrix_state(a) OVER w,
                 exact_corr_matrix(:empty + a) OVER w) moving
      FROM few WINDOW w AS (ORDER BY n ROWS BETWEEN 20 PRECEDING AND 15 FOLLOWING)) q;

-- The node counts the totals of each group, which here take 9 kB.
SET work_mem = '256kB';
SET enable_sort = off;
SELECT on_both_paths(query), explained(query, 'HashAgg Batches') -> 0 > '1', explained(query, 'Peak Memory Usage') -> 0 < '1100'
FROM format('SELECT count(*), min(m[20][1]) FROM (SELECT exact_covar_pop_matrix(ARRAY[%s x]) m FROM t WHERE n <= 2000 GROUP BY n %% 1000) q',
            repeat('x, ', 19)) query;

DROP TABLE t, parts, few;

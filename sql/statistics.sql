-- The twins of the variance, the covariance and the regression aggregates.
\set ECHO none
\i sql/include/helpers.sql
\i sql/include/reduced.sql
\set ECHO all

-- A constant column is judged exactly.
SELECT exact_stddev_samp(0.7::float8) FROM generate_series(1, 10);
SELECT exact_corr(0.7, 0.3) FROM generate_series(1, 30);
SELECT exact_regr_slope(y, 0.1), exact_regr_intercept(y, 0.1), exact_regr_r2(y, 0.1),
       exact_regr_r2(0.1, y) AS constant_y
FROM generate_series(1, 10) y;
SELECT reduced('exact_regr_slope(y, x) = 2 ^ 52', '{1,1.0000000000000002}', '{0,1}');

-- Rounded once, and nothing overflows or underflows on the way
SELECT reduced('exact_corr(y, x)', '{1,2,3}', '{0.9,1.8,2.7}');
SELECT xs, reduced('exact_corr(x, x), exact_corr(x, -x), exact_regr_slope(x, x)', xs)
FROM unnest('{"{1e100,2e100,3e100}", "{1e-100,2e-100,3e-100}", "{1e308,5e-324}"}'::text[]) xs;
SELECT reduced('exact_stddev_samp(x)', '{1e-200,2e-200}');
SELECT reduced('exact_stddev_pop(x)', '{1.7e308,-1.7e308}');

-- A result that is too large is an error; one that is too small keeps its sign.
SELECT call, xs, reduced(call, xs)
FROM (VALUES ('exact_var_pop(x)', '{1e200,-1e200}'),
             ('exact_stddev_samp(x)', '{1.7e308,-1.7e308}'),
             ('exact_regr_sxy(x, -x)', '{1e200,-1e200}'),
             ('exact_var_pop(x)', '{1e-160,-1e-160}'),
             ('exact_var_pop(x), exact_covar_pop(x, -x)', '{1e-200,-1e-200}'),
             ('exact_var_pop(x), exact_covar_pop(x, -x), exact_regr_avgx(x, x)', '{-0,-0}'))
     cases(call, xs);

-- real gives float8.
SELECT reduced('exact_var_pop(x), pg_typeof(exact_stddev(x))', '{16777215,16777216}',
               x_type => 'real');

-- Each statistic against its formula in numeric, where the mean dwarfs the spread
CREATE TEMP TABLE readings AS
SELECT 1e15 + n * n % 1009 AS x, n * 7919 % 1013 - 3e14 AS y FROM generate_series(1, 1000) n;
SELECT name, rows_of(format('SELECT exact_%s(%s) = %L::float8 FROM readings', name,
                            CASE WHEN name ~ '^(var|std)' THEN 'x::float8' ELSE 'y, x' END, value))
FROM (SELECT count(*) n, sum(x) sx, sum(y) sy,
             round(sum(x * x) - sum(x) * sum(x) * 0.001, 60) xx,
             round(sum(y * y) - sum(y) * sum(y) * 0.001, 60) yy,
             round(sum(x * y) - sum(x) * sum(y) * 0.001, 60) xy FROM readings) sums,
     LATERAL (VALUES ('var_pop', xx / n), ('var_samp', xx / (n - 1)), ('variance', xx / (n - 1)),
                     ('stddev_pop', sqrt(xx / n)), ('stddev_samp', sqrt(xx / (n - 1))),
                     ('stddev', sqrt(xx / (n - 1))),
                     ('covar_pop', xy / n), ('covar_samp', xy / (n - 1)),
                     ('corr', xy / sqrt(xx * yy)), ('regr_r2', xy * xy / (xx * yy)),
                     ('regr_avgx', sx * 0.001), ('regr_avgy', sy * 0.001),
                     ('regr_sxx', xx), ('regr_syy', yy), ('regr_sxy', xy), ('regr_slope', xy / xx),
                     ('regr_intercept', (sy - sx * xy / xx) / n)) formulas(name, value);

-- NULL, NaN and Infinity are treated as by the built-in, in every table of two rows of these.
CREATE TEMP TABLE two_rows AS
WITH v AS (SELECT unnest('{NULL,1,3,NaN,Infinity,-Infinity}'::float8[]) v)
SELECT id, x, y
FROM (SELECT row_number() OVER () id, ARRAY[a.v, b.v] xs, ARRAY[c.v, d.v] ys
      FROM v a, v b, v c, v d) tables, unnest(xs, ys) u(x, y);
SELECT call, rows_of(format(
           'SELECT count(*) FILTER (WHERE differs), count(*)
            FROM (SELECT exact_%1$s IS DISTINCT FROM %1$s differs FROM two_rows GROUP BY id) g',
           call)) AS differing
FROM (SELECT format('%s(%s)', name, argument)
      FROM unnest('{var_pop,var_samp,stddev_pop,stddev_samp}'::text[]) name,
           unnest('{x,x::real}'::text[]) argument
      UNION ALL
      SELECT name || '(y, x)'
      FROM unnest('{covar_pop,covar_samp,corr,regr_avgx,regr_avgy,regr_sxx,regr_syy,regr_sxy,
                    regr_slope,regr_intercept,regr_r2}'::text[]) name) calls(call)
ORDER BY call COLLATE "C";

-- Over integers and numeric, each twin has the built-in's type and value.
SELECT type, count(*) FILTER (WHERE twin = builtin AND twin !~ 'error') AS as_builtin, count(*)
FROM (VALUES ('smallint', '{32767,-32768,NULL,1}'),
             ('integer', '{2147483647,2147483646,NULL,1}'),
             ('bigint', '{9223372036854775807,9223372036854775806,NULL}'),
             ('numeric', '{1.10,2.2,NULL,0.300}')) types(type, xs),
     unnest('{var_pop,var_samp,variance,stddev_pop,stddev_samp,stddev,min,max}'::text[]) name,
     reduced(format('exact_%1$s(x), pg_typeof(exact_%1$s(x))', name), xs, x_type => type) twin,
     reduced(format('%1$s(x), pg_typeof(%1$s(x))', name), xs, x_type => type) builtin
GROUP BY type ORDER BY type;

-- FILTER, DISTINCT and GROUPING SETS
SELECT g, exact_var_pop(x), exact_var_pop(DISTINCT x) AS "distinct",
       exact_covar_pop(x, -x) FILTER (WHERE x < 7) AS filtered
FROM unnest('{a,a,a,a,b,b}'::text[], '{1,1,1,5,7,9}'::float8[]) u(g, x)
GROUP BY ROLLUP (g) ORDER BY g;

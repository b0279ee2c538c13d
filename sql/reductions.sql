-- Dot products, weighted averages, norms, and sums of booleans and points.
\set ECHO none
\i sql/include/helpers.sql
\i sql/include/reduced.sql
\set ECHO all

-- exact_dot rounds no product: 134217729 * 134217727 is 2^54 - 1.
SELECT xs, ys, reduced('exact_dot(x, y)', xs, ys)
FROM (VALUES ('{134217729,134217728}', '{134217727,-134217728}'),
             ('{1e300,1e300,2}', '{1e300,-1e300,3}'), ('{1e300}', '{1e300}'),
             ('{5e-324,5e-324}', '{0.5,0.5}'), ('{1e-300}', '{-1e-300}'),
             ('{-0}', '{1}'), ('{1,1}', '{1,-1}'),
             ('{NULL,NaN,2}', '{NaN,NULL,3}'), ('{NULL}', '{1}'),
             ('{Infinity}', '{0}'), ('{Infinity,1}', '{-5e-324,1}'),
             ('{Infinity,Infinity}', '{1,-1}'), ('{NaN}', '{0}')) cases(xs, ys);

-- Over integers of any two types it is an exact numeric.
SELECT x_type, y_type,
       reduced('exact_dot(x, y), pg_typeof(exact_dot(x, y))', '{-32768,1}', '{-32768,2}',
               x_type, y_type)
FROM unnest('{int2,int4,int8,numeric}'::text[]) WITH ORDINALITY a(x_type, i),
     unnest('{int2,int4,int8,numeric}'::text[]) WITH ORDINALITY b(y_type, j)
ORDER BY i, j;
SELECT reduced('exact_dot(x, x) = 2::numeric ^ 127 + 1',
               '{-9223372036854775808,-9223372036854775808,1}', x_type => 'int8');

-- numeric keeps the largest scale of any product.
SELECT xs, ys, reduced('exact_dot(x, y)', xs, ys, 'numeric')
FROM (VALUES ('{1.10,2}', '{0.5,3.0}'), ('{0.000,2}', '{1.0,3}'), ('{1,NULL}', '{NULL,NaN}'),
             ('{1e100000,1e100000,2}', '{1e100000,-1e100000,3}'), ('{1e100000}', '{1e100000}'),
             ('{1e-10000}', '{1e-10000}'),
             ('{NaN,1}', '{0,1}'), ('{Infinity}', '{0}'), ('{Infinity,1}', '{-2,1}'),
             ('{Infinity,Infinity}', '{1,-1}')) cases(xs, ys);
SELECT reduced('exact_dot(x, y) = 1e-16000',
               '{1e-8000,1e-10000,1e-10000}', '{1e-8000,1e-10000,-1e-10000}', 'numeric');

-- exact_weighted_avg
SELECT xs, ys AS weights, reduced('exact_weighted_avg(x, y)', xs, ys)
FROM (VALUES ('{4.9,4.9,4.9,4.9}', '{0.1,0.2,0.3,1.3}'), ('{1,5}', '{3,1}'), ('{1,5}', '{-3,1}'),
             ('{1e308,1e308}', '{1e308,1e308}'), ('{1e-300}', '{1e-300}'),
             ('{1e308,0}', '{2,-1}'), ('{-5e-324,0}', '{1,3}'), ('{-0}', '{1}'), ('{0}', '{-1}'),
             ('{1,NULL,9}', '{2,NaN,NULL}'), ('{1,2}', '{1,-1}'), ('{NaN,2}', '{1,-1}'),
             ('{1,2,3}', '{1e20,1,-1e20}'),
             ('{1}', '{Infinity}'), ('{1}', '{NaN}'), ('{NaN,1}', '{1,1}'),
             ('{Infinity,1}', '{1,-2}'), ('{Infinity,1}', '{0,1}')) cases(xs, ys);

-- exact_norm, with p of 2 (left out), 1, 2 and Infinity
SELECT xs, reduced($$exact_norm(x), exact_norm(x, 1), exact_norm(x, 2), exact_norm(x, 'inf')$$, xs)
FROM unnest('{"{3,NULL,-4}", "{3e-170,4e-170}", "{1.5e-323,2e-323}", "{-1e308}", "{-0}", "{NULL}",
              "{-Infinity,Infinity,1}", "{Infinity,NaN}"}'::text[]) xs;

-- Other values of p
SELECT xs, reduced('exact_norm(x, 1.5), exact_norm(x, 100)', xs)
FROM unnest('{"{-0,0}", "{NULL}", "{-Infinity,Infinity,1}", "{Infinity,NaN}"}'::text[]) xs;
SELECT p, reduced(format('exact_norm(x, %s)', p), '{1.79e308,1.79e308}')
FROM unnest('{1,2,2.5,100}'::text[]) p;

-- They come within an ulp of numeric's result, wherever in the range the values lie.
SELECT p, count(*) FILTER (WHERE abs(norm - truth) <= 2 ^ (floor(log(2, truth::numeric)) - 52))
FROM unnest('{1.0625,1.5,3,99.5,100}'::numeric[]) p,
     LATERAL (SELECT (sum(round(n, 40) ^ p) ^ (1 / round(p, 40)))::float8
              FROM generate_series(1, 50) n) t(truth),
     unnest(ARRAY[2::float8 ^ -1000, 1, 2::float8 ^ 1000]) scale,
     LATERAL (SELECT exact_norm((-1) ^ n * n * scale, p::float8 + 0 * n) / scale
              FROM generate_series(1, 50) n) e(norm)
GROUP BY p ORDER BY p;

-- p is checked on every row, skipped or not, and between partial states.
SELECT xs, ys AS p, reduced('exact_norm(x, y)', xs, ys)
FROM (VALUES ('{3,NULL,4}', '{1,1,1}'), ('{1}', '{NULL}'), ('{1}', '{0.999}'), ('{1}', '{100.001}'),
             ('{1}', '{NaN}'), ('{1}', '{-Infinity}'), ('{NULL}', '{0}'), ('{1,NULL}', '{2,NULL}'),
             ('{3,4}', '{1,2}'), ('{3,4}', '{2.5,3.5}'), ('{3,NULL}', '{2,3}'),
             ('{NULL,NULL}', '{2,3}')) cases(xs, ys);
\set VERBOSITY default
SELECT exact_norm(1, 0.5);
SELECT exact_norm(1, p) FROM generate_series(1, 2) p;

-- Booleans
SELECT xs, reduced('exact_sum(x), pg_typeof(exact_sum(x))', xs, x_type => 'boolean')
FROM unnest('{"{t,f,NULL,t}", "{f}", "{NULL}"}'::text[]) xs;

-- Points: each part follows the rules of a float8.
SELECT xs, reduced('exact_sum(x), exact_avg(x)', xs, x_type => 'point')
FROM (VALUES ('{"(1e20,3)","(6,1e308)",NULL,"(-1e20,-1e308)"}'), ('{"(-0,-0)","(-0,0)"}'),
             ('{"(NaN,1)","(1,2)"}'), ('{"(Infinity,Infinity)","(1,-Infinity)"}'),
             ('{"(1,1e308)","(1,1e308)"}'), ('{NULL}')) cases(xs);
SELECT reduced('exact_avg(x)', '{"(1,1e308)","(2,1e308)"}', x_type => 'point');

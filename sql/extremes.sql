-- exact_min and exact_max.
\set ECHO none
\i sql/include/helpers.sql
\i sql/include/reduced.sql
\set ECHO all

-- -0 is below +0.
SELECT xs, reduced('exact_min(x), exact_max(x)', xs) AS float8,
       reduced('exact_min(x), exact_max(x)', xs, x_type => 'real') AS real
FROM unnest('{"{2,NULL,-3,-1}", "{0,-0}", "{-0}", "{Infinity,1,-Infinity}", "{1,NaN,2}", "{NaN}",
              "{NULL}"}'::text[]) xs;

-- The policies for NaN
SELECT xs, policy, reduced(calls, xs) AS float8, reduced(calls, xs, x_type => 'real') AS real,
       reduced(calls, xs, x_type => 'numeric') AS numeric
FROM unnest('{"{1,2}", "{NaN,1,Infinity}", "{NaN,NULL,NaN}", "{NULL}"}'::text[])
     WITH ORDINALITY cases(xs, n),
     unnest('{largest,omit,propagate}'::text[]) policy,
     format('exact_min(x, %1$L), exact_max(x, %1$L)', policy) calls
ORDER BY n, policy;

-- A policy keeps the input's type, and every digit.
SELECT reduced($$exact_min(x, 'omit'), exact_max(x, 'propagate'),
                 pg_typeof(exact_max(x, 'omit'))$$, xs, x_type => type)
FROM (VALUES ('real', '{0.1,0.2}'), ('int2', '{32767,NULL,-32768}'),
             ('int4', '{2147483647,-2147483648}'),
             ('int8', '{9223372036854775807,9223372036854775806}'),
             ('numeric', '{1.00000000000000000002,1.00000000000000000001}')) cases(type, xs);

-- Of equal numerics, the one with the larger scale
SELECT xs, reduced($$exact_min(x), exact_max(x), exact_min(x, 'omit'), exact_max(x, 'omit')$$, xs,
                   x_type => 'numeric')
FROM unnest('{"{1.0,1.00}", "{0,0.000,0.0}", "{-1.0,2,-1,2.00,0.0000}",
              "{Infinity,Infinity}"}'::text[]) xs;

-- The policy is checked on every row, skipped or not, and between partial states.
SELECT xs, ys AS policies, reduced('exact_max(x, y)', xs, ys, 'float8', 'text') AS float8,
       reduced('exact_max(x, y)', xs, ys, 'int4', 'text') AS int4,
       reduced('exact_max(x, y)', xs, ys, 'numeric', 'text') AS numeric
FROM (VALUES ('{1,2,NULL}', '{omit," OMIT ",Omit}'), ('{1}', '{NULL}'), ('{1}', '{skip}'),
             ('{1}', '{""}'), ('{1}', '{"o mit"}'), ('{NULL}', '{skip}'), ('{1,NULL}', '{omit,NULL}'),
             ('{1,2}', '{omit,largest}'), ('{1,NULL}', '{omit,propagate}'),
             ('{NULL,NULL}', '{omit,propagate}')) cases(xs, ys);
SELECT reduced($$exact_max(x, '  oMiT '), exact_min(x, 'PROPAGATE')$$, '{1,NaN}');

\set VERBOSITY default
SELECT exact_min(1, 'skip');
SELECT exact_min(1, NULL);
SELECT exact_min(1, policy) FROM unnest('{omit,largest}'::text[]) policy;

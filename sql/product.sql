-- exact_product over floats, integers, numeric and points.
\set ECHO none
\i sql/include/helpers.sql
\i sql/include/reduced.sql
\set ECHO all

SELECT xs, reduced('exact_product(x)', xs)
FROM unnest('{"{2,4,NULL,7}", "{-2,4,7}", "{-2,-4,7}", "{NULL}",
              "{1e308,1024,0.0009765625}", "{5e-324,0.25,4}", "{1e308,2}",
              "{5e-324,0.5}", "{5e-324,0.75}", "{1.5e-323,0.5}", "{-1e-300,1e-300}",
              "{-0,3}", "{-0,-3}", "{0,-3}", "{1e308,1e308,0}",
              "{Infinity,-5e-324,5e-324}", "{Infinity,0}", "{NaN,0}"}'::text[]) xs;

-- Against the product in numeric: ties that go down and up, and more bits than the state keeps
CREATE AGGREGATE pg_temp.numeric_product(numeric) (SFUNC = numeric_mul, STYPE = numeric);
SELECT reduced(format('exact_product(x) = %L', pg_temp.numeric_product(x)), xs) AS rounded_once
FROM (VALUES (1, '{134217729,67108865}'), (2, '{134217729,67108867}'),
             (3, (SELECT array_agg(n)::text FROM generate_series(1, 170) n))) cases(n, xs),
     unnest(xs::numeric[]) x
GROUP BY n, xs ORDER BY n;

-- A product crafted to lie beside a tie may be refused, but is never wrong.
SELECT direction, outcome_of(format(
           'SELECT exact_product(x ORDER BY x %s) = %L FROM unnest(%L::float8[]) x',
           direction, pg_temp.numeric_product(x), array_agg(x))) IN ('(t)', 'error 54000') AS safe
FROM unnest('{4593172594854451,4127422023882313,8595538410255961,7879307951782951,
              6252514229509361,253741327875,134217729,134217727}'::numeric[]) x,
     unnest('{ASC,DESC}'::text[]) direction
GROUP BY direction ORDER BY direction;

-- The exponent may go far out of range on the way.
SELECT exact_product(2::float8 ^ CASE WHEN n <= 50000 THEN 1000 ELSE -1000 END)
FROM generate_series(1, 100000) n;

-- real: 4097 * 4097 is a tie, which goes to the even 16785408.
SELECT xs, reduced('exact_product(x), pg_typeof(exact_product(x))', xs, x_type => 'real')
FROM unnest('{"{4097,4097}", "{3e38,4,0.25}", "{3e38,2}", "{1e-45,-0.25}", "{Infinity,0}"}'::text[]) xs;

-- Integers never wrap.
SELECT type, reduced('exact_product(x), pg_typeof(exact_product(x))', xs, x_type => type)
FROM (VALUES ('int2', '{-32768,-32768,NULL,-2}'), ('int4', '{-2147483648,-2147483648,4}'),
             ('int8', '{-9223372036854775808,-1}'), ('int8', '{5,0,-3}'),
             ('int8', '{NULL}')) cases(type, xs);
SELECT exact_product(n) = factorial(3000) FROM generate_series(1, 3000) n;

-- numeric holds 131,072 digits before the point.  A zero wins, even after an overflow.
SELECT length(exact_product(10)::text) FROM generate_series(1, 131071);
SELECT exact_product(10) FROM generate_series(1, 131072);
SELECT exact_product(9223372036854775807) FROM generate_series(1, 9000);
SELECT exact_product(9223372036854775807 * (n < 9000)::int) FROM generate_series(1, 9000) n;

-- The scales add up, and nothing is rounded.
SELECT xs, reduced('exact_product(x)', xs, x_type => 'numeric')
FROM unnest('{"{1.10,-2.0,NULL}", "{0.5,0.2}", "{0.00,-1.5}",
              "{1e100000,1e100000}", "{1e100000,1e100000,0}", "{1e-10000,1e-10000}",
              "{NaN,0}", "{Infinity,0}", "{Infinity,-2}", "{-Infinity,-Infinity}",
              "{1e100000,1e100000,Infinity}"}'::text[]) xs;
SELECT xs, reduced(format('exact_product(x) = %s, scale(exact_product(x))', product), xs,
                   x_type => 'numeric')
FROM (VALUES ('{3e-8000,7e-8000}', '21e-16000'), ('{1e-10000,1e-10000,3e20000}', '3'),
             ('{1e-10000,1e-10000,0}', '0'), ('{1e131000,1e100,1e-100}', '1e131000'),
             ('{2e-16383,0.5}', '1e-16383'), ('{1e-16383,0.5}', '0')) cases(xs, product);

-- Points multiply as complex numbers.  The second real part is 2^54 - 1 less 2^54.
SELECT xs, reduced('exact_product(x)', xs, x_type => 'point')
FROM (VALUES ('{"(1,2)",NULL,"(3,4)"}'), ('{"(134217729,134217728)","(134217727,134217728)"}'),
             ('{"(0,1)","(0,1)"}'), ('{"(1e308,0)","(0,4)","(0.25,0)"}'), ('{"(1e308,0)","(0,4)"}'),
             ('{"(1e308,1)","(1e308,1)","(0,0)"}'), ('{"(1e-300,0)","(0,-1e-300)"}'), ('{NULL}'),
             ('{"(NaN,1)"}'), ('{"(0,0)","(1,Infinity)"}')) cases(xs);

-- 10,000 points in conjugate pairs give the 5,000th power of the squared modulus.
SELECT product[0] = (((a * a + b * b) / round(2::numeric ^ 106, 60)) ^ 5000)::float8 AS real_part,
       product[1] AS imaginary_part
FROM (SELECT exact_product(point(0.6, 0.8 * sign(n - 5000.5))) product
      FROM generate_series(1, 10000) n) p,
     (SELECT (0.6::float8 * 2 ^ 53)::int8::numeric a, (0.8::float8 * 2 ^ 53)::int8::numeric b) s;

-- This point is 1,076 bits wide, so the limit falls after 19,516 of them.
SELECT exact_product(point(1, 5e-324)) FROM generate_series(1, 19517);

-- exact_sum and exact_avg over rows.
\set ECHO none
\i sql/include/helpers.sql
\set ECHO all

CREATE FUNCTION sum_of(VARIADIC anycompatiblearray) RETURNS anycompatible
LANGUAGE sql AS 'SELECT exact_sum(x) FROM unnest($1) x';
CREATE FUNCTION avg_of(VARIADIC anycompatiblearray) RETURNS float8
LANGUAGE sql AS 'SELECT exact_avg(x) FROM unnest($1) x';

-- Nothing is lost on the way, and nothing overflows on the way.
SELECT sum_of(3e17::float8, 2.5, 4, -3e17, 1.25);
SELECT sum_of(1.5e308::float8, 1e308, -1.2e308);
SELECT avg_of(1e160::float8, 3e160), avg_of(1.5e308::float8, 1.5e308);

-- Exact is not decimal.
SELECT sum_of(1.1::float8, 2.2);

-- Ties go to the even neighbour; the smallest excess decides them.
SELECT sum_of(2 ^ 53, 1) - 2 ^ 53 AS down, sum_of(2 ^ 53, 3) - 2 ^ 53 AS up,
       sum_of(2 ^ 53, 1, 5e-324) - 2 ^ 53 AS above, sum_of(2 ^ 53, 3, -5e-324) - 2 ^ 53 AS below;

-- A result that is too large is an error, from half an ulp past the largest float.
SELECT sum_of(1.5e308::float8, 1e308);
SELECT sum_of(-1.5e308::float8, -1e308);
SELECT sum_of(1.7976931348623157e308, 2 ^ 970);
SELECT sum_of(1.7976931348623157e308, 2 ^ 970, -5e-324);
SELECT sum_of(3e38::real, 3e38::real);

-- NULLs, zeros, subnormals, NaN and Infinity
SELECT input, exact_sum(x), exact_avg(x)
FROM unnest('{"{NULL}", "{1,NULL,2}",
              "{-0}", "{-0,NULL,-0}", "{-0,0}", "{-1,1}", "{-1,1,-0}",
              "{5e-324,5e-324}", "{5e-324,0}", "{-5e-324,0,0}", "{1.5e-323,0}", "{1,5e-324,-1}",
              "{NaN,1}", "{NaN,Infinity}", "{Infinity,-Infinity}",
              "{Infinity,Infinity,1}", "{-Infinity,1e308,1e308}"}'::text[])
     WITH ORDINALITY cases(input, n), unnest(input::float8[]) x
GROUP BY n, input ORDER BY n;
SELECT exact_sum(1::float8), exact_avg(1::float8), exact_sum(1::real), exact_avg(1::real)
WHERE false;

-- There is one NaN, whatever its origin.
SELECT DISTINCT float8send(nan)
FROM (VALUES (sum_of('NaN'::float8)), (sum_of(-'NaN'::float8)), (avg_of(-'NaN'::float8, 1)),
             (sum_of('Infinity'::float8, '-Infinity'))) v(nan);

-- real: rounded once, straight to real
SELECT exact_sum(19.99::real) FROM generate_series(1, 100000);
SELECT sum_of(1::real, (2 ^ -24)::real, (2 ^ -100)::real);
SELECT input, exact_sum(x), exact_avg(x)
FROM unnest('{"{1,NULL,2}", "{-0}", "{NaN,1}", "{Infinity,1}", "{Infinity,-Infinity}"}'::text[])
     WITH ORDINALITY cases(input, n), unnest(input::real[]) x
GROUP BY n, input ORDER BY n;
SELECT sum_of(3e38::real, 3e38::real, -3e38::real), sum_of(1e-45::real, 1e-45::real);
SELECT exact_sum(x), exact_sum(x::float8) FROM unnest('{16777216,1}'::real[]) x;

-- Integers and numeric never pass through a float.
SELECT exact_sum(x) FROM unnest('{9007199254740993,0}'::bigint[]) x;

-- Each twin has the built-in's type, and its value unless the built-in rounds a float.
SELECT type, name, rows_of(format(query, 'exact_' || name, input, type)) AS result,
       rows_of(format(query, 'exact_' || name, input, type)) =
       rows_of(format(query, name, input, type)) AS as_builtin
FROM (VALUES (1, 'smallint', '{32767,32767,NULL,1}'),
             (2, 'integer', '{2147483647,2147483647,NULL,1}'),
             (3, 'bigint', '{9223372036854775807,9223372036854775807,NULL,1}'),
             (4, 'numeric', '{1.10,2.2,NULL,0.300}'),
             (5, 'real', '{1.5,2,NULL,4}'),
             (6, 'float8', '{1.5,2,NULL,4}')) types(n, type, input),
     unnest('{sum,avg}'::text[]) name,
     format('SELECT pg_typeof(v), v FROM (SELECT %%s(x) v FROM unnest(%%L::%%s[]) x) a') query
ORDER BY n, name DESC;

-- GROUP BY, FILTER, DISTINCT and GROUPING SETS
CREATE TABLE ledger (account text, year int, amount float8);
INSERT INTO ledger VALUES
    ('a', 1, 1e20), ('a', 1, 1), ('a', 1, -1e20), ('a', 2, 1), ('a', 2, 4),
    ('b', 1, 3e20), ('b', 1, 2), ('b', 1, -3e20), ('b', 2, NULL);

SELECT account, exact_sum(amount), exact_avg(amount),
       exact_sum(amount) FILTER (WHERE year = 2) AS filtered,
       exact_sum(DISTINCT amount) AS "distinct",
       exact_sum(amount ORDER BY amount) AS ordered
FROM ledger GROUP BY account ORDER BY account;

SELECT account, year, exact_sum(amount)
FROM ledger GROUP BY GROUPING SETS ((account, year), (year), ()) ORDER BY account, year;

DROP TABLE ledger;
DROP FUNCTION sum_of, avg_of;

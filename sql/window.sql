-- Moving frames equal a recomputation.
\set ECHO none
\i sql/include/helpers.sql
\set ECHO all

-- Without an inverse, the server would itself recompute each frame.
SELECT aggfnoid::regprocedure, aggminvtransfn <> 0 AS has_inverse
FROM pg_aggregate
WHERE aggfnoid = ANY ('{exact_sum(float8), exact_avg(float8),
                        exact_sum(real), exact_avg(real)}'::regprocedure[])
ORDER BY aggfnoid::regprocedure::text COLLATE "C";

-- A value that has left the frame leaves no trace.
SELECT x, exact_sum(x) OVER pair, exact_avg(x) OVER pair
FROM unnest('{1e300,1,2,NaN,3,4,Infinity,-Infinity,5,6,-0,-0,0,-0,NULL,NULL,7,-7,-0,-0}'::float8[])
     WITH ORDINALITY u(x, n)
WINDOW pair AS (ORDER BY n ROWS 1 PRECEDING) ORDER BY n;

-- Values over 200 binades, with special ones and runs of -0 and NULL among them
CREATE TABLE series AS
SELECT n, x, x::real AS r, n * n AS i, n / 7.0 AS d
FROM generate_series(1, 400) n,
     LATERAL (SELECT CASE WHEN n % 97 = 0 THEN 'NaN'
                          WHEN n % 89 = 0 THEN 'Infinity'
                          WHEN n % 83 = 0 THEN '-Infinity'
                          WHEN n % 60 < 5 THEN '-0'
                          WHEN n % 70 < 5 THEN NULL
                          ELSE sin(n) * 2 ^ (n * 37 % 200 - 100) END) v(x);

-- The frames whose result differs from that of a plain aggregate over the same rows
CREATE FUNCTION wrong_frames(call text, first int, last int) RETURNS text
LANGUAGE sql AS $$
    SELECT rows_of(format(
        'SELECT count(*) FILTER (WHERE moving::text IS DISTINCT FROM recomputed::text), count(*)
         FROM (SELECT %1$s OVER (ORDER BY n ROWS BETWEEN %2$s PRECEDING AND %3$s FOLLOWING) moving,
                      (SELECT %1$s FROM series WHERE n BETWEEN s.n - %2$s AND s.n + %3$s) recomputed
               FROM series s) frames', call, first, last))
$$;

SELECT call, wrong_frames(call, 0, 0) AS one_row, wrong_frames(call, 2, 0) AS trailing,
       wrong_frames(call, 10, 10) AS centred, wrong_frames(call, 400, 0) AS growing,
       wrong_frames(call, 0, 400) AS shrinking
FROM unnest('{exact_sum(x), exact_avg(x), exact_sum(r), exact_avg(r),
              exact_sum(i), exact_avg(i), exact_sum(d), exact_avg(d)}'::text[]) call;

-- Each partition starts afresh, and FILTER applies on the way out as on the way in.
SELECT n, exact_sum(n::float8) FILTER (WHERE n <> 2)
          OVER (PARTITION BY n / 5 ORDER BY n ROWS 1 PRECEDING)
FROM generate_series(1, 6) n ORDER BY n;

-- One frame that overflows fails the query.
SELECT exact_sum(x) OVER (ROWS 1 PRECEDING) FROM unnest('{-1e308,1e308,1e308}'::float8[]) x;

DROP TABLE series;
DROP FUNCTION wrong_frames;

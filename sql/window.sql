-- Moving frames equal a recomputation.
\set ECHO none
\i sql/include/helpers.sql
\i sql/include/every_call.sql
\set ECHO all

-- Without an inverse, the server itself recomputes each frame.  Only these lack one.
SELECT DISTINCT proname FROM every_call WHERE NOT has_inverse ORDER BY proname;

-- A value that has left the frame leaves no trace.
SELECT x, exact_sum(x) OVER pair, exact_avg(x) OVER pair
FROM unnest('{1e300,1,2,NaN,3,4,Infinity,-Infinity,5,6,-0,-0,0,-0,NULL,NULL,7,-7,-0,-0}'::float8[])
     WITH ORDINALITY u(x, n)
WINDOW pair AS (ORDER BY n ROWS 1 PRECEDING) ORDER BY n;

-- Nor does its scale.
SELECT x, exact_dot(x, x) OVER pair, exact_product(x) OVER pair
FROM unnest('{0.001,2,3,NaN,1.0,1.0,Infinity,4,5}'::numeric[]) WITH ORDINALITY u(x, n)
WINDOW pair AS (ORDER BY n ROWS 1 PRECEDING) ORDER BY n;

-- A column is constant again once the other values have left.
SELECT x, exact_stddev_pop(x) OVER pair, exact_corr(x, n) OVER pair
FROM unnest('{1e300,0.7,0.7,Infinity,1,2}'::float8[]) WITH ORDINALITY u(x, n)
WINDOW pair AS (ORDER BY n ROWS 1 PRECEDING) ORDER BY n;

-- How many frames give another result than a plain aggregate over the same rows, and of how many
CREATE FUNCTION wrong_frames(call text, first int, last int) RETURNS text
LANGUAGE sql AS $$
    SELECT rows_of(format(
        'SELECT count(*) FILTER (WHERE moving::text IS DISTINCT FROM recomputed::text), count(*)
         FROM (SELECT %1$s OVER (ORDER BY n ROWS BETWEEN %2$s PRECEDING AND %3$s FOLLOWING) moving,
                      (SELECT %1$s FROM samples WHERE n BETWEEN s.n - %2$s AND s.n + %3$s) recomputed
               FROM samples s) frames', call, first, last))
$$;

SELECT frame, wrong, count(*) AS calls,
       array_agg(call) FILTER (WHERE wrong NOT LIKE '(0,%') AS culprits
FROM (VALUES ('one row', 0, 0), ('trailing', 2, 0), ('centred', 5, 5), ('growing', 130, 0),
             ('shrinking', 0, 130)) frames(frame, first, last),
     every_call, wrong_frames(call, first, last) wrong
GROUP BY frame, wrong ORDER BY frame, wrong;

-- Each partition starts afresh, and FILTER applies on the way out as on the way in.
SELECT n, exact_sum(n::float8) FILTER (WHERE n <> 2)
          OVER (PARTITION BY n / 5 ORDER BY n ROWS 1 PRECEDING)
FROM generate_series(1, 6) n ORDER BY n;

-- One frame that overflows fails the query.
SELECT exact_sum(x) OVER (ROWS 1 PRECEDING) FROM unnest('{-1e308,1e308,1e308}'::float8[]) x;

DROP FUNCTION wrong_frames;

-- A stable argument may change while its row is in the frame.  Then the frame starts afresh.
CREATE FUNCTION pg_temp.last_frame(call text, early text, late text) RETURNS text
LANGUAGE plpgsql AS $$
DECLARE
    frames refcursor;
    result text;
BEGIN
    PERFORM set_config('regress.value', early, true);
    OPEN frames FOR EXECUTE format('SELECT %s OVER (ROWS 1 PRECEDING) FROM generate_series(1, 3)',
                                   format(call, $x$nullif(current_setting('regress.value'), '')$x$));
    MOVE 2 FROM frames;
    PERFORM set_config('regress.value', late, true);
    FETCH frames INTO result;
    RETURN result;
END $$;
SELECT pg_temp.last_frame(call, early, late) FROM (VALUES
    ('exact_sum(%s::float8)', '', '2'),
    ('exact_sum(%s::float8[])', '{1}', '{1, 2, 3}'),
    ('exact_sum(%s::float8[])', '{NULL}', '{2}'),
    ('exact_array_state(%s::float8[])', '', '{2}'),
    ('exact_array_state(%s::float8[])', '{NULL}', '{2}'),
    ('exact_array_state(%s::float8[])', '{2}', '{NULL}'),
    ('exact_merge(%s::exact_state)', '(v1 sum count=1 sum=1)', '(v1 stats count=1 sum=2 squares=4)')
) t(call, early, late);

-- Within one array: special cases worked out by hand, and what bad input is told.
\set ECHO none
\i sql/include/helpers.sql
\i sql/include/reduced.sql
\i sql/include/array_oracle.sql
\set ECHO all
\pset format unaligned
\pset tuples_only on
\pset fieldsep ' | '

-- Literals and numeric[] resolve, and arguments have names.
SELECT exact_array_sum('{1,2}'), exact_array_sum(ARRAY[1.5, 2]), exact_array_sum(a => ARRAY[1, 2]),
       exact_array_dot(b => '{3,4}', a => ARRAY[1, 2]), exact_array_norm(a => '{3,4}');
SELECT exact_array_reduce(initial => 10, op => ' Sum ', a => ARRAY[1, 2]),
       exact_array_reduce_axes(keepdims => true, axes => '{2}', initial => '3', op => 'max',
                               a => '{{1,2},{3,4}}'::int2[]),
       exact_array_reduce_to(shape => '{2}', op => 'sum', a => ARRAY[[1, 2], [3, 4]]);
SELECT exact_array_reduce('{1}'::int2[], 'sum', 1);

-- No intermediate value rounds or overflows.
SELECT exact_array_sum('{1e308, 1e308, 1, -1e308, -1e308}'),
       exact_array_dot('{1e200, 1, 1e200}', '{1e200, 3, -1e200}'),
       exact_array_reduce('{16777216, 1}'::real[], 'sum', '1')::float8,
       exact_array_sum('{16777216, 1}'::real[]),
       exact_array_reduce('{32767, 1}'::int2[], 'sum', '-1');
SELECT exact_array_sum('{1e308, 1e308}');
SELECT exact_array_reduce('{65536, 32768}'::int4[], 'product');

-- Special values; any p
SELECT exact_array_sum('{-0, -0}'), exact_array_sum('{Inf, -Inf}'), exact_array_dot('{Inf}', '{0}'),
       exact_array_dot('{-0}', '{1}'), exact_array_norm('{-Inf, 1}'),
       abs(exact_array_norm('{3, -4, 5}', 3) - 6) < 1e-15;

-- Empty arrays, NULL elements and NULL arrays
SELECT exact_array_sum(a), exact_array_dot(a, a), exact_array_norm(a), exact_array_reduce(a, 'sum'),
       exact_array_reduce_axes(a, 'product', '{1}'), exact_array_reduce_axes(a, 'min', '{}'),
       exact_array_reduce_to(a, 'sum', '{}')
FROM (VALUES ('{}'::float8[]), ('{NULL, NULL}'), (NULL)) v(a);
SELECT exact_array_reduce_to('{}'::int[], 'sum', '{1}'), exact_array_reduce_to('{}'::int[], 'sum', '{0}');

-- For all 39 pairings, no elements give the identity, and "initial" is one more element.
SELECT count(*), rows_of(format(
           'WITH inputs AS (%s)
            SELECT exact_array_reduce(''{}''::%s[], %L)::text IS NOT DISTINCT FROM %L::%2$s::text,
                   exact_array_reduce(array_agg(x) FILTER (WHERE n > 0), %3$L,
                                      (SELECT x FROM inputs WHERE n = 0))::text = (%5$s)::%2$s::text
            FROM inputs', pg_temp.inputs(p, 9, false), type, op, identity, oracle))
FROM pairings p GROUP BY 2;
SELECT exact_array_reduce_axes('{{1,NULL},{2,NULL}}'::float8[], 'avg', axes, initial => '6')
FROM (VALUES ('{1}'::int[]), ('{2}'), ('{}')) v(axes);

-- Every other pairing is refused.
SELECT count(*), outcome_of(format(query, type, op))
FROM unnest('{float8, real, int2, int4, int8, bool, point, numeric, text}'::regtype[]) type,
     unnest('{sum, avg, product, min, max, and, or, xor}'::text[]) op,
     (VALUES ('SELECT exact_array_reduce(''{}''::%s[], %L)'),
             ('SELECT exact_array_reduce_axes(''{NULL}''::%s[], %L, ''{}'')'),
             ('SELECT exact_array_reduce_to(''{NULL}''::%s[], %L, ''{1}'')'),
             ('SELECT exact_elementwise(NULL::%s[], %L)')) q(query)
WHERE (type, op) NOT IN (SELECT type, op FROM pairings) GROUP BY 2;

-- Lower bounds are ignored, and a shape is padded on the left.
SELECT exact_array_dot('[0:1]={1,2}', '[-9:-8]={3,4}'), exact_array_reduce_axes(a, 'sum', '{}'),
       exact_array_reduce_axes(a, 'sum', '[5:5]={2}'), exact_array_reduce_to(a, 'sum', '{3}'),
       exact_array_reduce_to(a, 'sum', '{1}')
FROM CAST('[-1:0][7:9]={{1,2,3},{4,5,6}}' AS int[]) a;

-- The last argument asks to cancel.  A call that ran on regardless would fail in another way.
CREATE FUNCTION pg_temp.cancelling(value anyelement) RETURNS anyelement LANGUAGE sql
AS 'SELECT CASE WHEN pg_cancel_backend(pg_backend_pid()) THEN value END';
SELECT exact_array_sum(pg_temp.cancelling('{1e308, 1e308}'::float8[]));
SELECT exact_array_dot('{1e308}', pg_temp.cancelling('{1e308}'::float8[]));
SELECT exact_array_reduce(ARRAY[point '(Inf,0)'], pg_temp.cancelling(text 'product'));
SELECT exact_array_reduce_axes(ARRAY[point '(Inf,0)'], pg_temp.cancelling(text 'product'), '{}');
SELECT exact_elementwise(ARRAY[point '(Inf,0)'], pg_temp.cancelling(text 'product'));

-- Each message shows what was wrong, and what is allowed.
\set VERBOSITY default
\set grid '''{{1,2,3},{4,5,6}}''::int[]'
SELECT exact_array_dot(:grid, '{{1,2},{3,4},{5,6}}');
\echo :SQLSTATE
SELECT exact_sum(a) FROM (VALUES ('{}'::real[]), ('{1,2}')) v(a);
SELECT exact_array_reduce_to(:grid, 'sum', '{2}');
\echo :SQLSTATE
SELECT exact_array_reduce_to(:grid, 'sum', '{1,2,3}');
SELECT exact_array_reduce_axes(:grid, 'sum', '{3}');
\echo :SQLSTATE
SELECT exact_array_reduce_axes(:grid, 'sum', '{0}');
SELECT exact_array_reduce_axes(:grid, 'sum', '{2,1,2}');
SELECT exact_array_reduce(:grid, 'total');
SELECT exact_array_reduce(:grid, 'avg');
SELECT exact_array_reduce(ARRAY[1.5], 'sum');
SELECT exact_array_norm('{}', 0.5);
SELECT exact_sum(array_fill(NULL::float8, '{5000, 4000}'));
\echo :SQLSTATE

\set VERBOSITY terse
SELECT exact_array_reduce(:grid, NULL);
SELECT exact_array_reduce_axes(:grid, 'sum', NULL);
SELECT exact_array_reduce_axes(:grid, 'sum', '{NULL}');
SELECT exact_array_reduce_axes(:grid, 'sum', '{1}', NULL);
SELECT exact_array_reduce_to(:grid, 'sum', NULL);
SELECT exact_array_reduce_to(:grid, 'sum', '{-1}');
SELECT exact_array_norm('{1}', NULL);

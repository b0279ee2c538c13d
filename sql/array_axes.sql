-- Reductions along every subset of axes agree with unnest and GROUP BY.
\set ECHO none
\i sql/include/helpers.sql
\i sql/include/array_oracle.sql
\set ECHO all
SET jit = off;
SET work_mem = '64MB';

-- The long axes lie around the widths of the kernel's lanes and blocks, and span several tiles.
CREATE TEMP TABLE shapes AS
SELECT shape, long, (SELECT pg_temp.product(l) FROM unnest(shape) l)::int AS size
FROM (SELECT shape::int[], false
      FROM unnest(ARRAY['{1}', '{5}', '{3,4}', '{1,5}', '{4,1}', '{1,1}', '{2,3,4}', '{3,1,4}',
                        '{2,3,2,3}', '{2,1,3,1}', '{1,3,1,2}', '{2,2,1,3,2}', '{2,2,2,1,2,2}']) shape
      UNION ALL
      SELECT shape, true
      FROM unnest('{127, 128, 129, 1023, 1025, 16385}'::int[]) l,
           LATERAL (VALUES (ARRAY[l]), (ARRAY[2, l]), (ARRAY[l, 2]), (ARRAY[2, l, 2]),
                           (ARRAY[2, 1, 2, l])) v(shape)
      WHERE cardinality(shape) <= CASE WHEN l < 1000 THEN 4 WHEN l < 10000 THEN 3 ELSE 2 END
     ) s(shape, long);

-- The axes are listed in a scrambled order.
CREATE TEMP TABLE reductions AS
SELECT row_number() OVER () AS id, shape, long, size, a.*
FROM shapes, generate_series(0, (1 << cardinality(shape)) - 1) subset,
     LATERAL (SELECT coalesce(array_agg(axis::int ORDER BY hashint8(axis + subset))
                              FILTER (WHERE reduced), '{}') AS axes,
                     coalesce(array_agg(length ORDER BY axis) FILTER (WHERE NOT reduced), '{1}')
                         AS dropped,
                     array_agg(CASE WHEN reduced THEN 1 ELSE length END ORDER BY axis) AS kept
              FROM unnest(shape) WITH ORDINALITY u(length, axis),
                   LATERAL (SELECT subset >> axis::int - 1 & 1 = 1) r(reduced)) a;

-- An element's slot is its position, with the reduced coordinates set to zero.
CREATE TEMP TABLE slots AS
SELECT id, long, n, sum(n / stride % kept[axis] * stride) AS slot
FROM (SELECT *, (SELECT coalesce(pg_temp.product(l), 1)::int FROM unnest(shape[axis + 1:]) l)
      FROM reductions, generate_subscripts(shape, 1) axis OFFSET 0)
         r(id, shape, long, size, axes, dropped, kept, axis, stride),
     generate_series(0, size - 1) n
GROUP BY id, long, n;
ANALYZE shapes, reductions, slots;

-- Whether each of the three ways to ask for a reduction gives the oracle's array
CREATE FUNCTION pg_temp.check(p pairings, long boolean, nulls boolean)
RETURNS TABLE (shape int[], axes int[], agrees boolean) LANGUAGE plpgsql AS $$
BEGIN
    RETURN QUERY EXECUTE format($query$
        WITH inputs AS (%1$s),
        arrays AS MATERIALIZED (
            SELECT shape, pg_temp.shaped(array_agg(x ORDER BY n), shape)::%2$s[] AS a
            FROM shapes JOIN inputs ON n < size WHERE long = $2 GROUP BY shape),
        expected AS (
            SELECT id, array_agg(value ORDER BY slot) AS flat
            FROM (SELECT id, slot, coalesce((%3$s)::%2$s, %4$L) AS value
                  FROM slots JOIN inputs USING (n) WHERE long = $2 GROUP BY id, slot) s
            GROUP BY id)
        SELECT shape, axes,
               bool_and(translate(actual::text, '{}', '') = translate(flat::text, '{}', '')
                        AND array_dims(actual) = array_dims(array_fill(0, wanted))) IS TRUE
               AND count(actual) = 3
        FROM reductions JOIN arrays USING (shape) JOIN expected USING (id),
             LATERAL (VALUES (exact_array_reduce_axes(a, $1, axes), dropped),
                             (exact_array_reduce_axes(a, $1, axes, true), kept),
                             (exact_array_reduce_to(a, $1, kept), kept)) v(actual, wanted)
        GROUP BY shape, axes$query$,
        pg_temp.inputs(p, (SELECT max(size) FROM shapes s WHERE s.long = "check".long), nulls),
        p.type, p.oracle, p.identity) USING p.op, long;
END $$;

-- 39 pairings, with and without NULLs, over 180 subsets of axes
SELECT count(*) AS cases,
       string_agg(concat_ws(' ', type, op, shape, axes), '; ') FILTER (WHERE NOT agrees) AS wrong
FROM pairings p, unnest('{f, t}'::bool[]) nulls, pg_temp.check(p, false, nulls);

-- 148 subsets, with elements that are read in place and with those that are gathered
SELECT count(*) AS cases,
       string_agg(concat_ws(' ', type, op, shape, axes), '; ') FILTER (WHERE NOT agrees) AS wrong
FROM pairings p
JOIN (VALUES ('float8'::regtype, 'sum', false), ('real', 'sum', true))
         v(type, op, nulls) USING (type, op),
     pg_temp.check(p, true, nulls);

-- Sums, dot products and norms at those lengths, for each mix of types and NULLs
CREATE TEMP TABLE floats AS
SELECT l, array_agg(x ORDER BY n)::float8[] AS x8, array_agg(x ORDER BY n)::real[] AS x4,
       array_agg(y ORDER BY n)::float8[] AS y8, array_agg(y ORDER BY n)::real[] AS y4,
       sum(x)::float8 AS sum, sum(x::numeric * y)::float8 AS dot, sum(abs(x))::float8 AS norm_1,
       sqrt(round(sum(x::numeric * x), 40))::float8 AS norm_2, max(abs(x))::float8 AS norm_max
FROM unnest('{2, 127, 128, 129, 1023, 1025, 16385}'::int[]) l, generate_series(0, 3) nulls,
     generate_series(1, l) n,
     LATERAL (SELECT CASE WHEN nulls & 1 = 0 OR n % 3 > 0
                          THEN (hashint4(n) / 256)::int8 << n % 39 END,
                     CASE WHEN nulls & 2 = 0 OR n % 5 > 0
                          THEN (hashint4(-n) / 256)::int8 << n % 31 END) v(x, y)
GROUP BY l, nulls;

CREATE TEMP VIEW float_checks AS
SELECT count(*) AS arrays,
       count(*) FILTER (WHERE exact_array_sum(x8) = sum AND exact_array_sum(x4) = sum) AS sums,
       count(*) FILTER (WHERE dot = ALL (ARRAY[exact_array_dot(x8, y8), exact_array_dot(x8, y4),
                                               exact_array_dot(x4, y8), exact_array_dot(x4, y4)]))
           AS dots,
       count(*) FILTER (WHERE exact_array_norm(x8) = norm_2 AND exact_array_norm(x4) = norm_2
                          AND exact_array_norm(p => 1, a => x4) = norm_1
                          AND exact_array_norm(x8, 'Infinity') = norm_max) AS norms
FROM floats;
TABLE float_checks;
SET treduce.enable_simd = off;
TABLE float_checks;
RESET treduce.enable_simd;

-- The planner drops the cast of a real[], which would copy it.
EXPLAIN (VERBOSE, COSTS OFF) SELECT exact_array_dot(x4, y8), exact_array_norm(x4) FROM floats;

-- Input that is compressed, or out of line, or has a short header
CREATE TEMP TABLE stored (compressed float8[], external float8[], short float8[]);
ALTER TABLE stored ALTER external SET STORAGE EXTERNAL;
INSERT INTO stored SELECT a, a, a[:2][:5] FROM array_fill(0.1::float8, '{10, 1000}') a;
SELECT pg_column_size(compressed) < 2000 AS compressed, pg_column_size(external) AS external,
       pg_column_size(short) AS short
FROM stored;
SELECT exact_array_sum(a), exact_array_dot(a, a), exact_array_reduce(a, 'sum'),
       (exact_array_reduce_axes(a, 'sum', '{1}'))[5] AS fifth_column,
       exact_array_sum(exact_sum(a) OVER (ROWS CURRENT ROW)) AS elementwise
FROM stored, LATERAL (VALUES (compressed), (external), (short)) v(a);

-- 16 million elements: row i is i, 1e18, -1e18 and 3,997 ones.
SELECT cardinality(a), exact_array_sum(a), (exact_array_reduce_axes(a, 'sum', '{1}'))[:4] AS columns,
       (exact_array_reduce_axes(a, 'sum', '{2}'))[3999:] AS rows
FROM (SELECT array_agg(ARRAY[i, 1e18, -1e18]::float8[] || array_fill(1::float8, '{3997}'))
      FROM generate_series(1, 4000) i) big(a);

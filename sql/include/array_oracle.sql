-- What each op should give for each type, by PostgreSQL's own arithmetic.  Read with ECHO off.

CREATE AGGREGATE pg_temp.product(numeric) (SFUNC = numeric_mul, STYPE = numeric);
CREATE AGGREGATE pg_temp.product(point) (SFUNC = point_mul, STYPE = point);

-- "element" makes the n-th input, and "oracle" aggregates inputs x.  The floats are whole numbers
-- of 24 bits at many scales, so bigint holds them and their sums need rounding.  The points are
-- small enough for float arithmetic to be exact.
CREATE TEMP TABLE pairings AS
SELECT type::regtype, op, element, oracle, identity
FROM (VALUES ('float', '{float8, real}', '{sum, avg, min, max}',
              '(hashint4(n) / 256)::int8 << abs(hashint4(-n) % 39)'),
             ('float', '{float8, real}', '{product}', 'hashint4(n) % 3 * 2 + 1'),
             ('integer', '{int2}', '{sum, min, max, and, or, xor}', 'hashint4(n) % 600'),
             ('integer', '{int4}', '{sum, min, max, and, or, xor}', 'hashint4(n) / 64'),
             ('integer', '{int8}', '{sum, min, max, and, or, xor}', 'hashint4extended(n, 1) / 64'),
             ('integer', '{int2, int4, int8}', '{product}',
              'sign(hashint4(n)) * CASE WHEN n % 7 = 0 THEN 3 ELSE 1 END'),
             ('boolean', '{bool}', '{min, max, and, or, xor}', 'hashint4(n) > 0'),
             ('point', '{point}', '{sum, avg, product}',
              'point(hashint4(n) % 2, sign(hashint4(-n)))')) e(family, types, ops, element),
     unnest(types::text[]) type, unnest(ops::text[]) op,
     LATERAL (VALUES
         ('float|integer', 'sum', 'sum(x::int8)', '0'),
         ('float', 'avg', 'round(sum(x::int8), 60) / count(x)', NULL),
         ('float|integer', 'product', 'pg_temp.product(x::int8)', '1'),
         ('float|integer', 'min', 'min(x)', NULL),
         ('float|integer', 'max', 'max(x)', NULL),
         ('integer', 'and', 'bit_and(x)', '-1'),
         ('integer', 'or', 'bit_or(x)', '0'),
         ('integer', 'xor', 'bit_xor(x)', '0'),
         ('boolean', 'min', 'bool_and(x)', NULL),
         ('boolean', 'max', 'bool_or(x)', NULL),
         ('boolean', 'and', 'bool_and(x)', 't'),
         ('boolean', 'or', 'bool_or(x)', 'f'),
         ('boolean', 'xor', 'bit_xor(x::int)', 'f'),
         ('point', 'sum', 'point(sum(x[0]), sum(x[1]))', '(0,0)'),
         ('point', 'avg', 'point(sum(x[0]) / count(x), sum(x[1]) / count(x))', NULL),
         ('point', 'product', 'pg_temp.product(x) + point(0, 0)', '(1,0)')
     ) o(families, of_op, oracle, identity)
WHERE family ~ families AND op = of_op;

-- A query for the inputs (n, x), of which a third are NULL if so asked
CREATE FUNCTION pg_temp.inputs(p pairings, count int, nulls boolean) RETURNS text LANGUAGE sql
RETURN format('SELECT n, CASE WHEN NOT %L OR hashint4(n + 99) %% 3 <> 0 THEN (%s)::%s END AS x
               FROM generate_series(0, %s) n', nulls, p.element, p.type, count - 1);

-- The text of an array with these elements and this shape
CREATE FUNCTION pg_temp.shaped(elements anyarray, shape int[]) RETURNS text LANGUAGE sql AS $$
    SELECT format(replace(array_fill(0, shape)::text, '0', '%s'),
                  VARIADIC ARRAY(SELECT coalesce('"' || e::text || '"', 'NULL')
                                 FROM unnest(elements) e))
$$;

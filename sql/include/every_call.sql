-- A call of every aggregate over scalars, and rows for them all.  Read with ECHO off.

-- Rows 1 to 60 are finite or NULL.  Zeros follow, then from row 70 the other special values.
-- Neighbouring exponents cancel, so that no product overflows.
CREATE TEMP TABLE samples AS
SELECT n, x AS float8_1, y AS float8_2, (x / scale)::real AS float4_1,
       (n * 271 - 20000)::int2 AS int2_1, (32767 - n)::int2 AS int2_2,
       n * 7654321 - 500000000 AS int4_1, nullif(n % 9, 0) * -200000000 AS int4_2,
       9223372036854775807 / n AS int8_1, -9223372036854775807 + n AS int8_2,
       round((x / scale)::numeric, n % 5) AS numeric_1, round(y::numeric, n % 3) AS numeric_2,
       x > 0 AS bool_1, CASE WHEN n % 11 > 0 THEN point(sin(n), cos(n)) END AS point_1,
       to_timestamp(nullif(n * n % 47, 2) * 1234.567) AS timestamptz_2,
       timestamp '2024-01-01' + n / 3 * interval '7 hours' AS timestamp_2
FROM generate_series(1, 130) n,
     power(2, (-1) ^ n * (n / 2 * 37 % 100)) scale,
     LATERAL (SELECT CASE WHEN n BETWEEN 62 AND 66 THEN '-0'
                          WHEN n = 70 THEN 'Infinity'
                          WHEN n = 72 THEN '-Infinity'
                          WHEN n = 85 THEN 'NaN'
                          WHEN n % 50 < 4 THEN NULL
                          ELSE 2 * sin(n) * scale END,
                     CASE WHEN n = 95 THEN 'Infinity'
                          WHEN n = 108 THEN 'NaN'
                          WHEN n % 7 = 0 THEN NULL
                          ELSE 1e9 + cos(n) END) v(x, y);

CREATE TEMP VIEW every_call AS
WITH scalar AS (SELECT '{float8, float4, int2, int4, int8, numeric, bool, point, text,
                         timestamptz, timestamp}'
                       ::regtype[]::oid[] AS types)
SELECT DISTINCT format('%s(%s)', proname, arguments) COLLATE "C" AS call, proname, over_floats,
       aggtransfn::oid, aggminvtransfn <> 0 AS has_inverse, proargtypes::oid[]
FROM scalar, pg_aggregate JOIN pg_proc p ON p.oid = aggfnoid,
     unnest('{1, 2, 2.5, Infinity}'::text[]) norm_p,
     LATERAL (SELECT string_agg(CASE WHEN typname = 'text' AND i = 3 THEN '''locf'''
                                     WHEN typname = 'text' THEN '''omit'''
                                     WHEN proname = 'exact_percentile' AND i = 2 THEN '0.35'
                                     WHEN proname = 'exact_norm' AND i = 2 THEN quote_literal(norm_p)
                                     WHEN proname ~ '_mean$' THEN 'abs(float8_1)'
                                     ELSE typname || '_' || i END, ', ' ORDER BY i),
                     bool_and(typname ~ '^(float|text|time)') AND proname !~ 'count'
              FROM unnest(proargtypes) WITH ORDINALITY u(type, i)
              JOIN pg_type t ON t.oid = type) a(arguments, over_floats)
WHERE proname LIKE 'exact\_%' AND proargtypes::oid[] || prorettype <@ types;

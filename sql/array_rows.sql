-- Aggregates across rows, element by element.
\set ECHO none
\i sql/include/helpers.sql
\i sql/include/reduced.sql
\i sql/include/array_oracle.sql
\set ECHO all

-- Every pairing agrees with unnest and GROUP BY: serially, in workers, and in a moving frame.
CREATE FUNCTION pg_temp.check(p pairings, call text, result_type regtype, OUT serial boolean,
                              OUT parallel boolean, OUT moving boolean)
LANGUAGE plpgsql SET parallel_setup_cost = 0 SET parallel_tuple_cost = 0
SET min_parallel_table_scan_size = 0 SET parallel_leader_participation = off
SET max_parallel_workers_per_gather = 0 AS $$
DECLARE
    query text := format('SELECT %s FROM grids', call);
    oracle text := format(
        'SELECT pg_temp.shaped(array_agg(value ORDER BY slot), ''{2,3}'')::%s[]
         FROM (SELECT slot, %s AS value FROM grids, unnest(a) WITH ORDINALITY u(x, slot)
               WHERE ', result_type, p.oracle) || '%s GROUP BY slot) s';
    plan text;
BEGIN
    EXECUTE format('CREATE TABLE grids WITH (parallel_workers = 2) AS
                    SELECT n / 6 AS r, pg_temp.shaped(array_agg(x ORDER BY n), ''{2,3}'')::%s[] AS a
                    FROM (%s) inputs GROUP BY 1 UNION ALL SELECT 4, NULL',
                   p.type, pg_temp.inputs(p, 48, true));
    serial := rows_of(query) = rows_of(replace(oracle, '%s', 'true'));
    moving := rows_of(format('SELECT r, %s OVER (ORDER BY r RANGE 2 PRECEDING) FROM grids', call)) =
              rows_of(format('SELECT r, (%s) FROM grids last',
                             replace(oracle, '%s', 'r BETWEEN last.r - 2 AND last.r')));

    SET LOCAL max_parallel_workers_per_gather = 2;
    EXECUTE 'EXPLAIN (ANALYZE, FORMAT YAML) CREATE TEMP TABLE result AS ' || query INTO plan;
    ASSERT plan LIKE '%Partial Mode: "Finalize"%Workers Launched: 2%', plan;
    SET LOCAL max_parallel_workers_per_gather = 0;
    parallel := rows_of('TABLE result') = rows_of(query);
    DROP TABLE grids, result;
END $$;

SELECT serial, parallel, moving, count(*) AS pairings
FROM pairings p, pg_temp.check(p, format('exact_elementwise(a, %L)', op), type) GROUP BY 1, 2, 3;

SELECT op, type, c.*
FROM pairings p, pg_temp.check(p, format('exact_%s(a)', op),
                               CASE op WHEN 'avg' THEN 'float8' ELSE type END) c
WHERE type IN ('float8', 'real') AND op IN ('sum', 'avg') ORDER BY op, type::text;

-- From here on, each result is the same forwards, backwards and from merged partial states.
SELECT op, rows, reduced(format('exact_elementwise(x, %L)', op), rows, x_type => type)
FROM (VALUES
    ('float8[]', 'sum', '{"{1e300,1e308}", "{1,1e308}", "{-1e300,-1e308}"}'),
    ('float8[]', 'sum', '{"{NaN,Inf,Inf,-0,-0}", "{1,1,-Inf,-0,0}"}'),
    ('float8[]', ' AVG ', '{"{1,NULL,NULL}", NULL, "{2,4,NULL}"}'),
    ('float8[]', 'min', '{"{0,NaN}", "{-0,1}"}'),
    ('float8[]', 'max', '{"{0,NaN}", "{-0,1}"}'),
    ('float8[]', 'sum', '{"[-5:-4]={1,2}", "[7:8]={10,20}"}'),
    ('float8[]', 'sum', '{"{{{{{{1},{2}}}}}}", "{{{{{{3},{4}}}}}}"}'),
    ('float8[]', 'sum', '{"{}", "{}"}'),
    ('float8[]', 'sum', '{NULL, NULL}'),
    ('float8[]', 'sum', '{}'),
    ('float8[]', 'sum', '{"{1e308}", "{1e308}"}'),
    ('real[]', 'sum', '{"{3e38}", "{3e38}"}'),
    ('int2[]', 'sum', '{"{32767}", "{32767}", "{-32767}"}'),
    ('int2[]', 'sum', '{"{32767}", "{1}"}'),
    ('int4[]', 'product', '{"{2147483647}", "{2147483647}", "{2147483647}", "{0}"}'),
    ('int8[]', 'product', '{"{4611686018427387904}", "{2}", "{-1}"}'),
    ('int8[]', 'product', '{"{4611686018427387904}", "{2}"}'),
    ('float8[]', 'sum', '{"{1,2}", "{1,2,3}"}'),
    ('float8[]', 'sum', '{"{1,2}", "{{1,2}}"}'),
    ('float8[]', 'sum', '{"{1}", "{}"}'),
    ('int4[]', 'avg', '{NULL}')) v(type, op, rows);

-- The op is checked on skipped rows too, and between partial states.
SELECT ops, reduced('exact_elementwise(x, y)', '{"{1}", NULL}', ops, 'int4[]', 'text')
FROM unnest(ARRAY['{min, MIN}', '{min, max}', '{min, NULL}', '{min, least}']) ops;

-- Result types
SELECT pg_typeof(exact_sum(a)) AS sum, pg_typeof(exact_avg(a)) AS avg,
       pg_typeof(exact_elementwise(a, 'avg')) AS elementwise
FROM (VALUES ('{1}'::real[])) v(a);

SELECT g, exact_sum(a), exact_sum(DISTINCT a), exact_avg(a) FILTER (WHERE a[1] > 1)
FROM (VALUES (1, '{1,2}'::float8[]), (1, '{1,2}'), (2, '{4,8}')) v(g, a)
GROUP BY ROLLUP (g) ORDER BY g;

-- Special values leave a frame without trace, and after a gap the shape may change.
SELECT a, exact_sum(a) OVER (ORDER BY n ROWS 1 PRECEDING)
FROM unnest('{"{1e300,NaN}", "{1,Inf}", "{2,NULL}", "{3,NULL}", NULL, "{{5}}", "{{6}}"}'::text[])
         WITH ORDINALITY u(literal, n),
     CAST(literal AS float8[]) a;

-- With an inverse, 100 rows are read once as they enter the frame, and 90 as they leave it.
CREATE TEMP SEQUENCE reads;
CREATE FUNCTION pg_temp.counted(a anyarray) RETURNS anyarray STABLE LANGUAGE plpgsql
AS $$ BEGIN PERFORM nextval('reads'); RETURN a; END $$;
CREATE FUNCTION pg_temp.reads_of(call text) RETURNS bigint LANGUAGE sql AS $$
    SELECT setval('reads', 1);
    SELECT rows_of(format('SELECT %s OVER (ROWS 9 PRECEDING) FROM generate_series(1, 100) n',
                          format(call, 'pg_temp.counted(ARRAY[n])')));
    SELECT currval('reads') - 1;
$$;
SELECT call, pg_temp.reads_of(call) = 190 AS has_inverse
FROM unnest(ARRAY['exact_sum(%s::float8[])', 'exact_sum(%s::real[])', 'exact_avg(%s::float8[])',
                  'exact_avg(%s::real[])', 'exact_elementwise(%s, ''sum'')',
                  'exact_elementwise(%s::real[], ''avg'')', 'exact_elementwise(%s, ''max'')']) call;

-- A partial state is a version and a kind; then a count of rows, op, type, rank and lengths; then slots.
SELECT treduce_sum_float8_array_carry(NULL, '{1,2}') AS state \gset
CREATE FUNCTION pg_temp.finish(state bytea) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    detail text;
BEGIN
    RETURN treduce_finish(state, 'exact_sum(float8[])', NULL::float8[]);
EXCEPTION WHEN OTHERS THEN
    GET STACKED DIAGNOSTICS detail = PG_EXCEPTION_DETAIL;
    RETURN concat_ws(' ', SQLSTATE, nullif(detail, ''));
END $$;

SELECT damage, pg_temp.finish(overlay(:'state' PLACING decode(header, 'hex') FROM 3 FOR 6))
FROM (VALUES ('none',               '01 00 bd05 01 02'),
             ('another shape',      '01 00 bd05 02 02 01'),
             ('no rows',            '00 00 bd05 01 02'),
             ('op 9',               '01 09 bd05 01 02'),
             ('xor of floats',      '01 07 bd05 01 02'),
             ('type text',          '01 00 19 01 02'),
             ('type past 32 bits',  '01 00 bd85808010 01 02'),
             ('rank 0',             '01 00 bd05 00'),
             ('rank 7',             '01 00 bd05 07 01 01 01 01 01 01 02'),
             ('an empty axis of 2', '01 00 bd05 02 00 02'),
             ('too few slots',      '01 00 bd05 01 03'),
             ('too many slots',     '01 00 bd05 01 01'),
             ('length 2^21',        '01 00 bd05 01 80808001'),
             ('2 by 2^63',          '01 00 bd05 02 02 80808080808080808001')) v(damage, header);

-- Whatever one byte becomes, the state is read or refused.
SELECT DISTINCT regexp_replace(pg_temp.finish(set_byte(:'state', place, byte)), '^\{.*| .*', '')
           IN ('', '22P03', '22023') AS read_or_refused
FROM generate_series(0, length(:'state'::bytea) - 1) place, generate_series(0, 255) byte;

-- A sound state of another op and type (the xor of one integer 1), and one of scalars
SELECT substr(:'state'::bytea, 1, 2) || decode('01 07 17 01 01  01 03 02 02', 'hex') AS bits \gset
SELECT pg_temp.finish(:'bits'), pg_temp.finish(treduce_sum_float8_carry(NULL, 1));
SELECT treduce_carrier_combine(:'state', :'bits');
SELECT treduce_finish(:'state', 'exact_sum(float8)', NULL::float8);
SELECT treduce_finish(:'bits', 'exact_elementwise(anyarray, text)', NULL::text[]);

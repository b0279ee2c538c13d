-- Text, logic, conditional expressions and buckets of time on the batch.
\set ECHO none
\i sql/include/helpers.sql
\i sql/include/block_helpers.sql
\set ECHO all
CREATE TYPE parity AS ENUM ('even', 'odd');

-- Quarter 0 is 'paid', 1 is 'paid ', 2 is a long text and 3 is NULL.  Each has 2,500 rows.
CREATE TABLE t AS
SELECT *, (ARRAY['paid', 'paid ', repeat('long', 900), NULL])[quarter + 1] AS status,
       (ARRAY['a', 'b'])[n % 2 + 1]::char(3) AS padded, md5(quarter::text)::uuid AS id,
       (enum_range(NULL::parity))[n % 2 + 1] AS parity
FROM numbers;
ANALYZE t;

CREATE FUNCTION on_batch(query text) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    ASSERT explained(query, 'Row by Row') = '[]', 'something runs row by row';
    RETURN on_both_paths(query);
END $$;

SELECT condition, on_batch(format('SELECT exact_sum(1::float8) FROM t WHERE %s', condition)) = format('(%s)', rows)
FROM (VALUES ($$status = 'paid'$$, 2500), ($$status <> 'paid'$$, 5000), ($$status LIKE 'pa%'$$, 5000),
             ($$status = repeat('long', 900)$$, 2500), ($$status::varchar(4) = 'long'$$, 2500),
             ($$padded = 'a '$$, 5000), ($$id = md5('1')::uuid$$, 2500), ($$parity <> 'odd'$$, 5000),
             ($$status IN ('paid', NULL)$$, 2500), ($$status NOT IN ('paid', 'x')$$, 5000),
             ($$(status NOT IN ('paid', NULL)) IS NOT FALSE$$, 7500), ($$n = ANY ('{1, 2, NULL}')$$, 2),
             ($$status = 'paid' OR odd < 10$$, 2505), ($$NOT (status = 'paid' OR odd < 10)$$, 2497),
             ($$(status = 'paid' AND odd > 0) IS UNKNOWN$$, 5000), ($$(odd > 0) IS NOT TRUE$$, 5000),
             ($$odd IS DISTINCT FROM x$$, 5000), ($$status IS DISTINCT FROM 'paid'$$, 7500),
             ($$n % 100 = 0$$, 100)) v (condition, rows);

SELECT argument, on_batch(format('SELECT exact_sum(%s) FROM t WHERE n <= 4', argument)) = format('(%s)', total)
FROM (VALUES ($$CASE status WHEN 'paid' THEN x WHEN 'paid ' THEN -x END$$, 3),
             ('CASE WHEN odd > 1 THEN 100 WHEN even THEN x ELSE 10 END', 116),
             ('coalesce(odd, nullif(x, 2), 100)', 108), ('abs(x - 3)', 4), ('abs(2 - n)::float8', 4),
             ('greatest(odd, 2, NULL)', 9), ('least(odd * 8, r * 16)', 20)) v (argument, total);

-- A part that the executor does not reach raises no error, and one that it reaches does.
SELECT argument, error_on_both_paths(format('SELECT exact_sum(%s) FROM t', argument))
FROM unnest(ARRAY['CASE WHEN quarter <> 0 THEN x / quarter END', 'CASE WHEN quarter <> 1 THEN x / quarter END',
                  'coalesce(x, x / quarter)', 'coalesce(odd, x / quarter)', 'x / nullif(quarter, 0)',
                  'quarter = 0 OR 1 / quarter > 0', 'odd > 0 OR 1 / quarter > 0',
                  'CASE WHEN x >= 9000 THEN sqrt(x - 9000) END', 'CASE WHEN even THEN sqrt(x - 9000) END',
                  'CASE WHEN n < 0 THEN 1 / (length(current_user) * 0)::float8 END',
                  'abs(n - 2147483647 - 2)::float8']) argument;

-- Results that are too large to keep for a batch are left to the executor.
SET work_mem = '64kB';
SELECT on_both_paths($$SELECT exact_sum(x), length(max(repeat(name, 100))) FROM t$$);
RESET work_mem;

-- In St. John's the clocks went back at 00:01 on 29 October 2006, into the day before.  So that
-- day had 59 more minutes than usual, and the next one more.  This has a row for each minute.
CREATE TABLE minutes AS
SELECT at, 1::float8 AS x
FROM generate_series(timestamptz '2006-10-27 02:30+00', '2006-10-31 03:29+00', '1 min') at;
ANALYZE minutes;
SET datestyle = iso;
SET timezone = 'America/St_Johns';
SELECT key, on_batch(format('SELECT exact_sum(x) FROM minutes GROUP BY %s', key))
FROM unnest(ARRAY['at::date', $$date_trunc('day', at)$$, $$to_char(at, 'YYYY-MM-DD')$$, 'extract(dow FROM at)']) key;
SET timezone = 'UTC';
SELECT key, on_batch(format('SELECT exact_sum(x) FROM minutes GROUP BY %s', key))
FROM unnest(ARRAY[$$(at AT TIME ZONE 'America/St_Johns')::date$$, $$date_trunc('day', at, 'America/St_Johns')$$,
                  $$date_bin('1 day', at, '2006-10-27 02:30')$$]) key;

-- CET is both a zone and an abbreviation, which has no summer time.
SELECT on_batch($$SELECT exact_sum(x) FROM minutes WHERE (at AT TIME ZONE 'CET')::date = '2006-10-27'$$)
       = format('(%s)', count(*))
FROM minutes WHERE (at AT TIME ZONE 'CET')::date = '2006-10-27';
SELECT on_batch($$SELECT exact_sum(x) FROM minutes GROUP BY date_trunc('day', at, 'CET')$$);

-- What was remembered for one parameter is not used for the next.
SELECT on_both_paths($$SELECT g, (SELECT exact_sum(1::float8) FROM t WHERE status LIKE g)
                       FROM unnest(ARRAY['paid', 'paid%', '%']) g$$);

-- Nor is the hash table of a subquery.
SELECT on_both_paths('SELECT g, (SELECT exact_sum(1::float8) FROM t WHERE (quarter IN (SELECT generate_series(0, g))) IS TRUE)
                      FROM unnest(ARRAY[2, 0]) g');

-- A function sees a value as it is stored.
SELECT on_batch('SELECT exact_sum(x) FROM t WHERE pg_column_size(name) = 3');

-- The test of a CASE may have a placeholder of its own, here for each element.
SELECT on_both_paths('SELECT exact_sum(CASE quarter WHEN cardinality(ARRAY[n]::text[]) THEN 1::float8 END) FROM t');

-- So has a JSON constructor, which PostgreSQL 15 lacks.  Each array is three characters long.
SELECT on_both_paths(format('SELECT exact_sum(CASE quarter WHEN length(%s) THEN 1::float8 END) FROM t',
                            CASE WHEN current_setting('server_version_num')::int >= 160000
                                 THEN 'JSON_ARRAY(n % 10 RETURNING text)' ELSE $$'[' || n % 10 || ']'$$ END));

-- Five hundred nested choices are left to the executor.
SELECT on_both_paths(format('SELECT exact_sum(%s 0 %s) FROM t WHERE n <= 600',
                            string_agg(format('CASE WHEN n = %s THEN x ELSE ', i), ''), repeat('END ', 500)))
FROM generate_series(1, 500) i;

DROP TABLE t, minutes;
DROP TYPE parity;
DROP FUNCTION on_batch;

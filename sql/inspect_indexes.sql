-- treduce_explain() advises a summary index, or says why one is of no use.
\set ECHO none
\i sql/include/helpers.sql
\i sql/include/block_helpers.sql
\set ECHO all
LOAD 'treduce';
SET default_statistics_target = 200;
SET timezone = 'UTC';

-- ANALYZE sees all the rows.  There is one every 10 seconds, for a week.
CREATE TEMP VIEW source AS
SELECT timestamptz '2024-03-01 00:00+00' + n * interval '10 s' AS taken, n % 5 AS sensor, n * 7919 % 60000 AS serial,
       n % 3 = 0 AS ok, (n % 7)::float8 AS x, n % 100 / 4.0 AS price, n % 4 AS units, repeat('.', 100) AS note
FROM generate_series(0, 59999) n;
CREATE TEMP TABLE t AS TABLE source;
CREATE TEMP TABLE sensors AS SELECT sensor, 'host ' || sensor % 2 AS host FROM generate_series(0, 4) sensor;
VACUUM ANALYZE t, sensors;

-- The advice.  Fails if it is an index that does not then answer the query with the same rows.
CREATE FUNCTION advice(query text) RETURNS text SET treduce.replace_builtins = on LANGUAGE plpgsql AS $$
DECLARE
    advice text := (SELECT advice FROM public.treduce_explain(query));
    before text;
BEGIN
    IF advice ^@ 'CREATE INDEX' THEN
        before := public.rows_of(query);
        EXECUTE advice;
        ASSERT (public.explained(query, 'Pages Summarized') -> 0)::int > 3 * (public.explained(query, 'Pages Read') -> 0)::int;
        ASSERT public.rows_of(query) = before;
        ASSERT (SELECT fast AND e.advice IS NULL FROM public.treduce_explain(query) e);
        RAISE SQLSTATE 'P0099';
    END IF;
    RETURN advice;
EXCEPTION WHEN SQLSTATE 'P0099' THEN
    RETURN advice;
END $$;

-- Each column gets the least class that serves, and the bucket suits the zone.
SELECT advice('SELECT count(*) FROM t');
SELECT advice('SELECT sum(x), stddev(x), max(price), bool_or(ok), sum(price * units) FROM t');
SELECT advice('SELECT sensor, avg(x), max(sensor) FROM t WHERE ok GROUP BY 1');
SELECT advice($$SELECT sum(x) FROM t WHERE taken >= '2024-03-02' AND taken < '2024-03-07'$$);
SELECT advice($$SELECT date_trunc('month', taken), sum(x) FILTER (WHERE sensor = 1) FROM t GROUP BY 1$$);
SET timezone = 'Asia/Kathmandu';
SELECT advice('SELECT taken::date, sum(x) FROM t GROUP BY 1');
SET timezone = 'UTC';
SELECT advice($$SELECT date_bin('6 hours', taken, '2024-01-01 02:00+00'), sum(x) FROM t GROUP BY 1$$);
SELECT advice('SELECT host, sum(x) FROM t JOIN sensors USING (sensor) GROUP BY 1');
SELECT advice('SELECT sensor, grouping(sensor), sum(x) FROM t GROUP BY ROLLUP (1)');

-- The versions plan this in different ways, but each has a row for it.
SELECT count(*) FROM treduce_explain('SELECT sensor, sum(x) FROM t WHERE sensor = 1 GROUP BY 1 LIMIT 1');

-- An expression divides the groups if its column has too many values.  Its constants lose nothing.
SELECT advice('SELECT serial % 10, sum(x) FROM t GROUP BY 1');
SET extra_float_digits = -5;
SELECT advice('SELECT sum(x) FROM t WHERE x > 1 / 3::float8');
RESET extra_float_digits;

-- None is advised for too many groups, for a call that no summary serves, or for a small table.
SELECT advice('SELECT sum(x) FROM t GROUP BY serial');
SELECT advice($$SELECT sum(x) FROM t GROUP BY date_trunc('minute', taken), sensor$$);
SELECT advice('SELECT corr(x, price) FROM t');
SELECT advice('SELECT sum(sensor) FROM sensors');

-- Nor for a table that is scanned twice, whether or not the planner flattens the branches.
SELECT advice('SELECT sum(x) FROM (SELECT x FROM t UNION ALL SELECT x + 1 FROM t) q');
SELECT advice('SELECT sum(x) FROM (SELECT x FROM t WHERE ok UNION ALL SELECT x + 1 FROM t) q');

-- Nor with an expression that could fail a build or a write, nor where a B-tree is fast already.
SELECT advice('SELECT sum(x / units) FROM t WHERE units <> 0');
SELECT advice('SELECT sum(serial * serial) FROM t WHERE serial < 100');
SELECT advice('SELECT sum(serial::bigint * serial * serial * serial) FROM t WHERE ok AND sensor = 9');
SELECT advice('SELECT sum(serial * 1000000000000000) FROM t WHERE ok AND sensor = 9');
SELECT advice('SELECT sum(x * 1e-200 * x * 1e-200) FROM t WHERE x = 0');
SELECT advice('SELECT sum(x / 1e-308) FROM t WHERE x = 0');
CREATE INDEX btree ON t (taken);
SELECT advice($$SELECT sum(x) FROM t WHERE taken >= '2024-03-02' AND taken < '2024-03-02 02:00'$$);
DROP INDEX btree;

-- Nor with one that the planner has simplified into what SQL cannot say.
SELECT advice('SELECT sum(CASE ok WHEN true THEN x ELSE 0 END) FROM t') ^@ 'CREATE INDEX';
SELECT advice($$SELECT sum(CASE WHEN note COLLATE "C" > '.' THEN x END) FROM t$$);
SELECT advice($$SELECT sum(CASE WHEN note > '.' COLLATE "C" THEN x END) FROM t$$);

-- Both of the first two ranges must be read, which says nothing of the rest.
SELECT advice($$SELECT sensor, sum(x), count(*) FILTER (WHERE taken >= '2024-03-01 06:00') FROM t
                WHERE taken >= '2024-03-01 01:00' GROUP BY 1$$);

-- Whatever the names are, and wherever the extension is not on the search_path
CREATE SCHEMA "a ""b";
CREATE TEMP TABLE "x;
DROP TABLE t; --" ("time", "a, b", "order", ok, "%s
", price, units, note) AS TABLE source;
VACUUM ANALYZE "x;
DROP TABLE t; --";
CREATE INDEX "y
DROP TABLE t; --" ON "x;
DROP TABLE t; --" USING exact_summary (price);
SET search_path = "a ""b";
SELECT public.advice($$SELECT "a, b", "time"::date, stddev("%s
" * 2) FROM (SELECT * FROM "x;
DROP TABLE t; --") v GROUP BY 1, 2$$);
RESET search_path;

-- The partitions get one index, though their columns have other numbers.  Heirs get one each.
CREATE TEMP TABLE parted (LIKE t) PARTITION BY LIST (ok);
CREATE TEMP TABLE part_1 PARTITION OF parted FOR VALUES IN (true);
CREATE TEMP TABLE part_2 AS SELECT x, note, units, price, ok, serial, sensor, taken FROM t WHERE false;
ALTER TABLE parted ATTACH PARTITION part_2 DEFAULT;
INSERT INTO parted TABLE t;
VACUUM ANALYZE parted;
SELECT advice('SELECT sensor, sum(x * 2) FROM parted GROUP BY 1');
ALTER TABLE parted DETACH PARTITION part_1;
ALTER TABLE part_1 INHERIT t;
SELECT advice('SELECT sensor, sum(x) FROM t GROUP BY 1');
ALTER TABLE part_1 NO INHERIT t;

-- What an existing index lacks
CREATE INDEX daily ON t USING exact_summary (taken exact_group_ops (bucket = '1 day'), x);
SELECT advice('SELECT taken::date, sum(x) FROM t GROUP BY 1');
SELECT advice('SELECT taken::date, stddev(x) FROM t GROUP BY 1');
SELECT advice('SELECT sum(x) FROM t WHERE sensor = 1');
SELECT advice($$SELECT date_trunc('hour', taken), sum(x) FROM t GROUP BY 1$$);
SELECT advice('SELECT sum(x), corr(x, price) FROM t');
SET treduce.enable_summaries = off;
SELECT advice('SELECT sum(x) FROM t');
SELECT advice('SELECT sum(x) FROM parted');
RESET treduce.enable_summaries;
DROP INDEX daily;
CREATE INDEX crowded ON t USING exact_summary (serial exact_group_ops, x);
SELECT advice('SELECT sum(x) FROM t GROUP BY serial');

-- A stale index needs a VACUUM, and so does a new one on a table that has had none.
UPDATE t SET x = 1 WHERE serial % 100 = 0;
SELECT advice('SELECT sum(x) FROM t');
DROP INDEX crowded;
ANALYZE t;
SELECT advice FROM treduce_explain('SELECT sum(x) FROM t');

DROP FUNCTION advice;
DROP SCHEMA "a ""b";

-- What a summary index with groups answers.  Each result starts with the pages summarized, skipped
-- and read.  The tables are temporary, so that VACUUM can always mark their pages.
\set ECHO none
\i sql/include/helpers.sql
\i sql/include/block_helpers.sql
\i sql/include/summary_helpers.sql
\set ECHO all

-- Ten rows fill a page and an hour, and a range is 20 pages.  n runs from 0 to 999, so the even
-- rows add up to 249,500 and the odd ones to 250,000.
CREATE TYPE pg_temp.side AS ENUM ('even', 'odd');
CREATE DOMAIN pg_temp.hostname AS varchar(20);
CREATE TEMP TABLE log AS
SELECT n, timestamptz '2024-01-01' + n * interval '6 min' AS at, nullif(n % 2, 0) AS sensor,
       ('Host ' || n % 2)::pg_temp.hostname AS host, n % 2 = 1 AS is_odd,
       (enum_range(NULL::pg_temp.side))[n % 2 + 1] AS side, md5((n % 2)::text)::uuid AS id,
       x, n * 0.01 AS price, 2 AS units, repeat('p', 670) AS padding
FROM tenths;
CREATE INDEX log_summary ON log USING exact_summary
    (sensor exact_group_ops, host exact_group_ops, at exact_group_ops (bucket = '2 Hours'),
     is_odd exact_group_ops, side exact_group_ops, id exact_group_ops, x exact_stats_ops,
     price exact_stats_ops, (price * units))
    WITH (pages_per_range = 20);
VACUUM ANALYZE log;

-- Keys
SELECT summarized(format('SELECT %s, count(*), exact_sum(x) FROM log GROUP BY 1', key))
FROM unnest(ARRAY['sensor', 'host', 'is_odd', 'side', 'left(id::text, 4)', 'upper(host) || side',
                  'at::date < ''2024-01-02''']) key;
SELECT format('%s -> %s', key, pages_for(query)), on_both_paths(query) IS NOT NULL
FROM unnest(ARRAY[
    'at::date', 'ROLLUP (host, at::date)', 'date_bin(''4 hours'', at, ''2024-01-01'')',
    'floor(extract(epoch FROM at) / 7200) * 7200', 'date_trunc(''day'', at, ''EET'')',
    'to_timestamp(floor(date_part(''epoch'', at) / 21600) * 21600)',
    'date_trunc(''day'', at, ''CET'')', 'date_trunc(''hour'', at)']) key,
    format('SELECT exact_sum(x) FROM log GROUP BY %s', key) query;

-- Conditions.  The edge of the last two lies in the first range, but within a group only once.
SELECT format('%s -> %s', condition,
              summarized('SELECT count(*), exact_sum(x) FROM log WHERE ' || condition))
FROM unnest(ARRAY[
    'sensor = 1', 'sensor IS NULL', 'sensor = 2', 'host = ''Host 0''', 'host NOT LIKE ''%0''',
    'host = ''none''', 'NOT is_odd', 'side > ''even''', 'id = md5(''1'')::uuid',
    'sensor IN (1, 2, 3, 4, 5, 6, 7, 8, 9, 10)', 'sensor = 1 OR at < ''2024-01-01 02:00''',
    'extract(day FROM at) = 2', 'price < 0.2', 'price * units >= 19.6', 'price < ''NaN''',
    'at >= ''2024-01-01 02:00''', 'at >= ''2024-01-01 01:00''']) condition;
SELECT summarized('SELECT exact_sum(x) FILTER (WHERE host LIKE ''%1''),
                          count(*) FILTER (WHERE NOT is_odd), count(sensor), bool_or(is_odd) FROM log');
SET plan_cache_mode = force_generic_plan;
PREPARE of_host(text) AS SELECT exact_sum(x) FROM log WHERE $1 IS NULL OR host = $1;
SELECT pages_for($$EXECUTE of_host('Host 1')$$);
EXECUTE of_host('Host 1');
EXECUTE of_host(NULL);
RESET plan_cache_mode;

-- A condition fails only for a group whose rows come to it.
SELECT error_on_both_paths('SELECT exact_sum(x) FROM log WHERE ' || condition)
FROM unnest(ARRAY['1 / (sensor - 1) > 0', 'NOT is_odd AND 1 / (sensor - 1) > 0',
                  '(x <> 0.5 OR 1 / (sensor - 1) > 0)']) condition;

-- Joins, and subqueries with conditions of their own
CREATE TEMP TABLE hosts (host, site) AS VALUES ('Host 1', 'north'), ('Host 1', 'south');
ANALYZE hosts;
SELECT summarized('SELECT site, exact_sum(x) FROM log LEFT JOIN hosts USING (host) GROUP BY 1');
SELECT summarized('SELECT exact_sum(x) FROM (SELECT x FROM log WHERE is_odd UNION ALL
                                             SELECT x FROM log WHERE at < ''2024-01-01 20:00'') u');

-- Numerics have the built-ins' digits.  The variance of 0 to 999 is 1000 * 1001 / 12.
SELECT summarized('SELECT side, sum(price), avg(price), min(price), exact_max(price),
                          sum(price * units), exact_sum_state(price)::numeric FROM log GROUP BY 1');
SELECT summarized('SELECT variance(price), exact_value(exact_stats_state(price), ''variance'')
                   FROM log');

-- One page for each: mixed scales, a NaN, too many digits for a sum, and then for a value.  Sums
-- that fit a summary may still overflow when they are merged, as those of the last pages do.
CREATE TEMP TABLE amounts AS
SELECT n, repeat('p', 760) AS padding,
       CASE n / 10 WHEN 0 THEN round(1, n) WHEN 1 THEN 'NaN' WHEN 2 THEN greatest(n % 2 * 9e35, 0.001)
                   WHEN 3 THEN 1e50 WHEN 4 THEN 1e-9 ELSE 1e35 END AS amount
FROM tenths WHERE n < 250;
CREATE INDEX ON amounts USING exact_summary (n, amount) WITH (pages_per_range = 1);
VACUUM ANALYZE amounts;
SELECT summarized(format('SELECT %s(amount) FROM amounts WHERE n BETWEEN %s AND %s',
                         call, page * 10, page * 10 + 9))
FROM generate_series(0, 3) page, unnest(ARRAY['exact_sum', 'exact_max']) call ORDER BY page, call;
SELECT summarized('SELECT exact_sum(amount) FROM amounts WHERE n >= 40');

-- An expression may divide the groups.  The node computes it again, from one of the group's rows.
CREATE TEMP TABLE events AS
SELECT jsonb_build_object('tenant', CASE WHEN n % 4 > 0 THEN 'Big' ELSE 'small' END, 'cents', n) AS doc,
       padding
FROM tenths;
CREATE INDEX events_summary ON events USING exact_summary
    (lower(doc ->> 'tenant') exact_group_ops, ((doc ->> 'cents')::int));
VACUUM ANALYZE events;
SELECT summarized('SELECT lower(doc ->> ''tenant''), exact_sum((doc ->> ''cents'')::int)
                   FROM events GROUP BY 1');
SELECT summarized('SELECT exact_sum((doc ->> ''cents'')::int) FROM events
                   WHERE lower(doc ->> ''tenant'') = ''small''');
SELECT plan_contains('SELECT exact_sum((doc ->> ''cents'')::int) FROM events GROUP BY doc ->> ''tenant''',
                     'Summary Index');

-- Texts that are equal but spelt differently are kept apart, and merged by the query.
CREATE TEMP TABLE codes AS SELECT rpad('a', n % 2 + 1)::bpchar AS code, x, padding FROM tenths;
CREATE INDEX ON codes USING exact_summary (code exact_group_ops, x);
VACUUM ANALYZE codes;
SELECT summarized('SELECT exact_sum(x) FROM codes GROUP BY code');
SELECT summarized('SELECT octet_length(code), exact_sum(x) FROM codes GROUP BY 1');

-- A HOT update moves a row on its page, and leaves the summary as true as it was.
UPDATE events SET padding = '' WHERE doc ->> 'cents' = '998';
VACUUM (INDEX_CLEANUP off) events;
SELECT pages = covered_pages, wrong_ranges FROM exact_summary_check('events_summary');

-- A late row in an old page makes one more group, and widens no bucket.
DELETE FROM log WHERE n % 200 = 0;
VACUUM (INDEX_CLEANUP on) log;
INSERT INTO log (at, x, padding) SELECT '2025-01-01', 0.5, repeat('p', 670) FROM generate_series(1, 5);
VACUUM (INDEX_CLEANUP on) log;
SELECT summarized('SELECT extract(year FROM at), exact_sum(x) FROM log GROUP BY 1');
SELECT * FROM exact_summary_check('log_summary');

-- A range keeps no groups that would take more than an eighth of it, and still serves as a whole.
CREATE TEMP TABLE ids AS SELECT n, n::float8 AS x FROM generate_series(1, 10000) n;
CREATE INDEX ids_summary ON ids USING exact_summary (n exact_group_ops, x);
VACUUM ANALYZE ids;
SELECT pg_relation_size('ids_summary') / 8192, summarized('SELECT exact_sum(x) FROM ids'),
       summarized('SELECT exact_sum(x) FROM ids WHERE n % 2 = 0');

-- More groups than a batch holds, which also spill
CREATE TEMP TABLE many AS
SELECT n % 3000 AS k, 1::float8 AS x, repeat('p', 300) AS padding FROM generate_series(1, 9000) n;
CREATE INDEX ON many USING exact_summary (k exact_group_ops, x) WITH (pages_per_range = 8192);
VACUUM ANALYZE many;
SET work_mem = 64;
SET enable_sort = off;
\set query 'SELECT k, exact_sum(x) FROM many GROUP BY 1'
SELECT on_both_paths(:'query') = rows_of('SELECT k, 3 FROM generate_series(0, 2999) k'),
       explained(:'query', 'HashAgg Batches') -> 0 > '1', explained(:'query', 'Pages Read');
RESET work_mem;
RESET enable_sort;

-- Partitions, with their columns in different orders
CREATE TEMP TABLE parts (n int, x float8, padding text) PARTITION BY RANGE (n);
CREATE TEMP TABLE low PARTITION OF parts FOR VALUES FROM (0) TO (500);
CREATE TEMP TABLE high (padding text, x float8, n int);
ALTER TABLE parts ATTACH PARTITION high DEFAULT;
INSERT INTO parts SELECT n, x, repeat('p', 760) FROM tenths;
CREATE INDEX ON parts USING exact_summary ((n % 2) exact_group_ops, (x + n));
VACUUM ANALYZE parts;
SELECT summarized('SELECT n % 2, exact_sum(x + n) FROM parts GROUP BY 1');

-- A partition has its parent's bucket.  So does an heir that names none, as TimescaleDB's chunks do.
CREATE TEMP TABLE timed (at timestamp) PARTITION BY RANGE (at);
CREATE INDEX ON timed USING exact_summary (at exact_group_ops (bucket = '2 hours'));
CREATE TEMP TABLE part PARTITION OF timed DEFAULT;
CREATE TEMP TABLE parent (at timestamp);
CREATE INDEX hourly ON parent USING exact_summary (at exact_group_ops (bucket = '1 hour'));
CREATE INDEX daily ON parent USING exact_summary (at exact_group_ops (bucket = '1 day'));
CREATE TEMP TABLE heir () INHERITS (parent);
CREATE INDEX heir_hourly ON heir USING exact_summary (at exact_group_ops);
CREATE INDEX heir_daily ON heir USING exact_summary (at exact_group_ops);
SELECT substring(pg_get_indexdef(name) FROM 'bucket.*')
FROM unnest('{part_at_idx, heir_hourly, heir_daily}'::regclass[]) name;

-- Keys as tools write them need no groups.  A range is two pages, and a page is a day.
CREATE DOMAIN pg_temp.moment AS timestamptz;
CREATE TEMP TABLE days AS SELECT at, at::pg_temp.moment AS moment, ts, x, repeat('p', 740) FROM tenths;
CREATE INDEX ON days USING exact_summary (at, moment, ts, x) WITH (pages_per_range = 2);
VACUUM ANALYZE days;
SELECT format('%s -> %s', key, pages_for(query)), on_both_paths(query) IS NOT NULL
FROM unnest(ARRAY[
    'date_trunc(''month'', moment)', 'date_bin(''2 days'', moment, ''2024-01-01'')::date',
    'date_trunc(''month'', at, ''CET'')', 'date_trunc(''month'', at, ''MSK'')',
    'date_trunc(''month'', ts AT TIME ZONE ''UTC'' AT TIME ZONE ''Europe/Berlin'')']) key,
    format('SELECT exact_sum(x) FROM days GROUP BY %s', key) query;

-- A group may end a microsecond before Grafana's bucket does.
CREATE TEMP TABLE ticks AS
SELECT timestamptz '2024-01-01' + (n / 50 + 1) * interval '1 hour' - (n % 50 * 20 + 1) * interval '1 us' AS at,
       x, repeat('p', 760)
FROM tenths;
CREATE INDEX ON ticks USING exact_summary (at exact_group_ops (bucket = '1 hour'), x);
VACUUM ANALYZE ticks;
\set query 'SELECT exact_sum(x) FROM ticks GROUP BY floor(extract(epoch FROM at) / 3600)'
SELECT pages_for(:'query'), on_both_paths(:'query') IS NOT NULL;

-- An expression that fails for a row fails that write, and the build, wherever the row is.
CREATE INDEX ON ids USING exact_summary ((1 / (n - 1)));
CREATE INDEX inverse ON ids USING exact_summary ((1 / n));
INSERT INTO ids VALUES (0, 0);
DROP INDEX inverse;

-- One that fails only in VACUUM, or has spoilt a concurrent build, does not make VACUUM fail.
CREATE FUNCTION pg_temp.fickle(x float8) RETURNS float8 IMMUTABLE LANGUAGE plpgsql
    AS 'BEGIN RETURN x / current_setting(''regress.divisor'')::int; END';
SET regress.divisor = 1;
CREATE INDEX fickle ON ids USING exact_summary (pg_temp.fickle(x));
INSERT INTO ids VALUES (0, 0);
SET regress.divisor = 0;
VACUUM ids;
UPDATE pg_index SET indisvalid = false WHERE indexrelid = 'fickle'::regclass;
VACUUM ids;
DROP INDEX fickle;
SELECT summarized('SELECT exact_sum(x) FROM ids');

-- The witnesses are the columns that the definition names, whether a function is inlined or not.
CREATE TEMP TABLE sites AS SELECT n % 8 AS sensor, n % 8 / 4 AS site, x, padding FROM tenths;
CREATE FUNCTION pg_temp.site_of(sites) RETURNS int IMMUTABLE LANGUAGE sql AS 'SELECT $1.sensor / 4';
CREATE FUNCTION pg_temp.half(a int, b int) RETURNS int IMMUTABLE LANGUAGE sql AS 'SELECT a / 2';
CREATE INDEX ON sites USING exact_summary
    (pg_temp.site_of(sites) exact_group_ops, pg_temp.half(site, site + 1) exact_group_ops, x);
VACUUM ANALYZE sites;
SELECT summarized('SELECT pg_temp.site_of(sites), exact_sum(x) FROM sites GROUP BY 1');
SELECT summarized('SELECT exact_sum(x) FROM sites WHERE pg_temp.site_of(sites) = 1');
ALTER FUNCTION pg_temp.site_of SET search_path = public;
ALTER TABLE sites ADD later int;
SELECT summarized('SELECT pg_temp.half(site, 0), exact_sum(x) FROM sites GROUP BY 1');

-- No query relies on what an abbreviation meant when the rows were summarised.
CREATE INDEX ON ticks USING exact_summary (((at AT TIME ZONE 'IST')::date) exact_group_ops, (x + 1));
SET timezone_abbreviations = 'India';
SELECT summarized($$SELECT count(*), exact_sum(x + 1) FROM ticks
                    WHERE (at AT TIME ZONE 'IST')::date = '2024-01-01'$$);
RESET timezone_abbreviations;

-- It runs as the table's owner, who may not do all that the caller may.
CREATE ROLE regress_treduce_owner;
CREATE FUNCTION pg_temp.as_owner(x float8) RETURNS float8 IMMUTABLE LANGUAGE plpgsql AS $$
BEGIN
    ASSERT current_user = 'regress_treduce_owner';
    RETURN x;
END $$;
ALTER TABLE low OWNER TO regress_treduce_owner;
CREATE INDEX owned ON low USING exact_summary (pg_temp.as_owner(x));
DELETE FROM low WHERE n = 0;
SELECT exact_summarize('owned');
SELECT *, current_user = session_user FROM exact_summary_check('owned');
DROP TABLE low;
DROP ROLE regress_treduce_owner;

-- What is refused, and in what words
\set VERBOSITY default
CREATE INDEX ON log USING exact_summary (host);
CREATE INDEX ON log USING exact_summary (x exact_group_ops);
CREATE INDEX ON log USING exact_summary (at exact_group_ops);
CREATE INDEX ON log USING exact_summary (n exact_group_ops (bucket = '1 hour'));
CREATE INDEX ON log USING exact_summary (at exact_group_ops (bucket = '1 month'));
CREATE INDEX ON log USING exact_summary (x) WITH (pages_per_range = 8193);
\set VERBOSITY sqlstate
CREATE INDEX ON log USING exact_summary (at exact_group_ops (bucket = '0'));
CREATE INDEX ON log USING exact_summary (at exact_group_ops (bucket = '-1 hour'));
CREATE INDEX ON log USING exact_summary (at exact_group_ops (bucket = '2000000000 days'));
CREATE INDEX ON log USING exact_summary (at exact_group_ops (bucket = 'hourly'));
CREATE INDEX ON log USING exact_summary (price exact_group_ops);
CREATE INDEX ON log USING exact_summary (n exact_group_ops) WITH (pages_per_range = 8193);
CREATE INDEX ON log USING exact_summary ((at + interval '1 day'));

-- What a summary index answers.  Each result starts with the pages summarized, skipped and read.
-- The tables are temporary, so that no other transaction keeps VACUUM from marking their pages.
\set ECHO none
\i sql/include/helpers.sql
\i sql/include/block_helpers.sql
\i sql/include/summary_helpers.sql
\set ECHO all

CREATE TEMP TABLE log AS TABLE tenths;
CREATE INDEX log_summary ON log
    USING exact_summary (n, x exact_stats_ops, r, hundred, big, late, day, ts, at)
    WITH (pages_per_range = 2);
VACUUM ANALYZE log;
EXPLAIN (COSTS OFF) SELECT exact_sum(x) FROM log WHERE n < 500;

-- Aggregates.  The sum of 0 to 999 is 499,500, and the variance 1000 * 1001 / 12.
SELECT summarized('SELECT exact_sum(x), exact_avg(x), exact_variance(x), exact_sum(r),
                          exact_avg(r::float8), exact_sum(late) FROM log');
SELECT summarized('SELECT exact_sum_state(x), exact_stats_state(x) FROM log');
SELECT summarized('SELECT count(*), count(1), count(late), min(late), max(r), min(day), max(at),
                          exact_min(x), exact_max(n, ''omit'') FROM log');
SELECT summarized('SELECT sum(n), avg(n), exact_sum(hundred), sum(big), avg(big) FROM log');
SELECT summarized('SELECT count(*) FILTER (WHERE n < 100), exact_sum(x) FILTER (WHERE n > 994)
                   FROM log');
SET treduce.replace_builtins = on;
SELECT summarized('SELECT sum(x), stddev_pop(x) FROM log');
RESET treduce.replace_builtins;

-- What no summary holds is read, but ranges are still skipped.
SELECT summarized('SELECT exact_stddev(r) > 0 FROM log WHERE n < 100');
SELECT summarized('SELECT exact_sum(x * 2) FROM log WHERE n < 100');
SELECT summarized('SELECT exact_sum(x), count(NULL::int) FROM log WHERE n < 100');
SELECT summarized('SELECT exact_sum(x) FROM log WHERE n % 2 = 0 AND n < 100');
SELECT plan_contains('SELECT exact_sum(x * 2) FROM log', 'Summary Index');
SELECT plan_contains('SELECT count(padding) FROM log', 'ExactBlockAgg');
SELECT pages_for('SELECT exact_sum(x) FROM log WHERE n < 100 AND random() < 2');

-- Conditions
CREATE FUNCTION pg_temp.cutoff() RETURNS int STABLE LANGUAGE plpgsql AS 'BEGIN RETURN 900; END';
SELECT format('%s -> %s', condition,
              summarized('SELECT count(*), exact_sum(x) FROM log WHERE ' || condition))
FROM unnest(ARRAY[
    'n < 20', 'n <= 20', '19 < n', 'n BETWEEN 35 AND 984', 'hundred = 3', 'hundred <> 3',
    'hundred IN (1, 5, NULL)', 'hundred <> ALL (ARRAY[1, 5])', 'n < 20 OR n >= 980',
    'big > 5', 'x < 19.5', 'r >= 5', 'x < ''NaN''', 'x > ''-0''', 'late > 0', 'late IS NULL',
    'late IS NOT NULL', 'day = ''2024-01-02''', 'day < ''infinity''',
    'day >= timestamp ''2024-01-02 12:00''', 'ts < date ''2024-01-03''',
    'at < date ''2024-01-03''', 'ts < timestamptz ''2024-01-03 00:00+00''',
    'at < now() - interval ''1 day''']) condition;

-- These values are known only after the first row, by when a few more pages may be on their way.
SELECT on_both_paths(query), explained(query, 'Pages Summarized'),
       explained(query, 'Pages Skipped') -> 0 > '60'
FROM unnest(ARRAY['(SELECT 900)', 'pg_temp.cutoff()']) value,
     concat('SELECT count(*), exact_sum(x) FROM log WHERE n >= ', value) query;

-- Each run of a plan has its own values.
SET plan_cache_mode = force_generic_plan;
PREPARE from_row(int) AS SELECT exact_sum(x) FROM log WHERE n >= $1;
SELECT pages_for('EXECUTE from_row(980)'), pages_for('EXECUTE from_row(NULL)');
EXECUTE from_row(980);
RESET plan_cache_mode;
SELECT summarized('SELECT s FROM (VALUES (20), (41)) v (g),
                   LATERAL (SELECT exact_sum(x) s FROM log WHERE n < g) q');

-- A part that no row reaches raises no error, and one that a row reaches does.
SELECT error_on_both_paths('SELECT exact_sum(x) FROM log WHERE n < 0 AND x > 1 / (SELECT 0)');
SELECT error_on_both_paths('SELECT exact_sum(x) FROM log WHERE n < 5 AND x > 1 / (SELECT 0)');
SELECT error_on_both_paths('SELECT exact_sum(x) FROM log GROUP BY 1 / (hundred - 3)');
SET plan_cache_mode = force_generic_plan;
PREPARE above(jsonb) AS SELECT exact_sum(x) FROM log
    WHERE NOT $1 ? 'limit' OR x > jsonb_path_query_first('1', '$limit', $1)::float8;
EXECUTE above('{}');
SELECT pages_for($$EXECUTE above('{}')$$);
RESET plan_cache_mode;

-- Keys
SELECT format('%s -> %s', key, pages_for(query)), on_both_paths(query) IS NOT NULL
FROM unnest(ARRAY[
    'hundred', 'hundred::text', 'hundred, date_trunc(''month'', at)', 'ROLLUP (hundred)',
    'late IS NULL', 'date_trunc(''month'', ts)', 'date_trunc(''month'', day)', 'at::date',
    'date_trunc(''quarter'', at, ''Asia/Tokyo'')', 'to_char(at, ''YYYY-MM'')',
    'date_bin(''10 days'', at, ''2024-01-01'')', 'extract(day FROM at) = 2',
    'date_trunc(''Months'', ts)', 'to_char(at, ''FMMonth IYYY'')', 'to_char(at, ''Mon p.m.'')']) key,
    format('SELECT exact_sum(x) FROM log GROUP BY %s', key) query;
SELECT summarized('SELECT date_trunc(''month'', at)::date, count(*), exact_min(x)
                   FROM log GROUP BY 1');

-- In St. John's the clocks went back from 00:01 to 23:01, so the middle row lies in another day.
SET timezone = 'America/St_Johns';
CREATE TEMP TABLE clocks (at timestamptz, ts timestamp, x float8);
INSERT INTO clocks VALUES ('2006-10-29 02:30:30+00', '2006-04-02 00:00', 1),
                          ('2006-10-29 03:00:00+00', '2006-04-02 00:59', 2),
                          ('2006-10-29 04:00:00+00', '2006-04-02 01:02', 4);
CREATE INDEX ON clocks USING exact_summary (at, ts, x) WITH (pages_per_range = 1);
VACUUM clocks;
UPDATE pg_class SET reltuples = 1000 WHERE oid = 'clocks'::regclass;
SELECT summarized('SELECT at::date, exact_sum(x) FROM clocks GROUP BY 1');
SELECT summarized('SELECT date_trunc(''month'', at)::date, exact_sum(x) FROM clocks GROUP BY 1');

-- They went forward from 00:01 to 01:01, and the middle row is taken for 01:59.
SELECT summarized('SELECT exact_sum(x) FROM clocks WHERE ts < timestamptz ''2006-04-02 01:30''');
SET timezone = 'UTC';

-- Special values.  The sums of the last page are too wide for a slot.
CREATE TEMP TABLE odd AS
SELECT n, repeat('p', 760) AS padding,
       (ARRAY['NaN', 'Infinity', '-0', (n % 2 - 0.5)::float8 * 0, NULL,
              10 ^ (n % 3 * 300 - 300)::float8]::float8[])[n / 10 + 1] AS x
FROM tenths WHERE n < 60;
CREATE INDEX ON odd USING exact_summary (n, x) WITH (pages_per_range = 1);
VACUUM ANALYZE odd;
SELECT summarized(format('SELECT exact_sum(x), count(x), max(x) + 0 FROM odd
                          WHERE n BETWEEN %s AND %s', page * 10, page * 10 + 9))
FROM generate_series(0, 5) page;
SELECT summarized('SELECT count(*), exact_min(x), exact_max(x, ''omit'') FROM odd');
SELECT summarized('SELECT count(*), exact_sum(x) FROM odd WHERE x = 0');
SELECT summarized('SELECT count(*), exact_sum(x) FROM odd WHERE x > ''Infinity''');

-- A group of zeros is named after its first row, here on a page that must be read.
CREATE TEMP TABLE zeros AS
SELECT CASE WHEN n < 10 THEN '-0' ELSE 0::float8 END AS x, repeat('p', 760) AS padding
FROM tenths WHERE n < 100;
CREATE INDEX ON zeros USING exact_summary (x) WITH (pages_per_range = 1);
VACUUM ANALYZE zeros;
DELETE FROM zeros WHERE ctid = '(0,5)';
SELECT summarized('SELECT x, exact_sum(x) FROM zeros GROUP BY x');

-- A key is tried between a range's bounds only as far as it cannot fail.  No row reaches these.
CREATE TEMP TABLE minutes AS
SELECT timestamp '2020-01-01' + n * interval '1 s' AS at, 1 AS k, 1::float8 AS x FROM generate_series(1, 20000) n;
CREATE INDEX ON minutes USING exact_summary (at, k, x) WITH (pages_per_range = 4);
VACUUM ANALYZE minutes;
SELECT on_both_paths(format('SELECT exact_sum(x) FROM minutes GROUP BY CASE WHEN k = 2 THEN %s END', key))
FROM unnest(ARRAY[$$date_trunc('mm', at)$$, $$date_trunc('dow', at)$$, '1 / (extract(day FROM at) - 1)']) key;

-- Through a join, in a UNION ALL, and with groups that spill
CREATE TEMP TABLE names AS
SELECT n::smallint AS hundred, n % 2 AS parity FROM generate_series(0, 9) n;
ANALYZE names;
SELECT summarized('SELECT parity, exact_sum(x) FROM log JOIN names USING (hundred) GROUP BY 1');
SELECT summarized('SELECT side, exact_sum(x) FROM (SELECT 1 AS side, x FROM log UNION ALL
                                                   SELECT 2, late FROM log) u GROUP BY 1');
CREATE TEMP TABLE many WITH (fillfactor = 10) AS
SELECT n / 40 AS k, n::float8 AS x FROM generate_series(0, 79999) n;
CREATE INDEX ON many USING exact_summary (k, x) WITH (pages_per_range = 1);
VACUUM ANALYZE many;
SET work_mem = 64;
SET enable_sort = off;
\set query 'SELECT k, exact_sum(x) FROM many GROUP BY 1'
SELECT on_both_paths(:'query') =
           rows_of('SELECT k, 1600 * k + 780 FROM generate_series(0, 1999) k'),
       explained(:'query', 'HashAgg Batches') -> 0 > '1',
       explained(:'query', 'Pages Summarized') -> 0 > '0';
RESET work_mem;
RESET enable_sort;

-- The planner knows what is covered: a B-tree wins for a few rows, and for many only while
-- the summaries are stale.  Of two summary indexes it takes the one that leaves less to read.
CREATE INDEX ON many (x);
\set query 'SELECT exact_sum(x) FROM many WHERE x < 30000'
SELECT plan_contains('SELECT exact_sum(x) FROM many WHERE x < 3', 'Summary Index'),
       plan_contains(:'query', 'Summary Index');
CREATE INDEX wide_ranges ON many USING exact_summary (x) WITH (pages_per_range = 1024);
SELECT explained(:'query', 'Summary Index');
DELETE FROM many WHERE x::int % 10 = 0;
SELECT plan_contains(:'query', 'Summary Index');

-- Built-in aggregates alone use the index, also for a span so short that no sample meets it.
CREATE TEMP TABLE long AS SELECT n FROM generate_series(1, 200000) n;
CREATE INDEX ON long USING exact_summary (n) WITH (pages_per_range = 1);
VACUUM ANALYZE long;
SELECT plan_contains('SELECT count(*) FROM long WHERE n BETWEEN 100 AND 900', 'Summary Index');

-- The setting holds for a cached plan too.
SET treduce.enable_summaries = off;
SELECT plan_contains('SELECT exact_sum(x) FROM log', 'Summary Index');
SET plan_cache_mode = force_generic_plan;
SELECT pages_for('EXECUTE from_row(980)');
RESET treduce.enable_summaries;

-- The counts of pages stay hidden from a user under a policy, also beside its owner's view.
CREATE ROLE regress_reader;
CREATE TEMP VIEW whole_log AS SELECT n, x FROM log;
GRANT SELECT ON log, whole_log TO regress_reader;
ALTER TABLE log ENABLE ROW LEVEL SECURITY;
CREATE POLICY early ON log USING (n < 10);
SET ROLE regress_reader;
SELECT plan_contains('SELECT exact_sum(x) FROM ' || source, 'Summary Index')
FROM unnest(ARRAY['whole_log', 'log',
                  '(TABLE whole_log UNION ALL SELECT n, x FROM log WHERE n > 5) u']) source;
RESET ROLE;
DROP OWNED BY regress_reader;
DROP ROLE regress_reader;

-- A summary index through changes to its table, and who may do what with it.
-- Each result starts with the pages summarized, skipped and read.
\set ECHO none
\i sql/include/helpers.sql
\i sql/include/block_helpers.sql
\i sql/include/summary_helpers.sql
\set ECHO all

CREATE TEMP TABLE log (LIKE tenths);
INSERT INTO log TABLE tenths;
CREATE INDEX log_summary ON log USING exact_summary (n, x) WITH (pages_per_range = 10);
CREATE FUNCTION pg_temp.total() RETURNS text
    LANGUAGE sql RETURN summarized('SELECT count(*), exact_sum(x) FROM log');
CREATE TEMP VIEW checked AS SELECT * FROM exact_summary_check('log_summary'::text::regclass);

-- Only VACUUM says which pages every snapshot sees alike.
SELECT exact_summarize('log_summary'), pg_temp.total();
VACUUM (INDEX_CLEANUP off) log;
SELECT pg_temp.total();
SELECT exact_summarize('log_summary');
SELECT exact_summarize('log_summary'), pg_temp.total();
TABLE checked;

-- A transaction sees its own changes, and none that it took back.
BEGIN;
DELETE FROM log WHERE n = 5;
SAVEPOINT before_update;
UPDATE log SET x = 0 WHERE n = 500;
SELECT pg_temp.total();
ROLLBACK TO before_update;
SELECT pg_temp.total();
COMMIT;
TABLE checked;

-- A page with a dead row is left out of its range, until the row is gone.
VACUUM (INDEX_CLEANUP off, TRUNCATE off) log;
SELECT exact_summarize('log_summary') > 0, pg_temp.total();
VACUUM (INDEX_CLEANUP on) log;
SELECT pg_temp.total();

-- A new row in the hole, whatever its values
INSERT INTO log (n, x) VALUES (NULL, 1e308), (-1, -1e308), (-2, 5);
VACUUM (INDEX_CLEANUP off) log;
SELECT on_both_paths('SELECT count(*), exact_sum(x) FROM log');
DELETE FROM log WHERE n IS NULL OR n < 0;

-- The table shrinks, and grows again.
DELETE FROM log WHERE n >= 950;
VACUUM (INDEX_CLEANUP on) log;
SELECT on_both_paths('SELECT count(*), exact_sum(x) FROM log');
INSERT INTO log SELECT * FROM tenths WHERE n >= 950 OR n = 5;
VACUUM (INDEX_CLEANUP off) log;
SELECT on_both_paths('SELECT count(*), exact_sum(x) FROM log');
SELECT wrong_ranges FROM checked;

-- Rewrites
CREATE INDEX log_order ON log (n);
CLUSTER log USING log_order;
DROP INDEX log_order;
SELECT pg_temp.total();
VACUUM log;
SELECT pg_temp.total();
ALTER INDEX log_summary SET (pages_per_range = 7);
SELECT pg_temp.total();
REINDEX INDEX log_summary;
SELECT pg_temp.total(), reltuples FROM pg_class WHERE oid = 'log'::regclass;
ALTER TABLE log ALTER x TYPE real USING x * 2, DROP r;
VACUUM log;
SELECT on_both_paths('SELECT count(*), exact_sum(x) FROM log'), pages = covered_pages FROM checked;
ALTER INDEX log_summary SET (pages_per_range = 1);
TRUNCATE log;
INSERT INTO log (n, x) SELECT n, x FROM tenths WHERE n < 10;
VACUUM log;
SELECT pg_temp.total();

-- A column that old rows lack, of a domain
CREATE DOMAIN pg_temp.measure AS float8;
ALTER TABLE log ADD added pg_temp.measure DEFAULT 0.5;
CREATE INDEX ON log USING exact_summary (added exact_stats_ops) WITH (pages_per_range = 1);
SELECT summarized('SELECT exact_sum(added), exact_var_pop(added) FROM log WHERE added > 0');

-- COPY FREEZE leaves its pages all-visible, even as it adds to one.
BEGIN;
TRUNCATE log;
COPY log (x) FROM STDIN (FREEZE);
1
\.
SELECT exact_summarize('log_summary'), pg_temp.total();
COPY log (x) FROM STDIN (FREEZE);
2
4
\.
SELECT pg_temp.total();
COMMIT;

-- Partitions, with their columns in different orders; then one without the index
CREATE TEMP TABLE parts (LIKE tenths) PARTITION BY RANGE (n);
CREATE TEMP TABLE low PARTITION OF parts FOR VALUES FROM (0) TO (500);
CREATE TEMP TABLE high AS
SELECT x, big, late, ts, at, r, n, day, hundred, padding FROM tenths WHERE n >= 500;
ALTER TABLE parts ATTACH PARTITION high DEFAULT;
INSERT INTO parts SELECT * FROM tenths WHERE n < 500;
CREATE INDEX parts_summary ON parts USING exact_summary (hundred, x) WITH (pages_per_range = 5);
VACUUM (ANALYZE, INDEX_CLEANUP off) parts;
SELECT exact_summarize('parts_summary');
SELECT * FROM exact_summary_check('parts_summary');
SELECT summarized('SELECT hundred, exact_avg(x) FROM parts WHERE hundred IN (4, 5) GROUP BY 1');
SELECT explained('SELECT exact_sum(x) FROM parts', 'Summary Index');
DROP INDEX parts_summary;
CREATE INDEX ON high USING exact_summary (x);
SELECT summarized('SELECT exact_sum(x) FROM parts');

-- A cursor outlasts the index.
BEGIN;
DECLARE total CURSOR FOR SELECT exact_sum(x) FROM high;
DROP INDEX high_x_idx;
FETCH total;
ROLLBACK;

-- What is refused
CREATE INDEX unfinished ON ONLY parts USING exact_summary (x);
SELECT exact_summarize('unfinished');
CREATE INDEX ON low USING exact_summary (padding);
CREATE INDEX ON low USING exact_summary (n exact_stats_ops);
CREATE INDEX ON low USING exact_summary (padding exact_stats_ops);
CREATE INDEX ON low USING exact_summary (x) WHERE n > 0;
CREATE UNIQUE INDEX ON low USING exact_summary (x);
CREATE INDEX ON low USING exact_summary (x) INCLUDE (n);
CREATE INDEX ON low USING exact_summary (x) WITH (pages_per_range = 0);
CREATE INDEX ON low USING exact_summary (x) WITH (pages_per_range = 8193);
CREATE INDEX low_btree ON low (n);
SELECT exact_summarize('low_btree');
SELECT exact_summarize('low');
SELECT exact_summary_check(0);
SELECT bool_and(amvalidate(c.oid)), count(*)
FROM pg_opclass c JOIN pg_am a ON a.oid = opcmethod WHERE amname = 'exact_summary';

-- The most columns, and the longest range of version 1
SELECT format('CREATE INDEX ON low USING exact_summary (%s) WITH (pages_per_range = 1024)',
              string_agg('x exact_stats_ops', ', '))
FROM generate_series(1, 32) \gset
:format;
SELECT summarized('SELECT exact_sum(x) FROM low');

-- Whatever ALTER INDEX accepts can be built, also with the most columns and witnesses.  The table
-- has 100 pages, and its x adds up to 499,500.
SELECT string_agg(format('n %% 2 AS k%s', i), ', ') AS keys,
       string_agg('k' || i, ' + ') AS total
FROM generate_series(1, 32) i \gset
CREATE TEMP TABLE broad AS SELECT x, :keys, repeat('p', 590) AS padding FROM tenths;
VACUUM ANALYZE broad;
SELECT string_agg('x exact_stats_ops', ', ') AS measures FROM generate_series(1, 31) \gset
CREATE INDEX broad_summary ON broad USING exact_summary (k1, :measures);
ALTER INDEX broad_summary SET (pages_per_range = 8192);
REINDEX INDEX broad_summary;
SELECT summarized('SELECT exact_sum(x) FROM broad'), exact_summary_check('broad_summary');
DROP INDEX broad_summary;
CREATE INDEX broad_summary ON broad USING exact_summary ((:total) exact_group_ops, :measures);
ALTER INDEX broad_summary SET (pages_per_range = 8192);
REINDEX INDEX broad_summary;
SELECT summarized('SELECT exact_sum(x) FROM broad'), exact_summary_check('broad_summary');
SELECT summarized(format('SELECT %s, exact_sum(x) FROM broad GROUP BY 1', :'total'));
DROP TABLE broad;

-- Privileges and policies
CREATE ROLE regress_treduce_reader;
GRANT SELECT (n) ON high TO regress_treduce_reader;
SET ROLE regress_treduce_reader;
SELECT exact_sum(x) FROM high;
SELECT exact_summarize('high_x_idx');
SELECT exact_summary_check('high_x_idx');
RESET ROLE;
GRANT SELECT ON high, parts TO regress_treduce_reader;
ALTER TABLE parts ENABLE ROW LEVEL SECURITY;
CREATE POLICY last_ten ON parts USING (x >= 990);
SET ROLE regress_treduce_reader;
SELECT summarized('SELECT exact_sum(x) FROM high');
SELECT summarized('SELECT exact_sum(x) FROM parts');
RESET ROLE;
DROP OWNED BY regress_treduce_reader;
DROP ROLE regress_treduce_reader;

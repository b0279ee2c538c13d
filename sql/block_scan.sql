-- ExactBlockAgg reads pages itself, and must see the rows that the executor sees.
\set ECHO none
\i sql/include/helpers.sql
\set ECHO all
\set VERBOSITY terse
\pset tuples_only on
\pset format unaligned
SET max_parallel_workers_per_gather = 0;

-- The sum of 1 to 10,000 is 50,005,000; that of its odd numbers is 25,000,000.
CREATE TABLE plain WITH (autovacuum_enabled = off) AS
SELECT n, n::float8 AS x, (n / 8.0)::real AS r, CASE WHEN n % 2 = 1 THEN n::float8 END AS odd,
       NULL::float8 AS nothing
FROM generate_series(1, 10000) n;
SELECT on_both_paths('SELECT exact_sum(x), exact_avg(x), exact_sum(r), exact_avg(r) FROM plain');

-- NULLs and counts
SELECT on_both_paths('SELECT exact_sum(odd), exact_avg(odd), count(odd), count(*) FROM plain');
SELECT on_both_paths('SELECT exact_sum(nothing), count(nothing), count(n) FROM plain');

-- Expressions over the results, and HAVING
SELECT on_both_paths('SELECT exact_sum(x) / count(*) FROM plain HAVING exact_sum(odd) > 0');
SELECT on_both_paths('SELECT exact_sum(x) FROM plain HAVING exact_sum(odd) < 0');

-- Rescans
SELECT on_both_paths('SELECT (SELECT exact_sum(x) + g FROM plain) FROM generate_series(1, 3) g');

-- A parallel scan
BEGIN;
SET LOCAL max_parallel_workers_per_gather = 2;
SET LOCAL min_parallel_table_scan_size = 0;
SET LOCAL parallel_setup_cost = 0;
SELECT plan_contains('SELECT exact_sum(odd), count(*) FROM plain', 'Workers Launched: 2');
SELECT on_both_paths('SELECT exact_sum(odd), count(*) FROM plain');
COMMIT;

-- The statistics count one scan and every row.
BEGIN;
SELECT seq_scan, seq_tup_read FROM pg_stat_xact_user_tables WHERE relname = 'plain' \gset
SELECT plan_contains('SELECT exact_sum(x) FROM plain', 'ExactBlockAgg');
SELECT seq_scan - :seq_scan, seq_tup_read - :seq_tup_read
FROM pg_stat_xact_user_tables WHERE relname = 'plain';
COMMIT;

-- Privileges on the table and its columns
CREATE ROLE regress_reader;
SET ROLE regress_reader;
SELECT exact_sum(x) FROM plain;
RESET ROLE;
GRANT SELECT (x) ON plain TO regress_reader;
SET ROLE regress_reader;
SELECT on_both_paths('SELECT exact_sum(x) FROM plain');
SELECT exact_sum(odd) FROM plain;
RESET ROLE;
DROP OWNED BY regress_reader;
DROP ROLE regress_reader;

-- Aborted, deleted and updated rows, before and after VACUUM
BEGIN;
INSERT INTO plain (x) SELECT 1e9 FROM generate_series(1, 1000);
SELECT on_both_paths('SELECT exact_sum(x), count(*) FROM plain');
DELETE FROM plain WHERE n <= 5000;
ROLLBACK;
SELECT on_both_paths('SELECT exact_sum(x), count(*) FROM plain');
DELETE FROM plain WHERE n % 2 = 0 OR n > 2000;
UPDATE plain SET x = x + 1;
SELECT on_both_paths('SELECT exact_sum(x), count(*) FROM plain');
VACUUM (TRUNCATE off) plain;
SELECT on_both_paths('SELECT exact_sum(x), count(*) FROM plain');

-- Pages with no visible row, and no pages
DELETE FROM plain;
SELECT on_both_paths('SELECT exact_sum(x), exact_avg(r), count(*), count(x) FROM plain');
TRUNCATE plain;
SELECT on_both_paths('SELECT exact_sum(x), exact_avg(r), count(*), count(x) FROM plain');

-- Columns after NULL, short, long, compressed and external text
CREATE TABLE layout (flag boolean, note text, x float8, small smallint, code text, r real);
INSERT INTO layout
SELECT nullif(n % 3 = 0, true),
       CASE WHEN n % 500 = 1 THEN (SELECT string_agg(sha256(int4send(i))::text, '')
                                   FROM generate_series(1, 200) i)
            WHEN n % 500 = 2 THEN repeat('compressible', 1000)
            WHEN n % 5 <> 0 THEN repeat('n', n % 200) END,
       n, nullif(n % 7, 0), repeat('c', n % 4), n / 4.0
FROM generate_series(1, 2000) n;
SELECT on_both_paths('SELECT exact_sum(x), exact_sum(r), count(note) FROM layout');

-- Dropped columns: old rows still hold them, new ones do not.
ALTER TABLE layout DROP flag, DROP small;
INSERT INTO layout VALUES ('new', 1000, 'row', 750);
SELECT on_both_paths('SELECT exact_sum(x), exact_sum(r), count(note) FROM layout');

-- Added columns: old rows lack them, and read as the default of that time.
ALTER TABLE layout ADD half float8 DEFAULT 0.5, ADD quarter real DEFAULT 0.25, ADD late float8;
ALTER TABLE layout ALTER half SET DEFAULT 100;
INSERT INTO layout (quarter, late) VALUES (NULL, 7);
SELECT on_both_paths('SELECT exact_sum(half), exact_sum(quarter), exact_sum(late),
                             count(half), count(quarter), count(late) FROM layout');

-- A child table's rows count, unless ONLY says otherwise.
CREATE TABLE heir () INHERITS (layout);
INSERT INTO heir (x) VALUES (0.5);
SELECT on_both_paths('SELECT exact_sum(x) FROM layout');
SELECT on_both_paths('SELECT exact_sum(x) FROM ONLY layout');

-- One special value among many ordinary ones
CREATE TABLE special AS
SELECT CASE n WHEN 1500 THEN 'NaN' ELSE n::float8 END AS nan,
       CASE n WHEN 1500 THEN '-Infinity' ELSE n::float8 END AS infinite,
       CASE n WHEN 1 THEN 'Infinity' WHEN 3000 THEN '-Infinity' ELSE n::float8 END AS opposed,
       '-0'::float8 AS minus_zero,
       CASE n WHEN 1500 THEN 0 ELSE '-0'::float8 END AS zero,
       1e308::float8 AS huge
FROM generate_series(1, 3000) n;
SELECT on_both_paths('SELECT exact_sum(nan), exact_sum(infinite), exact_sum(opposed),
                             exact_sum(minus_zero), exact_sum(zero), exact_avg(huge) FROM special');
\set VERBOSITY sqlstate
SELECT exact_sum(huge) FROM special;

DROP TABLE plain, heir, layout, special;

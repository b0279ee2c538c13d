-- treduce_compare().  Added in this order, 1e17, 3 and -1e17 give 0, as 1e17 + 3 rounds to 1e17.
\set ECHO none
\i sql/include/helpers.sql
\set ECHO all
\pset tuples_only on
\pset format unaligned
CREATE DOMAIN amount AS float8;
CREATE TABLE ledger (account int, amount float8);
INSERT INTO ledger VALUES (1, 1e17), (1, 3), (1, -1e17), (2, 0.5), (2, 1), (NULL, 1e17), (NULL, -6), (NULL, -1e17);

-- Account 1 is off by 3, the NULL account by 6, and their averages by a third of that.
SELECT * FROM treduce_compare('SELECT account, sum(amount), avg(amount) AS "a b", max(amount), count(*) FROM ledger GROUP BY 1');
SELECT * FROM treduce_compare(' select SUM(amount)::real AS r, sum(amount)::amount FROM ledger WHERE account = 1; -- a comment');
SELECT * FROM treduce_compare('SELECT exact_sum(amount) FROM ledger');
SELECT * FROM treduce_compare('SELECT sum(amount) FROM ledger WHERE false GROUP BY account');
SELECT * FROM treduce_compare('SELECT sum(amount) FROM ledger WHERE false');
SELECT * FROM treduce_compare('SELECT sum(amount) OVER (PARTITION BY account) FROM ledger WHERE account = 1');

-- The sums come in another order.  The rows are matched by a key of any type, or by a float key.
SELECT key, c.* FROM unnest(ARRAY['account', 'to_json(account)', 'ROW(to_json(account))', 'point(account, 0)',
                                  'ARRAY[account::float8]', $$account::text COLLATE "POSIX"$$, 'account::float8']) key,
    treduce_compare(format('SELECT sum(amount), %s AS key FROM ledger GROUP BY account ORDER BY 1', key)) c;

-- Without a key, equal rows are matched first: 1.5 is in both results, and 0 becomes 3.
SELECT * FROM treduce_compare('SELECT sum(amount) FROM ledger WHERE account > 0 GROUP BY account');

-- A row that only one result has differs, by an unknown amount.  So does a NULL beside a number.
\set VERBOSITY terse
SELECT * FROM treduce_compare('SELECT account, sum(amount) FROM ledger GROUP BY 1 HAVING sum(amount) > 0');
SELECT * FROM treduce_compare('SELECT account, sum(amount) FROM ledger GROUP BY 1 ORDER BY 2 DESC LIMIT 1');
SELECT * FROM treduce_compare('SELECT nullif(sum(amount), 0) FROM ledger WHERE account = 1');
SELECT * FROM treduce_compare($$SELECT sum(amount) * 'Infinity', sum(amount) + 'NaN', sum(amount) + 'Infinity'
                                FROM ledger WHERE account = 1$$);
SELECT * FROM treduce_compare('SELECT sum(amount)::numeric FROM ledger');
SELECT * FROM treduce_compare('SELECT');

-- Results beyond work_mem: of 20,000 groups, each tenth is off by 3.
SET work_mem = '64kB';
SELECT * FROM treduce_compare($$SELECT md5(g::text), sum(x ORDER BY n)
    FROM generate_series(1, 20000) g, unnest(ARRAY[1e17, (g % 10 = 0)::int * 3, -1e17]::float8[]) WITH ORDINALITY u (x, n)
    GROUP BY 1$$);
RESET work_mem;

-- It finds the same under the setting, in a cursor and in an IMMUTABLE function.
\set query '$$SELECT sum(amount) FROM ledger WHERE account = 1$$'
CREATE FUNCTION error_of(query text) RETURNS float8 IMMUTABLE RETURN (SELECT largest_error FROM treduce_compare(query));
\c
BEGIN;
DECLARE early CURSOR FOR SELECT error_of(:query) FROM generate_series(1, 2);
DECLARE direct CURSOR FOR SELECT * FROM treduce_compare(:query);
SET treduce.replace_builtins = on;
FETCH ALL early;
FETCH ALL direct;
SHOW treduce.replace_builtins;
ROLLBACK;

-- It leaves the settings as they were, even those that the query sets, and the transaction writable.
BEGIN;
SELECT * FROM treduce_compare($$SELECT set_config('work_mem', '7MB', false), set_config('treduce.enable_simd', 'off', true), 1::float8$$);
SELECT current_setting('work_mem'), current_setting('treduce.enable_simd'), current_setting('treduce.replace_builtins');
INSERT INTO ledger VALUES (3, 1e17), (3, 7), (3, -1e17);
SELECT * FROM treduce_compare('SELECT sum(amount) FROM ledger WHERE account = 3');
ROLLBACK;
DO $$
BEGIN
    BEGIN
        PERFORM treduce_compare('SELECT sum(1 / (amount - 3)) FROM ledger');
    EXCEPTION WHEN division_by_zero THEN
        RAISE NOTICE '% %', current_setting('treduce.replace_builtins'), current_setting('transaction_read_only');
    END;
END $$;

-- Both runs may be parallel.  This function tells whether it runs in a worker.
CREATE FUNCTION in_worker(leader int) RETURNS int PARALLEL SAFE LANGUAGE plpgsql
    AS 'BEGIN RETURN (pg_backend_pid() <> leader)::int; END';
BEGIN;
SET LOCAL min_parallel_table_scan_size = 0;
SET LOCAL parallel_setup_cost = 0;
SET LOCAL parallel_tuple_cost = 0;
SET LOCAL parallel_leader_participation = off;
SELECT * FROM treduce_compare(format('SELECT sum(1::float8) FROM ledger WHERE in_worker(%s) = 1 GROUP BY account', pg_backend_pid()));
ROLLBACK;

-- An error points into the query.
SELECT * FROM treduce_compare('SELECT sum(amont) FROM ledger');

-- Nothing is written: each of these is 25006.
\set VERBOSITY sqlstate
CREATE TEMP TABLE scratch AS SELECT 1::float8 AS x;
CREATE SEQUENCE counter;
CREATE FUNCTION write_scratch() RETURNS float8 LANGUAGE sql AS 'INSERT INTO scratch VALUES (2) RETURNING x';
CREATE FUNCTION write() RETURNS float8 LANGUAGE sql AS 'DELETE FROM ledger RETURNING amount';
SELECT format('SELECT * FROM treduce_compare(%L)', query) FROM unnest(ARRAY[
    'DELETE FROM ledger RETURNING amount', 'UPDATE scratch SET x = 2', 'DROP TABLE ledger', 'TRUNCATE ledger',
    'WITH d AS (DELETE FROM scratch RETURNING x) SELECT sum(x) FROM d', 'SELECT amount INTO copied FROM ledger',
    'SELECT sum(amount) FROM (SELECT amount FROM ledger FOR UPDATE) q', 'SELECT write()', 'SELECT write_scratch()',
    $$SELECT nextval('counter')$$]) query \gexec
SELECT count(*), (TABLE scratch) FROM ledger;

-- Other bad input
SELECT * FROM treduce_compare($$SELECT set_config('transaction_read_only', 'off', true), write()$$);
SELECT * FROM treduce_compare('COMMIT');
SELECT * FROM treduce_compare('SELECT 1; SELECT 2');
SELECT * FROM treduce_compare(' ');
SELECT * FROM treduce_compare('SELECT $1::float8');
SELECT * FROM treduce_compare(NULL);

-- It has the caller's rights.
CREATE ROLE regress_comparer;
SET ROLE regress_comparer;
SELECT * FROM treduce_compare(:query);
RESET ROLE;
GRANT SELECT ON ledger TO regress_comparer;
ALTER TABLE ledger ENABLE ROW LEVEL SECURITY;
CREATE POLICY one ON ledger USING (account = 1);
SET ROLE regress_comparer;
SELECT * FROM treduce_compare('SELECT account, sum(amount) FROM ledger GROUP BY 1');
RESET ROLE;

DROP FUNCTION error_of, in_worker, write, write_scratch;
DROP TABLE ledger;
DROP SEQUENCE counter;
DROP DOMAIN amount;
DROP ROLE regress_comparer;

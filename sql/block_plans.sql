-- When the planner takes ExactBlockAgg, what EXPLAIN says of it, and who may see which rows.
\set ECHO none
\i sql/include/helpers.sql
\i sql/include/block_helpers.sql
\set ECHO all
CREATE TABLE t AS TABLE numbers;
CREATE INDEX ON t (n);
ANALYZE t;

-- A selective index wins, with too few rows for the node; an unselective one does not.
SELECT plan_contains(query, 'ExactBlockAgg'), plan_contains(query, 'Index')
FROM unnest(ARRAY['SELECT exact_sum(x) FROM t WHERE n BETWEEN 100 AND 120',
                  'SELECT exact_sum(x) FROM t WHERE n > 100']) query;

-- Queries that are left alone
SELECT query, plan_contains(query, 'ExactBlockAgg')
FROM unnest(ARRAY['SELECT count(*), sum(n), min(day) FROM t',
                  'SELECT sum(x) FROM t',
                  'SELECT exact_sum(x), sum(x) FROM t',
                  'SELECT exact_sum(DISTINCT x) FROM t',
                  'SELECT exact_sum(x ORDER BY n) FROM t',
                  'SELECT exact_sum(x * random()) FROM t',
                  'SELECT exact_sum((SELECT x)) FROM t']) query;

-- Of the 1,000 rows up to x = 1000, 112 have a name that starts with n1.
SELECT property, explained($$SELECT even, exact_sum(x * r), exact_sum(sqrt(x)) FROM t
                             WHERE x <= 1000 AND name LIKE 'n1%' GROUP BY even$$, property) -> -1
FROM unnest('{Custom Plan Provider, Group Key, Filter, Rows Removed by Filter, HashAgg Batches}'::text[]) property;
SELECT property, explained($$SELECT even, exact_sum(x * r), exact_sum(sqrt(x * r)) FROM t
                             WHERE x <= 1000 AND name > 'n5' GROUP BY even$$, property) -> -1
FROM unnest('{On Batch, Row by Row}'::text[]) property;
SELECT plan_contains('SELECT exact_sum(x) FROM t WHERE x <= 1000', 'Rows Removed by Filter: 9000');

-- Privileges on the columns of WHERE, of the keys and of FILTER
CREATE ROLE regress_analyst;
GRANT SELECT (x, even) ON t TO regress_analyst;
SET ROLE regress_analyst;
SELECT on_both_paths('SELECT exact_sum(x) FROM t WHERE even');
SELECT exact_sum(x) FROM t WHERE odd > 0;
SELECT exact_sum(x) FROM t GROUP BY quarter;
SELECT exact_sum(x) FILTER (WHERE odd > 0) FROM t;
RESET ROLE;

-- A node that finishes its groups checks the rights to the aggregate, and to the keys' equality.
BEGIN;
REVOKE ALL ON FUNCTION exact_sum(float8) FROM public;
SET ROLE regress_analyst;
SELECT exact_sum(x) FROM t GROUP BY even;
ROLLBACK;
BEGIN;
REVOKE ALL ON FUNCTION booleq FROM public;
SET ROLE regress_analyst;
SELECT exact_sum(x) FROM t GROUP BY even;
ROLLBACK;

-- A cheap function that tells what it sees must see only rows 1 to 3.
CREATE FUNCTION spy(x float8) RETURNS boolean LANGUAGE plpgsql STABLE COST 0.0001 AS $$
BEGIN
    ASSERT x <= 3, 'a hidden row was seen';
    RETURN true;
END $$;
CREATE FUNCTION spied(source text) RETURNS text LANGUAGE sql AS $$
    SELECT on_both_paths(format('SELECT exact_sum(x), exact_sum(1 / (x - 4)) < 0, '
                                'count(*) FILTER (WHERE spy(x)) FROM %s WHERE spy(x)', source))
$$;

-- Row-level security, with a policy on the batch, one that is not, and one with a subquery
ALTER TABLE t ENABLE ROW LEVEL SECURITY;
CREATE POLICY first_three ON t USING (x <= 3);
SET ROLE regress_analyst;
SELECT spied('t');
RESET ROLE;
ALTER POLICY first_three ON t USING (name || quarter ~ '^n[123].$');
SET ROLE regress_analyst;
SELECT spied('t');
RESET ROLE;
ALTER POLICY first_three ON t USING (n IN (SELECT generate_series(1, 3)));
SET ROLE regress_analyst;
SELECT spied('t');
RESET ROLE;

-- The node may run inside a security barrier, but does not reach through one.
CREATE VIEW first_rows WITH (security_barrier) AS SELECT x FROM t WHERE name ~ '^n[123]$';
CREATE VIEW first_totals WITH (security_barrier) AS
SELECT quarter, exact_sum(x) AS x FROM t WHERE name ~ '^n[123]$' GROUP BY quarter;
GRANT SELECT ON first_rows, first_totals TO regress_analyst;
SET ROLE regress_analyst;
SELECT plan_contains(query, 'ExactBlockAgg'), rows_of(query)
FROM concat('SELECT exact_sum(x) FROM first_rows WHERE spy(x)') query;
SELECT on_both_paths('SELECT x FROM first_totals WHERE spy(x) AND spy(quarter)');
RESET ROLE;

-- A temporary table of more pages than there are local buffers
SET temp_buffers = 100;
CREATE TEMP TABLE wide AS SELECT repeat('w', 500) AS padding, x, even FROM t;
SELECT pg_relation_size('wide') / current_setting('block_size')::int > 100,
       on_both_paths('SELECT even, exact_sum(x) FROM wide WHERE x > 0 GROUP BY even');

-- An error in a SECURITY DEFINER function leaves its owner's ID set, so nothing may run after it.
CREATE FUNCTION owners_ratio(n int) RETURNS int STABLE SECURITY DEFINER LANGUAGE plpgsql
    AS 'BEGIN RETURN 100 / n; END';
CREATE FUNCTION is_analyst(n int) RETURNS boolean STABLE COST 1000 LANGUAGE plpgsql
    AS $$ BEGIN ASSERT current_user = 'regress_analyst'; RETURN true; END $$;
CREATE DOMAIN divisor AS int CHECK (owners_ratio(VALUE) > 0);
CREATE TYPE holder AS (v divisor);
CREATE TEMP TABLE documents AS SELECT n, x, jsonb_build_object('v', (n <> 5)::int) AS doc FROM t;
GRANT SELECT ON documents TO regress_analyst;
SET ROLE regress_analyst;
SELECT error_on_both_paths('SELECT exact_sum(x) FROM documents
    WHERE (jsonb_populate_record(NULL::holder, doc)).v > 0 AND is_analyst(n)');
RESET ROLE;

-- The rights of a cursor are those of the user who opened it.
REVOKE ALL ON FUNCTION owners_ratio FROM public;
BEGIN;
\set query 'SELECT exact_sum(x) FROM documents WHERE n < 9 AND owners_ratio(n) > 30'
SELECT plan_contains(:'query', 'ExactBlockAgg');
DECLARE report CURSOR FOR :query;
SET LOCAL ROLE regress_analyst;
FETCH report;
COMMIT;
DROP TABLE documents;
DROP TYPE holder, divisor;
DROP FUNCTION owners_ratio, is_analyst;

-- Where an index keeps the plain plan from a row that fails, the node does not read it either.
CREATE TEMP TABLE late_zero AS
SELECT n / 1000 AS k, (n < 20000)::int::float8 AS x FROM generate_series(1, 20000) n;
CREATE INDEX ON late_zero (k);
VACUUM ANALYZE late_zero;
SELECT exact_sum(x) FROM late_zero WHERE 1 / x > 0 AND k IN (0, 1, 2, 3, 4, 5, 6, 7);
SELECT max(s) FROM (SELECT exact_sum(1 / x) s FROM late_zero GROUP BY k ORDER BY k LIMIT 10) q;
SELECT on_both_paths('SELECT exact_sum(x) s FROM late_zero GROUP BY k ORDER BY s LIMIT 1');

-- Nor does it where the plain plan stops early: through an incremental sort, a window or a view.
CREATE TEMP VIEW inverses AS SELECT k, exact_sum(1 / x) s FROM late_zero GROUP BY k;
SELECT plan_contains(query, 'ExactBlockAgg'), rows_of(query)
FROM unnest(ARRAY[
    'SELECT k, exact_sum(1 / x) FROM late_zero GROUP BY k ORDER BY k, 2 LIMIT 1',
    'SELECT exact_sum(1 / x), rank() OVER (ORDER BY k) FROM late_zero GROUP BY k LIMIT 1',
    'SELECT count(*) FROM (SELECT * FROM inverses ORDER BY k LIMIT 15) q',
    'SELECT * FROM inverses ORDER BY k, s LIMIT 1'])
    query;

-- Groups are sorted only if their order is wanted, however little that seems to cost.
SELECT plan_contains('SELECT exact_sum(x) FROM late_zero GROUP BY k % 7' || ending, 'Sort')
FROM unnest(ARRAY['', ' ORDER BY k % 7']) ending;

-- Each level doubles the expression.  Were all 40 put together, this would never end.
WITH RECURSIVE nested (level, query) AS (
    SELECT 0, 'SELECT x FROM late_zero'
    UNION ALL
    SELECT level + 1, format('SELECT x + x AS x FROM (%s OFFSET 0) s', query) FROM nested WHERE level < 40)
SELECT on_both_paths(format('SELECT exact_sum(x) = 19999 * (2 ^ 40 + 1)
                             FROM (SELECT x FROM late_zero UNION ALL (%s OFFSET 0)) u', query))
FROM nested WHERE level = 40;

DROP VIEW first_rows, first_totals;
DROP FUNCTION spy, spied;
DROP TABLE t;
DROP ROLE regress_analyst;

-- When the planner takes ExactBlockAgg, what EXPLAIN says of it, and who may see which rows.
\set ECHO none
\i sql/include/helpers.sql
\i sql/include/block_helpers.sql
\set ECHO all
CREATE TABLE t AS TABLE numbers;
CREATE INDEX ON t (n);
ANALYZE t;

-- A selective index wins; an unselective one does not.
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
                  'SELECT exact_sum((SELECT x)) FROM t',
                  'SELECT exact_sum(x) FROM t TABLESAMPLE BERNOULLI (50)',
                  'SELECT exact_sum(t.x) FROM t JOIN t u USING (n)']) query;

-- Of the 1,000 rows up to x = 1000, 112 have a name that starts with n1.
SELECT property, explained($$SELECT even, exact_sum(x * r), exact_sum(sqrt(x)) FROM t
                             WHERE x <= 1000 AND name LIKE 'n1%' GROUP BY even$$, property) -> -1
FROM unnest('{Custom Plan Provider, Group Key, Filter, Rows Removed by Filter, Flushes}'::text[]) property;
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

DROP VIEW first_rows, first_totals;
DROP FUNCTION spy, spied;
DROP TABLE t;
DROP ROLE regress_analyst;

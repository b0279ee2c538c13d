-- treduce_explain() says why an aggregation does not get ExactBlockAgg, and what to do.
\set ECHO none
\i sql/include/helpers.sql
\i sql/include/block_helpers.sql
\set ECHO all
CREATE TABLE t AS TABLE numbers;
CREATE INDEX ON t (n);
CREATE TABLE tiny AS SELECT * FROM t WHERE n <= 10;
CREATE FUNCTION slow(float8) RETURNS float8 IMMUTABLE LANGUAGE plpgsql COST 1 AS 'BEGIN RETURN $1; END';
VACUUM ANALYZE t, tiny;

-- The versions print a subquery in different ways.  Fails unless the plan agrees with the rows.
CREATE FUNCTION verdicts(query text) RETURNS SETOF text LANGUAGE plpgsql AS $$
DECLARE
    plan text;
BEGIN
    RETURN QUERY SELECT regexp_replace(concat_ws(' | ', fast, reason, advice), '\(+SubPlan \d+\)+', '(SubPlan)')
                 FROM treduce_explain(query);
    SET LOCAL treduce.replace_builtins = on;
    EXECUTE 'EXPLAIN (FORMAT JSON) ' || query INTO plan;
    ASSERT regexp_count(plan, '"ExactBlockAgg"') = (SELECT count(*) FROM treduce_explain(query) WHERE fast), plan;
END $$;

-- A row for each aggregation, the inner ones first
SELECT verdicts('SELECT even, sum(x) FROM t GROUP BY 1');
SELECT verdicts('SELECT max(s) FROM (SELECT sum(x) s FROM t GROUP BY even) q');
SELECT verdicts('SELECT x, rank() OVER () FROM t');
SELECT verdicts('SELECT sum(slow(x)), avg(x), count(*) FROM t WHERE n > 5 GROUP BY quarter');

-- Calls
SELECT verdicts('SELECT sum(x), count(DISTINCT name) FROM t');
SELECT verdicts('SELECT sum(x ORDER BY n) FROM t');
SELECT verdicts('SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY x) FROM t');
SELECT verdicts('SELECT sum(x), json_agg(n) FROM t');
SELECT verdicts('SELECT exact_norm(x, quarter + 1) FROM t GROUP BY quarter');
SELECT verdicts('SELECT sum(n::money) FROM t GROUP BY ROLLUP (even)');
SELECT verdicts('SELECT avg(x) OVER (PARTITION BY even) FROM t');

-- Keys and arguments
SELECT verdicts('SELECT sum(x * random()) FROM t');
SELECT verdicts('SELECT sum((SELECT x)) FROM t');
SELECT verdicts('SELECT count(*) FROM (SELECT ROW(n, x) r FROM t OFFSET 0) q GROUP BY r');
SELECT verdicts('WITH q AS MATERIALIZED (SELECT ROW(n, x) r FROM t) SELECT count(DISTINCT (r).f1) FROM q');
SELECT verdicts('SELECT sum(x) FROM t GROUP BY ROLLUP (name)');
SELECT verdicts('SELECT sum(x) FROM (SELECT x, name || n AS tag FROM t) q GROUP BY ROLLUP (tag)');
SELECT verdicts('SELECT sum(slow(x)), sum(slow(-x)), sum(slow(odd)), sum(slow(-odd)), sum(slow(x * x)), sum(slow(x + x)) FROM t');

-- Rows
SELECT verdicts('SELECT sum(a.x) FROM tiny a JOIN tiny "B" USING (n)');
SELECT verdicts('SELECT sum(x) FROM t WHERE false');
SELECT verdicts('SELECT max(n), max(n) + 1 FROM t');
SELECT verdicts('SELECT FROM (SELECT sum(x) FROM t) q');
SELECT verdicts('SELECT sum(1::float8)');
SELECT verdicts('SELECT n, sum(x) FROM t GROUP BY 1 ORDER BY 1 LIMIT 3');
SELECT verdicts('SELECT (SELECT count(DISTINCT t.x + o.x) FROM t) FROM tiny o');
SELECT * FROM treduce_explain('SELECT sum(x) FROM t WHERE n < $1 AND n < 3000');
SET treduce.enable_block_scan = off;
SELECT verdicts('SELECT sum(x) FROM t');
RESET treduce.enable_block_scan;

-- Only this statement is heard of, and not one that the planner runs as it folds a call.
CREATE FUNCTION folded() RETURNS int IMMUTABLE LANGUAGE plpgsql
    AS $$BEGIN RETURN (SELECT count(DISTINCT fast) FROM treduce_explain('SELECT sum(x) FROM tiny')); END$$;
SELECT verdicts('SELECT sum(x) FROM t WHERE quarter = folded()');

-- It runs nothing, and leaves the setting as it was.
SELECT * FROM treduce_explain('INSERT INTO tiny (x) SELECT sum(x / (n - n)) FROM t');
SELECT count(*), current_setting('treduce.replace_builtins') FROM tiny;

-- Bad input, and a caller without the right to the table
SELECT * FROM treduce_explain('DROP TABLE t');
SELECT * FROM treduce_explain('SELECT sum(x) FROM t; DROP TABLE t');
SELECT * FROM treduce_explain('SELECT sum(y) FROM t');
CREATE ROLE regress_explainer;
SET ROLE regress_explainer;
SELECT * FROM treduce_explain('SELECT sum(x) FROM t');
RESET ROLE;

-- At debug1, a query with an exact aggregate gives its reason whenever it is planned.
\set VERBOSITY terse
SET jit = off;
SET client_min_messages = debug1;
SELECT exact_sum(x) FROM t;
SELECT sum(x) FROM t;
SELECT exact_sum(x), sum(x) FROM t;
SELECT exact_sum(x) OVER () FROM tiny LIMIT 1;
SELECT count(s) FROM (SELECT exact_sum(x) FROM t GROUP BY ROLLUP (name)) q (s);
RESET client_min_messages;

CREATE TABLE unvacuumed AS TABLE tiny;
SELECT verdicts('SELECT (SELECT sum(x) FROM unvacuumed WHERE n < g GROUP BY even LIMIT 1) FROM generate_series(4, 4) g');

DROP TABLE t, tiny, unvacuumed;
DROP FUNCTION slow, verdicts, folded;
DROP ROLE regress_explainer;

-- Time one report as it is, under treduce.replace_builtins, and with a summary index.

CREATE UNLOGGED TABLE orders AS
SELECT timestamp '2024-01-01' + n * interval '20 seconds' AS placed,
       (ARRAY['open', 'paid', 'refunded'])[n % 3 + 1] AS status, round(random() * 1e5) / 100 AS amount
FROM generate_series(1, 3000000) AS n;
VACUUM (FREEZE, ANALYZE) orders;
LOAD 'treduce';

\set report 'SELECT date_trunc(''month'', placed), count(*), sum(amount), stddev(amount) FROM orders GROUP BY 1'

-- The run with the median time of three, and what its plan shows
CREATE FUNCTION pg_temp.measure(query text, OUT ms numeric, OUT "read by" text, OUT answer text)
LANGUAGE plpgsql AS $$
DECLARE
    plan jsonb;
    plans jsonb[];
BEGIN
    FOR run IN 1..3 LOOP
        EXECUTE 'EXPLAIN (ANALYZE, VERBOSE, TIMING OFF, FORMAT JSON) ' || query INTO plan;
        plans := plans || (plan -> 0);
    END LOOP;
    SELECT p, round((p -> 'Execution Time')::numeric, 1) INTO plan, ms FROM unnest(plans) AS p
    ORDER BY 2 OFFSET 1 LIMIT 1;
    "read by" := CASE WHEN plan::text ~ 'Summary Index' THEN 'the summary index'
                      WHEN plan::text ~ 'ExactBlockAgg' THEN 'the block scan'
                      ELSE 'PostgreSQL''s scan' END;
    answer := CASE WHEN plan::text ~ 'exact_sum\(' THEN 'exact' ELSE 'rounded at every row' END;
END
$$;

CREATE TEMP TABLE steps AS SELECT 'as it is' AS "the same query", * FROM pg_temp.measure(:'report');
SET treduce.replace_builtins = on;
INSERT INTO steps SELECT 'SET treduce.replace_builtins = on', * FROM pg_temp.measure(:'report');
CREATE INDEX ON orders USING exact_summary (placed, amount exact_stats_ops);
INSERT INTO steps SELECT 'CREATE INDEX ... USING exact_summary', * FROM pg_temp.measure(:'report');

\echo
\echo 'A report on 3,000,000 orders, under default settings:'
\echo '   ' :report
\echo
TABLE steps \g (footer=off)
DROP TABLE orders;

-- Run sum(x) and exact_sum(x) in turn, and report what happened.

SELECT setseed(0.5) \gset
CREATE UNLOGGED TABLE payments AS
SELECT round((random() - 0.5) * 2e6) / 100 AS x FROM generate_series(1, 2000000);

-- Ask for a parallel plan however small the table is, and keep compilation out of the times.
ALTER TABLE payments SET (parallel_workers = 4);
SET max_parallel_workers_per_gather = 4;
SET parallel_setup_cost = 0;
SET parallel_tuple_cost = 0;
SET cpu_tuple_cost = 100;
SET jit = off;

VACUUM (FREEZE, ANALYZE) payments;

-- The total, the time and the number of workers all come from one execution.
CREATE FUNCTION pg_temp.measure(aggregate text, OUT total text, OUT ms numeric, OUT workers int)
LANGUAGE plpgsql AS $$
DECLARE
    plan jsonb;
BEGIN
    EXECUTE format('EXPLAIN (ANALYZE, TIMING OFF, FORMAT JSON)
                    CREATE TEMP TABLE answer AS SELECT %I(x) AS value FROM payments', aggregate)
    INTO plan;
    SELECT value INTO total FROM answer;
    DROP TABLE answer;
    ms := plan -> 0 -> 'Execution Time';
    workers := coalesce(jsonb_path_query_first(plan, '$.**."Workers Launched"')::int, 0);
END
$$;

CREATE TEMP TABLE runs AS
SELECT run, aggregate, measured.*
FROM (SELECT run, aggregate
      FROM generate_series(1, 6) AS run, unnest(ARRAY['sum', 'exact_sum']) AS aggregate
      ORDER BY run) AS turns,
     pg_temp.measure(aggregate) AS measured;

\echo
\echo '1. The right answer: the total of 2,000,000 payments and refunds, as float8, in parallel'
\echo

SELECT run,
       plain.total AS "SELECT sum(x)", round(plain.ms, 1) AS ms, plain.workers,
       exact.total AS "SELECT exact_sum(x)", round(exact.ms, 1) AS ms, exact.workers
FROM runs AS plain JOIN runs AS exact USING (run)
WHERE plain.aggregate = 'sum' AND exact.aggregate = 'exact_sum'
ORDER BY run;

\pset format unaligned
\pset tuples_only on

SELECT format('%-12s gave %s in %s runs%s.', aggregate || '(x)',
              CASE count(DISTINCT total)
                  WHEN 1 THEN 'the same answer'
                  ELSE count(DISTINCT total) || ' different answers'
              END,
              count(*),
              ', in a median of ' || round(percentile_cont(0.5) WITHIN GROUP (ORDER BY ms)::numeric, 1)
                  || ' ms')
FROM runs GROUP BY aggregate ORDER BY aggregate DESC;

SELECT CASE count(*) FILTER (WHERE workers = 0)
           WHEN 0 THEN 'Every run was parallel: "workers" is from its EXPLAIN ANALYZE.'
           ELSE 'Not every run was parallel: PostgreSQL launched no workers where the table shows 0.'
       END
FROM runs;

SELECT 'sum(x) happened not to change this time' ||
       CASE WHEN min(total) = (SELECT min(total) FROM runs WHERE aggregate = 'exact_sum')
           THEN ', and it agrees with exact_sum(x).'
           ELSE ', but it is not the correctly rounded sum.'
       END ||
       E'\nIt changes only if the workers share the rows out differently and that alters a rounding.'
FROM runs WHERE aggregate = 'sum' HAVING count(DISTINCT total) = 1;

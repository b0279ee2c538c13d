-- step(label, query) times a query under the current settings, and adds a row to "steps".

LOAD 'treduce';
CREATE TEMP TABLE runs (number serial, label text, ms numeric, scan text, result text);

CREATE TEMP VIEW steps AS
SELECT label AS "the same query", ms, scan AS "read by",
       CASE result = lag(result) OVER (ORDER BY number)
           WHEN true THEN 'the same'
           WHEN false THEN 'corrected'
       END AS digits
FROM runs ORDER BY number;

-- The time is the median of three runs, and the scan is that of the last.
CREATE PROCEDURE pg_temp.step(label text, query text) LANGUAGE plpgsql AS $$
DECLARE
    plan jsonb;
    times numeric[];
    result text;
BEGIN
    FOR run IN 1..3 LOOP
        EXECUTE 'EXPLAIN (ANALYZE, TIMING OFF, FORMAT JSON) ' || query INTO plan;
        times := times || (plan -> 0 -> 'Execution Time')::numeric;
    END LOOP;
    EXECUTE format('SELECT string_agg(q::text, '' '' ORDER BY q) FROM (%s) q', query) INTO result;
    INSERT INTO runs (label, ms, scan, result)
    SELECT label, round(percentile_disc(0.5) WITHIN GROUP (ORDER BY ms), 1),
           CASE WHEN plan::text ~ 'Summary Index' THEN 'the summary index'
                WHEN plan::text ~ 'ExactBlockAgg' THEN 'the block scan'
                ELSE 'PostgreSQL''s scan' END,
           result
    FROM unnest(times) AS ms;
END
$$;

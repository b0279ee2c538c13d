-- Read by the tests of ExactBlockAgg with ECHO off, after helpers.sql.
\pset tuples_only on
\pset format unaligned
SET max_parallel_workers_per_gather = 0;
SET min_parallel_table_scan_size = 0;
SET parallel_setup_cost = 0;
SET parallel_tuple_cost = 0;

-- Every value of a property in the plan of a query, once run
CREATE OR REPLACE FUNCTION explained(query text, property text) RETURNS jsonb
LANGUAGE plpgsql AS $$
DECLARE
    plan jsonb;
BEGIN
    EXECUTE 'EXPLAIN (ANALYZE, FORMAT JSON) ' || query INTO plan;
    RETURN jsonb_path_query_array(plan, format('strict $.**.%s', to_json(property))::jsonpath,
                                  silent => true);
END $$;

-- The error code of a query.  Fails unless ExactBlockAgg raises it, and the row path the same.
CREATE OR REPLACE FUNCTION error_on_both_paths(query text) RETURNS text
LANGUAGE plpgsql AS $$
DECLARE
    enabled boolean;
    plan text;
    codes text[];
BEGIN
    FOREACH enabled IN ARRAY '{false, true}'::boolean[] LOOP
        PERFORM set_config('treduce.enable_block_scan', enabled::text, true);
        EXECUTE 'EXPLAIN (FORMAT JSON) ' || query INTO plan;
        ASSERT (plan LIKE '%ExactBlockAgg%') = enabled, plan;
        BEGIN
            EXECUTE query;
            codes := codes || 'none'::text;
        EXCEPTION WHEN OTHERS THEN
            codes := codes || SQLSTATE;
        END;
    END LOOP;
    ASSERT codes[1] = codes[2], format('%s by block, but %s by row', codes[2], codes[1]);
    RETURN codes[2];
END $$;

-- n runs from 1 to 10,000, whose sum is 50,005,000; odd is NULL where n is even.
CREATE TEMP VIEW numbers AS
SELECT n, n::float8 AS x, (n / 8.0)::real AS r, CASE WHEN n % 2 = 1 THEN n::float8 END AS odd,
       (n % 4)::smallint AS quarter, n % 2 = 0 AS even, date '2000-01-01' + (n - 1) AS day,
       timestamp '2000-01-01' + (n - 1) * interval '1 hour' AS hour, 'n' || n AS name
FROM generate_series(1, 10000) n;

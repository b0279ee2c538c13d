-- What ExactBlockAgg sets aside is no larger than what a hash aggregate would.
\set ECHO none
\i sql/include/helpers.sql
\i sql/include/block_helpers.sql
\set ECHO all
CREATE TABLE pivoted AS SELECT n * 7919 % 5000 AS customer, n % 12 AS month, 1::float8 AS x FROM generate_series(1, 60000) n;
CREATE TABLE long AS SELECT repeat(md5((n % 500)::text), 400) AS body, n, 1::float8 AS x FROM generate_series(1, 4000) n;
ANALYZE pivoted, long;

-- Whether the node spills, and at most 1.5 times as much as the plan without it
CREATE FUNCTION spills_little(query text) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    ours int;
BEGIN
    ASSERT plan_contains(query, 'ExactBlockAgg');
    ours := explained(query, 'Disk Usage') ->> 0;
    SET LOCAL treduce.enable_block_scan = off;
    RETURN ours > 0 AND ours <= 1.5 * (explained(query, 'Disk Usage') ->> 0)::int;
END $$;

-- Many calls of few columns, a long argument of a short column, and a short key of a long one
SET work_mem = '128kB';
SET enable_sort = off;
SELECT spills_little(format('SELECT %s FROM pivoted GROUP BY customer',
                            string_agg(format('exact_sum(x) FILTER (WHERE month = %s)', month), ', ')))
FROM generate_series(0, 11) month;
SELECT spills_little('SELECT exact_sum(x), length(max(lower(body))) FROM long GROUP BY n % 500');
SELECT spills_little('SELECT exact_sum(x) FROM long GROUP BY length(body) + n');

-- Values of every width come back as they were.  Group g has the rows g and g + 5,000.
CREATE TABLE t AS SELECT *, md5(name)::uuid AS id, 'z'::"char" AS letter, name::name AS label FROM numbers;
SELECT explained(query, 'HashAgg Batches') -> 0 > '1', on_both_paths(query)
FROM concat($$SELECT count(*), bool_and(total = 2 * g + 5000 AND low = g AND first = 'n' || g AND odds = 2 * (g % 2)
                                        AND last = date '2000-01-01' + g + 4999 AND letter = 'z' AND ids = 2)
              FROM (SELECT (n - 1) % 5000 + 1, letter, quarter, even, exact_sum(x), exact_min(r * 8), count(odd), max(day),
                           min(label::text) FILTER (WHERE n <= 5000), count(*) FILTER (WHERE id = md5(name)::uuid)
                    FROM t GROUP BY 1, 2, 3, 4) q (g, letter, quarter, even, total, low, odds, last, first, ids)$$) query;

-- The workers' spills are counted, though the leader has none.
SET max_parallel_workers_per_gather = 2;
SET parallel_leader_participation = off;
SET cpu_operator_cost = 0.1;
SELECT explained(query, 'Workers Launched'), node -> 'HashAgg Batches' > '2', node -> 'Disk Usage' > '0'
FROM concat('SELECT exact_sum(x) FROM pivoted WHERE sqrt(x * month) <> -1 GROUP BY customer') query,
     jsonb_path_query(explained(query, 'Plan'), 'strict $[0].** ? (@."Custom Plan Provider" == "ExactBlockAgg")') node;

DROP FUNCTION spills_little;
DROP TABLE pivoted, long, t;

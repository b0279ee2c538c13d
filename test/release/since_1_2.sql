-- What users can store from release 1.2 on: a summary index with groups.  Read after every_view.sql.
\set ON_ERROR_STOP on

CREATE TYPE mood AS ENUM ('happy', 'sad');
CREATE TABLE metrics WITH (autovacuum_enabled = off) AS
SELECT timestamptz '2024-01-01+00' + n * interval '1 s' AS at, 'Host ' || n % 3 AS host,
       (enum_range(NULL::mood))[n % 2 + 1] AS mood, n * 0.01 AS price
FROM generate_series(1, 50000) n;
CREATE INDEX metrics_summary ON metrics USING exact_summary
    (at exact_group_ops (bucket = '1 hour'), lower(host) exact_group_ops, mood exact_group_ops, price)
    WITH (pages_per_range = 64);
CHECKPOINT;
VACUUM ANALYZE metrics;

CREATE VIEW views.metrics_totals AS
SELECT lower(host), mood, exact_sum(price) FROM metrics GROUP BY 1, 2 ORDER BY 1, 2;
CREATE FUNCTION metrics_read() RETURNS int LANGUAGE plpgsql AS $$
DECLARE
    plan jsonb;
BEGIN
    EXECUTE 'EXPLAIN (ANALYZE, FORMAT JSON) TABLE views.metrics_totals' INTO plan;
    RETURN jsonb_path_query_first(plan, 'strict $.**."Pages Read"', silent => true);
END $$;
CREATE VIEW views.metrics_check AS
SELECT pages = covered_pages AS is_covered, wrong_ranges, metrics_read()
FROM exact_summary_check('metrics_summary'::text::regclass);

DO $$
BEGIN
    ASSERT (SELECT v::text FROM views.metrics_check v) = '(t,0,0)';
END $$;

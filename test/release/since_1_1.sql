-- What users can store from release 1.1 on: a summary index, and three more kinds of state.
-- Read after every_view.sql, whose view_results() then includes these views.
\set ON_ERROR_STOP on

CREATE TABLE later_states AS
SELECT n > 60 AS late, unnest(ARRAY[exact_moments_state(float8_1),
                                    exact_weighted_state(float8_1, float8_2),
                                    exact_array_state(_float8_1)]) AS state
FROM inputs GROUP BY 1;
CREATE VIEW views.later_states AS
SELECT late, state, treduce_state_send(state), treduce_state_hash(state), state + state AS twice
FROM later_states;

-- The summaries must come through as they are: nothing vacuums the table afterwards.
CREATE TABLE log WITH (autovacuum_enabled = off) AS
SELECT 1 / n::float8 AS x FROM generate_series(1, 50000) n;
CREATE INDEX log_summary ON log USING exact_summary (x exact_stats_ops);
VACUUM log;
DELETE FROM log WHERE x = 1;

CREATE FUNCTION pages_summarized() RETURNS int LANGUAGE plpgsql AS $$
DECLARE
    plan jsonb;
BEGIN
    EXECUTE 'EXPLAIN (ANALYZE, FORMAT JSON) SELECT exact_stddev(x) FROM log' INTO plan;
    RETURN jsonb_path_query_first(plan, 'strict $.**."Pages Summarized"', silent => true);
END $$;
CREATE VIEW views.log_totals AS SELECT exact_sum(x), exact_stddev(x) FROM log;
CREATE VIEW views.log_check AS
SELECT *, pages_summarized() FROM exact_summary_check('log_summary'::text::regclass);

-- The deleted row spoils the first range, of 32 pages.
DO $$
BEGIN
    ASSERT (SELECT v::text FROM views.log_check v) = '(222,190,0,190)';
END $$;

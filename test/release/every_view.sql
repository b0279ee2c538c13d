-- A table with stored states, and views that call each of the extension's aggregates on it.
-- Read from the repository's root, in a database that has treduce.
\set ON_ERROR_STOP on
\i sql/include/every_call.sql
\i sql/include/carried_calls.sql

CREATE TABLE inputs WITH (autovacuum_enabled = off) AS
SELECT *, exact_sum_state(float8_1) OVER (ORDER BY n) AS running_total FROM carried_samples;
CREATE INDEX ON inputs USING hash (running_total);

CREATE SCHEMA views;
CREATE VIEW views.stored AS
SELECT n, state, treduce_state_send(state), exact_value(state, 'count'), running_total::numeric
FROM inputs, unnest(ARRAY[exact_state_1, pair_state_1, running_total]) state;

-- A partial product of points has several forms in bytes, so we compare what it finishes to.
\set finish_points 'treduce_finish(%s, ''exact_product(point)'', NULL::point)'

CREATE TEMP VIEW calls (call) AS
SELECT call FROM carried_calls
UNION
SELECT format(CASE WHEN carrier ~ 'product_point' THEN :'finish_points' ELSE '%s' END,
              format('%s(%s)', regexp_replace(carrier, 'carrier$', form), arguments))
FROM carried_calls, unnest('{carrier, partial}'::text[]) form WHERE carrier IS NOT NULL
UNION
VALUES ($$exact_elementwise(_float8_1, 'max')$$),
       ($$tree_reduce(float8_1, n, 'float8mi(float8, float8)')$$);

-- One view for each list of arguments, and one for its carriers.
-- The first group of rows is finite; the second is not.
SELECT format('CREATE VIEW views.over_%s AS SELECT %s FROM inputs GROUP BY n > 60',
              row_number() OVER (ORDER BY arguments, is_public),
              string_agg(format('%s AS %I', call, call::name), ', ' ORDER BY call))
FROM calls, substring(call FROM '\(.*') arguments, starts_with(call, 'exact_') is_public
GROUP BY arguments, is_public
\gexec

DO $$
DECLARE
    missed text := string_agg(aggfnoid::oid::regprocedure::text, ', ')
        FROM pg_aggregate JOIN pg_depend ON objid = aggfnoid AND deptype = 'e'
        WHERE aggfnoid NOT IN (
            SELECT refobjid FROM pg_depend JOIN pg_rewrite r ON r.oid = objid
            JOIN pg_class c ON c.oid = ev_class WHERE relnamespace = 'views'::regnamespace);
BEGIN
    ASSERT missed IS NULL, 'no view calls ' || missed;
END $$;

-- The rows of every view, as text.  Fails unless each plan matches the pattern.
CREATE FUNCTION view_results(pattern text DEFAULT '') RETURNS SETOF text LANGUAGE plpgsql AS $$
DECLARE
    view regclass;
    plan text;
BEGIN
    FOR view IN SELECT oid FROM pg_class WHERE relnamespace = 'views'::regnamespace ORDER BY relname
    LOOP
        EXECUTE format('EXPLAIN (ANALYZE, FORMAT YAML) CREATE TEMP TABLE results AS
                        SELECT v::text AS line FROM %s v', view) INTO plan;
        ASSERT plan ~ pattern, format('the plan of %s lacks "%s": %s', view, pattern, plan);
        RETURN QUERY EXECUTE format('SELECT %L || line FROM results ORDER BY line COLLATE "C"', view);
        DROP TABLE results;
    END LOOP;
END $$;

-- What holds for every aggregate over scalars, as the catalog lists them.
\set ECHO none
\i sql/include/helpers.sql
\i sql/include/reduced.sql
\i sql/include/every_call.sql
\set ECHO all

SELECT count(*) AS calls, count(*) FILTER (WHERE over_floats) AS over_floats FROM every_call;

-- Twins over the same arguments have one transition function, so a query keeps one state for them.
SELECT proargtypes::regtype[], count(*) AS twins, count(DISTINCT aggtransfn) AS transitions
FROM every_call WHERE over_floats AND proname ~ '^exact_(var|stddev|covar|corr|regr)'
GROUP BY proargtypes ORDER BY proargtypes;

-- No rows give NULL, or a count of 0.
SELECT call FROM every_call
WHERE rows_of(format('SELECT %s FROM samples WHERE n < 0', call)) <> '()';

-- There is one NaN, whatever its origin.
SELECT DISTINCT rows_of(format(
           'SELECT encode(float8send(%s), ''hex'')
            FROM (SELECT x AS float8_1, x AS float8_2, x::real AS float4_1,
                         now() AS timestamptz_2, localtimestamp AS timestamp_2
                  FROM unnest(array_fill(-''NaN''::float8, ARRAY[4])) x) nans', call)) AS nan
FROM every_call WHERE over_floats;

CREATE TABLE whole (LIKE samples) WITH (autovacuum_enabled = off);
CREATE TEMP TABLE split (LIKE samples) PARTITION BY LIST ((n % 2));
CREATE TEMP TABLE split_even PARTITION OF split FOR VALUES IN (0);
CREATE TEMP TABLE split_odd PARTITION OF split FOR VALUES IN (1);

-- The calls whose result changes with serialised partial states, or in ExactBlockAgg
CREATE TEMP VIEW disagreeing AS
SELECT call, plain, merged, by_block
FROM every_call, format('SELECT %s FROM ', call) head,
     rows_of(head || '(SELECT * FROM whole ORDER BY n DESC) w') plain,
     outcome_from_partials(head || 'split') merged,
     LATERAL (SELECT CASE WHEN over_floats THEN on_both_paths(head || 'whole') END) b(by_block)
WHERE merged <> plain OR by_block <> plain;

CREATE PROCEDURE pg_temp.load(first int, last int) LANGUAGE sql AS $$
    INSERT INTO whole SELECT * FROM samples WHERE n BETWEEN first AND last;
    INSERT INTO split SELECT * FROM samples WHERE n BETWEEN first AND last;
$$;

-- Finite values; then also zeros and an infinity; then everything
CALL pg_temp.load(1, 60);
TABLE disagreeing;
CALL pg_temp.load(61, 71);
TABLE disagreeing;
CALL pg_temp.load(72, 130);
TABLE disagreeing;

DROP VIEW disagreeing;
DROP TABLE whole;

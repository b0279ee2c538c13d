-- Making, merging and reading stored states.
\set ECHO none
\i sql/include/helpers.sql
\set ECHO all

CREATE FUNCTION sum_state(x float8[]) RETURNS exact_state IMMUTABLE
RETURN (SELECT exact_sum_state(v) FROM unnest(x) v);
CREATE FUNCTION stats_state(x float8[]) RETURNS exact_state IMMUTABLE
RETURN (SELECT exact_stats_state(v) FROM unnest(x) v);
CREATE FUNCTION pair_state(y float8[], x float8[]) RETURNS exact_state IMMUTABLE
RETURN (SELECT exact_stats_state(w, v) FROM unnest(y, x) t(w, v));

-- NULL rows are skipped, no rows give NULL, and other types are cast to float8 first.
SELECT sum_state('{1, NULL}'), sum_state('{NULL}'), stats_state('{}');
SELECT pair_state('{1, NULL, 3}', '{2, 5, NULL}');
SELECT exact_sum_state(0.5::real), exact_sum_state(9007199254740993), exact_stats_state(1.5);

-- Every statistic, of x = 1, 3, 5, 7 and y = 2, 2, 10, 10
CREATE TABLE statistics (name text, kind text, expected float8);
INSERT INTO statistics VALUES
    ('count', 'stats', 4), ('sum', 'stats', 16), ('avg', 'stats', 4), ('var_pop', 'stats', 5),
    ('var_samp', 'stats', 20::float8 / 3), ('variance', 'stats', 20::float8 / 3),
    ('stddev_pop', 'stats', sqrt(5::numeric(40, 30))),
    ('stddev_samp', 'stats', sqrt(20::numeric(40, 30) / 3)),
    ('stddev', 'stats', sqrt(20::numeric(40, 30) / 3)),
    ('count', 'sum', 4), ('sum', 'sum', 16), ('avg', 'sum', 4),
    ('count', 'pair', 4), ('covar_pop', 'pair', 8), ('covar_samp', 'pair', 32::float8 / 3),
    ('corr', 'pair', sqrt(0.8::numeric(40, 30))), ('regr_avgx', 'pair', 4),
    ('regr_avgy', 'pair', 6), ('regr_sxx', 'pair', 20), ('regr_syy', 'pair', 64),
    ('regr_sxy', 'pair', 32), ('regr_slope', 'pair', 1.6), ('regr_intercept', 'pair', -0.4),
    ('regr_r2', 'pair', 0.8);
CREATE TABLE halves (kind, state) AS VALUES
    ('sum', sum_state('{1, 7}')), ('sum', sum_state('{3, 5}')), ('sum', NULL),
    ('stats', stats_state('{1}')), ('stats', stats_state('{3, 5, 7}')),
    ('pair', pair_state('{2, 10}', '{1, 5}')), ('pair', pair_state('{2, 10}', '{3, 7}'));
CREATE VIEW wholes AS SELECT kind, exact_merge(state) AS state FROM halves GROUP BY kind;

SELECT kind, name, exact_value(state, name) = expected AS by_name,
       exact_value(state, E' \t' || upper(name) || ' ', ' Float8  ') = expected AS typed_oddly,
       CASE WHEN name <> 'count' THEN
           rows_of(format('SELECT exact_%s(state) FROM halves WHERE kind = %L', name, kind))
           = ROW(expected)::text END AS by_twin,
       exact_value(state - state, name) AS without_rows
FROM statistics JOIN wholes USING (kind) ORDER BY kind, name COLLATE "C";

-- A state holds no other statistic.
CREATE FUNCTION sqlstate_of(query text) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE query;
    RETURN 'none';
EXCEPTION WHEN OTHERS THEN
    RETURN SQLSTATE;
END $$;
SELECT kind, sqlstate_of(format('SELECT exact_value(%L, %L)', state, name)) AS by_name,
       sqlstate_of(format('SELECT exact_%s(%L::exact_state)', name, state)) AS by_twin, count(*)
FROM wholes, (SELECT DISTINCT name FROM statistics) names
WHERE (kind, name) NOT IN (SELECT kind, name FROM statistics)
GROUP BY 1, 2, 3 ORDER BY 1;

-- Formats.  A third is 0.0101... in binary, cut to 53, 24, 11 and 8 bits.
SELECT format, exact_value(sum_state('{1, 0, 0}'), 'avg', format) = expected AS third,
       exact_value('(v1 sum count=16779269 sum=0)', 'count', format) AS count
FROM (VALUES ('float8', 1::float8 / 3), ('FLOAT4', 11184811 / 2::float8 ^ 25),
             (' bFloat16 ', 171 / 2::float8 ^ 9)) t(format, expected);
SELECT exact_value(sum_state('{1, 0, 0}'), 'avg', 'float16') = 1365 / 2::float8 ^ 12 AS third;

-- One rounding: by way of float8, a sum just above a tie would go down to even.
SELECT format, exact_value(sum_state(ARRAY[tie]), format => format) AS on_tie,
       exact_value(sum_state(ARRAY[tie, 1e-300]), format => format) AS above_tie
FROM (VALUES ('float4', 16777217), ('float16', 2049), ('bfloat16', 257)) t(format, tie);

-- The ends of a format's range
SELECT exact_value(sum_state(ARRAY[x]), 'sum', 'float16')
FROM unnest('{65519, 6e-8, -1e-9, -0, -inf, NaN}'::float8[]) x;
SELECT exact_value(sum_state('{65520}'), 'sum', 'float16');
SELECT exact_value(sum_state('{1e308, 1e308}'));
SELECT exact_value(sum_state('{1e308, 1e308}'), 'avg'), exact_value(NULL);

\set VERBOSITY default
SELECT exact_value(sum_state('{1}'), 'median');
SELECT exact_value(sum_state('{1}'), 'sum', 'real');
SELECT exact_value(sum_state('{1}'), 'stddev');
\set VERBOSITY sqlstate
SELECT exact_value(sum_state('{1}'), NULL);
SELECT exact_value(sum_state('{1}'), 'sum', NULL);
SELECT exact_value(NULL, 'median');

-- The cast to numeric rounds nothing.
SELECT x, sum_state(x::float8[])::numeric AS sum, stats_state(x::float8[])::numeric AS stats
FROM unnest(ARRAY['{1e20, -0.125}', '{-0}', '{1, inf}', '{-inf}', '{inf, -inf}', '{NaN}']) x;
SELECT sum_state('{0.1}')::numeric * 2.0 ^ 55 = 3602879701896397 AS tenth,
       sum_state('{5e-324}')::numeric * 2.0 ^ 1074 = 1 AS tiny,
       sum_state(ARRAY[2::float8 ^ 1023, 2::float8 ^ 1023])::numeric = 2.0 ^ 1024 AS huge,
       (sum_state('{1}') - 1::float8)::numeric AS without_rows;
SELECT pair_state('{1}', '{2}')::numeric;

-- Merging nothing gives NULL, but a state without rows is a value.
SELECT exact_merge(state), exact_sum(state) FROM halves WHERE false;
SELECT exact_merge(state), exact_corr(state) FROM halves WHERE state IS NULL;
SELECT exact_merge(state - state), exact_sum(state - state) FROM halves WHERE kind = 'sum';
SELECT exact_merge(state) FROM halves WHERE kind <> 'pair';
SELECT exact_sum(state - state) FROM halves WHERE kind <> 'pair';
SELECT exact_merge('(v1 sum count=4611686018427387904 sum=0)') FROM generate_series(1, 2);

-- A moving frame: huge and special values leave no trace, nor does a kind.
SELECT n, exact_merge(state) OVER w, exact_sum(state) OVER w
FROM unnest(ARRAY[NULL, sum_state('{1e20}'), sum_state('{1}'), sum_state('{NaN, -0}'),
                  sum_state('{2}'), '(v1 sum count=0 sum=0)', NULL, NULL, stats_state('{3}'),
                  stats_state('{4}')]) WITH ORDINALITY t(state, n)
WINDOW w AS (ORDER BY n ROWS 1 PRECEDING);

-- The inverse is used: each row is read once to enter the frame, and at most once to leave it.
CREATE SEQUENCE reads;
CREATE FUNCTION count_read(state exact_state) RETURNS exact_state STABLE LANGUAGE plpgsql
AS $$ BEGIN PERFORM nextval('reads'); RETURN state; END $$;
SELECT max(exact_value(frame)) FROM (
    SELECT exact_merge(count_read(sum_state(ARRAY[n]))) OVER (ORDER BY n ROWS 49 PRECEDING)
    FROM generate_series(1, 100) n) t(frame);
SELECT currval('reads') <= 200 AS linear;

-- The same rows give the same state: by row, by block, in parallel, and through rollups.
CREATE TABLE readings AS
SELECT n % 7 AS day, n % 168 AS hour, nullif(n % 11, 0) * 0.01::float8 * n AS x,
       (n % 13 - 6) * 10::float8 ^ (n % 41 - 20) AS y
FROM generate_series(1, 20000) n;
ANALYZE readings;
CREATE TABLE hourly WITH (parallel_workers = 2) AS
SELECT day, exact_sum_state(x) AS sum, exact_stats_state(y) AS stats,
       exact_stats_state(y, x) AS pair
FROM readings GROUP BY day, hour;

\set states 'exact_sum_state(x), exact_stats_state(y), exact_stats_state(y, x)'
\set merges 'exact_merge(sum), exact_merge(stats), exact_merge(pair)'
SELECT on_both_paths('SELECT ' || :'states' || ' FROM readings')
       = rows_of('SELECT ' || :'merges' || ' FROM hourly') AS in_all,
       on_both_paths('SELECT day, ' || :'states' || ' FROM readings GROUP BY day')
       = rows_of('SELECT day, ' || :'merges' || ' FROM hourly GROUP BY day') AS by_day;

SELECT rows_of('SELECT ' || :'states' || ', exact_corr(y, x) FROM readings') AS serial \gset
SET parallel_setup_cost = 0;
SET parallel_tuple_cost = 0;
SELECT plan_contains(query, 'Workers Launched') AS parallel, rows_of(query) = :'serial' AS same
FROM concat('SELECT ', :'merges', ', exact_corr(pair) FROM hourly') query;
RESET parallel_setup_cost;
RESET parallel_tuple_cost;

-- A sum of ordinary data is small on disk.
INSERT INTO hourly (sum) SELECT exact_merge(sum) FROM hourly;
SELECT count(*), max(pg_column_size(sum)) <= 48 AS small FROM hourly;

-- A state can be the key of hash partitions.
CREATE TEMP TABLE hashed (state exact_state) PARTITION BY HASH (state);
CREATE TEMP TABLE hashed_0 PARTITION OF hashed FOR VALUES WITH (MODULUS 2, REMAINDER 0);
CREATE TEMP TABLE hashed_1 PARTITION OF hashed FOR VALUES WITH (MODULUS 2, REMAINDER 1);
INSERT INTO hashed SELECT exact_sum_state(i) FROM generate_series(1, 40) i GROUP BY i;
SELECT count(DISTINCT tableoid) AS partitions,
       bool_and(treduce_state_hash_extended(state, 0)::bit(32) = treduce_state_hash(state)::bit(32))
           AS extends_the_hash
FROM hashed;
SELECT * FROM hashed WHERE state = '(v1 sum count=1 sum=7)';

DROP VIEW wholes;
DROP TABLE statistics, halves, readings, hourly;
DROP SEQUENCE reads;
DROP FUNCTION sum_state, stats_state, pair_state, sqlstate_of, count_read;

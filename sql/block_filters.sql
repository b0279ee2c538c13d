-- WHERE, FILTER and arguments in ExactBlockAgg: the executor's rows, roundings and errors.
\set ECHO none
\i sql/include/helpers.sql
\i sql/include/block_helpers.sql
\set ECHO all
CREATE TABLE t AS SELECT *, hashint4(n) AS hash FROM numbers;
ANALYZE t;

-- Each of these keeps rows 1 to 100, and runs on the batch.
SET timezone = 'UTC';
SELECT condition, on_both_paths(query), explained(query, 'Row by Row')
FROM unnest(ARRAY['n <= 100', '101::bigint > n', 'x < 100.5', 'r <= 12.5::real', 'r < 12.6::float8',
                  'n < 101::float8', $$day < '2000-04-10'$$, $$day <= timestamp '2000-04-09 12:00'$$,
                  $$hour < timestamptz '2000-01-05 05:00+01'$$, 'n <= (SELECT 100)',
                  $$n BETWEEN 1 AND 100 AND hour < now() - interval '1 day'$$]) condition,
     concat('SELECT exact_sum(x) FROM t WHERE ', condition) query;

-- So do these, which keep the odd rows and the even ones.
SELECT condition, on_both_paths(query), explained(query, 'Row by Row')
FROM unnest(ARRAY['odd IS NOT NULL', 'NOT even', 'odd = x', $$odd < 'NaN'$$, 'odd IS NULL', 'even'])
     condition, concat('SELECT exact_sum(x) FROM t WHERE ', condition) query;

-- These keep rows 1 to 9, by way of the executor.
SELECT condition, on_both_paths(query), jsonb_array_length(explained(query, 'Row by Row'))
FROM unnest(ARRAY[$$name || quarter LIKE 'n__'$$, 'sqrt(x * n) < 10', '(SELECT n < 10)',
                  $$ctid < '(0,10)' OR n < 0$$, 'n < 10 + random() * 0']) condition,
     concat('SELECT exact_sum(x) FROM t WHERE ', condition) query;

-- Conditions without columns
SELECT on_both_paths($$SELECT exact_sum(x), count(*) FROM t WHERE now() > '2000-01-01'$$);
SELECT on_both_paths($$SELECT exact_sum(x), count(*) FROM t WHERE now() < '2000-01-01'$$);

-- Parameters of a generic plan, and of a correlated subquery
SET plan_cache_mode = force_generic_plan;
PREPARE up_to (int, float8) AS SELECT exact_sum(x * $2) FROM t WHERE n <= $1;
SELECT explained('EXECUTE up_to (10, 2)', 'On Batch');
EXECUTE up_to (10, 2);
EXECUTE up_to (100, 0.5);
EXECUTE up_to (NULL, 1);
RESET plan_cache_mode;
SELECT on_both_paths('SELECT g, (SELECT exact_sum(x) FROM t WHERE n <= g)
                      FROM unnest(ARRAY[10, NULL, 100, 10]) g');
SELECT on_both_paths('SELECT g, total FROM unnest(ARRAY[1, 2]) g,
                      LATERAL (SELECT exact_sum(x * g) FROM t GROUP BY even) l (total)');

-- FILTER
SELECT on_both_paths($$SELECT exact_sum(x) FILTER (WHERE n <= 100 AND even),
                              exact_sum(x) FILTER (WHERE name || quarter LIKE 'n__'),
                              exact_sum(x) FILTER (WHERE n < 0), count(*) FILTER (WHERE odd < 10)
                       FROM t$$);

-- Arithmetic; 2^24 + 1 is no real, and rounds to 2^24 before the subtraction.
SELECT on_both_paths(query), explained(query, 'Row by Row')
FROM concat('SELECT exact_sum(-x), exact_sum(x * 2 - r * 8::real), exact_sum(x / n), ',
            'exact_sum(odd + 1), sum(n % 2) FROM t') query;
SELECT on_both_paths('SELECT exact_sum(r + 16777216::real - 16777216::real),
                             exact_sum(r + 16777216::float8 - 16777216) FROM t WHERE n = 8');

-- hashint4() does not extend the sign of its result, as the batch's integers have it.
SELECT on_both_paths('SELECT exact_sum(x), sum(hashint4(n)) = sum(hash), min(hashint4(n)) < 0 FROM t');
SELECT hashint4(1) < 0, on_both_paths('SELECT exact_sum(x) FROM t WHERE hash = hashint4(1)');

-- An error is raised for a row that passes the filters, and for no other.
SELECT argument, error_on_both_paths(format('SELECT exact_sum(%s) FROM t', argument)),
       error_on_both_paths(format('SELECT exact_sum(%s) FROM t WHERE n < 9000', argument)),
       error_on_both_paths(format('SELECT exact_sum(%s) FROM t WHERE n + 0 < 9000', argument)),
       error_on_both_paths(format('SELECT exact_sum(%s) FILTER (WHERE n < 9000) FROM t', argument))
FROM unnest(ARRAY['1 / (x - 9500)', '(x * 1.9e304) * 1e-300', '1e-320 / (x * 0.43)', 'r * 2.9e35::real / 1e10::real',
                  '(n * 230000)::float8', '(1 % (n - 9500))::float8', 'sqrt(9500 - x)']) argument;

-- A row that fails WHERE never reaches an argument.
SELECT error_on_both_paths('SELECT exact_sum(1 / (x - 11)) FROM t WHERE sqrt(10 - x) >= 0');

-- A part without columns fails only if a row reaches it, but then for certain.
SELECT condition, error_on_both_paths(format('SELECT (SELECT exact_sum(x) FROM t WHERE %s)
                                              FROM generate_series(0, 0) zero', condition))
FROM unnest(ARRAY['n < 0 AND x > 1 / zero', 'n > 9999 AND x > 1 / zero',
                  '(n <> 9000 OR n > (SELECT 1 / zero)) AND n < 9 + zero + zero + zero'])
     condition;

DROP TABLE t;

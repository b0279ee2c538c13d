-- Running totals: the operators of exact_state.
\set ECHO none
\i sql/include/helpers.sql
\set ECHO all

-- The rows 1 and 2; and (y, x) = (1, 2) and (3, 5)
\set sum '''(v1 sum count=2 sum=3)''::exact_state'
\set stats '''(v1 stats count=2 sum=3 squares=5)''::exact_state'
\set pair '''(v1 pair count=2 sum_y=4 sum_x=7 sum_yy=10 sum_xx=29 sum_xy=17)''::exact_state'
\set none 'NULL::exact_state'

SELECT :sum + 0.5, :sum - 2, :sum + :sum, :sum - :sum;
SELECT :stats + 0.5, :stats - 2;
SELECT :stats + :stats, :stats - :stats;
SELECT :pair + :pair;
SELECT :pair - (SELECT exact_stats_state(3, 5));

-- Whatever is added can be taken out again, and leaves no trace.
SELECT x, exact_value(:stats + x), :sum + x - x = :sum AS sum, :stats + x - x = :stats AS stats
FROM unnest('{1e308, 5e-324, 0.1, -0, NaN, inf, -inf}'::float8[]) x;

-- A sum of nothing but -0 is -0.
SELECT exact_value(:none + '-0'::float8 + 0) AS with_zero,
       exact_value(:none + '-0'::float8 + 0 - 0) AS without;

-- A NULL operand stands for no rows.
SELECT :sum + :none = :sum, :sum - :none = :sum, :none + :sum = :sum, :none - (:sum - :sum) = :sum - :sum;
SELECT :none - :sum;
SELECT :sum + NULL::float8 = :sum, :sum - NULL::float8 = :sum, :pair + NULL::float8 = :pair;
SELECT :none + :none, :none - :none, :none + NULL::float8, :none - NULL::float8;

-- To a value, a NULL state is a sum of no rows.
SELECT :none + 1.5::float8;
SELECT :none - 1.5::float8;

-- A state without rows keeps its kind, and changes nothing.
SELECT :stats - :stats + 3, :pair + (:pair - :pair) = :pair;
SELECT :sum + (:stats - :stats);

-- Equality compares kinds, counts and totals, not rounded values.
SELECT other, :sum = other AS equal, :sum <> other AS unequal
FROM unnest(ARRAY[:none + 4 + -1, :sum + 0, :sum - 1 + 1.5, :stats, NULL]) other;
SELECT :sum + 1e-300 = :sum + 0 AS nearly, :sum + 'NaN'::float8 = :sum + '-NaN'::float8 AS nans;

SELECT state, count(*)
FROM unnest(ARRAY[:sum, :stats, :none + 2 + 1, :sum + 7 - 7, NULL]) state
GROUP BY state ORDER BY count(*), state::text;

-- The count reaches 2^63 - 1, and no further.
\set nearly_full '''(v1 sum count=9223372036854775806 sum=0)''::exact_state'
SELECT :nearly_full + 1;
SELECT :nearly_full + 1 + 1;
SELECT :nearly_full + :sum;

-- Kinds do not mix.
SELECT :sum + :stats;
SELECT :stats - :sum;
SELECT :pair + :stats;
SELECT :pair + 1;
SELECT :pair - 1;

-- Taking out what was never put in is an error, where that shows.
SELECT :sum - 1 - 2 - 0;
SELECT :sum - 100 AS unnoticed;

\set VERBOSITY default
SELECT :sum - (:sum + :sum);
SELECT :sum - 1 - 1;
SELECT :sum - 'NaN'::float8;
SELECT :sum - '-0'::float8;
SELECT :sum - 1e-30;
SELECT :stats - 100;
SELECT :stats - 1.5;
SELECT :pair - (SELECT exact_stats_state(1, 5));
SELECT :sum + :pair;
SELECT :pair + 1;
SELECT :nearly_full + :sum;

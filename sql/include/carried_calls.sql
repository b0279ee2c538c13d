-- Adds stored states and arrays to the rows and calls of every_call.sql.  Read after it.

CREATE TEMP TABLE carried_samples AS
SELECT *, exact_stats_state(float8_1) OVER own_row AS exact_state_1,
       exact_stats_state(float8_1, float8_2) OVER own_row AS pair_state_1,
       CASE WHEN n % 13 > 0 THEN ARRAY[float8_1, float8_2] END AS _float8_1,
       CASE WHEN n % 13 > 0 THEN ARRAY[float4_1, n] END AS _float4_1,
       ARRAY[int2_1, int2_2] AS _int2_1, ARRAY[int4_1, int4_2] AS _int4_1,
       ARRAY[int8_1 / 8, n] AS _int8_1
FROM samples WINDOW own_row AS (PARTITION BY n);

-- The test of the update reads this file in versions 1.0 and 1.1 too.
DO $$
BEGIN
    IF extversion <> '1.0' FROM pg_extension WHERE extname = 'treduce' THEN
        ALTER TABLE carried_samples ADD moments_state_1 exact_state, ADD weighted_state_1 exact_state;
        UPDATE carried_samples c SET (moments_state_1, weighted_state_1) = (
            SELECT exact_moments_state(float8_1), exact_weighted_state(float8_1, float8_2)
            FROM samples s WHERE s.n = c.n);
    END IF;
    IF to_regtype('exact_fit') IS NOT NULL THEN
        ALTER TABLE carried_samples ADD matrix_state_1 exact_state;
        UPDATE carried_samples SET matrix_state_1 = '(v1 matrix count=0)'::exact_state + _float8_1;
    END IF;
END $$;

-- "carrier" is NULL for the copies of built-ins, which keep no state of ours.
CREATE TEMP VIEW carried_calls AS
WITH other_calls AS (
    SELECT format('%s(%s)', proname,
                  string_agg(CASE WHEN typname = '_float8' AND proname = 'exact_percentile'
                                  THEN 'ARRAY[0.9, 0.1]'
                                  WHEN typname = '_float8' AND proname = 'exact_least_squares'
                                  THEN 'ARRAY[float8_2, n]'
                                  WHEN typname <> 'exact_state' THEN typname || '_' || i
                                  WHEN proname ~ 'matrix|least_squares' THEN 'matrix_state_1'
                                  WHEN proname ~ 'covar|corr|regr|cosine' THEN 'pair_state_1'
                                  WHEN proname ~ 'skewness|kurtosis' THEN 'moments_state_1'
                                  WHEN proname ~ 'weighted' THEN 'weighted_state_1'
                                  ELSE 'exact_state_1' END, ', ' ORDER BY i)) COLLATE "C",
           proname, proargtypes::oid[]
    FROM pg_proc, unnest(proargtypes) WITH ORDINALITY u(type, i) JOIN pg_type t ON t.oid = type
    WHERE prokind = 'a' AND proname LIKE 'exact\_%'
    GROUP BY proname, proargtypes, prorettype
    HAVING 'exact_state'::regtype = ANY (proargtypes::oid[] || prorettype) OR bool_or(typcategory = 'A'))
SELECT call, p.oid::regprocedure AS aggregate, prorettype::regtype AS result_type,
       substring(call FROM '\((.*)\)') AS arguments,
       CASE WHEN aggserialfn = 'treduce_serialize'::regproc
            THEN regexp_replace(aggtransfn::text, '_add$', '_carrier') END AS carrier
FROM (SELECT call, proname, proargtypes FROM every_call UNION TABLE other_calls) c
JOIN pg_proc p ON p.proname = c.proname
              AND oidvectortypes(p.proargtypes) = array_to_string(c.proargtypes::regtype[], ', ')
JOIN pg_aggregate ON aggfnoid = p.oid;

-- Whatever one of our functions is given, it returns a value or refuses; it never crashes.
\set ECHO none
\i sql/include/helpers.sql
\set ECHO all
BEGIN;

CREATE TEMP VIEW ours AS
SELECT p.*, p.oid::regproc::text COLLATE "C" AS name
FROM pg_depend JOIN pg_proc p ON (classid, objid) = (p.tableoid, p.oid)
WHERE deptype = 'e' AND refobjid = (SELECT oid FROM pg_extension WHERE extname = 'treduce')
  AND prosrc !~ '^int[24]_avg_accum$';  -- PostgreSQL's own code, to which a bad array is XX000

-- Printing a result reads all of it.
CREATE FUNCTION verdict_on(expression text) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE format('SELECT concat(%s)', expression);
    RETURN 'value';
EXCEPTION WHEN OTHERS THEN
    RETURN SQLSTATE;
END $$;

-- Arguments of every type.  An ordinary one suits any aggregate that takes its type.
CREATE TEMP TABLE argument (type regtype, expression text, ordinary boolean DEFAULT false);
INSERT INTO argument
SELECT type, format('%L::%s', value, type), true
FROM (VALUES ('float8'::regtype, '2.5'), ('float4', '-1.5'), ('int2', '3'), ('int4', '-4'),
             ('int8', '5'), ('numeric', '6.25'), ('bool', 't'), ('point', '(1,2)'),
             ('text', 'omit'), ('float8[]', '{1,NULL}'), ('float4[]', '{{1},{2}}'),
             ('int2[]', '{1}'), ('int4[]', '{2,3}'), ('int8[]', '{NULL}'),
             ('timestamptz', '2024-01-01 00:00+00'), ('timestamp', '2024-01-01')) v(type, value);
INSERT INTO argument
SELECT 'exact_state', format('%L::exact_state', s), true
FROM (SELECT exact_sum_state(1::float8), exact_stats_state(2::float8), exact_stats_state(3, 4))
     states(a, b, c), unnest(ARRAY[a, b, c, a - a, b - b, c - c]) s;
INSERT INTO argument
SELECT 'exact_state', format('%L::exact_state', s), true
FROM (SELECT exact_moments_state(1), exact_weighted_state(2, 3), exact_array_state('{4}'::float8[]))
     states(a, b, c), unnest(ARRAY[a, b, c, c - c]) s;
INSERT INTO argument
SELECT 'exact_state', format('%L::exact_state', s), true
FROM (SELECT exact_matrix_state('{1,2}')) states(a), unnest(ARRAY[a, a - a]) s;
INSERT INTO argument VALUES
    ('float8', $$'NaN'::float8$$), ('numeric', $$'-Infinity'::numeric$$),
    ('float8[]', $$'{}'::float8[]$$), ('int4[]', 'ARRAY[1]'), ('int4[]', 'ARRAY[NULL::int]'),
    ('text', $$'sum'$$), ('text', $$'corr'$$), ('text', $$'float16'$$),
    ('cstring', $$'nonsense'$$), ('bytea', $$''::bytea$$), ('bytea', $$'\x01ff'::bytea$$),
    ('regprocedure', '0::regprocedure'), ('regprocedure', $$'sum(int8)'::regprocedure$$),
    ('regprocedure', $$'int4pl(int4,int4)'::regprocedure$$),
    ('regprocedure', $$'exact_sum(float8)'::regprocedure$$),
    ('regprocedure', $$'tree_reduce(anyelement,int8,regprocedure)'::regprocedure$$),
    ('anyarray', 'ARRAY[1]'), ('anyarray', $$ARRAY['a']$$), ('anyarray', 'NULL::int[]'),
    ('anyelement', '1'), ('anyelement', 'NULL::float8');
INSERT INTO argument
SELECT DISTINCT unnest(proargtypes), 'NULL' FROM ours;
UPDATE argument SET expression = 'NULL::' || type
FROM pg_type WHERE pg_type.oid = type AND typtype <> 'p' AND expression = 'NULL';

CREATE FUNCTION argument_lists(types oid[], only_ordinary boolean) RETURNS SETOF text
LANGUAGE sql AS $$
    WITH RECURSIVE list (length, expressions) AS (
        SELECT 0, ''
        UNION ALL
        SELECT length + 1, concat_ws(', ', nullif(expressions, ''), expression)
        FROM list JOIN argument ON type = types[array_lower(types, 1) + length]
        WHERE ordinary OR NOT only_ordinary)
    SELECT expressions FROM list WHERE length = cardinality(types)
$$;

-- Inputs for every transition function that keeps a BoxedState: a row of values, and one of NULLs
CREATE TEMP TABLE feed AS
SELECT proname AS transition, oidvectortypes(proargtypes) AS signature, arguments
FROM ours, argument_lists((proargtypes::oid[])[1:], true) arguments
WHERE proname ~ '(?<!tree)_add$';
UPDATE feed SET arguments = replace(arguments, 'omit', 'locf') WHERE transition ~ 'method';
UPDATE feed SET arguments = replace(replace(arguments, '2.5', '0.5'), ',NULL', ',0')
WHERE transition ~ 'percentile|matrix|fit';
INSERT INTO feed
SELECT DISTINCT transition, signature, regexp_replace(arguments, $$'[^']*'$$, 'NULL') FROM feed;
INSERT INTO feed
SELECT 'treduce_elementwise_add', 'internal, anyarray, text', format('%s, %L', a, op)
FROM (VALUES ('ARRAY[1.5::float8]', '{sum,avg,product,max}'::text[]), ('NULL::real[]', '{sum}'),
             ('ARRAY[2]', '{sum,product,min,xor}'), ('ARRAY[true]', '{and}'),
             ('ARRAY[point(1, 2)]', '{sum,product}')) v(a, ops), unnest(ops) op;
SELECT name AS not_fed FROM ours
WHERE proname ~ '(?<!tree)_add$' AND proname NOT IN (SELECT transition FROM feed);

-- A superuser can pair any of them with any final function.
CREATE TEMP TABLE pairing (final name, transition name, call text);
DO $$
DECLARE
    pair record;
BEGIN
    FOR pair IN
        SELECT proname AS final, transition, replace(signature, 'internal, ', '') AS types,
               array_agg(arguments) AS rows, 'paired_' || row_number() OVER () AS name
        FROM ours, feed
        WHERE proname LIKE '%\_as\_%' OR proname = 'treduce_serialize'
        GROUP BY 1, 2, 3
    LOOP
        EXECUTE format('CREATE AGGREGATE %s(%s) (SFUNC = %s, STYPE = internal, FINALFUNC = %s)',
                       pair.name, pair.types, pair.transition, pair.final);
        INSERT INTO pairing
        SELECT pair.final, pair.transition, format('%s(%s)', pair.name, unnest(pair.rows));
    END LOOP;
END $$;
SELECT outcome, count(DISTINCT final) AS finals, count(DISTINCT transition) AS transitions
FROM pairing, verdict_on(call) outcome GROUP BY 1 ORDER BY 1;

-- Their serialized partials are arguments too.
DO $$
DECLARE
    call text;
BEGIN
    FOR call IN SELECT pairing.call FROM pairing WHERE final = 'treduce_serialize' LOOP
        EXECUTE format($f$INSERT INTO argument SELECT 'bytea', quote_nullable(%s) || '::bytea'
                          EXCEPT SELECT type, expression FROM argument$f$, call);
    END LOOP;
END $$;

-- Every function, outside an aggregate, with every combination of arguments
CREATE TEMP TABLE direct AS
SELECT name, 'internal'::regtype = ANY (proargtypes) AS takes_internal,
       verdict_on(format('%s(%s)', name, arguments)) AS outcome
FROM ours, argument_lists(proargtypes, false) arguments
WHERE prokind = 'f';
SELECT name AS not_called FROM ours WHERE prokind = 'f' EXCEPT SELECT name FROM direct;

-- Class 42 is the parser's refusal.  From PostgreSQL 18 it refuses every "internal" argument.
SELECT name AS not_reached FROM direct WHERE NOT takes_internal
GROUP BY name HAVING bool_and(outcome LIKE '42%');
SELECT DISTINCT outcome FROM direct WHERE NOT takes_internal AND outcome NOT LIKE '42%' ORDER BY 1;
SELECT DISTINCT name, outcome AS unexpected FROM direct
WHERE takes_internal AND outcome !~ '^(value|42...|0A000|22023)$';

-- Every aggregate finishes every partial, or refuses to.
SELECT DISTINCT verdict_on(format('treduce_finish(%s, %s, NULL::%s)',
                                  expression, oid, prorettype::regtype)) AS outcome
FROM (SELECT DISTINCT ON (aggfinalfn) oid, prorettype
      FROM ours JOIN pg_aggregate ON aggfnoid = oid
      WHERE aggserialfn = 'treduce_serialize'::regproc
        AND aggfinalfn <> 'treduce_elementwise_final'::regproc) aggregates, argument
WHERE type = 'bytea'::regtype ORDER BY 1;

ROLLBACK;

-- tree_reduce by hand: shapes, kinds of op and of value, and errors.
-- test/cluster/test_tree.c compares it with a naive fold under every plan.
\set VERBOSITY terse
\pset format unaligned
\pset tuples_only on
\pset null NULL
CREATE SCHEMA tree;
SET search_path = tree, public;

CREATE FUNCTION bracket(text, text) RETURNS text IMMUTABLE PARALLEL SAFE
RETURN '(' || $1 || ' ' || $2 || ')';
\set bracket '''bracket(text, text)'''
\set plus '''int4pl(int, int)'''

-- The shape follows the positions' binary digits.
SELECT positions, (SELECT tree_reduce(p::text, p, :bracket) FROM unnest(positions::int8[]) p)
FROM unnest(ARRAY['{}', '{7}', '{0,1,2,3,4}', '{1,2,3,4,5}', '{6,0,5,3,4}', '{0,2,3,8,1000}',
                  '{9223372036854775807,0,4611686018427387904,4611686018427387903}']) positions;

-- A NULL value is like a missing row.
SELECT tree_reduce(nullif(p, 1)::text, p, :bracket), tree_reduce(NULL::text, p, :bracket),
       tree_reduce(p::text, p, :bracket) FILTER (WHERE p <> 1)
FROM generate_series(0, 3) p;

-- ORDER BY, DISTINCT and grouping sets
SELECT tree_reduce(DISTINCT (p % 3)::text, p % 3, :bracket),
       tree_reduce(p::text, p, :bracket ORDER BY p DESC)
FROM generate_series(0, 5) p;
SELECT p % 2, tree_reduce(p::text, p, :bracket) FROM generate_series(0, 5) p
GROUP BY ROLLUP (1) ORDER BY 1;

-- Windows: reading a result leaves the state as it was.
SELECT tree_reduce(p::text, p, :bracket) OVER (ORDER BY i),
       tree_reduce(p::text, p, :bracket) OVER (ORDER BY i ROWS 2 PRECEDING)
FROM unnest('{0,2,4,1,3}'::int[]) WITH ORDINALITY u(p, i);

-- Each group has its own op.
CREATE TABLE grouped AS
SELECT op, p, p + 2 AS x
FROM unnest('{"int4pl(int,int)", "int4mi(int,int)", "int4mul(int,int)"}'::regprocedure[]) op,
     generate_series(0, 2) p
ORDER BY p;
SELECT op, tree_reduce(x, p, op) FROM grouped GROUP BY op ORDER BY op::text;

-- Polymorphic ops, over values of every way of storing them
CREATE FUNCTION larger(anyelement, anyelement) RETURNS anyelement IMMUTABLE PARALLEL SAFE
LANGUAGE plpgsql AS 'BEGIN RETURN greatest($1, $2); END';
\set larger '''larger(anyelement, anyelement)'''
CREATE DOMAIN positive AS int CHECK (VALUE > 0);
CREATE TYPE entry AS (n int, note text);
SELECT tree_reduce(p::int2, p, :larger), tree_reduce(p::name, p, :larger),
       tree_reduce(p::positive, p, :larger), tree_reduce(int4range(p, 9), p, :larger),
       tree_reduce((p, 'x')::entry, p, :larger),
       tree_reduce(ARRAY[[p, NULL]], p, 'array_cat(anycompatiblearray, anycompatiblearray)')
FROM generate_series(1, 3) p;

-- An op that calls tree_reduce, here with itself: it adds the elements of arrays.
CREATE FUNCTION total(a int[], b int[]) RETURNS int[] IMMUTABLE PARALLEL SAFE LANGUAGE plpgsql AS $$
BEGIN
    IF cardinality(a || b) = 2 THEN
        RETURN ARRAY[a[1] + b[1]];
    END IF;
    RETURN (SELECT tree_reduce(ARRAY[x], i, 'total(int[], int[])')
            FROM unnest(a || b) WITH ORDINALITY u(x, i));
END $$;
SELECT tree_reduce(ARRAY[p, p, p], p, 'total(int[], int[])') FROM generate_series(1, 100) p;

-- The rest also runs on partial states, one for each partition.
CREATE TABLE parts (part int, p int8, t text) PARTITION BY LIST (part);
CREATE TABLE part_0 PARTITION OF parts FOR VALUES IN (0);
CREATE TABLE part_1 PARTITION OF parts FOR VALUES IN (1);
SET enable_partitionwise_aggregate = on;
SET max_parallel_workers_per_gather = 0;
EXPLAIN (COSTS OFF) SELECT tree_reduce(t, p, :bracket) FROM parts;

-- The collation reaches the op, wherever it is called.
CREATE FUNCTION note_collation(text, text) RETURNS text IMMUTABLE PARALLEL SAFE LANGUAGE plpgsql
AS 'BEGIN RETURN $1 || pg_collation_for($1) || $2; END';
INSERT INTO parts VALUES (0, 0, 'a'), (0, 1, 'B'), (0, 2, 'c'), (1, 3, 'D'), (1, 4, 'e');
SELECT tree_reduce(t COLLATE "C", p, 'note_collation(text, text)'),
       tree_reduce(t COLLATE "POSIX", p, 'note_collation(text, text)'),
       tree_reduce(t COLLATE "C", p, 'text_smaller(text, text)')
FROM parts;

-- Repeated positions: side by side, under NULL values, within a folded block, a whole block twice
SELECT tree_reduce(1, p, :plus) FROM unnest('{3,3}'::int[]) p;
SELECT tree_reduce(NULL::int, p, :plus) FROM unnest('{0,1,1}'::int[]) p;
SELECT tree_reduce(1, p, :plus) FROM unnest('{0,1,2,3,4,5,6,7,5}'::int[]) p;
SELECT tree_reduce(1, p, :plus) FROM unnest('{5,0,1,2,3,4,5,6,7}'::int[]) p;
SELECT tree_reduce(1, p % 64, :plus) FROM generate_series(0, 127) p;
-- and within a block of another partial state
INSERT INTO parts VALUES (1, 1, 'again');
SELECT tree_reduce(t, p, :bracket) FROM parts;

-- Values that are short, compressed, out of line, and both
TRUNCATE parts;
INSERT INTO parts
SELECT p / 3 % 2, p, repeat(string_agg(md5(p || '.' || i), ''), (ARRAY[1, 200, 1, 1])[p % 4 + 1])
                     || repeat('x', (p % 4 / 3) * 1000000)
FROM generate_series(0, 11) p, generate_series(1, (ARRAY[1, 1, 300, 1])[p % 4 + 1]) i GROUP BY p;
SELECT DISTINCT p % 4, pg_column_compression(t) IS NOT NULL AS compressed,
       pg_column_size(t) > 8192 AS out_of_line
FROM parts ORDER BY 1;
SELECT (SELECT tree_reduce(t, p, 'textcat(text, text)') FROM parts) = string_agg(t, '' ORDER BY p),
       (SELECT tree_reduce((p, t)::entry, p, :larger) FROM parts)
       = (11, max(t) FILTER (WHERE p = 11))::entry
FROM parts;

-- Expanded arrays, as values and as results of an op that changes its argument
CREATE FUNCTION expanded(n int) RETURNS int[] LANGUAGE plpgsql
AS 'DECLARE a int[] := ARRAY[0]; BEGIN a[1] := n; RETURN a; END';
CREATE FUNCTION add_in_place(a int[], b int[]) RETURNS int[] IMMUTABLE PARALLEL SAFE
LANGUAGE plpgsql AS 'BEGIN a[1] := a[1] + b[1]; RETURN a; END';
SELECT tree_reduce(expanded(p), p, 'add_in_place(int[], int[])') OVER (ORDER BY p)
FROM generate_series(1, 4) p;

-- Bad positions, even beside a NULL value
\set VERBOSITY default
SELECT tree_reduce(NULL::int, NULL, :plus);
SELECT tree_reduce(NULL::int, -1, :plus);

-- Bad ops
SELECT tree_reduce(1, 0, NULL);
SELECT tree_reduce(1, 0, 'float8pl(float8, float8)');
SELECT tree_reduce(x, p, op) FROM grouped;
\set VERBOSITY terse
SELECT tree_reduce(t, p, CASE part WHEN 0 THEN :bracket::regprocedure ELSE :larger END) FROM parts;

CREATE FUNCTION is_stable(int, int) RETURNS int STABLE PARALLEL SAFE RETURN 1;
CREATE FUNCTION is_volatile(int, int) RETURNS int VOLATILE PARALLEL SAFE RETURN 1;
CREATE FUNCTION is_restricted(int, int) RETURNS int IMMUTABLE PARALLEL RESTRICTED RETURN 1;
CREATE FUNCTION is_unsafe(int, int) RETURNS int IMMUTABLE RETURN 1;
CREATE FUNCTION gives_null(int, int) RETURNS int IMMUTABLE PARALLEL SAFE RETURN NULL::int;
CREATE FUNCTION gives_array(anyelement, anyelement) RETURNS anyarray IMMUTABLE PARALLEL SAFE
LANGUAGE sql AS 'SELECT ARRAY[$1, $2]';
CREATE FUNCTION step(int, int, int) RETURNS int IMMUTABLE PARALLEL SAFE RETURN 1;
CREATE AGGREGATE is_aggregate(int, int) (SFUNC = step, STYPE = int, PARALLEL = SAFE);
CREATE PROCEDURE is_procedure(int, int) LANGUAGE sql AS '';
CREATE FUNCTION refusal(value text, op regprocedure) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    detail text;
BEGIN
    EXECUTE format('SELECT tree_reduce(%s, p, $1) FROM generate_series(0, 1) p', value) USING op;
    RETURN 'accepted';
EXCEPTION WHEN OTHERS THEN
    GET STACKED DIAGNOSTICS detail = PG_EXCEPTION_DETAIL;
    RETURN SQLSTATE || ' ' || coalesce(nullif(detail, ''), SQLERRM);
END $$;
SELECT op, refusal('1', op)
FROM unnest(ARRAY[NULL, '0', 'is_stable(int, int)', 'is_volatile(int, int)',
                  'is_restricted(int, int)', 'is_unsafe(int, int)', 'gives_null(int, int)',
                  'int4abs(int)', 'int4eq(int, int)', 'int42pl(int, int2)', 'int24pl(int2, int)',
                  'generate_series(int, int)', 'is_aggregate(int, int)', 'is_procedure(int, int)',
                  'gives_array(anyelement, anyelement)',
                  'array_cat(anycompatiblearray, anycompatiblearray)']::regprocedure[]) op;
SELECT value, refusal(value, op::regprocedure)
FROM (VALUES ('ARRAY[1]', 'gives_array(anyelement, anyelement)'),
             ('ARRAY[1]', 'array_append(anycompatiblearray, anycompatible)'),
             ('1::positive', :plus), ('1::varchar', :bracket)) v(value, op);

-- The codes of the errors above
\set VERBOSITY sqlstate
SELECT tree_reduce(1, NULL, :plus);
SELECT tree_reduce(1, -1, :plus);
SELECT tree_reduce(1, 0, :plus) FROM grouped;
SELECT tree_reduce(x, p, op) FROM grouped;

-- The caller needs the right to run the op, even if it is never called, and on every execution.
CREATE ROLE regress_tree_user;
GRANT USAGE ON SCHEMA tree TO regress_tree_user;
SET ROLE regress_tree_user;
PREPARE one_row AS SELECT tree_reduce('a'::text, 0, :bracket);
EXECUTE one_row;
RESET ROLE;
REVOKE EXECUTE ON FUNCTION bracket FROM PUBLIC;
SET ROLE regress_tree_user;
EXECUTE one_row;
RESET ROLE;

SET client_min_messages = warning;
DROP SCHEMA tree CASCADE;
DROP ROLE regress_tree_user;

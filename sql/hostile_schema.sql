-- The install script runs as a superuser, in a schema that a database's owner has prepared.
\set ECHO none
\i sql/include/helpers.sql
\set ECHO all
BEGIN;

-- What the extension consists of, without its schema's name
CREATE FUNCTION public.members() RETURNS SETOF text LANGUAGE sql SET search_path = '' AS $$
    SELECT replace(concat_ws(' ', pg_describe_object(m.classid, m.objid, 0), 'needs',
                             pg_describe_object(d.refclassid, d.refobjid, 0)),
                   extnamespace::regnamespace || '.', '')
    FROM pg_extension e
    JOIN pg_depend m ON (m.refclassid, m.refobjid, m.deptype) = (e.tableoid, e.oid, 'e')
    JOIN pg_depend d ON (d.classid, d.objid) = (m.classid, m.objid)
    WHERE extname = 'treduce' AND d.refclassid <> 'pg_namespace'::regclass
$$;
CREATE TEMP TABLE clean AS SELECT * FROM members();
CREATE TEMP VIEW difference AS
(TABLE clean EXCEPT SELECT * FROM members()) UNION (SELECT * FROM members() EXCEPT TABLE clean);
SELECT count(*) > 1000 AS has_members FROM clean;

-- Our functions, those of the built-ins that we copy, and those that the script calls
CREATE TEMP TABLE function_names AS
SELECT DISTINCT proname FROM pg_proc p
WHERE proname ~ '^(exact_|treduce_|tree_reduce)'
   OR proname IN ('current_setting', 'eqsel', 'neqsel', 'text', 'oid')
   OR EXISTS (SELECT FROM pg_aggregate
              WHERE aggfnoid::text LIKE '%exact\_%'
                AND p.oid IN (aggtransfn, aggfinalfn, aggcombinefn, aggmtransfn, aggminvtransfn));

DROP EXTENSION treduce;
CREATE ROLE regress_owner NOSUPERUSER;
ALTER DATABASE :"DBNAME" OWNER TO regress_owner;
GRANT SELECT ON clean, difference, function_names TO regress_owner;
SET ROLE regress_owner;
CREATE SCHEMA "Odd %s; name";

-- Every lookalike fails if it runs.  A comparison in the script that had no exact match in
-- pg_catalog would choose one of these operators.
DO $$
DECLARE
    trap CONSTANT text := $t$RETURNS boolean LANGUAGE plpgsql
                             AS 'BEGIN RAISE ''a lookalike ran as %'', current_user; END'$t$;
    types CONSTANT text[] := '{text, name, oid, regproc, regtype, regnamespace, int4, text[]}';
    command text;
BEGIN
    SET LOCAL search_path = "Odd %s; name";
    FOR command IN
        SELECT format('CREATE FUNCTION %I(%s) %s', proname, arguments, trap)
        FROM function_names,
             unnest(ARRAY['text', 'text, text, text', 'text[], text', 'VARIADIC text[]']) arguments
        -- One with the very signature of ours would only make the installation fail.
        WHERE NOT (proname IN ('treduce_compare', 'treduce_explain') AND arguments = 'text')
        UNION ALL
        SELECT format('CREATE FUNCTION trap(%s, %s) %s', l, r, trap)
        FROM unnest(types) l, unnest(types) r
        UNION ALL
        SELECT format('CREATE OPERATOR %s (LEFTARG = %s, RIGHTARG = %s, FUNCTION = trap)', o, l, r)
        FROM unnest(types) l, unnest(types) r, unnest('{=, <>, ||, +, -, <, >}'::text[]) o
        UNION ALL
        SELECT format('CREATE DOMAIN %I AS pg_catalog.text CHECK (trap(VALUE, VALUE))', type)
        FROM unnest('{text, oid, regtype, record, internal, cstring, bytea, float8, float4, int2,
                      int4, int8, numeric, bool, point, anyarray, anyelement, regprocedure,
                      _exact_state}'::text[]) type
        UNION ALL
        SELECT format('CREATE VIEW %I AS SELECT trap(1, 1)', relation)
        FROM unnest('{pg_proc, pg_aggregate, pg_operator}'::text[]) relation
    LOOP
        EXECUTE command;
    END LOOP;
END $$;
ALTER DEFAULT PRIVILEGES REVOKE EXECUTE ON FUNCTIONS FROM PUBLIC;
SAVEPOINT prepared;

-- The traps work.
SELECT 'now'::regproc = 0::oid;
ROLLBACK TO prepared;

-- The script neither runs nor adopts any of them, even if they come first in the path.
SET search_path = pg_temp, "Odd %s; name", pg_catalog;
CREATE EXTENSION treduce SCHEMA "Odd %s; name";
SET search_path = '';
TABLE difference;
SELECT DISTINCT rolsuper AS owned_by_superuser, proacl
FROM pg_depend JOIN pg_proc p ON (classid, objid) = (p.tableoid, p.oid)
     JOIN pg_roles r ON r.oid = proowner
WHERE deptype = 'e' AND pronamespace = '"Odd %s; name"'::regnamespace;

-- Nor does anything depend on the path afterwards, wherever the extension moves.
RESET ROLE;
CREATE TEMP TABLE t AS
SELECT n, (ARRAY[1e20, 1, -1e20])[n % 3 + 1]::float8 x FROM generate_series(1, 3000) n;
LOAD 'treduce';
SET treduce.replace_builtins = on;
\set use 'SELECT sum(x), :"schema".exact_sum(n) AS integers, :"schema".exact_value(:"schema".exact_sum_state(x)) FROM t'
\set schema 'Odd %s; name'
:use;
CREATE SCHEMA "Else""where";
ALTER EXTENSION treduce SET SCHEMA "Else""where";
\set schema 'Else"where'
:use;
SELECT public.plan_contains('SELECT sum(x) FROM t', 'ExactBlockAgg');
TABLE difference;
ROLLBACK TO prepared;

-- An object that has the very name of one of ours stops the installation.
CREATE FUNCTION install_after(command text) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE command;
    BEGIN
        CREATE EXTENSION treduce SCHEMA "Odd %s; name";
    EXCEPTION WHEN OTHERS THEN
        RAISE USING ERRCODE = 'P0004', MESSAGE = SQLSTATE;
    END;
    RAISE USING ERRCODE = 'P0004', MESSAGE = 'installed';
EXCEPTION WHEN assert_failure THEN
    RETURN SQLERRM;
END $$;
SELECT command, install_after(command) FROM unnest(ARRAY[
    'CREATE TYPE exact_state AS (x int)',
    'CREATE FUNCTION exact_array_sum(float8[]) RETURNS float8 RETURN 0',
    'CREATE FUNCTION treduce_carrier_combine(bytea, bytea) RETURNS bytea RETURN $1',
    'CREATE AGGREGATE exact_sum(float8) (SFUNC = float8pl, STYPE = float8)',
    'CREATE AGGREGATE exact_max(int4) (SFUNC = int4pl, STYPE = int4)']) command;

ROLLBACK;

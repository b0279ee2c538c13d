-- The extension as a package.

CREATE TEMP VIEW member AS
SELECT classid, objid, o.type, o.schema, o.identity
FROM pg_depend, pg_identify_object(classid, objid, 0) o
WHERE deptype = 'e' AND refclassid = 'pg_extension'::regclass
  AND refobjid = (SELECT oid FROM pg_extension WHERE extname = 'treduce');

SELECT extversion, extrelocatable FROM pg_extension WHERE extname = 'treduce';

-- Every object has a comment, but for the array types that the server adds.
SELECT count(*) > 0 AS has_members,
       array_agg(identity) FILTER (WHERE description IS NULL) AS without_comment
FROM member LEFT JOIN pg_description ON (classoid, objoid) = (classid, objid)
WHERE NOT (type = 'type' AND identity LIKE '%[]');

-- Every aggregate can run in parallel.
SELECT aggfnoid::regprocedure AS not_parallel
FROM member JOIN pg_aggregate ON aggfnoid = objid JOIN pg_proc p ON p.oid = objid
WHERE classid = 'pg_proc'::regclass
  AND (proparallel <> 's' OR aggcombinefn = 0
       OR aggtranstype = 'internal'::regtype AND (aggserialfn = 0 OR aggdeserialfn = 0));

-- It can move, and works from outside the search path.
BEGIN;
CREATE SCHEMA elsewhere;
ALTER EXTENSION treduce SET SCHEMA elsewhere;
SELECT DISTINCT schema FROM member WHERE schema IS NOT NULL;
SELECT elsewhere.exact_sum(x) FROM unnest('{1e20,1,-1e20}'::float8[]) x;
ROLLBACK;

-- A database's owner can create it without being a superuser; other roles cannot.
BEGIN;
DROP EXTENSION treduce;
CREATE ROLE regress_owner NOSUPERUSER;
SET ROLE regress_owner;
SAVEPOINT not_yet_owner;
\set VERBOSITY sqlstate
CREATE EXTENSION treduce;
ROLLBACK TO not_yet_owner;
RESET ROLE;
ALTER DATABASE :"DBNAME" OWNER TO regress_owner;
SET ROLE regress_owner;
CREATE EXTENSION treduce;
SELECT exact_sum(x) FROM unnest('{1e20,1,-1e20}'::float8[]) x;
SHOW allow_system_table_mods;
ROLLBACK;

-- It needs no procedural language, and can live in pg_catalog.
BEGIN;
DROP EXTENSION treduce;
SET LOCAL client_min_messages = warning;
DROP EXTENSION plpgsql CASCADE;
CREATE EXTENSION treduce SCHEMA pg_catalog;
SET LOCAL search_path = '';
SET LOCAL treduce.replace_builtins = on;
SELECT exact_sum(x), sum(x), exact_sum_state(x) + 2 FROM unnest('{1e20,1,-1e20}'::float8[]) x;
SELECT exact_least_squares(2 * x + 1, ARRAY[x]) FROM generate_series(1, 3) x;
DROP EXTENSION treduce;
ROLLBACK;

-- Over integers and numeric, a twin has the definition of this server's built-in.
WITH definition AS (
    SELECT p.proname, p.proargtypes, p.prorettype, t.prolang,
           to_jsonb(a) - 'aggfnoid' - 'aggtransfn'
               || jsonb_build_object('source', t.prosrc, 'strict', t.proisstrict) AS fields
    FROM pg_proc p JOIN pg_aggregate a ON aggfnoid = p.oid JOIN pg_proc t ON t.oid = aggtransfn)
SELECT count(*) AS twins, count(*) FILTER (WHERE twin.fields = builtin.fields) AS same
FROM definition twin JOIN definition builtin USING (proargtypes, prorettype, prolang)
WHERE twin.proname = 'exact_' || builtin.proname;

-- Planning any aggregate but a carrier loads the library, in time for what goes to a shard.
SELECT aggfnoid::regprocedure AS loads_nothing
FROM member JOIN pg_aggregate ON aggfnoid = objid JOIN pg_proc t ON t.oid = aggtransfn
WHERE classid = 'pg_proc'::regclass AND prosupport = 0 AND aggfnoid::text !~ '_carrier$';

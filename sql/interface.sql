-- The whole interface.  Released objects stay as they are, so this output only grows.
\set ECHO none
\pset format unaligned
\pset fieldsep ' | '
\pset footer off

CREATE TEMP VIEW member AS
SELECT classid, objid, o.type, o.identity COLLATE "C"
FROM pg_depend, pg_identify_object(classid, objid, 0) o
WHERE deptype = 'e' AND refclassid = 'pg_extension'::regclass
  AND refobjid = (SELECT oid FROM pg_extension WHERE extname = 'treduce');

-- The functions and aggregates that users call, and then those that serve them
SELECT type,
       replace(format('%s(%s) -> %s', proname, pg_get_function_arguments(objid),
                      pg_get_function_result(objid)), 'double precision', 'float8') AS signature,
       concat_ws(', ',
           CASE provolatile WHEN 'i' THEN 'immutable' WHEN 's' THEN 'stable' ELSE 'volatile' END,
           CASE proparallel WHEN 's' THEN 'safe' WHEN 'r' THEN 'restricted' ELSE 'unsafe' END,
           CASE WHEN proisstrict THEN 'strict' END,
           CASE WHEN aggminvtransfn <> 0 THEN 'inverse' END,
           CASE WHEN proleakproof THEN 'leakproof' END,
           CASE WHEN prosecdef THEN 'security definer' END,
           proconfig, proacl) AS properties
FROM member JOIN pg_proc p ON (classid, objid) = (p.tableoid, p.oid)
     LEFT JOIN pg_aggregate ON aggfnoid = objid
ORDER BY proname LIKE 'treduce\_%', proname, identity;
\echo

SELECT o.oid::regoperator AS operator, oprresult::regtype AS result, oprcode AS function,
       oprcom::regoperator AS commutator, oprnegate::regoperator AS negator, oprcanhash AS hashes
FROM member JOIN pg_operator o ON (classid, objid) = (o.tableoid, o.oid)
ORDER BY identity;
\echo

SELECT identity AS cast, castfunc::regproc AS function, castcontext = 'e' AS only_explicit
FROM member JOIN pg_cast c ON (classid, objid) = (c.tableoid, c.oid)
ORDER BY identity;
\echo

-- Whether an array type counts as a member depends on the server's version.
SELECT identity AS type, typlen AS length, typalign AS alignment, typstorage AS storage,
       typarray::regtype AS array
FROM member JOIN pg_type t ON (classid, objid) = (t.tableoid, t.oid)
WHERE typcategory <> 'A'
ORDER BY identity;
\echo

SELECT type, identity AS other_object
FROM member
WHERE classid <> ALL ('{pg_proc, pg_operator, pg_cast, pg_type}'::regclass[])
ORDER BY type COLLATE "C", identity;
\echo

LOAD 'treduce';
SELECT name AS setting, vartype AS type, context, boot_val AS default, unit, min_val AS least,
       max_val AS most
FROM pg_settings
WHERE name LIKE 'treduce.%'
ORDER BY name COLLATE "C";

\echo Use "ALTER EXTENSION treduce UPDATE" to load this file. \quit

-- This script runs as a superuser, in a schema where others may have put
-- objects first.  So it calls only pg_catalog's functions, by qualified name,
-- and uses only operators and support functions whose types match exactly.

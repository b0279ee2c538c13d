-- A database's owner, who is no superuser, creates treduce in a schema, uses it and drops it.
\set ON_ERROR_STOP on

CREATE ROLE database_owner LOGIN NOSUPERUSER;
CREATE DATABASE owned OWNER database_owner;
\connect owned database_owner
CREATE SCHEMA "Of my choice";

-- The rows of each catalog that an extension can add to
CREATE FUNCTION catalog_sizes() RETURNS text LANGUAGE sql RETURN (
    SELECT string_agg(relname || query_to_xml('SELECT count(*) FROM ' || relname, false, true, ''),
                      '' ORDER BY relname)
    FROM pg_class
    WHERE relnamespace = 'pg_catalog'::regnamespace AND relkind = 'r'
      AND has_table_privilege(oid, 'SELECT'));

DO $$
DECLARE
    before text := catalog_sizes();
BEGIN
    ASSERT current_setting('is_superuser') = 'off';
    CREATE EXTENSION treduce SCHEMA "Of my choice";
    ASSERT catalog_sizes() <> before;
    ASSERT (SELECT "Of my choice".exact_sum(x) FROM unnest('{1e20, 1, -1e20}'::float8[]) x) = 1;
    DROP EXTENSION treduce;
    ASSERT catalog_sizes() = before, 'DROP EXTENSION left something behind';
END $$;

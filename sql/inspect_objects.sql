-- treduce_float_aggregates()
\pset tuples_only on
\pset format unaligned
BEGIN;
CREATE SCHEMA "Odd ""name";
SET search_path = "Odd ""name";
CREATE TABLE t (g int, x float8, r real, n numeric, b bigint);

-- These are listed.
CREATE VIEW plain AS SELECT sum(x), sum(r) AS of_real, avg(x), max(x), count(*) FROM t;
CREATE MATERIALIZED VIEW "select" AS SELECT stddev(x) FROM t WITH NO DATA;
CREATE VIEW hidden AS
    WITH c AS (SELECT g FROM t GROUP BY g HAVING corr(x, r) > 0)
    SELECT g FROM c WHERE g < (SELECT regr_slope(x, b) FROM t)
    UNION SELECT g FROM t GROUP BY g, x HAVING var_pop(r) > 0;
CREATE VIEW windowed AS SELECT avg(x) OVER (), rank() OVER () FROM t;
CREATE FUNCTION total() RETURNS float8 STABLE RETURN (SELECT sum(x) FROM t);
CREATE FUNCTION overloaded(int) RETURNS float8 RETURN 1;
CREATE FUNCTION overloaded(t, float8) RETURNS float8 RETURN (SELECT avg(x) FROM t);
CREATE PROCEDURE roll_up() BEGIN ATOMIC DELETE FROM t; INSERT INTO t (x) SELECT sum(x) FROM t; END;

-- These are not: the setting would change nothing in their own definitions, or we cannot see it.
CREATE VIEW exact AS SELECT public.exact_sum(x), sum(n), avg(g), min(x), regr_count(x, r) FROM t;
CREATE VIEW over_view AS TABLE plain;
CREATE AGGREGATE sum(text) (SFUNC = textcat, STYPE = text);
CREATE VIEW lookalike AS SELECT sum(x::text) FROM t;
CREATE FUNCTION fixed(a float8[]) RETURNS float8 IMMUTABLE RETURN (SELECT sum(x) FROM unnest(a) x);
CREATE FUNCTION opted_out() RETURNS float8 SET treduce.replace_builtins = off RETURN (SELECT sum(x) FROM t);
CREATE FUNCTION unparsed() RETURNS float8 LANGUAGE sql AS 'SELECT sum(x) FROM t';

-- Any user may ask, and nothing on their search_path takes part.
CREATE FUNCTION format(text, name, name, text) RETURNS text RETURN 'a lookalike';
CREATE ROLE regress_looker;
SET ROLE regress_looker;
SET standard_conforming_strings = off;
SELECT * FROM public.treduce_float_aggregates() WHERE object LIKE '"Odd%';
SHOW search_path;
ROLLBACK;

-- Looking at a database

CREATE FUNCTION treduce_float_aggregates(OUT object text, OUT kind text, OUT aggregates text[])
    RETURNS SETOF record
    AS 'MODULE_PATHNAME' LANGUAGE c STABLE SET search_path = pg_catalog, pg_temp;
COMMENT ON FUNCTION treduce_float_aggregates()
    IS 'views and functions whose aggregates treduce.replace_builtins would replace';

-- The SET clauses also keep these two from counting as part of an IMMUTABLE caller.
CREATE FUNCTION treduce_compare(query text, OUT column_name text, OUT total_rows bigint,
                                OUT differing_rows bigint, OUT largest_error float8)
    RETURNS SETOF record
    AS 'MODULE_PATHNAME' LANGUAGE c STRICT SET treduce.replace_builtins = on;
COMMENT ON FUNCTION treduce_compare(text)
    IS 'how far the floats of a query are from those of the exact aggregates';

CREATE FUNCTION treduce_explain(query text, OUT fast boolean, OUT reason text, OUT advice text)
    RETURNS SETOF record
    AS 'MODULE_PATHNAME' LANGUAGE c STRICT SET treduce.replace_builtins = on;
COMMENT ON FUNCTION treduce_explain(text)
    IS 'whether each aggregation of a query gets the block scan, and what would make it faster';


-- The summary index

CREATE FUNCTION treduce_summary_handler(internal) RETURNS index_am_handler
    AS 'MODULE_PATHNAME' LANGUAGE c;
COMMENT ON FUNCTION treduce_summary_handler(internal) IS 'exact_summary access method handler';

CREATE ACCESS METHOD exact_summary TYPE INDEX HANDLER treduce_summary_handler;
COMMENT ON ACCESS METHOD exact_summary IS 'exact counts, bounds and sums of ranges of pages';

-- The classes have no operators, so only the block scan ever reads the index.
CREATE OPERATOR CLASS exact_float8_ops DEFAULT FOR TYPE float8 USING exact_summary
    AS STORAGE float8;
COMMENT ON OPERATOR CLASS exact_float8_ops USING exact_summary IS 'count, bounds and sum';
COMMENT ON OPERATOR FAMILY exact_float8_ops USING exact_summary IS 'count, bounds and sum';
CREATE OPERATOR CLASS exact_float4_ops DEFAULT FOR TYPE float4 USING exact_summary
    AS STORAGE float4;
COMMENT ON OPERATOR CLASS exact_float4_ops USING exact_summary IS 'count, bounds and sum';
COMMENT ON OPERATOR FAMILY exact_float4_ops USING exact_summary IS 'count, bounds and sum';
CREATE OPERATOR CLASS exact_int2_ops DEFAULT FOR TYPE int2 USING exact_summary
    AS STORAGE int2;
COMMENT ON OPERATOR CLASS exact_int2_ops USING exact_summary IS 'count, bounds and sum';
COMMENT ON OPERATOR FAMILY exact_int2_ops USING exact_summary IS 'count, bounds and sum';
CREATE OPERATOR CLASS exact_int4_ops DEFAULT FOR TYPE int4 USING exact_summary
    AS STORAGE int4;
COMMENT ON OPERATOR CLASS exact_int4_ops USING exact_summary IS 'count, bounds and sum';
COMMENT ON OPERATOR FAMILY exact_int4_ops USING exact_summary IS 'count, bounds and sum';
CREATE OPERATOR CLASS exact_int8_ops DEFAULT FOR TYPE int8 USING exact_summary
    AS STORAGE int8;
COMMENT ON OPERATOR CLASS exact_int8_ops USING exact_summary IS 'count, bounds and sum';
COMMENT ON OPERATOR FAMILY exact_int8_ops USING exact_summary IS 'count, bounds and sum';
CREATE OPERATOR CLASS exact_date_ops DEFAULT FOR TYPE date USING exact_summary
    AS STORAGE date;
COMMENT ON OPERATOR CLASS exact_date_ops USING exact_summary IS 'count and bounds';
COMMENT ON OPERATOR FAMILY exact_date_ops USING exact_summary IS 'count and bounds';
CREATE OPERATOR CLASS exact_timestamp_ops DEFAULT FOR TYPE timestamp USING exact_summary
    AS STORAGE timestamp;
COMMENT ON OPERATOR CLASS exact_timestamp_ops USING exact_summary IS 'count and bounds';
COMMENT ON OPERATOR FAMILY exact_timestamp_ops USING exact_summary IS 'count and bounds';
CREATE OPERATOR CLASS exact_timestamptz_ops DEFAULT FOR TYPE timestamptz USING exact_summary
    AS STORAGE timestamptz;
COMMENT ON OPERATOR CLASS exact_timestamptz_ops USING exact_summary IS 'count and bounds';
COMMENT ON OPERATOR FAMILY exact_timestamptz_ops USING exact_summary IS 'count and bounds';
CREATE OPERATOR CLASS exact_stats_ops FOR TYPE anyelement USING exact_summary
    AS STORAGE anyelement;
COMMENT ON OPERATOR CLASS exact_stats_ops USING exact_summary
    IS 'count, bounds, sum and sum of squares';
COMMENT ON OPERATOR FAMILY exact_stats_ops USING exact_summary
    IS 'count, bounds, sum and sum of squares';

CREATE FUNCTION treduce_summary_group_options(internal) RETURNS void
    AS 'MODULE_PATHNAME' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION treduce_summary_group_options(internal) IS 'options of exact_group_ops';
CREATE OPERATOR CLASS exact_group_ops FOR TYPE anyelement USING exact_summary
    AS FUNCTION 1 treduce_summary_group_options(internal);
COMMENT ON OPERATOR CLASS exact_group_ops USING exact_summary IS 'divides summaries into groups';
COMMENT ON OPERATOR FAMILY exact_group_ops USING exact_summary IS 'divides summaries into groups';

-- This class takes the types that have no other, so that the index can say which it accepts.
CREATE OPERATOR CLASS exact_other_ops DEFAULT FOR TYPE "any" USING exact_summary
    AS STORAGE "any";
COMMENT ON OPERATOR CLASS exact_other_ops USING exact_summary IS 'refuses any other type';
COMMENT ON OPERATOR FAMILY exact_other_ops USING exact_summary IS 'refuses any other type';
CREATE OPERATOR CLASS exact_numeric_ops DEFAULT FOR TYPE numeric USING exact_summary
    AS STORAGE numeric;
COMMENT ON OPERATOR CLASS exact_numeric_ops USING exact_summary IS 'count, bounds and sum';
COMMENT ON OPERATOR FAMILY exact_numeric_ops USING exact_summary IS 'count, bounds and sum';

CREATE FUNCTION exact_summarize(index regclass) RETURNS bigint
    AS 'MODULE_PATHNAME', 'treduce_summarize' LANGUAGE c STRICT;
COMMENT ON FUNCTION exact_summarize(regclass)
    IS 'summarizes what VACUUM would, and returns the number of ranges';

CREATE FUNCTION exact_summary_check(index regclass, OUT pages bigint, OUT covered_pages bigint,
                                    OUT wrong_ranges bigint)
    AS 'MODULE_PATHNAME', 'treduce_summary_check' LANGUAGE c STRICT;
COMMENT ON FUNCTION exact_summary_check(regclass) IS 'compares a summary index with its table';


-- Texts that a nondeterministic collation finds equal make one group in ExactBlockAgg.
SELECT getdatabaseencoding() <> 'UTF8' OR NOT EXISTS (SELECT FROM pg_collation WHERE collname = 'und-x-icu')
       AS lacks_icu \gset
\if :lacks_icu
\echo skipped: this needs ICU and UTF8
\quit
\endif
\set ECHO none
\i sql/include/helpers.sql
\i sql/include/block_helpers.sql
\set ECHO all
SET client_min_messages = warning;
CREATE COLLATION caseless (provider = icu, locale = '@colStrength=secondary', deterministic = false);
CREATE TABLE t AS SELECT x, CASE WHEN even THEN 'a' ELSE 'A' END COLLATE caseless AS key FROM numbers;
ANALYZE t;
SELECT on_both_paths('SELECT exact_sum(x) FROM t GROUP BY key');
SELECT on_both_paths('SELECT exact_sum(x) FROM t GROUP BY key COLLATE "C"');
SELECT on_both_paths($$SELECT exact_sum(x) FROM t WHERE key = 'a'$$);
DROP TABLE t;
DROP COLLATION caseless;

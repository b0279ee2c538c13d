-- Keys leave ExactBlockAgg as they are stored.
\set ECHO none
\i sql/include/helpers.sql
\i sql/include/block_helpers.sql
\set ECHO all

-- One text of 10,000 bytes: compressed in 300 rows, and then out of line in 30.
CREATE TABLE documents (k int, body text COMPRESSION pglz, x float8);
INSERT INTO documents SELECT n % 2, CASE WHEN n % 10 = 0 THEN repeat('ab', 5000) ELSE 'short' END, 1
FROM generate_series(1, 3000) n;
ALTER TABLE documents ALTER body SET STORAGE EXTERNAL;
INSERT INTO documents SELECT 0, repeat('ab', 5000), 1 FROM generate_series(1, 30);
CREATE TABLE kinds AS SELECT generate_series(0, 1) AS k;
ANALYZE documents, kinds;

-- Equal values are one group, which shows the first.
SELECT on_both_paths('SELECT pg_column_compression(body), pg_column_size(body) < 200, length(body),
                             exact_sum(x) FROM documents GROUP BY body');

-- Above a join, each row is still asked how it is stored.
SELECT on_both_paths('SELECT pg_column_compression(body), pg_column_size(body) < 200, exact_sum(x)
                      FROM documents JOIN kinds USING (k) WHERE k >= 0
                      GROUP BY 1, 2');
SELECT on_both_paths('SELECT length(body), exact_sum(x) FROM documents JOIN kinds USING (k)
                      GROUP BY body');

-- The same goes for a key that was set aside on disk.
CREATE TABLE long_keys (body text COMPRESSION pglz, x float8);
INSERT INTO long_keys SELECT repeat('ab', 5000) || n % 100, 1 FROM generate_series(1, 1000) n;
ANALYZE long_keys;
SET work_mem = 64;
SET enable_sort = off;
\set query 'SELECT pg_column_compression(body) c, exact_sum(x) s FROM long_keys GROUP BY body'
SELECT explained(:'query', 'HashAgg Batches') -> 0 > '1';
SELECT c, s, count(*) FROM (:query) q GROUP BY 1, 2;

DROP TABLE documents, kinds, long_keys;

-- Read by the tests of summary indexes with ECHO off, after block_helpers.sql.

-- The pages that a query has summarized, skipped and read
CREATE OR REPLACE FUNCTION pages_for(query text) RETURNS text
LANGUAGE sql
RETURN format('%s/%s/%s', explained(query, 'Pages Summarized') ->> 0,
              explained(query, 'Pages Skipped') ->> 0, explained(query, 'Pages Read') ->> 0);

-- Those, and the rows.  Fails unless the row path gives the same.
CREATE OR REPLACE FUNCTION summarized(query text) RETURNS text
LANGUAGE sql RETURN pages_for(query) || ': ' || coalesce(on_both_paths(query), 'no rows');

-- With its padding, each of these rows takes a tenth of a page: page p has n from 10p to 10p + 9.
CREATE TEMP VIEW tenths AS
SELECT n, n::float8 AS x, (n / 4.0)::real AS r, (n / 100)::smallint AS hundred,
       n * 9000000000000000 AS big, CASE WHEN n >= 205 THEN n::float8 END AS late,
       date '2024-01-01' + n / 10 AS day, timestamp '2024-01-01' + n * interval '144 min' AS ts,
       timestamptz '2024-01-01 00:00+00' + n * interval '144 min' AS at, repeat('p', 690) AS padding
FROM generate_series(0, 999) n;
SET timezone = 'UTC';
SET datestyle = 'ISO';

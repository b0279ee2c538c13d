-- What tree_reduce holds, and treduce.tree_state_limit.
\pset format unaligned
\pset tuples_only on
\set plus '''int8pl(int8, int8)'''
SET max_parallel_workers_per_gather = 0;
SET jit = off;
CREATE TEMP VIEW numbers AS SELECT generate_series(0, 262143::int8) AS n;

-- Runs of consecutive positions need little.  Each result is 262143 * 262144 / 2.
SET treduce.tree_state_limit = '4kB';
SELECT tree_reduce(n, n, :plus) AS ascending, tree_reduce(n, 999999 - n, :plus) AS descending,
       tree_reduce(n, n % 4 * 1000003 + n / 4, :plus) AS four_runs,
       tree_reduce(n, n # 21, :plus) AS shuffled_nearby,
       tree_reduce(n::numeric, n, 'numeric_add(numeric, numeric)') AS by_reference
FROM numbers;

-- Gaps, shuffles and large values need more.
\set VERBOSITY sqlstate
SELECT tree_reduce(n, 2 * n, :plus) FROM numbers;
SELECT tree_reduce(n, n * 100003 % 262144, :plus) FROM numbers;
SELECT tree_reduce(repeat('x', 1000), n, 'textcat(text, text)') FROM numbers WHERE n < 8;
\set VERBOSITY default

-- A position that waits takes 24 bytes, so 170 fit.
SELECT tree_reduce(1::int8, 2 * n, :plus) FROM generate_series(1, 170) n;
SELECT tree_reduce(1::int8, 2 * n, :plus) FROM generate_series(1, 171) n;

-- The limit is for each state, and holds when partial states are combined.
CREATE TEMP TABLE parts (n int8) PARTITION BY LIST ((n % 2));
CREATE TEMP TABLE part_0 PARTITION OF parts FOR VALUES IN (0);
CREATE TEMP TABLE part_1 PARTITION OF parts FOR VALUES IN (1);
INSERT INTO parts SELECT generate_series(1, 300);
SET enable_partitionwise_aggregate = on;
SELECT tree_reduce(1::int8, 2 * n, :plus) FROM parts GROUP BY n % 2;
EXPLAIN (COSTS OFF) SELECT tree_reduce(1::int8, 2 * n, :plus) FROM parts;
SELECT tree_reduce(1::int8, 2 * n, :plus) FROM parts;

RESET treduce.tree_state_limit;
SHOW treduce.tree_state_limit;
SELECT tree_reduce(n, 2 * n, :plus), tree_reduce(n, n * 100003 % 262144, :plus) FROM numbers;

-- Nothing piles up outside the state either: the backend is as large at row 20,000 as at row 1,000.
CREATE TEMP TABLE sizes (n int8, bytes numeric);
CREATE FUNCTION pg_temp.measured(n int8) RETURNS int8 LANGUAGE sql AS
'INSERT INTO sizes SELECT $1, sum(used_bytes) FROM pg_backend_memory_contexts RETURNING $1';
CREATE FUNCTION pg_temp.growth(value text, op regprocedure) RETURNS numeric LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM sizes;
    EXECUTE format('SELECT tree_reduce(%s, CASE WHEN n IN (1, 1000, 20000) THEN pg_temp.measured(n)
                                                ELSE n END, $1)
                    FROM stored, (SELECT generate_series(0, 20000) AS n) s', value) USING op;
    RETURN (SELECT b.bytes - a.bytes FROM sizes a, sizes b WHERE a.n = 1000 AND b.n = 20000);
END $$;

CREATE TEMP TABLE stored AS SELECT string_agg(md5(i::text), '') AS toasted FROM generate_series(1, 300) i;
CREATE FUNCTION pg_temp.wasteful(anyelement, anyelement) RETURNS anyelement IMMUTABLE PARALLEL SAFE
LANGUAGE sql AS $$ SELECT $2 WHERE repeat($1::text, 3) <> '' $$;
CREATE FUNCTION pg_temp.expanding(a stored, b stored) RETURNS stored IMMUTABLE PARALLEL SAFE
LANGUAGE plpgsql AS 'BEGIN a.toasted := b.toasted; RETURN a; END';
CREATE FUNCTION pg_temp.expanding(a int[], b int[]) RETURNS int[] IMMUTABLE PARALLEL SAFE
LANGUAGE plpgsql AS 'BEGIN a[1] := b[1]; RETURN a; END';

SELECT value, pg_temp.growth(value, op::regprocedure) < 100000
FROM (VALUES ('n::numeric', 'numeric_add(numeric, numeric)'),
             ('toasted', 'text_larger(text, text)'),
             ('n', 'pg_temp.wasteful(anyelement, anyelement)'),
             ('ROW(n)::stored', 'pg_temp.expanding(stored, stored)'),
             ('ARRAY[n]', 'pg_temp.expanding(int[], int[])')) v(value, op);

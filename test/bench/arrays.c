/* Arrays: against unnest with the built-in sum, and against pgvector's avg. */
#include <stdio.h>

#include "bench.h"

#define LENGTH 500
#define DIMENSIONS 768
#define ROWS_PER_VECTOR 100
#define GROUPS 100
#define MAX_BYTES_AN_ELEMENT 100.0

#define CHUNK_DIMENSIONS 384
#define CHUNKS 20000
#define SMALL_GROUPS                                                                               \
	"SELECT count(a) FROM (SELECT avg(embedding) a FROM chunks GROUP BY document) q"

static const Case cases[] = {
	{"sum within each array of 500", "SELECT max(exact_array_sum(a)) FROM spectra",
	 "SELECT max((SELECT sum(x) FROM unnest(a) x)) FROM spectra", .target = 0.03, .slow = true},
	{"dot product of arrays of 500", "SELECT max(exact_array_dot(a, b)) FROM spectra",
	 "SELECT max((SELECT sum(x * y) FROM unnest(a, b) u(x, y))) FROM spectra", .target = 0.08,
	 .slow = true},
	{"element-wise sum of arrays of 500", "SELECT exact_sum(a) FROM spectra",
	 "SELECT array_agg(s ORDER BY i) FROM"
	 " (SELECT i, sum(x) s FROM spectra, unnest(a) WITH ORDINALITY u(x, i) GROUP BY i) q",
	 .target = 0.05, .slow = true},
};

/* The baseline is the eight bytes of a rounded total. */
static void
bench_state_size(PGconn *conn)
{
	const char *plan;

	db_run(conn, AMPLE_MEMORY "; SET enable_sort = off");
	plan = db_value(conn,
					"EXPLAIN (ANALYZE, TIMING OFF) SELECT exact_sum(a) FROM spectra"
					" GROUP BY id %% %d",
					GROUPS);
	if (number_after(plan, "Batches:") != 1)
		die("expected a hash table in memory:\n%s", plan);
	report_sizes("element-wise sum, bytes an element",
				 number_after(plan, "Memory Usage:") * 1024 / GROUPS / LENGTH, sizeof(double),
				 MAX_BYTES_AN_ELEMENT / sizeof(double));
}

static void
bench_pgvector(PGconn *conn, long rows)
{
	static const Case centroids[] = {
		{"exact_avg of 768 dimensions over pgvector's", "SELECT exact_avg(embedding) FROM items",
		 "SELECT avg(embedding) FROM items", .target = 2},
		{"avg of 768 dimensions, replaced", "SELECT avg(embedding) FROM items",
		 "SELECT avg(embedding) FROM items", .target = 1.05, .replaced = true},
		{"avg of 384 dimensions in groups of ten, replaced", SMALL_GROUPS, SMALL_GROUPS,
		 .target = 1.3, .replaced = true},
	};

	if (!db_has_extension(conn, "vector"))
	{
		printf("# Skipped the centroids: this PostgreSQL has no pgvector\n");
		return;
	}
	db_run(conn,
		   "CREATE EXTENSION vector; CREATE UNLOGGED TABLE items AS"
		   " SELECT ARRAY(SELECT random() - 0.5 FROM generate_series(id + 1, id + %d))::vector"
		   "  AS embedding FROM generate_series(1, %ld) id",
		   DIMENSIONS, rows / ROWS_PER_VECTOR);
	cache_table(conn, "items");
	db_run(conn,
		   "CREATE UNLOGGED TABLE chunks AS SELECT id %% %d AS document,"
		   "  ARRAY(SELECT random() - 0.5 FROM generate_series(id + 1, id + %d))::vector"
		   "  AS embedding FROM generate_series(1, %d) id",
		   CHUNKS / 10, CHUNK_DIMENSIONS, CHUNKS);
	cache_table(conn, "chunks");
	run_cases(conn, centroids, lengthof(centroids));
	db_run(conn, "DROP TABLE items, chunks");
}

/* The arrays lie in the table's own pages, so that neither side's time is that of TOAST. */
void
bench_arrays(PGconn *conn, long rows)
{
	db_run(conn,
		   "CREATE UNLOGGED TABLE spectra (id int, a float8[], b float8[]);"
		   "ALTER TABLE spectra ALTER a SET STORAGE PLAIN, ALTER b SET STORAGE PLAIN;"
		   "SELECT setseed(0); INSERT INTO spectra SELECT id, a, b"
		   " FROM generate_series(1, %ld) id, LATERAL"
		   "  (SELECT array_agg(1000 * random() - 250), array_agg(random())"
		   "   FROM generate_series(id + 1, id + %d)) arrays(a, b)",
		   rows / LENGTH, LENGTH);
	cache_table(conn, "spectra");
	run_cases(conn, cases, lengthof(cases));
	bench_state_size(conn);
	db_run(conn, "DROP TABLE spectra");
	bench_pgvector(conn, rows);
}

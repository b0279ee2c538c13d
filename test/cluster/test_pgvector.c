/* Centroids of pgvector's types are exact in every plan.  Skipped where pgvector is missing. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>

#include "common/server/manual.h"

#define DIMENSIONS 20
#define ROWS 3000

typedef struct VectorType
{
	const char *name;
	const char *argument;
	int digits; /* binary ones, of an element */
	int scales; /* how many powers of two the elements spread over */
} VectorType;

static PGconn *
connect_or_skip(void)
{
	PGconn *conn = db_create(NULL, "pgvector");

	if (!db_has_extension(conn, "vector"))
	{
		PQfinish(conn);
		print_message("Skipped: this PostgreSQL has no pgvector\n");
		skip();
	}
	return conn;
}

static void
test_manual(void **state)
{
	PGconn *conn = connect_or_skip();

	manual_run(conn, "docs/arrays.md", "pgvector", NULL);
	PQfinish(conn);
}

/* The elements are whole numbers, so numeric arithmetic gives the true sums and means. */
static void
test_centroid(void **state)
{
	const VectorType *type = *state;
	PGconn *conn = connect_or_skip();
	char *query = format_text("SELECT exact_sum(%1$s), exact_avg(%1$s) FROM items", type->argument);
	char *expected;

	db_run(conn,
		   "CREATE EXTENSION vector;"
		   "CREATE TABLE elements AS"
		   " SELECT id, axis, (hashint4(n) %% (1 << %d))::bigint << n %% %d AS x"
		   " FROM generate_series(1, %d) id, generate_series(1, %d) axis,"
		   "  abs(id * 101 + axis) n;"
		   "CREATE TABLE items AS"
		   " SELECT array_agg(x ORDER BY axis)::real[]::%s AS embedding FROM elements GROUP BY id",
		   type->digits, type->scales, ROWS, DIMENSIONS, type->name);
	expected = format_text(
		"%s", db_rows(conn, "SELECT array_agg(total::real ORDER BY axis),"
							" array_agg((round(total, 40) / rows)::float8 ORDER BY axis)"
							" FROM (SELECT axis, sum(x) AS total, count(*) AS rows"
							"  FROM elements GROUP BY axis) totals"));

	for (int workers = 0; workers <= 2; workers++)
	{
		const char *plan;

		db_use_workers(conn, workers);
		plan = db_value(conn, "EXPLAIN (ANALYZE, TIMING OFF) %s", query);
		require_plan(plan, false, workers);
		assert_int_equal(plan_contains(plan, "Partial Aggregate"), workers > 0);
		assert_string_equal(db_rows(conn, "%s", query), expected);
	}
	free(expected);
	free(query);
	PQfinish(conn);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(test_manual),
		{"vector", test_centroid, .initial_state = &(VectorType){"vector", "embedding", 24, 38}},
		{"halfvec", test_centroid,
		 .initial_state = &(VectorType){"halfvec", "embedding::real[]", 11, 5}},
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}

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
	const char *format; /* of an element, for exact_value() */
	int digits;			/* binary ones, of an element */
	int scales;			/* how many powers of two the elements spread over */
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

/* Each element's total and mean, as the type holds them, come from an aggregate over scalars. */
static void
check_replaced(PGconn *conn, const VectorType *type)
{
	static const char *const query = "SELECT sum(embedding), avg(embedding) FROM few";
	char *expected;

	db_run(conn,
		   "CREATE TABLE few AS SELECT ARRAY(SELECT x / 64 FROM unnest(embedding::real[]) x)::%s"
		   " AS embedding FROM items",
		   type->name);
	expected = format_text(
		"%s", db_rows(conn,
					  "SELECT array_agg(exact_value(s, 'sum', '%2$s') ORDER BY axis)::%1$s,"
					  " array_agg(exact_value(s, 'avg', '%2$s') ORDER BY axis)::%1$s"
					  " FROM (SELECT axis, exact_sum_state(x) s"
					  "  FROM few, unnest(embedding::real[]) WITH ORDINALITY u(x, axis)"
					  "  GROUP BY axis) totals",
					  type->name, type->format));
	assert_string_not_equal(db_rows(conn, "%s", query), expected);

	db_run(conn, "SET treduce.replace_builtins = on");
	for (int workers = 0; workers <= 2; workers++)
	{
		db_use_workers(conn, workers);
		require_plan(db_value(conn, "EXPLAIN (ANALYZE, TIMING OFF) %s", query), false, workers);
		assert_string_equal(db_rows(conn, "%s", query), expected);
	}
	assert_string_equal(db_rows(conn, "SELECT sum(embedding) OVER (), avg(embedding) OVER ()"
									  " FROM few LIMIT 1"),
						expected);
	assert_string_equal(db_rows(conn, "SELECT sum(DISTINCT embedding),"
									  " avg(embedding ORDER BY embedding) FROM few"),
						expected);
	assert_string_equal(db_value(conn, "SELECT avg(embedding) IS NULL FROM few WHERE false"), "t");
	free(expected);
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
	check_replaced(conn, type);
	free(expected);
	free(query);
	PQfinish(conn);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(test_manual),
		{"vector", test_centroid,
		 .initial_state = &(VectorType){"vector", "embedding", "float4", 24, 38}},
		{"halfvec", test_centroid,
		 .initial_state = &(VectorType){"halfvec", "embedding::real[]", "float16", 11, 5}},
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}

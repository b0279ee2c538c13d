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

/* With the block scan and without, each with no worker, with one and with two */
#define PLAN_COUNT 6

static void
use_plan(PGconn *conn, int plan, const char *query)
{
	db_run(conn, "SET treduce.enable_block_scan = %d", plan % 2);
	db_use_workers(conn, plan / 2);
	require_plan(db_value(conn, "EXPLAIN (ANALYZE, TIMING OFF) %s", query), plan % 2, plan / 2);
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
	for (int plan = 0; plan < PLAN_COUNT; plan++)
	{
		use_plan(conn, plan, query);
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

	for (int plan = 0; plan < PLAN_COUNT; plan++)
	{
		use_plan(conn, plan, query);

		/* The block scan makes its partials itself, with no such node above it. */
		if (plan % 2 == 0)
			assert_int_equal(
				plan_contains(db_value(conn, "EXPLAIN %s", query), "Partial Aggregate"),
				plan / 2 > 0);
		assert_string_equal(db_rows(conn, "%s", query), expected);
	}
	check_replaced(conn, type);
	free(expected);
	free(query);
	PQfinish(conn);
}

/* Each group has elements of another spread, so that its state takes one form or another. */
static void
create_groups(PGconn *conn, const VectorType *type)
{
	db_run(conn,
		   "CREATE EXTENSION vector;"
		   "CREATE TABLE items AS SELECT id, id %% 300 AS g, ARRAY("
		   "  SELECT round(sin(id * axis) * 3) / 3 * 2 ^ -(id * axis / 7 %% (1 + id %% 300 / 3))"
		   "  FROM generate_series(1, %d) axis)::%s AS embedding"
		   " FROM generate_series(1, %d) id;"
		   "ANALYZE items",
		   DIMENSIONS, type->name, ROWS);
}

static void
test_small_groups(void **state)
{
	static const char *const query =
		"SELECT g, sum(embedding), avg(embedding) FROM items GROUP BY g";
	const VectorType *type = *state;
	PGconn *conn = connect_or_skip();
	char *expected;

	create_groups(conn, type);
	expected = format_text(
		"%s", db_rows(conn,
					  "SELECT g, array_agg(exact_value(s, 'sum', '%2$s') ORDER BY axis)::%1$s,"
					  " array_agg(exact_value(s, 'avg', '%2$s') ORDER BY axis)::%1$s"
					  " FROM (SELECT g, axis, exact_sum_state(x) s"
					  "  FROM items, unnest(embedding::real[]) WITH ORDINALITY u(x, axis)"
					  "  GROUP BY g, axis) totals GROUP BY g ORDER BY g",
					  type->name, type->format));

	/* States of the declared size would not fit, and the planner would sort. */
	db_run(conn, "SET treduce.replace_builtins = on; SET work_mem = '512kB';"
				 "SET treduce.enable_block_scan = off");
	assert_true(plan_contains(db_value(conn, "EXPLAIN %s", query), "HashAggregate"));

	/* For groups so small, the block scan does without workers. */
	for (int plan = 0; plan < PLAN_COUNT; plan += plan < 2 ? 1 : 2)
	{
		use_plan(conn, plan, query);
		assert_string_equal(db_rows(conn, "SELECT * FROM (%s OFFSET 0) q ORDER BY g", query),
							expected);
	}
	free(expected);
	PQfinish(conn);
}

/* An aggregate's array state is encoded late, but before the state changes or goes. */
static void
test_kept_states(void **state)
{
	static const char *const queries[] = {
		"SELECT g, exact_array_state(%s) s FROM items GROUP BY g",
		"SELECT g, exact_array_state(%s) s FROM items GROUP BY ROLLUP (g, id / 900)",
		"SELECT exact_array_state(%s) OVER (PARTITION BY g ORDER BY id / 900) s FROM items",
		"SELECT exact_array_state(%s) OVER (ORDER BY id ROWS 2 PRECEDING) s FROM items",
		"SELECT lag(s) OVER () s FROM (SELECT exact_array_state(%s) s FROM items GROUP BY g) q",
		"SELECT (SELECT exact_array_state(%s) FROM items WHERE g = k) s"
		" FROM generate_series(1, 9) k",
		"SELECT unnest(array_agg(s)) s FROM (SELECT exact_array_state(%s) s FROM items GROUP BY g) "
		"q",
	};
	PGconn *conn = connect_or_skip();

	create_groups(conn, *state);
	db_run(conn, "SET enable_hashagg = off");
	for (size_t i = 0; i < lengthof(queries); i++)
	{
		char *query = format_text(queries[i], "embedding::real[]");
		char *over_doubles = format_text(queries[i], "embedding::real[]::float8[]");

		db_run(conn, "CREATE TABLE kept AS %s", query);
		assert_string_equal(
			db_value(conn,
					 "SELECT count(*) FROM (SELECT s::text, exact_array_value(s, 'avg') FROM kept"
					 " EXCEPT ALL SELECT s::text, exact_array_value(s, 'avg') FROM (%s) q) wrong",
					 over_doubles),
			"0");
		db_run(conn, "DROP TABLE kept");
		free(query);
		free(over_doubles);
	}
	PQfinish(conn);
}

int
main(void)
{
	VectorType vector = {"vector", "embedding", "float4", 24, 38};
	VectorType halfvec = {"halfvec", "embedding::real[]", "float16", 11, 5};
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(test_manual),
		{"vector", test_centroid, .initial_state = &vector},
		{"halfvec", test_centroid, .initial_state = &halfvec},
		{"small groups of vector", test_small_groups, .initial_state = &vector},
		{"small groups of halfvec", test_small_groups, .initial_state = &halfvec},
		{"kept states", test_kept_states, .initial_state = &vector},
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}

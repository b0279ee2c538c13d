/* On a server whose address space is limited, running out of memory is an error and no restart. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "common/server/shell.h"

#define SERVER "limited"
#define LIMIT_KB 400000

#define LONG_NUMBER "(SELECT repeat('7', 30000)::numeric n OFFSET 0) a"
#define MANY_ROWS "(SELECT generate_series(1, 100000000) i) b"

static char *port;

static void
test_out_of_memory(void **state)
{
	PGconn *conn = db_connect(port, "postgres");
	PGconn *bystander = db_connect(port, "postgres");

	db_run(conn, "SET work_mem = '10GB'; SET enable_sort = off");
	assert_string_equal(db_sqlstate(conn, "%s", (const char *) *state), "53200");
	assert_string_equal(db_value(bystander, "SELECT 1"), "1");
	assert_string_equal(db_value(conn, "SELECT exact_product(i) FROM generate_series(1, 5) i"),
						"120");
	PQfinish(conn);
	PQfinish(bystander);
}

/* To keep the results of one batch, or those of each distinct value, would take over a gigabyte. */
static void
test_long_results_are_not_kept(void **state)
{
	PGconn *conn = db_connect(port, "postgres");
	const char *query = "SELECT exact_sum(x) FROM seeds"
						" WHERE coalesce(repeat(n::text, 300000), code) IS NOT NULL";
	const char *keyed = "SELECT max(s) FROM (SELECT exact_sum(x) s FROM seeds"
						" GROUP BY repeat((n % 2)::text, 1000000)) q";

	db_run(conn, "CREATE TABLE seeds AS SELECT n, 1::float8 x, '0' code"
				 " FROM generate_series(1001, 2200) n; SET jit = off");
	assert_true(plan_contains(db_value(conn, "EXPLAIN %s", query), "ExactBlockAgg"));
	assert_string_equal(db_value(conn, "%s", query), "1200");
	assert_true(plan_contains(db_value(conn, "EXPLAIN %s", keyed), "On Batch: repeat"));
	assert_string_equal(db_value(conn, "%s", keyed), "600");
	PQfinish(conn);
}

/* A state without rows lies between each two shapes.  To keep them all would take a gigabyte. */
static void
test_earlier_shapes_are_not_kept(void **state)
{
	PGconn *conn = db_connect(port, "postgres");

	db_run(conn, "CREATE TABLE shapes AS SELECT 2 * n n,"
				 " NULL::exact_state + array_fill(1::float8, ARRAY[2000 + n]) s"
				 " FROM generate_series(0, 1) n;"
				 "INSERT INTO shapes SELECT n + 1, s - s FROM shapes");
	assert_string_equal(db_value(conn,
								 "SELECT sum(rows) FROM (SELECT exact_count(s)"
								 " OVER (ORDER BY i ROWS 1 PRECEDING) rows"
								 " FROM generate_series(0, 9999) i JOIN shapes ON n = i %% 4) q"),
						"10000");
	PQfinish(conn);
}

/* One batch has all the groups, and their states together would take half a gigabyte. */
static void
test_large_states_are_spilled(void **state)
{
	PGconn *conn = db_connect(port, "postgres");
	const char *query = "SELECT sum(exact_count) FROM (SELECT exact_count(s) FROM large"
						" GROUP BY n) q";

	db_run(conn, "CREATE TABLE large AS SELECT n, s FROM generate_series(1, 150) n, "
				 "generate_series(1, 6), (SELECT"
				 " NULL::exact_state + array_fill(1::float8, ARRAY[60000]) s OFFSET 0) once;"
				 "ANALYZE large; SET enable_sort = off");
	assert_true(plan_contains(db_value(conn, "EXPLAIN %s", query), "ExactBlockAgg"));
	assert_string_equal(db_value(conn, "%s", query), "900");
	PQfinish(conn);
}

#define IN_GROUPS(call, key)                                                                       \
	{                                                                                              \
		call, test_out_of_memory,                                                                  \
			.initial_state = "SELECT count(v) FROM (SELECT " call " v FROM " LONG_NUMBER           \
							 ", " MANY_ROWS " GROUP BY " key ") q"                                 \
	}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		IN_GROUPS("exact_product(n + i)", "i"),
		IN_GROUPS("exact_dot(n, n + i)", "i"),
		IN_GROUPS("exact_product(point(i * 1e290::float8, 1e-300))", "i / 100"),
		cmocka_unit_test(test_long_results_are_not_kept),
		cmocka_unit_test(test_earlier_shapes_are_not_kept),
		cmocka_unit_test(test_large_states_are_spilled),
	};
	int failures;

	shell("server create " SERVER " && ulimit -v %d && server start " SERVER
		  " -c shared_buffers=16MB",
		  LIMIT_KB);
	port = format_text("%s", shell("server port " SERVER));
	shell("psql -Xq -p %s -c 'CREATE EXTENSION treduce'", port);
	failures = cmocka_run_group_tests(tests, NULL, NULL);
	shell("server stop " SERVER);
	free(port);
	return failures;
}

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

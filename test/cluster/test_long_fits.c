/* A fit of values that span every exponent takes long and much memory, and may be denied either. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "common/server/shell.h"

#define FIT "SELECT (exact_least_squares(y, x[:%d])).n FROM extreme"

static PGconn *conn;

/* Returns the milliseconds until the fit has ended with this code. */
static double
time_until(int predictors, double timeout, const char *code)
{
	const char *now = "SELECT extract(epoch FROM clock_timestamp())::float8 * 1000";
	double start = db_double(conn, "%s", now);

	assert_string_equal(
		db_sqlstate(conn, "SET LOCAL statement_timeout = %.0f; " FIT, timeout, predictors), code);
	return db_double(conn, "%s", now) - start;
}

/* To its end, the second fit would take hundreds of times as long as the first. */
static void
test_cancellation(void **state)
{
	double small = time_until(16, 0, "00000");

	assert_true(time_until(64, small, "57014") < 10 * small);
}

/* The connection is left enough for the state, which shows that it is the fit that fails. */
static void
test_out_of_memory(void **state)
{
	long kilobytes =
		strtol(shell("awk '/^VmSize/ {print $2}' /proc/%d/status", PQbackendPID(conn)), NULL, 10);

	db_run(conn, "COPY (SELECT WHERE false) TO PROGRAM 'prlimit --pid %d --as=%ld'",
		   PQbackendPID(conn), (kilobytes + 8000) * 1024);
	assert_string_equal(db_value(conn, "SELECT exact_matrix_state(y || x) IS NULL FROM extreme"),
						"f");
	assert_string_equal(db_sqlstate(conn, FIT, 64), "53200");
	assert_string_equal(db_value(conn, FIT, 2), "70");
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(test_cancellation),
		cmocka_unit_test(test_out_of_memory),
	};
	int failures;

	conn = db_create(NULL, "fits");
	db_run(conn, "SELECT setseed(0); CREATE TABLE extreme AS SELECT random() AS y,"
				 " array_agg(10 ^ (600 * random() - 300)) AS x"
				 " FROM generate_series(1, 70) n, generate_series(1, 64) GROUP BY n");
	failures = cmocka_run_group_tests(tests, NULL, NULL);
	PQfinish(conn);
	return failures;
}

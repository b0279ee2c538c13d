/* Results stay the same beside what else a backend may load: the JIT compiler, and pgmp. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "shell.h"

#define DATABASE "neighbours"

/* pgmp points GMP's allocator at palloc.  These numbers are too large for GMP's stack buffers. */
static const char *const large_numbers =
	"CREATE TABLE large AS SELECT n, trunc(7::numeric ^ (900 + n % 100)) + n AS factor,"
	" trunc(3::numeric ^ (60000 + n % 2)) AS term FROM generate_series(1, 120) n;"
	"CREATE VIEW views.large_numerics AS"
	" SELECT exact_product(factor), exact_dot(term, term + n) FROM large;"
	"CREATE VIEW views.large_points AS"
	" SELECT exact_product(point(1 + sin(n) / 100, cos(n) * 1e-300))"
	" FROM generate_series(1, 2000) n";

static int
create_views(void **state)
{
	PGconn *conn = db_create(NULL, DATABASE);

	shell("psql -Xq --file=test/release/every_view.sql " DATABASE);
	db_run(conn, "%s", large_numbers);
	PQfinish(conn);
	return 0;
}

static void
skip_unless(PGconn *conn, const char *condition, const char *lack)
{
	if (db_double(conn, "SELECT (%s)::int", condition) != 0)
		return;
	print_message("skipped: this server has no %s\n", lack);
	PQfinish(conn);
	skip();
}

static char *
results_of(PGconn *conn, const char *plan_pattern)
{
	return format_text("%s", db_value(conn, "SELECT view_results('%s')", plan_pattern));
}

static void
assert_results(PGconn *conn, const char *plan_pattern, const char *expected)
{
	char *actual = results_of(conn, plan_pattern);

	assert_string_equal(actual, expected);
	free(actual);
}

static void
test_jit(void **state)
{
	PGconn *conn = db_connect(NULL, DATABASE);
	char *expected = results_of(conn, "^(?!.*JIT)");

	db_run(conn, "SET jit = on");
	skip_unless(conn, "pg_jit_available()", "JIT");
	db_run(conn, "SET jit_above_cost = 0; SET jit_inline_above_cost = 0;"
				 "SET jit_optimize_above_cost = 0");
	assert_results(conn, "JIT:\\s+Functions: [1-9].*Inlining: true\\s+Optimization: true",
				   expected);

	free(expected);
	PQfinish(conn);
}

static void
assert_pgmp_agrees(PGconn *conn)
{
	assert_string_equal(db_rows(conn, "SELECT exact_product(factor)::mpz = prod(factor::mpz),"
									  " exact_dot(factor, term)::mpz = sum(factor::mpz * term::mpz)"
									  " FROM large"),
						"t | t");
}

static void
test_pgmp(void **state)
{
	PGconn *conn = db_connect(NULL, DATABASE);
	char *expected;

	skip_unless(conn, "EXISTS (SELECT FROM pg_available_extensions WHERE name = 'pgmp')", "pgmp");
	expected = results_of(conn, "");

	/* pgmp arrives after treduce has used GMP. */
	db_run(conn, "CREATE EXTENSION pgmp");
	assert_pgmp_agrees(conn);
	assert_results(conn, "", expected);
	PQfinish(conn);

	/* pgmp comes first, and an error cuts treduce's work short. */
	conn = db_connect(NULL, DATABASE);
	assert_int_equal(db_double(conn, "SELECT (2::mpz ^ 40)::int8"), INT64_C(1) << 40);
	assert_string_equal(db_sqlstate(conn, "SELECT exact_product(term) FROM large"), "22003");
	assert_results(conn, "", expected);
	assert_pgmp_agrees(conn);

	free(expected);
	PQfinish(conn);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {cmocka_unit_test(test_jit), cmocka_unit_test(test_pgmp)};

	return cmocka_run_group_tests(tests, create_views, NULL);
}

/* treduce.replace_builtins on a server that preloads the library. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "common/server/db.h"
#include "common/server/shell.h"

#define DATABASE "replace"

/* The true sum is 3, which the built-in loses. */
#define SUM "SELECT sum(x) FROM unnest('{1e17, 3, -1e17}'::float8[]) x"
#define EXACT "3"
#define BUILTIN "0"

#define SETTING_OFF "off: treduce.replace_builtins is off"
#define NO_EXTENSION "off: the extension is missing from this database"

static char *port;
static PGconn *conn;

static void
expect_sum(PGconn *session, const char *sum, const char *status)
{
	assert_string_equal(db_value(session, SUM), sum);
	assert_string_equal(db_value(session, "SHOW treduce.replacement_status"), status);
}

/* The sum and the status, in the first query of a new connection */
static const char *
first_answer(const char *options)
{
	return shell("psql -XAt -p %s -d 'dbname=" DATABASE " %s' -c \"SELECT (" SUM
				 "), treduce_replacement_status()\"",
				 port, options);
}

static int
set_up(void **state)
{
	conn = db_create(port, DATABASE);
	return 0;
}

static int
tear_down(void **state)
{
	PQfinish(conn);
	return 0;
}

static void
test_per_role_database_and_connection(void **state)
{
	db_run(conn, "CREATE ROLE analyst LOGIN");
	assert_string_equal(first_answer("user=analyst"), BUILTIN "|" SETTING_OFF);
	assert_string_equal(first_answer("user=analyst options=-ctreduce.replace_builtins=on"),
						EXACT "|on");

	db_run(conn, "ALTER ROLE analyst SET treduce.replace_builtins = on");
	assert_string_equal(first_answer("user=analyst"), EXACT "|on");
	assert_string_equal(first_answer(""), BUILTIN "|" SETTING_OFF);

	db_run(conn, "ALTER DATABASE " DATABASE " SET treduce.replace_builtins = on");
	assert_string_equal(first_answer(""), EXACT "|on");
}

/* On the main server, which preloads nothing */
static void
test_without_shared_preload(void **state)
{
	PGconn *session = db_create(NULL, DATABASE);

	PQfinish(session); /* CREATE EXTENSION loaded the library. */
	session = db_connect(NULL, DATABASE);
	db_run(session, "SET treduce.replace_builtins = on");
	assert_string_equal(db_rows(session, "SELECT treduce_replacement_status(), (" SUM ")"),
						"off: the library is not preloaded | " BUILTIN);
	db_run(session, "SELECT exact_sum(1::float8)");
	expect_sum(session, EXACT, "on in this connection only: the library is not preloaded");

	db_run(session, "ALTER DATABASE " DATABASE " SET session_preload_libraries = treduce;"
					"ALTER DATABASE " DATABASE " SET treduce.replace_builtins = on");
	PQfinish(session);
	session = db_connect(NULL, DATABASE);
	expect_sum(session, EXACT, "on");
	PQfinish(session);
}

static void
count_warning(void *count, const char *message)
{
	*(int *) count += plan_contains(message, "WARNING:  treduce.replace_builtins had no effect");
}

/* The warnings of a connection whose role has the setting on, and that loads the library to sum */
static int
warnings_on_loading(const char *server_port, const char *setting)
{
	PGconn *session = db_create(server_port, DATABASE);
	const char *query = "EXPLAIN ANALYZE SELECT exact_sum(x) FROM numbers";
	int count = 0;

	db_run(session,
		   "CREATE TABLE numbers AS SELECT generate_series(1, 9999)::float8 x;"
		   "ALTER ROLE postgres IN DATABASE " DATABASE " SET treduce.replace_builtins = %s",
		   setting);
	PQfinish(session);
	session = db_connect(server_port, DATABASE);
	PQsetNoticeProcessor(session, count_warning, &count);
	db_use_workers(session, 2);
	for (int run = 0; run < 2; run++)
		require_plan(db_value(session, "%s", query), true, 2);
	PQfinish(session);
	return count;
}

static void
test_warning_on_late_load(void **state)
{
	assert_int_equal(warnings_on_loading(NULL, "on"), 1);
	assert_int_equal(warnings_on_loading(NULL, "off"), 0);
	assert_int_equal(warnings_on_loading(port, "on"), 0);
}

static void
test_extension_comes_and_goes(void **state)
{
	static const struct
	{
		const char *change;
		const char *sum;
		const char *status;
	} steps[] = {
		{"DROP EXTENSION treduce", BUILTIN, NO_EXTENSION},
		{"CREATE EXTENSION treduce", EXACT, "on"},
		{"DROP EXTENSION treduce", BUILTIN, NO_EXTENSION},
		{"CREATE SCHEMA \"Off path\"; CREATE EXTENSION treduce SCHEMA \"Off path\"", EXACT, "on"},
	};
	PGconn *other = db_connect(port, DATABASE);

	db_run(conn, "SET treduce.replace_builtins = on; CREATE TABLE lossy AS "
				 "SELECT unnest('{1e17, 3, -1e17}'::float8[]) x");
	db_run(conn, "PREPARE total AS SELECT sum(x) FROM lossy; EXECUTE total");
	for (size_t i = 0; i < lengthof(steps); i++)
	{
		db_run(other, "%s", steps[i].change);
		assert_string_equal(db_value(conn, "EXECUTE total"), steps[i].sum);
		expect_sum(conn, steps[i].sum, steps[i].status);
	}
	PQfinish(other);
}

static void
test_lookalike_is_no_twin(void **state)
{
	db_run(conn,
		   "BEGIN; ALTER AGGREGATE exact_regr_avgx(float8, float8) RENAME TO set_aside;"
		   "CREATE FUNCTION minus_one(float8, float8, float8) RETURNS float8 RETURN -1;"
		   "CREATE AGGREGATE exact_regr_avgx(float8, float8) (SFUNC = minus_one, STYPE = float8);"
		   "SET treduce.replace_builtins = on");
	assert_string_equal(db_value(conn, "SELECT regr_avgx(1, 1)"), "1");
	db_run(conn, "ROLLBACK");
}

/* Comments and psql's commands differ between any two dumps. */
static char *
dump_made_with(const char *setting)
{
	db_run(conn,
		   "SET treduce.replace_builtins = %s; CREATE VIEW v AS " SUM ";"
		   "CREATE MATERIALIZED VIEW m AS " SUM "; CREATE FUNCTION f() RETURNS float8 RETURN (" SUM
		   ");"
		   "SELECT * FROM v, f(); REFRESH MATERIALIZED VIEW m",
		   setting);
	return format_text("%s", shell("PGOPTIONS=-ctreduce.replace_builtins=%s pg_dump -p %s " DATABASE
								   " | grep -v '^[-\\]'",
								   setting, port));
}

static void
test_dump_is_unchanged(void **state)
{
	char *off = dump_made_with("off");
	char *on;

	db_run(conn, "DROP VIEW v; DROP MATERIALIZED VIEW m; DROP FUNCTION f");
	on = dump_made_with("on");
	assert_true(plan_contains(off, "SELECT sum("));
	assert_string_equal(on, off);
	free(off);
	free(on);
}

/* Shaped like TPC-H's query 15: it finds a row only if two evaluations of a sum agree. */
static void
test_top_supplier(void **state)
{
	const char *query =
		"SELECT supplier FROM revenue WHERE total = (SELECT max(total) FROM revenue)";
	char *expected;

	db_run(
		conn,
		"SELECT setseed(0); CREATE UNLOGGED TABLE lineitem AS"
		" SELECT i %% 10 AS supplier, 1e5 * random() AS price, 0.1 * random() AS discount"
		" FROM generate_series(1, 600000) i; ANALYZE lineitem;"
		"CREATE VIEW revenue AS"
		" SELECT supplier, sum(price * (1 - discount)) AS total FROM lineitem GROUP BY supplier");
	expected = format_text(
		"%s", db_value(conn, "SELECT supplier FROM revenue ORDER BY total DESC LIMIT 1"));

	db_use_workers(conn, 2);
	db_run(conn, "SET treduce.replace_builtins = on");
	for (int run = 0; run < 10; run++)
	{
		/* Through a table, so that the plan and the result come from one execution. */
		const char *plan =
			db_value(conn, "EXPLAIN (ANALYZE, VERBOSE, TIMING OFF) CREATE TABLE top AS %s", query);

		assert_int_equal(number_after(plan, "Workers Launched:"), 2);
		assert_true(plan_contains(plan, "PARTIAL exact_sum("));
		assert_false(plan_contains(plan, " sum("));
		assert_string_equal(db_value(conn, "TABLE top"), expected);
		db_run(conn, "DROP TABLE top");
	}
	free(expected);
}

/* pg_stat_statements counts plans in its own planner hook. */
static void
test_beside_pg_stat_statements(void **state)
{
	static const char *const orders[] = {"treduce,pg_stat_statements",
										 "pg_stat_statements,treduce"};

	for (size_t i = 0; i < lengthof(orders); i++)
	{
		shell("server stop preloaded && server start preloaded -c shared_preload_libraries=%s",
			  orders[i]);
		conn = db_create(port, DATABASE);
		db_run(conn, "CREATE EXTENSION pg_stat_statements; SELECT pg_stat_statements_reset();"
					 "SET pg_stat_statements.track_planning = on");
		expect_sum(conn, BUILTIN, SETTING_OFF);
		db_run(conn, "SET treduce.replace_builtins = on");
		expect_sum(conn, EXACT, "on");
		assert_string_equal(db_rows(conn, "SELECT plans, calls FROM pg_stat_statements "
										  "WHERE query LIKE 'SELECT sum(x)%%'"),
							"2 | 2");
		PQfinish(conn);
	}
}

/* The body is read ahead of the planner, which must not wait for the lock a second time. */
static void
test_lock_timeout_in_a_body(void **state)
{
	PGconn *locker = db_connect(port, DATABASE);
	PGresult *result;

	db_run(conn, "CREATE TABLE held (x float8); CREATE FUNCTION held_total() RETURNS SETOF float8"
				 " STABLE LANGUAGE sql AS 'SELECT sum(x) FROM held';"
				 "SET treduce.replace_builtins = on; SET lock_timeout = '50ms'");
	db_run(locker, "BEGIN; LOCK held");
	result = PQexec(conn, "SELECT * FROM held_total()");
	assert_string_equal(PQresultErrorField(result, PG_DIAG_SQLSTATE), "55P03");
	assert_non_null(strstr(PQresultErrorField(result, PG_DIAG_CONTEXT), "during inlining"));
	PQclear(result);
	PQfinish(locker);
}

/* The query waits for the view's table after it is parsed, and before it is planned. */
static void
test_aggregate_dropped_before_planning(void **state)
{
	PGconn *dropper = db_connect(port, DATABASE);
	PGresult *result;

	db_run(conn, "CREATE TABLE held (x float8); CREATE VIEW over_held AS TABLE held;"
				 "CREATE AGGREGATE total(float8) (sfunc = float8pl, stype = float8);"
				 "SET treduce.replace_builtins = on");
	db_run(dropper, "BEGIN; LOCK held");
	assert_true(PQsendQuery(conn, "SELECT total(x) FROM over_held"));
	db_wait_until(dropper, "EXISTS (SELECT FROM pg_locks WHERE NOT granted)");
	db_run(dropper, "DROP AGGREGATE total(float8); COMMIT");

	/* PostgreSQL's own error, as without us */
	result = PQgetResult(conn);
	assert_non_null(strstr(PQresultErrorMessage(result), "cache lookup failed"));
	PQclear(result);
	assert_null(PQgetResult(conn));
	expect_sum(conn, EXACT, "on");
	PQfinish(dropper);
}

/* Each hook would slow the calls of functions, for someone who has no use for it. */
static void
test_no_hooks_until_it_is_on(void **state)
{
	db_run(conn, "CREATE FUNCTION sees_hooks() RETURNS boolean"
				 " AS 'neighbour', 'neighbour_sees_hooks' LANGUAGE c;"
				 "SET treduce.replace_builtins = off; SELECT exact_sum(1::float8)");
	assert_string_equal(db_value(conn, "SELECT sees_hooks()"), "f");
	db_run(conn, "SET treduce.replace_builtins = on");
	assert_string_equal(db_value(conn, "SELECT sees_hooks()"), "t");
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test_setup_teardown(test_per_role_database_and_connection, set_up, tear_down),
		cmocka_unit_test(test_without_shared_preload),
		cmocka_unit_test(test_warning_on_late_load),
		cmocka_unit_test_setup_teardown(test_extension_comes_and_goes, set_up, tear_down),
		cmocka_unit_test_setup_teardown(test_lookalike_is_no_twin, set_up, tear_down),
		cmocka_unit_test_setup_teardown(test_dump_is_unchanged, set_up, tear_down),
		cmocka_unit_test_setup_teardown(test_top_supplier, set_up, tear_down),
		cmocka_unit_test_setup_teardown(test_lock_timeout_in_a_body, set_up, tear_down),
		cmocka_unit_test_setup_teardown(test_aggregate_dropped_before_planning, set_up, tear_down),
		cmocka_unit_test_setup_teardown(test_no_hooks_until_it_is_on, set_up, tear_down),
		cmocka_unit_test(test_beside_pg_stat_statements),
	};
	int failures;

	shell("server create preloaded && server start preloaded -c shared_preload_libraries=treduce");
	port = format_text("%s", shell("server port preloaded"));
	failures = cmocka_run_group_tests(tests, NULL, NULL);
	shell("server stop preloaded");
	free(port);
	return failures;
}

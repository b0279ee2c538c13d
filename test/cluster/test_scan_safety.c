/* ExactBlockAgg reads pages itself, and must stay right while other sessions change them. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "common/server/shell.h"

#define DATABASE "scan_safety"
#define STANDBY "scan_standby"

/* The table holds 1 to 10,000. */
#define TOTALS "SELECT exact_sum(x), count(*) FROM numbers"
#define ORIGINAL "50005000 | 10000"

/* Stops halfway, with pages pinned, for as long as another session holds the advisory lock */
#define PAUSING_TOTALS TOTALS " WHERE pause_if(n = 5000)"

static PGconn *reader;
static PGconn *writer;

static void
assert_node(PGconn *conn, const char *query)
{
	const char *plan = db_value(conn, "EXPLAIN %s", query);

	if (!plan_contains(plan, "ExactBlockAgg"))
		fail_msg("no ExactBlockAgg in:\n%s", plan);
}

static void
assert_by_blocks(PGconn *conn, const char *query, const char *rows)
{
	assert_node(conn, query);
	assert_string_equal(db_rows(conn, "%s", query), rows);
}

/* Returns once the reader waits for a lock of the writer's. */
static void
start_blocked(const char *query)
{
	assert_node(reader, query);
	assert_true(PQsendQuery(reader, query));
	db_wait_until(writer, "EXISTS (SELECT FROM pg_locks WHERE NOT granted)");
}

/* Expects the reader's query to end with one row of two columns, or with an error code. */
static void
assert_ends_with(const char *expected)
{
	PGresult *result = PQgetResult(reader);
	const char *code = PQresultErrorField(result, PG_DIAG_SQLSTATE);
	char *found = code != NULL
					  ? format_text("%s", code)
					  : format_text("%s | %s", PQgetvalue(result, 0, 0), PQgetvalue(result, 0, 1));

	PQclear(result);
	assert_null(PQgetResult(reader));
	assert_string_equal(found, expected);
	free(found);
}

/* Freezing waits for every pin on a page that has rows to freeze. */
static void
assert_no_pins(void)
{
	db_run(writer, "SET statement_timeout = '1min'");
	assert_string_equal(db_sqlstate(writer, "VACUUM FREEZE numbers"), "00000");
}

static int
set_up(void **state)
{
	reader = db_create(NULL, DATABASE);
	writer = db_connect(NULL, DATABASE);
	db_use_workers(reader, 0);
	db_use_workers(writer, 0);
	db_run(writer,
		   "CREATE TABLE numbers WITH (autovacuum_enabled = off, fillfactor = 70) AS"
		   " SELECT n, n::float8 AS x FROM generate_series(1, 10000) n;"
		   "ANALYZE numbers;"
		   "CREATE FUNCTION pause_if(boolean) RETURNS boolean LANGUAGE plpgsql COST 1 AS"
		   " 'BEGIN IF $1 THEN PERFORM pg_advisory_xact_lock_shared(1); END IF; RETURN true; END'");
	return 0;
}

static int
tear_down(void **state)
{
	PQfinish(reader);
	PQfinish(writer);
	return 0;
}

static void
test_repeatable_read(void **state)
{
	db_run(reader, "BEGIN ISOLATION LEVEL REPEATABLE READ");
	assert_by_blocks(reader, TOTALS, ORIGINAL);

	db_run(writer, "BEGIN; UPDATE numbers SET x = x + 1; DELETE FROM numbers WHERE n > 100;"
				   "INSERT INTO numbers VALUES (0, 0.5)");
	assert_by_blocks(writer, TOTALS, "5150.5 | 101");
	assert_by_blocks(reader, TOTALS, ORIGINAL);
	db_run(writer, "COMMIT");

	db_run(reader, "SAVEPOINT serial");
	db_use_workers(reader, 2);
	require_plan(db_value(reader, "EXPLAIN ANALYZE " TOTALS), true, 2);
	assert_by_blocks(reader, TOTALS, ORIGINAL);
	db_run(reader, "ROLLBACK TO serial");

	db_run(writer, "VACUUM numbers");
	assert_by_blocks(reader, TOTALS, ORIGINAL);
	db_run(reader, "COMMIT");
	assert_by_blocks(reader, TOTALS, "5150.5 | 101");
}

/* Each session reads what the other writes, before that write or after it. */
static void
test_write_skew(void **state)
{
	static const char odd[] = TOTALS " WHERE n % 2 = 1";
	static const char even[] = TOTALS " WHERE n % 2 = 0";
	bool reads_first = *state != NULL;

	db_run(reader, "BEGIN ISOLATION LEVEL SERIALIZABLE");
	db_run(writer, "BEGIN ISOLATION LEVEL SERIALIZABLE");
	for (int turn = 0; turn < 2; turn++)
		if (reads_first == (turn == 0))
		{
			assert_by_blocks(reader, odd, "25000000 | 5000");
			assert_by_blocks(writer, even, "25005000 | 5000");
		}
		else
		{
			db_run(reader, "INSERT INTO numbers VALUES (2, 1)");
			db_run(writer, "INSERT INTO numbers VALUES (1, 1)");
		}
	assert_string_equal(db_sqlstate(reader, "COMMIT"), "00000");
	assert_string_equal(db_sqlstate(writer, "COMMIT"), "40001");
}

/* Under READ COMMITTED, a row that changed meanwhile has its subqueries run again. */
static void
test_recheck_after_concurrent_update(void **state)
{
	db_run(writer, "CREATE TABLE summary AS SELECT 10 AS top, 0::float8 AS total");
	db_run(writer, "BEGIN; UPDATE summary SET top = 100");
	start_blocked("UPDATE summary SET total = (SELECT exact_sum(x) FROM numbers WHERE n <= top)"
				  " RETURNING top, total");
	db_run(writer, "COMMIT");
	assert_ends_with("100 | 5050");
}

/* Every page has dead rows, whose removal moves the live ones. */
static void
test_vacuum_during_scan(void **state)
{
	db_run(writer, "DELETE FROM numbers WHERE n %% 2 = 1");
	db_run(writer, "SELECT pg_advisory_lock(1)");
	start_blocked(PAUSING_TOTALS);

	db_run(writer, "VACUUM (TRUNCATE off) numbers");
	db_run(writer, "UPDATE numbers SET x = -1");
	db_run(writer, "INSERT INTO numbers SELECT 0, 1e9 FROM generate_series(1, 10000)");
	db_run(writer, "VACUUM (TRUNCATE off) numbers");
	db_run(writer, "SELECT pg_advisory_unlock(1)");
	assert_ends_with("25005000 | 5000");
}

static void
test_cancellation(void **state)
{
	static const char endless[] = "SELECT max((SELECT exact_sum(x + g) FROM numbers))"
								  " FROM (SELECT generate_series(1, 2000000000) AS g) series";

	db_run(writer, "SELECT pg_advisory_lock(1)");
	start_blocked(PAUSING_TOTALS);
	db_run(writer, "SELECT pg_cancel_backend(%d)", PQbackendPID(reader));
	assert_ends_with("57014");

	assert_node(reader, endless);
	assert_string_equal(db_sqlstate(reader, "SET LOCAL statement_timeout = 50; %s", endless),
						"57014");
	assert_no_pins();
	assert_by_blocks(reader, TOTALS, ORIGINAL);
}

/* Returns the milliseconds until the statement has ended with this code. */
static double
time_until(const char *statement, const char *code)
{
	const char *now = "SELECT extract(epoch FROM clock_timestamp())::float8 * 1000";
	double start = db_double(writer, "%s", now);

	assert_string_equal(db_sqlstate(reader, "%s", statement), code);
	return db_double(writer, "%s", now) - start;
}

/*
 * Nearly all of the query's time goes into sorting its list.  A cancel that waited for the end of
 * that would be late in every attempt, where a busy machine delays only some.
 */
static void
test_cancellation_of_long_list(void **state)
{
	const char *query = "DO 'DECLARE a int[] := (TABLE list);"
						" BEGIN PERFORM exact_sum(x) FROM numbers WHERE n = ANY (a); END'";
	bool is_prompt = false;

	db_run(reader,
		   "CREATE TABLE list (a int[]); ALTER TABLE list ALTER a SET STORAGE EXTERNAL;"
		   "INSERT INTO list SELECT array_agg(hashint4(n)) FROM generate_series(1, 2e6::int) n;"
		   "SET plan_cache_mode = force_generic_plan;"
		   "PREPARE alike (int[]) AS SELECT exact_sum(x) FROM numbers WHERE n = ANY ($1)");
	assert_node(reader, "EXECUTE alike ('{}')");
	for (int attempt = 0; attempt < 5 && !is_prompt; attempt++)
	{
		double whole = time_until(query, "00000");
		char *limited = format_text("SET LOCAL statement_timeout = %.0f; %s", whole / 4, query);

		is_prompt = time_until(limited, "57014") < whole / 2;
		free(limited);
	}
	assert_true(is_prompt);
}

static void
test_cursor(void **state)
{
	static const char query[] = "SELECT (SELECT exact_sum(x) FROM numbers WHERE n <= top)"
								" FROM unnest(ARRAY[10, 100, 1000]) top";

	assert_node(reader, query);
	db_run(reader, "BEGIN; DECLARE totals SCROLL CURSOR WITH HOLD FOR %s", query);
	assert_string_equal(db_value(reader, "FETCH totals"), "55");

	/* The cursor's snapshot sees neither change. */
	db_run(writer, "DELETE FROM numbers WHERE n %% 2 = 0");
	db_run(writer, "VACUUM numbers");
	db_run(reader, "UPDATE numbers SET x = 0; SAVEPOINT fetching");
	assert_string_equal(db_value(reader, "FETCH totals"), "5050");
	db_run(reader, "ROLLBACK TO fetching");
	assert_string_equal(db_value(reader, "FETCH PRIOR FROM totals"), "55");
	db_run(reader, "COMMIT");
	assert_string_equal(db_value(reader, "FETCH ALL FROM totals"), "5050\n500500");
	assert_no_pins();
}

static void
test_hot_standby(void **state)
{
	PGconn *standby;

	db_run(writer, "VACUUM numbers");
	shell("server standby " STANDBY " main && server start " STANDBY);
	standby = db_connect(shell("server port " STANDBY), DATABASE);
	assert_string_equal(db_value(standby, "SELECT pg_is_in_recovery()"), "t");

	db_run(standby, "BEGIN ISOLATION LEVEL REPEATABLE READ");
	assert_by_blocks(standby, TOTALS, ORIGINAL);
	db_run(writer, "DELETE FROM numbers WHERE n > 100");
	db_run(reader, "BEGIN; INSERT INTO numbers VALUES (0, 1e9)");
	db_wait_for_replay(writer, standby);
	assert_by_blocks(standby, TOTALS, ORIGINAL);
	db_run(standby, "COMMIT");
	assert_by_blocks(standby, TOTALS, "5050 | 100");

	db_use_workers(standby, 2);
	require_plan(db_value(standby, "EXPLAIN ANALYZE " TOTALS), true, 2);
	assert_by_blocks(standby, TOTALS, "5050 | 100");
	PQfinish(standby);
	shell("server stop " STANDBY " immediate");
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int
main(void)
{
	const struct CMUnitTest tests[] = {
		CASE(test_repeatable_read),
		{"write skew, reads first", test_write_skew, set_up, tear_down, "reads first"},
		{"write skew, writes first", test_write_skew, set_up, tear_down, NULL},
		CASE(test_recheck_after_concurrent_update),
		CASE(test_vacuum_during_scan),
		CASE(test_cancellation),
		CASE(test_cancellation_of_long_list),
		CASE(test_cursor),
		CASE(test_hot_standby),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}

/*
 * The schedules that would make a summary index give a wrong sum, were it not
 * for one of the rules in src/summary/README.md.
 */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "summaries.h"

#define DATABASE "summary_races"

/* The table starts with 1 to 100, on one page that has room for more. */
#define ROWS 100

static PGconn *director;
static PGconn *paused;

static int
set_up(void **state)
{
	director = db_create(NULL, DATABASE);
	paused = db_connect(NULL, DATABASE);
	db_run(director, "CREATE FUNCTION pause_at(name, int) RETURNS void"
					 " AS 'neighbour', 'neighbour_pause_at' LANGUAGE c;"
					 "CREATE FUNCTION hold_map(regclass) RETURNS void"
					 " AS 'neighbour', 'neighbour_hold_map' LANGUAGE c");
	create_log(director, "", ROWS);
	assert_string_equal(log_totals(director), "100 | 5050, 1 summarized");
	return 0;
}

static int
tear_down(void **state)
{
	PQfinish(director);
	PQfinish(paused);

	/* A transaction that lingers would hold back the next test's VACUUM. */
	director = db_connect(NULL, "postgres");
	db_wait_until(director, "NOT EXISTS (SELECT FROM pg_stat_activity"
							" WHERE datname = '" DATABASE "')");
	PQfinish(director);
	return 0;
}

/* Returns once the query has come to its pause. */
static void
start(const char *query)
{
	db_run(director, "SELECT pg_advisory_lock(1)");
	assert_true(PQsendQuery(paused, query));
	db_wait_until(director,
				  "EXISTS (SELECT FROM pg_locks WHERE locktype = 'advisory' AND NOT granted)");
}

/* Expects a query that was sent earlier to end with this value, or if that is NULL, with none. */
static void
assert_ends_with(PGconn *conn, const char *value)
{
	PGresult *result = PQgetResult(conn);

	assert_string_equal(PQresultErrorMessage(result), "");
	if (value != NULL)
		assert_string_equal(PQgetvalue(result, 0, 0), value);
	PQclear(result);
	assert_null(PQgetResult(conn));
}

static void
resume(const char *value)
{
	db_run(director, "SELECT pg_advisory_unlock(1)");
	assert_ends_with(paused, value);
}

/* Rule 3 */
static void
test_insert_behind_summarizer(void **state)
{
	db_run(director, "INSERT INTO log VALUES (0, 1000)");
	db_run(director, VACUUM_HEAP_ONLY);
	db_run(paused, "SELECT pause_at('publish', 0)");
	start("SELECT exact_summarize('log_summary')");
	db_run(director, "INSERT INTO log VALUES (0, 0.5)");
	resume(NULL);
	db_run(director, VACUUM_HEAP_ONLY);
	assert_string_equal(log_totals(director), "102 | 6050.5, 0 summarized");
	db_run(director, VACUUM_WITH_INDEXES);
	assert_string_equal(log_totals(director), "102 | 6050.5, 1 summarized");
}

/* Rule 4 */
static void
test_insert(void **state)
{
	db_run(director, "INSERT INTO log VALUES (0, 0.5)");
	db_run(director, VACUUM_HEAP_ONLY);
	assert_string_equal(log_totals(director), "101 | 5050.5, 0 summarized");
}

/* Rule 4.  From PostgreSQL 16 on this is a HOT update. */
static void
test_update(void **state)
{
	db_run(director, "UPDATE log SET x = 0.5 WHERE n = 100");
	db_run(director, VACUUM_HEAP_ONLY);
	assert_string_equal(log_totals(director), "100 | 4950.5, 0 summarized");
}

/* Rule 6 */
static void
test_delete(void **state)
{
	db_run(director, "DELETE FROM log WHERE n = 100");
	db_run(director, VACUUM_HEAP_ONLY);
	assert_string_equal(log_totals(director), "99 | 4950, 0 summarized");
	db_run(director, VACUUM_WITH_INDEXES);
	assert_string_equal(log_totals(director), "99 | 4950, 1 summarized");
}

/*
 * Rule 5.  For a negative n, the key is free when it is first checked, and taken when the row goes
 * into the unique index.  That is what a session sees that loses a race for a key.
 */
static void
test_rows_withdrawn_in_mid_statement(void **state)
{
	db_run(director, "CREATE SEQUENCE calls;"
					 "CREATE FUNCTION key_of(n int) RETURNS int IMMUTABLE LANGUAGE plpgsql AS"
					 " 'BEGIN RETURN CASE WHEN n >= 0 THEN n"
					 "   WHEN nextval(''public.calls'') %% 3 = 1 THEN n ELSE 1 END; END';"
					 "CREATE UNIQUE INDEX ON log (key_of(n))");
	start("INSERT INTO log SELECT n, 0.5 FROM unnest('{-1, -2, 0}'::int[]) n"
		  " WHERE CASE WHEN n = 0 THEN pg_advisory_xact_lock_shared(1) IS NOT NULL ELSE true END"
		  " ON CONFLICT DO NOTHING");
	assert_string_equal(db_value(director, "SELECT last_value FROM calls"), "6");
	db_run(director, VACUUM_WITH_INDEXES);
	assert_string_equal(log_totals(director), "100 | 5050, 1 summarized");
	resume(NULL);
	db_run(director, VACUUM_HEAP_ONLY);
	assert_string_equal(log_totals(director), "101 | 5050.5, 0 summarized");
}

/* Rule 7 */
static void
test_vacuum_within_lookup(void **state)
{
	/* The planner looks ranges up too, so it must be done before the pause is set. */
	db_run(paused, "PREPARE total AS SELECT exact_sum(x) FROM log; EXECUTE total");
	db_run(director, "DELETE FROM log WHERE n = 100");
	db_run(paused, "SELECT pause_at('lookup', 0)");
	start("EXECUTE total");
	db_run(director, VACUUM_WITH_INDEXES);
	resume("4950");
	assert_string_equal(log_totals(director), "99 | 4950, 1 summarized");
}

static void
wait_for_session(PGconn *conn, const char *condition)
{
	char *query = format_text("(SELECT %s FROM pg_stat_activity WHERE pid = %d)", condition,
							  PQbackendPID(conn));

	db_wait_until(director, query);
	free(query);
}

/*
 * Rule 10.  The deleter has looked for predicate locks before the reader takes one, and has not
 * yet cleared the bit.  Only the row itself tells the reader of the conflict.
 */
static void
test_write_skew(void **state)
{
	PGconn *deleter = db_connect(NULL, DATABASE);
	PGconn *reader = db_connect(NULL, DATABASE);

	db_run(director, "CREATE TABLE other AS SELECT 1 AS n");
	db_run(deleter, "BEGIN ISOLATION LEVEL SERIALIZABLE; TABLE other");
	db_run(reader, "PREPARE total AS SELECT exact_sum(x) FROM log");
	assert_true(plan_contains(db_value(reader, "EXPLAIN EXECUTE total"), "Summary Index"));
	db_run(reader, "BEGIN ISOLATION LEVEL SERIALIZABLE; SELECT");

	start("SELECT hold_map('log')");
	assert_true(PQsendQuery(deleter, "DELETE FROM log WHERE n = 100"));
	wait_for_session(deleter, "wait_event = 'BufferContent'");
	assert_true(PQsendQuery(reader, "EXECUTE total"));
	wait_for_session(reader, "query = 'EXECUTE total' AND"
							 " wait_event IN ('BufferContent', 'ClientRead')");
	resume(NULL);
	assert_ends_with(deleter, NULL);
	assert_ends_with(reader, "5050");

	db_run(reader, "DELETE FROM other");
	db_run(deleter, "COMMIT");
	assert_string_equal(db_sqlstate(reader, "COMMIT"), "40001");
	PQfinish(deleter);
	PQfinish(reader);
}

/* Rule 12.  The first page is summarised by then, and the new row goes where one was removed. */
static void
test_write_during_concurrent_build(void **state)
{
	create_log(director, "", 400);
	db_run(director, "DROP INDEX log_summary; DELETE FROM log WHERE n <= 100");
	db_run(director, VACUUM_WITH_INDEXES);
	db_run(paused, "SELECT pause_at('publish', 1)");
	start("CREATE INDEX CONCURRENTLY log_summary ON log USING exact_summary (x)"
		  " WITH (pages_per_range = 1)");
	assert_string_equal(db_value(director, "INSERT INTO log VALUES (0, 0.5) RETURNING ctid"),
						"(0,1)");
	resume(NULL);
	db_run(director, VACUUM_HEAP_ONLY);
	assert_string_equal(log_totals(director), "301 | 75150.5, 2 summarized");
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int
main(void)
{
	const struct CMUnitTest tests[] = {
		CASE(test_insert_behind_summarizer),
		CASE(test_insert),
		CASE(test_update),
		CASE(test_delete),
		CASE(test_rows_withdrawn_in_mid_statement),
		CASE(test_vacuum_within_lookup),
		CASE(test_write_skew),
		CASE(test_write_during_concurrent_build),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}

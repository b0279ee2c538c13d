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

#include "common/server/shell.h"
#include "summaries.h"

#define DATABASE "summary_races"

/* The table starts with 1 to 100, on one page that has room for more. */
#define ROWS 100

#define PAUSE_AT                                                                                   \
	"CREATE FUNCTION pause_at(name, int) RETURNS void AS 'neighbour', 'neighbour_pause_at' "       \
	"LANGUAGE c"

static PGconn *director;
static PGconn *paused;

static int
set_up(void **state)
{
	director = db_create(NULL, DATABASE);
	paused = db_connect(NULL, DATABASE);
	db_run(director, PAUSE_AT ";"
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
	char *build = format_text("CREATE INDEX CONCURRENTLY log_summary ON log USING exact_summary %s",
							  log_index());

	create_log(director, "", 400);
	db_run(director, "DROP INDEX log_summary; DELETE FROM log WHERE n <= 100");
	db_run(director, VACUUM_WITH_INDEXES);
	db_run(paused, "SELECT pause_at('publish', 1)");
	start(build);
	assert_string_equal(
		db_rows(director,
				"SELECT phase, blocks_done, blocks_total FROM pg_stat_progress_create_index"),
		"building index: summarizing ranges | 1 | 3");
	free(build);
	assert_string_equal(db_value(director, "INSERT INTO log VALUES (0, 0.5) RETURNING ctid"),
						"(0,1)");
	resume(NULL);
	db_run(director, VACUUM_HEAP_ONLY);
	assert_string_equal(log_totals(director), "301 | 75150.5, 2 summarized");
}

/* Rule 11.  No summary has the row that fails, as its page is not all-visible. */
static void
test_build_evaluates_every_row(void **state)
{
	db_run(director, "INSERT INTO log VALUES (0, 0.5)");
	assert_string_equal(db_sqlstate(director, "CREATE INDEX ON log USING exact_summary ((x / n))"),
						"22012");
}

/*
 * Rule 13.  The reader has its copy of the slot when a row is deleted, and the range's groups are
 * written again without that page.  The writer may be the primary of the reader's server.
 */
static void
rewrite_groups_under_reader(PGconn *writer)
{
	db_run(writer,
		   "DROP INDEX log_summary; INSERT INTO log SELECT n, n FROM generate_series(101, 300) n;"
		   "CREATE INDEX log_summary ON log USING exact_summary ((n %% 2) exact_group_ops, x)"
		   " WITH (pages_per_range = 2); CHECKPOINT");
	db_run(writer, VACUUM_WITH_INDEXES);
	if (writer != director)
		db_wait_for_replay(writer, director);
	db_run(paused, "PREPARE odd AS SELECT exact_sum(x) FROM log WHERE n %% 2 = 1; EXECUTE odd");
	assert_true(
		plan_contains(db_value(paused, "EXPLAIN ANALYZE EXECUTE odd"), "Pages Summarized: 2"));
	db_run(paused, "SELECT pause_at('strips', 0)");
	start("EXECUTE odd");

	db_run(writer, "DELETE FROM log WHERE n = 299");
	assert_string_equal(db_value(writer, "SELECT exact_summarize('log_summary')"), "1");
	if (writer != director)
		db_wait_for_replay(writer, director);

	/* The first 150 odd numbers */
	resume("22500");
}

static void
test_groups_rewritten_under_reader(void **state)
{
	rewrite_groups_under_reader(director);
}

static void
test_groups_rewritten_on_standby(void **state)
{
	PGconn *primary;

	PQfinish(director);
	PQfinish(paused);
	shell("server create raced && server start raced");
	primary = db_create(shell("server port raced"), DATABASE);
	db_run(primary, PAUSE_AT);
	create_log(primary, "", ROWS);
	shell("server standby raced_standby raced && server start raced_standby");
	director = db_connect(shell("server port raced_standby"), DATABASE);
	paused = db_connect(shell("server port raced_standby"), DATABASE);
	rewrite_groups_under_reader(primary);
	PQfinish(primary);
	shell("server stop raced_standby immediate && server stop raced immediate");
}

/* Rule 14.  While the expression waits, a writer changes the page that it is evaluated for. */
static void
test_write_during_expression(void **state)
{
	PGconn *writer = db_connect(NULL, DATABASE);

	db_run(director,
		   "CREATE FUNCTION slow(x float8) RETURNS float8 IMMUTABLE LANGUAGE plpgsql AS"
		   " 'BEGIN PERFORM pg_advisory_xact_lock_shared(1) WHERE x = 50; RETURN x; END';"
		   "CREATE INDEX slow ON log USING exact_summary (slow(x)) WITH (pages_per_range = 1);"
		   "INSERT INTO log VALUES (0, 1000)");
	db_run(director, VACUUM_HEAP_ONLY);
	start("SELECT exact_summarize('slow')");
	assert_true(PQsendQuery(writer, "INSERT INTO log VALUES (0, 0.5)"));
	wait_for_session(writer, "query LIKE 'INSERT%' AND state = 'idle'");
	assert_ends_with(writer, NULL);
	resume("0");
	db_run(director, VACUUM_HEAP_ONLY);
	assert_string_equal(db_value(director, "SELECT exact_sum(slow(x)) FROM log"), "6050.5");
	PQfinish(writer);
}

/* Rule 15.  VACUUM has its copy of the page when a row goes, and its toasted value after it. */
static void
test_toast_removed_under_vacuum(void **state)
{
	db_run(director, "ALTER TABLE log ADD note text, ALTER note SET STORAGE EXTERNAL;"
					 "CREATE INDEX notes ON log USING exact_summary (length(note));"
					 "INSERT INTO log VALUES (0, 0.5, repeat('n', 9000))");
	db_run(paused, "SELECT pause_at('toast', 0)");
	start("VACUUM (PROCESS_TOAST off) log");
	db_run(director, "DELETE FROM log WHERE n = 0");
	db_run(director, "%s",
		   db_value(director, "SELECT 'VACUUM (TRUNCATE off) ' || reltoastrelid::regclass"
							  " FROM pg_class WHERE oid = 'log'::regclass"));
	resume(NULL);
	assert_string_equal(db_rows(director, "SELECT * FROM exact_summary_check('notes')"),
						"1 | 0 | 0");
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int
main(void)
{
	const struct CMUnitTest for_any_index[] = {
		CASE(test_insert_behind_summarizer),
		CASE(test_insert),
		CASE(test_update),
		CASE(test_delete),
		CASE(test_rows_withdrawn_in_mid_statement),
		CASE(test_vacuum_within_lookup),
		CASE(test_write_skew),
		CASE(test_write_during_concurrent_build),
	};
	const struct CMUnitTest for_own_index[] = {
		CASE(test_build_evaluates_every_row),	CASE(test_groups_rewritten_under_reader),
		CASE(test_groups_rewritten_on_standby), CASE(test_write_during_expression),
		CASE(test_toast_removed_under_vacuum),
	};
	int failures = cmocka_run_group_tests(for_any_index, NULL, NULL) +
				   cmocka_run_group_tests(for_own_index, NULL, NULL);

	log_has_groups = true;
	return failures + cmocka_run_group_tests_name("with groups", for_any_index, NULL, NULL);
}

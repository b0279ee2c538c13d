/* A summary index on disk: its format, damage to it, crashes, standbys, dumps and workers. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "common/server/shell.h"
#include "summaries.h"

#define SERVER "summarized" /* of its own, since it is made to crash */
#define STANDBY "summarized_standby"
#define DATABASE "summaries"

/* The table starts with 1 to 400, on three pages.  The last has room for more. */
#define ROWS 400
#define ORIGINAL "400 | 80200"

#define PAGE_SIZE 8192
#define PAGE_HEADER 24

static char *port;
static PGconn *conn;

/* A page's own checksum would catch our damage first. */
static void
start_server(void)
{
	shell("server start " SERVER " -c ignore_checksum_failure=on");
	conn = db_connect(port, DATABASE);
	db_run(conn, "SET client_min_messages = error");
}

static void
stop_server(const char *mode)
{
	PQfinish(conn);
	shell("server stop " SERVER " %s", mode);
}

static int
set_up(void **state)
{
	create_log(conn, "", ROWS);
	return 0;
}

static void
overwrite(const char *relation, const char *fork, long offset, int byte)
{
	char *path = format_text("%s/" SERVER "/%s%s", PQhost(conn),
							 db_value(conn, "SELECT pg_relation_filepath('%s')", relation), fork);
	FILE *file;

	stop_server("fast");
	file = fopen(path, "r+b");
	assert_non_null(file);
	assert_int_equal(fseek(file, offset, SEEK_SET), 0);
	assert_int_equal(fputc(byte, file), byte);
	assert_int_equal(fclose(file), 0);
	free(path);
	start_server();
}

static const char *
index_bytes(int offset, int length)
{
	return db_value(
		conn,
		"SELECT encode(pg_read_binary_file(pg_relation_filepath('log_summary'), %d, %d),"
		" 'hex')",
		offset, length);
}

/* The bytes are those of the example in docs/summary-index.md. */
static void
test_format(void **state)
{
	if (__BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__)
		skip();
	create_log(conn, "", 3);
	db_run(conn, "CHECKPOINT");
	assert_string_equal(index_bytes(PAGE_HEADER, 16), "584472740100000001000000c8000000");
	assert_string_equal(index_bytes(PAGE_SIZE + PAGE_HEADER, 80),
						"f77f88ab020000000300000000000000"
						"010000000000000003000000000000000300000041000500"
						"000000000000f03f00000000000008400300000046000a00"
						"01010c03000c01010300000000020006");
}

static void
test_damage(void **state)
{
	static const struct
	{
		long offset;
		const char *sqlstate;
	} damages[] = {
		{PAGE_HEADER, "XX002"},					 /* the magic number */
		{PAGE_HEADER + 4, "0A000"},				 /* the version */
		{PAGE_HEADER + 8, "XX002"},				 /* pages_per_range */
		{PAGE_HEADER + 12, "XX002"},			 /* the size of a slot */
		{PAGE_SIZE + PAGE_HEADER + 4, "XX002"},	 /* a slot's status */
		{PAGE_SIZE + PAGE_HEADER + 8, "XX002"},	 /* its rows */
		{PAGE_SIZE + PAGE_HEADER + 70, "XX002"}, /* a total */
	};

	for (size_t i = 0; i < lengthof(damages); i++)
	{
		overwrite("log_summary", "", damages[i].offset, 3);
		assert_string_equal(db_sqlstate(conn, LOG_TOTALS), damages[i].sqlstate);
		assert_string_equal(db_sqlstate(conn, "SELECT exact_summary_check('log_summary')"),
							damages[i].sqlstate);
		assert_string_equal(db_rows(conn, "SET treduce.enable_summaries = off; " LOG_TOTALS),
							ORIGINAL);
		db_run(conn, "RESET treduce.enable_summaries; REINDEX INDEX log_summary");
		assert_string_equal(log_totals(conn), ORIGINAL ", 3 summarized");
	}
}

static void
test_damaged_visibility_map(void **state)
{
	static const char check[] = "SELECT * FROM exact_summary_check('log_summary')";

	db_run(conn, "DELETE FROM log WHERE n = 1");
	assert_string_equal(db_rows(conn, check), "3 | 2 | 0");
	overwrite("log", "_vm", PAGE_HEADER, 0x15);
	assert_string_equal(db_rows(conn, check), "3 | 3 | 1");
}

/* Only WAL has the news that the last slot is stale, and that its page is all-visible. */
static void
test_crash(void **state)
{
	db_run(conn, "CHECKPOINT");
	db_run(conn, "INSERT INTO log VALUES (0, 0.5)");
	db_run(conn, VACUUM_HEAP_ONLY);
	db_run(conn, "SELECT pg_switch_wal()");
	stop_server("immediate");
	start_server();
	assert_string_equal(log_totals(conn), "401 | 80200.5, 2 summarized");

	db_run(conn, "SELECT exact_summarize('log_summary'), pg_switch_wal()");
	stop_server("immediate");
	start_server();
	assert_string_equal(log_totals(conn), "401 | 80200.5, 3 summarized");
}

static void
test_unlogged(void **state)
{
	create_log(conn, "UNLOGGED", ROWS);
	assert_string_equal(log_totals(conn), ORIGINAL ", 3 summarized");
	stop_server("immediate");
	start_server();
	db_run(conn, "INSERT INTO log SELECT n, 0.5 FROM generate_series(1, %d) n", ROWS);
	db_run(conn, VACUUM_HEAP_ONLY);
	assert_string_equal(log_totals(conn), "400 | 200, 0 summarized");
	db_run(conn, VACUUM_WITH_INDEXES);
	assert_string_equal(log_totals(conn), "400 | 200, 3 summarized");
}

static void
test_standby(void **state)
{
	PGconn *standby;

	shell("server standby " STANDBY " " SERVER " && server start " STANDBY);
	standby = db_connect(shell("server port " STANDBY), DATABASE);
	db_run(standby, "BEGIN ISOLATION LEVEL REPEATABLE READ");
	assert_string_equal(log_totals(standby), ORIGINAL ", 3 summarized");

	db_run(conn, "DELETE FROM log WHERE n = 1; INSERT INTO log VALUES (0, 0.5)");
	db_wait_for_replay(conn, standby);
	assert_string_equal(log_totals(standby), ORIGINAL ", 1 summarized");
	db_run(standby, "COMMIT");
	assert_string_equal(log_totals(standby), "400 | 80199.5, 1 summarized");

	db_run(conn, VACUUM_WITH_INDEXES);
	db_wait_for_replay(conn, standby);
	assert_string_equal(log_totals(standby), "400 | 80199.5, 3 summarized");
	assert_string_equal(db_rows(standby, "SELECT * FROM exact_summary_check('log_summary')"),
						"3 | 3 | 0");
	assert_string_equal(db_sqlstate(standby, "SELECT exact_summarize('log_summary')"), "25006");
	PQfinish(standby);
	shell("server stop " STANDBY " immediate");
}

static void
test_reindex_concurrently(void **state)
{
	db_run(conn, "REINDEX INDEX CONCURRENTLY log_summary");
	assert_string_equal(log_totals(conn), ORIGINAL ", 3 summarized");
}

static void
test_dump(void **state)
{
	PGconn *restored;

	db_run(conn, "CREATE INDEX ON log USING exact_summary (x exact_stats_ops)"
				 " WITH (pages_per_range = 1000); DELETE FROM log WHERE n = 1");
	db_run(conn, "CREATE DATABASE restored");
	shell("export PGPORT=%s; pg_dump --format=custom " DATABASE
		  " | pg_restore --exit-on-error --dbname=restored",
		  port);
	restored = db_connect(port, "restored");
	db_run(restored, "VACUUM ANALYZE log");
	assert_string_equal(db_value(restored, "SELECT pg_get_indexdef('log_x_idx'::regclass)"),
						"CREATE INDEX log_x_idx ON public.log USING exact_summary"
						" (x exact_stats_ops) WITH (pages_per_range='1000')");
	db_run(restored, "DROP INDEX log_x_idx");
	assert_string_equal(log_totals(restored), "399 | 80199, 3 summarized");
	PQfinish(restored);
}

/* Every other page of the first half has lost a row, so there is enough for workers to read. */
static void
test_parallel(void **state)
{
	static const char query[] = "SELECT count(*), exact_sum(x) FROM log WHERE n > 1000";
	const char *plan;

	create_log(conn, "", 200000);
	db_run(conn, "DELETE FROM log WHERE n %% 400 = 0 AND n <= 100000");
	db_use_workers(conn, 2);
	db_run(conn, "SET parallel_leader_participation = off");
	plan = db_value(conn, "EXPLAIN ANALYZE %s", query);
	require_plan(plan, true, 2);
	assert_true(number_after(plan, "Pages Summarized:") > 0);

	/* 1 to 200,000, less 1 to 1,000, less 400 times 3 to 250 */
	assert_string_equal(db_rows(conn, query), "198752 | 19987050700");
	db_run(conn, "RESET ALL");
}

static void
test_other_access_method(void **state)
{
	db_run(conn, "CREATE FUNCTION handler(internal) RETURNS table_am_handler"
				 " AS 'neighbour', 'neighbour_table_handler' LANGUAGE c;"
				 "CREATE ACCESS METHOD other TYPE TABLE HANDLER handler");
	assert_string_equal(db_sqlstate(conn, "CREATE TABLE unlike (x float8) USING other;"
										  "CREATE INDEX ON unlike USING exact_summary (x)"),
						"0A000");
	assert_string_equal(db_sqlstate(conn, "ALTER TABLE log SET ACCESS METHOD other"), "0A000");
}

#define CASE(name) cmocka_unit_test_setup(name, set_up)

int
main(void)
{
	const struct CMUnitTest tests[] = {
		CASE(test_format),
		CASE(test_damage),
		CASE(test_damaged_visibility_map),
		CASE(test_crash),
		CASE(test_unlogged),
		CASE(test_standby),
		CASE(test_reindex_concurrently),
		CASE(test_dump),
		CASE(test_parallel),
		CASE(test_other_access_method),
	};
	int failures;

	shell("server create " SERVER " && server start " SERVER);
	port = format_text("%s", shell("server port " SERVER));
	conn = db_create(port, DATABASE);
	failures = cmocka_run_group_tests(tests, NULL, NULL);
	stop_server("immediate");
	return failures;
}

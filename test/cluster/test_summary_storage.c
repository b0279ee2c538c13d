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

/* The bytes are as docs/contributing/summary-format.md specifies them. */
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

/*
 * The metapage, the slot and the strips of three rows.  All was worked out from the format in
 * docs/contributing/summary-format.md, by a program that shares no code with ours.
 */
static void
test_format_with_groups(void **state)
{
	if (__BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__)
		skip();
	db_run(conn, "DROP TABLE log; CREATE TABLE log (host text, day date, price numeric);"
				 "INSERT INTO log VALUES ('b', '2000-01-02', 1.5), (NULL, '2000-01-01', -2),"
				 " ('b', '2000-01-01', 0.25); CHECKPOINT");
	db_run(conn, "CREATE INDEX log_summary ON log USING exact_summary"
				 " (host exact_group_ops, day exact_group_ops (bucket = '2 days'), price)"
				 " WITH (pages_per_range = 8); CHECKPOINT");
	db_run(conn, "VACUUM log");
	db_run(conn, "CHECKPOINT");
	assert_string_equal(index_bytes(PAGE_HEADER, 24),
						"584472740200000008000000f00000000100000000000000");
	assert_string_equal(index_bytes(PAGE_HEADER + 144, 24),
						"000000000000000000c0ae3b280000000000000000000000");
	assert_string_equal(index_bytes(PAGE_SIZE + PAGE_HEADER, 240),
						"9c215b6d02000000030000000200000000000000000000000000000000000000"
						"0200000000000000000000000000000001000000000000000300000000000000"
						"000000000000000000000000000000000300000059000a00010300010301001e"
						"0201310000000000000000000000000000000000000000000000000000000000"
						"0000000000000000000000000000000000000000000000000000000000000000"
						"0000000000000000000000000000000000000000000000000000000000000000"
						"080000007ce215c33a0000002fa29d4f6a00000023f33dc7af000000f960bd81"
						"01000000010000000200000000000000");
	assert_string_equal(index_bytes(2 * PAGE_SIZE + PAGE_HEADER, 175),
						"0200000001000000000000000000000000000000000000000200000002000000"
						"0000000000000000000000000000000000000000020000000562000000000000"
						"0000010000000000000002000000000000000000000000000000000000000000"
						"0000010000000000000000000000000000000000000000000000020000000b00"
						"0000000000000000000000000000000000000100000015000000030200320100"
						"1e0200de0203000103000103000103");
}

/* Release 1.1 would take a longer range in version 1 for damage. */
static void
test_version_of_long_ranges(void **state)
{
	if (__BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__)
		skip();
	db_run(conn, "ALTER INDEX log_summary SET (pages_per_range = 1024);"
				 "REINDEX INDEX log_summary; CHECKPOINT");
	assert_string_equal(index_bytes(PAGE_HEADER + 4, 8), "0100000000040000");
	db_run(conn, "ALTER INDEX log_summary SET (pages_per_range = 1025);"
				 "REINDEX INDEX log_summary; CHECKPOINT");
	assert_string_equal(index_bytes(PAGE_HEADER + 4, 8), "0200000001040000");
	assert_string_equal(db_value(conn, "SELECT exact_summary_check('log_summary')"), "(3,3,0)");
}

typedef struct Damage
{
	long offset;
	const char *sqlstate;
} Damage;

static void
expect_damage_to_show(Damage damage)
{
	overwrite("log_summary", "", damage.offset, 3);
	assert_string_equal(db_sqlstate(conn, "%s", totals_query()), damage.sqlstate);
	assert_string_equal(db_sqlstate(conn, "SELECT exact_summary_check('log_summary')"),
						damage.sqlstate);
	assert_string_equal(db_rows(conn, "SET treduce.enable_summaries = off; %s", totals_query()),
						ORIGINAL);
	db_run(conn, "RESET treduce.enable_summaries; REINDEX INDEX log_summary");
	assert_string_equal(log_totals(conn), ORIGINAL ", 3 summarized");
}

static void
test_damage(void **state)
{
	static const Damage damages[] = {
		{PAGE_HEADER, "XX002"},					 /* the magic number */
		{PAGE_HEADER + 4, "0A000"},				 /* the version */
		{PAGE_HEADER + 8, "XX002"},				 /* pages_per_range */
		{PAGE_HEADER + 12, "XX002"},			 /* the size of a slot */
		{PAGE_SIZE + PAGE_HEADER + 4, "XX002"},	 /* a slot's status */
		{PAGE_SIZE + PAGE_HEADER + 8, "XX002"},	 /* its rows */
		{PAGE_SIZE + PAGE_HEADER + 70, "XX002"}, /* a total */
	};

	for (size_t i = 0; i < lengthof(damages); i++)
		expect_damage_to_show(damages[i]);
}

static void
test_damaged_groups(void **state)
{
	static const Damage damages[] = {
		{PAGE_HEADER + 16, "XX002"},				 /* where the slots are */
		{2 * PAGE_SIZE + PAGE_HEADER, "XX002"},		 /* a group's rows */
		{2 * PAGE_SIZE + PAGE_HEADER + 80, "XX002"}, /* a cell of x */
	};

	for (size_t i = 0; i < lengthof(damages); i++)
		expect_damage_to_show(damages[i]);
}

/* The two rows trade their values, so only the groups are wrong. */
static void
test_check_finds_wrong_groups(void **state)
{
	db_run(conn, "CREATE FUNCTION parity(n int) RETURNS int IMMUTABLE LANGUAGE plpgsql"
				 " AS 'BEGIN RETURN n %% 2; END';"
				 "CREATE INDEX by_parity ON log USING exact_summary (parity(n) exact_group_ops, x)"
				 " WITH (pages_per_range = 1)");
	assert_string_equal(db_rows(conn, "SELECT * FROM exact_summary_check('by_parity')"),
						"3 | 3 | 0");
	db_run(conn, "CREATE OR REPLACE FUNCTION parity(n int) RETURNS int IMMUTABLE LANGUAGE plpgsql"
				 " AS 'BEGIN RETURN (n + (n IN (3, 4))::int) %% 2; END'");
	assert_string_equal(db_rows(conn, "SELECT * FROM exact_summary_check('by_parity')"),
						"3 | 3 | 1");
}

/* The index's new extents and shelves are only in WAL, and a range keeps its shelf. */
static void
test_growth_and_crash(void **state)
{
	double size;

	db_run(conn, "CHECKPOINT; INSERT INTO log SELECT n, n FROM generate_series(401, 37000) n");
	db_run(conn, "SELECT pg_switch_wal()");
	db_run(conn, VACUUM_WITH_INDEXES);
	db_run(conn, "SELECT pg_switch_wal()");
	stop_server("immediate");
	start_server();
	assert_string_equal(log_totals(conn), "37000 | 684518500, 200 summarized");

	size = db_double(conn, "SELECT pg_relation_size('log_summary')::float8");
	db_run(conn, "DELETE FROM log WHERE n %% 100 = 0; CHECKPOINT");
	db_run(conn, VACUUM_WITH_INDEXES);
	assert_string_equal(log_totals(conn), "36630 | 677655000, 200 summarized");
	assert_true(db_double(conn, "SELECT pg_relation_size('log_summary')::float8") == size);
}

/* Such a function may start a subtransaction, which before PostgreSQL 17 would fail there. */
static void
test_parallel_vacuum(void **state)
{
	static const char covered[] = "SELECT covered_pages FROM exact_summary_check('guarded')";

	db_run(conn, "CREATE FUNCTION guarded(x float8) RETURNS float8 IMMUTABLE LANGUAGE plpgsql AS"
				 " 'BEGIN RETURN 1 / x; EXCEPTION WHEN division_by_zero THEN RETURN NULL; END';"
				 "DELETE FROM log WHERE n = 1; CREATE INDEX ON log (n); CREATE INDEX ON log (x);"
				 "CREATE INDEX guarded ON log USING exact_summary (guarded(x));"
				 "SET min_parallel_index_scan_size = 0; CHECKPOINT");
	db_run(conn, "CHECKPOINT");
	db_run(conn, "VACUUM (PARALLEL 1, INDEX_CLEANUP on) log");
	assert_string_equal(log_totals(conn), "399 | 80199, 3 summarized");
	assert_string_equal(db_value(conn, covered), "2");
	db_run(conn, "VACUUM (PARALLEL 0) log");
	assert_string_equal(db_value(conn, covered), "3");
	db_run(conn, "RESET min_parallel_index_scan_size");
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
	shell("server stop " STANDBY " immediate && rm -r \"$PGHOST\"/" STANDBY);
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
	db_run(conn, "DROP DATABASE IF EXISTS restored");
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
	const char *query = log_has_groups ? LOG_TOTALS " WHERE n > 1000 AND n % 2 * 2 < 4"
									   : LOG_TOTALS " WHERE n > 1000";
	const char *plan;

	create_log(conn, "", 200000);
	db_run(conn, "DELETE FROM log WHERE n %% 400 = 0 AND n <= 100000");
	db_use_workers(conn, 2);
	db_run(conn, "SET parallel_leader_participation = off");
	plan = db_value(conn, "EXPLAIN ANALYZE %s", query);
	require_plan(plan, true, 2);
	assert_true(number_after(plan, "Pages Summarized:") > 0);

	/* 1 to 200,000, less 1 to 1,000, less 400 times 3 to 250 */
	assert_string_equal(db_rows(conn, "%s", query), "198752 | 19987050700");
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
		CASE(test_version_of_long_ranges),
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
	const struct CMUnitTest with_groups[] = {
		CASE(test_format_with_groups),
		CASE(test_damaged_groups),
		CASE(test_check_finds_wrong_groups),
		CASE(test_crash),
		CASE(test_growth_and_crash),
		CASE(test_unlogged),
		CASE(test_standby),
		CASE(test_reindex_concurrently),
		CASE(test_dump),
		CASE(test_parallel),
		CASE(test_parallel_vacuum),
	};
	int failures;

	shell("server create " SERVER " && server start " SERVER);
	port = format_text("%s", shell("server port " SERVER));
	conn = db_create(port, DATABASE);
	failures = cmocka_run_group_tests(tests, NULL, NULL);
	log_has_groups = true;
	failures += cmocka_run_group_tests(with_groups, NULL, NULL);
	stop_server("immediate");
	return failures;
}

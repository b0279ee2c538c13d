/*
 * A mixed pgbench load, while another connection cancels its queries and
 * terminates their workers: no crash, no wrong result, no growth in memory.
 *
 * It takes a few seconds, or as many as the variable LOAD_SECONDS says.
 */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>
#include <poll.h>

#include "common/server/shell.h"

#define SERVER "load" /* of its own, for a log that tells of nothing else */
#define DATABASE "load"
#define CLIENTS 3
#define BRIEF_TURNS 120 /* of each client */
#define WORKERS 2
#define PAUSE_MS 15 /* between disturbances */

/* What caches may still gain after the warm-up, and what malloc may keep */
#define CONTEXT_SLACK_KB 64
#define RESIDENT_SLACK_KB 1024

/*
 * Of every three rows, one has the integer k as its x.  The other two have a k
 * of 0, and huge values of x that cancel.  The factors f of the three make 1.
 */
static const char *const create_rows =
	"CREATE TABLE t WITH (parallel_workers = 2) AS "
	"SELECT n, n / 3 % 200 AS g, k, k::float8 AS y, x, f, ARRAY[x, k] AS a, "
	"       chr(97 + n % 26) AS letter "
	"FROM generate_series(0, 5999) n, "
	"     LATERAL (SELECT n % 3 % 2 * (n % 97) AS k) integers, "
	"     LATERAL (SELECT k + (1 - n % 3) * 1e100::float8 * (n / 3 + 1) AS x, "
	"                     2::float8 ^ ((1 - n % 3) * (n / 3 % 1000)) AS f) floats; "
	"ANALYZE t";

typedef enum Plans
{
	SERIAL_ROWS,
	PARALLEL_ROWS, /* and serial ones */
	ALL_PLANS,	   /* both also as block scans */
} Plans;

/* An oracle gives its query's rows by the server's own exact arithmetic. */
static const struct
{
	Plans plans;
	const char *query;
	const char *oracle;
} workloads[] = {
	{ALL_PLANS, "SELECT exact_sum(x), exact_avg(x), exact_max(y) FROM t",
	 "SELECT sum(k), sum(k)::float8 / count(*), max(k) FROM t"},
	{ALL_PLANS, "SELECT g, exact_sum(x * 2), count(*) FROM t WHERE n >= 300 GROUP BY g",
	 "SELECT g, sum(k * 2), count(*) FROM t WHERE n >= 300 GROUP BY g"},
	{ALL_PLANS, "SELECT exact_dot(y, y), exact_norm(y), exact_regr_slope(3 * y, y) FROM t",
	 "SELECT sum(k * k), sqrt(sum(k * k)::float8), 3 FROM t"},
	{ALL_PLANS, "SELECT exact_product(f) FROM t", "SELECT 1"},
	{ALL_PLANS, "SELECT g, sum(x) FROM t GROUP BY g", /* right only if replaced */
	 "SELECT g, sum(k) FROM t GROUP BY g"},
	{ALL_PLANS,
	 "SELECT exact_sum(s + s - s + 1::float8), exact_merge(s)::numeric "
	 "FROM (SELECT exact_stats_state(x) s FROM t GROUP BY g) states",
	 "SELECT sum(k) + count(DISTINCT g), sum(k) FROM t"},
	{PARALLEL_ROWS,
	 "SELECT exact_product(k::numeric) FILTER (WHERE k = 10), exact_dot(k, n) FROM t",
	 "SELECT '1' || repeat('0', count(*) FILTER (WHERE k = 10)::int), sum(k * n) FROM t"},
	{PARALLEL_ROWS,
	 "SELECT exact_sum(a), exact_elementwise(ARRAY[k, n], 'max'), exact_array_sum(array_agg(x)), "
	 "       exact_array_reduce_axes(array_agg(a), 'sum', '{1}') FROM t",
	 "SELECT ARRAY[sum(k), sum(k)], ARRAY[max(k), max(n)], sum(k), ARRAY[sum(k), sum(k)] FROM t"},
	{PARALLEL_ROWS, "SELECT tree_reduce(letter, n, 'textcat(text, text)') FROM t",
	 "SELECT string_agg(letter, '' ORDER BY n) FROM t"},
	{SERIAL_ROWS,
	 "SELECT n, s FROM (SELECT n, exact_sum(x) OVER (ORDER BY n ROWS 29 PRECEDING) s FROM t) w "
	 "WHERE n % 3 = 2",
	 "SELECT n, s FROM (SELECT n, sum(k) OVER (ORDER BY n ROWS 29 PRECEDING) s FROM t) w "
	 "WHERE n % 3 = 2"},
};

/*
 * pgbench drops a client at its first error, so a turn catches those that we
 * cause.  A client holds the advisory lock of its pid except while it can catch
 * a cancellation, and cancel_a_query() needs that lock.
 */
static const char *const create_turns =
	"CREATE TABLE job (id serial, query text, expected text, block_scan bool, workers int); "
	"CREATE UNLOGGED TABLE turn (id serial, pid int, job int, outcome text, "
	"                            context_kb bigint, resident_kb bigint); "
	"CREATE FUNCTION rows_of(query text, OUT result text) LANGUAGE plpgsql AS $$ BEGIN "
	"    EXECUTE format('SELECT string_agg(q::text, '' '' ORDER BY q::text) FROM (%s) q', query) "
	"    INTO result; "
	"END $$; "
	"CREATE FUNCTION attempt(j job) RETURNS text LANGUAGE plpgsql AS $$ BEGIN "
	"    PERFORM set_config('treduce.enable_block_scan', j.block_scan::text, true), "
	"            set_config('max_parallel_workers_per_gather', j.workers::text, true); "
	"    RETURN CASE rows_of(j.query) WHEN j.expected THEN 'right' ELSE 'wrong' END; "
	"EXCEPTION "
	"    WHEN admin_shutdown THEN RETURN 'terminated'; "
	"    WHEN object_not_in_prerequisite_state THEN RETURN 'worker lost'; "
	"END $$; "
	"CREATE FUNCTION take_turn(j job) RETURNS void LANGUAGE plpgsql "
	"SET max_parallel_workers_per_gather = 0 AS $$ DECLARE outcome text := 'cancelled'; BEGIN "
	"    BEGIN "
	"        PERFORM pg_advisory_unlock_all(); "
	"        outcome := attempt(j); "
	"        PERFORM pg_advisory_lock(pg_backend_pid()); "
	"    EXCEPTION WHEN query_canceled THEN "
	"        PERFORM pg_advisory_lock_shared(pg_backend_pid()); "
	"    END; "
	"    INSERT INTO turn VALUES (DEFAULT, pg_backend_pid(), j.id, outcome, "
	"        (SELECT sum(used_bytes) / 1024 FROM pg_backend_memory_contexts), "
	"        substring(pg_read_file('/proc/self/status') FROM 'RssAnon:\\s*(\\d+)')::bigint); "
	"END $$";

/* The first transaction is the warm-up: nobody disturbs a client before it has ended. */
static const char *const client_script = "\\if :warm\n"
										 "\\set job random(1, :jobs)\n"
										 "SELECT take_turn(job) FROM job WHERE id = :job;\n"
										 "\\else\n"
										 "SELECT take_turn(job) FROM job;\n"
										 "\\set warm 1\n"
										 "\\endif\n";

static PGconn *conn;
static int jobs;

static void
add_job(const char *query, const char *oracle, bool block_scan, int workers)
{
	db_run(conn, "SET treduce.enable_block_scan = %d; SET max_parallel_workers_per_gather = %d",
		   block_scan, workers);
	require_plan(db_value(conn, "EXPLAIN (ANALYZE, TIMING OFF) %s", query), block_scan, workers);

	db_run(conn, "SET max_parallel_workers_per_gather = 0");
	db_run(conn, "INSERT INTO job VALUES (DEFAULT, $$%s$$, rows_of($$%s$$), %d::bool, %d)", query,
		   oracle, block_scan, workers);
	jobs++;
}

/* The client shows that it has caught the cancellation by asking for its lock in share mode. */
static void
cancel_a_query(void)
{
	int pid = (int) db_double(conn, "SELECT coalesce((SELECT pid FROM pg_stat_activity a "
									"  WHERE EXISTS (SELECT FROM turn WHERE turn.pid = a.pid) "
									"  ORDER BY random() LIMIT 1), 0)");

	if (db_double(conn,
				  "SELECT count(pg_cancel_backend(%d)) WHERE %d > 0 AND "
				  "pg_try_advisory_lock(%d)",
				  pid, pid, pid) > 0)
		while (db_double(conn,
						 "SELECT count(*) FROM pg_stat_activity WHERE pid = %d AND pid NOT IN "
						 "(SELECT pid FROM pg_locks WHERE mode = 'ShareLock' AND NOT granted)",
						 pid) > 0)
			poll(NULL, 0, 1);
	db_run(conn, "SELECT pg_advisory_unlock_all()");
}

static void
terminate_a_worker(void)
{
	db_run(conn, "SELECT pg_terminate_backend(pid) FROM (SELECT pid FROM pg_stat_activity "
				 "  WHERE EXISTS (SELECT FROM turn WHERE turn.pid = leader_pid) "
				 "  ORDER BY random() LIMIT 1) worker");
}

static void
disturb_pgbench(void)
{
	const char *seconds = getenv("LOAD_SECONDS");
	char *command = format_text(
		"pgbench --no-vacuum --client=%d --%s=%ld --define=warm=0 --define=jobs=%d --file=- "
		"--port=%s " DATABASE " <<'END'\n%sEND",
		CLIENTS, seconds != NULL ? "time" : "transactions",
		seconds != NULL ? strtol(seconds, NULL, 10) : BRIEF_TURNS, jobs, PQport(conn),
		client_script);
	FILE *pgbench = popen(command, "r");

	if (pgbench == NULL)
		die("cannot run: %s", command);

	/* Signalling a process that has just ended is harmless. */
	db_run(conn, "SET client_min_messages = error");

	/* With no events asked for, poll() reports only that pgbench has closed the pipe. */
	for (int i = 0; poll(&(struct pollfd){.fd = fileno(pgbench)}, 1, PAUSE_MS) == 0; i++)
		if (i % 2 == 0)
			cancel_a_query();
		else
			terminate_a_worker();
	if (pclose(pgbench) != 0)
		die("a client met an error in: %s", command);
	free(command);
}

static void
test_no_crash(void **state)
{
	assert_string_equal(db_value(conn, "SELECT pg_postmaster_start_time() = at FROM started"), "t");

	/* The server warns of leaked resources, and of a signal to a process that has just ended. */
	assert_string_equal(shell("sed -nE '/is not a PostgreSQL/d; "
							  "/terminated by signal|PANIC|TRAP|WARNING/p' '%s/" SERVER ".log'",
							  PQhost(conn)),
						"");
}

static void
test_no_wrong_result(void **state)
{
	assert_string_equal(db_rows(conn,
								"SELECT query, block_scan, workers FROM job "
								"WHERE id IN (SELECT job FROM turn WHERE outcome = 'wrong') "
								"OR id NOT IN (SELECT job FROM turn WHERE outcome = 'right')"),
						"");
}

static void
test_disturbances_hit(void **state)
{
	puts(db_rows(conn, "SELECT outcome, count(*) FROM turn GROUP BY 1 ORDER BY 1"));
	assert_true(db_double(conn, "SELECT count(*) FROM turn WHERE outcome = 'cancelled'") > 0);
	assert_true(db_double(conn, "SELECT count(*) FROM turn WHERE outcome = 'terminated'") > 0);
}

/* From the most in a client's first tenth of turns after the warm-up to the least in its last */
static void
check_growth(const char *column, int slack)
{
	double growth = db_double(
		conn,
		"SELECT max(growth) FROM ("
		"  SELECT min(kb) FILTER (WHERE tenth = 10) - max(kb) FILTER (WHERE tenth = 1) growth "
		"  FROM (SELECT pid, kb, ntile(10) OVER (PARTITION BY pid ORDER BY n) tenth "
		"        FROM (SELECT pid, %s kb, rank() OVER (PARTITION BY pid ORDER BY id) n FROM turn) t"
		"        WHERE n > %d) warm GROUP BY pid) clients",
		column, jobs);

	printf("%s grew by %.0f\n", column, growth);
	assert_true(growth <= slack);
}

static void
test_no_growth_in_memory(void **state)
{
	assert_true(db_double(conn, "SELECT count(DISTINCT pid) FROM turn") == CLIENTS);
	check_growth("context_kb", CONTEXT_SLACK_KB);
	check_growth("resident_kb", RESIDENT_SLACK_KB);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(test_no_crash),
		cmocka_unit_test(test_no_wrong_result),
		cmocka_unit_test(test_disturbances_hit),
		cmocka_unit_test(test_no_growth_in_memory),
	};
	int failures;

	shell("server create " SERVER " && server start " SERVER " -c jit=off"
		  " -c shared_preload_libraries=treduce -c treduce.replace_builtins=on"
		  " -c min_parallel_table_scan_size=0 -c parallel_setup_cost=0 -c parallel_tuple_cost=0");
	conn = db_create(shell("server port " SERVER), DATABASE);
	db_run(conn, "CREATE TABLE started AS SELECT pg_postmaster_start_time() at");
	db_run(conn, "%s; %s; CREATE INDEX ON turn (pid)", create_rows, create_turns);
	for (size_t i = 0; i < lengthof(workloads); i++)
		for (int block_scan = 0; block_scan <= (workloads[i].plans == ALL_PLANS); block_scan++)
			for (int parallel = 0; parallel <= (workloads[i].plans != SERIAL_ROWS); parallel++)
				add_job(workloads[i].query, workloads[i].oracle, block_scan, parallel * WORKERS);

	disturb_pgbench();
	failures = cmocka_run_group_tests(tests, NULL, NULL);
	PQfinish(conn);
	shell("server stop " SERVER " immediate");
	return failures;
}

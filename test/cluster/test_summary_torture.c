/*
 * Beside writers, VACUUM and crashes, on a primary and on its standby, summaries
 * give what the row path gives in the same snapshot.
 *
 *   TORTURE_SECONDS  how long to go on
 */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include <cmocka.h>

#include "common/sample.h"
#include "common/server/shell.h"
#include "random_table.h"
#include "summaries.h"

#define PRIMARY "tortured"
#define STANDBY "tortured_standby"
#define DATABASE "torture"
#define DEFAULT_SECONDS 10
#define SECONDS_BETWEEN_CRASHES 4
#define RETRY_MICROSECONDS 50000
#define ROWS 20000

/* Each takes a number below ROWS.  Together they keep the table's size about the same. */
static const char *const writes[] = {
	("INSERT INTO log SELECT n, random() FROM generate_series(%1$d, %1$d + 30) n"
	 " ON CONFLICT DO NOTHING"),
	"INSERT INTO log VALUES (%1$d, -random()) ON CONFLICT (n) DO UPDATE SET x = excluded.x",
	"UPDATE log SET x = 2 ^ (random() * 100) WHERE n = %1$d",
	"UPDATE log SET x = x WHERE n = %1$d",
	"UPDATE log SET host = 'host ' || (random() * 5)::int, price = -price WHERE n = %1$d",
	"DELETE FROM log WHERE n BETWEEN %1$d AND %1$d + 5",
	"SELECT FROM log WHERE n = %1$d FOR UPDATE",
	"BEGIN; INSERT INTO log VALUES (-%1$d, 1e9); DELETE FROM log WHERE n = %1$d; ROLLBACK",
	("BEGIN; SAVEPOINT s; UPDATE log SET x = 1e9 WHERE n = %1$d; ROLLBACK TO s;"
	 " UPDATE log SET x = NULL WHERE n = %1$d + 1; SELECT pg_sleep(0.01); COMMIT"),
	"WITH gone AS (DELETE FROM log WHERE n >= 19500 AND %1$d < 500) SELECT",
};

/*
 * A VACUUM that tells no index comes most often: only the protocol stands in its way.  The check
 * fails if it finds a wrong range.
 */
static const char *const upkeep[] = {
	VACUUM_HEAP_ONLY,
	VACUUM_HEAP_ONLY,
	VACUUM_HEAP_ONLY,
	VACUUM_WITH_INDEXES,
	"VACUUM (FREEZE) log",
	"SELECT 1 / (wrong_ranges = 0)::int FROM exact_summary_check('log_groups')",
	"SELECT exact_summarize('log_summary'), exact_summarize('log_groups')",
	"SELECT exact_summarize('log_summary')",
	"SELECT exact_summarize('log_groups')",
};

static const char *const reads[] = {
	"SELECT (count(*), count(x), exact_sum(x), sum(n), min(n), max(x)) FROM log",
	"SELECT (count(*), exact_sum(x)) FROM log WHERE n BETWEEN 3000 AND 15000",

	/* Only the index with groups serves these. */
	"SELECT array_agg(q ORDER BY host) FROM"
	" (SELECT host, count(*), exact_sum(x), max(price), sum(price * n) FROM log GROUP BY 1) q",
	"SELECT (count(*), exact_sum(x), stddev(price)) FROM log WHERE host LIKE ''%1'' AND n > 3000",
	"SELECT array_agg(q ORDER BY part) FROM"
	" (SELECT n % 2 AS part, exact_avg(x), sum(price) FROM log GROUP BY 1) q",
};

/* Shared by all the processes */
static struct
{
	atomic_bool is_over;
	atomic_long writes;
	atomic_long reads[2]; /* that had pages from summaries, on the primary and the standby */
	atomic_long grouped_reads[2]; /* those of them that had the index with groups */
	atomic_long faults;
} * tally;

/* Returns NULL after an error.  Those that crashes and conflicts do not explain are faults. */
static PGresult *
attempt(PGconn *conn, const char *query)
{
	PGresult *result = PQexec(conn, query);
	const char *code = PQresultErrorField(result, PG_DIAG_SQLSTATE);

	if (PQresultStatus(result) != PGRES_FATAL_ERROR)
		return result;
	if (code != NULL && strncmp(code, "40", 2) != 0 && strncmp(code, "57", 2) != 0 &&
		strcmp(code, "23505") != 0)
	{
		fprintf(stderr, "%sin: %s\n", PQerrorMessage(conn), query);
		tally->faults++;
	}
	PQclear(result);
	PQclear(PQexec(conn, "ROLLBACK"));
	return NULL;
}

static void
write_once(PGconn *conn, bool on_standby)
{
	char *query = format_text(RANDOM_ELEMENT(writes), random_below(ROWS));
	PGresult *result = attempt(conn, query);

	tally->writes += result != NULL;
	PQclear(result);
	free(query);
	usleep(random_below(4000));
}

static void
vacuum_once(PGconn *conn, bool on_standby)
{
	PQclear(attempt(conn, RANDOM_ELEMENT(upkeep)));
}

static void
read_once(PGconn *conn, bool on_standby)
{
	char *query = format_text("BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT * FROM compared('%s')",
							  RANDOM_ELEMENT(reads));
	PGresult *result = attempt(conn, query);

	if (result != NULL)
	{
		if (strcmp(PQgetvalue(result, 0, 0), PQgetvalue(result, 0, 1)) != 0)
		{
			fprintf(stderr, "%s by summaries, but %s by rows, on the %s\n",
					PQgetvalue(result, 0, 0), PQgetvalue(result, 0, 1),
					on_standby ? "standby" : "primary");
			tally->faults++;
		}
		if (number_after(PQgetvalue(result, 0, 2), "Summarized:") > 0)
		{
			tally->reads[on_standby]++;
			tally->grouped_reads[on_standby] +=
				plan_contains(PQgetvalue(result, 0, 2), "log_groups");
		}
		PQclear(attempt(conn, "COMMIT"));
	}
	PQclear(result);
	free(query);
}

static void
ignore_notice(void *context, const char *message)
{
}

static pid_t
spawn(void (*work)(PGconn *conn, bool on_standby), bool on_standby)
{
	PGconn *conn = db_connect(shell("server port %s", on_standby ? STANDBY : PRIMARY), DATABASE);
	pid_t child = fork();

	assert_true(child >= 0);
	if (child > 0)
	{
		close(PQsocket(conn));
		return child;
	}
	sample_seed(getpid());
	PQsetNoticeProcessor(conn, ignore_notice, NULL);
	for (pid_t parent = getppid(); !tally->is_over && getppid() == parent;)
		if (PQstatus(conn) == CONNECTION_OK)
			work(conn, on_standby);
		else
		{
			usleep(RETRY_MICROSECONDS);
			PQreset(conn);
		}
	_exit(0);
}

/* The standby cancels a query as soon as it is in the way.  A crash of a backend is final. */
static void
start_server(const char *name)
{
	shell("server start %s -c max_standby_streaming_delay=0 -c wal_retrieve_retry_interval=100"
		  " -c wal_keep_size=512MB -c restart_after_crash=off",
		  name);
}

static void
prepare_servers(void)
{
	PGconn *conn;

	shell("server create " PRIMARY);
	start_server(PRIMARY);
	conn = db_create(shell("server port " PRIMARY), DATABASE);
	create_log(conn, "", ROWS);
	db_run(conn, "ALTER TABLE log ADD UNIQUE (n), SET (fillfactor = 80),"
				 " ADD host text DEFAULT 'host ' || (random() * 3)::int,"
				 " ADD price numeric DEFAULT round((random() * 100)::numeric, 2);"
				 "CREATE INDEX log_groups ON log USING exact_summary (host exact_group_ops,"
				 " (n %% 2) exact_group_ops, n, x, price exact_stats_ops, (price * n))"
				 " WITH (pages_per_range = 4);"
				 "ALTER INDEX log_summary SET (pages_per_range = 3); CLUSTER log USING log_n_key;"
				 "CREATE FUNCTION compared(query text, OUT by_summaries text, OUT by_rows text,"
				 " OUT plan text) LANGUAGE plpgsql AS $$ BEGIN"
				 "  SET LOCAL enable_indexscan = off; SET LOCAL enable_bitmapscan = off;"
				 "  EXECUTE query INTO by_summaries;"
				 "  EXECUTE 'EXPLAIN (ANALYZE, FORMAT YAML) ' || query INTO plan;"
				 "  SET LOCAL treduce.enable_block_scan = off; EXECUTE query INTO by_rows; END $$");
	PQfinish(conn);
	shell("server standby " STANDBY " " PRIMARY);
	start_server(STANDBY);
}

static void
test_torture(void **state)
{
	time_t end;
	pid_t children[5];
	int crashes = 0;

	tally = mmap(NULL, sizeof(*tally), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	assert_ptr_not_equal(tally, MAP_FAILED);
	prepare_servers();

	/* Once there are writes, the standby may cancel even an attempt to connect. */
	children[0] = spawn(read_once, true);
	children[1] = spawn(read_once, false);
	children[2] = spawn(write_once, false);
	children[3] = spawn(write_once, false);
	children[4] = spawn(vacuum_once, false);

	end = time(NULL) + number_from_environment("TORTURE_SECONDS", DEFAULT_SECONDS);
	while (sleep(SECONDS_BETWEEN_CRASHES), time(NULL) < end)
	{
		const char *victim = crashes++ % 3 == 1 ? STANDBY : PRIMARY;

		shell("server stop %s immediate", victim);
		start_server(victim);
	}
	tally->is_over = true;
	for (size_t i = 0; i < lengthof(children); i++)
	{
		int status;

		assert_int_equal(waitpid(children[i], &status, 0), children[i]);
		assert_int_equal(status, 0);
	}
	shell("server stop " STANDBY " immediate && server stop " PRIMARY " immediate");

	print_message("%ld writes and %d crashes. Summaries served %ld reads on the primary and %ld on"
				  " the standby, %ld and %ld of them with groups. %ld faults.\n",
				  tally->writes, crashes, tally->reads[0], tally->reads[1], tally->grouped_reads[0],
				  tally->grouped_reads[1], tally->faults);
	assert_int_equal(tally->faults, 0);
	assert_true(tally->writes > 0 && tally->reads[0] > 0 && tally->reads[1] > 0);
	assert_true(tally->grouped_reads[0] > 0 && tally->grouped_reads[1] > 0);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {cmocka_unit_test(test_torture)};

	return cmocka_run_group_tests(tests, NULL, NULL);
}

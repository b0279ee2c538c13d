/* The summary index: what it saves a query, and what it costs a writer. */
#include <fcntl.h>
#include <glob.h>
#include <stdlib.h>
#include <unistd.h>

#include "bench.h"
#include "common/server/shell.h"

#define COLUMNS "(taken, x, y exact_stats_ops)"
#define WRITTEN_FRACTION 10
#define LARGE_SERVER "large"

#define SPAN " WHERE taken >= '2020-06-17 09:30+00' AND taken < '2022-02-03 17:00+00'"
#define BY_MONTH " GROUP BY date_trunc('month', taken)"
#define AGAINST_BUILT_IN(call, rest)                                                               \
	"SELECT exact_" call " FROM history" rest, "SELECT " call " FROM history" rest,                \
		.block_scan = true

static const Case vacuumed[] = {
	{"the whole table", AGAINST_BUILT_IN("sum(x)", ""), .target = 0.01},
	{"a span of time", AGAINST_BUILT_IN("stddev(y)", SPAN), .target = 0.01},
	{"by month", AGAINST_BUILT_IN("avg(x)", BY_MONTH), .target = 0.01},
};

/* Adds a share of the rows of three years, in order of time. */
static void
append_readings(PGconn *conn, const char *table, long rows, long first, long count)
{
	db_run(conn,
		   "SELECT setseed(0); INSERT INTO %s"
		   " SELECT timestamptz '2020-01-01+00' + interval '26304 hours' / %ld * id, id %% 100,"
		   "  1000 * random() - 250, 50 * random()"
		   " FROM (SELECT generate_series(%ld, %ld::bigint) AS id) ids",
		   table, rows, first, first + count - 1);
}

static void
create_readings(PGconn *conn, long rows)
{
	db_run(conn, "CREATE UNLOGGED TABLE history (taken timestamptz, sensor int, x float8, y float8)"
				 " WITH (autovacuum_enabled = off)");
	append_readings(conn, "history", rows, 1, rows);
	db_run(conn, "VACUUM (FREEZE, ANALYZE) history");
	db_run(conn, "CREATE INDEX summary ON history USING exact_summary " COLUMNS);
}

void
require_summaries(PGconn *conn, const char *query)
{
	const char *plan = db_value(conn, "EXPLAIN (ANALYZE, TIMING OFF) %s", query);

	if (number_after(plan, "Pages Summarized: ") == 0)
		die("no summary was used for: %s\n%s", query, plan);
}

static void
run_with_summaries(PGconn *conn, const Case *c)
{
	prepare_case(conn, c);
	require_summaries(conn, c->ours);
	run_cases(conn, c, 1);
}

static double
time_with_summaries(const void *conn)
{
	return time_query_after((PGconn *) conn, "SET treduce.enable_summaries = on", vacuumed[0].ours);
}

static double
time_without_summaries(const void *conn)
{
	return time_query_after((PGconn *) conn, "SET treduce.enable_summaries = off",
							vacuumed[0].ours);
}

static void
bench_reading(PGconn *conn, long rows)
{
	create_readings(conn, rows);
	cache_table(conn, "history");
	report_sizes("size, against the heap, MB",
				 db_double(conn, "SELECT pg_relation_size('summary') / 1e6"),
				 db_double(conn, "SELECT pg_relation_size('history') / 1e6"), 0.003);
	for (size_t i = 0; i < lengthof(vacuumed); i++)
		run_with_summaries(conn, &vacuumed[i]);

	append_readings(conn, "history", rows, rows + 1, rows / 100);
	run_with_summaries(conn,
					   &(Case){"1% appended", AGAINST_BUILT_IN("sum(x)", ""), .target = 0.02});
	db_run(conn, "DELETE FROM history WHERE random() < 0.0001");
	run_with_summaries(conn, &(Case){"then 0.01% deleted", AGAINST_BUILT_IN("sum(x)", "")});
	db_run(conn, "DELETE FROM history WHERE random() < 0.01");
	prepare_case(conn, &vacuumed[0]);
	report("changed all over, against the node",
		   compare_timers(time_with_summaries, time_without_summaries, conn, false), 1.1);
}

typedef struct Load
{
	PGconn *conn;
	const char *statement; /* fills the table "written" */
	const char *index;
} Load;

static double
time_load(const Load *load, const char *index)
{
	db_run(load->conn, "DROP TABLE IF EXISTS written; CREATE TABLE written (LIKE batch)"
					   " WITH (autovacuum_enabled = off)");
	if (index != NULL)
		db_run(load->conn, "CREATE INDEX ON written USING %s", index);
	return time_query_after(load->conn, "CHECKPOINT", load->statement);
}

static double
time_indexed(const void *load)
{
	return time_load(load, ((const Load *) load)->index);
}

static double
time_unindexed(const void *load)
{
	return time_load(load, NULL);
}

Comparison
compare_load(PGconn *conn, const char *statement, const char *index)
{
	return compare_timers(time_indexed, time_unindexed, &(Load){conn, statement, index}, false);
}

static void
compare_loads(PGconn *conn, const char *name, const char *statement)
{
	char *brin = format_text("%s, BRIN in its place", name);

	report(name, compare_load(conn, statement, "exact_summary " COLUMNS), 1.15);
	report(brin, compare_load(conn, statement, "brin (taken, x, y)"), NO_TARGET);
	free(brin);
}

static void
bench_writing(PGconn *conn, long rows)
{
	char *file = format_text("%s/batch", db_value(conn, "SHOW data_directory"));
	char *copy = format_text("COPY written FROM '%s'", file);

	db_run(conn, "RESET ALL; CREATE UNLOGGED TABLE batch (LIKE history)");
	append_readings(conn, "batch", rows, 1, rows / WRITTEN_FRACTION);
	cache_table(conn, "batch");
	db_run(conn, "COPY batch TO '%s'", file);
	compare_loads(conn, "COPY", copy);
	compare_loads(conn, "INSERT ... SELECT", "INSERT INTO written SELECT * FROM batch");
	free(copy);
	free(file);
}

void
bench_summaries(PGconn *conn, long rows)
{
	bench_reading(conn, rows);
	bench_writing(conn, rows);
	db_run(conn, "DROP TABLE history, batch, written");
}

typedef struct LargeTable
{
	char *port;
	char *files; /* a pattern for those of its database */
} LargeTable;

static void
evict_files(const char *pattern)
{
	glob_t files;

	if (glob(pattern, 0, NULL, &files) != 0)
		die("there are no files like %s", pattern);
	for (size_t i = 0; i < files.gl_pathc; i++)
	{
		int file = open(files.gl_pathv[i], O_RDONLY);

		if (file < 0 || fdatasync(file) != 0 || posix_fadvise(file, 0, 0, POSIX_FADV_DONTNEED) != 0)
			die("could not evict %s from the kernel's cache", files.gl_pathv[i]);
		close(file);
	}
	globfree(&files);
}

/* The time includes planning, with nothing of the database in any cache of this machine. */
static double
time_cold(const LargeTable *table, const char *query)
{
	PGconn *conn;
	double elapsed;

	shell("server stop " LARGE_SERVER);
	evict_files(table->files);
	shell("server start " LARGE_SERVER);
	conn = db_connect(table->port, BENCH_DATABASE);
	elapsed = time_query_after(conn, "SET max_parallel_workers_per_gather = 0", query);
	PQfinish(conn);
	return elapsed;
}

static double
time_ours_cold(const void *table)
{
	return time_cold(table, vacuumed[0].ours);
}

static double
time_built_in_cold(const void *table)
{
	return time_cold(table, vacuumed[0].baseline);
}

/* Ten times the rows, on a server of its own with the default shared_buffers */
void
bench_large_summaries(PGconn *conn, long rows)
{
	LargeTable table;

	shell("server create " LARGE_SERVER " && server start " LARGE_SERVER);
	table.port = format_text("%s", shell("server port " LARGE_SERVER));
	conn = db_create(table.port, BENCH_DATABASE);
	create_readings(conn, rows * 10);
	table.files = format_text(
		"%s",
		db_value(conn, "SELECT format('%%s/base/%%s/*', current_setting('data_directory'), oid)"
					   " FROM pg_database WHERE datname = current_database()"));
	for (size_t i = 0; i < lengthof(vacuumed); i++)
	{
		Case slow = vacuumed[i];

		slow.slow = true;
		run_with_summaries(conn, &slow);
	}
	PQfinish(conn);
	report("the whole table, cold",
		   compare_timers(time_ours_cold, time_built_in_cold, &table, true), NO_TARGET);
	shell("server stop " LARGE_SERVER);
	free(table.files);
	free(table.port);
}

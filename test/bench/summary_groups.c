/* A summary index with groups: a dashboard by sensor, and what the index costs to keep. */
#include <stdlib.h>

#include "bench.h"

#define GROUPS                                                                                     \
	"exact_summary (sensor exact_group_ops, host exact_group_ops,"                                 \
	" at exact_group_ops (bucket = '1 hour'), x, price, (price * units))"
#define SENSORS 100
#define COPIED_FRACTION 10

typedef struct Panel
{
	const char *name;
	const char *query;
	double target;
} Panel;

static const Panel dashboard[] = {
	{"by sensor", "SELECT sensor, avg(x), max(x) FROM metrics GROUP BY 1", 0.015},
	{"by host and day", "SELECT host, date_trunc('day', at), avg(x) FROM metrics GROUP BY 1, 2",
	 0.015},
	{"one sensor by hour",
	 "SELECT date_trunc('hour', at), avg(x) FROM metrics WHERE sensor = 7 GROUP BY 1", 0.015},
	{"Grafana's bucket",
	 "SELECT floor(extract(epoch FROM at) / 21600) * 21600, avg(x) FROM metrics"
	 " WHERE at > '2024-01-01 07:13:20+00' GROUP BY 1",
	 0.01},
	{"numeric, and an expression",
	 "SELECT host, sum(price), sum(price * units) FROM metrics GROUP BY 1", 0.015},
};

/* Even the built-ins would use the index, so the baseline has the block scan off. */
#define WITH_TREDUCE "SET treduce.replace_builtins = on; SET treduce.enable_block_scan = on"
#define WITHOUT_TREDUCE "SET treduce.replace_builtins = off; SET treduce.enable_block_scan = off"

typedef struct Request
{
	PGconn *conn;
	const char *query;
} Request;

static double
time_with_treduce(const void *subject)
{
	const Request *request = subject;

	return time_query_after(request->conn, WITH_TREDUCE, request->query);
}

static double
time_without_treduce(const void *subject)
{
	const Request *request = subject;

	return time_query_after(request->conn, WITHOUT_TREDUCE, request->query);
}

static void
run_dashboard(PGconn *conn, bool is_large)
{
	use_default_settings(conn);
	db_use_workers(conn, 0);
	for (const Panel *panel = dashboard; panel < dashboard + lengthof(dashboard); panel++)
	{
		db_run(conn, WITH_TREDUCE);
		require_summaries(conn, panel->query);
		report(panel->name,
			   compare_timers(time_with_treduce, time_without_treduce,
							  &(Request){conn, panel->query}, is_large),
			   is_large ? NO_TARGET : panel->target);
	}
}

/* Each sensor reports every 30 seconds.  The rows go on from those that the table has. */
static void
append_metrics(PGconn *conn, const char *table, int sensors, long count)
{
	long first = (long) db_double(conn, "SELECT count(*)::float8 FROM %s", table);

	db_run(conn,
		   "SELECT setseed(0); INSERT INTO %1$s"
		   " SELECT timestamptz '2024-01-01+00' + id / %2$d * interval '30 s', id %% %2$d,"
		   "  'host-' || id %% %2$d || '.eu-west.example', 50 * random(),"
		   "  round((500 * random())::numeric, 2), id %% 9"
		   " FROM (SELECT generate_series(%3$ld, %4$ld::bigint) AS id) ids",
		   table, sensors, first, first + count - 1);
}

static void
create_metrics(PGconn *conn, const char *persistence, int sensors, long rows)
{
	db_run(conn,
		   "RESET ALL; CREATE %s TABLE metrics"
		   " (at timestamptz, sensor int, host text, x float8, price numeric, units int)"
		   " WITH (autovacuum_enabled = off)",
		   persistence);
	append_metrics(conn, "metrics", sensors, rows);
	db_run(conn, "CHECKPOINT");
	cache_table(conn, "metrics");
}

static void
report_size(PGconn *conn, double target)
{
	report_sizes("size, against the heap, MB",
				 db_double(conn, "SELECT pg_relation_size('summary') / 1e6"),
				 db_double(conn, "SELECT pg_relation_size('metrics') / 1e6"), target);
}

static double
time_build(const void *conn)
{
	return time_query_after((PGconn *) conn, "DROP INDEX IF EXISTS summary",
							"CREATE INDEX summary ON metrics USING " GROUPS);
}

static double
time_btree(const void *conn)
{
	double elapsed =
		time_query_after((PGconn *) conn, "SELECT", "CREATE INDEX btree ON metrics (sensor, at)");

	db_run((PGconn *) conn, "DROP INDEX btree");
	return elapsed;
}

static double
time_vacuum(const void *subject)
{
	PGconn *conn = (PGconn *) subject;

	append_metrics(conn, "metrics", SENSORS,
				   (long) db_double(conn, "SELECT count(*)::float8 / 100 FROM metrics"));
	return time_query_after(conn, "CHECKPOINT", "VACUUM metrics");
}

#define BY_INDEX "SELECT sensor, date_trunc('day', at), exact_avg(x) FROM metrics GROUP BY 1, 2"
#define BY_TABLE                                                                                   \
	"SELECT sensor, date_trunc('day', hour), exact_avg(state) FROM hourly GROUP BY 1, 2"

static double
time_by_index(const void *conn)
{
	return time_query_after((PGconn *) conn, "SELECT", BY_INDEX);
}

static double
time_by_table(const void *conn)
{
	return time_query_after((PGconn *) conn, "SELECT", BY_TABLE);
}

/* The rollup table holds states, and may have the block scan too. */
static void
compare_with_rollup_table(PGconn *conn)
{
	db_run(conn, "CREATE TABLE hourly AS SELECT sensor, date_trunc('hour', at) AS hour,"
				 " exact_sum_state(x) AS state FROM metrics GROUP BY 1, 2 ORDER BY 2, 1");
	cache_table(conn, "hourly");
	use_default_settings(conn);
	db_use_workers(conn, 0);
	require_summaries(conn, BY_INDEX);
	report("by sensor and day, against a rollup table",
		   compare_timers(time_by_index, time_by_table, conn, false), 2);
	db_run(conn, "DROP TABLE hourly");
}

static void
compare_copies(PGconn *conn, long rows)
{
	char *file = format_text("%s/batch", db_value(conn, "SHOW data_directory"));
	char *copy = format_text("COPY written FROM '%s'", file);

	db_run(conn, "CREATE UNLOGGED TABLE batch (LIKE metrics)");
	append_metrics(conn, "batch", SENSORS, rows / COPIED_FRACTION);
	db_run(conn, "COPY batch TO '%s'", file);
	report("COPY, against no index", compare_load(conn, copy, GROUPS), 1.2);
	db_run(conn, "DROP TABLE batch, written");
	free(copy);
	free(file);
}

void
bench_rollups(PGconn *conn, long rows)
{
	create_metrics(conn, "", SENSORS, rows);
	report("a build, against a B-tree", compare_timers(time_build, time_btree, conn, true), 1);
	report_size(conn, 0.04);
	run_dashboard(conn, false);
	compare_with_rollup_table(conn);
	db_run(conn, "RESET ALL");
	report("VACUUM of 1% more, against a build",
		   compare_timers(time_vacuum, time_build, conn, true), 0.05);
	compare_copies(conn, rows);
	db_run(conn, "DROP TABLE metrics");
}

/* Ten times the rows.  With a hundred times the sensors, only the longest ranges have groups. */
void
bench_large_rollups(PGconn *conn, long rows)
{
	create_metrics(conn, "UNLOGGED", 100 * SENSORS, 10 * rows);
	db_run(conn, "CREATE INDEX summary ON metrics USING " GROUPS " WITH (pages_per_range = 8192)");
	report_size(conn, NO_TARGET);
	run_dashboard(conn, true);
	db_run(conn, "DROP TABLE metrics");
}

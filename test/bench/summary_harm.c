/* Queries that a summary index cannot help, against a copy of the table that has none. */
#include "bench.h"

#define WORST_RATIO 1.15
#define ROW_FRACTION 5

#define A_WEEK "SELECT count(*), exact_sum(x) FROM trend WHERE taken < '2020-01-08'"

typedef struct Harm
{
	const char *name;
	const char *query;
	int repeats;
	const char *before; /* runs once the query has been prepared; NULL if it is planned each time */
} Harm;

static const Harm harms[] = {
	{"one row through a B-tree", "SELECT count(*) FROM trend WHERE taken = '2020-01-08'", 2000,
	 NULL},
	{"a day through a B-tree", "SELECT count(*) FROM trend WHERE taken < '2020-01-02'", 500, NULL},
	{"a condition that settles no range", "SELECT exact_sum(x) FROM trend WHERE sensor = 5", 3,
	 NULL},
	{"prepared, then serializable", A_WEEK, 100, "BEGIN ISOLATION LEVEL SERIALIZABLE"},
	{"prepared, then 0.05% updated", A_WEEK, 100,
	 "UPDATE plain.trend SET sensor = sensor WHERE x::int % 2000 = 0;"
	 "UPDATE summarized.trend SET sensor = sensor WHERE x::int % 2000 = 0; BEGIN"},
};

typedef struct Subject
{
	PGconn *conn;
	const Harm *harm;
} Subject;

/* Each copy has a statement of its schema's name. */
static double
time_in_schema(const Subject *subject, const char *schema)
{
	const Harm *harm = subject->harm;
	double start;

	db_run(subject->conn, "SET search_path = %s, public", schema);
	start = now_ms();
	for (int i = 0; i < harm->repeats; i++)
		if (harm->before != NULL)
			db_run(subject->conn, "EXECUTE %s", schema);
		else
			db_run(subject->conn, "%s", harm->query);
	return now_ms() - start;
}

static double
time_summarized(const void *subject)
{
	return time_in_schema(subject, "summarized");
}

static double
time_plain(const void *subject)
{
	return time_in_schema(subject, "plain");
}

static void
prepare_in_schema(PGconn *conn, const Harm *harm, const char *schema)
{
	db_run(conn, "SET search_path = %1$s, public; PREPARE %1$s AS %2$s; EXECUTE %1$s", schema,
		   harm->query);
}

void
bench_summary_harm(PGconn *conn, long rows)
{
	use_default_settings(conn);
	db_use_workers(conn, 0);
	db_run(conn,
		   "CREATE SCHEMA plain; CREATE SCHEMA summarized;"
		   "CREATE UNLOGGED TABLE plain.trend WITH (fillfactor = 90, autovacuum_enabled = off) AS"
		   " SELECT timestamp '2020-01-01' + n * interval '20 s' AS taken, n %% 100 AS sensor,"
		   " n::float8 AS x FROM generate_series(1, %ld) n;"
		   "CREATE UNLOGGED TABLE summarized.trend WITH (fillfactor = 90, autovacuum_enabled = off)"
		   " AS TABLE plain.trend;"
		   "CREATE INDEX ON plain.trend (taken); CREATE INDEX ON summarized.trend (taken);"
		   "CREATE INDEX ON summarized.trend USING exact_summary (taken, sensor, x)",
		   rows / ROW_FRACTION);
	db_run(conn, "VACUUM (FREEZE, ANALYZE) plain.trend, summarized.trend");

	for (const Harm *harm = harms; harm < harms + lengthof(harms); harm++)
	{
		if (harm->before != NULL)
		{
			prepare_in_schema(conn, harm, "plain");
			prepare_in_schema(conn, harm, "summarized");
			if (!plan_contains(db_value(conn, "EXPLAIN EXECUTE summarized"), "Summary Index"))
				die("the summaries displace nothing in: %s", harm->query);
			db_run(conn, "%s", harm->before);
		}
		report(harm->name,
			   compare_timers(time_summarized, time_plain, &(Subject){conn, harm}, false),
			   WORST_RATIO);
		if (harm->before != NULL)
			db_run(conn, "COMMIT; DEALLOCATE ALL");
	}
	db_run(conn,
		   "RESET ALL; SET client_min_messages = warning; DROP SCHEMA plain, summarized CASCADE");
}

/* Everyday reports, in default memory */
#include <math.h>
#include <stdlib.h>

#include "bench.h"
#include "common/server/reports.h"

#define WORST_RATIO 1.2
#define MEAN_RATIO 0.45

/* Both sides run the same text, ours under treduce.replace_builtins. */
typedef struct Subject
{
	PGconn *conn;
	const char *query;
} Subject;

static double
time_exact(const void *subject)
{
	return time_query_after(((const Subject *) subject)->conn, "SET treduce.replace_builtins = on",
							((const Subject *) subject)->query);
}

static double
time_builtin(const void *subject)
{
	return time_query_after(((const Subject *) subject)->conn, "SET treduce.replace_builtins = off",
							((const Subject *) subject)->query);
}

/* The name says so if the planner declines the node. */
static void
run_reports(PGconn *conn, bool jit)
{
	double logarithms = 0;

	db_run(conn, "RESET ALL; SET jit = %d; SET timezone = 'Europe/Berlin'", jit);
	db_use_workers(conn, 0);
	for (size_t i = 0; i < report_count; i++)
	{
		const char *plan =
			db_value(conn, "SET treduce.replace_builtins = on; EXPLAIN %s", reports[i].query);
		char *name = format_text("%s%s%s", reports[i].name,
								 plan_contains(plan, "ExactBlockAgg") ? "" : ", no node",
								 jit ? ", JIT" : "");
		Comparison figures =
			compare_timers(time_exact, time_builtin, &(Subject){conn, reports[i].query}, true);

		report(name, figures, WORST_RATIO);
		logarithms += log(figures.ratio) / (double) report_count;
		free(name);
	}
	report_sizes(jit ? "geometric mean, JIT" : "geometric mean", exp(logarithms), 1, MEAN_RATIO);
}

#define PLANS 20
#define EIGHT_TABLES                                                                               \
	"EXPLAIN SELECT a.region, exact_sum(amount) FROM orders JOIN stores a ON a.id = store"         \
	" JOIN stores b ON b.id = quantity JOIN stores c ON c.region = a.region"                       \
	" JOIN customers d ON d.id = b.id JOIN customers e ON e.id = c.id"                             \
	" LEFT JOIN stores f ON f.id = e.id + 1 JOIN stores g ON g.id = d.id GROUP BY 1"

static double
time_plans(PGconn *conn, const char *settings)
{
	double total = 0;

	for (int i = 0; i < PLANS; i++)
		total += time_query_after(conn, settings, EIGHT_TABLES);
	return total / PLANS;
}

static double
time_plans_with_node(const void *conn)
{
	return time_plans((PGconn *) conn, "SET treduce.enable_block_scan = on");
}

static double
time_plans_without(const void *conn)
{
	return time_plans((PGconn *) conn, "SET treduce.enable_block_scan = off");
}

static void
run_planning(PGconn *conn)
{
	if (!plan_contains(db_value(conn, "RESET ALL; " EIGHT_TABLES), "ExactBlockAgg"))
		die("the join of eight tables does not get the node");
	report("planning a join of 8, on over off",
		   compare_timers(time_plans_with_node, time_plans_without, conn, false), 1.3);
}

void
bench_reports(PGconn *conn, long rows)
{
	create_orders(conn, rows / 4);
	cache_table(conn, "orders");
	db_run(conn, "LOAD 'treduce'");
	run_reports(conn, false);
	if (db_double(conn, "SET jit = on; SELECT pg_jit_available()::int") != 0)
		run_reports(conn, true);
	run_planning(conn);
	db_run(conn, "DROP TABLE orders, stores, customers; DROP TYPE priority");
}

/*
 * Timing.  Ours and the baseline run in turn, so that both of a pair meet the
 * same load on the machine, and the figure is the median of the pairs' ratios.
 */
#include <stdlib.h>
#include <time.h>

#include "bench.h"

#define PAIRS 7
#define SLOW_PAIRS 3
#define REPLACE "SET treduce.replace_builtins"

double
now_ms(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (double) now.tv_sec * 1e3 + (double) now.tv_nsec / 1e6;
}

static int
compare_doubles(const void *left, const void *right)
{
	double a = *(const double *) left;
	double b = *(const double *) right;

	return (a > b) - (a < b);
}

static double
median(double *values, size_t count)
{
	qsort(values, count, sizeof(double), compare_doubles);
	return values[count / 2];
}

Comparison
compare_timers(Timer *ours, Timer *baseline, const void *subject, bool slow)
{
	size_t pairs = slow ? SLOW_PAIRS : PAIRS;
	double our_times[PAIRS];
	double baseline_times[PAIRS];
	double ratios[PAIRS];

	for (size_t i = 0; i < pairs; i++)
	{
		our_times[i] = ours(subject);
		baseline_times[i] = baseline(subject);
		ratios[i] = our_times[i] / baseline_times[i];
	}
	return (Comparison){median(our_times, pairs), median(baseline_times, pairs),
						median(ratios, pairs)};
}

static void
prove_plan(PGconn *conn, const Case *c, const char *query, bool block_scan)
{
	/* Only a run shows whether workers were launched. */
	const char *plan = db_value(conn, "EXPLAIN (ANALYZE %d, TIMING OFF) %s", c->workers > 0, query);

	require_plan(plan, block_scan, c->workers);
	if (c->node != NULL && !plan_contains(plan, c->node))
		die("expected %s for: %s\n%s", c->node, query, plan);
}

/* Test connections have JIT off, and users have it on. */
void
use_default_settings(PGconn *conn)
{
	db_run(conn, "RESET ALL; SET jit = on");
}

/* Applies the settings of a case in place of the last one's, and proves its plans. */
void
prepare_case(PGconn *conn, const Case *c)
{
	use_default_settings(conn);
	db_run(conn, "SET treduce.enable_block_scan = %d; %s", c->block_scan,
		   c->settings != NULL ? c->settings : "");
	db_use_workers(conn, c->workers);
	prove_plan(conn, c, c->baseline, false);
	if (c->replaced)
		db_run(conn, REPLACE " = on");
	prove_plan(conn, c, c->ours, c->block_scan);

	/* With the block scan, the plans differ even if the aggregates are the same. */
	if (c->replaced && !c->block_scan &&
		!plan_contains(db_value(conn, "EXPLAIN VERBOSE %s", c->ours), "exact_"))
		die("nothing is replaced in: %s", c->ours);
}

typedef struct QueryPair
{
	PGconn *conn;
	const Case *queries;
} QueryPair;

static double
time_query(PGconn *conn, const char *query)
{
	double start = now_ms();

	db_run(conn, "%s", query);
	return now_ms() - start;
}

double
time_query_after(PGconn *conn, const char *settings, const char *query)
{
	db_run(conn, "%s", settings);
	return time_query(conn, query);
}

static double
time_ours(const void *subject)
{
	const QueryPair *pair = subject;

	if (pair->queries->replaced)
		db_run(pair->conn, REPLACE " = on");
	return time_query(pair->conn, pair->queries->ours);
}

static double
time_baseline(const void *subject)
{
	const QueryPair *pair = subject;

	if (pair->queries->replaced)
		db_run(pair->conn, REPLACE " = off");
	return time_query(pair->conn, pair->queries->baseline);
}

Comparison
compare_queries(PGconn *conn, const Case *c)
{
	prepare_case(conn, c);
	return compare_timers(time_ours, time_baseline, &(QueryPair){conn, c}, c->slow);
}

void
run_cases(PGconn *conn, const Case *cases, size_t count)
{
	for (size_t i = 0; i < count; i++)
		report(cases[i].name, compare_queries(conn, &cases[i]), cases[i].target);
}

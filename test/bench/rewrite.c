/* What the planner hook costs queries that have no aggregate, in "pgbench -S". */
#include "bench.h"
#include "common/server/shell.h"

#define ROWS_PER_TRANSACTION 200

typedef struct Workload
{
	const char *options;
	long transactions;
} Workload;

/* Milliseconds for 1,000 transactions */
static double
time_pgbench(const char *options, long transactions)
{
	const char *output =
		shell("PGOPTIONS='%s' pgbench -S -n -t %ld " BENCH_DATABASE, options, transactions);

	return 1e6 / number_after(output, "tps =");
}

static double
time_loaded(const void *subject)
{
	const Workload *workload = subject;

	return time_pgbench(workload->options, workload->transactions);
}

static double
time_not_loaded(const void *subject)
{
	return time_pgbench("", ((const Workload *) subject)->transactions);
}

void
bench_rewrite(PGconn *conn, long rows)
{
	static const struct
	{
		const char *name;
		const char *options;
		double target;
	} cases[] = {
		{"pgbench -S, against itself (noise)", "", NO_TARGET},
		{"pgbench -S, library loaded", "-c session_preload_libraries=treduce", 1.02},
		{"pgbench -S, replace_builtins on",
		 "-c session_preload_libraries=treduce -c treduce.replace_builtins=on", 1.02},
	};

	shell("pgbench -i -q " BENCH_DATABASE " 2>&1");
	for (size_t i = 0; i < lengthof(cases); i++)
	{
		Workload workload = {cases[i].options, rows / ROWS_PER_TRANSACTION};

		report(cases[i].name, compare_timers(time_loaded, time_not_loaded, &workload, false),
			   cases[i].target);
	}
}

/* What the planner hooks cost short queries, in pgbench. */
#include "bench.h"
#include "common/server/shell.h"

#define ROWS_PER_TRANSACTION 200

#define LOADED "-c session_preload_libraries=treduce"
#define REPLACING LOADED " -c treduce.replace_builtins=on"

/* Scripts of pgbench's: its own lookup of one row, and a count of ten by their keys */
#define LOOKUP "-S"
#define COUNT                                                                                      \
	"-f - <<'END'\n\\set first random(1, 99990)\n"                                                 \
	"SELECT count(*) FROM pgbench_accounts WHERE aid BETWEEN :first AND :first + 9\nEND"

typedef struct Workload
{
	const char *options;
	const char *script;
	long transactions;
} Workload;

/* Milliseconds for 1,000 transactions */
static double
time_pgbench(const char *options, const Workload *workload)
{
	const char *output = shell("PGOPTIONS='%s' PGDATABASE=" BENCH_DATABASE " pgbench -n -t %ld %s",
							   options, workload->transactions, workload->script);

	return 1e6 / number_after(output, "tps =");
}

static double
time_loaded(const void *subject)
{
	const Workload *workload = subject;

	return time_pgbench(workload->options, workload);
}

static double
time_not_loaded(const void *subject)
{
	return time_pgbench("", subject);
}

void
bench_rewrite(PGconn *conn, long rows)
{
	static const struct
	{
		const char *name;
		const char *options;
		const char *script;
		double target;
	} cases[] = {
		{"pgbench -S, against itself (noise)", "", LOOKUP, NO_TARGET},
		{"pgbench -S, library loaded", LOADED, LOOKUP, 1.02},
		{"pgbench -S, replace_builtins on", REPLACING, LOOKUP, 1.02},
		{"count of ten rows, replace_builtins on", REPLACING, COUNT, 1.05},
	};

	shell("pgbench -i -q " BENCH_DATABASE " 2>&1");
	for (size_t i = 0; i < lengthof(cases); i++)
	{
		Workload workload = {cases[i].options, cases[i].script, rows / ROWS_PER_TRANSACTION};

		report(cases[i].name, compare_timers(time_loaded, time_not_loaded, &workload, false),
			   cases[i].target);
	}
}

/* The statistics beyond sum and avg: whole queries, and single calls of a final function. */
#include <stdlib.h>

#include "bench.h"
#include "common/sample.h"
#include "core/kind/norm.h"
#include "core/kind/sums.h"

#define FINAL_BUDGET_NS 1000
#define FINAL_CALLS 20000
#define STATE_ROWS 100000

#define ALL(call) "SELECT " call " FROM sales"
#define RUNNING(call)                                                                              \
	"SELECT max(s) FROM (SELECT " call " OVER (ORDER BY id) s "                                    \
	"FROM (SELECT * FROM sales LIMIT 500000) head) q"

static const Case query_cases[] = {
	{"stddev, block scan", ALL("exact_stddev(x)"), ALL("stddev(x)"), .target = 0.25,
	 .block_scan = true},
	{"stddev, row by row", ALL("exact_stddev(x)"), ALL("stddev(x)"), .target = 1.2},
	{"stddev, moving frame of 1,000 rows", MOVING("exact_stddev(x)"), MOVING("stddev(x)"),
	 .target = 0.04, .node = "WindowAgg"},
	{"corr, block scan", ALL("exact_corr(y, x)"), ALL("corr(y, x)"), .block_scan = true},
	{"corr, row by row", ALL("exact_corr(y, x)"), ALL("corr(y, x)"), .target = 1.4},
	{"running stddev", RUNNING("exact_stddev(x)"), RUNNING("stddev(x)"), .target = 1.4,
	 .node = "WindowAgg"},
	{"running corr", RUNNING("exact_corr(y, x)"), RUNNING("corr(y, x)"), .target = 1.4,
	 .node = "WindowAgg"},
	{"skewness and kurtosis over stddev, block scan", ALL("exact_skewness(x), exact_kurtosis(x)"),
	 ALL("stddev(x)"), .target = 0.5, .block_scan = true},
	{"skewness and kurtosis over stddev, row by row", ALL("exact_skewness(x), exact_kurtosis(x)"),
	 ALL("stddev(x)"), .target = 1.6},
	{"weighted stddev over stddev, block scan", ALL("exact_weighted_stddev_samp(x, y)"),
	 ALL("stddev(x)"), .target = 0.5, .block_scan = true},
	{"weighted stddev over stddev, row by row", ALL("exact_weighted_stddev_samp(x, y)"),
	 ALL("stddev(x)"), .target = NO_TARGET},
	{"geometric mean over its formula, block scan",
	 "SELECT exact_geometric_mean(size) FROM factors", "SELECT exp(avg(ln(size))) FROM factors",
	 .target = 0.5, .block_scan = true},
	{"geometric mean over its formula, row by row",
	 "SELECT exact_geometric_mean(size) FROM factors", "SELECT exp(avg(ln(size))) FROM factors",
	 .target = NO_TARGET},
	{"harmonic mean over its formula, block scan", "SELECT exact_harmonic_mean(size) FROM factors",
	 "SELECT 1 / avg(1 / size) FROM factors", .block_scan = true},
	{"harmonic mean over its formula, row by row", "SELECT exact_harmonic_mean(size) FROM factors",
	 "SELECT 1 / avg(1 / size) FROM factors", .target = NO_TARGET},
	{"dot, block scan", ALL("exact_dot(x, y)"), ALL("sum(x * y)"), .block_scan = true},

	{"product over sum, row by row", "SELECT exact_product(x) FROM factors",
	 "SELECT sum(x) FROM factors", .target = 1.3},
	{"2.5-norm over its formula, row by row", ALL("exact_norm(x, 2.5)"),
	 ALL("sum(abs(x) ^ 2.5) ^ 0.4"), .slow = true},
	{"2.5-norm over sum, row by row", ALL("exact_norm(x, 2.5)"), ALL("sum(x)"), .slow = true},
};

typedef struct FinalCase
{
	const char *name;
	const StateKind *kind;
	int ncolumns;
	const Statistic *statistic;
} FinalCase;

static const FinalCase final_cases[] = {
	{"final of stddev, ns over budget", &stats_kind, 1, &stddev_samp_statistic},
	{"final of corr, ns over budget", &pair_kind, 2, &corr_statistic},
	{"final of regr_intercept, ns over budget", &pair_kind, 2, &regr_intercept_statistic},
	{"final of regr_r2, ns over budget", &pair_kind, 2, &regr_r2_statistic},
	{"final of the 2-norm, ns over budget", &norm_kind, 1, &norm_statistic},
};

typedef struct Finishing
{
	const State *state;
	const Statistic *statistic;
} Finishing;

static void *
heap_allocate(void *context, size_t size)
{
	return allocate(1, size);
}

/* In nanoseconds, as is the budget */
static double
time_final(const void *subject)
{
	const Finishing *work = subject;
	double start = now_ms();

	for (int call = 0; call < FINAL_CALLS; call++)
		if (state_finish(work->state, work->statistic, &float8_format).status != STATUS_SUCCESS)
			die("%s has no value", work->statistic->name);
	return (now_ms() - start) * 1e6 / FINAL_CALLS;
}

static double
final_budget(const void *subject)
{
	return FINAL_BUDGET_NS;
}

static void
bench_finals(void)
{
	const Allocator allocator = {heap_allocate, free, NULL};
	double *columns[MAX_INPUTS];

	sample_seed(0);
	for (size_t i = 0; i < MAX_INPUTS; i++)
		columns[i] = sample_create(SAMPLE_PRICES, &float8_range, STATE_ROWS);

	for (const FinalCase *c = final_cases; c < final_cases + lengthof(final_cases); c++)
	{
		State *state = allocate(1, c->kind->size);
		Finishing work = {state, c->statistic};

		state_add_columns(c->kind, state, (const double *const *) columns, c->ncolumns, STATE_ROWS,
						  &allocator);
		report(c->name, compare_timers(time_final, final_budget, &work, false), 1);
		free(state);
	}

	for (size_t i = 0; i < MAX_INPUTS; i++)
		free(columns[i]);
}

void
bench_statistics(PGconn *conn, long rows)
{
	need_sales(conn, rows);

	/* The product of the amounts themselves would overflow. */
	db_run(conn, "CREATE UNLOGGED TABLE factors AS"
				 " SELECT id, x / 1000 AS x, x + 251 AS size FROM sales");
	cache_table(conn, "factors");

	run_cases(conn, query_cases, lengthof(query_cases));
	db_run(conn, "DROP TABLE factors");
	bench_finals();
}

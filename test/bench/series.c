/* Percentiles and series, against what plain SQL has for them. */
#include "bench.h"

#define BY_SENSOR(calls) "SELECT sensor, " calls " FROM samples GROUP BY 1"
#define CONTINUOUS(p) "percentile_cont(" p ") WITHIN GROUP (ORDER BY x)"
#define BY_LEAD                                                                                    \
	"SELECT sensor, sum(x * span) / sum(span) FROM (SELECT sensor, x, date_part('epoch',"          \
	" lead(at) OVER (PARTITION BY sensor ORDER BY at) - at) span FROM samples) q GROUP BY 1"
#define RUNNING(call)                                                                              \
	"SELECT max(s) FROM (SELECT " call " OVER (ORDER BY at) s FROM samples WHERE sensor = 7) q"

#define ON_BOTH_PATHS(name, query, plain, most)                                                    \
	{name, query, plain, .target = (most), .block_scan = true, .slow = true},                      \
	{                                                                                              \
		"the same row by row", query, plain, .slow = true                                          \
	}

static const Case cases[] = {
	ON_BOTH_PATHS("median and average by sensor", BY_SENSOR("exact_median(x), exact_avg(x)"),
				  BY_SENSOR(CONTINUOUS("0.5") ", avg(x)"), 0.25),
	ON_BOTH_PATHS("three percentiles of all the rows",
				  "SELECT exact_median(x), exact_percentile(x, 0.95), exact_percentile(x, 0.99)"
				  " FROM samples",
				  "SELECT " CONTINUOUS("ARRAY[0.5, 0.95, 0.99]") " FROM samples", NO_TARGET),
	ON_BOTH_PATHS("time-weighted average by sensor",
				  BY_SENSOR("exact_time_weighted_avg(x, at, 'locf')"), BY_LEAD, 0.15),
	ON_BOTH_PATHS("last value by sensor", BY_SENSOR("exact_last(x, at)"),
				  BY_SENSOR("(array_agg(x ORDER BY at DESC))[1]"), 0.15),
	{"a running integral, over a running sum", RUNNING("exact_integral(x, at)"), RUNNING("sum(x)"),
	 .slow = true},
};

/* A hundred sensors, each of which reports every two minutes */
void
bench_series(PGconn *conn, long rows)
{
	db_run(
		conn,
		"SELECT setseed(0); CREATE UNLOGGED TABLE samples AS"
		" SELECT timestamptz '2024-01-01' + n / 100 * interval '2 min' AS at, n %% 100 AS sensor,"
		" 50 * random() AS x FROM (SELECT generate_series(1, %ld) AS n) numbers",
		rows / 2);
	cache_table(conn, "samples");
	db_run(conn, "LOAD 'treduce'");
	run_cases(conn, cases, lengthof(cases));
	db_run(conn, "DROP TABLE samples");
}

/* exact_sum and exact_avg on ordinary data, against the built-ins and the usual work-arounds. */
#include "bench.h"

#define OURS "SELECT exact_sum(x) FROM sales"
#define BUILTIN "SELECT sum(x) FROM sales"

static const Case builtin_cases[] = {
	{"block scan, one core", OURS, BUILTIN, .target = 0.25, .block_scan = true},
	{"block scan, two cores", OURS, BUILTIN, .target = 0.35, .block_scan = true, .workers = 1},
	{"block scan, portable kernel", OURS, BUILTIN, .block_scan = true,
	 .settings = "SET treduce.enable_simd = off"},
	{"block scan, avg", "SELECT exact_avg(x) FROM sales", "SELECT avg(x) FROM sales",
	 .target = 0.25, .block_scan = true},
	{"row by row", OURS, BUILTIN, .target = 1.1},
	{"row by row, groups of 10", GROUPED("exact_sum(x)", "customer"), GROUPED("sum(x)", "customer"),
	 .slow = true},
	{"row by row, groups of 10 in 1GB", GROUPED("exact_sum(x)", "customer"),
	 GROUPED("sum(x)", "customer"), .target = 1.3, .node = "HashAggregate",
	 .settings = AMPLE_MEMORY, .slow = true},
	{"moving frame of 1,000 rows", MOVING("exact_sum(x)"), MOVING("sum(x)"), .target = 0.02,
	 .node = "WindowAgg"},
};

static const Case workaround_cases[] = {
	{"sum(x::numeric)", OURS, "SELECT sum(x::numeric) FROM sales", .block_scan = true,
	 .slow = true},
	{"sum(x::text::numeric)", OURS, "SELECT sum(x::text::numeric) FROM sales", .block_scan = true,
	 .slow = true},
	{"sum(x ORDER BY x)", OURS, "SELECT sum(x ORDER BY x) FROM sales", .block_scan = true,
	 .slow = true},
};

void
bench_sum(PGconn *conn, long rows)
{
	need_sales(conn, rows);
	run_cases(conn, builtin_cases, lengthof(builtin_cases));
}

void
bench_workarounds(PGconn *conn, long rows)
{
	need_sales(conn, rows);
	run_cases(conn, workaround_cases, lengthof(workaround_cases));
}

/*
 * Time per row and peak memory at a tenth of the rows, all of them, and ten
 * times as many.  The largest table takes 3.5 GB by default.  Linux only.
 */
#include <stdio.h>

#include "bench.h"

#define SUMS "SELECT exact_sum(x) FROM scaled", "SELECT sum(x) FROM scaled"

static const Case cases[] = {
	{"block scan", SUMS, .block_scan = true, .slow = true},
	{"row by row", SUMS, .slow = true},
};

static double
backend_mb(PGconn *conn, const char *field)
{
	return number_after(db_value(conn, "SELECT pg_read_file('/proc/self/status')"), field) / 1024;
}

/*
 * How far a query takes a new backend above its size at the start.  This
 * counts address space: the resident size would include shared buffers.
 */
static double
peak_growth_mb(const Case *c, const char *query)
{
	PGconn *conn = db_connect(NULL, BENCH_DATABASE);
	double start = backend_mb(conn, "VmSize:");
	double peak;

	prepare_case(conn, c);
	db_run(conn, "%s", query);
	peak = backend_mb(conn, "VmPeak:");
	PQfinish(conn);
	return peak - start;
}

static void
measure_case(PGconn *conn, const Case *c, long rows)
{
	Comparison time = compare_queries(conn, c);
	char name[64];

	time.ours *= 1e6 / (double) rows;
	time.baseline *= 1e6 / (double) rows;
	snprintf(name, sizeof(name), "%s, %ld rows, ns a row", c->name, rows);
	report(name, time, NO_TARGET);

	snprintf(name, sizeof(name), "%s, %ld rows, peak MB", c->name, rows);
	report_sizes(name, peak_growth_mb(c, c->ours), peak_growth_mb(c, c->baseline), NO_TARGET);
}

void
bench_scaling(PGconn *conn, long rows)
{
	const long sizes[] = {rows / 10, rows, rows * 10};

	for (size_t i = 0; i < lengthof(sizes); i++)
	{
		db_run(conn,
			   "SELECT setseed(0); CREATE UNLOGGED TABLE scaled AS"
			   " SELECT 1000 * random() AS x FROM (SELECT generate_series(1, %ld)) series",
			   sizes[i]);
		cache_table(conn, "scaled");
		for (size_t j = 0; j < lengthof(cases); j++)
			measure_case(conn, &cases[j], sizes[i]);
		db_run(conn, "DROP TABLE scaled");
	}
}

/* How the time of exact_sum depends on the values. */
#include <stdlib.h>

#include "bench.h"
#include "common/sample.h"

#define SUMS_OF(column) "SELECT exact_sum(" column ") FROM hard", "SELECT sum(" column ") FROM hard"

static const Case cases[] = {
	{"prices, block scan", SUMS_OF("prices"), .block_scan = true},
	{"cancelling, block scan", SUMS_OF("cancelling"), .block_scan = true},
	{"wide, block scan", SUMS_OF("wide"), .block_scan = true},
	{"prices, row by row", SUMS_OF("prices"), .block_scan = false},
	{"cancelling, row by row", SUMS_OF("cancelling"), .block_scan = false},
	{"wide, row by row", SUMS_OF("wide"), .block_scan = false},
};

void
bench_hard_data(PGconn *conn, long rows)
{
	static const SampleFamily families[] = {SAMPLE_PRICES, SAMPLE_CANCELLING, SAMPLE_WIDE};
	double *columns[lengthof(families)];
	SampleRange range = float8_range;

	range.highest -= 32; /* or the built-in would overflow on the way */
	sample_seed(0);
	for (size_t i = 0; i < lengthof(families); i++)
		columns[i] = sample_create(families[i], &range, rows);

	db_run(conn, "CREATE UNLOGGED TABLE hard (prices float8, cancelling float8, wide float8)");
	db_copy_doubles(conn, "hard", columns, lengthof(columns), rows);
	for (size_t i = 0; i < lengthof(columns); i++)
		free(columns[i]);

	cache_table(conn, "hard");
	run_cases(conn, cases, lengthof(cases));
	db_run(conn, "DROP TABLE hard");
}

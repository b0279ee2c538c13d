/* A matrix and a fit of 20 columns, against the 210 calls of covar_samp that would give the same.
 */
#include <stdlib.h>

#include "bench.h"

#define COLUMNS "generate_series(1, 20)"

static void
compare_on_both_paths(PGconn *conn, const char *name, const char *call, const char *baseline,
					  double target)
{
	char *ours = format_text(
		"%s",
		db_value(conn,
				 "SELECT format('SELECT %s FROM returns', string_agg('r' || i, ', ')) FROM " COLUMNS
				 " i",
				 call));
	const Case cases[] = {
		{name, ours, baseline, target, .settings = "SET jit = off", .block_scan = true,
		 .slow = true},
		{"the same row by row", ours, baseline, .settings = "SET jit = off", .slow = true},
	};

	run_cases(conn, cases, lengthof(cases));
	free(ours);
}

/* JIT is off, so that the baseline's time has none for compiling its calls. */
void
bench_matrices(PGconn *conn, long rows)
{
	char *columns = format_text(
		"%s", db_value(conn, "SELECT string_agg('(random() - 0.5) / 20 AS r' || i, ', ')"
							 " FROM " COLUMNS " i"));
	char *baseline =
		format_text("SELECT %s FROM returns",
					db_value(conn, "SELECT string_agg(format('covar_samp(r%%s, r%%s)', i, j), ', ')"
								   " FROM " COLUMNS " i, generate_series(1, i) j"));

	db_run(conn,
		   "SELECT setseed(0);"
		   "CREATE UNLOGGED TABLE returns AS SELECT %s FROM generate_series(1, %ld)",
		   columns, rows / 25);
	cache_table(conn, "returns");
	compare_on_both_paths(conn, "covariances of 20 columns", "exact_covar_samp_matrix(ARRAY[%s])",
						  baseline, 0.07);
	compare_on_both_paths(conn, "least squares on them", "exact_least_squares(r1 * r2, ARRAY[%s])",
						  baseline, 0.08);
	db_run(conn, "DROP TABLE returns");
	free(columns);
	free(baseline);
}

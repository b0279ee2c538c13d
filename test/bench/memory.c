/* The size of a hash table of groups, as EXPLAIN ANALYZE gives it. */
#include "bench.h"

static const Case cases[] = {
	{"sum, groups of 10", GROUPED("exact_sum(x)", "customer"), GROUPED("sum(x)", "customer"),
	 .target = 2, .node = "HashAggregate", .settings = AMPLE_MEMORY},
};

static double
hash_table_mb(PGconn *conn, const char *query)
{
	const char *plan = db_value(conn, "EXPLAIN (ANALYZE, TIMING OFF) %s", query);

	if (number_after(plan, "Batches:") != 1)
		die("the groups did not fit in memory:\n%s", plan);
	return number_after(plan, "Memory Usage:") / 1024;
}

void
bench_memory(PGconn *conn, long rows)
{
	need_sales(conn, rows);
	for (const Case *c = cases; c < cases + lengthof(cases); c++)
	{
		prepare_case(conn, c);
		report_sizes(c->name, hash_table_mb(conn, c->ours), hash_table_mb(conn, c->baseline),
					 c->target);
	}
}

/* tree_reduce on rows in order, against a plain sum and the repeatable one that sorts. */
#include "bench.h"

#define OURS "SELECT tree_reduce(x, id, 'float8pl(float8, float8)') FROM sales"

static const Case cases[] = {
	{"sum(x), one core", OURS, "SELECT sum(x) FROM sales", .target = 1.8},
	{"sum(x ORDER BY pos), two cores", OURS, "SELECT sum(x ORDER BY id) FROM sales", .target = 0.5,
	 .workers = 1, .slow = true},
};

void
bench_tree(PGconn *conn, long rows)
{
	need_sales(conn, rows);
	run_cases(conn, cases, lengthof(cases));
}

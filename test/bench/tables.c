/* Tables that several sections read. */
#include "bench.h"

/* Leaves no first-visit work for a timed query, and fills shared buffers as far as they go. */
void
cache_table(PGconn *conn, const char *table)
{
	db_run(conn, "VACUUM (FREEZE, ANALYZE) %s", table);
	db_run(conn, "SELECT pg_prewarm('%s')", table);
}

/*
 * Order lines of seven columns: an amount x, a discount y, 100 stores, and ten
 * lines for each customer on average.
 */
void
need_sales(PGconn *conn, long rows)
{
	db_run(conn,
		   "SELECT setseed(0);"
		   "CREATE UNLOGGED TABLE IF NOT EXISTS sales AS"
		   " SELECT id, 1000 * random() - 250 AS x, floor(11 * random()) / 100 AS y,"
		   "  (id %% 100)::int AS store, floor(%ld * random())::int AS customer,"
		   "  date '2020-01-01' + floor(2500 * random())::int AS day,"
		   "  substr('NRX', (id %% 3)::int + 1, 1) AS status"
		   " FROM (SELECT generate_series(1, %ld::bigint) AS id) ids",
		   rows / 10, rows);
	cache_table(conn, "sales");
}

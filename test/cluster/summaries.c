/* What the tests of summary indexes share. */
#include <stdlib.h>

#include "summaries.h"

bool log_has_groups;

const char *
totals_query(void)
{
	return log_has_groups ? LOG_TOTALS " WHERE n % 2 * 2 < 4" : LOG_TOTALS;
}

const char *
log_index(void)
{
	return log_has_groups ? "(n, x, (n % 2) exact_group_ops) WITH (pages_per_range = 1)"
						  : "(n, x) WITH (pages_per_range = 1)";
}

void
create_log(PGconn *conn, const char *prefix, int rows)
{
	db_run(conn,
		   "DROP TABLE IF EXISTS log; CREATE %s TABLE log WITH (autovacuum_enabled = off) AS"
		   " SELECT n, n::float8 AS x FROM generate_series(1, %d) n;"
		   "CREATE INDEX log_summary ON log USING exact_summary %s",
		   prefix, rows, log_index());

	/* A page cannot be all-visible until the commit of its rows is on disk. */
	db_run(conn, "CHECKPOINT");
	db_run(conn, "VACUUM ANALYZE log");
}

const char *
log_totals(PGconn *conn)
{
	static char *text;
	const char *plan = db_value(conn, "EXPLAIN ANALYZE %s", totals_query());
	double summarized = number_after(plan, "Pages Summarized:");

	if (!plan_contains(plan, "Summary Index: log_summary"))
		die("no summary index in:\n%s", plan);
	free(text);
	text = format_text("%s, %.0f summarized", db_rows(conn, "%s", totals_query()), summarized);
	return text;
}

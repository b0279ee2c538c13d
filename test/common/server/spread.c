/* Makes the tables, and compares what queries give on them. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "common/server/shell.h"
#include "common/server/spread.h"

PGconn *conn;
static PGresult *calls; /* every aggregate's call, and its carrier or NULL */

const char *
plan_of(const char *shape, const char *call)
{
	char *query = format_text(shape, "spread", call);
	const char *plan = db_value(conn, "EXPLAIN (VERBOSE, COSTS OFF) %s", query);

	free(query);
	return plan;
}

void
expect_in_plan(const char *plan, const char *text, bool expected)
{
	if (plan_contains(plan, text) != expected)
		fail_msg("expected %s\"%s\" in:\n%s", expected ? "" : "no ", text, plan);
}

void
expect_same_rows(const char *query, const char *reference)
{
	char *expected = format_text("%s", db_rows(conn, "%s", reference));
	const char *actual = db_rows(conn, "%s", query);

	if (strcmp(actual, expected) != 0)
		fail_msg("%s gives\n%s\nbut %s gives\n%s", query, actual, reference, expected);
	free(expected);
}

/* A float's text is the shortest that reads back, so equal text means equal bits. */
void
expect_same_bits(const char *shape, const char *call)
{
	char *spread = format_text(shape, "spread", call);
	char *whole = format_text(shape, "whole", call);

	expect_same_rows(spread, whole);
	free(spread);
	free(whole);
}

void
check_every_call(const char *shape, const char *in_plan)
{
	for (int i = 0; i < PQntuples(calls); i++)
	{
		expect_same_bits(shape, PQgetvalue(calls, i, 0));
		if (in_plan != NULL && !PQgetisnull(calls, i, 1))
			expect_in_plan(plan_of(shape, PQgetvalue(calls, i, 0)), in_plan, true);
	}
}

void
create_views(const char *table)
{
	db_run(conn,
		   "CREATE VIEW %1$s_view AS SELECT * FROM %1$s WHERE " FINITE ";"
		   "CREATE VIEW %1$s_totals AS SELECT n / 10, exact_sum(float8_1) FROM %1$s GROUP BY 1",
		   table);
}

void
load_samples(void)
{
	db_run(conn, "SET client_min_messages = error; %s",
		   shell("cat sql/include/every_call.sql sql/include/carried_calls.sql"));
	db_run(conn, "CREATE TABLE whole AS TABLE carried_samples");
	create_views("whole");
	calls = PQexec(conn, "SELECT call, carrier FROM carried_calls ORDER BY call");
	if (PQntuples(calls) == 0)
		die("found no aggregates: %s", PQerrorMessage(conn));
	printf("# %d calls from the catalog\n", PQntuples(calls));
}

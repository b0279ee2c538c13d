/* What treduce_explain() says of the benchmark's reports holds when they are run. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "common/server/reports.h"

#define ROWS 150000

static PGconn *conn;

/* A summary index answers each of these from a few groups, so the advice must not be missing. */
static const char *const answerable[] = {
	"total",
	"text equality",
	"uuid",
	"lower()",
	"numeric comparison",
	"pivot by FILTER",
	"net revenue",
	"by band",
	"min, avg, max",
	"CUBE",
	"join to one dimension",
	"EXISTS",
};

static bool
is_answerable(const Report *report)
{
	for (size_t i = 0; i < lengthof(answerable); i++)
		if (strcmp(answerable[i], report->name) == 0)
			return true;
	return false;
}

/* "NULL" if there is none */
static char *
advised_index(const Report *report)
{
	return format_text(
		"%s",
		db_value(conn,
				 "SELECT max(advice) FROM treduce_explain($$%s$$) WHERE advice ^@ 'CREATE INDEX'",
				 report->query));
}

static char *
sorted_rows(const Report *report)
{
	return format_text("%s",
					   db_value(conn, "SELECT q::text FROM (%s) q ORDER BY 1", report->query));
}

static void
check_advised_index(const Report *report, const char *statement)
{
	char *before = sorted_rows(report);
	char *after;
	char *further;
	const char *plan;

	db_run(conn, "%s", statement);
	plan = db_value(conn, "EXPLAIN ANALYZE %s", report->query);
	if (number_after(plan, "Pages Summarized:") == 0 ||
		3 * number_after(plan, "Pages Read:") >
			number_after(plan, "Pages Summarized:") + number_after(plan, "Pages Skipped:"))
		fail_msg("%s does not answer \"%s\":\n%s", statement, report->name, plan);
	after = sorted_rows(report);
	further = advised_index(report);
	assert_string_equal(after, before);
	assert_string_equal(further, "NULL");
	free(before);
	free(after);
	free(further);
}

static void
test_advised_indexes_answer(void **state)
{
	size_t nanswerable = 0;

	for (const Report *report = reports; report < reports + report_count; report++)
	{
		char *statement = advised_index(report);

		db_run(conn, "BEGIN");
		if (strcmp(statement, "NULL") != 0)
			check_advised_index(report, statement);
		else if (is_answerable(report))
			fail_msg("no index is advised for \"%s\"", report->name);
		db_run(conn, "ROLLBACK");
		nanswerable += is_answerable(report);
		free(statement);
	}
	assert_int_equal(nanswerable, lengthof(answerable));
}

static void
test_fast_means_the_node(void **state)
{
	for (const Report *report = reports; report < reports + report_count; report++)
	{
		double nfast = db_double(conn, "SELECT count(*) FROM treduce_explain($$%s$$) WHERE fast",
								 report->query);
		const char *plan = db_value(conn, "EXPLAIN %s", report->query);
		int nnodes = 0;

		for (const char *node = plan; (node = strstr(node, "(ExactBlockAgg)")) != NULL; node++)
			nnodes++;
		if (nnodes != nfast)
			fail_msg("%g aggregations of \"%s\" are called fast:\n%s", nfast, report->name, plan);
	}
}

int
main(void)
{
	const struct CMUnitTest tests[] = {cmocka_unit_test(test_fast_means_the_node),
									   cmocka_unit_test(test_advised_indexes_answer)};
	int failures;

	conn = db_create(NULL, "advice");
	create_orders(conn, ROWS);
	db_run(conn,
		   "LOAD 'treduce'; SET treduce.replace_builtins = on; SET timezone = 'Europe/Berlin'");
	failures = cmocka_run_group_tests(tests, NULL, NULL);
	PQfinish(conn);
	return failures;
}

/*
 * Runs the SQL of README.md and of every page under docs/.
 *
 * Each page gets a new database, with treduce in it except for the README, and
 * its sql blocks run in order on one connection.  A statement ends at a
 * semicolon outside '...', "..." and $$...$$.  It must succeed, unless an error
 * is shown.  Lines straight after it that start with two dashes and TWO spaces
 * show its outcome:
 *
 *		SELECT 1, NULL UNION ALL SELECT 2, 'b';
 *		--  1 | NULL			a line for each row; an empty cell is NULL too
 *		--  2 | b
 *		SELECT 1 / 0;
 *		--  ERROR: 22012		any words may follow the SQLSTATE
 */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>
#include <glob.h>

#include "common/server/manual.h"
#include "common/server/shards.h"
#include "common/server/timescaledb.h"

#define README "README.md"

/* The sections that need more servers or another extension, and the tests that run them */
static const struct
{
	const char *path;
	const char *heading;
	const char *test;
} elsewhere[] = {
	{SHARDS_PAGE, "postgres_fdw", "test_shards"},
	{SHARDS_PAGE, "Citus", "make check-citus"},
	{TIMESCALEDB_PAGE, "TimescaleDB", "make check-timescaledb"},
	{"docs/arrays.md", "pgvector", "test_pgvector"},
};

static bool
runs_elsewhere(const Example *example)
{
	for (size_t i = 0; i < lengthof(elsewhere); i++)
		if (strcmp(example->path, elsewhere[i].path) == 0 &&
			example_is_under(example, elsewhere[i].heading))
			return true;
	return false;
}

static void
test_page(void **state)
{
	const char *path = *state;
	PGconn *conn = db_create(NULL, "docs");
	int statements = 0;
	int failures = 0;

	if (strcmp(path, README) == 0)
		db_run(conn, "DROP EXTENSION treduce");
	for (const Example *example = manual_read(path); example != NULL; example = example->next)
		if (!runs_elsewhere(example))
		{
			statements++;
			failures += !example_holds(conn, example);
		}
	PQfinish(conn);

	if (statements == 0)
		skip();
	print_message("%d statements\n", statements);
	assert_int_equal(failures, 0);
}

int
main(void)
{
	glob_t pages;
	struct CMUnitTest *tests;
	size_t count = 0;
	int failures;

	for (size_t i = 0; i < lengthof(elsewhere); i++)
	{
		/* Stops here if the heading has changed, as its SQL would then run below. */
		free(manual_query(elsewhere[i].path, elsewhere[i].heading, NULL));
		printf("Skipped: \"%s\" in %s, which %s runs\n", elsewhere[i].heading, elsewhere[i].path,
			   elsewhere[i].test);
	}

	if (glob(README, 0, NULL, &pages) != 0 || glob("docs/*.md", GLOB_APPEND, NULL, &pages) != 0 ||
		glob("docs/contributing/*.md", GLOB_APPEND, NULL, &pages) != 0)
		die("cannot find the manual: run this from the repository's root");
	tests = allocate(pages.gl_pathc, sizeof(*tests));
	for (char **path = pages.gl_pathv; *path != NULL; path++)
		if (manual_read(*path) != NULL)
			tests[count++] = (struct CMUnitTest){*path, test_page, .initial_state = *path};

	failures = _cmocka_run_group_tests("pages", tests, count, NULL, NULL);
	free(tests);
	globfree(&pages);
	return failures;
}

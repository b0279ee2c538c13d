/* ExactBlockAgg beside an extension that changes paths: test/module, loaded in either order. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "common/server/db.h"

#define DATABASE "other_paths"

/*
 * Each heap has 20,000 rows of 1.  A table named ..._kept has 3,000 rows of 1000,
 * which the module gives to the table of the shorter name.
 */
static const char *const tables =
	"CREATE TABLE parted (part int, g int, x float8, note text) PARTITION BY LIST (part);"
	"CREATE TABLE plain PARTITION OF parted FOR VALUES IN (1);"
	"CREATE TABLE packed (note text, x float8, g int, part int);"
	"ALTER TABLE parted ATTACH PARTITION packed FOR VALUES IN (2);"
	"INSERT INTO parted SELECT 1 + i % 2, i / 2 % 2, 1, 'n' FROM generate_series(0, 39999) i;"
	"CREATE TABLE packed_kept AS"
	" SELECT 'k'::text note, 1000::float8 x, i % 2 g, 2 part FROM generate_series(1, 3000) i;"
	"CREATE TABLE elder AS TABLE packed WITH NO DATA; CREATE TABLE elder_kept AS TABLE packed_kept;"
	"CREATE TABLE heir () INHERITS (elder); INSERT INTO heir TABLE packed; ANALYZE";

static PGconn *conn;
static const char *load_commands;

static int
create_tables(void **state)
{
	conn = db_create(NULL, DATABASE);
	db_run(conn, "%s", tables);
	PQfinish(conn);
	return 0;
}

static int
load_libraries(void **state)
{
	conn = db_connect(NULL, DATABASE);
	db_run(conn, "%s", load_commands);
	db_use_workers(conn, 0);
	return 0;
}

static int
disconnect(void **state)
{
	PQfinish(conn);
	return 0;
}

static void
expect(const char *query, const char *rows, bool block_scan)
{
	assert_string_equal(db_rows(conn, "%s", query), rows);
	assert_int_equal(plan_contains(db_value(conn, "EXPLAIN ANALYZE %s", query), "ExactBlockAgg"),
					 block_scan);
}

static void
test_replaced_scan(void **state)
{
	static const char *const modes[] = {"instead", "serial", "cheaper"};

	for (size_t i = 0; i < lengthof(modes); i++)
	{
		db_run(conn, "SET neighbour.scan = %s", modes[i]);
		expect("SELECT exact_sum(x), count(*) FROM packed", "3000000 | 3000", true);
		expect("SELECT exact_sum(x), count(*) FROM parted", "3020000 | 23000", true);
		expect("SELECT note, g, exact_sum(x / 2), count(*) FILTER (WHERE part = 2) FROM parted"
			   " WHERE g = 1 OR x > 1 GROUP BY 1, 2 ORDER BY 1, 2",
			   "k | 0 | 750000 | 1500\nk | 1 | 750000 | 1500\nn | 1 | 5000 | 0", true);
		expect("SELECT (SELECT exact_sum(x) FROM parted WHERE part <= p AND g < p AND p > 0)"
			   " FROM unnest('{2, 0, 1, 2}'::int[]) p",
			   "3020000\nNULL\n10000\n3020000", true);
	}

	db_run(conn, "SET treduce.replace_builtins = on");
	expect("SELECT sum(x), count(*) FROM parted", "3020000 | 23000", true);
	assert_string_equal(db_sqlstate(conn, "SELECT sum(1 / (x - 1000)) FROM parted"), "22012");
}

static void
test_replaced_parent(void **state)
{
	expect("SELECT exact_sum(x) FROM elder", "3000000", true);
	expect("SELECT exact_sum(x) FROM heir", "20000", true);
}

static void
test_rows_beside_the_heap(void **state)
{
	db_run(conn, "SET neighbour.scan = beside_heap");
	expect("SELECT exact_sum(x), count(*) FROM packed", "3020000 | 23000", true);
	expect("SELECT exact_sum(x), count(*) FROM parted", "3040000 | 43000", true);
}

static void
test_parallel(void **state)
{
	const char *query = "SELECT g, exact_sum(x) FROM parted GROUP BY g ORDER BY g";
	const char *plan;

	db_use_workers(conn, 2);
	expect(query, "0 | 1510000\n1 | 1510000", true);
	plan = db_value(conn, "EXPLAIN ANALYZE %s", query);
	require_plan(plan, true, 2);
	assert_true(plan_contains(plan, "KeptRows"));

	/* Core's own parallel plan would lose the rows here.  The node must not offer another. */
	db_run(conn, "SET neighbour.scan = serial; SET parallel_setup_cost = 50");
	plan = db_value(conn, "EXPLAIN SELECT exact_sum(x) FROM packed");
	assert_false(plan_contains(plan, "ExactBlockAgg"));
}

static void
test_other_hooks_on_grouping(void **state)
{
	const char *query = "SELECT exact_sum(x) FROM plain GROUP BY g";

	db_run(conn, "SET neighbour.grouping = inspect");
	expect(query, "10000\n10000", true);
	db_run(conn, "SET neighbour.grouping = wrap_late");
	expect(query, "10000", true);
	db_run(conn, "SET neighbour.grouping = wrap_early");
	assert_string_equal(db_value(conn, "%s", query), "10000");
}

/* The B-tree is the best of core's paths here, and the hook leaves this table alone. */
static void
test_summary_index_beside_a_hook(void **state)
{
	const char *query = "SELECT exact_sum(x) FROM log WHERE n <= 60000";

	db_run(conn, "CREATE TEMP TABLE log AS SELECT n, 1::float8 x FROM generate_series(1, 300000) n;"
				 "CREATE INDEX ON log (n); CREATE INDEX ON log USING exact_summary (n, x)");
	db_run(conn, "VACUUM ANALYZE log");
	assert_true(plan_contains(db_value(conn, "EXPLAIN SELECT sum(x) FROM log WHERE n <= 60000"),
							  "Index Scan"));
	assert_true(number_after(db_value(conn, "EXPLAIN ANALYZE %s", query), "Pages Summarized:") > 0);
	expect(query, "60000", true);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test_setup_teardown(test_replaced_scan, load_libraries, disconnect),
		cmocka_unit_test_setup_teardown(test_replaced_parent, load_libraries, disconnect),
		cmocka_unit_test_setup_teardown(test_rows_beside_the_heap, load_libraries, disconnect),
		cmocka_unit_test_setup_teardown(test_summary_index_beside_a_hook, load_libraries,
										disconnect),
		cmocka_unit_test_setup_teardown(test_parallel, load_libraries, disconnect),
		cmocka_unit_test_setup_teardown(test_other_hooks_on_grouping, load_libraries, disconnect),
	};
	int failures;

	load_commands = "LOAD 'treduce'; LOAD 'neighbour'";
	failures = cmocka_run_group_tests_name("treduce first", tests, create_tables, NULL);
	load_commands = "LOAD 'neighbour'; LOAD 'treduce'";
	return failures + cmocka_run_group_tests_name("treduce last", tests, create_tables, NULL);
}

/* A summary index takes no lock, pin or read that the query would not take without it. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "common/server/shell.h"
#include "summaries.h"

#define DATABASE "summary_harm"
#define ROWS 200000

/* 1 to 4,000 sum to 8,002,000.  So few pages are locked one by one. */
#define EARLY "SELECT count(*), exact_sum(x) FROM log WHERE n <= 4000"
#define LATE "SELECT count(*), max(x) FROM log WHERE n > 100000 AND n <= 104000"

static PGconn *first;
static PGconn *second;

static int
set_up(void **state)
{
	first = db_create(NULL, DATABASE);
	second = db_connect(NULL, DATABASE);
	db_use_workers(first, 0);
	db_use_workers(second, 0);
	create_log(first, "", ROWS);
	return 0;
}

static int
tear_down(void **state)
{
	PQfinish(first);
	PQfinish(second);
	return 0;
}

static void
assert_plan(PGconn *conn, const char *query, const char *text)
{
	const char *plan = db_value(conn, "EXPLAIN ANALYZE %s", query);

	if (!plan_contains(plan, text))
		fail_msg("no \"%s\" in:\n%s", text, plan);
}

/* Each transaction writes only where it has read, so through a B-tree they do not conflict. */
static void
test_serializable(void **state)
{
	db_run(first, "ALTER INDEX log_summary SET (pages_per_range = 8); REINDEX INDEX log_summary;"
				  "CREATE INDEX log_order ON log (n); PREPARE early AS " EARLY);
	assert_plan(first, "EXECUTE early", "Summary Index");
	assert_plan(second, LATE, "Summary Index");

	db_run(first, "BEGIN ISOLATION LEVEL SERIALIZABLE");
	db_run(second, "BEGIN ISOLATION LEVEL SERIALIZABLE");
	assert_plan(first, "EXECUTE early", "log_order");
	assert_plan(second, LATE, "log_order");
	assert_string_equal(db_rows(first, "EXECUTE early"), "4000 | 8002000");
	assert_string_equal(db_rows(second, LATE), "4000 | 104000");
	db_run(first, "INSERT INTO log VALUES (2000, 1)");
	db_run(second, "INSERT INTO log VALUES (102000, 1)");
	assert_string_equal(db_sqlstate(second, "COMMIT"), "00000");
	assert_string_equal(db_sqlstate(first, "COMMIT"), "00000");

	/* Such a transaction can have no conflict. */
	db_run(first, "BEGIN ISOLATION LEVEL SERIALIZABLE READ ONLY DEFERRABLE");
	assert_plan(first, "EXECUTE early", "Summary Index");
}

/* The summaries made the workers needless, and without them the workers come back. */
static void
test_displaced_workers(void **state)
{
	db_run(first, "RESET ALL; SET parallel_setup_cost = 200; SET min_parallel_table_scan_size = 0;"
				  "PREPARE totals AS " LOG_TOTALS);
	assert_false(plan_contains(db_value(first, "EXPLAIN EXECUTE totals"), "Gather"));
	db_run(second, "DELETE FROM log WHERE n %% 100 = 0");
	assert_plan(first, "EXECUTE totals", "Workers Launched: 2");
	assert_string_equal(db_rows(first, "EXECUTE totals"), "198000 | 19800000000");
}

/* JIT too goes by the cost of the plan that runs. */
static void
test_displaced_jit(void **state)
{
	db_run(first,
		   "SET jit = on; SET jit_above_cost = 1000; PREPARE total AS SELECT sum(n) FROM log");
	if (strcmp(db_value(first, "SELECT pg_jit_available()"), "t") != 0)
	{
		print_message("skipped: this server has no JIT\n");
		skip();
	}
	assert_false(plan_contains(db_value(first, "EXPLAIN ANALYZE EXECUTE total"), "JIT"));
	db_run(first, "BEGIN ISOLATION LEVEL SERIALIZABLE");
	assert_plan(first, "EXECUTE total", "JIT");
	assert_string_equal(db_value(first, "EXECUTE total"), "20000100000");
}

/* The whole plan may run in a worker, which chooses for itself. */
static void
test_choice_in_worker(void **state)
{
	db_run(first, "RESET ALL; SET %s = on; PREPARE totals AS " LOG_TOTALS,
		   PQserverVersion(first) >= 160000 ? "debug_parallel_query" : "force_parallel_mode");
	for (int turn = 0; turn < 2; turn++)
	{
		assert_plan(first, "EXECUTE totals", "Single Copy");
		assert_plan(first, "EXECUTE totals", "ExactChoice");
		assert_string_equal(db_rows(first, "EXECUTE totals"),
							turn == 0 ? "200000 | 20000100000" : "198000 | 19800000000");
		db_run(second, "DELETE FROM log WHERE n %% 100 = 0");
	}
}

/* The first result comes from the plan that counts on summaries, if there is one. */
static void
assert_rows_of_both_plans(const char *query, const char *rows)
{
	assert_string_equal(db_rows(first, "%s", query), rows);
	db_run(first, "BEGIN ISOLATION LEVEL SERIALIZABLE");
	assert_string_equal(db_rows(first, "%s", query), rows);
	db_run(first, "COMMIT");
}

/* Three partitions of 20,000 ids, of which it has every so many */
static void
create_dimension(const char *name, int step)
{
	db_run(first, "CREATE TABLE %s (id int, kind int) PARTITION BY RANGE (id)", name);
	for (int i = 0; i < 3; i++)
		db_run(first, "CREATE TABLE %1$s_%2$d PARTITION OF %1$s FOR VALUES FROM (%3$d) TO (%4$d)",
			   name, i, i * 20000, (i + 1) * 20000);
	db_run(first,
		   "INSERT INTO %1$s SELECT n, n %% 10 FROM generate_series(0, 59999, %2$d) n;"
		   "CREATE INDEX ON %1$s (id); CREATE INDEX ON %1$s (kind)",
		   name, step);
}

static void
create_days(void)
{
	db_run(first, "CREATE TABLE days AS SELECT n / 6000 AS day, 1::float8 x, repeat('x', 30) pad"
				  " FROM generate_series(0, 59999) n; CREATE INDEX ON days (day);"
				  "CREATE INDEX ON days USING exact_summary (day, x) WITH (pages_per_range = 2)");
	db_run(first, "VACUUM ANALYZE");
}

/* Day 0 has a match and day 1 has none. */
static void
test_partitionwise_join(void **state)
{
	create_dimension("few", 500);
	create_dimension("many", 10);
	create_days();
	db_run(first, "RESET ALL; SET enable_partitionwise_join = on");
	assert_rows_of_both_plans(
		"SELECT few.kind, exact_sum(x) FROM days JOIN (few JOIN many USING (id))"
		" ON many.id = day WHERE day < 2 GROUP BY 1 ORDER BY 1 LIMIT 2",
		"0 | 6000");
	assert_rows_of_both_plans("SELECT many.kind, exact_sum(x) FROM days"
							  " LEFT JOIN (few JOIN many ON few.id = many.id AND few.kind < 3)"
							  " ON few.id = day WHERE day < 2 GROUP BY 1 ORDER BY 1 LIMIT 2",
							  "0 | 6000\nNULL | 6000");
}

/* One plan prunes the first partition as it starts, and a partitionwise one would read it. */
static void
test_partitionwise_aggregate(void **state)
{
	const char *query = "SELECT count(*), sum(n) FROM (SELECT count(*) n FROM years"
						" WHERE day >= to_date('2001-06-01', 'YYYY-MM-DD') GROUP BY day) q";

	db_run(first, "CREATE TABLE years (day date, x float8) PARTITION BY RANGE (day)");
	for (int year = 2000; year < 2003; year++)
		db_run(first,
			   "CREATE TABLE year_%1$d PARTITION OF years"
			   " FOR VALUES FROM ('%1$d-01-01') TO ('%2$d-01-01')",
			   year, year + 1);

	/* Every tenth day has 2,000 rows, and the last 48 of these 100 days count. */
	db_run(first, "INSERT INTO years"
				  " SELECT date '2000-01-01' + n / 2000 * 10, 1 FROM generate_series(0, 199999) n;"
				  "CREATE INDEX ON years USING exact_summary (day, x) WITH (pages_per_range = 1)");
	db_run(first, "VACUUM ANALYZE years");
	assert_plan(first, query, "ExactChoice");
	db_run(first, "RESET max_parallel_workers_per_gather; SET enable_partitionwise_aggregate = on");
	assert_rows_of_both_plans(query, "48 | 96000");

	/* The planner does not fold a cast that has a constraint to check. */
	db_run(first, "CREATE DOMAIN recent AS date CHECK (VALUE > '1990-01-01')");
	assert_rows_of_both_plans("SELECT count(*) FROM years WHERE day >= '2001-03-15'::recent"
							  " AND day BETWEEN '2000-06-01' AND '2001-04-01' GROUP BY day",
							  "2000\n2000");
}

/* The B-tree keeps the condition from row 1,000, which lies on a page that the span begins in. */
static void
test_condition_that_fails_nearby(void **state)
{
	db_run(first, "ALTER TABLE log ADD note text DEFAULT 'a', ADD huge numeric DEFAULT 1;"
				  "UPDATE log SET note = 'badly', huge = 1e400 WHERE n = 1000;"
				  "CREATE INDEX log_order ON log (n); CLUSTER log USING log_order");
	db_run(first, "VACUUM ANALYZE log");
	assert_rows_of_both_plans("SELECT count(*), exact_max(x) FROM log"
							  " WHERE note NOT LIKE 'bad\\' AND n > 1000 AND n <= 9000",
							  "8000 | 9000");
	assert_rows_of_both_plans("SELECT count(*), exact_max(x) FROM log"
							  " WHERE huge < 2::float8 AND n > 1000 AND n <= 9000",
							  "8000 | 9000");
}

/* Before PostgreSQL 18, the function starts the same plan for each row of the cursor. */
static void
test_index_dropped_under_function(void **state)
{
	db_run(first, "CREATE FUNCTION total(int) RETURNS float8 STABLE LANGUAGE sql"
				  " AS 'SELECT exact_sum(x) + $1 FROM log';"
				  "BEGIN; DECLARE totals CURSOR FOR SELECT total(i) FROM generate_series(1, 2) i");
	assert_string_equal(db_value(first, "FETCH totals"), "20000100001");
	db_run(first, "DROP INDEX log_summary");
	assert_string_equal(db_value(first, "FETCH totals"), "20000100002");
}

static void
test_field_of_record(void **state)
{
	create_days();
	assert_plan(
		first,
		"WITH c AS MATERIALIZED"
		" (SELECT i, r FROM generate_series(0, 9) i, LATERAL (SELECT i % 3 AS name) r)"
		" SELECT (c.r).name, exact_sum(x) FROM days JOIN c ON i = day GROUP BY 1 ORDER BY 1",
		"Sort Key: ((c.r).name)");
}

/*
 * Freezing waits for every pin on a page that has rows to freeze.  Here and below, the subquery
 * keeps the planner from finding that the index is of no use.
 */
static void
test_no_pin_outlasts_the_scan(void **state)
{
	const char *query = "SELECT exact_sum(x) FROM log WHERE x > (SELECT 0) GROUP BY n / 1000";

	assert_plan(first, query, "Pages Read");
	db_run(first, "BEGIN; DECLARE totals CURSOR FOR %s; FETCH totals", query);
	db_run(second, "SET statement_timeout = '1min'");
	assert_string_equal(db_sqlstate(second, "VACUUM (FREEZE, TRUNCATE off) log"), "00000");
}

static double
count_reads(bool with_summaries)
{
	const char *query = "SELECT exact_sum(x) FROM log WHERE n <> x + 1 AND x > (SELECT 0)";
	const char *total = "SELECT reads FROM pg_stat_get_backend_io(pg_backend_pid())"
						" WHERE object = 'relation' AND context = 'normal'";
	double before;

	db_run(first, "SET treduce.enable_summaries = %d", with_summaries);
	assert_int_equal(plan_contains(db_value(first, "EXPLAIN %s", query), "Summary Index"),
					 with_summaries);
	db_run(first, "SELECT pg_buffercache_evict_relation('log'), pg_stat_force_next_flush()");
	before = db_double(first, "%s", total);
	assert_string_equal(db_value(first, "%s", query), "20000100000");
	db_run(first, "SELECT pg_stat_force_next_flush()");
	return db_double(first, "%s", total) - before;
}

/* Where the index settles nothing, one call still reads many pages. */
static void
test_read_ahead(void **state)
{
	double without;

	if (PQserverVersion(first) < 180000)
	{
		print_message("skipped: only PostgreSQL 18 counts the calls that read pages\n");
		skip();
	}
	db_run(first, "CREATE EXTENSION pg_buffercache");
	without = count_reads(false);
	assert_true(without > 0 && count_reads(true) < 1.5 * without);
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int
main(void)
{
	const struct CMUnitTest tests[] = {
		CASE(test_serializable),
		CASE(test_displaced_workers),
		CASE(test_displaced_jit),
		CASE(test_choice_in_worker),
		CASE(test_no_pin_outlasts_the_scan),
		CASE(test_read_ahead),
		CASE(test_partitionwise_join),
		CASE(test_partitionwise_aggregate),
		CASE(test_condition_that_fails_nearby),
		CASE(test_index_dropped_under_function),
		CASE(test_field_of_record),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}

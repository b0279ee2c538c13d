/*
 * On a real Citus cluster, the distributed table "spread" gives the bits of the
 * local table "whole", and the plans show where the work was done.
 */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "common/server/citus.h"
#include "common/server/manual.h"
#include "common/server/shards.h"
#include "common/server/spread.h"

/* What a worker's plan shows once it has turned a carrier into the native aggregate */
#define NATIVE "_partial("

#define PLAIN "SELECT " CALL " FROM " TABLE
#define GROUPED "SELECT n / 10, " CALL " FROM " TABLE " GROUP BY 1 ORDER BY 1"

static const char *const shapes_for_every_call[] = {
	PLAIN,
	PLAIN " WHERE " FINITE,
	PLAIN " WHERE n BETWEEN 9 AND 10", /* most shards are empty */
	PLAIN " WHERE n < 0",
	GROUPED,
	"SELECT " CALL " FILTER (WHERE n %% 3 = 0 AND " FINITE "), count(*) FROM " TABLE,
};

static const char *const other_shapes[] = {
	PLAIN " WHERE n = 9",
	PLAIN " WHERE " FINITE " HAVING " CALL " IS NOT NULL",
	"SELECT n, " CALL " FROM " TABLE " GROUP BY n ORDER BY n",
	"SELECT n / 10 FROM " TABLE " GROUP BY 1 HAVING " CALL " > 0 ORDER BY 1",
	"SELECT n / 10 FROM " TABLE " GROUP BY 1 ORDER BY " CALL ", 1 LIMIT 5",
	"SELECT DISTINCT " CALL " FROM " TABLE " GROUP BY n / 10 ORDER BY 1",
	"SELECT rank() OVER (ORDER BY " CALL ") FROM " TABLE " GROUP BY n / 10 ORDER BY n / 10",
	"SELECT exact_sum(v) FROM (" PLAIN " WHERE " FINITE " GROUP BY n / 10) q(v)",
	"SELECT exact_sum(v) FROM (" PLAIN " WHERE " FINITE " GROUP BY n) q(v)",
	"SELECT n FROM " TABLE " WHERE float8_1 < (" PLAIN " WHERE " FINITE ") ORDER BY n",
	"WITH c AS MATERIALIZED (" PLAIN " WHERE " FINITE ") SELECT * FROM c, c d",
	PLAIN " WHERE n < 30 UNION ALL " PLAIN " WHERE " FINITE " ORDER BY 1",
	PLAIN " JOIN (SELECT n FROM " TABLE " WHERE " FINITE ") other USING (n)",
	PLAIN " JOIN (SELECT n FROM whole WHERE " FINITE ") other USING (n)",
	"SELECT " CALL ", exact_sum(float8_2), count(*), max(n), sum(int8_1) FROM " TABLE
	" WHERE " FINITE,
	"SELECT " CALL " FROM " TABLE "_view",
	"SELECT *, (" PLAIN ") FROM " TABLE "_totals ORDER BY 1",
};

/* One call for each form that arguments take */
static const char *const some_calls[] = {
	"exact_sum(float8_1)",
	"exact_avg(float4_1 * 3)",
	"exact_corr(float8_1, float8_2)",
	"exact_norm(float8_1, 2.5)",
	"exact_max(float8_1, 'omit')",
	"exact_stddev(exact_state_1)",
	"exact_covar_pop(n, float4_1)",
	"exact_min(float4_1, varchar 'omit')",
	"exact_sum(0.1::float8)",
	"exact_percentile(float8_1, 0.9) - exact_median(float8_1)",
	"exact_integral(float8_1, timestamp_2, 'locf')",
};

/* How many rows the workers sent */
static int
rows_fetched(const char *query)
{
	return (int) number_after(db_value(conn, "EXPLAIN (ANALYZE, COSTS OFF, TIMING OFF) %s", query),
							  "(Citus Adaptive) (actual rows=");
}

static void
distribute(int shards)
{
	db_run(conn, "DROP TABLE IF EXISTS spread CASCADE; CREATE TABLE spread (LIKE whole)");
	db_run(conn, "SELECT create_distributed_table('spread', 'n', shard_count => %d)", shards);
	db_run(conn, "INSERT INTO spread SELECT * FROM whole ORDER BY md5(n::text)");
	create_views("spread");
}

static void
reconnect(void)
{
	PQfinish(conn);
	conn = citus_connect(COORDINATOR);
}

static int
set_up(void **state)
{
	reconnect();
	distribute(4);
	return 0;
}

static void
test_shard_count(void **state)
{
	int shards = *(int *) *state;

	reconnect();
	distribute(shards);
	for (size_t i = 0; i < lengthof(shapes_for_every_call); i++)
		check_every_call(shapes_for_every_call[i], NATIVE);
	for (size_t i = 0; i < lengthof(other_shapes); i++)
		for (size_t j = 0; j < lengthof(some_calls); j++)
		{
			expect_same_bits(other_shapes[i], some_calls[j]);
			expect_in_plan(plan_of(other_shapes[i], some_calls[j]), NATIVE, true);
		}

	assert_int_equal(rows_fetched("SELECT exact_sum(float8_1) FROM spread"), shards);
	assert_int_equal(
		rows_fetched("SELECT exact_sum(float8_1) FROM spread GROUP BY n > 70"),
		db_double(conn, "SELECT count(DISTINCT (get_shard_id_for_distribution_column('spread', n), "
						"n > 70)) FROM whole"));
}

static void
test_states_as_text(void **state)
{
	/* Citus before 14 sends this to its workers. */
	const char *older =
		"SELECT treduce_finish(byteain(worker_partial_agg("
		"'treduce_pair_carrier(float8, float8)'::regprocedure, ROW(float8_1, float8_2))), "
		"'exact_corr(float8, float8)', NULL::float8) FROM whole_view";

	expect_in_plan(db_value(conn, "EXPLAIN (VERBOSE) %s", older), NATIVE, true);
	expect_same_rows(older, "SELECT exact_corr(float8_1, float8_2) FROM whole_view");

	db_run(conn, "SET citus.enable_binary_protocol = off");
	check_every_call(GROUPED, NATIVE);
}

static void
test_moved_shard(void **state)
{
	const char *on_first_worker = "FROM pg_dist_shard JOIN pg_dist_shard_placement USING (shardid) "
								  "WHERE logicalrelid = 'spread'::regclass AND nodeport =";

	check_every_call(GROUPED, NULL);
	db_run(conn,
		   "SELECT citus_move_shard_placement(shardid, nodename, nodeport, nodename, %s, "
		   "'block_writes') FROM (SELECT * %s %s LIMIT 1) shard",
		   citus_port(SECOND_WORKER), on_first_worker, citus_port(FIRST_WORKER));
	assert_string_equal(
		db_value(conn, "SELECT count(*) %s %s", on_first_worker, citus_port(FIRST_WORKER)), "1");
	check_every_call(GROUPED, NATIVE);
}

/* Past five executions, PostgreSQL and Citus may keep a plan. */
static void
test_prepared_statements(void **state)
{
	static const char *const filters[] = {"n <= $2", "n = $2", "$2 > 0"};

	for (size_t i = 0; i < lengthof(filters); i++)
	{
		db_run(
			conn,
			"DEALLOCATE ALL;"
			"PREPARE spread(float8, int) AS SELECT exact_norm(float8_2, $1) FROM spread WHERE %1$s;"
			"PREPARE whole(float8, int) AS SELECT exact_norm(float8_2, $1) FROM whole WHERE %1$s",
			filters[i]);
		for (int run = 0; run < 10; run++)
			expect_same_bits("EXECUTE " TABLE "(%2$s)", run % 2 ? "1, 50" : "2, 20");
		expect_in_plan(plan_of("EXECUTE " TABLE "(%2$s)", "1, 50"), NATIVE, true);
	}
}

static void
test_rollups(void **state)
{
	static const char *const keys[] = {"n", "n / 10"};

	db_run(conn, "CREATE TABLE rollup (key int PRIMARY KEY, state exact_state)");
	db_run(conn, "SELECT create_distributed_table('rollup', 'key', colocate_with => 'spread')");
	for (size_t i = 0; i < lengthof(keys); i++)
	{
		db_run(conn, "TRUNCATE rollup");
		db_run(
			conn,
			"INSERT INTO rollup SELECT %s, exact_stats_state(float8_1) FROM spread_view GROUP BY 1",
			keys[i]);
		expect_same_rows("SELECT exact_stddev(state) FROM rollup",
						 "SELECT exact_stddev(float8_1) FROM whole_view");
	}
}

static void
test_plans_on_workers(void **state)
{
	static const char *const block_calls[] = {
		"exact_sum(float8_1)", "exact_corr(float8_1, float8_2)", "exact_norm(float8_1, 2.5)",
		"exact_max(float4_1, 'omit')", "exact_stats_state(float8_1)"};

	db_run(conn, "SET citus.propagate_set_commands = local");
	for (int block_scan = 0; block_scan <= 1; block_scan++)
		for (int workers = 0; workers <= 1; workers++)
		{
			/* A NaN among the rows would hide a wrong result. */
			db_run(conn, "BEGIN; DELETE FROM whole WHERE NOT " FINITE
						 "; DELETE FROM spread WHERE NOT " FINITE);

			/* The node needs some hundreds of rows in each shard. */
			db_run(conn, "INSERT INTO spread (n) SELECT generate_series(-3000, -1); ANALYZE spread;"
						 "INSERT INTO whole (n) SELECT generate_series(-3000, -1)");
			db_run(conn,
				   "SET LOCAL treduce.enable_block_scan = %d;"
				   "SET LOCAL max_parallel_workers_per_gather = %d;"
				   "SET LOCAL min_parallel_table_scan_size = 0; SET LOCAL parallel_setup_cost = 0;"
				   "SET LOCAL parallel_tuple_cost = 0",
				   block_scan, workers);
			for (size_t i = 0; i < lengthof(block_calls); i++)
				require_plan(db_value(conn, "EXPLAIN (ANALYZE, TIMING OFF) " PLAIN, "spread",
									  block_calls[i]),
							 block_scan, workers);
			check_every_call(PLAIN, NULL);
			db_run(conn, "ROLLBACK");
		}
}

/* The coordinator then runs the carrier's own transition function on every row. */
static void
test_neighbour_blocks_push_down(void **state)
{
	const char *shape = "SELECT n / 10, " CALL ", percentile_disc(0.5) WITHIN GROUP (ORDER BY n) "
						"FROM " TABLE " GROUP BY 1 ORDER BY 1";

	expect_in_plan(plan_of(shape, some_calls[0]), NATIVE, false);
	check_every_call(shape, "_carrier(remote_scan.");

	/* This state grows long enough to stay decoded. */
	db_run(
		conn,
		"BEGIN; INSERT INTO whole (n, float8_1) SELECT -n, sin(n) FROM generate_series(1, 900) n;"
		"INSERT INTO spread SELECT * FROM whole WHERE n < 0");
	expect_same_bits(PLAIN, "exact_median(float8_1), mode() WITHIN GROUP (ORDER BY n)");
	db_run(conn, "ROLLBACK");
}

static void
expect_partials(const char *call)
{
	char *query = format_text(PLAIN, "spread", call);

	assert_int_equal(rows_fetched(query), 4);
	expect_same_bits(PLAIN, call);
	expect_same_bits(PLAIN " WHERE n < 0", call);
	expect_same_bits(GROUPED, call);
	free(query);
}

/* The last two have squares that a numeric could not hold. */
static void
test_decimals(void **state)
{
	static const char *const calls[] = {
		"sum(numeric_1)",		 "avg(int8_1)",		 "stddev(numeric_1) FILTER (WHERE n < 60)",
		"var_pop(int4_1)",		 "variance(int8_1)", "var_pop(1e70000 + n)",
		"var_samp(n * 1e-9000)",
	};

	for (size_t i = 0; i < lengthof(calls); i++)
	{
		char *twin = format_text("exact_%s", calls[i]);

		db_run(conn, "SET treduce.replace_builtins = off");
		expect_partials(twin);
		db_run(conn, "SET treduce.replace_builtins = on");
		expect_partials(calls[i]);
		free(twin);
	}
	expect_in_plan(plan_of(PLAIN, "stddev(random()::numeric)"), NATIVE, false);
}

static void
test_distinct_and_ordered_calls(void **state)
{
	static const char *const unsplit[] = {
		"exact_sum(DISTINCT float8_2)",
		"exact_sum(DISTINCT (n % 7)::float8 / 10)",
		"exact_avg(float8_1 ORDER BY n DESC)",
		"exact_corr(DISTINCT float8_1, float8_2)",
		"exact_sum(float8_1), exact_sum(DISTINCT (n % 7)::float8 / 10)",
	};

	for (size_t i = 0; i < lengthof(unsplit); i++)
	{
		expect_in_plan(plan_of(GROUPED, unsplit[i]), NATIVE, false);
		expect_same_bits(GROUPED, unsplit[i]);
		expect_same_bits(PLAIN " WHERE " FINITE, unsplit[i]);
	}
}

/* Float sums and means send a state for each shard; the polymorphic aggregate fetches rows. */
static void
test_arrays(void **state)
{
	const struct
	{
		const char *call;
		bool pushed_down;
	} array_calls[] = {
		{"exact_sum(_float8_1)", true},
		{"exact_avg(_float8_1)", true},
		{"exact_sum(_float4_1)", true},
		{"exact_avg(_float4_1)", true},
		{"exact_elementwise(_float8_1, 'max')", false},
		{"exact_elementwise(ARRAY[int4_1, n], 'xor')", false},
	};

	for (size_t i = 0; i < lengthof(array_calls); i++)
	{
		char *query = format_text(PLAIN " WHERE " FINITE, "spread", array_calls[i].call);
		int fetched = rows_fetched(query);

		print_message("%s: %d rows from 4 shards\n", array_calls[i].call, fetched);
		assert_int_equal(fetched, array_calls[i].pushed_down
									  ? 4
									  : db_double(conn, "SELECT count(*) FROM whole_view"));
		expect_same_bits(PLAIN " WHERE " FINITE, array_calls[i].call);
		expect_same_bits(GROUPED, array_calls[i].call);
		free(query);
	}

	/* Each shard has one shape, so only the coordinator sees that they differ. */
	assert_string_equal(db_sqlstate(conn, "SELECT exact_sum(array_fill(float8_2, "
										  "ARRAY[1 + (worker_hash(n) > 0)::int])) FROM spread"),
						"2202E");
}

static void
test_errors(void **state)
{
	/* Each shard has one p, so only the coordinator sees that they differ. */
	assert_string_equal(
		db_sqlstate(conn, "SELECT exact_norm(float8_2, 1 + (worker_hash(n) > 0)::int) FROM spread"),
		"22023");
	assert_string_equal(db_sqlstate(conn, "SELECT exact_max(float8_1, 'no') FROM spread"), "22023");
	assert_string_equal(db_sqlstate(conn, "SELECT exact_sum(2e306 + 0 * n::float8) FROM spread"),
						"22003");
}

static void
test_inspection(void **state)
{
	assert_string_equal(
		db_rows(conn,
				"SELECT fast, reason FROM treduce_explain('SELECT sum(float8_1) FROM spread')"),
		"f | the rows of a distributed table are aggregated on other servers");

	/* Small integers add up exactly either way. */
	assert_string_equal(db_rows(conn, "SELECT * FROM treduce_compare('SELECT n %% 2, "
									  "sum(n::float8) FROM spread GROUP BY 1')"),
						"sum | 2 | 0 | 0");
}

static void
test_replace_builtins(void **state)
{
	static const char *const builtins[] = {
		"sum(float8_1)",
		"sum(float4_1)",
		"avg(float8_1)",
		"stddev(float8_2)",
		"regr_slope(float8_1, float8_2)",
	};

	db_run(conn, "SET treduce.replace_builtins = on");
	assert_string_equal(db_value(conn, "SELECT treduce_replacement_status()"), "on");
	for (size_t i = 0; i < lengthof(builtins); i++)
	{
		char *query = format_text(GROUPED, "spread", builtins[i]);
		char *twin =
			format_text("SELECT n / 10, exact_%s FROM whole GROUP BY 1 ORDER BY 1", builtins[i]);

		expect_same_rows(query, twin);
		for (size_t j = 0; j < lengthof(other_shapes); j++)
		{
			expect_same_bits(other_shapes[j], builtins[i]);
			expect_in_plan(plan_of(other_shapes[j], builtins[i]), NATIVE, true);
		}
		free(query);
		free(twin);
	}
	expect_same_rows("SELECT sum(float8_1) OVER (ORDER BY n) FROM spread ORDER BY n",
					 "SELECT exact_sum(float8_1) OVER (ORDER BY n) FROM whole ORDER BY n");

	db_run(conn, "RESET treduce.replace_builtins");
	expect_in_plan(plan_of(PLAIN, builtins[0]), "treduce_", false);
}

/* The columns of an inlined body have other names than those of its function. */
static void
test_replace_in_inlined_functions(void **state)
{
	db_run(conn, "CREATE TYPE summary AS (gone int, total float8, mean float8);"
				 "ALTER TYPE summary DROP ATTRIBUTE gone");
	db_run(conn, "CREATE FUNCTION total() RETURNS SETOF float8 STABLE LANGUAGE sql AS "
				 "'SELECT sum(float8_1) FROM spread_view'");
	db_run(conn, "CREATE FUNCTION summaries() RETURNS SETOF summary STABLE LANGUAGE sql AS "
				 "'SELECT sum(float8_1) AS mean, avg(float8_1) AS total FROM spread_view UNION "
				 "SELECT 1, 2'");
	db_run(conn, "SET treduce.replace_builtins = on");
	expect_same_rows("SELECT * FROM total()", "SELECT exact_sum(float8_1) FROM whole_view");
	expect_same_rows("SELECT * FROM summaries() WHERE total <> 1",
					 "SELECT exact_sum(float8_1), exact_avg(float8_1) FROM whole_view");
}

/* A worker that coordinates runs the tasks for its own shards without a connection. */
static void
test_query_from_a_worker(void **state)
{
	PGconn *worker = citus_connect(FIRST_WORKER);
	char *expected = format_text("%s", db_rows(conn, GROUPED, "whole", some_calls[2]));

	db_run(worker, "BEGIN");
	assert_string_equal(db_rows(worker, GROUPED, "spread", some_calls[2]), expected);
	PQfinish(worker);
	free(expected);
}

static void
test_manual(void **state)
{
	manual_run(conn, SHARDS_PAGE, "Citus", NULL);
}

/* A connection's first call loads the library, so each query gets new connections. */
static void
test_workers_without_preload(void **state)
{
	citus_restart(FIRST_WORKER, false);
	reconnect();
	db_run(conn, "SET citus.max_cached_conns_per_worker = 0; SET citus.explain_all_tasks = on");
	check_every_call(GROUPED, "Output: ((n / 10)), worker_");

	/* Each shard's state grows long enough to stay decoded. */
	db_run(conn, "INSERT INTO spread (n, float8_1) SELECT -n, n FROM generate_series(1, 2001) n");
	assert_string_equal(db_value(conn, "SELECT exact_median(float8_1) FROM spread WHERE n < 0"),
						"1001");
	citus_restart(FIRST_WORKER, true);
}

static void
test_coordinator_without_preload(void **state)
{
	citus_restart(COORDINATOR, false);
	reconnect();
	assert_int_equal(rows_fetched("SELECT exact_sum(float8_1) FROM spread"),
					 db_double(conn, "SELECT count(*) FROM whole"));

	/* That query loaded the library. */
	assert_int_equal(rows_fetched("SELECT exact_sum(float8_1) FROM spread"), 4);
	for (size_t i = 0; i < lengthof(some_calls); i++)
	{
		char *expected = format_text("%s", db_rows(conn, GROUPED, "whole", some_calls[i]));

		reconnect();
		assert_string_equal(db_rows(conn, GROUPED, "spread", some_calls[i]), expected);
		free(expected);
	}
	citus_restart(COORDINATOR, true);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		{"1 shard", test_shard_count, .initial_state = &(int){1}},
		{"4 shards", test_shard_count, .initial_state = &(int){4}},
		{"32 shards", test_shard_count, .initial_state = &(int){32}},
		cmocka_unit_test_setup(test_states_as_text, set_up),
		cmocka_unit_test_setup(test_moved_shard, set_up),
		cmocka_unit_test_setup(test_prepared_statements, set_up),
		cmocka_unit_test_setup(test_rollups, set_up),
		cmocka_unit_test_setup(test_plans_on_workers, set_up),
		cmocka_unit_test_setup(test_neighbour_blocks_push_down, set_up),
		cmocka_unit_test_setup(test_decimals, set_up),
		cmocka_unit_test_setup(test_distinct_and_ordered_calls, set_up),
		cmocka_unit_test_setup(test_arrays, set_up),
		cmocka_unit_test_setup(test_errors, set_up),
		cmocka_unit_test_setup(test_inspection, set_up),
		cmocka_unit_test_setup(test_replace_builtins, set_up),
		cmocka_unit_test_setup(test_replace_in_inlined_functions, set_up),
		cmocka_unit_test_setup(test_query_from_a_worker, set_up),
		cmocka_unit_test_setup(test_manual, set_up),
		cmocka_unit_test_setup(test_workers_without_preload, set_up),
		cmocka_unit_test_setup(test_coordinator_without_preload, set_up),
	};
	int failures = 0;

	conn = db_connect(NULL, "postgres");
	if (citus_available(conn))
	{
		citus_start("-c jit=off");
		reconnect();
		load_samples();
		failures = cmocka_run_group_tests(tests, NULL, NULL);
		citus_stop();
	}
	PQfinish(conn);
	return failures;
}

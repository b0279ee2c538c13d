/*
 * On real TimescaleDB, the hypertable "spread" gives the bits of the plain table
 * "whole", however the libraries are loaded and the chunks are stored.
 */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>

#include "common/server/manual.h"
#include "common/server/spread.h"
#include "common/server/timescaledb.h"

#define NODE "ExactBlockAgg"
#define COLUMNAR "(ColumnarScan)"

#define PLAIN "SELECT " CALL " FROM " TABLE
#define BUCKETS "SELECT time_bucket(10, n), " CALL " FROM " TABLE " GROUP BY 1 ORDER BY 1"

typedef enum Storage
{
	UNCOMPRESSED,
	COMPRESSED,
	SOME_CHUNKS_COMPRESSED,
	WITH_LATE_ROWS, /* every chunk has both compressed rows and others */
} Storage;

static const char *const shapes_for_every_call[] = {
	PLAIN " WHERE " FINITE,
	BUCKETS,
};

static const char *const other_shapes[] = {
	PLAIN,
	PLAIN " WHERE n BETWEEN 9 AND 15", /* one chunk */
	PLAIN " WHERE n < 0",
	PLAIN " WHERE n < length(current_user) * 5", /* chunks are excluded at run time */
	PLAIN " WHERE " FINITE " AND bool_1",
	"SELECT bool_1, " CALL ", count(*), max(n) FROM " TABLE "_view GROUP BY 1 ORDER BY 1",
	"SELECT n, " CALL " FROM " TABLE " GROUP BY n ORDER BY n DESC LIMIT 90",
	"SELECT " CALL " FILTER (WHERE n %% 3 = 0), first(int4_1, n) FROM " TABLE "_view",
	"SELECT (" PLAIN " WHERE n <= i) FROM generate_series(0, 60, 15) i",
	"SELECT " CALL " OVER (ORDER BY n ROWS 5 PRECEDING) FROM " TABLE " ORDER BY n",
	PLAIN " JOIN (SELECT n FROM whole_view) other USING (n)",
};

/* The node takes all of these. */
static const char *const some_calls[] = {
	"exact_sum(float8_1)",		   "exact_avg(float4_1 * 3)",	  "exact_corr(float8_1, float8_2)",
	"exact_max(float8_1, 'omit')", "exact_stats_state(float8_1)",
};

static void
reconnect(void)
{
	PQfinish(conn);
	conn = timescaledb_connect();
	db_run(conn, "SET client_min_messages = error");
}

static void
make_hypertable(Storage storage)
{
	reconnect();
	db_run(conn, "DROP TABLE IF EXISTS spread CASCADE");
	db_run(conn, "CREATE TABLE spread (LIKE whole);"
				 "SELECT create_hypertable('spread', by_range('n', 25));"
				 "ALTER TABLE spread SET (timescaledb.compress, "
				 "                        timescaledb.compress_segmentby = 'bool_1')");
	db_run(conn, "INSERT INTO spread SELECT * FROM whole WHERE n %% 4 > 0");
	if (storage == WITH_LATE_ROWS)
		db_run(conn, "SELECT compress_chunk(c) FROM show_chunks('spread') c");
	db_run(conn, "INSERT INTO spread SELECT * FROM whole WHERE n %% 4 = 0");
	if (storage == COMPRESSED || storage == SOME_CHUNKS_COMPRESSED)
		db_run(conn, "SELECT compress_chunk(c) FROM show_chunks('spread', older_than => %d) c",
			   storage == COMPRESSED ? 1000 : 25);
	db_run(conn, "ANALYZE spread");

	/* The planner would decline the node for so few rows, so it is told of many more. */
	db_run(conn, "UPDATE pg_class SET relpages = 1, reltuples = 2000"
				 " WHERE relkind = 'r' AND relname ~ '_chunk' AND reltuples > 0");
	create_views("spread");
}

static void
test_storage(void **state)
{
	Storage storage = *(Storage *) *state;

	make_hypertable(storage);
	for (int workers = 0; workers <= 2; workers += 2)
	{
		const char *plan;

		db_use_workers(conn, workers);
		plan = db_value(conn, "EXPLAIN (ANALYZE, TIMING OFF) " PLAIN, "spread", some_calls[0]);
		assert_int_equal(number_after(plan, "Workers Launched:"), workers);
		expect_in_plan(plan, COLUMNAR, storage != UNCOMPRESSED);
		if (storage == UNCOMPRESSED || storage == COMPRESSED)
			expect_in_plan(plan, NODE, true);

		for (size_t i = 0; i < lengthof(shapes_for_every_call); i++)
			check_every_call(shapes_for_every_call[i], NULL);
		for (size_t i = 0; i < lengthof(other_shapes); i++)
			for (size_t j = 0; j < lengthof(some_calls); j++)
				expect_same_bits(other_shapes[i], some_calls[j]);
	}

	db_run(conn, "SET treduce.replace_builtins = on");
	expect_in_plan(plan_of(PLAIN, "sum(float8_1)"), "exact_sum(", true);

	/* TimescaleDB runs the built-ins on its compressed batches, far faster than the node could. */
	if (storage != UNCOMPRESSED)
		expect_in_plan(plan_of(PLAIN, "count(*), max(n)"), NODE, false);
	expect_same_rows("SELECT sum(float8_1), stddev(float4_1), count(*) FROM spread_view",
					 "SELECT exact_sum(float8_1), exact_stddev(float4_1), 60 FROM whole_view");
}

/* Four chunks of a day, large enough for the node to pay; the first two are compressed. */
static void
make_ones(void)
{
	reconnect();
	db_run(conn, "DROP TABLE IF EXISTS ones CASCADE");
	db_run(conn, "SET TIME ZONE 'UTC'; CREATE TABLE ones (ts timestamptz NOT NULL, x float8);"
				 "SELECT create_hypertable('ones', by_range('ts', interval '1 day'));"
				 "INSERT INTO ones SELECT timestamptz '2024-01-01' + i * interval '1 s', 1 "
				 "FROM generate_series(0, 299999) i;"
				 "ALTER TABLE ones SET (timescaledb.compress);"
				 "SELECT compress_chunk(c) "
				 "FROM show_chunks('ones', older_than => timestamptz '2024-01-03') c;"
				 "ANALYZE ones");
}

static void
test_uncompressed_chunks_keep_the_node(void **state)
{
	const char *query = "SELECT exact_sum(x), count(*) FROM ones";
	const char *daily = "SELECT exact_sum(x) FROM ones WHERE ts >= '2024-01-03' "
						"GROUP BY time_bucket('1 day', ts) ORDER BY 1";

	make_ones();
	for (int workers = 0; workers <= 2; workers += 2)
	{
		const char *plan;

		db_use_workers(conn, workers);
		plan = db_value(conn, "EXPLAIN (ANALYZE, TIMING OFF) %s", query);
		require_plan(plan, true, workers);
		expect_in_plan(plan, COLUMNAR, true);
		assert_string_equal(db_rows(conn, "%s", query), "300000 | 300000");

		require_plan(db_value(conn, "EXPLAIN (ANALYZE, TIMING OFF) %s", daily), true, workers);
		assert_string_equal(db_value(conn, "%s", daily), "40800\n86400");
	}
}

/* A condition runs on the batch only for a chunk whose pages the node takes. */
static void
test_bound_at_run_time(void **state)
{
	const char *query =
		"SELECT exact_sum(x) FROM ones WHERE x > 0 AND ts >= '2024-01-02 12:00'::text::timestamptz"
		" GROUP BY time_bucket('1 day', ts) ORDER BY 1";

	make_ones();
	for (int workers = 0; workers <= 2; workers += 2)
	{
		const char *plan;

		db_use_workers(conn, workers);
		plan = db_value(conn, "EXPLAIN (ANALYZE, TIMING OFF) %s", query);
		require_plan(plan, true, workers);
		expect_in_plan(plan, "Chunks excluded during startup: 1", true);
		expect_in_plan(plan, "On Batch: (x > ", true);
		assert_string_equal(db_value(conn, "%s", query), "40800\n43200\n86400");
	}
	assert_string_equal(
		db_value(conn, "SELECT (SELECT exact_sum(x) FROM ones WHERE ts >= day)"
					   " FROM unnest('{2024-01-04, 2024-01-01, 2024-01-03}'::timestamptz[]) day"),
		"40800\n300000\n127200");
}

/* A plan that read a chunk's pages must not outlive that chunk's compression. */
static void
test_compression_after_planning(void **state)
{
	PGconn *other = timescaledb_connect();

	make_ones();
	db_run(conn, "PREPARE total AS SELECT exact_sum(x) FROM ones WHERE ts >= '2024-01-03'");
	expect_in_plan(db_value(conn, "EXPLAIN EXECUTE total"), NODE, true);
	assert_string_equal(db_value(conn, "EXECUTE total"), "127200");
	db_run(other, "SET client_min_messages = error;"
				  "SELECT compress_chunk(c) FROM show_chunks('ones') c");
	assert_string_equal(db_value(conn, "EXECUTE total"), "127200");
	db_run(other, "INSERT INTO ones VALUES ('2024-01-03 12:00+00', 0.5)");
	assert_string_equal(db_value(conn, "EXECUTE total"), "127200.5");
	PQfinish(other);
}

static void
test_gapfill(void **state)
{
	make_ones();
	for (int workers = 0; workers <= 2; workers += 2)
	{
		db_use_workers(conn, workers);
		assert_string_equal(
			db_rows(conn, "SELECT exact_sum(x), locf(exact_sum(x)) FROM ones "
						  "WHERE ts >= '2023-12-31' AND ts < '2024-01-06' "
						  "GROUP BY time_bucket_gapfill('1 day', ts) "
						  "ORDER BY time_bucket_gapfill('1 day', ts)"),
			"NULL | NULL\n86400 | 86400\n86400 | 86400\n86400 | 86400\n40800 | 40800\n"
			"NULL | 40800");

		/* Only uncompressed chunks, and no ORDER BY that could come between the paths */
		assert_string_equal(
			db_rows(conn, "SELECT count(*), count(total), sum(total) "
						  "FROM (SELECT time_bucket_gapfill('1 day', ts), exact_sum(x) AS total "
						  "      FROM ones WHERE ts >= '2024-01-03' AND ts < '2024-01-08' "
						  "      GROUP BY 1) days"),
			"5 | 2 | 127200");
	}
}

static void
test_continuous_aggregates(void **state)
{
	const char *by_forty = "SELECT time_bucket(40, n), exact_sum(float8_1), "
						   "exact_stddev(float8_1) FROM whole GROUP BY 1 ORDER BY 1";
	const char *stacked = "SELECT bucket, exact_value(state), exact_value(state, 'stddev') "
						  "FROM by_forty ORDER BY 1";

	make_hypertable(WITH_LATE_ROWS);
	db_run(conn, "CREATE OR REPLACE FUNCTION last_row() RETURNS int STABLE RETURN 130;"
				 "SELECT set_integer_now_func('spread', 'last_row')");
	db_run(conn, "CREATE MATERIALIZED VIEW by_ten "
				 "WITH (timescaledb.continuous, timescaledb.materialized_only = false) AS "
				 "SELECT time_bucket(10, n) AS bucket, exact_sum(float8_1) AS total, "
				 "       sum(float8_1) AS builtin, exact_stats_state(float8_1) AS state "
				 "FROM spread GROUP BY 1 WITH NO DATA");
	db_run(conn, "CREATE MATERIALIZED VIEW by_forty "
				 "WITH (timescaledb.continuous, timescaledb.materialized_only = false) AS "
				 "SELECT time_bucket(40, bucket) AS bucket, exact_merge(state) AS state "
				 "FROM by_ten GROUP BY 1 WITH NO DATA");
	db_run(conn, "SET treduce.replace_builtins = on");

	/* None, some and all of the buckets are stored.  The others come from the rows. */
	for (int stored = 0; stored <= 160; stored += 80)
	{
		if (stored > 0)
		{
			db_run(conn, "CALL refresh_continuous_aggregate('by_ten', 0, %d)", stored);
			db_run(conn, "CALL refresh_continuous_aggregate('by_forty', 0, %d)", stored);
		}
		expect_same_rows("SELECT bucket, total, builtin FROM by_ten ORDER BY 1",
						 "SELECT time_bucket(10, n), exact_sum(float8_1), exact_sum(float8_1) "
						 "FROM whole GROUP BY 1 ORDER BY 1");
		expect_same_rows(stacked, by_forty);
	}

	db_run(conn, "ALTER MATERIALIZED VIEW by_forty "
				 "SET (timescaledb.materialized_only, timescaledb.compress)");
	assert_true(db_double(conn, "SELECT count(compress_chunk(c)) FROM show_chunks('by_forty') c") >
				0);
	expect_same_rows(stacked, by_forty);
	db_run(conn, "DROP MATERIALIZED VIEW by_forty");
}

/* Four chunks of a week, in which the clocks change in Berlin.  The first is compressed. */
static void
test_summary_index(void **state)
{
	static const char *const buckets[] = {
		"'1 hour', ts",
		"'21600.000s', ts",
		"'1 month', ts",
		"'1 week', ts, timestamptz '2024-01-03 05:00+00'",
		"'1 day', ts, 'Europe/Berlin'",
		"'3 months', ts, timezone => 'Europe/Berlin'",
	};

	reconnect();
	db_run(conn,
		   "CREATE TABLE metrics (ts timestamptz NOT NULL, sensor int, x float8, price numeric);"
		   "SELECT create_hypertable('metrics', by_range('ts'));"
		   "CREATE INDEX ON metrics USING exact_summary (sensor exact_group_ops,"
		   " ts exact_group_ops (bucket = '1 hour'), x, (price * 2));"
		   "INSERT INTO metrics SELECT timestamptz '2024-10-10+00' + i * interval '8 s', i %% 3,"
		   " 1 / (i + 1.0), i * 0.01 FROM generate_series(0, 299999) i;"
		   "ALTER TABLE metrics SET (timescaledb.compress, timescaledb.compress_segmentby = '');"
		   "SELECT compress_chunk(min(c)) FROM show_chunks('metrics') c");
	db_run(conn, "SELECT reorder_chunk(max(c), 'metrics_ts_idx') FROM show_chunks('metrics') c");
	db_run(conn, "CHECKPOINT");
	db_run(conn, "VACUUM ANALYZE metrics");
	for (size_t i = 0; i < 2 * lengthof(buckets); i++)
	{
		char *query = format_text("SELECT time_bucket(%s), sensor, exact_sum(x), sum(price * 2)"
								  " FROM metrics WHERE sensor > 0 %s GROUP BY 1, 2 ORDER BY 1, 2",
								  buckets[i / 2], i % 2 == 0 ? "" : "AND ts < now()");
		char *by_summaries = format_text("%s", db_rows(conn, "%s", query));

		assert_true(number_after(db_value(conn, "EXPLAIN ANALYZE %s", query), "Summarized:") >
					1000);
		assert_string_equal(db_rows(conn, "SET treduce.enable_block_scan = off; %s", query),
							by_summaries);
		db_run(conn, "RESET treduce.enable_block_scan");
		free(by_summaries);
		free(query);
	}
	db_run(conn, "DROP TABLE metrics");
}

/* The index is advised for the hypertable, so that chunks to come get it too. */
static void
test_advised_index(void **state)
{
	static const char *const query =
		"SELECT time_bucket('1 day', ts), sensor, exact_avg(x) FROM metrics GROUP BY 1, 2";
	char *advice;

	reconnect();
	db_run(conn,
		   "CREATE TABLE metrics (ts timestamptz NOT NULL, sensor int, x float8);"
		   "SELECT create_hypertable('metrics', by_range('ts'));"
		   "INSERT INTO metrics SELECT timestamptz '2024-10-10+00' + i * interval '8 s', i %% 3,"
		   " 1 / (i + 1.0) FROM generate_series(0, 299999) i");
	db_run(conn, "VACUUM ANALYZE metrics");
	advice = format_text("%s", db_value(conn, "SELECT advice FROM treduce_explain($$%s$$)", query));
	assert_string_equal(advice, "CREATE INDEX ON metrics USING exact_summary (ts exact_group_ops "
								"(bucket = '1 day'), sensor exact_group_ops, x);");
	db_run(conn, "%s", advice);
	assert_true(number_after(db_value(conn, "EXPLAIN ANALYZE %s", query), "Summarized:") > 1000);
	db_run(conn, "DROP TABLE metrics");
	free(advice);
}

static void
test_manual(void **state)
{
	reconnect();
	manual_run(conn, TIMESCALEDB_PAGE, "TimescaleDB", NULL);
	db_run(conn, "DROP MATERIALIZED VIEW daily; DROP TABLE readings CASCADE");
}

int
main(void)
{
	static const char *const preloads[] = {"timescaledb,treduce", "treduce,timescaledb",
										   "timescaledb"};
	const struct CMUnitTest tests[] = {
		{"uncompressed", test_storage, .initial_state = &(Storage){UNCOMPRESSED}},
		{"compressed", test_storage, .initial_state = &(Storage){COMPRESSED}},
		{"some chunks compressed", test_storage,
		 .initial_state = &(Storage){SOME_CHUNKS_COMPRESSED}},
		{"compressed, with late rows", test_storage, .initial_state = &(Storage){WITH_LATE_ROWS}},
		cmocka_unit_test(test_uncompressed_chunks_keep_the_node),
		cmocka_unit_test(test_bound_at_run_time),
		cmocka_unit_test(test_compression_after_planning),
		cmocka_unit_test(test_gapfill),
		cmocka_unit_test(test_continuous_aggregates),
		cmocka_unit_test(test_summary_index),
		cmocka_unit_test(test_advised_index),
		cmocka_unit_test(test_manual),
	};
	int failures = 0;

	conn = db_connect(NULL, "postgres");
	if (timescaledb_available(conn))
		for (size_t i = 0; i < lengthof(preloads); i++)
		{
			timescaledb_start(preloads[i], "");
			reconnect();
			if (i == 0)
				load_samples();
			printf("# shared_preload_libraries = '%s'\n", preloads[i]);
			failures += cmocka_run_group_tests(tests, NULL, NULL);
			timescaledb_stop();
		}
	PQfinish(conn);
	return failures;
}

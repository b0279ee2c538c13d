/*
 * Over postgres_fdw, every aggregate gives the bits of one serial scan, however
 * the rows are cut into shards.  Results are compared as text, which at the
 * default extra_float_digits tells any two floats apart.
 */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>
#include <float.h>
#include <math.h>

#include "common/sample.h"
#include "common/server/manual.h"
#include "common/server/shards.h"

#define FETCH_ROWS "SET treduce.enable_block_scan = off"
#define MAX_SITES 8
#define SENSOR_ROWS 200
#define NULL_ROWS 100 /* these have the lowest ids */
#define ROWS (NULL_ROWS + SENSOR_ROWS * (int) lengthof(sensors))

typedef struct Sensor
{
	SampleFamily family;
	double first_value; /* replaces the sample's, unless 0 */
} Sensor;

static const Sensor sensors[] = {
	{SAMPLE_PRICES, 0},	   {SAMPLE_CANCELLING, 0},	  {SAMPLE_WIDE, 0},		{SAMPLE_TIE, 0},
	{SAMPLE_ABOVE_TIE, 0}, {SAMPLE_PRICES, INFINITY}, {SAMPLE_PRICES, NAN},
};

/* The highest id at each site.  A site that ends where the last one did is empty. */
typedef struct Layout
{
	int sites;
	int last_ids[MAX_SITES];
} Layout;

static Layout one_shard = {1, {ROWS}};
static Layout two_shards = {2, {1234, ROWS}};
static Layout three_shards = {3, {NULL_ROWS, 700, ROWS}};
static Layout five_shards = {5, {0, NULL_ROWS, NULL_ROWS + 1, 1300, ROWS}};
static Layout eight_shards = {8, {40, NULL_ROWS, NULL_ROWS, 333, 334, 1200, ROWS, ROWS}};

/*
 * A call of each public aggregate over rows.  One with an argument
 * of a type that is missing here fails as a syntax error.  y is near 1, so no
 * product of it overflows.
 */
static const char *const calls_view =
	"CREATE VIEW calls AS"
	" SELECT proname, proargtypes::regtype[] AS types, format('%s(%s)', proname, ("
	"  SELECT string_agg(coalesce(format(expression, CASE"
	"    WHEN type = 'text'::regtype AND proname ~ 'min|max' THEN 'omit'"
	"    WHEN type = 'text'::regtype AND i = 3 THEN 'locf'"
	"    WHEN type = 'text'::regtype THEN 'sum'"
	"    WHEN proname = 'exact_percentile' AND i = 2 THEN '0.35'"
	"    WHEN proname = 'exact_least_squares' THEN 'id'"
	"    WHEN proname = 'exact_norm' AND i = 2 THEN '2.5'"
	"    WHEN proname ~ 'product|_mean$' OR i = 2 THEN 'y' ELSE 'x' END), '?'), ', ' ORDER BY i)"
	"  FROM unnest(proargtypes) WITH ORDINALITY arguments (type, i) LEFT JOIN (VALUES"
	"    ('float8'::regtype, '%s'), ('real', '%s::real'), ('text', '%L'), ('boolean', 'x > 0'),"
	"    ('smallint', '(y * 99)::smallint'), ('integer', '(y * 9999)::integer'), ('bigint', 'id'),"
	"    ('numeric', 'round(y::numeric, 3)'), ('point', 'point(cos(y), sin(y))'),"
	"    ('timestamptz', 'to_timestamp(id / 3)'),"
	"    ('timestamp', 'timestamp ''2024-01-01'' + id * interval ''7 hours'''),"
	"    ('float8[]', CASE WHEN proname ~ 'percentile' THEN 'ARRAY[%s, 1]' ELSE 'ARRAY[x, y]' END),"
	"    ('real[]', 'ARRAY[x, y]::real[]'),"
	"    ('smallint[]', 'ARRAY[sensor]::smallint[]'), ('integer[]', 'ARRAY[sensor, 1]'),"
	"    ('bigint[]', 'ARRAY[id, sensor]'),"
	"    ('anyarray', 'ARRAY[x, y]'), ('anyelement', 'x'),"
	"    ('regprocedure', '''float8mi(float8, float8)''')"
	"   ) expressions (type, expression) USING (type))) AS call"
	" FROM pg_proc JOIN pg_depend ON classid = 'pg_proc'::regclass AND objid = pg_proc.oid"
	" WHERE prokind = 'a' AND deptype = 'e' AND proname !~ '^treduce_'"
	" AND 'exact_state'::regtype <> ALL (proargtypes)";

/* The aggregates that no shard can send a partial of */
#define BY_ROWS "proname IN ('tree_reduce', 'exact_elementwise')"

static PGconn *conn;

static void
create_whole_table(void)
{
	static const SampleRange range = {DBL_MANT_DIG, -100, 100}; /* within that of real */

	db_run(conn, "CREATE TABLE loaded (x float8, y float8, sensor int)");
	sample_seed(0);
	for (size_t i = 0; i < lengthof(sensors); i++)
	{
		double y[SENSOR_ROWS];
		double sensor[SENSOR_ROWS];
		double *x = sample_create(sensors[i].family, &range, SENSOR_ROWS);

		if (sensors[i].first_value != 0)
			x[0] = sensors[i].first_value;
		for (size_t row = 0; row < SENSOR_ROWS; row++)
		{
			y[row] = exp(drand48() - 0.5);
			sensor[row] = (double) i;
		}
		db_copy_doubles(conn, "loaded", (double *[]){x, y, sensor}, 3, SENSOR_ROWS);
		free(x);
	}

	/* One more sensor has nothing but NULLs. */
	db_run(conn,
		   "SELECT setseed(0); CREATE TABLE whole AS"
		   " SELECT %d + row_number() OVER (ORDER BY random()) AS id, sensor, x, y FROM loaded"
		   " UNION ALL SELECT id, id %% %zu, NULL, NULL FROM generate_series(1, %d) id",
		   NULL_ROWS, lengthof(sensors) + 1, NULL_ROWS);
}

/* Each site holds its rows in the reverse of the whole table's order. */
static void
load_shards(const Layout *layout)
{
	db_run(conn, "RESET ALL");
	shards_attach(conn, layout->sites);
	for (int site = 1; site <= layout->sites; site++)
		db_run(conn,
			   "ALTER SERVER shard_%d OPTIONS (batch_size '1000');"
			   "INSERT INTO readings SELECT id, %d, sensor, x, y FROM whole"
			   " WHERE id > %d AND id <= %d ORDER BY id DESC",
			   site, site, site > 1 ? layout->last_ids[site - 2] : 0, layout->last_ids[site - 1]);
}

static void
assert_as_serial_scan(const char *query, const char *calls)
{
	char *expected;

	db_run(conn, "BEGIN; SET LOCAL max_parallel_workers_per_gather = 0;"
				 "SET LOCAL treduce.enable_block_scan = off");
	expected = format_text(
		"%s", db_rows(conn, "SELECT sensor, %s FROM whole GROUP BY sensor ORDER BY sensor", calls));
	db_run(conn, "COMMIT");
	assert_string_equal(db_rows(conn, "%s", query), expected);
	free(expected);
}

/* Each site must send one partial for each of its sensors, or else all its rows. */
static void
check_calls(const Layout *layout, const char *which, bool as_partials)
{
	char *calls = format_text(
		"%s", db_value(conn, "SELECT string_agg(call, ', ') FROM calls WHERE %s", which));
	char *query =
		manual_query(SHARDS_PAGE, QUERY_SECTION, (Substitution[]){{"exact_sum(x)", calls}, {0}});
	char *traffic = format_text(
		"%s",
		db_value(conn,
				 "SELECT string_agg((SELECT %s FROM readings WHERE site = s), ', ')"
				 " FROM generate_series(1, %d) s",
				 as_partials ? "count(DISTINCT sensor) || ' partials'" : "count(*) || ' rows'",
				 layout->sites));

	assert_as_serial_scan(query, calls);
	assert_string_equal(shard_traffic(conn, query), traffic);
	free(traffic);
	free(query);
	free(calls);
}

static void
test_layout(void **state)
{
	const Layout *layout = *state;

	load_shards(layout);
	check_calls(layout, "true", false);
	check_calls(layout, "NOT " BY_ROWS, true);
	db_run(conn, "SET enable_partitionwise_aggregate = on");
	check_calls(layout, "NOT " BY_ROWS, true);
}

/* A mistake in the view would silently leave aggregates untested. */
static void
test_every_aggregate_is_called(void **state)
{
	assert_string_equal(db_value(conn, "SELECT DISTINCT proname FROM pg_proc"
									   " WHERE prokind = 'a' AND proname ~ '^exact_'"
									   " EXCEPT SELECT proname FROM calls ORDER BY 1"),
						"exact_count\nexact_merge");
}

static void
test_manual(void **state)
{
	char *query = manual_query(SHARDS_PAGE, QUERY_SECTION, NULL);

	db_run(conn, "RESET ALL");
	shards_attach(conn, SHARD_SERVERS);
	manual_run(conn, SHARDS_PAGE, QUERY_SECTION, NULL);
	assert_string_equal(shard_traffic(conn, query), "2 partials, 1 partials, 2 partials");
	free(query);
}

/* Site s has the ids from 100 s - 99 to 100 s, and x is the id.  All 300 add up to 45,150. */
static void
load_counting_rows(void)
{
	db_run(conn, "RESET ALL");
	shards_attach(conn, SHARD_SERVERS);
	db_run(conn, "INSERT INTO readings SELECT i, (i + 99) / 100, i %% 2, i, 1 FROM "
				 "generate_series(1, 300) i");
}

#define ONE_EACH "1 partials, 1 partials, 1 partials"
#define TWO_EACH "2 partials, 2 partials, 2 partials"
#define ALL_ROWS "100 rows, 100 rows, 100 rows"

static void
assert_query(const char *query, const char *rows, const char *traffic)
{
	assert_string_equal(db_rows(conn, "%s", query), rows);
	assert_string_equal(shard_traffic(conn, query), traffic);
}

static void
test_shapes(void **state)
{
	load_counting_rows();
	assert_query("SELECT exact_sum(x), count(*), min(id), max(x), sum(id), avg(sensor)::float8,"
				 " avg(id)::float8 FROM readings",
				 "45150 | 300 | 1 | 300 | 45150 | 0.5 | 150.5", ONE_EACH);
	assert_query("SELECT exact_sum(x) FILTER (WHERE sensor = 0) FROM readings WHERE id <= 10", "30",
				 ONE_EACH);
	assert_query("SELECT exact_sum(x), count(*) FROM readings WHERE id < 0", "NULL | 0", ONE_EACH);
	assert_query("SELECT sensor FROM readings GROUP BY 1 HAVING exact_sum(x) = 22500", "1",
				 TWO_EACH);
	assert_query("SELECT exact_max(x) FROM readings"
				 " GROUP BY date_trunc('year', timestamp '2001-01-01' + id * interval '2 days')"
				 " ORDER BY 1",
				 "182\n300", "1 partials, 2 partials, 1 partials");
	assert_query("SELECT exact_sum(x) FROM readings WHERE id <= 2 + random() / 2", "3",
				 "2 rows, 0 rows, 0 rows");
	assert_query("SELECT exact_sum(x) FROM readings GROUP BY ROLLUP (sensor) ORDER BY 1",
				 "22500\n22650\n45150", ALL_ROWS);
	assert_query("SELECT exact_min(CASE WHEN id = 1 THEN '-0' ELSE x END) FROM readings", "-0",
				 ALL_ROWS);
	assert_query("SELECT sum(x) FROM readings", "45150", ALL_ROWS);
	db_run(conn, "SET treduce.replace_builtins = on");
	assert_query("SELECT sum(x) FROM readings", "45150", ONE_EACH);
	db_run(conn, "SET treduce.enable_block_scan = off");
	assert_query("SELECT sum(x) FROM readings", "45150", ALL_ROWS);
}

/* Of the ids from 1 to 300, the variance is 7,525. */
static void
test_decimals(void **state)
{
	static const char *const extreme[] = {"1e70000 + id", "id * 1e-9000",
										  "1e131071 - id * 1e-16383",
										  "CASE WHEN id = 7 THEN 'inf' ELSE id * 0.1 END"};
	const char *built_ins =
		"SELECT count(*), sum(id * 0.01), variance(id::numeric(5, 1)) FROM readings";

	load_counting_rows();
	assert_query("SELECT exact_sum(id * 0.01), exact_sum_state(id * 0.01) FROM readings",
				 "451.50 | (v1 decimal_sum count=300 sum=451.5)", ONE_EACH);
	assert_query("SELECT exact_merge(NULL::exact_state + id * 0.01) FROM readings",
				 "(v1 decimal_sum count=300 sum=451.5)", ALL_ROWS);

	/* A few rows from each shard will do, and one such square takes up to a second. */
	for (size_t i = 0; i < lengthof(extreme); i++)
	{
		char *query = format_text(
			"SELECT exact_variance(%1$s), exact_stddev_pop(%1$s) FROM readings WHERE id %% 37 = 7",
			extreme[i]);
		char *local = format_text(
			"%s",
			db_rows(conn,
					"SELECT variance(%1$s), stddev_pop(%1$s) FROM generate_series(7, 300, 37) id",
					extreme[i]));

		assert_query(query, local, ONE_EACH);
		free(local);
		free(query);
	}

	assert_query(built_ins, "300 | 451.50 | 7525.0000000000000000", ALL_ROWS);
	db_run(conn,
		   "SET treduce.replace_builtins = on; ALTER SERVER shard_2 OPTIONS (DROP extensions)");
	assert_query(built_ins, "300 | 451.50 | 7525.0000000000000000", ONE_EACH);
	db_run(conn, "ALTER SERVER shard_2 OPTIONS (ADD extensions 'treduce')");
	assert_query("SELECT regr_slope(1760000000000000000 + id, x) FROM readings", "1", ONE_EACH);
}

static void
test_explain(void **state)
{
	const char *plan;

	load_counting_rows();
	plan = db_value(conn, "EXPLAIN (VERBOSE) SELECT exact_avg(x) FROM readings");
	assert_true(plan_contains(plan, "Output: exact_avg(readings.x)"));
	assert_true(plan_contains(plan, "Async Foreign Scan"));
	assert_true(plan_contains(plan, "treduce_sum_float8_partial(x) FROM public.readings_3"));
}

static void
test_mixed_and_pruned(void **state)
{
	load_counting_rows();
	db_run(conn, "ALTER SERVER shard_2 OPTIONS (DROP extensions);"
				 "CREATE TABLE nearby PARTITION OF readings FOR VALUES IN (4);"
				 "INSERT INTO nearby SELECT i, 4, 0, 0.5 FROM generate_series(1, 1000) i");
	assert_query("SELECT sensor, exact_sum(x) FROM readings GROUP BY 1 ORDER BY 1",
				 "0 | 23150\n1 | 22500", "2 partials, 100 rows, 2 partials");
	assert_true(plan_contains(db_value(conn, "EXPLAIN SELECT exact_sum(x) FROM readings"),
							  "ExactBlockAgg"));
	assert_query("SELECT exact_sum(x) FROM readings WHERE site IN (1, 4)", "5550", "1 partials");
	assert_query("SELECT exact_sum(x) FROM readings WHERE site = (SELECT 3)", "25050",
				 "nothing, nothing, 1 partials");
}

static void
test_privileges(void **state)
{
	const char *query = "SELECT exact_sum(x) FROM readings";

	load_counting_rows();
	db_run(conn, "CREATE ROLE visitor; SET ROLE visitor");
	assert_string_equal(db_sqlstate(conn, "%s", query), "42501");
	db_run(conn, "RESET ROLE; GRANT SELECT (x, sensor) ON readings TO visitor; SET ROLE visitor");
	assert_string_equal(db_sqlstate(conn, "SELECT exact_sum(y) FROM readings"), "42501");
	assert_string_equal(db_sqlstate(conn, "%s", query), "42704");

	db_run(conn, "RESET ROLE");
	for (int site = 1; site <= SHARD_SERVERS; site++)
		db_run(conn,
			   "CREATE USER MAPPING FOR visitor SERVER shard_%d"
			   " OPTIONS (user 'postgres', password_required 'false')",
			   site);
	db_run(conn, "ALTER TABLE readings ENABLE ROW LEVEL SECURITY;"
				 "CREATE POLICY odd ON readings USING (sensor = 1); SET ROLE visitor");
	assert_query(query, "22500", ONE_EACH);
	db_run(conn, "RESET ROLE; DROP OWNED BY visitor; DROP ROLE visitor");
}

/* How many pages the first shard has from summaries, when it runs what it is sent for a query */
static double
pages_summarized_on_shard(const char *query)
{
	char *plan = format_text("%s", db_value(conn, "EXPLAIN VERBOSE %s", query));
	const char *remote = strstr(plan, "Remote SQL: ") + strlen("Remote SQL: ");
	double pages = number_after(
		db_value(shard_connection(1), "EXPLAIN ANALYZE %.*s", (int) strcspn(remote, "\n"), remote),
		"Pages Summarized: ");

	free(plan);
	return pages;
}

/* Site s has 30,000 rows whose x is s, of which the first site loses 1,000 after its VACUUM. */
static void
test_summaries(void **state)
{
	const char *query = "SELECT exact_sum(x), count(*) FROM readings WHERE id > 100";

	db_run(conn, "RESET ALL");
	shards_attach(conn, SHARD_SERVERS);
	for (int site = 1; site <= SHARD_SERVERS; site++)
	{
		db_run(shard_connection(site),
			   "INSERT INTO readings_%1$d SELECT i, %1$d, 0, %1$d, 0"
			   " FROM generate_series(1, 30100) i;"
			   "CREATE INDEX ON readings_%1$d USING exact_summary (id, x)",
			   site);
		db_run(shard_connection(site), "VACUUM ANALYZE readings_%d", site);
	}
	db_run(shard_connection(1), "DELETE FROM readings_1 WHERE id > 29100");
	assert_query(query, "179000 | 89000", ONE_EACH);
	assert_true(pages_summarized_on_shard(query) > 100);
}

/* Every page has all three sensors, so only a summary by group can spare the shard any of them. */
static void
test_summaries_by_group(void **state)
{
	const char *query = "SELECT sensor, exact_sum(x), count(*) FROM readings GROUP BY 1 ORDER BY 1";

	db_run(conn, "RESET ALL");
	shards_attach(conn, 1);
	db_run(shard_connection(1),
		   "INSERT INTO readings_1 SELECT i, 1, i %% 3, i %% 3 + 0.5, 0"
		   " FROM generate_series(1, 30000) i;"
		   "CREATE INDEX ON readings_1 USING exact_summary (sensor exact_group_ops, x)"
		   " WITH (pages_per_range = 32)");
	db_run(shard_connection(1), "VACUUM ANALYZE readings_1");

	assert_query(query, "0 | 5000 | 10000\n1 | 15000 | 10000\n2 | 25000 | 10000", "3 partials");
	assert_true(pages_summarized_on_shard(query) > 100);
}

/* Stops the third shard once it has read all its rows but the last. */
static void
check_stopped_shard(const char *settings, const char *mode)
{
	char *query = manual_query(SHARDS_PAGE, QUERY_SECTION, NULL);
	PGresult *result;

	load_shards(&three_shards);
	db_run(conn, "%s", settings);
	db_run(
		shard_connection(3),
		"ALTER TABLE readings_3 RENAME TO stalled; CREATE VIEW readings_3 AS SELECT * FROM stalled"
		" WHERE CASE WHEN id = %d THEN pg_sleep(60)::text = '' ELSE true END",
		three_shards.last_ids[1] + 1);

	/* In this mode, a row sent before the error would not be discarded. */
	assert_true(PQsendQuery(conn, query) && PQsetSingleRowMode(conn));
	while (db_double(shard_connection(3), "SELECT count(*) FROM pg_sleep(0.01), pg_stat_activity"
										  " WHERE wait_event = 'PgSleep'"
										  " AND application_name = 'postgres_fdw'") == 0)
		assert_true(PQconsumeInput(conn) && PQisBusy(conn));
	shard_stop(3, mode);

	result = PQgetResult(conn);
	assert_int_equal(PQresultStatus(result), PGRES_FATAL_ERROR);
	PQclear(result);
	assert_null(PQgetResult(conn));
	assert_string_equal(db_sqlstate(conn, "%s", query), "08001");

	shard_start(3);
	db_run(shard_connection(3), "DROP VIEW readings_3; ALTER TABLE stalled RENAME TO readings_3");
	assert_as_serial_scan(query, "exact_sum(x)");
	free(query);
}

static void
test_shard_shut_down(void **state)
{
	check_stopped_shard(*state, "fast");
}

static void
test_shard_crashed(void **state)
{
	check_stopped_shard(*state, "immediate");
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(test_manual),
		cmocka_unit_test(test_every_aggregate_is_called),
		cmocka_unit_test(test_shapes),
		cmocka_unit_test(test_decimals),
		cmocka_unit_test(test_explain),
		cmocka_unit_test(test_mixed_and_pruned),
		cmocka_unit_test(test_privileges),
		cmocka_unit_test(test_summaries),
		cmocka_unit_test(test_summaries_by_group),
		{"1 shard", test_layout, .initial_state = &one_shard},
		{"2 shards", test_layout, .initial_state = &two_shards},
		{"3 shards", test_layout, .initial_state = &three_shards},
		{"5 shards", test_layout, .initial_state = &five_shards},
		{"8 shards", test_layout, .initial_state = &eight_shards},
		{"shut down, fetching partials", test_shard_shut_down, .initial_state = "RESET ALL"},
		{"shut down, fetching rows", test_shard_shut_down, .initial_state = FETCH_ROWS},
		{"crashed, fetching partials", test_shard_crashed, .initial_state = "RESET ALL"},
		{"crashed, fetching rows", test_shard_crashed, .initial_state = FETCH_ROWS},
	};
	int failures;

	conn = db_create(NULL, "coordinator");
	db_run(conn, "%s", calls_view);
	create_whole_table();
	shards_start();
	failures = cmocka_run_group_tests(tests, NULL, NULL);
	PQfinish(conn);
	shards_stop();
	return failures;
}

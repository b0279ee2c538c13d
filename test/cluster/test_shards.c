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

#include <cmocka.h>
#include <float.h>
#include <math.h>

#include "common/sample.h"
#include "common/server/manual.h"
#include "common/server/shards.h"

#define ROWS_SECTION "Fetching rows"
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
	"    WHEN type = 'text'::regtype THEN 'sum'"
	"    WHEN proname = 'exact_norm' AND i = 2 THEN '2.5'"
	"    WHEN proname = 'exact_product' OR i = 2 THEN 'y' ELSE 'x' END), '?'), ', ' ORDER BY i)"
	"  FROM unnest(proargtypes) WITH ORDINALITY arguments (type, i) LEFT JOIN (VALUES"
	"    ('float8'::regtype, '%s'), ('real', '%s::real'), ('text', '%L'), ('boolean', 'x > 0'),"
	"    ('smallint', '(y * 99)::smallint'), ('integer', '(y * 9999)::integer'), ('bigint', 'id'),"
	"    ('numeric', 'round(y::numeric, 3)'), ('point', 'point(cos(y), sin(y))'),"
	"    ('float8[]', 'ARRAY[x, y]'), ('real[]', 'ARRAY[x, y]::real[]'),"
	"    ('anyarray', 'ARRAY[x, y]'), ('anyelement', 'x'),"
	"    ('regprocedure', '''float8mi(float8, float8)''')"
	"   ) expressions (type, expression) USING (type))) AS call"
	" FROM pg_proc JOIN pg_depend ON classid = 'pg_proc'::regclass AND objid = pg_proc.oid"
	" WHERE prokind = 'a' AND deptype = 'e' AND proname !~ '^treduce_'"
	" AND 'exact_state'::regtype <> ALL (proargtypes)";

/* A state aggregate, and a pattern for the calls over rows that it can stand in for */
static const struct
{
	const char *call;
	const char *twins;
} state_kinds[] = {
	{"exact_sum_state(x)", "^exact_(sum|avg)\\(x\\)"},
	{"exact_stats_state(x)", "\\(x\\)"},
	{"exact_stats_state(x, y)", "\\(x, y\\)"},
};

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

	db_run(conn, "SET max_parallel_workers_per_gather = 0; SET treduce.enable_block_scan = off");
	expected = format_text(
		"%s", db_rows(conn, "SELECT sensor, %s FROM whole GROUP BY sensor ORDER BY sensor", calls));
	db_run(conn, "RESET max_parallel_workers_per_gather; RESET treduce.enable_block_scan");
	assert_string_equal(db_rows(conn, "%s", query), expected);
	free(expected);
}

static void
check_through_rows(void)
{
	char *calls = format_text("%s", db_value(conn, "SELECT string_agg(call, ', ') FROM calls"));
	char *query =
		manual_query(SHARDS_PAGE, ROWS_SECTION, (Substitution[]){{"exact_sum(x)", calls}, {0}});

	assert_as_serial_scan(query, calls);
	free(query);
	free(calls);
}

/* exact_merge and the twins that a kind of state serves, each written as the format says */
static char *
twin_list(size_t kind, const char *merge, const char *format)
{
	return format_text(
		"%s",
		db_value(conn,
				 "SELECT '%s, ' || string_agg(format('%s', proname, call), ', ' ORDER BY call)"
				 " FROM calls WHERE call ~ '%s' AND types <@ '{float8}'"
				 " AND to_regprocedure(proname || '(exact_state)') IS NOT NULL",
				 merge, format, state_kinds[kind].twins));
}

static void
check_through_states(size_t kind, int sites)
{
	char *over_rows = twin_list(kind, state_kinds[kind].call, "%2$s");
	char *over_states = twin_list(kind, "exact_merge(state)", "%1$s(state)");
	char *query = manual_query(SHARDS_PAGE, STATES_SECTION,
							   (Substitution[]){{"exact_sum(state)", over_states},
												{"exact_sum_state(x)", state_kinds[kind].call},
												{0}});

	assert_as_serial_scan(query, over_rows);
	require_states_fetched(conn, query, sites);
	free(query);
	free(over_states);
	free(over_rows);
}

static void
test_layout(void **state)
{
	const Layout *layout = *state;

	load_shards(layout);
	check_through_rows();
	db_run(conn, "SET enable_partitionwise_aggregate = on");
	for (size_t kind = 0; kind < lengthof(state_kinds); kind++)
		check_through_states(kind, layout->sites);
}

/* A mistake in the view would silently leave aggregates untested. */
static void
test_every_aggregate_is_called(void **state)
{
	assert_string_equal(db_value(conn, "SELECT DISTINCT proname FROM pg_proc"
									   " WHERE prokind = 'a' AND proname ~ '^exact_'"
									   " EXCEPT SELECT proname FROM calls"),
						"exact_merge");
}

static void
test_manual(void **state)
{
	char *query = manual_query(SHARDS_PAGE, STATES_SECTION, NULL);

	db_run(conn, "RESET ALL");
	shards_attach(conn, SHARD_SERVERS);
	manual_run(conn, SHARDS_PAGE, ROWS_SECTION, NULL);
	manual_run(conn, SHARDS_PAGE, STATES_SECTION, NULL);
	require_states_fetched(conn, query, SHARD_SERVERS);
	free(query);
}

/* Stops the third shard once it has read all its rows but the last. */
static void
check_stopped_shard(const char *section, const char *mode)
{
	char *query = manual_query(SHARDS_PAGE, section, NULL);
	PGresult *result;

	load_shards(&three_shards);
	db_run(conn, "SET enable_partitionwise_aggregate = on");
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
		{"1 shard", test_layout, .initial_state = &one_shard},
		{"2 shards", test_layout, .initial_state = &two_shards},
		{"3 shards", test_layout, .initial_state = &three_shards},
		{"5 shards", test_layout, .initial_state = &five_shards},
		{"8 shards", test_layout, .initial_state = &eight_shards},
		{"shut down, fetching states", test_shard_shut_down, .initial_state = STATES_SECTION},
		{"shut down, fetching rows", test_shard_shut_down, .initial_state = ROWS_SECTION},
		{"crashed, fetching states", test_shard_crashed, .initial_state = STATES_SECTION},
		{"crashed, fetching rows", test_shard_crashed, .initial_state = ROWS_SECTION},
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

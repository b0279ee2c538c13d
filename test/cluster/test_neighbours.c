/*
 * Results stay the same beside what else a backend may load: JIT, pgmp, or a library
 * that sets the float mode.
 */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "common/float_modes.h"
#include "common/server/shell.h"

#define DATABASE "neighbours"

/* pgmp points GMP's allocator at palloc, and GMP would call it for numbers as long as these. */
static const char *const large_numbers =
	"CREATE TABLE large AS SELECT n, trunc(7::numeric ^ (900 + n % 100)) + n AS factor,"
	" trunc(3::numeric ^ (60000 + n % 2)) AS term FROM generate_series(1, 120) n;"
	"CREATE VIEW views.large_numerics AS"
	" SELECT exact_product(factor), exact_dot(term, term + n) FROM large;"
	"CREATE VIEW views.large_points AS"
	" SELECT exact_product(point(1 + sin(n) / 100, cos(n) * 1e-300))"
	" FROM generate_series(1, 2000) n";

static int
create_views(void **state)
{
	PGconn *conn = db_create(NULL, DATABASE);

	shell("psql -Xq --file=test/release/every_view.sql " DATABASE);
	db_run(conn, "%s", large_numbers);
	PQfinish(conn);
	return 0;
}

static void
skip_unless(PGconn *conn, const char *condition, const char *lack)
{
	if (db_double(conn, "SELECT (%s)::int", condition) != 0)
		return;
	print_message("skipped: this server has no %s\n", lack);
	PQfinish(conn);
	skip();
}

static char *
results_of(PGconn *conn, const char *plan_pattern)
{
	return format_text("%s", db_value(conn, "SELECT view_results('%s')", plan_pattern));
}

static void
assert_results(PGconn *conn, const char *plan_pattern, const char *expected)
{
	char *actual = results_of(conn, plan_pattern);

	assert_string_equal(actual, expected);
	free(actual);
}

static void
test_jit(void **state)
{
	PGconn *conn = db_connect(NULL, DATABASE);
	char *expected = results_of(conn, "^(?!.*JIT)");

	db_run(conn, "SET jit = on");
	skip_unless(conn, "pg_jit_available()", "JIT");
	db_run(conn, "SET jit_above_cost = 0; SET jit_inline_above_cost = 0;"
				 "SET jit_optimize_above_cost = 0");
	assert_results(conn, "JIT:\\s+Functions: [1-9].*Inlining: true\\s+Optimization: true",
				   expected);

	free(expected);
	PQfinish(conn);
}

/* Compiling cannot be cancelled, so it must not grow with the partitions. */
static void
test_jit_over_partitions(void **state)
{
	const char *query = "EXPLAIN ANALYZE SELECT exact_sum(x * x) FILTER (WHERE part > 1 AND x > 0),"
						" exact_sum(sqrt(x)) FROM parted WHERE x < pi() * 99 + length(user)"
						" AND x::text LIKE '%%1%%' AND part < %d";
	PGconn *conn = db_connect(NULL, DATABASE);
	double functions[2];

	db_run(conn, "SET jit = on");
	skip_unless(conn, "pg_jit_available()", "JIT");
	db_run(conn, "CREATE TEMP TABLE parted (part int, x float8) PARTITION BY LIST (part)");
	for (int part = 0; part < 30; part++)
		db_run(conn, "CREATE TEMP TABLE part_%d PARTITION OF parted FOR VALUES IN (%d)", part,
			   part);
	db_run(conn, "INSERT INTO parted SELECT i %% 30, i %% 199 FROM generate_series(1, 30000) i;"
				 "ANALYZE parted; SET jit_above_cost = 0");

	for (int i = 0; i < 2; i++)
	{
		const char *plan = db_value(conn, query, i == 0 ? 3 : 30);

		require_plan(plan, true, 0);
		functions[i] = number_after(plan, "Functions:");
	}
	assert_true(functions[0] > 0 && functions[1] == functions[0]);
	PQfinish(conn);
}

/* The tables are made first, and the queries do no float arithmetic outside the aggregates. */
static const char *const mode_tables =
	"CREATE FUNCTION set_float_mode(int) RETURNS boolean"
	" AS 'neighbour', 'neighbour_set_float_mode' LANGUAGE c;"
	"CREATE TEMP TABLE cancelling AS SELECT sign * exp(40 * sin(i)) AS x, '1e-45'::real AS r"
	" FROM generate_series(1, 3000) i, unnest('{1, -1}'::float8[]) sign ORDER BY sign, i;"
	"CREATE TEMP TABLE packed AS SELECT array_agg(x) AS xs, array_agg(r) AS rs FROM cancelling;"
	"CREATE TEMP TABLE keyed AS SELECT ('{1e-40, 1, 0}'::real[])[i % 3 + 1] AS key, 1::float8 AS x"
	" FROM generate_series(0, 2999) i;"
	"ANALYZE cancelling, keyed";

#define SMALLEST_REAL "1.401298464324817e-45"

static void
expect_same_bits_in_mode(PGconn *conn)
{
	const char *query = "SELECT exact_sum(x), exact_covar_pop(x, 1), float4send(exact_sum(r)),"
						" exact_avg(r), float4send(exact_max(r)) FROM cancelling";

	for (int block_scan = 0; block_scan < 2; block_scan++)
	{
		db_run(conn, "SET treduce.enable_block_scan = %d", block_scan);
		require_plan(db_value(conn, "EXPLAIN ANALYZE %s", query), block_scan, 0);
		assert_string_equal(db_rows(conn, "%s", query),
							"0 | 0 | \\x00001770 | " SMALLEST_REAL " | \\x00000001");
	}
	assert_string_equal(db_rows(conn,
								"SELECT exact_array_sum(xs), exact_array_norm(rs, 'Infinity'),"
								" float4send(exact_array_reduce(rs, 'sum')),"
								" float4send((SELECT (exact_sum(rs))[1] FROM packed)) FROM packed"),
						"0 | " SMALLEST_REAL " | \\x00001770 | \\x00000001");
}

/* The mode does change the executor's own arithmetic, and then the node must follow it. */
static void
expect_executors_arithmetic(PGconn *conn)
{
	const char *query =
		"SELECT exact_sum(r::float8), exact_sum(r * 3::real)::text,"
		" count(*) FILTER (WHERE r > 0::real) FROM cancelling WHERE r <> 0::real OR x > 1";
	char *by_block = format_text("%s", db_rows(conn, "%s", query));

	db_run(conn, "SET treduce.enable_block_scan = off");
	assert_string_equal(db_rows(conn, "%s", query), by_block);
	free(by_block);
}

/* Likewise, it decides whether a subnormal key belongs to the group of zero. */
static void
expect_executors_groups(PGconn *conn, FloatMode mode)
{
	const char *query =
		"SELECT count(*) FROM (SELECT exact_sum(x) FROM keyed GROUP BY key) q (total)"
		" WHERE total > 0";

	for (int block_scan = 0; block_scan < 2; block_scan++)
	{
		db_run(conn, "SET treduce.enable_block_scan = %d", block_scan);
		require_plan(db_value(conn, "EXPLAIN ANALYZE %s", query), block_scan, 0);
		assert_string_equal(db_value(conn, "%s", query), mode == MODE_FLUSH_TO_ZERO ? "2" : "3");
	}
}

static void
test_float_modes(void **state)
{
	PGconn *conn = db_connect(NULL, DATABASE);

	db_run(conn, "%s", mode_tables);
	for (int mode = MODE_DEFAULT; mode < MODE_COUNT; mode++)
	{
		if (*db_value(conn, "SELECT set_float_mode(%d)", mode) != 't')
		{
			print_message("skipped: this processor has no mode %d\n", mode);
			continue;
		}
		expect_same_bits_in_mode(conn);
		expect_executors_arithmetic(conn);
		expect_executors_groups(conn, (FloatMode) mode);
	}
	PQfinish(conn);
}

static void
assert_pgmp_agrees(PGconn *conn)
{
	assert_string_equal(db_rows(conn, "SELECT exact_product(factor)::mpz = prod(factor::mpz),"
									  " exact_dot(factor, term)::mpz = sum(factor::mpz * term::mpz)"
									  " FROM large"),
						"t | t");
}

static void
test_pgmp(void **state)
{
	PGconn *conn = db_connect(NULL, DATABASE);
	char *expected;

	skip_unless(conn, "EXISTS (SELECT FROM pg_available_extensions WHERE name = 'pgmp')", "pgmp");
	expected = results_of(conn, "");

	/* pgmp arrives after treduce has used GMP. */
	db_run(conn, "CREATE EXTENSION pgmp");
	assert_pgmp_agrees(conn);
	assert_results(conn, "", expected);
	PQfinish(conn);

	/* pgmp comes first, and an error cuts treduce's work short. */
	conn = db_connect(NULL, DATABASE);
	assert_int_equal(db_double(conn, "SELECT (2::mpz ^ 40)::int8"), INT64_C(1) << 40);
	assert_string_equal(db_sqlstate(conn, "SELECT exact_product(term) FROM large"), "22003");
	assert_results(conn, "", expected);
	assert_pgmp_agrees(conn);

	free(expected);
	PQfinish(conn);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(test_jit),
		cmocka_unit_test(test_jit_over_partitions),
		cmocka_unit_test(test_float_modes),
		cmocka_unit_test(test_pgmp),
	};

	return cmocka_run_group_tests(tests, create_views, NULL);
}

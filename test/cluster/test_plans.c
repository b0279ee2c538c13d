/* Every plan and every row order gives the bits that MPFR gives. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>
#include <math.h>
#include <mpfr.h>

#include "db.h"
#include "sample.h"

#define DATABASE "plans"
#define MAX_WORKERS 8
#define ROWS 32768		/* a power of two, so that a tie in the sum is one in the mean */
#define EXACT_BITS 2200 /* holds any sum of ROWS doubles */

typedef enum Column
{
	COLUMN_X,
	COLUMN_R,
	COLUMN_COUNT
} Column;

static const SampleRange *const column_ranges[COLUMN_COUNT] = {&float8_range, &float4_range};

/* Rounds a statistic to the precision of result, and returns MPFR's ternary value. */
typedef int Oracle(mpfr_t result, const double *values);

static int
sum_over(mpfr_t result, const double *values, unsigned long divisor)
{
	MPFR_DECL_INIT(sum, EXACT_BITS);

	mpfr_set_zero(sum, 1);
	for (size_t i = 0; i < ROWS; i++)
		assert_int_equal(mpfr_add_d(sum, sum, values[i], MPFR_RNDN), 0);
	return mpfr_div_ui(result, sum, divisor, MPFR_RNDN);
}

static int
oracle_sum(mpfr_t result, const double *values)
{
	return sum_over(result, values, 1);
}

static int
oracle_avg(mpfr_t result, const double *values)
{
	return sum_over(result, values, ROWS);
}

typedef struct Aggregate
{
	const char *call;
	Oracle *oracle;
	Column input;
	const SampleRange *result_range;
} Aggregate;

static const Aggregate aggregates[] = {
	{"exact_sum(x)", oracle_sum, COLUMN_X, &float8_range},
	{"exact_avg(x)", oracle_avg, COLUMN_X, &float8_range},
	{"exact_sum(r)", oracle_sum, COLUMN_R, &float4_range},
	{"exact_avg(r)", oracle_avg, COLUMN_R, &float8_range},
};

static PGconn *conn;

static double
expected_value(const Aggregate *aggregate, double *const *columns)
{
	mpfr_exp_t usual_emin = mpfr_get_emin();
	mpfr_t result;
	double value;
	int ternary;

	mpfr_init2(result, aggregate->result_range->digits);
	ternary = aggregate->oracle(result, columns[aggregate->input]);

	mpfr_set_emin(aggregate->result_range->lowest + 1);
	mpfr_subnormalize(result, mpfr_check_range(result, ternary, MPFR_RNDN), MPFR_RNDN);
	mpfr_set_emin(usual_emin);

	value = mpfr_get_d(result, MPFR_RNDN);
	mpfr_clear(result);
	return value;
}

/* Every aggregate, as the columns a0, a1, ... */
static const char *
select_list(void)
{
	static char list[64 * lengthof(aggregates)];
	size_t length = 0;

	for (size_t i = 0; i < lengthof(aggregates); i++)
	{
		length += (size_t) snprintf(list + length, sizeof(list) - length, "%s%s a%zu",
									i > 0 ? ", " : "", aggregates[i].call, i);
		assert_true(length < sizeof(list));
	}
	return list;
}

static void
check_plan(const double *expected, int workers, bool block_scan, bool simd)
{
	db_run(conn, "SET treduce.enable_block_scan = %d; SET treduce.enable_simd = %d", block_scan,
		   simd);

	/* Through a table, so that the plan and the results come from one execution. */
	db_run(conn, "DROP TABLE IF EXISTS result");
	require_plan(db_value(conn,
						  "EXPLAIN (ANALYZE, TIMING OFF) CREATE TABLE result AS SELECT %s FROM t",
						  select_list()),
				 block_scan, workers);

	for (size_t i = 0; i < lengthof(aggregates); i++)
	{
		double actual = db_double(conn, "SELECT a%zu::float8 FROM result", i);

		if (actual != expected[i] || signbit(actual) != signbit(expected[i]))
			fail_msg("%s is %a, not %a (workers %d, block scan %d, simd %d)", aggregates[i].call,
					 actual, expected[i], workers, block_scan, simd);
	}
}

static void
test_family(void **state)
{
	SampleFamily family = *(SampleFamily *) *state;
	double *columns[COLUMN_COUNT];
	double expected[lengthof(aggregates)];

	sample_seed(family);
	for (size_t i = 0; i < COLUMN_COUNT; i++)
		columns[i] = sample_create(family, column_ranges[i], ROWS);
	for (size_t i = 0; i < lengthof(aggregates); i++)
		expected[i] = expected_value(&aggregates[i], columns);

	for (int workers = 0; workers <= MAX_WORKERS; workers++)
	{
		sample_shuffle(columns, COLUMN_COUNT, ROWS);
		db_run(conn, "TRUNCATE t; ALTER TABLE t SET (parallel_workers = %d)", workers);
		db_copy_doubles(conn, "t", columns, COLUMN_COUNT, ROWS);

		/* A leader that takes part may read the whole table before a worker starts. */
		db_use_workers(conn, workers);
		db_run(conn, "SET parallel_leader_participation = %d", workers % 2);

		for (int block_scan = 0; block_scan <= 1; block_scan++)
			for (int simd = 0; simd <= 1; simd++)
				check_plan(expected, workers, block_scan, simd);
	}

	for (size_t i = 0; i < COLUMN_COUNT; i++)
		free(columns[i]);
}

static void
test_first_query_needs_no_preloading(void **state)
{
	(void) state;
	assert_string_equal(db_value(conn, "SELECT count(*) FROM pg_settings WHERE name ~ "
									   "'_preload_libraries' AND setting ~ 'treduce'"),
						"0");
	db_run(conn, "CREATE TABLE first AS SELECT i::float8 x, i::real r "
				 "FROM generate_series(1, 10000) i");

	for (size_t i = 0; i < lengthof(aggregates); i++)
	{
		PGconn *fresh = db_connect(NULL, DATABASE);

		require_plan(db_value(fresh, "EXPLAIN ANALYZE SELECT %s FROM first", aggregates[i].call),
					 true, 0);
		PQfinish(fresh);
	}
}

#define FAMILY_TEST(family)                                                                        \
	{                                                                                              \
#family, test_family, NULL, NULL, &(SampleFamily)                                          \
		{                                                                                          \
			family                                                                                 \
		}                                                                                          \
	}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		FAMILY_TEST(SAMPLE_PRICES),
		FAMILY_TEST(SAMPLE_CANCELLING),
		FAMILY_TEST(SAMPLE_WIDE),
		FAMILY_TEST(SAMPLE_TIE),
		FAMILY_TEST(SAMPLE_ABOVE_TIE),
		FAMILY_TEST(SAMPLE_SUBNORMAL),
		cmocka_unit_test(test_first_query_needs_no_preloading),
	};
	int failures;

	conn = db_create(NULL, DATABASE);
	db_run(conn, "CREATE UNLOGGED TABLE t (x float8, r real) WITH (autovacuum_enabled = off)");
	failures = cmocka_run_group_tests(tests, NULL, NULL);
	PQfinish(conn);
	return failures;
}

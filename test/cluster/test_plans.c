/*
 * Every plan and every row order gives the same bits: MPFR's for sums and
 * means, and for the rest those of the serial plan without a block scan.
 */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>
#include <float.h>
#include <math.h>
#include <mpfr.h>

#include "common/sample.h"
#include "common/server/db.h"

#define DATABASE "plans"
#define ROWS 8192		/* a power of two, so that a tie in the sum is one in the mean */
#define EXACT_BITS 2200 /* holds any sum of ROWS doubles */

typedef enum Column
{
	COLUMN_X,
	COLUMN_R,
	COLUMN_Y, /* x in a narrower range, where no statistic overflows */
	COLUMN_F, /* factors near 1 */
	COLUMN_COUNT
} Column;

static const int worker_counts[] = {0, 1, 2, 3, 8};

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
	Oracle *oracle; /* optional, with the fields below */
	Column input;
	const SampleRange *result_range;
} Aggregate;

static const Aggregate aggregates[] = {
	{"exact_sum(x)", oracle_sum, COLUMN_X, &float8_range},
	{"exact_avg(x)", oracle_avg, COLUMN_X, &float8_range},
	{"exact_sum(r)", oracle_sum, COLUMN_R, &float4_range},
	{"exact_avg(r)", oracle_avg, COLUMN_R, &float8_range},
	{.call = "exact_stddev_pop(x)"},
	{.call = "exact_stddev_samp(r)"},
	{.call = "exact_var_pop(r)"},
	{.call = "exact_var_samp(y)"},
	{.call = "exact_covar_pop(y, f)"},
	{.call = "exact_covar_samp(y, f)"},
	{.call = "exact_corr(x, y)"},
	{.call = "exact_regr_avgx(x, y)"},
	{.call = "exact_regr_avgy(x, y)"},
	{.call = "exact_regr_sxx(y, f)"},
	{.call = "exact_regr_syy(y, f)"},
	{.call = "exact_regr_sxy(y, f)"},
	{.call = "exact_regr_slope(y, f)"},
	{.call = "exact_regr_intercept(y, f)"},
	{.call = "exact_regr_r2(x, y)"},
	{.call = "exact_dot(y, f)"},
	{.call = "exact_weighted_avg(x, f)"},
	{.call = "exact_norm(y)"},
	{.call = "exact_norm(y, 1)"},
	{.call = "exact_norm(y, 2.5)"},
	{.call = "exact_norm(x, 'Infinity')"},
	{.call = "exact_product(f)"},
	{.call = "exact_min(x)"},
	{.call = "exact_max(r, 'omit')"},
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
run_plan(double *results, int workers, bool block_scan, bool simd)
{
	db_run(conn, "SET treduce.enable_block_scan = %d; SET treduce.enable_simd = %d", block_scan,
		   simd);

	/* A leader that takes part may read the whole table before a worker starts. */
	db_use_workers(conn, workers);
	db_run(conn, "SET parallel_leader_participation = %d", workers % 2);

	/* Through a table, so that the plan and the results come from one execution. */
	db_run(conn, "DROP TABLE IF EXISTS result");
	require_plan(db_value(conn,
						  "EXPLAIN (ANALYZE, TIMING OFF) CREATE TABLE result AS SELECT %s FROM t",
						  select_list()),
				 block_scan, workers);

	db_use_workers(conn, 0);
	for (size_t i = 0; i < lengthof(aggregates); i++)
		results[i] = db_double(conn, "SELECT a%zu::float8 FROM result", i);
}

static void
check_plan(const double *expected, int workers, bool block_scan, bool simd)
{
	double actual[lengthof(aggregates)];

	run_plan(actual, workers, block_scan, simd);
	for (size_t i = 0; i < lengthof(aggregates); i++)
		if (actual[i] != expected[i] || signbit(actual[i]) != signbit(expected[i]))
			fail_msg("%s is %a, not %a (workers %d, block scan %d, simd %d)", aggregates[i].call,
					 actual[i], expected[i], workers, block_scan, simd);
}

static void
create_columns(double **columns, SampleFamily family)
{
	static const SampleRange narrow_range = {DBL_MANT_DIG, -400, 400};

	sample_seed(family);
	columns[COLUMN_X] = sample_create(family, &float8_range, ROWS);
	columns[COLUMN_R] = sample_create(family, &float4_range, ROWS);
	columns[COLUMN_Y] = sample_create(family, &narrow_range, ROWS);
	columns[COLUMN_F] = allocate(ROWS, sizeof(double));
	for (size_t i = 0; i < ROWS; i++)
		columns[COLUMN_F][i] = exp(drand48() - 0.5);
}

static void
load_shuffled(double *const *columns, int workers)
{
	sample_shuffle(columns, COLUMN_COUNT, ROWS);
	db_run(conn, "TRUNCATE t; ALTER TABLE t SET (parallel_workers = %d)", workers);
	db_copy_doubles(conn, "t", columns, COLUMN_COUNT, ROWS);
}

static void
test_family(void **state)
{
	double *columns[COLUMN_COUNT];
	double expected[lengthof(aggregates)];

	create_columns(columns, *(SampleFamily *) *state);
	load_shuffled(columns, 0);
	run_plan(expected, 0, false, false);
	for (size_t i = 0; i < lengthof(aggregates); i++)
		if (aggregates[i].oracle != NULL)
			expected[i] = expected_value(&aggregates[i], columns);

	for (size_t i = 0; i < lengthof(worker_counts); i++)
	{
		load_shuffled(columns, worker_counts[i]);

		/* Only the block scan uses the kernels. */
		check_plan(expected, worker_counts[i], false, true);
		check_plan(expected, worker_counts[i], true, false);
		check_plan(expected, worker_counts[i], true, true);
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
	db_run(conn, "CREATE TABLE first AS SELECT i::float8 x, i::real r, "
				 "-i::float8 y, 1::float8 f FROM generate_series(1, 10000) i");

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
	db_run(conn, "CREATE UNLOGGED TABLE t (x float8, r real, y float8, f float8) "
				 "WITH (autovacuum_enabled = off)");
	failures = cmocka_run_group_tests(tests, NULL, NULL);
	PQfinish(conn);
	return failures;
}

/* tree_reduce gives what a naive recursive fold gives, under every plan and order of arrival. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "common/server/db.h"

#define MAX_WORKERS 8
#define TOP_BIT (UINT64_C(1) << 62)

static PGconn *conn;

/* The operators again, on values in text form */

static char *
concatenate(const char *left, const char *right)
{
	return format_text("%s%s", left, right);
}

static char *
subtract(const char *left, const char *right)
{
	return format_text("%.17g", strtod(left, NULL) - strtod(right, NULL));
}

static char *
keep_right(const char *left, const char *right)
{
	return format_text("%s", right);
}

static char *
mix(const char *left, const char *right)
{
	long a = (long) number_after(left, "(");
	long b = (long) number_after(left, ",");
	long c = (long) number_after(right, "(");
	long d = (long) number_after(right, ",");

	return format_text("(%ld,%ld)", (a * d + 3 * c + 1) % 1000003, (b + 5 * a + 7 * d) % 1000003);
}

static char *
join_arrays(const char *left, const char *right)
{
	return format_text("%.*s,%s", (int) strlen(left) - 1, left, right + 1);
}

typedef struct Operator
{
	const char *column;
	const char *function;
	char *(*apply)(const char *left, const char *right);
} Operator;

static const Operator operators[] = {
	{"word", "textcat(text, text)", concatenate},
	{"x", "float8mi(float8, float8)", subtract},
	{"amount", "keep_right(anyelement, anyelement)", keep_right},
	{"couple", "mix(couple, couple)", mix},
	{"list", "array_cat(anycompatiblearray, anycompatiblearray)", join_arrays},
};

static const char *const schema =
	"CREATE TYPE couple AS (a bigint, b bigint);"
	"CREATE FUNCTION keep_right(anyelement, anyelement) RETURNS anyelement"
	" IMMUTABLE PARALLEL SAFE LANGUAGE sql AS 'SELECT $2';"
	"CREATE FUNCTION mix(l couple, r couple) RETURNS couple"
	" IMMUTABLE PARALLEL SAFE LANGUAGE plpgsql AS 'BEGIN RETURN"
	" ((l.a * r.b + 3 * r.a + 1) % 1000003, (l.b + 5 * l.a + 7 * r.b) % 1000003); END';"
	"CREATE UNLOGGED TABLE leaves"
	" (n int, pos bigint, word text, x float8, amount numeric, couple couple, list int[]);"
	"CREATE UNLOGGED TABLE whole (LIKE leaves) WITH (autovacuum_enabled = off);"
	"CREATE TABLE split (LIKE leaves) PARTITION BY LIST ((n / 3 % 3));"
	"SET jit = off; SET enable_partitionwise_aggregate = on";

/* Ways for the rows to arrive, as sort keys */
static const char *const arrivals[] = {
	"pos",
	"hashint4(n)",
	"pos DESC",
	"n % 1000, n", /* many ascending runs, interleaved */
	"hashint4(n / 37), n DESC",
};

typedef struct Sample
{
	const char *name;
	int rows;
	const char *position; /* of row n */
	const char *is_null;
} Sample;

static const Sample samples[] = {
	{"no rows", 0, "n", "false"},
	{"one row", 1, "n", "false"},
	{"100 rows", 100, "n", "false"},
	{"65,537 rows", 65537, "n", "false"},
	{"131,073 rows", 131073, "n", "false"},
	{"nulls, alone and in blocks", 3000, "n + 5", "hashint4(n) % 3 = 0 OR n / 200 % 3 = 0"},
	{"nothing but nulls", 100, "n", "true"},
	{"gaps", 3000, "n + n / 7 + n / 100 * 1000", "n % 11 = 0"},
	{"sparse", 3000, "hashint4extended(n, 0) & 9223372036854775807", "n % 11 = 0"},
	{"the last positions", 3000, "9223372036854775807 - n", "false"},
	{"the deepest tree", 64, "(-1::bigint << n) & 9223372036854775807", "false"},
};

/* Folds the rows from first up to end, whose positions agree above the given bit. */
static char *
naive_fold(const Operator *op, const PGresult *leaves, int first, int end, uint64_t bit)
{
	int middle = first;
	char *left;
	char *right;
	char *result;

	if (first == end)
		return NULL;
	if (bit == 0)
		return format_text("%s", PQgetvalue(leaves, first, 1));
	while (middle < end && (strtoull(PQgetvalue(leaves, middle, 0), NULL, 10) & bit) == 0)
		middle++;
	left = naive_fold(op, leaves, first, middle, bit / 2);
	right = naive_fold(op, leaves, middle, end, bit / 2);
	if (left == NULL || right == NULL)
		return left != NULL ? left : right;
	result = op->apply(left, right);
	free(left);
	free(right);
	return result;
}

/* Fills the one row of the table "expected". */
static void
expect_naive_folds(void)
{
	db_run(conn, "TRUNCATE expected; INSERT INTO expected DEFAULT VALUES");
	for (const Operator *op = operators; op < operators + lengthof(operators); op++)
	{
		char *query = format_text("SELECT pos, %1$s FROM leaves WHERE %1$s IS NOT NULL ORDER BY 1",
								  op->column);
		PGresult *leaves = PQexec(conn, query);
		char *folded;

		assert_int_equal(PQresultStatus(leaves), PGRES_TUPLES_OK);
		folded = naive_fold(op, leaves, 0, PQntuples(leaves), TOP_BIT);
		if (folded != NULL)
			db_run(conn, "UPDATE expected SET %s = '%s'", op->column, folded);
		free(folded);
		PQclear(leaves);
		free(query);
	}
}

static void
make_leaves(const Sample *sample)
{
	db_run(conn,
		   "TRUNCATE leaves; INSERT INTO leaves SELECT n, %s, v.*"
		   " FROM generate_series(0, %d - 1) n LEFT JOIN LATERAL"
		   " (SELECT n || ' ', sin(n) * 10 ^ (n %% 9), n + 0.5, (n, n %% 77)::couple, ARRAY[n]) v"
		   " ON NOT (%s)",
		   sample->position, sample->rows, sample->is_null);
}

static void
load(const char *table, size_t arrival)
{
	db_run(conn, "TRUNCATE %1$s; INSERT INTO %1$s SELECT * FROM leaves ORDER BY %2$s", table,
		   arrivals[arrival % lengthof(arrivals)]);
}

/* The plan that is proved is that of the very run which fills "actual". */
static void
fold_table(const char *table, int workers)
{
	bool partitionwise = strcmp(table, "split") == 0;
	const char *plan;

	db_use_workers(conn, workers);
	plan = db_value(conn, "EXPLAIN (ANALYZE, TIMING OFF) CREATE TABLE actual AS TABLE %s_folded",
					table);
	require_plan(plan, false, workers);
	assert_int_equal(plan_contains(plan, "Partial Aggregate"), workers > 0 || partitionwise);
	if (partitionwise)
		assert_non_null(strstr(strstr(plan, "Append"), "Partial Aggregate"));
}

static void
check_folds(const char *table, int workers)
{
	fold_table(table, workers);
	for (const Operator *op = operators; op < operators + lengthof(operators); op++)
		if (db_double(conn,
					  "SELECT count(*) FROM actual a, expected e"
					  " WHERE a.%1$s::text IS NOT DISTINCT FROM e.%1$s::text",
					  op->column) != 1)
			fail_msg("%s differs on table %s with %d workers", op->function, table, workers);
	db_run(conn, "DROP TABLE actual");
}

static void
test_sample(void **state)
{
	make_leaves(*state);
	expect_naive_folds();
	for (int workers = 0; workers <= MAX_WORKERS; workers++)
	{
		load("whole", (size_t) workers);
		check_folds("whole", workers);
	}
	load("split", 1);
	check_folds("split", 0);
	check_folds("split", 2);
}

/* A second row for a position comes last: far from the first, and often to another worker. */
static void
test_repeated_positions(void **state)
{
	static const int repeated[] = {0, 1, 2047, 2048, 4095, 4096};

	make_leaves(&(Sample){"", 4097, "n", "n = 1"});
	for (size_t i = 0; i < lengthof(repeated); i++)
	{
		load("whole", i);
		for (int workers = 0; workers <= 4; workers += 4)
		{
			fold_table("whole", workers);
			db_run(conn, "DROP TABLE actual");
			db_run(conn, "BEGIN; INSERT INTO whole SELECT * FROM leaves WHERE n = %d", repeated[i]);
			assert_string_equal(db_sqlstate(conn, "TABLE whole_folded"), "22023");
			assert_int_equal(number_after(PQerrorMessage(conn), "position"), repeated[i]);
			db_run(conn, "ROLLBACK");
		}
	}
}

static int
create_tables(void **state)
{
	char *calls = NULL;

	conn = db_create(NULL, "tree");
	db_run(conn, "%s; CREATE UNLOGGED TABLE expected (LIKE leaves)", schema);
	db_run(conn, "ALTER TABLE whole SET (parallel_workers = %d)", MAX_WORKERS);
	for (int i = 0; i < 3; i++)
		db_run(conn,
			   "CREATE UNLOGGED TABLE split_%1$d PARTITION OF split FOR VALUES IN (%1$d)"
			   " WITH (autovacuum_enabled = off, parallel_workers = 2)",
			   i);
	for (const Operator *op = operators; op < operators + lengthof(operators); op++)
	{
		char *longer =
			format_text("%s, tree_reduce(%s, pos, '%s') AS %s", calls != NULL ? calls : "count(*)",
						op->column, op->function, op->column);

		free(calls);
		calls = longer;
	}
	db_run(conn,
		   "CREATE VIEW whole_folded AS SELECT %1$s FROM whole;"
		   "CREATE VIEW split_folded AS SELECT %1$s FROM split",
		   calls);
	free(calls);
	return 0;
}

int
main(void)
{
	struct CMUnitTest tests[lengthof(samples) + 1] = {cmocka_unit_test(test_repeated_positions)};
	int failures;

	for (size_t i = 0; i < lengthof(samples); i++)
		tests[i + 1] = (struct CMUnitTest){samples[i].name, test_sample,
										   .initial_state = (void *) &samples[i]};
	failures = cmocka_run_group_tests(tests, create_tables, NULL);
	PQfinish(conn);
	return failures;
}

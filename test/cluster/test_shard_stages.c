/*
 * postgres_fdw may send a shard whole stages of a plan: a join, an aggregation, an order and a
 * limit.  Each goes there only if it gives the rows that it would here.
 */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "shard_cases.h"

static PGconn *conn;

/* postgres_fdw then sends each partition a whole aggregation of its own making. */
static void
test_partitionwise(void **state)
{
	const char *settings = "SET enable_partitionwise_aggregate = on; SET datestyle = 'SQL, DMY';"
						   "SET treduce.enable_block_scan = off";

	check_case(&(Case){"SELECT exact_sum(ratio(hits, tries)) FILTER (WHERE d > '2024-02-03')"
					   " FROM t GROUP BY site",
					   "1.25", SENT, settings},
			   "parted");
	check_case(
		&(Case){"SELECT exact_max(atan2('-0', -x)) < 0 FROM t GROUP BY site", "t", KEPT, settings},
		"parted");
}

/* ORDER BY and LIMIT go to the shard with the aggregation, and so does a join. */
static void
test_whole_query(void **state)
{
	check_case(&(Case){"SELECT exact_sum(ratio(a.hits, b.tries)) FILTER (WHERE a.d > '2024-02-03')"
					   " FROM t a JOIN t b USING (x) GROUP BY a.code ORDER BY 1 LIMIT 1",
					   "1.25", SENT, "ANALYZE t; SET datestyle = 'SQL, DMY'"},
			   "single");
	check_case(
		&(Case){"SELECT exact_sum(a.x) FROM t a JOIN t b ON ratio(a.hits, a.tries) * 4 = b.x", "5",
				SENT, "ALTER SERVER loopback OPTIONS (use_remote_estimate 'true')"},
		"single");
	check_case(&(Case){"SELECT exact_max(atan2('-0', -x)) FROM t GROUP BY code ORDER BY 1 LIMIT 1",
					   "-3.141592653589793", KEPT, ""},
			   "single");
}

/* Makes "t" in that schema a foreign table of 10,000 rows, on which the shard's sort pays. */
static void
create_long_table(const char *schema)
{
	db_run(
		conn,
		"CREATE SCHEMA %1$s; CREATE TABLE %1$s.far AS SELECT n AS id, n %% 5 AS hits, 7 AS tries,"
		" n::varchar AS code FROM generate_series(1, 10000) n;"
		"CREATE FOREIGN TABLE %1$s.t (id int, hits int, tries int, code varchar)"
		" SERVER loopback OPTIONS (schema_name '%1$s', table_name 'far')",
		schema);
	db_run(conn, "ANALYZE %s.t", schema);
}

static void
test_order_and_limit_go_along(void **state)
{
	const char *query = "SELECT code, exact_sum(id::float8) / 2 FROM ranked.t GROUP BY 1"
						" HAVING count(*) > 0 ORDER BY 2 DESC, 1 LIMIT 1 OFFSET 1";
	const char *plan;

	create_long_table("ranked");
	plan = db_value(conn, "EXPLAIN VERBOSE %s", query);
	assert_true(plan_contains(plan, "NULLS LAST LIMIT 1::bigint OFFSET 1::bigint"));
	assert_string_equal(db_rows(conn, "%s", query), "9999 | 4999.5");
}

/* With no path for partials, postgres_fdw's own is the only one that aggregates on the shard. */
#define WHOLE "SET treduce.enable_block_scan = off;"

static const Case around_whole_aggregation[] = {
	{"EXECUTE query (1, 2)", "9999\n10000", SENT,
	 WHOLE GENERIC "(int, int) AS SELECT exact_sum(id::float8) FROM t GROUP BY id"
				   " HAVING count(*) > 0 ORDER BY id OFFSET ratio($1, $2) * 19996"},
	{"SELECT hits::float8 AS h, exact_sum(tries) FROM t GROUP BY hits"
	 " ORDER BY hits LIMIT 1",
	 "0 | 14000", SENT, WHOLE},
	{"SELECT hits, as_oid(hits), exact_sum(tries) FROM t GROUP BY 1, 2"
	 " ORDER BY 1 LIMIT 1",
	 "0 | 0 | 14000", SENT, WHOLE "ALTER SERVER loopback OPTIONS (use_remote_estimate 'true')"},

	/* These conditions stay here, and a group that they drop would divide by zero. */
	{"SELECT 8000 / exact_sum(hits) FROM t GROUP BY hits"
	 " HAVING coalesce(exact_sum(hits), 0) > 5000 ORDER BY 1",
	 "1\n1", SENT, WHOLE},
	{"SELECT 8000 / exact_sum(hits) FROM t GROUP BY hits"
	 " HAVING is_large(exact_sum(hits))",
	 "1\n1", SENT,
	 WHOLE "CREATE FUNCTION is_large(n bigint) RETURNS boolean IMMUTABLE"
		   " LANGUAGE plpgsql AS 'BEGIN RETURN n > 5000; END'"},
};

static void
test_around_whole_aggregation(void **state)
{
	create_long_table("whole");
	for (size_t i = 0; i < lengthof(around_whole_aggregation); i++)
		check_case(&around_whole_aggregation[i], "whole");
}

/* The planner takes the first row in the shard's order for the extreme. */
static void
test_extreme_from_first_row(void **state)
{
	static const char *const queries[][2] = {
		{"SELECT exact_max(id) FROM first.t WHERE ratio(hits, tries) > 0.5", "9999"},
		{"SELECT exact_max((100 * ratio(hits, tries))::int) FROM first.t", "57"},
		{"SELECT exact_min(atan2('-0', 1.5 - hits)::int) FROM first.t", "-3"}};

	create_long_table("first");
	db_run(conn, "BEGIN; ALTER SERVER loopback OPTIONS (DROP extensions)");
	for (size_t i = 0; i < lengthof(queries); i++)
	{
		assert_true(plan_contains(db_value(conn, "EXPLAIN %s", queries[i][0]), "InitPlan"));
		assert_string_equal(db_value(conn, "%s", queries[i][0]), queries[i][1]);
	}
}

/* On so few rows, the shard's sort costs nothing, and the planner keeps no path without it. */
static void
test_cheapest_order(void **state)
{
	skip_without_icu();
	db_run(conn, "CREATE TABLE letters AS SELECT chr(65 + n %% 2 * 32) COLLATE nocase AS name,"
				 " 1::float8 x FROM generate_series(1, 6) n;"
				 "CREATE SCHEMA alternating;"
				 "CREATE FOREIGN TABLE alternating.t (name text COLLATE nocase, x float8)"
				 " SERVER loopback OPTIONS (schema_name 'public', table_name 'letters')");
	check_case(&(Case){"SELECT exact_sum(x) FROM t GROUP BY name COLLATE \"default\""
					   " ORDER BY name COLLATE \"default\"",
					   "3\n3", KEPT, "ANALYZE t"},
			   "alternating");
	check_case(&(Case){"SELECT exact_sum(x) FROM (SELECT DISTINCT name COLLATE \"default\", x"
					   " FROM t) q",
					   "2", KEPT, "ANALYZE t"},
			   "alternating");
	check_case(&(Case){"SELECT exact_sum(x) FROM (SELECT name COLLATE \"default\" k, x FROM t"
					   " ORDER BY 1) q GROUP BY k",
					   "3\n3", KEPT, "ANALYZE t"},
			   "alternating");
	check_case(&(Case){"EXECUTE query (0)", "6", KEPT,
					   "ANALYZE t;" GENERIC "(int) AS SELECT s FROM (SELECT exact_sum(x) s,"
					   " CASE WHEN x > 5 THEN 100 / $1 END FROM t GROUP BY 2 ORDER BY 2) q"},
			   "alternating");
}

/* In each row, k is 7 - x, and so is y.  The arc tangent is -0. */
static void
test_above_mended_order(void **state)
{
	db_run(conn, "CREATE SCHEMA mended; CREATE SEQUENCE mended.turn;"
				 "CREATE TABLE falling AS SELECT n::float8 x, 7 - n::float8 y, 7 - n::float8 k"
				 " FROM generate_series(1, 6) n;"
				 "CREATE TABLE mended.t (LIKE falling);"
				 "CREATE FOREIGN TABLE mended.far () INHERITS (mended.t)"
				 " SERVER loopback OPTIONS (schema_name 'public', table_name 'falling')");

	/* The rows take their numbers in the order of k, so this is 6 * 1 + 5 * 2 + ... + 1 * 6. */
	db_run(conn, "ANALYZE mended.t, mended.far");
	assert_string_equal(db_value(conn, "SELECT exact_sum(x * n) FROM (SELECT x,"
									   " nextval('mended.turn') n FROM mended.far"
									   " WHERE k = atan2('-0', y) + y ORDER BY k) q"),
						"56");

	/* The Sort's key must not become a further column of the Append above it. */
	check_case(&(Case){"SELECT exact_sum(a.x) FROM t a WHERE EXISTS (SELECT FROM t b"
					   " WHERE atan2('-0', a.y - 3.5) = atan2('-0', b.y - 3.5) AND b.x > a.x)"
					   " GROUP BY atan2('-0', a.y - 3.5) ORDER BY 1",
					   "3\n9", KEPT, "SET enable_hashjoin = off; SET enable_mergejoin = off"},
			   "mended");
}

/* The union sorts "a" before "B", and the foreign branch by itself does not. */
static void
test_order_of_branch(void **state)
{
	skip_without_icu();
	db_run(conn, "CREATE COLLATION english (provider = icu, locale = 'en'); CREATE SCHEMA mixed;"
				 "CREATE TABLE mixed.near AS SELECT k COLLATE english, 1::float8 x"
				 " FROM unnest('{a, B, a, B}'::text[]) k;"
				 "CREATE TABLE bytewise AS SELECT k COLLATE \"default\", x FROM mixed.near;"
				 "CREATE FOREIGN TABLE mixed.far (k text, x float8)"
				 " SERVER loopback OPTIONS (schema_name 'public', table_name 'bytewise')");
	assert_string_equal(db_value(conn, "SELECT min(k) FROM bytewise"), "B");
	check_case(&(Case){"SELECT k, exact_sum(x) FROM (TABLE far UNION ALL TABLE near) u"
					   " GROUP BY k ORDER BY k LIMIT 2",
					   "a | 4\nB | 4", KEPT,
					   "ANALYZE far, near; SET treduce.enable_block_scan = off"},
			   "mixed");
}

/* A citext becomes a varchar without any call, and is then sorted as a text. */
static void
test_key_of_another_type(void **state)
{
	db_run(conn, "CREATE EXTENSION citext; CREATE SCHEMA caseless;"
				 "CREATE TABLE words AS SELECT name::citext COLLATE \"default\", x FROM local.t;"
				 "CREATE FOREIGN TABLE caseless.t (name citext, x float8)"
				 " SERVER loopback OPTIONS (schema_name 'public', table_name 'words')");
	check_case(&(Case){"SELECT exact_sum(x) FROM t WHERE x > 1 GROUP BY name::varchar"
					   " ORDER BY name::varchar",
					   "6", SENT,
					   "ALTER SERVER loopback OPTIONS"
					   " (SET extensions 'treduce, citext', use_remote_estimate 'true')"},
			   "caseless");
}

/* The plain plan fetches the rows in order, and never comes to the one that fails. */
static void
test_limit(void **state)
{
	check_case(&(Case){"SELECT exact_sum(3 / (x - 4)) FROM t GROUP BY hits ORDER BY hits LIMIT 1",
					   "-1", KEPT, "ANALYZE parted.t, parted.far"},
			   "parted");
	check_case(&(Case){"SELECT s FROM (SELECT hits, exact_sum(3 / (x - 4)) s FROM t GROUP BY 1) q"
					   " ORDER BY hits LIMIT 1",
					   "-1", KEPT, "ANALYZE parted.t, parted.far"},
			   "parted");
}

/* A table that was never analyzed may have far fewer groups than the planner thinks. */
static void
test_generous_limit(void **state)
{
	db_run(conn, "CREATE TABLE unknown (LIKE local.t);"
				 "CREATE FOREIGN TABLE unknown_rows () INHERITS (unknown)"
				 " SERVER loopback OPTIONS (schema_name 'local', table_name 't')");
	check_case(&(Case){"SELECT exact_sum(x) FROM unknown GROUP BY code ORDER BY code LIMIT 100",
					   "1\n6", SENT, ""},
			   "parted");
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		CASE(test_partitionwise),
		CASE(test_whole_query),
		CASE(test_order_and_limit_go_along),
		CASE(test_around_whole_aggregation),
		CASE(test_extreme_from_first_row),
		CASE(test_cheapest_order),
		CASE(test_above_mended_order),
		CASE(test_order_of_branch),
		CASE(test_key_of_another_type),
		CASE(test_limit),
		CASE(test_generous_limit),
	};
	int failures;

	conn = create_cases_database("shard_stages");
	failures = cmocka_run_group_tests(tests, NULL, NULL);
	PQfinish(conn);
	return failures;
}

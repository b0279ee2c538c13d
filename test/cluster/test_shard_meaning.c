/* A postgres_fdw shard computes what the coordinator would, or else sends its rows. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "shard_cases.h"

static PGconn *conn;

#define PER_N(call, rest) "SELECT (SELECT " call " FROM t " rest ") FROM (VALUES (0), (4)) v (n)"

static Case casts[] = {
	{"SELECT exact_sum(ratio(hits, tries)) FROM t", "1.75", SENT, ""},
	{"SELECT exact_sum(square(hits)) FROM t", "10000000010", SENT, ""},
	{"SELECT exact_sum(CASE WHEN 'a' = 'a' THEN hits ELSE x END / tries) FROM t", "1.75", SENT, ""},
	{"SELECT exact_sum(x), max(CASE WHEN true THEN r ELSE x END) FROM t", "7 | 0.20000000298023224",
	 SENT, ""},
	{"SELECT ratio(hits, tries), exact_sum(x) FROM t GROUP BY 1 ORDER BY 1", "0.5 | 5\n0.75 | 2",
	 SENT, ""},
	{"SELECT exact_sum(x) FILTER (WHERE ratio(hits, tries) > 0.6) FROM t", "2", SENT, ""},
	{"SELECT exact_sum(x) FROM t HAVING ratio(count(*), 2) > 1.2", "7", SENT, ""},
	{"SELECT exact_sum(x) FROM t WHERE ratio(hits, tries) > 0.6", "2", SENT, ""},
	{"SELECT code FROM t GROUP BY 1 ORDER BY exact_sum(ratio(hits, tries)) DESC", "b\na", SENT, ""},

	{"SELECT exact_sum(x) FROM (SELECT x FROM t WHERE ratio(hits, tries) > 0.6"
	 " UNION ALL SELECT x FROM t WHERE hits = 1) u",
	 "3", KEPT, ""},

	/* The shard sorts the rows for a GroupAggregate. */
	{"SELECT exact_sum(coalesce(x, 0)) FROM t GROUP BY ratio(hits, tries) ORDER BY 1", "2\n5", KEPT,
	 "SET enable_hashagg = off; SET enable_sort = off"},
	{"SELECT exact_sum(x) FILTER (WHERE same(code, 'b')) FROM t", "6", SENT, ""},
	{"SELECT exact_sum(CASE code WHEN 'a' THEN x END) FROM t", "1", SENT, ""},
	{"SELECT exact_sum(x) FROM t GROUP BY CASE hits WHEN 1.0 THEN 1 END"
	 " ORDER BY CASE hits WHEN 1.0 THEN 1 END",
	 "1\n6", SENT, ""},
	{"SELECT coalesce(exact_sum(hits * x), 0)::text FROM t", "400007", SENT, ""},
	{"SELECT shout(code), exact_sum(x) FROM t GROUP BY 1 ORDER BY 1", "A | 1\nB | 6", SENT,
	 "ALTER SERVER loopback OPTIONS (use_remote_estimate 'true')"},
	{"SELECT exact_sum(x), max(as_oid((site - 2)::int2)) FROM t", "7 | 4294967295", SENT, ""},
	{"SELECT exact_sum(x) FROM t WHERE (code || 'z')::letter = 'b'", "6", SENT, ""},

	/* As float8, the three are 2^53 and 0, 2 and 4. */
	{"SELECT regr_sxx(x, ns::float8) FROM t", "8", SENT, "SET treduce.replace_builtins = on"},
	{"SELECT regr_sxx(x, ns) FROM t", "8.666666666666666", SENT,
	 "SET treduce.replace_builtins = on"},
	{"SELECT exact_regr_sxx(x, ns) FROM t", "8.666666666666666", SENT, ""},
	{0}};

static Case constants[] = {
	{"SELECT exact_sum(x) FILTER (WHERE d >= date '2024-02-03') FROM t", "6", SENT,
	 "SET datestyle = 'SQL, DMY'"},
	{"SELECT exact_sum(x) FILTER (WHERE d = ANY ('{2024-02-15}')) FROM t", "2", SENT,
	 "SET datestyle = German"},
	{"SELECT exact_sum(x) FILTER (WHERE at < '2024-01-01 17:30') FROM t", "2", SENT,
	 "SET datestyle = Postgres; SET timezone = 'Asia/Kolkata'"},
	{"SELECT exact_sum(x) FILTER (WHERE iv > '-1 day -30 min') FROM t", "6", SENT,
	 "SET intervalstyle = sql_standard"},
	{"SELECT exact_max(x * pi()) = 4 * pi() FROM t", "t", SENT, "SET extra_float_digits = 0"},
	{"SELECT exact_max(atan2('-0', -x)) < 0 FROM t", "t", KEPT, ""},

	/* The keys are -pi, -0 and -pi.  With a 0 in their place, the shard would sort them the other
	   way. */
	{"SELECT exact_sum(x) FROM t GROUP BY atan2('-0', abs(x - 2) * -1 + 0.5)"
	 " ORDER BY atan2('-0', abs(x - 2) * -1 + 0.5)",
	 "5\n2", KEPT, "SET enable_hashagg = off; SET enable_sort = off"},
	{"SELECT exact_max(atan2(y, -x)) < 0"
	 " FROM (SELECT '-0'::float8 y, x FROM t UNION ALL SELECT '-0'::float8, x FROM t) u",
	 "t", KEPT, ""},
	{0}};

#define BY_DAY(zone)                                                                               \
	"SELECT exact_sum(x) FROM t GROUP BY (at AT TIME ZONE " zone ")::date ORDER BY 1"

static Case zones_and_collations[] = {
	{BY_DAY("'IST'"), "2\n5", KEPT, "SET timezone_abbreviations = 'India'"},
	{BY_DAY("'Asia/Kolkata'"), "2\n5", SENT, ""},
	{BY_DAY("'utc'"), "3\n4", SENT, ""},
	{BY_DAY("interval '5:30'"), "2\n5", SENT, ""},
	{"EXECUTE query ('IST')", "2\n5", KEPT,
	 "SET timezone_abbreviations = 'India';" GENERIC "AS " BY_DAY("$1::text")},

	/*
	 * In Tokyo the start is on 1 December, and the first and the last row are a month
	 * and a day on.
	 */
	{"SELECT exact_sum(x) FILTER (WHERE extract(day FROM age(at, '2023-11-30 20:00+0')) = 1) FROM "
	 "t",
	 "5", KEPT, "SET timezone = 'Asia/Tokyo'"},
	{"SELECT doc ->> 'a', exact_sum(x) FILTER (WHERE doc ? 'b') FROM t GROUP BY 1 ORDER BY 1",
	 "yes | NULL\nNULL | 6", SENT, ""},
	{"SELECT exact_sum(x) FROM t GROUP BY name COLLATE \"default\" ORDER BY 1", "1\n6", KEPT, ""},
	{"SELECT exact_sum(x) FILTER (WHERE code < 'b'::text::name) FROM t", "1", KEPT, ""},
	{"SELECT exact_sum(x), jsonb_object_agg(site, at) FILTER (WHERE x = 1) FROM t",
	 "7 | {\"1\": \"2024-01-02T05:00:00+09:00\"}", KEPT, "SET timezone = 'Asia/Tokyo'"},
	{"SELECT exact_sum(x) FROM t"
	 " GROUP BY CASE WHEN x > 0 THEN name WHEN false THEN 'b' COLLATE \"default\" END ORDER BY 1",
	 "1\n6", KEPT, ""},
	{0}};

static Case parameters[] = {
	{PER_N("exact_sum(x * n)", ""), "0\n28", SENT, ""},
	{PER_N("exact_sum(x) FILTER (WHERE hits > n)", "WHERE tries > n"), "7\n4", SENT, ""},
	{PER_N("exact_sum(x * (100 / n))", "WHERE n <> 0"), "NULL\n175", KEPT, ""},
	{PER_N("exact_sum(x * (100 / n)) FILTER (WHERE n <> 0)", ""), "NULL\n175", KEPT, ""},
	{PER_N("exact_sum(x)", "WHERE n <> 0 AND x < 12 / n"), "NULL\n3", KEPT, ""},
	{PER_N("exact_sum(x / (4 / CASE WHEN n = 0 THEN 0 ELSE site END))", "WHERE x < n"),
	 "NULL\n0.75", KEPT, ""},
	{"SELECT exact_sum(CASE WHEN x < 0 THEN (SELECT x FROM local.t) ELSE x END) FROM t", "7", KEPT,
	 ""},
	{"EXECUTE query ('2024-02-03', 0.5)", "3", SENT,
	 "SET datestyle = 'SQL, DMY';" GENERIC
	 "(date, float8) AS SELECT exact_sum(x * $2) FILTER (WHERE d > $1) FROM t"},
	{"SELECT exact_sum(x * (1 / n)) FILTER (WHERE x < n)"
	 " FROM (SELECT 0 n, x FROM t UNION ALL SELECT 0, x FROM t) u",
	 "NULL", KEPT, ""},
	{0}};

static Case constant_keys[] = {
	{"SELECT 'all', code, exact_sum(x), rank() OVER (ORDER BY exact_sum(x)) FROM t GROUP BY 1, 2",
	 "all | a | 1 | 1\nall | b | 6 | 2", SENT, ""},
	{"SELECT 'all', unnest(ARRAY[1, 2]), exact_sum(x) FROM t GROUP BY 1",
	 "all | 1 | 7\nall | 2 | 7", SENT, ""},
	{"SELECT code, exact_sum(x), rank() OVER () FROM t WHERE code = 'b' GROUP BY 1", "b | 6 | 1",
	 SENT, ""},
	{0}};

#define AS_READER(revoked)                                                                         \
	"REVOKE EXECUTE ON " revoked " FROM PUBLIC;"                                                   \
	"GRANT EXECUTE ON FUNCTION exact_sum(float8) TO reader; SET ROLE reader"

static Case rights[] = {
	{"SELECT exact_sum(sqrt(x)) FROM t", "42501", KEPT, AS_READER("FUNCTION sqrt(float8)")},
	{"SELECT exact_sum(x) FROM t GROUP BY hits % 2", "42501", KEPT, AS_READER("FUNCTION int4mod")},
	{"SELECT exact_sum(x) FROM t", "7", SENT, AS_READER("ALL FUNCTIONS IN SCHEMA public")},
	{0}};

static void
test_cases(void **state)
{
	for (const Case *c = *state; c->query != NULL; c++)
		check_everywhere(c);
}

static void
test_collation_of_column(void **state)
{
	skip_without_icu();
	check_everywhere(&(Case){"SELECT exact_sum(x) FROM t GROUP BY name", "7", SENT, ""});
}

/* Before PostgreSQL 18, the planner leaves a key's last cast out of a larger expression. */
static void
test_key_in_expression(void **state)
{
	bool is_sent = PQserverVersion(conn) >= 180000;

	check_everywhere(&(Case){"SELECT length(shout(code)), exact_sum(x) FROM t GROUP BY shout(code)"
							 " ORDER BY 2",
							 "1 | 1\n1 | 6", is_sent, ""});
	check_everywhere(&(Case){"SELECT length(bits(hits::bit(2))), exact_sum(x) FROM t"
							 " GROUP BY bits(hits::bit(2)) ORDER BY 2",
							 "2 | 1\n2 | 2\n2 | 4", is_sent, ""});
	check_everywhere(&(Case){"SELECT coalesce(upper(code)::varchar || '!', ''), exact_sum(x) FROM t"
							 " GROUP BY upper(code)::varchar ORDER BY 2",
							 "A! | 1\nB! | 6", is_sent, ""});
}

/* postgres_fdw then has the shard parse the query while it is being planned. */
static void
test_remote_estimates(void **state)
{
	const char *settings =
		"ALTER SERVER loopback OPTIONS (use_remote_estimate 'true'); SET datestyle = 'SQL, DMY'";

	check_everywhere(
		&(Case){"SELECT exact_sum(x) FILTER (WHERE d > '2024-02-15') FROM t", "4", SENT, settings});
	check_everywhere(
		&(Case){"SELECT exact_sum(x), rank() OVER () FROM t WHERE code = 'b' GROUP BY code",
				"6 | 1", SENT, settings});
}

/* Without the COLLATE, which postgres_fdw does not write, the key has no collation. */
static void
test_conflict_of_collations(void **state)
{
	db_run(conn, "CREATE SCHEMA conflict;"
				 "CREATE TABLE two AS SELECT code COLLATE \"C\" a, code COLLATE \"POSIX\" b, x"
				 " FROM local.t");
	db_run(conn, "IMPORT FOREIGN SCHEMA public LIMIT TO (two) FROM SERVER loopback INTO conflict");
	check_case(&(Case){"SELECT exact_sum(x) FROM two GROUP BY (a || b) COLLATE \"default\""
					   " ORDER BY 1",
					   "1\n6", KEPT, ""},
			   "conflict");
}

/* Every aggregate loads the library in time, even one that is a copy of a built-in. */
static void
test_first_query_of_connection(void **state)
{
	static const char *const calls[][2] = {
		{"exact_sum(price) FILTER (WHERE d > '2024-02-03')", "2.008"},
		{"exact_max(hits) FILTER (WHERE ratio(hits, tries) > 0.6)", "3"},
		{"exact_regr_count(x, x) FILTER (WHERE d > '2024-02-03')", "2"},
		{"tree_reduce(ratio(hits, tries), hits, 'float8pl(float8, float8)')", "1.75"},
		{"exact_elementwise(ARRAY[ratio(hits, tries)], 'max')", "{0.75}"}};

	for (size_t i = 0; i < lengthof(calls); i++)
	{
		PGconn *fresh = db_connect(NULL, PQdb(conn));

		db_run(fresh, "SET datestyle = 'SQL, DMY'");
		assert_string_equal(db_value(fresh, "SELECT %s FROM single.t", calls[i][0]), calls[i][1]);
		PQfinish(fresh);
	}
}

/* Only partials need our function that puts a numeric sum together. */
static void
test_right_to_helpers(void **state)
{
	check_case(&(Case){"SELECT exact_sum(x), sum(price) FROM t", "7 | 3.012", KEPT,
					   AS_READER("ALL FUNCTIONS IN SCHEMA public")},
			   "parted");
	check_everywhere(&(Case){"SELECT exact_avg(x) FROM t", "42501", KEPT,
							 AS_READER("ALL FUNCTIONS IN SCHEMA public")});
}

static void
test_right_revoked_later(void **state)
{
	db_run(conn, "DEALLOCATE ALL; BEGIN; SET ROLE reader;"
				 "PREPARE query AS SELECT exact_max(sqrt(x)) FROM parted.t");
	assert_string_equal(db_value(conn, "EXECUTE query"), "2");
	db_run(conn,
		   "RESET ROLE; REVOKE EXECUTE ON FUNCTION sqrt(float8) FROM PUBLIC; SET ROLE reader");
	assert_string_equal(db_sqlstate(conn, "EXECUTE query"), "42501");
	db_run(conn, "ROLLBACK");
}

/* From PostgreSQL 18, the session's zone may give "UTC" another meaning. */
static void
test_zone_that_shadows_utc(void **state)
{
	bool shadows = PQserverVersion(conn) >= 180000;

	check_everywhere(
		&(Case){BY_DAY("'UTC'"), shadows ? "2\n5" : "3\n4", !shadows, "SET timezone = 'UTC-5'"});
}

/* The coordinator expands such a column, with the conversion to its type. */
static void
test_virtual_columns(void **state)
{
	const char *add = "ALTER TABLE t ADD total numeric(10, 2) GENERATED ALWAYS AS (price * site),"
					  " ADD whole int GENERATED ALWAYS AS (x * 0.7)";

	if (PQserverVersion(conn) < 180000)
	{
		print_message("skipped: virtual columns need PostgreSQL 18\n");
		skip();
	}
	check_case(&(Case){"SELECT exact_sum(x), sum(total) FROM t", "7 | 3.00", SENT, add}, "parted");
	check_case(&(Case){"SELECT whole, exact_sum(x) FROM t GROUP BY 1 ORDER BY 1", "1 | 3\n3 | 4",
					   SENT, add},
			   "parted");
}

#define CASES(list)                                                                                \
	{                                                                                              \
#list, test_cases, NULL, end_transaction, list                                             \
	}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		CASES(casts),
		CASES(constants),
		CASES(zones_and_collations),
		CASES(parameters),
		CASES(constant_keys),
		CASES(rights),
		CASE(test_collation_of_column),
		CASE(test_key_in_expression),
		CASE(test_remote_estimates),
		CASE(test_conflict_of_collations),
		CASE(test_first_query_of_connection),
		CASE(test_right_to_helpers),
		CASE(test_right_revoked_later),
		CASE(test_zone_that_shadows_utc),
		CASE(test_virtual_columns),
	};
	int failures;

	conn = create_cases_database("shard_meaning");
	db_run(conn, "CREATE ROLE reader; GRANT USAGE ON SCHEMA local, parted, single TO reader;"
				 "GRANT SELECT ON local.t, parted.t, single.t TO reader");
	failures = cmocka_run_group_tests(tests, NULL, NULL);
	db_run(conn, "DROP OWNED BY reader; DROP ROLE reader");
	PQfinish(conn);
	return failures;
}

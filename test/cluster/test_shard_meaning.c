/*
 * A postgres_fdw shard computes what the coordinator would, or else sends its rows.
 *
 * Each case runs on the local table, on a partitioned table whose shard is that table, and on a
 * single foreign table.  The shard is this same database.
 */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "common/server/shards.h"

#define SENT true
#define KEPT false

/* In the query and the settings, the table is "t". */
typedef struct Case
{
	const char *query;
	const char *rows; /* or the error code */
	bool is_sent;	  /* the shard aggregates */
	const char *settings;
} Case;

static const char tables[] =
	"CREATE TABLE local.t (site int, hits int, tries int, r real, x float8, price numeric,"
	" ns bigint, d date, iv interval, at timestamptz, code varchar(3), name text COLLATE nocase,"
	" doc jsonb);"
	"INSERT INTO local.t VALUES"
	" (1, 1, 2, 0.1, 1, 1.004, 9007199254740993, '2024-02-02', '-25 h', '2024-01-01 20:00+0', 'a', "
	"'a'),"
	" (1, 3, 4, 0.2, 2, 1.004, 9007199254740994, '2024-02-15', '-23 h', '2024-01-01 10:00+0', 'b', "
	"'A'),"
	" (1, 100000, 200000, 0.2, 4, 1.004, 9007199254740997, '2024-03-05', '0', '2024-01-02 "
	"10:00+0', 'b', 'A');"
	"UPDATE local.t SET doc = jsonb_build_object(code, 'yes');"
	"CREATE TABLE parted.t (LIKE local.t) PARTITION BY LIST (site);"
	"CREATE FOREIGN TABLE parted.far PARTITION OF parted.t FOR VALUES IN (1)"
	" SERVER loopback OPTIONS (schema_name 'local', table_name 't');"
	"CREATE FUNCTION ratio(a float8, b float8) RETURNS float8 IMMUTABLE RETURN a / b;"
	"CREATE FUNCTION square(a float8) RETURNS float8 IMMUTABLE RETURN a * a;"
	"CREATE FUNCTION same(a text, b text) RETURNS boolean IMMUTABLE RETURN a = b;"
	"CREATE FUNCTION shout(a varchar) RETURNS varchar IMMUTABLE RETURN upper(a);"
	"CREATE FUNCTION as_oid(a oid) RETURNS oid IMMUTABLE RETURN a;"
	"CREATE FUNCTION bits(a varbit) RETURNS varbit IMMUTABLE RETURN a;"
	"CREATE DOMAIN letter AS varchar(1);"
	"CREATE ROLE reader; GRANT USAGE ON SCHEMA local, parted, single TO reader;"
	"GRANT SELECT ON local.t, parted.t TO reader";

#define PER_N(call, rest) "SELECT (SELECT " call " FROM t " rest ") FROM (VALUES (0), (4)) v (n)"
#define GENERIC "SET plan_cache_mode = force_generic_plan; PREPARE query "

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

static const char *const schemas[] = {"local", "parted", "single"};

static PGconn *conn;

/* Without it, the collation "nocase" is merely another than the default. */
static bool has_icu;

static void
skip_without_icu(void)
{
	if (has_icu)
		return;
	print_message("skipped: this server has no ICU\n");
	skip();
}

/* Runs in a transaction that is rolled back, on the table "t" of one schema. */
static void
check_case(const Case *c, const char *schema)
{
	bool is_local = strcmp(schema, "local") == 0;
	const char *code;
	const char *found;

	db_run(conn, "DEALLOCATE ALL; BEGIN; SET search_path = %s, public; %s; SAVEPOINT ready", schema,
		   c->settings);
	code = db_sqlstate(conn, "%s", c->query);
	found = strcmp(code, "00000") == 0 ? db_rows(conn, "%s", c->query) : code;
	if (strcmp(found, c->rows) != 0)
		fail_msg("in %s, %s\ngives %s\nand not %s", schema, c->query, found, c->rows);

	db_run(conn, "ROLLBACK TO ready");
	if (!is_local && strcmp(c->rows, "42501") != 0)
	{
		const char *plan = db_value(conn, "EXPLAIN VERBOSE %s", c->query);

		if (plan_contains(plan, "Aggregate on") != c->is_sent)
			fail_msg("in %s, %s\nhas the plan\n%s", schema, c->query, plan);
	}
	db_run(conn, "ROLLBACK");
}

static void
check_everywhere(const Case *c)
{
	for (size_t i = 0; i < lengthof(schemas); i++)
		check_case(c, schemas[i]);
}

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

/* A case that fails leaves its transaction open. */
static int
end_transaction(void **state)
{
	if (PQtransactionStatus(conn) != PQTRANS_IDLE)
		db_run(conn, "ROLLBACK");
	return 0;
}

#define CASES(list)                                                                                \
	{                                                                                              \
#list, test_cases, NULL, end_transaction, list                                             \
	}
#define CASE(name) cmocka_unit_test_teardown(name, end_transaction)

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
		CASE(test_partitionwise),
		CASE(test_whole_query),
		CASE(test_key_in_expression),
		CASE(test_order_and_limit_go_along),
		CASE(test_around_whole_aggregation),
		CASE(test_extreme_from_first_row),
		CASE(test_remote_estimates),
		CASE(test_cheapest_order),
		CASE(test_above_mended_order),
		CASE(test_conflict_of_collations),
		CASE(test_order_of_branch),
		CASE(test_key_of_another_type),
		CASE(test_first_query_of_connection),
		CASE(test_right_to_helpers),
		CASE(test_right_revoked_later),
		CASE(test_limit),
		CASE(test_generous_limit),
		CASE(test_zone_that_shadows_utc),
		CASE(test_virtual_columns),
	};
	int failures;

	conn = db_create(NULL, "shard_meaning");
	create_loopback_server(conn);
	has_icu =
		strcmp(db_value(conn, "SELECT to_regcollation('\"und-x-icu\"') IS NOT NULL"), "t") == 0;
	db_run(conn,
		   "CREATE SCHEMA local; CREATE SCHEMA parted; CREATE SCHEMA single; LOAD 'treduce';"
		   "CREATE COLLATION nocase (%s); %s",
		   has_icu ? "provider = icu, locale = 'und-u-ks-level2', deterministic = false"
				   : "locale = 'POSIX'",
		   tables);
	db_run(conn, "IMPORT FOREIGN SCHEMA local FROM SERVER loopback INTO single;"
				 "GRANT SELECT ON single.t TO reader");
	failures = cmocka_run_group_tests(tests, NULL, NULL);
	db_run(conn, "DROP OWNED BY reader; DROP ROLE reader");
	PQfinish(conn);
	return failures;
}

/*
 * Random queries give the same rows, or an error, through a random summary index with groups and
 * without the block scan.
 *
 *   DIFFERENTIAL_GROUPED  how many to run
 *   DIFFERENTIAL_SEED     the seed of the first table; each further table takes the next
 */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

#include "common/sample.h"
#include "common/server/db.h"
#include "grammar.h"
#include "random_table.h"

#define DEFAULT_QUERIES 400
#define QUERIES_PER_TABLE 50

static const Rule rules[] = {
	/* The clocks change on 29 October 2006 in most of the zones below. */
	{"table",
	 "DROP TABLE IF EXISTS t; CREATE TABLE t WITH (autovacuum_enabled = off) AS SELECT"
	 " at, (at AT TIME ZONE 'UTC')::moment AS ts, (at AT TIME ZONE 'UTC')::date AS day,"
	 " nullif(n % 3, 0)::{integer} AS sensor, (ARRAY['a', 'B', {odd text}])[n % 3 + 1]::{text} AS "
	 "host,"
	 " (enum_range(NULL::mood))[n / 4000 + 1] AS mood, md5((n / 2500)::text)::uuid AS id,"
	 " n % 6 = 1 AS flag, CASE WHEN random() < {rarely} THEN {odd float} ELSE random() - 0.3 END "
	 "AS x,"
	 " (random() * 9)::real AS r, CASE WHEN random() < {rarely} THEN {odd decimal}"
	 " ELSE round((random() * 200 - 50)::numeric, {scale}) END AS price, n % 5 AS units,"
	 " n * 700000000000000 AS big, repeat('p', 150) AS padding"
	 " FROM generate_series(1, 12000) n, LATERAL (SELECT CASE WHEN random() < {rarely} THEN {odd "
	 "time}"
	 " ELSE {start} + n * interval {step} + {jitter} END) v (at) {order};"
	 "CREATE INDEX summary ON t USING exact_summary (sensor exact_group_ops, host exact_group_ops,"
	 " at exact_group_ops (bucket = {bucket}), ts, day {day class}, mood exact_group_ops,"
	 " id exact_group_ops, {last group} exact_group_ops, x {stats}, r, price {stats}, (price * "
	 "units),"
	 " big, (x * 2)) WITH (pages_per_range = {pages})"},
	{"integer", "int | smallint | bigint"},
	{"text", "text | text | varchar | name"},
	{"odd text", "NULL | '' | 'b' | repeat('long', 40) | repeat('compressed', 250)"},
	{"rarely", "0 | 0 | 0.0001 | 0.0005"},
	{"odd float", "NULL | 'NaN' | 'Infinity' | '-0' | 1e300"},
	{"odd decimal", "NULL | 'NaN' | '-Infinity' | 1e30 | 1e-38 | 9e35 | 0.00000 | 1e60"},
	{"scale", "2 | 2 | 0 | (random() * 4)::int | 17 | 30"},
	{"odd time", "NULL | 'infinity' | '1900-01-01+00' | '4000-01-01+00 BC'"},
	{"start", "timestamptz '2006-10-28 20:00+00' | timestamptz '1969-12-31 20:00+00' | "
			  "timestamptz '2006-10-29 00:00+00'"},
	{"step", "'3 s' | '1 s' | '10 s'"},
	{"jitter", "interval '0' | interval '-1 us' | random() * interval '1 min'"},
	{"order", " |  | ORDER BY sensor, n"},
	{"bucket", "'1 hour' | '1 hour' | '30 min' | '1 day' | '7 hours'"},
	{"day class", " | exact_group_ops | exact_group_ops (bucket = '7 days')"},
	{"last group",
	 "flag | flag | (units > 3) | (lower(host) || flag) | ((at AT TIME ZONE 'UTC')::date)"},
	{"stats", " | exact_stats_ops | exact_stats_ops"},
	{"pages", "60 | 100 | 100 | 150"},
	{"change", "SELECT | SELECT | DELETE FROM t WHERE random() < 0.0002 | "
			   "UPDATE t SET x = -x, price = price + 1 WHERE random() < 0.0002 | "
			   "INSERT INTO t SELECT * FROM t LIMIT 300"},

	{"settings", "SET work_mem = {work_mem}; SET max_parallel_workers_per_gather = {workers};"
				 "SET plan_cache_mode = force_{plan}_plan; SET timezone = {zone}"},
	{"work_mem", "'4MB' | '4MB' | '64kB'"},
	{"workers", "0 | 0 | 0 | 0 | 0 | 2"},
	{"plan", "custom | generic"},
	{"zone",
	 "'UTC' | 'UTC' | 'Europe/Berlin' | 'America/St_Johns' | 'Australia/Lord_Howe' | 'CET'"},

	{"query", "PREPARE query (int, text, timestamptz) AS"
			  " SELECT string_agg(q::text, E'\\n' ORDER BY q::text) FROM ({select}) q"},
	{"execute", "EXECUTE query ({number}, {name}, {moment})"},
	{"select", "SELECT {calls} FROM t {where} | SELECT {key}, {calls} FROM t {where} GROUP BY 1 | "
			   "SELECT {key}, {key}, {calls} FROM t {where} GROUP BY {sets} | "
			   "SELECT site, {key}, {calls} FROM t {left} JOIN d ON {on} {where} GROUP BY 1, 2 | "
			   "SELECT {key}, {calls} FROM t WHERE sensor IN (SELECT k FROM d) GROUP BY 1 | "
			   "SELECT {key}, {calls} FROM (SELECT * FROM t WHERE {test} UNION ALL SELECT * FROM t "
			   "{where}) t GROUP BY 1"},
	{"sets", "1, 2 | 1, 2 | ROLLUP (1, 2)"},
	{"left", " | LEFT"},
	{"on",
	 "k = sensor | name = host | k = sensor AND name <> host | k = extract(hour FROM at)::int % 3"},
	{"where", " | WHERE {condition} | WHERE {condition} AND {condition}"},
	{"condition", "{test} | {test} | {test} | ({test} OR {condition}) | NOT ({test})"},
	{"test",
	 "sensor {compare} {number} | sensor = $1 | ($1 IS NULL OR sensor = $1) | sensor IS NULL | "
	 "sensor {not} IN (1, 3, 5, 7, 9, 11, 13, 15, 17, {number}) | 6 / (sensor - $1) > 0 | "
	 "host {compare} {name} | host = $2 | host {not} LIKE 'l%' | mood {compare} 'calm' | "
	 "id = md5('1')::uuid | flag | units > 3 | at {compare} {moment} | at {compare} $3 | "
	 "ts {compare} {moment} | day {not} IN ('2006-10-29', '1970-01-01') | "
	 "extract(hour FROM at) {compare} 2 | at::date = day | x > -1 | r IS NOT NULL | "
	 "price {compare} {amount} | price * units >= -200 | price IN (1e30, 'NaN') | "
	 "lower(host) || flag = 'atrue'"},
	{"compare", "= | <> | < | >= | >"},
	{"not", " | NOT"},
	{"number", "1 | 2 | 0 | NULL::int"},
	{"name", "'a' | 'B' | ''"},
	{"moment", "timestamptz '2006-10-29 01:00+00' | timestamptz '2006-10-29 03:13+00' | "
			   "timestamptz '1970-01-01 00:00+00' | timestamptz 'infinity'"},
	{"amount", "-50 | 150 | 1e25 | 'NaN' | 1e-50 | 1e50"},
	{"key",
	 "sensor | sensor | host | upper(host) | mood | id | flag | units > 3 | day | 12 / sensor | "
	 "lower(host) || flag | (at AT TIME ZONE 'UTC')::date | sensor || host | {span} | {span}"},
	{"span",
	 "date_trunc('hour', at) | at::date | date_trunc('day', at, {zone}) | "
	 "date_trunc('day', ts AT TIME ZONE 'UTC' AT TIME ZONE {zone}) | date_trunc('day', ts) | "
	 "floor(extract(epoch FROM at) / 7200) * 7200 | floor(date_part('epoch', at) / 3600) | "
	 "date_bin('2 hours', at, '2000-01-01+00') | to_char(at, 'YYYY-MM-DD') | "
	 "extract(hour FROM at)"},
	{"calls", "exact_sum(x) {filter} | {call} {filter}, {calls} | {call} {filter}, exact_avg(r) | "
			  "trim_scale({extreme}(price) {filter}), {calls}"},
	{"filter", " |  |  | FILTER (WHERE {condition})"},
	{"call",
	 "count(*) | count(host) | count(price) | exact_stddev(x) | exact_sum(x * 2) | "
	 "exact_{extreme}(x, 'omit') | {extreme}(at) | {extreme}(r) | bool_or(flag) | sum(sensor) | "
	 "avg(big) | sum(price) | avg(price) | variance(price) | sum(price * units) | "
	 "exact_{extreme}(price) | exact_sum_state(price) | exact_stats_state(price) | "
	 "exact_sum_state(big)"},
	{"extreme", "min | max"},
	{0}};

static const Grammar grammar = {rules, NULL};

static struct
{
	long merged; /* queries that gave rows, some of them from summaries */
	long errors;
	long differences;
} tally;

/* The word "rows" and those, or else an empty text for an error that the data may cause */
static char *
outcome_of(PGconn *conn, const char *query, const char *execute, bool block_scan)
{
	PGresult *result;
	const char *code;
	char *text;

	db_run(conn, "DEALLOCATE ALL; SET treduce.enable_block_scan = %d; %s", block_scan, query);
	result = PQexec(conn, execute);
	code = PQresultErrorField(result, PG_DIAG_SQLSTATE);
	if (PQresultStatus(result) != PGRES_TUPLES_OK && (code == NULL || strncmp(code, "22", 2) != 0))
		die("%s;\n%s;\n%s", query, execute, PQerrorMessage(conn));
	text = code == NULL ? format_text("rows %s", PQgetvalue(result, 0, 0)) : format_text("%s", "");
	PQclear(result);
	return text;
}

static void
compare(PGconn *conn, long seed)
{
	char *settings = generate(&grammar, "{settings}");
	char *query = generate(&grammar, "{query}");
	char *execute = generate(&grammar, "{execute}");
	char *by_rows;
	char *by_summaries;

	db_run(conn, "%s", settings);
	by_rows = outcome_of(conn, query, execute, false);
	by_summaries = outcome_of(conn, query, execute, true);
	if (*by_summaries == '\0')
		tally.errors++;
	else
		tally.merged += number_after(db_value(conn, "EXPLAIN (ANALYZE, TIMING OFF) %s", execute),
									 "Summarized:") > 0;

	/* A range that one condition rules out raises no error in another. */
	if (*by_rows != '\0' && strcmp(by_rows, by_summaries) != 0)
	{
		tally.differences++;
		fprintf(stderr,
				"-- With DIFFERENTIAL_SEED=%ld:\n%s;\n%s;\n%s;\n%.600s\n-- but by rows:\n%.600s\n",
				seed, settings, query, execute, by_summaries, by_rows);
	}
	free(by_summaries);
	free(by_rows);
	free(execute);
	free(query);
	free(settings);
}

static void
run_generated(PGconn *conn, const char *text)
{
	char *script = generate(&grammar, text);

	db_run(conn, "%s", script);
	free(script);
}

static void
test_random_queries(void **state)
{
	PGconn *conn = db_create(NULL, "summary_queries");
	long count = number_from_environment("DIFFERENTIAL_GROUPED", DEFAULT_QUERIES);
	long seed = number_from_environment("DIFFERENTIAL_SEED", 1);

	db_use_workers(conn, 0);
	db_run(conn, "SET client_min_messages = warning; CREATE DOMAIN moment AS timestamp;"
				 "CREATE TYPE mood AS ENUM ('happy', 'calm', 'sad');"
				 "CREATE TABLE d (k, name, site) AS VALUES (1, 'a', 'north'), (2, 'B', 'north'),"
				 " (2, '', 'south'); ANALYZE d");
	for (long done = 0; done < count; seed++)
	{
		sample_seed(seed);
		db_run(conn, "SELECT setseed(%f)", drand48());
		run_generated(conn, "{table}");
		db_run(conn, "CHECKPOINT");
		db_run(conn, "VACUUM ANALYZE t");
		run_generated(conn, "{change}");
		assert_string_equal(
			db_value(conn, "SELECT wrong_ranges FROM exact_summary_check('summary')"), "0");
		for (int i = 0; i < QUERIES_PER_TABLE && done < count; i++, done++)
			compare(conn, seed);
	}
	PQfinish(conn);

	print_message("%ld queries, %ld differences. %ld merged summaries, and %ld gave an error.\n",
				  count, tally.differences, tally.merged, tally.errors);
	assert_int_equal(tally.differences, 0);
	assert_true(count < DEFAULT_QUERIES || tally.merged > count / 5);
}

int
main(void)
{
	const struct CMUnitTest tests[] = {cmocka_unit_test(test_random_queries)};

	return cmocka_run_group_tests(tests, NULL, NULL);
}

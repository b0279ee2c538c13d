/*
 * States lose nothing in a dump, in COPY, in TOAST or in a crash, and damaged
 * binary input is refused.
 */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "common/sample.h"
#include "common/server/shell.h"

#define SERVER "durable" /* of its own, since it is made to crash */
#define DATABASE "original"
#define BATCH_ROWS 64
#define BINARY_FORMAT 1

static char *port;
static char *file; /* a place where the server may write */
static PGconn *conn;
static char *expected; /* the contents of the view "computed" */

/* The bytes and the text of each state, and what the operators and aggregates make of it */
static const char *
contents(PGconn *database, const char *table)
{
	return db_rows(
		database,
		"SELECT batch, kind, treduce_state_send(state), state, treduce_state_hash(state),"
		" state + state, exact_value(state, 'count'),"
		" exact_merge(state) OVER (PARTITION BY kind ORDER BY batch)"
		" FROM %s ORDER BY batch, kind",
		table);
}

static void
create_states(void)
{
	db_run(conn, "CREATE TABLE raw (x float8, y float8, batch int)");
	sample_seed(0);
	for (SampleFamily family = SAMPLE_PRICES; family <= SAMPLE_SUBNORMAL; family++)
	{
		double *columns[] = {sample_create(family, &float8_range, BATCH_ROWS),
							 sample_create(family, &float8_range, BATCH_ROWS)};

		db_run(conn, "ALTER TABLE raw ALTER batch SET DEFAULT %d", (int) family);
		db_copy_doubles(conn, "raw (x, y)", columns, lengthof(columns), BATCH_ROWS);
		free(columns[0]);
		free(columns[1]);
	}

	db_run(
		conn,
		"INSERT INTO raw VALUES ('NaN', 1, -1), ('Infinity', '-Infinity', -2), (0.1, 2, -2),"
		" ('-0', '-0', -3), (NULL, NULL, -4),"
		" (1.7976931348623157e308, -5e-324, -5), (5e-324, -1.7976931348623157e308, -5);"
		"CREATE VIEW computed AS SELECT batch, kind, state"
		" FROM (SELECT batch, exact_sum_state(x) a, exact_stats_state(x) b,"
		"       exact_stats_state(y, x) c FROM raw GROUP BY batch) batches,"
		" LATERAL (VALUES ('sum', a), ('stats', b), ('pair', c), ('empty', a - a)) v (kind, state);"
		"CREATE TABLE states AS TABLE computed");
	expected = format_text("%s", contents(conn, "computed"));
}

/* Returns how many of the plain floats that were dumped beside the states have changed. */
static double
check_dump(const char *dump_options, int float_digits, const char *restore)
{
	double changed;
	PGconn *restored;

	db_run(conn, "DROP DATABASE IF EXISTS restored");
	db_run(conn, "CREATE DATABASE restored");
	shell("export PGPORT=%s; pg_dump %s --exclude-table-data=raw"
		  " --extra-float-digits=%d " DATABASE " | %s --dbname=restored",
		  port, dump_options, float_digits, restore);

	restored = db_connect(port, "restored");
	assert_string_equal(contents(restored, "states"), expected);
	changed = db_double(restored, "SELECT count(*) FROM rounded WHERE x <> 1 / 3::float8");
	PQfinish(restored);
	return changed;
}

static void
test_dump_and_restore(void **state)
{
	static const char psql[] = "psql --no-psqlrc --output=/dev/null --set=ON_ERROR_STOP=1";
	static const struct
	{
		const char *options;
		int float_digits;
		const char *restore;
	} dumps[] = {
		{"--format=plain", -15, psql},
		{"--format=plain", 3, psql},
		{"--inserts", 0, psql},
		{"--format=custom", -3, "pg_restore --exit-on-error"},
		{"--format=custom", 1, "pg_restore --exit-on-error"},
	};

	db_run(conn, "CREATE TABLE rounded AS SELECT 1 / 3::float8 AS x");
	for (size_t i = 0; i < lengthof(dumps); i++)
		assert_int_equal(check_dump(dumps[i].options, dumps[i].float_digits, dumps[i].restore),
						 dumps[i].float_digits < 1);
}

static void
test_copy(void **state)
{
	const char *format = *state;

	db_run(conn,
		   "CREATE TABLE copied (LIKE states);"
		   "COPY states TO '%s' (FORMAT %s); COPY copied FROM '%s' (FORMAT %s)",
		   file, format, file, format);
	assert_string_equal(contents(conn, "copied"), expected);
	db_run(conn, "DROP TABLE copied");
}

/* The padding makes every row so long that the server shrinks or moves its state. */
static void
check_toast(const char *storage, const char *proof)
{
	db_run(conn,
		   "CREATE TABLE toasted (LIKE states, padding text);"
		   "ALTER TABLE toasted ALTER padding SET STORAGE PLAIN, ALTER state SET STORAGE %s;"
		   "INSERT INTO toasted SELECT *, repeat('x', 3000) FROM computed",
		   storage);
	assert_string_equal(db_value(conn, "SELECT %s FROM toasted", proof), "t");
	assert_string_equal(contents(conn, "toasted"), expected);
	assert_string_equal(db_value(conn,
								 "SELECT count(*) FROM toasted JOIN computed USING (batch, kind)"
								 " WHERE toasted.state IS DISTINCT FROM computed.state"),
						"0");
	db_run(conn, "DROP TABLE toasted");
}

#define COMPRESSED "bool_or(pg_column_compression(state) IS NOT NULL)"
#define OUT_OF_LINE                                                                                \
	"(SELECT pg_relation_size(reltoastrelid) > 0 FROM pg_class WHERE relname = 'toasted')"

static void
test_toast(void **state)
{
	check_toast("MAIN", COMPRESSED " AND NOT " OUT_OF_LINE);
	check_toast("EXTERNAL", "NOT " COMPRESSED " AND " OUT_OF_LINE);
	check_toast("EXTENDED", COMPRESSED " AND " OUT_OF_LINE);
}

static void
test_crash(void **state)
{
	db_run(conn, "CREATE UNLOGGED TABLE witness AS SELECT 1");
	db_run(conn, "CHECKPOINT");
	db_run(conn, "CREATE TABLE logged AS SELECT batch, kind, state + state AS state FROM computed");
	db_run(conn, "BEGIN; UPDATE logged l SET state = l.state - c.state FROM computed c"
				 " WHERE (l.batch, l.kind) = (c.batch, c.kind); COMMIT");

	/* Recovery will replay this too, but it never commits. */
	db_run(conn, "BEGIN; UPDATE logged SET state = state + state; SELECT pg_switch_wal()");

	shell("server stop " SERVER " immediate && server start " SERVER);
	PQfinish(conn);
	conn = db_connect(port, DATABASE);

	/* Only crash recovery empties an unlogged table. */
	assert_string_equal(db_value(conn, "SELECT count(*) FROM witness"), "0");
	assert_string_equal(contents(conn, "logged"), expected);
	assert_string_equal(contents(conn, "states"), expected);
}

/* Offers some bytes as a state, in a binary COPY and as a binary parameter. */
static void
check_binary_input(const char *expression, const char *sqlstate)
{
	char *query = format_text("SELECT %s FROM valid", expression);
	PGresult *bytes = PQexecParams(conn, query, 0, NULL, NULL, NULL, NULL, BINARY_FORMAT);

	assert_true(PQntuples(bytes) > 0);
	for (int row = 0; row < PQntuples(bytes); row++)
	{
		PGresult *result = PQexecParams(
			conn, "SELECT $1::exact_state", 1, NULL, (const char *[]){PQgetvalue(bytes, row, 0)},
			(int[]){PQgetlength(bytes, row, 0)}, (int[]){BINARY_FORMAT}, 0);
		const char *code = PQresultErrorField(result, PG_DIAG_SQLSTATE);

		assert_string_equal(code != NULL ? code : "00000", sqlstate);
		PQclear(result);
	}

	db_run(conn, "COPY (%s) TO '%s' (FORMAT binary)", query, file);
	assert_string_equal(db_sqlstate(conn, "COPY received FROM '%s' (FORMAT binary)", file),
						sqlstate);
	PQclear(bytes);
	free(query);
}

static void
test_damaged_binary(void **state)
{
	static const char *const damages[] = {
		"set_byte(bytes, 0, 0)", /* the version */
		"set_byte(bytes, 0, 99)",
		"set_byte(bytes, 1, 99)", /* the kind */
		"bytes || '\\x00'",
		"bytes || bytes",
		"substr(bytes, 1, 2) || decode(repeat('ff', 5000), 'hex')",
		"substr(bytes, 1, length(bytes) - 1)",
		"substr(bytes, 1, generate_series(0, least(length(bytes) - 1, 40)))",
	};

	db_run(conn, "CREATE TABLE received (state exact_state); CREATE TABLE valid AS"
				 " SELECT treduce_state_send(state) AS bytes FROM states WHERE state IS NOT NULL");
	for (size_t i = 0; i < lengthof(damages); i++)
		check_binary_input(damages[i], "22P03");
	check_binary_input("bytes", "00000");
}

int
main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(test_dump_and_restore),
		{"binary COPY", test_copy, .initial_state = "binary"},
		{"CSV COPY", test_copy, .initial_state = "csv"},
		cmocka_unit_test(test_toast),
		cmocka_unit_test(test_damaged_binary),
		cmocka_unit_test(test_crash),
	};
	int failures;

	shell("server create " SERVER " && server start " SERVER);
	port = format_text("%s", shell("server port " SERVER));
	conn = db_create(port, DATABASE);
	file = format_text("%s/" SERVER ".copy", PQhost(conn));
	create_states();
	failures = cmocka_run_group_tests(tests, NULL, NULL);
	PQfinish(conn);
	shell("server stop " SERVER " immediate");
	return failures;
}

/* The tables on which the cases run, and the check of one case. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "common/server/shards.h"
#include "shard_cases.h"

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
	"CREATE DOMAIN letter AS varchar(1)";

static const char *const schemas[] = {"local", "parted", "single"};

static PGconn *conn;

/* Without it, the collation "nocase" is merely another than the default. */
static bool has_icu;

void
skip_without_icu(void)
{
	if (has_icu)
		return;
	print_message("skipped: this server has no ICU\n");
	skip();
}

void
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

void
check_everywhere(const Case *c)
{
	for (size_t i = 0; i < lengthof(schemas); i++)
		check_case(c, schemas[i]);
}

int
end_transaction(void **state)
{
	if (PQtransactionStatus(conn) != PQTRANS_IDLE)
		db_run(conn, "ROLLBACK");
	return 0;
}

PGconn *
create_cases_database(const char *name)
{
	conn = db_create(NULL, name);
	create_loopback_server(conn);
	has_icu =
		strcmp(db_value(conn, "SELECT to_regcollation('\"und-x-icu\"') IS NOT NULL"), "t") == 0;
	db_run(conn,
		   "CREATE SCHEMA local; CREATE SCHEMA parted; CREATE SCHEMA single; LOAD 'treduce';"
		   "CREATE COLLATION nocase (%s); %s",
		   has_icu ? "provider = icu, locale = 'und-u-ks-level2', deterministic = false"
				   : "locale = 'POSIX'",
		   tables);
	db_run(conn, "IMPORT FOREIGN SCHEMA local FROM SERVER loopback INTO single");
	return conn;
}

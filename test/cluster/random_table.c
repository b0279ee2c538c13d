/* Random tables for the differential test. */
#include <stdio.h>

#include "random_table.h"

typedef struct Column
{
	const char *name;
	const char *type;
	const char *ordinary; /* an expression */
	const char *special;  /* the elements of an array */
} Column;

#define SPECIAL_FLOATS "NaN, Infinity, -Infinity, 0, -0, "
#define SPECIAL_TIMES "infinity, -infinity, 4000-01-01 BC, 2020-03-08 02:30, 294276-12-31"
#define SOME_TIME                                                                                  \
	"timestamp '2020-01-01' + floor(random() * 400) * interval '6 hours' + floor(random() ^ 4 * "  \
	"360) * interval '1 min'"
#define SOME_TEXT "repeat(chr(97 + (random() * 4)::int), (random() ^ 6 * 200)::int + 1)"
#define LONG_TEXT "' || repeat('compressed', 500) || ', ' || noise() || '"

/* The first is the partition key, so it is never added late. */
static const Column columns[] = {
	{"k", "int", "floor(random() * 9)", "-1, 100"},
	{"x", "float8", "(random() - 0.3) * 1000", SPECIAL_FLOATS "1.7e308, -1e308, 5e-324, 1e-200"},
	{"y", "float8", "ceil(random() * 10) / 100", SPECIAL_FLOATS "1e200, 1e-308"},
	{"z", "measure", "(random() - 0.5) * 2 ^ (random() * 160 - 80)", SPECIAL_FLOATS "1e154"},
	{"r", "real", "random() * 20 - 5", SPECIAL_FLOATS "3e38, -3e38, 1e-45, 1e-25"},
	{"w", "weight", "ceil(random() * 40) / 8", SPECIAL_FLOATS "1e20"},
	{"s", "smallint", "floor(random() * 60) * 2 - 41", "0, -1, 32767, -32768"},
	{"i", "int", "floor(random() * 900) * 2 - 601", "0, -1, 2147483647, -2147483648"},
	{"q", "quantity", "ceil(random() * 30)", "0, -1, 2147483647"},
	{"b", "bigint", "(random() - 0.5) * 1e9",
	 "0, -1, 9007199254740993, 9223372036854775807, -9223372036854775808"},
	{"day", "date", SOME_TIME, "infinity, -infinity, 4000-01-01 BC, 5874897-12-31"},
	{"ts", "timestamp", SOME_TIME, SPECIAL_TIMES},
	{"tz", "timestamptz", SOME_TIME, SPECIAL_TIMES},
	{"flag", "boolean", "random() < 0.6", "true, false"},
	{"note", "text", SOME_TEXT, "\"\", a, " LONG_TEXT},
	{"code", "varchar(3)", "chr(97 + (random() * 2)::int)", "\"\", abc"},
	{"padded", "char(3)", "chr(97 + (random() * 2)::int)", "\"\", \"a b\", A"},
	{"mood", "mood", "(enum_range(NULL::mood))[1 + random()]", "sad"},
	{"state", "exact_state",
	 "coalesce(NULL::exact_state + nullif(floor(random() * 1.02), 0)::numeric * 0.1, "
	 "NULL::exact_state + random())",
	 "\"(v1 sum count=1 nan=1 sum=0)\""},
	{"num", "numeric", "round((random() * 3)::int, (random() * 2)::int)",
	 "NaN, 1e100, Infinity, -1e-40"},
	{"cost", "numeric(20, 2)", "(random() - 0.3) * 10 ^ (random() ^ 3 * 17)",
	 "NaN, 0, 92233720368547758.07, -92233720368547758.08, 184467440737095516.16"},
	{"rate", "numeric", "round((random() - 0.2)::numeric, (random() ^ 4 * 24)::int)",
	 "0.000, 9223372036.854775808, -0.99999999999999999999999999999999999999, 1e-39, "
	 "85070591730234615865843651857942052864, -170141183460469231731687303715884105728"},
	{"span", "interval", "(random() * 3)::int * interval '12 hours'", "1 day, 30 days, 1 month"},
	{"id", "uuid", "md5((random() * 40)::int::text)", "00000000000000000000000000000000"},
	{"o", "oid", "(random() * 5)::int", "4294967295, 2147483648"},
	{"letter", "\"char\"", "chr(97 + (random() * 4)::int)", "z"},
	{"label", "name", "chr(97 + (random() * 4)::int)", "\"\""},
	{"clock", "timetz", "'10:00+02'", "09:00+01, 24:00+00"},
	{"hour", "time", "'10:00'", "00:00, 24:00"},
	{"mac", "macaddr", "'08:00:2b:01:02:03'", "ff:ff:ff:ff:ff:ff"},
	{"cash", "money", "(random() * 3)::int", "-1"},
	{"place", "point", "point(random(), 1)", "\"(0,0)\""},
};

#define COLUMN_COUNT lengthof(columns)

static const char preamble[] =
	"DROP SCHEMA IF EXISTS random CASCADE; CREATE SCHEMA random; SET search_path = random, "
	"public;\n"
	"CREATE DOMAIN measure AS float8; CREATE DOMAIN weight AS real; CREATE DOMAIN quantity AS "
	"int;\n"
	"CREATE TYPE mood AS ENUM ('happy', 'calm', 'sad');\n"
	"CREATE FUNCTION noise() RETURNS text IMMUTABLE"
	" RETURN (SELECT string_agg(md5(n::text), '') FROM generate_series(1, 90) n);\n"
	"CREATE FUNCTION any_of(anyarray) RETURNS anyelement LANGUAGE sql"
	" AS 'SELECT $1[1 + floor(random() * cardinality($1))]';\n";

/*
 * What t is joined to: d has some keys twice and lacks others, and e has each once.  f outgrows the
 * least work_mem, though the planner is told that it is small.
 */
static const char dimensions[] =
	"CREATE TABLE d AS SELECT nullif(floor(random() * 9)::int, 8) dk, size,"
	" any_of('{north, south, a, NULL}'::text[]) area, any_of('{a, b, NULL}'::varchar[]) dcode,"
	" round((random() * 3)::int, 1) dnum FROM generate_series(0, 7) size;\n"
	"CREATE TABLE e (ek int PRIMARY KEY, kind text);\n"
	"INSERT INTO e SELECT ek, ek % 3 FROM generate_series(0, 20) ek WHERE random() < 0.7;\n"
	"CREATE TABLE f WITH (autovacuum_enabled = off) AS SELECT n % 2500 - 700 fi,"
	" (n % 1900 - 600)::text fname FROM generate_series(1, 4000) n;\n"
	"ANALYZE d, e, f; UPDATE pg_class SET reltuples = 300 WHERE oid = 'f'::regclass;\n";

/* The planner would often decline the node for so few rows, so it is told of many more. */
static const char overstate_rows[] =
	"UPDATE pg_class SET relpages = 1, reltuples = 100000"
	" WHERE relnamespace = 'random'::regnamespace AND relkind = 'r' AND relname !~ '^[def]$'";

typedef enum Family
{
	ONE_TABLE,
	PARTITIONS,
	INHERITANCE
} Family;

/* What stays the same for a table and its children */
typedef struct Design
{
	FILE *script;
	const Column *doomed; /* the type of the column that is dropped */
	bool present[COLUMN_COUNT];
	double null_share[COLUMN_COUNT];
	double special_share[COLUMN_COUNT];
} Design;

/* With the columns that are present, and one that is to be dropped, in a new order */
static void
create_table(const Design *design, const char *name, const char *options)
{
	size_t order[COLUMN_COUNT] = {0};

	for (size_t i = 0; i < COLUMN_COUNT; i++)
	{
		int other = random_below(i + 1);

		order[i] = order[other];
		order[other] = i;
	}

	fprintf(design->script, "CREATE TABLE %s (", name);
	for (size_t i = 0, listed = 0; i < COLUMN_COUNT; i++)
	{
		const Column *column = &columns[order[i]];

		if (design->present[order[i]])
			fprintf(design->script, "%s%s %s", listed++ > 0 ? ", " : "", column->name,
					column->type);
		if (column == &columns[0])
			fprintf(design->script, ", doomed %s DEFAULT (%s)::%s", design->doomed->type,
					design->doomed->ordinary, design->doomed->type);
	}
	fprintf(design->script, ") %s;\n", options);
}

static void
insert_rows(const Design *design, const char *table)
{
	static const int most_rows[] = {1, 30, 300, 300, 1000};

	fprintf(design->script, "INSERT INTO %s (k", table);
	for (size_t i = 1; i < COLUMN_COUNT; i++)
		if (design->present[i])
			fprintf(design->script, ", %s", columns[i].name);
	fputs(") SELECT", design->script);
	for (size_t i = 0; i < COLUMN_COUNT; i++)
		if (design->present[i])
			fprintf(design->script,
					"%s\n CASE WHEN random() < %g THEN NULL WHEN random() < %g"
					" THEN any_of(('{%s}')::%s[])::%s ELSE (%s)::%s END",
					i > 0 ? "," : "", design->null_share[i], design->special_share[i],
					columns[i].special, columns[i].type, columns[i].type, columns[i].ordinary,
					columns[i].type);
	fprintf(design->script, " FROM generate_series(1, %d);\n",
			random_below(RANDOM_ELEMENT(most_rows)));
}

static void
create_family(const Design *design, Family family)
{
	create_table(design, "t", family == PARTITIONS ? "PARTITION BY RANGE (k)" : "");
	if (family == PARTITIONS)
	{
		create_table(design, "low", "");
		create_table(design, "high", "PARTITION BY HASH (k)");
		create_table(design, "even", "");
		fputs("ALTER TABLE t ATTACH PARTITION low FOR VALUES FROM (0) TO (3);\n"
			  "ALTER TABLE t ATTACH PARTITION high FOR VALUES FROM (3) TO (8);\n"
			  "ALTER TABLE high ATTACH PARTITION even FOR VALUES WITH (MODULUS 2, REMAINDER 0);\n"
			  "CREATE TABLE odd PARTITION OF high FOR VALUES WITH (MODULUS 2, REMAINDER 1);\n"
			  "CREATE TABLE rest PARTITION OF t DEFAULT;\n",
			  design->script);
	}
	else if (family == INHERITANCE)
	{
		create_table(design, "heir", "");
		fputs("ALTER TABLE heir INHERIT t, ADD own text DEFAULT 'own';\n", design->script);
		insert_rows(design, "heir");
	}
}

/* Rows written before this lack the late columns, and still hold the dropped one. */
static void
alter_table(Design *design)
{
	fputs("ALTER TABLE t DROP doomed;\n", design->script);
	for (size_t i = 0; i < COLUMN_COUNT; i++)
		if (!design->present[i])
		{
			const Column *column = &columns[i];

			/* The default is NULL where the subscript is out of range. */
			fprintf(design->script, "ALTER TABLE t ADD %s %s DEFAULT (('{%s}')::%s[])[%d];\n",
					column->name, column->type, column->special, column->type, random_below(8));
			design->present[i] = true;
		}
}

char *
random_table_script(void)
{
	static const double null_shares[] = {0, 0, 0, 0.002, 0.1, 0.5};
	static const double special_shares[] = {0, 0, 0.002, 0.02, 0.3};
	static const Family families[] = {ONE_TABLE, ONE_TABLE, ONE_TABLE, PARTITIONS, INHERITANCE};
	bool has_nulls = random_below(4) > 0;
	bool has_specials = random_below(4) > 0;
	Design design = {.doomed = &RANDOM_ELEMENT(columns)};
	char *script;
	size_t length;

	design.script = open_memstream(&script, &length);
	if (design.script == NULL)
		die("out of memory");
	for (size_t i = 0; i < COLUMN_COUNT; i++)
	{
		design.present[i] = i == 0 || random_below(8) > 0;
		design.null_share[i] = has_nulls ? RANDOM_ELEMENT(null_shares) : 0;
		design.special_share[i] = has_specials ? RANDOM_ELEMENT(special_shares) : 0;
	}

	fprintf(design.script, "%sSELECT setseed(%f);\n", preamble, drand48());
	create_family(&design, RANDOM_ELEMENT(families));
	insert_rows(&design, "t");
	alter_table(&design);
	insert_rows(&design, "t");
	if (random_below(2) == 0)
		fputs("DELETE FROM t WHERE random() < 0.2; UPDATE t SET x = -x WHERE random() < 0.2;\n",
			  design.script);

	if (random_below(2) == 0)
		fputs("CREATE INDEX ON t (i); CREATE INDEX ON t (k, x); CREATE INDEX ON t (q);"
			  "CREATE INDEX ON t (tz); CREATE INDEX ON t (code); CREATE INDEX ON t USING brin "
			  "(ts);\n",
			  design.script);

	fputs(random_below(5) == 0 ? "ANALYZE t" : overstate_rows, design.script);
	fprintf(design.script, ";\n%s", dimensions);
	fclose(design.script);
	return script;
}

void
add_random_summaries(PGconn *conn)
{
	static const char *const orders[] = {"k", "k, i", "x", "r", "q", "day", "ts", "tz", "tz"};

	db_run(
		conn,
		"DO $$ DECLARE leaf name; BEGIN FOR leaf IN SELECT relname FROM pg_class"
		"  WHERE relnamespace = 'random'::regnamespace AND relkind = 'r' AND relname !~ '^[def]$'"
		" LOOP EXECUTE format('CREATE INDEX sorted ON %%1$I (%s); CLUSTER %%1$I USING sorted;"
		"  DROP INDEX sorted; CREATE INDEX ON %%1$I USING exact_summary"
		"  (k, x exact_stats_ops, y, z, r exact_stats_ops, w, s, i, q, b, day, ts, tz)"
		"  WITH (pages_per_range = %d)', leaf); END LOOP; END $$",
		RANDOM_ELEMENT(orders), 1 + random_below(3));
	db_run(conn, "VACUUM t%s",
		   db_double(conn, "SELECT count(to_regclass('heir'))") > 0 ? ", heir" : "");
	db_run(conn, "UPDATE t SET x = -x WHERE random() < 0.004; %s", overstate_rows);
}

/* The planner inlines all but the last, and so leaves the casts of their arguments on their own. */
static const char shard_functions[] =
	"CREATE FUNCTION ratio(a float8, b float8) RETURNS float8 IMMUTABLE RETURN a / b;"
	"CREATE FUNCTION square(a float8) RETURNS float8 IMMUTABLE RETURN a * a;"
	"CREATE FUNCTION twice(a bigint) RETURNS bigint IMMUTABLE RETURN a + a;"
	"CREATE FUNCTION third(a numeric) RETURNS numeric IMMUTABLE RETURN a / 3;"
	"CREATE FUNCTION cents(a numeric) RETURNS numeric IMMUTABLE RETURN round(a / 8, 2);"
	"CREATE FUNCTION widened(a text) RETURNS text IMMUTABLE RETURN a;"
	"CREATE FUNCTION moment(a timestamp) RETURNS timestamp IMMUTABLE RETURN a;"
	"CREATE FUNCTION shown(r record) RETURNS text STABLE LANGUAGE plpgsql"
	" SET extra_float_digits = 1 AS 'BEGIN RETURN r::text; END'";

#define ON_SHARD(view) " SERVER loopback OPTIONS (schema_name 'random', table_name '" view "');"

void
add_random_shards(PGconn *conn)
{
	static const char *const layouts[] = {
		"IMPORT FOREIGN SCHEMA random LIMIT TO (t) FROM SERVER loopback INTO sharded;",

		"CREATE TABLE sharded.t (LIKE random.t) PARTITION BY RANGE (k);"
		"CREATE FOREIGN TABLE sharded.a PARTITION OF sharded.t FOR VALUES FROM (0) TO (3)" ON_SHARD(
			"first_rows") "CREATE FOREIGN TABLE sharded.b PARTITION OF sharded.t FOR VALUES FROM "
						  "(3) TO (7)" ON_SHARD("next_rows") "CREATE TABLE sharded.c PARTITION OF "
															 "sharded.t DEFAULT;"
															 "INSERT INTO sharded.c SELECT * FROM "
															 "random.t WHERE (k BETWEEN 0 AND 6) "
															 "IS NOT TRUE;",

		"CREATE TABLE sharded.t (LIKE random.t);"
		"CREATE FOREIGN TABLE sharded.a () INHERITS (sharded.t)" ON_SHARD("t")};

	/* The shard has a session of its own, which sees only what is committed. */
	db_run(conn,
		   "DROP SCHEMA IF EXISTS sharded CASCADE; CREATE SCHEMA sharded; %s;"
		   "CREATE VIEW first_rows AS SELECT * FROM t WHERE k BETWEEN 0 AND 2;"
		   "CREATE VIEW next_rows AS SELECT * FROM t WHERE k BETWEEN 3 AND 6",
		   shard_functions);
	db_run(conn, "%s", RANDOM_ELEMENT(layouts));
}

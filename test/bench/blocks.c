/* ExactBlockAgg on reports: against the built-ins, and on its worst shapes against no node. */
#include <stdlib.h>

#include "bench.h"

#define WORST_RATIO 1.15
#define WORST_ON_PARTITIONS 1.2

/* prefix is "exact_" for ours, and empty for the built-ins. */
#define AGAINST_BUILTINS(name, query, most)                                                        \
	{                                                                                              \
		name, query("exact_"), query(""), .target = (most), .block_scan = true                     \
	}

#define Q6(prefix)                                                                                 \
	"SELECT " prefix "sum(x * y) FROM sales"                                                       \
	" WHERE day >= '2021-01-01' AND day < '2022-01-01' AND y BETWEEN 0.05 AND 0.07"
#define Q1(prefix)                                                                                 \
	"SELECT status, store % 2, " prefix "sum(x), " prefix "sum(x * (1 - y)), " prefix              \
	"sum(x * (1 - y) * (1 + y)), " prefix "avg(x), " prefix "avg(y), count(*)"                     \
	" FROM sales WHERE day <= '2026-09-02' GROUP BY 1, 2"
#define BY_STORE(prefix) GROUPED(prefix "sum(x)", "store")
#define BY_CUSTOMER(prefix) GROUPED(prefix "sum(x)", "customer")
#define CORR(prefix) "SELECT " prefix "corr(y, x) FROM sales"

static const Case report_cases[] = {
	AGAINST_BUILTINS("filtered, as TPC-H Q6", Q6, 0.33),
	AGAINST_BUILTINS("grouped, as TPC-H Q1", Q1, 0.2),
	AGAINST_BUILTINS("100 groups", BY_STORE, 0.25),
	AGAINST_BUILTINS("groups of 10", BY_CUSTOMER, 0.7),
	AGAINST_BUILTINS("corr", CORR, 0.33),

	/* No query can be faster than one that drops each row at its first column. */
	{"walking the pages, over sum", "SELECT exact_sum(x) FROM sales WHERE id IS NULL",
	 "SELECT sum(x) FROM sales", .block_scan = true},
};

typedef struct Shape
{
	const char *name;
	const char *work_mem;
	const char *query;
} Shape;

#define UNMEASURED(key)                                                                            \
	"SELECT max(s) FROM (SELECT exact_sum(x) s FROM unmeasured GROUP BY " key ") q"

#define RESCANNED(grouping)                                                                        \
	"SELECT sum((SELECT max(s) FROM (SELECT exact_sum(x) s FROM tiny WHERE id <> i " grouping      \
	") q))"                                                                                        \
	" FROM generate_series(1, 100000) i"

static const Shape unfavourable_shapes[] = {
	{"groups of 10 in 1MB", "1MB", GROUPED("exact_sum(x)", "customer")},
	{"unforeseen unique keys in 1GB", "1GB", UNMEASURED("id")},
	{"unforeseen unique keys in 4MB", "4MB", UNMEASURED("id")},
	{"unforeseen groups of 10 in 1MB", "1MB", UNMEASURED("customer")},
	{"unforeseen unique texts in 4MB", "4MB", UNMEASURED("code")},
	{"unforeseen unique floats in 4MB", "4MB", UNMEASURED("x")},
	{"unforeseen unique numerics in 4MB", "4MB", UNMEASURED("id::numeric")},
	{"date_trunc as the key", "4MB", GROUPED("exact_sum(x)", "date_trunc('month', day)")},
	{"executor's condition", "4MB", "SELECT exact_sum(x * y) FROM sales WHERE sqrt(y * store) < 2"},
	{"executor's arguments", "4MB",
	 "SELECT exact_sum(sqrt(y * store)), exact_sum(x ^ store) FROM sales WHERE store < 50"},
	{"last of 400 columns", "4MB", "SELECT exact_sum(x) FROM wide"},
	{"last of 400 columns, filtered", "4MB", "SELECT exact_sum(x) FROM wide WHERE last > 9"},
	{"rescans of 10 rows", "4MB", RESCANNED("")},
	{"rescans of 10 rows in groups", "4MB", RESCANNED("GROUP BY store % 7")},
};

typedef struct Subject
{
	PGconn *conn;
	const char *query;
} Subject;

static double
time_with_setting(const Subject *subject, bool block_scan)
{
	return time_query_after(subject->conn,
							block_scan ? "SET treduce.enable_block_scan = on"
									   : "SET treduce.enable_block_scan = off",
							subject->query);
}

static double
time_on(const void *subject)
{
	return time_with_setting(subject, true);
}

static double
time_off(const void *subject)
{
	return time_with_setting(subject, false);
}

/* The planner may decline the node here, and the name then says so. */
static void
compare_on_and_off(PGconn *conn, const Shape *shape, double target)
{
	bool used;
	char *name;

	use_default_settings(conn);
	db_run(conn, "SET work_mem = '%s'", shape->work_mem);
	db_use_workers(conn, 0);
	used = plan_contains(db_value(conn, "EXPLAIN %s", shape->query), "ExactBlockAgg");
	name = format_text("%s, %s", shape->name, used ? "on over off" : "declined");
	report(name, compare_timers(time_on, time_off, &(Subject){conn, shape->query}, true), target);
	free(name);
}

/* Of the first table, the planner has no statistics, and expects 200 groups of any key. */
static void
create_tables(PGconn *conn, long rows)
{
	db_run(conn,
		   "CREATE UNLOGGED TABLE unmeasured WITH (autovacuum_enabled = off) AS"
		   " SELECT id, customer, x, md5(id::text) AS code FROM sales WHERE id <= %ld",
		   rows / 4);
	db_run(conn, "VACUUM FREEZE unmeasured");

	db_run(conn,
		   "CREATE TABLE tiny WITH (autovacuum_enabled = off) AS SELECT * FROM sales LIMIT 10");
	db_run(conn,
		   "CREATE UNLOGGED TABLE wide AS SELECT %s, store AS last, x FROM sales WHERE id <= %ld",
		   db_value(conn,
					"SELECT string_agg(format('status s%%1$s, nullif(store, 7) n%%1$s', i), ', ')"
					" FROM generate_series(1, 199) i"),
		   rows / 50);
	cache_table(conn, "wide");
}

/* The executor hashes a constant list once, however often its scan starts again. */
static void
compare_on_long_list(PGconn *conn)
{
	char *query =
		format_text("SELECT sum((SELECT exact_sum(x) FROM listed WHERE id IN (%s) AND store <> i))"
					" FROM generate_series(1, 1000) i",
					db_value(conn, "SELECT string_agg((hashint4(n) %% 50000)::text, ', ')"
								   " FROM generate_series(1, 10000) n"));

	db_run(conn, "CREATE TABLE listed AS SELECT * FROM sales LIMIT 1200; ANALYZE listed");
	compare_on_and_off(conn, &(Shape){"rescans with a list of 10,000", "4MB", query}, WORST_RATIO);
	db_run(conn, "DROP TABLE listed");
	free(query);
}

/* Fifty calls over 300 partitions */
static void
compare_on_partitions(PGconn *conn, long rows_each)
{
	char *name = format_text("300 partitions of %ld rows", rows_each);
	char *query = format_text(
		"SELECT %s FROM parted",
		db_value(conn, "SELECT string_agg(format('exact_sum(x * y) FILTER (WHERE store > %%s)', i),"
					   " ', ') FROM generate_series(1, 50) i"));

	db_run(conn, "CREATE TABLE parted (part int, store int, x float8, y float8)"
				 " PARTITION BY LIST (part)");
	for (int i = 0; i < 300; i++)
		db_run(conn, "CREATE UNLOGGED TABLE part_%1$d PARTITION OF parted FOR VALUES IN (%1$d)", i);
	db_run(conn,
		   "INSERT INTO parted SELECT i %% 300, 100 * random(), random(), random()"
		   " FROM generate_series(1, 300 * %ld) i",
		   rows_each);
	db_run(conn, "VACUUM (FREEZE, ANALYZE) parted");

	compare_on_and_off(conn, &(Shape){name, "4MB", query}, WORST_ON_PARTITIONS);
	db_run(conn, "DROP TABLE parted");
	free(name);
	free(query);
}

void
bench_blocks(PGconn *conn, long rows)
{
	need_sales(conn, rows);
	run_cases(conn, report_cases, lengthof(report_cases));

	create_tables(conn, rows);
	for (size_t i = 0; i < lengthof(unfavourable_shapes); i++)
		compare_on_and_off(conn, &unfavourable_shapes[i], WORST_RATIO);
	compare_on_long_list(conn);
	db_run(conn, "DROP TABLE unmeasured, tiny, wide");

	for (long rows_each = 1; rows_each <= rows / 1000; rows_each *= 100)
		compare_on_partitions(conn, rows_each);
}

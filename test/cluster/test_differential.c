/*
 * Random queries on random tables give the same rows, or an error, with
 * ExactBlockAgg and without it.  So they do on postgres_fdw shards and on a local table.
 *
 *   DIFFERENTIAL_QUERIES  how many to run on local tables
 *   DIFFERENTIAL_JOINS    1 to have a join in each of those
 *   DIFFERENTIAL_SHARDED  how many on shards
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
#include "common/server/shards.h"
#include "random_query.h"
#include "random_table.h"

#define DEFAULT_QUERIES 800
#define DEFAULT_SHARDED 600
#define QUERIES_PER_TABLE 40
#define QUERIES_PER_JIT 200

typedef struct Trial
{
	long seed;
	char *settings;
	char *query;
	char *execute;
} Trial;

typedef struct Outcome
{
	char *plan; /* empty if planning failed */
	char *text; /* the rows, or the error code */
	bool failed;
} Outcome;

static struct
{
	long queries;
	long with_node;
	long parallel; /* this and the rest count only queries with the node */
	long appended;
	long joined; /* in the node */
	long indexed;
	long bitmaps;
	long presorted;
	long summarized; /* had a summary index in the plan */
	long with_rows;
	long errors;
	long differences;
	long failed_in_summary; /* and not without the index */
	long sent;				/* of the queries on shards, those that a shard aggregated */
} tally;

static void
print_trial(const Trial *trial)
{
	fprintf(stderr, "-- On the table of DIFFERENTIAL_SEED=%ld:\n%s;\n%s;\n%s;\n", trial->seed,
			trial->settings, trial->query, trial->execute);
}

/* The data may cause errors, of class 22.  Any other is a fault of the node or of the grammar. */
static Outcome
run(PGconn *conn, const Trial *trial, bool block_scan)
{
	Outcome outcome;
	PGresult *result;
	const char *code;

	db_run(conn, "DEALLOCATE ALL; SET treduce.enable_block_scan = %d; %s", block_scan,
		   trial->query);
	result = PQexec(conn, trial->execute);
	code = PQresultErrorField(result, PG_DIAG_SQLSTATE);
	outcome.failed = PQresultStatus(result) != PGRES_TUPLES_OK;
	if (outcome.failed && (code == NULL || strncmp(code, "22", 2) != 0))
	{
		print_trial(trial);
		die("%s", PQerrorMessage(conn));
	}
	outcome.text = format_text("%s", outcome.failed ? code : PQgetvalue(result, 0, 0));
	PQclear(result);

	if (outcome.failed && strcmp(db_sqlstate(conn, "EXPLAIN %s", trial->execute), "00000") != 0)
		outcome.plan = format_text("%s", "");
	else
		outcome.plan = format_text("%s", db_value(conn, "EXPLAIN (COSTS OFF) %s", trial->execute));
	return outcome;
}

/* A Gather runs subqueries for its workers, even those that no row will need. */
static bool
may_have_failed_early(const Outcome *outcome)
{
	return outcome->failed && plan_contains(outcome->plan, "InitPlan") &&
		   plan_contains(outcome->plan, "Gather");
}

static bool
agree(const Outcome *on, const Outcome *off)
{
	if (strcmp(on->text, off->text) == 0)
		return true;

	/* Of several errors any may be raised, and the rows that an index passes over raise none. */
	if (off->failed && (on->failed || plan_contains(on->plan, "Index")))
		return true;
	return may_have_failed_early(on) || may_have_failed_early(off);
}

static void
report_difference(const Trial *trial, const Outcome *on, const Outcome *off)
{
	tally.differences++;
	print_trial(trial);
	fprintf(stderr, "-- With our plans:\n%s\n%.500s\n-- Without:\n%s\n%.500s\n\n", on->plan,
			on->text, off->plan, off->text);
}

static void
free_outcome(Outcome *outcome)
{
	free(outcome->plan);
	free(outcome->text);
}

/*
 * As a B-tree does, a summary index evaluates the value that a column is compared with before any
 * row has passed the other conditions.  That is rare, and the node alone must still agree.
 */
static bool
fails_only_in_summary(PGconn *conn, const Trial *trial, const Outcome *on, const Outcome *off)
{
	Outcome unsummarized;
	bool agrees;

	if (!on->failed || !plan_contains(on->plan, "Summary Index"))
		return false;
	db_run(conn, "SET treduce.enable_summaries = off");
	unsummarized = run(conn, trial, true);
	db_run(conn, "RESET treduce.enable_summaries");
	agrees = agree(&unsummarized, off);
	free_outcome(&unsummarized);
	tally.failed_in_summary += agrees;
	return agrees;
}

static void
compare(PGconn *conn, const Trial *trial)
{
	Outcome off = run(conn, trial, false);
	Outcome on = run(conn, trial, true);

	assert_false(plan_contains(off.plan, "ExactBlockAgg"));
	tally.queries++;
	if (plan_contains(on.plan, "ExactBlockAgg"))
	{
		tally.with_node++;
		tally.parallel += plan_contains(on.plan, "Gather");
		tally.appended += plan_contains(on.plan, "Append");
		tally.joined += plan_contains(on.plan, "Join Type");
		tally.indexed += plan_contains(on.plan, " Scan using ");
		tally.bitmaps += plan_contains(on.plan, "Bitmap Heap Scan");
		tally.presorted += plan_contains(on.plan, "Presorted Key");
		tally.summarized += plan_contains(on.plan, "Summary Index");
		tally.with_rows += !on.failed && on.text[0] != '\0';
		tally.errors += on.failed;
	}
	if (!agree(&on, &off) && !fails_only_in_summary(conn, trial, &on, &off))
		report_difference(trial, &on, &off);
	free_outcome(&on);
	free_outcome(&off);
}

/* Shards come upon the rows in another order, and so upon another of several errors. */
static void
compare_on_shards(PGconn *conn, const Trial *trial)
{
	Outcome local;
	Outcome sharded;

	db_run(conn, "SET search_path = random, public");
	local = run(conn, trial, false);
	db_run(conn, "SET search_path = sharded, random, public");
	sharded = run(conn, trial, true);

	/* A shard always knows the parameters, and so folds away what a NULL one makes needless. */
	if (local.failed && !sharded.failed)
	{
		free_outcome(&local);
		db_run(conn, "SET search_path = random, public; SET plan_cache_mode = force_custom_plan");
		local = run(conn, trial, false);
	}

	assert_false(plan_contains(local.plan, "Foreign Scan"));
	tally.queries++;
	if (plan_contains(sharded.plan, "Aggregate on"))
	{
		tally.sent++;
		tally.appended += plan_contains(sharded.plan, "ExactShards");
		tally.with_rows += !sharded.failed && sharded.text[0] != '\0';
		tally.errors += sharded.failed;
	}
	if (strcmp(local.text, sharded.text) != 0 && !(local.failed && sharded.failed))
		report_difference(trial, &sharded, &local);
	free_outcome(&local);
	free_outcome(&sharded);
}

static void
try_table(PGconn *conn, long seed, long count, bool is_sharded)
{
	const Grammar *grammar = is_sharded ? &shard_grammar : &query_grammar;
	Trial trial = {.seed = seed};
	char *script;
	bool is_summarized;
	bool only_joins = !is_sharded && number_from_environment("DIFFERENTIAL_JOINS", 0) != 0;

	sample_seed(seed);
	script = random_table_script();
	db_run(conn, "RESET timezone; RESET datestyle; RESET intervalstyle; SET jit = off; %s", script);
	free(script);
	is_summarized = !is_sharded && random_below(3) == 0;
	if (is_summarized)
		add_random_summaries(conn);
	if (is_sharded)
		add_random_shards(conn);

	for (long i = 0; i < count; i++)
	{
		char *settings = generate(grammar, RANDOM_SETTINGS);
		bool suits_summaries;

		trial.settings =
			format_text("%s; SET jit = %d", settings, random_below(QUERIES_PER_JIT) == 0);
		suits_summaries = is_summarized && random_below(2) == 0;
		trial.query = generate(grammar, only_joins		  ? RANDOM_JOIN_QUERY
										: suits_summaries ? RANDOM_SUMMARY_QUERY
														  : RANDOM_QUERY);
		trial.execute = generate(grammar, RANDOM_EXECUTE);
		db_run(conn, "%s", trial.settings);
		(is_sharded ? compare_on_shards : compare)(conn, &trial);
		free(settings);
		free(trial.settings);
		free(trial.query);
		free(trial.execute);
	}
}

static void
try_tables(long count, bool is_sharded)
{
	PGconn *conn = db_create(NULL, is_sharded ? "differential_shards" : "differential");
	long seed = number_from_environment("DIFFERENTIAL_SEED", 1);

	memset(&tally, 0, sizeof(tally));
	db_use_workers(conn, 0);
	db_run(conn, "SET jit_above_cost = 0");
	if (is_sharded)
		create_loopback_server(conn);
	for (long left = count; left > 0; left -= QUERIES_PER_TABLE)
		try_table(conn, seed++, left < QUERIES_PER_TABLE ? left : QUERIES_PER_TABLE, is_sharded);
	PQfinish(conn);
}

static void
test_random_queries(void **state)
{
	long count = number_from_environment("DIFFERENTIAL_QUERIES", DEFAULT_QUERIES);

	try_tables(count, false);
	print_message("%ld queries, %ld differences. %ld used the node: %ld gave rows, %ld an error,"
				  " %ld were parallel, %ld read several tables, %ld had a join,"
				  " %ld a summary index, %ld an index scan, %ld a bitmap, %ld sorted rows.\n",
				  tally.queries, tally.differences, tally.with_node, tally.with_rows, tally.errors,
				  tally.parallel, tally.appended, tally.joined, tally.summarized, tally.indexed,
				  tally.bitmaps, tally.presorted);
	print_message("%ld failed only in a summary index.\n", tally.failed_in_summary);
	assert_int_equal(tally.differences, 0);
	assert_true(count < DEFAULT_QUERIES || tally.failed_in_summary <= count / 10000);

	/* A short run, to reproduce a difference, need not be a varied one. */
	if (count >= DEFAULT_QUERIES && number_from_environment("DIFFERENTIAL_JOINS", 0) == 0)
	{
		assert_true(tally.with_node > count * 2 / 3);
		assert_true(tally.with_rows > count / 3);
		assert_true(tally.errors > 0 && tally.parallel > 0 && tally.appended > 0);
		assert_true(tally.joined > count / 20 && tally.summarized > count / 20);
		assert_true(tally.indexed > 0 && tally.bitmaps > 0);
	}
}

static void
test_random_queries_on_shards(void **state)
{
	long count = number_from_environment("DIFFERENTIAL_SHARDED", DEFAULT_SHARDED);

	try_tables(count, true);
	print_message("%ld queries, %ld differences. A shard aggregated %ld: %ld gave rows,"
				  " %ld an error, %ld were partials.\n",
				  tally.queries, tally.differences, tally.sent, tally.with_rows, tally.errors,
				  tally.appended);
	assert_int_equal(tally.differences, 0);
	if (count >= DEFAULT_SHARDED)
	{
		assert_true(tally.sent > count / 3 && tally.with_rows > count / 6);
		assert_true(tally.errors > 0 && tally.appended > 0 && tally.appended < tally.sent);
	}
}

int
main(void)
{
	const struct CMUnitTest tests[] = {cmocka_unit_test(test_random_queries),
									   cmocka_unit_test(test_random_queries_on_shards)};

	return cmocka_run_group_tests(tests, NULL, NULL);
}

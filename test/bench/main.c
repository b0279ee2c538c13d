/*
 * Times treduce against baselines.
 *
 * Usage: bench [--rows N] [SECTION...]
 */
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sysexits.h>

#include "bench.h"

#define DEFAULT_ROWS 10000000
#define MIN_ROWS 100000 /* with fewer, the planner may prefer other plans */

typedef struct Section
{
	const char *name;
	const char *unit;
	void (*run)(PGconn *conn, long rows);
	bool only_if_named;
} Section;

static const Section sections[] = {
	{"sum", "ms", bench_sum, false},
	{"statistics", "ms", bench_statistics, false},
	{"states", "ms", bench_states, false},
	{"arrays", "ms, or bytes", bench_arrays, false},
	{"blocks", "ms", bench_blocks, false},
	{"reports", "ms", bench_reports, false},
	{"decimals", "ms", bench_decimals, false},
	{"series", "ms", bench_series, false},
	{"matrices", "ms", bench_matrices, false},
	{"summaries", "ms", bench_summaries, false},
	{"summary_harm", "ms", bench_summary_harm, false},
	{"rollups", "ms", bench_rollups, false},
	{"tree", "ms", bench_tree, false},
	{"workarounds", "ms", bench_workarounds, false},
	{"hard_data", "ms", bench_hard_data, false},
	{"memory", "MB", bench_memory, false},
	{"kernel", "ms", bench_kernel, false},
	{"rewrite", "ms for 1,000 transactions", bench_rewrite, false},
	{"citus", "ms", bench_citus, true},
	{"timescaledb", "ms", bench_timescaledb, true},
	{"large_summaries", "ms", bench_large_summaries, true},
	{"large_rollups", "ms", bench_large_rollups, true},
	{"scaling", "ns a row, or MB", bench_scaling, true},
};

static _Noreturn void
usage(void)
{
	fprintf(stderr, "usage: bench [--rows N] [SECTION...]\nN is at least %d. Sections:", MIN_ROWS);
	for (size_t i = 0; i < lengthof(sections); i++)
		fprintf(stderr, " %s", sections[i].name);
	fputc('\n', stderr);
	exit(EX_USAGE);
}

static long
parse_options(int argc, char **argv)
{
	static const struct option options[] = {{"rows", required_argument, NULL, 'r'}, {0}};
	long rows = DEFAULT_ROWS;
	int option;

	while ((option = getopt_long(argc, argv, "", options, NULL)) != -1)
	{
		char *end;

		if (option != 'r')
			usage();
		rows = strtol(optarg, &end, 10);
		if (*end != '\0' || rows < MIN_ROWS)
			usage();
	}
	return rows;
}

static size_t
section_index(const char *name)
{
	for (size_t i = 0; i < lengthof(sections); i++)
		if (strcmp(sections[i].name, name) == 0)
			return i;
	usage();
}

int
main(int argc, char **argv)
{
	long rows = parse_options(argc, argv);
	bool named[lengthof(sections)] = {false};
	PGconn *conn;

	for (int i = optind; i < argc; i++)
		named[section_index(argv[i])] = true;

	conn = db_create(NULL, BENCH_DATABASE);
	db_run(conn, "CREATE EXTENSION pg_prewarm");
	printf("# %ld rows, PostgreSQL %s\n", rows, PQparameterStatus(conn, "server_version"));

	for (size_t i = 0; i < lengthof(sections); i++)
		if (optind < argc ? named[i] : !sections[i].only_if_named)
		{
			report_section(sections[i].name, sections[i].unit);
			sections[i].run(conn, rows);
		}

	report_summary();
	PQfinish(conn);
	return 0;
}

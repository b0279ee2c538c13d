/* What the benchmark's sections share.  To add one, write its file and list it in main.c. */
#ifndef BENCH_H
#define BENCH_H

#include "common/server/db.h"

#define BENCH_DATABASE "bench"
#define NO_TARGET 0
#define AMPLE_MEMORY "SET work_mem = '1GB'"

/* Our query against a baseline.  Only the name and the two queries are required. */
typedef struct Case
{
	const char *name;
	const char *ours;
	const char *baseline;
	double target;		  /* the most that our time over the baseline's should be */
	const char *node;	  /* both plans must show this */
	const char *settings; /* SQL to run first; undone after the case */
	int workers;		  /* both must launch this many, beside the leader */
	bool block_scan;	  /* ours must use ExactBlockAgg; otherwise it is turned off */
	bool replaced;		  /* ours runs under treduce.replace_builtins */
	bool slow;			  /* time fewer pairs */
} Case;

/* measure.c */
typedef double Timer(const void *subject); /* does the work once; returns milliseconds */

typedef struct Comparison
{
	double ours;
	double baseline;
	double ratio;
} Comparison;

extern double now_ms(void);
extern double time_query_after(PGconn *conn, const char *settings, const char *query);
extern Comparison compare_timers(Timer *ours, Timer *baseline, const void *subject, bool slow);
extern Comparison compare_queries(PGconn *conn, const Case *c);
extern void use_default_settings(PGconn *conn);
extern void prepare_case(PGconn *conn, const Case *c);
extern void run_cases(PGconn *conn, const Case *cases, size_t count);

/* report.c */
extern void report_section(const char *name, const char *unit);
extern void report(const char *name, Comparison figures, double target);
extern void report_sizes(const char *name, double ours, double baseline, double target);
extern void report_summary(void);

/* tables.c */
extern void cache_table(PGconn *conn, const char *table);
extern void need_sales(PGconn *conn, long rows);

/* summaries.c */
extern void require_summaries(PGconn *conn, const char *query); /* that it merges some */

/* Times a statement that fills the table "written", which is like "batch", against no index. */
extern Comparison compare_load(PGconn *conn, const char *statement, const char *index);

/* The sections */
extern void bench_sum(PGconn *conn, long rows);
extern void bench_statistics(PGconn *conn, long rows);
extern void bench_states(PGconn *conn, long rows);
extern void bench_arrays(PGconn *conn, long rows);
extern void bench_blocks(PGconn *conn, long rows);
extern void bench_reports(PGconn *conn, long rows);
extern void bench_decimals(PGconn *conn, long rows);
extern void bench_series(PGconn *conn, long rows);
extern void bench_matrices(PGconn *conn, long rows);
extern void bench_summaries(PGconn *conn, long rows);
extern void bench_summary_harm(PGconn *conn, long rows);
extern void bench_large_summaries(PGconn *conn, long rows);
extern void bench_rollups(PGconn *conn, long rows);
extern void bench_large_rollups(PGconn *conn, long rows);
extern void bench_tree(PGconn *conn, long rows);
extern void bench_workarounds(PGconn *conn, long rows);
extern void bench_hard_data(PGconn *conn, long rows);
extern void bench_memory(PGconn *conn, long rows);
extern void bench_kernel(PGconn *conn, long rows);
extern void bench_rewrite(PGconn *conn, long rows);
extern void bench_citus(PGconn *conn, long rows);
extern void bench_timescaledb(PGconn *conn, long rows);
extern void bench_scaling(PGconn *conn, long rows);

/* Shapes of query that return one row, so that the client's share of the time is nil */
#define GROUPED(call, key) "SELECT max(s) FROM (SELECT " call " s FROM sales GROUP BY " key ") q"
#define MOVING(call)                                                                               \
	"SELECT max(s) FROM (SELECT " call " OVER (ROWS 999 PRECEDING) s "                             \
	"FROM (SELECT * FROM sales LIMIT 20000) head) q"

#endif

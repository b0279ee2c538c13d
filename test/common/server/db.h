/*
 * libpq helpers for the cluster tests and the benchmark.
 *
 * Queries are printf formats.  An unexpected error is printed and ends the
 * program.  A returned string lasts until the next call into this file.
 */
#ifndef DB_H
#define DB_H

#include <stdbool.h>
#include <stddef.h>

#include <libpq-fe.h>

#include "common/basics.h"

/* These reach the scratch server in PGHOST, at PGPORT where port is NULL. */
extern PGconn *db_connect(const char *port, const char *database);
extern PGconn *db_create(const char *port, const char *database); /* empty, with treduce */

extern void db_run(PGconn *conn, const char *format, ...) PRINTF_LIKE(2);

/* The first column, a line for each row.  NULL reads as "NULL". */
extern const char *db_value(PGconn *conn, const char *format, ...) PRINTF_LIKE(2);

/* The same with every column, " | " between them. */
extern const char *db_rows(PGconn *conn, const char *format, ...) PRINTF_LIKE(2);

/* A single number; a float8 arrives with every bit. */
extern double db_double(PGconn *conn, const char *format, ...) PRINTF_LIKE(2);

/* The error code of a statement, or "00000" if it succeeds. */
extern const char *db_sqlstate(PGconn *conn, const char *format, ...) PRINTF_LIKE(2);

/* Returns once the SQL condition is true.  Ends the program if that takes a minute. */
extern void db_wait_until(PGconn *conn, const char *condition);
extern void db_wait_for_replay(PGconn *primary, PGconn *standby);

/* Whether the server has this extension to create */
extern bool db_has_extension(PGconn *conn, const char *name);

/* Appends rows to a table that has one float column for each array. */
extern void db_copy_doubles(PGconn *conn, const char *table, double *const *columns,
							size_t column_count, size_t row_count);

/* Makes the planner prefer a parallel plan, however small the table; 0 forbids one. */
extern void db_use_workers(PGconn *conn, int workers);

/* Questions about the output of EXPLAIN, as db_value returns it. */
extern bool plan_contains(const char *plan, const char *text);
extern double number_after(const char *text, const char *label); /* 0 without the label */

/* Ends the program unless the plan, from EXPLAIN ANALYZE, ran as described. */
extern void require_plan(const char *plan, bool block_scan, int workers);

#endif

/* libpq helpers for the cluster tests and the benchmark. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/server/db.h"

#define POLL_MICROSECONDS 10000
#define MOST_POLLS 6000

/* The latest statement and its result, kept until the next one. */
static char *statement;
static PGresult *result;

static void
execute(PGconn *conn, const char *format, va_list args)
{
	char *next;

	if (vasprintf(&next, format, args) < 0)
		die("out of memory");
	free(statement);
	PQclear(result);
	statement = next;
	result = PQexec(conn, statement);
}

#define EXECUTE_ARGUMENTS(conn, format)                                                            \
	do                                                                                             \
	{                                                                                              \
		va_list args;                                                                              \
		va_start(args, format);                                                                    \
		execute(conn, format, args);                                                               \
		va_end(args);                                                                              \
	} while (0)

static void
require_success(PGconn *conn)
{
	if (PQresultStatus(result) == PGRES_FATAL_ERROR)
		die("%sin: %s", PQerrorMessage(conn), statement);
}

PGconn *
db_connect(const char *port, const char *database)
{
	PGconn *conn;

	/* libpq's defaults would lead to somebody's real cluster. */
	if (getenv("PGHOST") == NULL || getenv("PGPORT") == NULL)
		die("PGHOST and PGPORT are not set: run this under test/scripts/with-server");

	conn = PQsetdbLogin(NULL, port, "-c client_min_messages=warning -c jit=off", NULL, database,
						NULL, NULL);
	if (PQstatus(conn) != CONNECTION_OK)
		die("%s", PQerrorMessage(conn));
	return conn;
}

PGconn *
db_create(const char *port, const char *database)
{
	PGconn *conn = db_connect(port, "postgres");

	db_run(conn, "DROP DATABASE IF EXISTS %s", database);
	db_run(conn, "CREATE DATABASE %s", database);
	PQfinish(conn);

	conn = db_connect(port, database);
	db_run(conn, "CREATE EXTENSION treduce");
	return conn;
}

void
db_run(PGconn *conn, const char *format, ...)
{
	EXECUTE_ARGUMENTS(conn, format);
	require_success(conn);
}

static const char *
result_text(int column_count)
{
	static char *text;
	size_t length;
	FILE *stream;

	free(text);
	stream = open_memstream(&text, &length);
	if (stream == NULL)
		die("out of memory");
	for (int row = 0; row < PQntuples(result); row++)
	{
		fputs(row > 0 ? "\n" : "", stream);
		for (int column = 0; column < column_count; column++)
			fprintf(stream, "%s%s", column > 0 ? " | " : "",
					PQgetisnull(result, row, column) ? "NULL" : PQgetvalue(result, row, column));
	}
	fclose(stream);
	return text;
}

const char *
db_value(PGconn *conn, const char *format, ...)
{
	EXECUTE_ARGUMENTS(conn, format);
	require_success(conn);
	return result_text(1);
}

const char *
db_rows(PGconn *conn, const char *format, ...)
{
	EXECUTE_ARGUMENTS(conn, format);
	require_success(conn);
	return result_text(PQnfields(result));
}

double
db_double(PGconn *conn, const char *format, ...)
{
	EXECUTE_ARGUMENTS(conn, format);
	require_success(conn);
	if (PQntuples(result) != 1 || PQgetisnull(result, 0, 0))
		die("expected one number from: %s", statement);
	return strtod(PQgetvalue(result, 0, 0), NULL);
}

void
db_wait_until(PGconn *conn, const char *condition)
{
	for (int polls = 0; strcmp(db_value(conn, "SELECT %s", condition), "t") != 0; polls++)
	{
		if (polls == MOST_POLLS)
			die("this never came true: %s", condition);
		usleep(POLL_MICROSECONDS);
	}
}

void
db_wait_for_replay(PGconn *primary, PGconn *standby)
{
	char *condition = format_text("pg_last_wal_replay_lsn() >= '%s'",
								  db_value(primary, "SELECT pg_switch_wal()"));

	db_wait_until(standby, condition);
	free(condition);
}

bool
db_has_extension(PGconn *conn, const char *name)
{
	return db_double(conn, "SELECT count(*) FROM pg_available_extensions WHERE name = '%s'", name) >
		   0;
}

const char *
db_sqlstate(PGconn *conn, const char *format, ...)
{
	const char *code;

	EXECUTE_ARGUMENTS(conn, format);
	code = PQresultErrorField(result, PG_DIAG_SQLSTATE);
	if (code != NULL)
		return code;
	require_success(conn); /* a lost connection has no code */
	return "00000";
}

void
db_copy_doubles(PGconn *conn, const char *table, double *const *columns, size_t column_count,
				size_t row_count)
{
	db_run(conn, "COPY %s FROM STDIN", table);
	for (size_t row = 0; row < row_count; row++)
		for (size_t column = 0; column < column_count; column++)
		{
			char field[32];
			int length = snprintf(field, sizeof(field), "%.17g%c", columns[column][row],
								  column + 1 < column_count ? '\t' : '\n');

			PQputCopyData(conn, field, length);
		}
	PQputCopyEnd(conn, NULL);

	PQclear(result);
	while ((result = PQgetResult(conn)) != NULL)
	{
		require_success(conn);
		PQclear(result);
	}
}

void
db_use_workers(PGconn *conn, int workers)
{
	db_run(conn,
		   "SET max_parallel_workers_per_gather = %d; SET min_parallel_table_scan_size = 0;"
		   "SET parallel_setup_cost = 0; SET parallel_tuple_cost = 0",
		   workers);
}

bool
plan_contains(const char *plan, const char *text)
{
	return strstr(plan, text) != NULL;
}

double
number_after(const char *text, const char *label)
{
	const char *found = strstr(text, label);

	return found != NULL ? strtod(found + strlen(label), NULL) : 0;
}

void
require_plan(const char *plan, bool block_scan, int workers)
{
	if (plan_contains(plan, "ExactBlockAgg") != block_scan ||
		number_after(plan, "Workers Launched:") != workers)
		die("expected %d workers %s ExactBlockAgg for: %s\n%s", workers,
			block_scan ? "with" : "without", statement, plan);
}

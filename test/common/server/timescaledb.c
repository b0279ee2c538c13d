/* Starts and stops a server with TimescaleDB. */
#include <stdio.h>

#include "common/server/shell.h"
#include "common/server/timescaledb.h"

#define SERVER "timescaledb"

/* No reports to TimescaleDB's makers, and no jobs that could send one or change a chunk */
#define OPTIONS "-c timescaledb.telemetry_level=off -c timescaledb.max_background_workers=0"

static char *port;

bool
timescaledb_available(PGconn *conn)
{
	if (db_has_extension(conn, "timescaledb"))
		return true;
	printf("# Skipped: this PostgreSQL has no TimescaleDB; set PG_CONFIG to one that has\n");
	return false;
}

PGconn *
timescaledb_connect(void)
{
	return db_connect(port, "postgres");
}

void
timescaledb_start(const char *libraries, const char *server_options)
{
	bool is_new = port == NULL;
	PGconn *conn;

	if (is_new)
		port = format_text("%s", shell("server create " SERVER " && server port " SERVER));
	shell("server start " SERVER " " OPTIONS " -c shared_preload_libraries=%s %s", libraries,
		  server_options);
	if (!is_new)
		return;

	conn = timescaledb_connect();
	db_run(conn, "SET client_min_messages = error; CREATE EXTENSION timescaledb");
	db_run(conn, "CREATE EXTENSION treduce");
	printf("# %s\n", db_value(conn, "SELECT format('TimescaleDB %%s, PostgreSQL %%s', extversion, "
									"current_setting('server_version')) "
									"FROM pg_extension WHERE extname = 'timescaledb'"));
	PQfinish(conn);
}

void
timescaledb_stop(void)
{
	shell("server stop " SERVER);
}

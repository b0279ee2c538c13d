/* Shard servers for the tests and the benchmark. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/server/manual.h"
#include "common/server/shards.h"
#include "common/server/shell.h"

#define DATABASE "plant" /* as in the manual */
#define LOOPBACK "127.0.0.1"

typedef struct ShardServer
{
	const char *name;
	char *port;
	PGconn *conn; /* NULL until it is needed */
} ShardServer;

static ShardServer servers[SHARD_SERVERS] = {
	{.name = "shard_a"}, {.name = "shard_b"}, {.name = "shard_c"}};

static ShardServer *
server_of(int site)
{
	return &servers[(site - 1) % SHARD_SERVERS];
}

PGconn *
shard_connection(int site)
{
	ShardServer *server = server_of(site);

	if (server->conn == NULL)
		server->conn = db_connect(server->port, DATABASE);
	return server->conn;
}

void
shard_start(int site)
{
	shell("server start %s -c listen_addresses=" LOOPBACK, server_of(site)->name);
}

void
shard_stop(int site, const char *mode)
{
	ShardServer *server = server_of(site);

	PQfinish(server->conn);
	server->conn = NULL;
	shell("server stop %s %s", server->name, mode);
}

void
shards_start(void)
{
	for (int site = 1; site <= SHARD_SERVERS; site++)
	{
		ShardServer *server = server_of(site);

		shell("server create %s", server->name);
		shard_start(site);
		server->port = format_text("%s", shell("server port %s", server->name));
		server->conn = db_create(server->port, DATABASE);
	}
}

void
shards_stop(void)
{
	for (int site = 1; site <= SHARD_SERVERS; site++)
		shard_stop(site, "immediate");
}

static void
attach_site(PGconn *coordinator, int site)
{
	char suffix[16];
	char bound[16];

	snprintf(suffix, sizeof(suffix), "_%d", site);
	snprintf(bound, sizeof(bound), "(%d)", site);

	db_run(shard_connection(site), "DROP TABLE IF EXISTS readings_%d", site);
	manual_run(shard_connection(site), SHARDS_PAGE, "A shard's table",
			   (Substitution[]){{"_1", suffix}, {0}});
	manual_run(coordinator, SHARDS_PAGE, "Attaching a shard",
			   (Substitution[]){{"_1", suffix},
								{"(1)", bound},
								{"shard.example", LOOPBACK},
								{"5432", server_of(site)->port},
								{0}});
}

void
shards_attach(PGconn *coordinator, int sites)
{
	db_run(coordinator,
		   "DROP TABLE IF EXISTS readings; DROP EXTENSION IF EXISTS postgres_fdw CASCADE");
	manual_run(coordinator, SHARDS_PAGE, "The coordinator's table", NULL);
	for (int site = 1; site <= sites; site++)
		attach_site(coordinator, site);
}

void
create_loopback_server(PGconn *conn)
{
	db_run(conn,
		   "CREATE EXTENSION postgres_fdw; CREATE SERVER loopback FOREIGN DATA WRAPPER postgres_fdw"
		   " OPTIONS (host '%s', port '%s', dbname '%s', extensions 'treduce');"
		   "CREATE USER MAPPING FOR PUBLIC SERVER loopback"
		   " OPTIONS (user '%s', password_required 'false')",
		   PQhost(conn), PQport(conn), PQdb(conn), PQuser(conn));
}

const char *
shard_traffic(PGconn *coordinator, const char *query)
{
	char *plan = format_text(
		"%s", db_value(coordinator, "EXPLAIN (ANALYZE, VERBOSE, FORMAT JSON) %s", query));
	const char *traffic = db_value(
		coordinator,
		"SELECT string_agg(CASE WHEN scan -> 'Actual Loops' = '0' THEN 'nothing'"
		"  ELSE (scan ->> 'Actual Rows')::numeric::int ||"
		"   CASE WHEN sql ~ '(_partial|count|sum)\\(' THEN ' partials' ELSE ' rows' END END,"
		"  ', ' ORDER BY substring(sql, 'readings_(\\d+)')::int)"
		" FROM jsonb_path_query($plan$%s$plan$,"
		"  'strict $.** ? (@.\"Node Type\" == \"Foreign Scan\")') scan,"
		" concat(scan ->> 'Remote SQL') sql",
		plan);

	free(plan);
	return traffic;
}

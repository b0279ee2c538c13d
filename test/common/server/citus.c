/* Starts and stops a Citus cluster. */
#include <stdio.h>
#include <stdlib.h>

#include "common/server/citus.h"
#include "common/server/shell.h"

#define LOOPBACK "127.0.0.1"

/* No reports to Citus's makers, and no TLS, for which Citus would generate a certificate */
#define CITUS_OPTIONS                                                                              \
	"-c listen_addresses=" LOOPBACK " -c citus.local_hostname=" LOOPBACK                           \
	" -c citus.enable_statistics_collection=off -c citus.node_conninfo=sslmode=disable"

static const char *const names[CITUS_NODES] = {"coordinator", "worker1", "worker2"};
static char *ports[CITUS_NODES];
static const char *options;

bool
citus_available(PGconn *conn)
{
	if (db_has_extension(conn, "citus"))
		return true;
	printf("# Skipped: this PostgreSQL has no Citus; set PG_CONFIG to one that has\n");
	return false;
}

const char *
citus_port(CitusNode node)
{
	return ports[node];
}

PGconn *
citus_connect(CitusNode node)
{
	return db_connect(ports[node], "postgres");
}

static void
start_node(CitusNode node, bool preload_treduce)
{
	shell("server start %s " CITUS_OPTIONS " -c shared_preload_libraries=citus%s %s", names[node],
		  preload_treduce ? ",treduce" : "", options);
}

void
citus_start(const char *server_options)
{
	PGconn *conn;

	options = server_options;
	for (CitusNode node = 0; node < CITUS_NODES; node++)
	{
		shell("server create %s", names[node]);
		ports[node] = format_text("%s", shell("server port %s", names[node]));
		start_node(node, true);
		conn = citus_connect(node);
		db_run(conn, "CREATE EXTENSION citus");
		PQfinish(conn);
	}

	conn = citus_connect(COORDINATOR);
	db_run(conn, "SELECT citus_set_coordinator_host('" LOOPBACK "', %s)", ports[COORDINATOR]);
	for (CitusNode node = FIRST_WORKER; node < CITUS_NODES; node++)
		db_run(conn, "SELECT citus_add_node('" LOOPBACK "', %s)", ports[node]);
	db_run(conn, "CREATE EXTENSION treduce");
	printf("# %s\n", db_value(conn, "SELECT format('Citus %%s, PostgreSQL %%s', "
									"current_setting('citus.version'), "
									"current_setting('server_version'))"));
	PQfinish(conn);
}

void
citus_restart(CitusNode node, bool preload_treduce)
{
	shell("server stop %s", names[node]);
	start_node(node, preload_treduce);
}

void
citus_stop(void)
{
	for (CitusNode node = 0; node < CITUS_NODES; node++)
	{
		shell("server stop %s", names[node]);
		free(ports[node]);
	}
}

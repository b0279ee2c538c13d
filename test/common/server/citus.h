/* A Citus cluster on 127.0.0.1: a coordinator and two workers. */
#ifndef CITUS_H
#define CITUS_H

#include "common/server/db.h"

typedef enum CitusNode
{
	COORDINATOR,
	FIRST_WORKER,
	SECOND_WORKER,
	CITUS_NODES
} CitusNode;

/* Whether the PostgreSQL behind this connection has Citus installed; says so if it has not. */
extern bool citus_available(PGconn *conn);

/* Every node preloads treduce, and has it in the database "postgres". */
extern void citus_start(const char *server_options);
extern void citus_restart(CitusNode node, bool preload_treduce);
extern void citus_stop(void);

extern const char *citus_port(CitusNode node);
extern PGconn *citus_connect(CitusNode node);

#endif

/* A server with TimescaleDB, beside the main one. */
#ifndef TIMESCALEDB_H
#define TIMESCALEDB_H

#include "common/server/db.h"

#define TIMESCALEDB_PAGE "docs/timescaledb.md"

/* Whether the PostgreSQL behind this connection has TimescaleDB; says so if it has not. */
extern bool timescaledb_available(PGconn *conn);

/* libraries is for shared_preload_libraries.  The data lasts from one start to the next. */
extern void timescaledb_start(const char *libraries, const char *server_options);
extern void timescaledb_stop(void);

/* The database "postgres" has both extensions. */
extern PGconn *timescaledb_connect(void);

#endif

/* Shards on 127.0.0.1, joined to a coordinator by the manual's SQL for postgres_fdw. */
#ifndef SHARDS_H
#define SHARDS_H

#include "common/server/db.h"

#define SHARDS_PAGE "docs/shards.md"
#define QUERY_SECTION "Querying"
#define SHARD_SERVERS 3

/* Sites count from 1, and are dealt out to the servers in turn. */
extern void shards_start(void);
extern void shards_stop(void);

/* Makes the table "readings" anew, with an empty partition readings_N for each site. */
extern void shards_attach(PGconn *coordinator, int sites);

/* These act on the server that holds a site.  The mode is "fast" or "immediate". */
extern PGconn *shard_connection(int site);
extern void shard_stop(int site, const char *mode);
extern void shard_start(int site);

/* Makes the foreign server "loopback", which is the connection's own database, for every user. */
extern void create_loopback_server(PGconn *conn);

/*
 * Runs a query, and lists what each site sent, in the order of their numbers: "3 partials",
 * "100 rows" or "nothing", with commas between.  A site that is not in the plan is left out.
 */
extern const char *shard_traffic(PGconn *coordinator, const char *query);

#endif

/* Shards on 127.0.0.1, joined to a coordinator by the manual's SQL for postgres_fdw. */
#ifndef SHARDS_H
#define SHARDS_H

#include "common/server/db.h"

#define SHARDS_PAGE "docs/shards.md"
#define STATES_SECTION "Fetching states"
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

/* Runs a query, and ends the program unless each site sent one state for each of its sensors. */
extern void require_states_fetched(PGconn *coordinator, const char *query, int sites);

#endif

/* Random tables for the differential test. */
#ifndef RANDOM_TABLE_H
#define RANDOM_TABLE_H

#include <stdlib.h>

#include "common/server/db.h"

/* Like all random choices of the tests, these follow sample_seed(). */
static inline int
random_below(size_t limit)
{
	return (int) (lrand48() % (long) limit);
}

#define RANDOM_ELEMENT(array) ((array)[random_below(lengthof(array))])

/*
 * A script, for the caller to free, that replaces the schema "random" and its
 * table "t".  The columns always have the same names and types; their order,
 * their history and their values vary, as does whether t has children.
 */
extern char *random_table_script(void);

/* Sorts t by some column, and gives it and its children summary indexes, partly stale. */
extern void add_random_summaries(PGconn *conn);

/*
 * Replaces the schema "sharded", whose "t" has the same rows, but gets all or most of them from
 * the server "loopback".  Also makes the functions that queries on shards call.
 */
extern void add_random_shards(PGconn *conn);

#endif

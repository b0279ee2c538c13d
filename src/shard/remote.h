/*
 * remote.h
 *		What a postgres_fdw shard is asked for, so that we get the partial of a call.
 */
#ifndef TREDUCE_REMOTE_H
#define TREDUCE_REMOTE_H

#include "nodes/primnodes.h"

/* An expression for the partial, over whole aggregates that the shard runs; or NULL */
extern Expr *partial_from_shard(const Aggref *call);

/*
 * The two calls that give the totals of a variance, as totals.c takes them; NIL if
 * there are none
 */
extern List *dots_for_spread(const Aggref *call, bool as_carriers);

#endif

/*
 * remote.h
 *		What a postgres_fdw shard is asked for, so that we get the partial of a call.
 *
 * For an aggregate of release 1.0 we ask only for what that release and PostgreSQL
 * have, so that shards can be upgraded before the coordinator or after it.
 */
#ifndef TREDUCE_REMOTE_H
#define TREDUCE_REMOTE_H

#include "nodes/primnodes.h"

/*
 * An expression for the partial, over whole aggregates that the shard runs; or NULL.  The
 * caller says whether, for an aggregate not ours, splitting the rows leaves the result alone.
 */
extern Expr *partial_from_shard(const Aggref *call, bool may_split);

/*
 * postgres_fdw sends no call whose collation comes from a constant, as in date_trunc('day', at).
 * This copies an expression without the collations of such functions, which never use theirs.
 */
extern Expr *without_idle_collations(Expr *expr);

#endif

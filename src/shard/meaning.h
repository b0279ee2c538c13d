/*
 * meaning.h
 *		Which expressions mean the same on a postgres_fdw shard as they do here.
 *
 * postgres_fdw writes an expression as SQL, which the shard parses and plans in a session of
 * its own.  Its own checks are not enough for an expression that the planner has rewritten.
 */
#ifndef TREDUCE_MEANING_H
#define TREDUCE_MEANING_H

#include "nodes/pathnodes.h"

/* A copy that postgres_fdw writes with its casts, and that is still equal() to the original */
extern Node *spell_out_casts(Node *expr);

/*
 * postgres_fdw sends no call whose collation comes from a constant, as in date_trunc('day', at) or
 * doc ->> 'id'.  This copies an expression without the collations of calls that never use theirs.
 */
extern Node *without_idle_collations(Node *expr);

/*
 * Whether the shard would compute the same value, and fail for no row that we would not.  The
 * expression must be in terms of the shard's own columns, and have its casts spelt out.
 */
extern bool means_same_on_shard(PlannerInfo *root, Node *expr);

/* Likewise for a key, which must also make no coarser groups there than it does here */
extern bool groups_same_on_shard(PlannerInfo *root, Node *key, const SortGroupClause *clause);

/* Likewise for a member of an equivalence class, which must also be in the class's order there */
extern bool sorts_same_on_shard(PlannerInfo *root, const EquivalenceMember *member,
								const EquivalenceClass *class);

/* Whether postgres_fdw is sure to evaluate an expression here, and send at most its aggregates */
extern bool is_never_sent(Node *expr);

#endif

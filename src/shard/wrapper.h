/*
 * wrapper.h
 *		Our dealings with postgres_fdw.
 */
#ifndef TREDUCE_WRAPPER_H
#define TREDUCE_WRAPPER_H

#include "nodes/pathnodes.h"

/* Another wrapper might send our calls to a server that means something else by them. */
extern bool uses_postgres_fdw(const RelOptInfo *rel);

/*
 * Whether postgres_fdw may be asked to aggregate its input to this target.  The target and
 * HAVING are in terms of the input, and have their casts spelt out; see shard/meaning.h.
 */
extern bool is_safe_to_send(PlannerInfo *root, const PathTarget *target, List *having);

/*
 * Spells out the casts in what else postgres_fdw may send for a query: the conditions on each of
 * its foreign tables, and the orders in which it could have rows or groups sorted.
 */
extern void spell_out_conditions_and_orders(PlannerInfo *root);

/* Has the plans of a relation write their constants as every server reads them. */
extern void write_constants_portably(RelOptInfo *grouped);

/* Has postgres_fdw add a path for the aggregation to grouped, if it can send all of it. */
extern void ask_for_aggregation(PlannerInfo *root, RelOptInfo *input, RelOptInfo *grouped,
								GroupPathExtraData *extra);

#endif

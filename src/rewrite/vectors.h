/*
 * vectors.h
 *		treduce.replace_builtins, for pgvector's sum and avg.
 */
#ifndef TREDUCE_VECTORS_H
#define TREDUCE_VECTORS_H

#include "nodes/pathnodes.h"

/* Whether this is one of those four aggregates */
extern bool is_vector_aggregate(Oid aggregate);

/* Replaces their calls in a query, but not in its subqueries.  Returns how many it did. */
extern int replace_vector_aggregates(Query *query, PlannerGlobal *dependencies);

/* Corrects the planner's idea of how large the states of the replaced calls are. */
extern void estimate_vector_states(PlannerInfo *root);

#endif

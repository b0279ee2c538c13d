/*
 * wrapper.h
 *		Our dealings with postgres_fdw.
 */
#ifndef TREDUCE_WRAPPER_H
#define TREDUCE_WRAPPER_H

#include "foreign/fdwapi.h"

/* Another wrapper might send our calls to a server that means something else by them. */
extern bool uses_postgres_fdw(const RelOptInfo *rel);

/* NULL unless that column of the target is one of the query's keys */
extern const SortGroupClause *key_clause(const PlannerInfo *root, const PathTarget *target,
										 int index);

/*
 * Whether postgres_fdw may be asked to aggregate its input to this target.  The target and
 * HAVING are in terms of the input, and have their casts spelt out; see shard/meaning.h.
 */
extern bool is_safe_to_send(PlannerInfo *root, const PathTarget *target, List *having);

/* A copy of a relation's routine, whose plans write their constants as every server reads them */
extern FdwRoutine *portable_routine(const RelOptInfo *rel);

/* Has postgres_fdw add a path for a stage to the output, if it can send all of that. */
extern void ask_postgres_fdw(PlannerInfo *root, UpperRelationKind stage, RelOptInfo *input,
							 RelOptInfo *output, void *extra);

#endif

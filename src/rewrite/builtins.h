/*
 * builtins.h
 *		Plans each built-in float aggregate as its twin.
 */
#ifndef TREDUCE_BUILTINS_H
#define TREDUCE_BUILTINS_H

#include "nodes/pathnodes.h"

/*
 * Changes the query in place.  What its plan must then depend on goes into
 * dependencies.  Returns the functions that the planner must not inline.
 */
extern List *replace_builtin_aggregates(Query *query, PlannerGlobal *dependencies);

/* Whether that replaces the calls of this function, for a user who has the rights */
extern bool is_replaceable(Oid function);

#endif

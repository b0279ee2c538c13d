/*
 * rights.h
 *		Checks the right to the functions that we take out of a query, or put in.
 */
#ifndef TREDUCE_RIGHTS_H
#define TREDUCE_RIGHTS_H

#include "nodes/pathnodes.h"

extern void rights_install(void);

/*
 * The executor checks only the functions that a plan ends up with.  So a rewrite
 * needs the right to the old function and to the new one, and its plan must be
 * dropped when either right changes.
 */
extern bool may_execute(Oid function, PlannerGlobal *dependencies);

/* Likewise for each function that an expression calls, other than an aggregate */
extern bool may_evaluate(Node *expr, PlannerGlobal *dependencies);

/* Once in a connection: that a function stays, although it has a replacement */
extern void warn_of_missing_right(Oid function, Oid twin);

/* Raises the error that the executor would for a function, or an aggregate, that it is to call. */
extern void require_execute(Oid function, ObjectType type);

#endif

/*
 * pushdown.h
 *		Reviews what postgres_fdw, on its own, would send for a query with an exact aggregate.
 */
#ifndef TREDUCE_PUSHDOWN_H
#define TREDUCE_PUSHDOWN_H

#include "nodes/pathnodes.h"

/* For a query whose scans and joins have their paths.  A further call does nothing. */
extern void supervise_pushdown(PlannerInfo *root);

#endif

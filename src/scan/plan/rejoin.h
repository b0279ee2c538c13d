/*
 * rejoin.h
 *		Plans a query's joins again, with a table's partials in place of its rows.
 */
#ifndef TREDUCE_REJOIN_H
#define TREDUCE_REJOIN_H

#include "nodes/pathnodes.h"

/* A path for the whole join that computes target, or NULL */
extern Path *rejoin(PlannerInfo *root, RelOptInfo *whole, PathTarget *target, RelOptInfo *fact,
					Path *partials);

#endif

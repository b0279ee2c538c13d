/*
 * estimate.h
 *		How many groups a block scan will find.
 */
#ifndef TREDUCE_ESTIMATE_H
#define TREDUCE_ESTIMATE_H

#include "nodes/pathnodes.h"

extern double estimate_groups(PlannerInfo *root, List *keys, double rows);

/* The same for all of a table's rows, taking the keys to be independent unless it knows better */
extern double estimate_most_groups(PlannerInfo *root, const RelOptInfo *table, List *keys);

#endif

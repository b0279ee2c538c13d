/*
 * table.h
 *		The paths that aggregate one table in ExactBlockAgg.
 */
#ifndef TREDUCE_TABLE_H
#define TREDUCE_TABLE_H

#include "scan/plan/aggregation.h"

extern bool is_table_or_union(PlannerInfo *root, const RelOptInfo *rel);

/* Refuses a partial target unless the node can run its calls, and one of them is exact. */
extern const char *refuse_calls(const PathTarget *target);

/* Lists a serial path and a gathered one for the table's partials, as far as there are any. */
extern const char *make_partial_paths(const Aggregation *aggregation, RelOptInfo *table,
									  PathTarget *target, List **paths);

/* For an aggregation whose input is the table */
extern const char *add_table_paths(const Aggregation *aggregation);

#endif

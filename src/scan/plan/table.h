/*
 * table.h
 *		The paths that aggregate local tables in ExactBlockAgg.
 */
#ifndef TREDUCE_TABLE_H
#define TREDUCE_TABLE_H

#include "scan/plan/aggregation.h"

/* NULL if the node can run each of these Aggrefs */
extern const Refusal *refuse_calls(const PlannerInfo *root, const List *calls);

/* For a query that has not asked for the node, by an exact aggregate or by the setting */
extern const Refusal *refuse_builtins(void);

extern const Refusal *add_table_paths(const Aggregation *aggregation);

#endif

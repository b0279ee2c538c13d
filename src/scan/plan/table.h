/*
 * table.h
 *		The paths that aggregate local tables in ExactBlockAgg.
 */
#ifndef TREDUCE_TABLE_H
#define TREDUCE_TABLE_H

#include "scan/plan/aggregation.h"

/* Refuses a partial target unless the node can run its calls. */
extern const char *refuse_calls(const PlannerInfo *root, const PathTarget *target);

extern const char *add_table_paths(const Aggregation *aggregation);

#endif

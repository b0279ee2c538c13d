/*
 * by_core.h
 *		The path that aggregates rows in core's own Agg node.
 */
#ifndef TREDUCE_BY_CORE_H
#define TREDUCE_BY_CORE_H

#include "scan/plan/aggregation.h"

/* For a query without grouping sets.  Unless it makes partials, the path applies HAVING too. */
extern Path *aggregate_by_core(const Aggregation *aggregation, RelOptInfo *grouped, Path *rows,
							   PathTarget *target, AggSplit split);

#endif

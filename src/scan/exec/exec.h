/*
 * exec.h
 *		ExactBlockAgg: a plan node that joins and aggregates rows a batch at a time.
 *
 * It reads its outer plan, joins the plans in custom_plans to that, and groups the rows; see
 * blueprint.h.  It returns either the query's groups, or partials for a Finalize Aggregate.
 *
 * All the plans under it are core's own.  A scan whose pages we take is never run: the node drives
 * its scan descriptor, so that privileges, parallel set-up and parameters stay core's business.
 */
#ifndef TREDUCE_EXEC_H
#define TREDUCE_EXEC_H

#include "nodes/extensible.h"

#define BLOCK_SCAN_NAME "ExactBlockAgg"

extern const CustomScanMethods block_scan_methods;

static inline bool
is_block_scan(const Plan *plan)
{
	return IsA(plan, CustomScan) && ((const CustomScan *) plan)->methods == &block_scan_methods;
}

#endif

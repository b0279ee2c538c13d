/*
 * exec.h
 *		ExactBlockAgg: a plan node that aggregates a table a batch of pages at a time.
 *
 * The node emits partials, which core's Finalize Aggregate combines.  In one scan,
 * it emits no two whose keys have the same bytes.
 *
 * Under it are core's own scans, appended or in subqueries.  A SeqScan is never
 * run: the node drives its scan descriptor, so that privileges, parallel set-up
 * and parameters stay core's business.
 *
 * In the plan, custom_scan_tlist says what the node computes.  custom_private lists
 * the table's attributes that the child returns, and then says whether a join stands
 * above, so that errors are deferred; see aggregate/failure.h.
 */
#ifndef TREDUCE_EXEC_H
#define TREDUCE_EXEC_H

#include "nodes/extensible.h"

#define BLOCK_SCAN_NAME "ExactBlockAgg"

extern const CustomScanMethods block_scan_methods;

#endif

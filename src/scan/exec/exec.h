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
 * In the plan, custom_scan_tlist says what the node computes, and custom_private
 * which of the table's attributes the child returns.
 */
#ifndef TREDUCE_EXEC_H
#define TREDUCE_EXEC_H

#include "nodes/extensible.h"

#define BLOCK_SCAN_NAME "ExactBlockAgg"

extern const CustomScanMethods block_scan_methods;

#endif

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
 * In the plan, custom_scan_tlist says what the node computes.
 */
#ifndef TREDUCE_EXEC_H
#define TREDUCE_EXEC_H

#include "nodes/extensible.h"

#define BLOCK_SCAN_NAME "ExactBlockAgg"

/* The members of the plan's custom_private.  The path has all but the last. */
typedef enum BlockScanPrivate
{
	PRIVATE_IS_BELOW_JOIN,	   /* so that errors are deferred; see aggregate/failure.h */
	PRIVATE_KEY_MATCH,		   /* see key_match.h */
	PRIVATE_SUMMARIZED_TABLES, /* the OIDs of those that are read through a summary index */
	PRIVATE_SUMMARY_INDEXES,   /* and of that index, for each */
	PRIVATE_INPUTS			   /* the table's attributes that the child returns */
} BlockScanPrivate;

extern const CustomScanMethods block_scan_methods;

static inline bool
is_block_scan(const Plan *plan)
{
	return IsA(plan, CustomScan) && ((const CustomScan *) plan)->methods == &block_scan_methods;
}

#endif

/*
 * scan.h
 *		ExactBlockAgg: a plan node that aggregates a table a batch of pages at a time.
 *
 * The node emits partial states, which core's Finalize Aggregate combines.
 * Its child is core's own SeqScan, or an Append of scans.  A SeqScan is never
 * run: the node drives its scan descriptor, so that privileges, parallel set-up
 * and parameters stay core's business.
 *
 * In the plan, custom_scan_tlist says what the node computes, and custom_private
 * which of the table's attributes the child returns.
 */
#ifndef TREDUCE_SCAN_H
#define TREDUCE_SCAN_H

#include "nodes/extensible.h"

#include "scan/plan/input.h"

#define BLOCK_SCAN_NAME "ExactBlockAgg"

/* plan.c */
extern bool enable_block_scan;
extern void block_scan_install(void);

/* path.c: the node computes target from the rows of one of the table's paths; NULL if it cannot */
extern NodeInput describe_input(PlannerInfo *root, RelOptInfo *table, const PathTarget *target);
extern Path *make_block_path(NodeInput *input, Path *original, PathTarget *target);

/* estimate.c: how many partial groups a scan of this many rows will emit */
extern double estimate_partials(PlannerInfo *root, List *keys, double rows, Size group_size);

/* exec.c */
extern const CustomScanMethods block_scan_methods;

#endif

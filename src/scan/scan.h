/*
 * scan.h
 *		ExactBlockAgg: a plan node that aggregates a table a batch of pages at a time.
 *
 * The node emits partial states, which core's Finalize Aggregate combines.
 * Its child is core's own SeqScan, which is never run: the node drives its
 * scan descriptor, so that privileges, parallel set-up and parameters stay
 * core's business.  The node's custom_scan_tlist says what it computes.
 */
#ifndef TREDUCE_SCAN_H
#define TREDUCE_SCAN_H

#include "nodes/extensible.h"

#define BLOCK_SCAN_NAME "ExactBlockAgg"

/* plan.c */
extern bool enable_block_scan;
extern void block_scan_install(void);

/* path.c: over a heap table, with the target that it is to compute; partial if it has workers */
extern Path *make_block_path(PlannerInfo *root, RelOptInfo *rel, PathTarget *target, int workers);

/* estimate.c: how many partial groups a scan of this many rows will emit */
extern double estimate_partials(PlannerInfo *root, List *keys, double rows, Size group_size);

/* exec.c */
extern const CustomScanMethods block_scan_methods;

#endif

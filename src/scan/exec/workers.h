/*
 * workers.h
 *		Brings the counts of an ExactBlockAgg node's parallel workers to their leader.
 */
#ifndef TREDUCE_WORKERS_H
#define TREDUCE_WORKERS_H

#include "access/parallel.h"

#include "scan/exec/node.h"

/* Methods of the node */
extern Size estimate_shared_counts(CustomScanState *node, ParallelContext *parallel);
extern void create_shared_counts(CustomScanState *node, ParallelContext *parallel, void *shared);
extern void attach_shared_counts(CustomScanState *node, shm_toc *contents, void *shared);
extern void collect_shared_counts(CustomScanState *node);

/* A worker calls this whenever its counts may have become final. */
extern void publish_counts(const BlockScanState *state);

#endif

/*
 * workers.c
 *		Brings the counts of an ExactBlockAgg node's parallel workers to their leader.
 *
 * Each worker has a place in shared memory.  One that is launched again, for a rescan, goes on
 * from what it finds there.
 */
#include "postgres.h"

#include "scan/exec/workers.h"

Size
estimate_shared_counts(CustomScanState *node, ParallelContext *parallel)
{
	return mul_size(parallel->nworkers, sizeof(NodeCounts));
}

void
create_shared_counts(CustomScanState *node, ParallelContext *parallel, void *shared)
{
	BlockScanState *state = (BlockScanState *) node;

	state->nworkers = parallel->nworkers;
	state->shared_counts = memset(shared, 0, state->nworkers * sizeof(NodeCounts));
}

void
attach_shared_counts(CustomScanState *node, shm_toc *contents, void *shared)
{
	BlockScanState *state = (BlockScanState *) node;

	state->shared_counts = (NodeCounts *) shared + ParallelWorkerNumber;
	state->counts = *state->shared_counts;
}

void
publish_counts(const BlockScanState *state)
{
	if (state->shared_counts != NULL && IsParallelWorker())
		*state->shared_counts = state->counts;
}

/* The shared memory is about to go.  Each process has had its own memory, and its own files. */
void
collect_shared_counts(CustomScanState *node)
{
	BlockScanState *state = (BlockScanState *) node;
	NodeCounts *all = &state->counts;

	for (int i = 0; i < state->nworkers; i++)
	{
		const NodeCounts *worker = &state->shared_counts[i];

		all->pages_summarized += worker->pages_summarized;
		all->pages_skipped += worker->pages_skipped;
		all->pages_read += worker->pages_read;
		all->spilled_batches += worker->spilled_batches;
		all->memory_bytes = Max(all->memory_bytes, worker->memory_bytes);
		all->disk_kilobytes += worker->disk_kilobytes;
		all->join_spilled_batches += worker->join_spilled_batches;
		all->join_memory_bytes = Max(all->join_memory_bytes, worker->join_memory_bytes);
		all->join_disk_kilobytes += worker->join_disk_kilobytes;
	}
	state->nworkers = 0;
}

/*
 * scans.c
 *		The source that returns all the rows of a plan, leaf by leaf and each in the best way.
 *
 * The stages of a leaf are large, so only the latest leaf has any.
 */
#include "postgres.h"

#include "access/parallel.h"
#include "storage/lmgr.h"
#include "utils/memutils.h"
#include "utils/rel.h"

#include "scan/expr/expression.h"
#include "scan/source/heap.h"
#include "scan/source/rows.h"
#include "scan/stage/filter.h"
#include "scan/stage/project.h"
#include "scan/stage/scans.h"

typedef struct Scans
{
	Source source;
	PlanState *plan;
	const Bitmapset *wanted;
	Evaluation *evaluation;
	Leaves leaves; /* found when they are first needed */

	const RangeRequest *request;
	const List *summarized_tables;
	const List *summary_indexes;

	/* Of the latest leaf */
	const Branch *leaf;
	MemoryContext memory;
	Source *stages;
	bool is_open;
} Scans;

static Oid
find_summary_index(const Scans *scans, const Branch *leaf)
{
	ListCell *table;
	ListCell *index;

	forboth (table, scans->summarized_tables, index, scans->summary_indexes)
	{
		if (leaf->scan != NULL && IsA(leaf->scan, SeqScanState) &&
			RelationGetRelid(leaf->scan->ss_currentRelation) == lfirst_oid(table))
			return lfirst_oid(index);
	}
	return InvalidOid;
}

/* In a worker, another extension's node may start its children only after we have begun. */
List *
scans_leaves(Source *source)
{
	Scans *scans = (Scans *) source;
	MemoryContext caller;
	ListCell *cell;

	if (scans->leaves.root != NULL)
		return scans->leaves.all;
	caller = MemoryContextSwitchTo(GetMemoryChunkContext(scans));
	scans->leaves = leaves_of(scans->plan, scans->wanted);
	MemoryContextSwitchTo(caller);
	foreach (cell, scans->leaves.all)
	{
		Branch *leaf = lfirst(cell);

		leaf->summary_index = find_summary_index(scans, leaf);
		if (OidIsValid(leaf->summary_index))
			LockRelationOid(leaf->summary_index, AccessShareLock);
	}
	return scans->leaves.all;
}

/* The leader locks them now, so that no REINDEX changes the size of a range between two workers. */
void
scans_use_summaries(Source *source, const RangeRequest *request, const List *tables,
					const List *indexes)
{
	Scans *scans = (Scans *) source;

	scans->request = request;
	scans->summarized_tables = tables;
	scans->summary_indexes = indexes;
	if (!IsParallelWorker())
		scans_leaves(source);
}

static Source *
read_leaf(const Scans *scans, const Branch *leaf)
{
	Bitmapset *wanted = columns_of(leaf->outputs);
	Source *heap;
	Source *filtered;

	if (leaf->scan == NULL)
		return rows_source(leaf->plan, wanted);
	heap = heap_source(
		leaf->scan,
		bms_union(wanted, columns_of(list_concat(conditions_on_batches(leaf->plan->plan->qual),
												 conditions_to_recheck(leaf->scan)))));
	filtered = scan_filter_stage(heap, leaf->scan, scans->evaluation);
	return OidIsValid(leaf->summary_index)
			   ? range_source(scans->request, leaf, heap, filtered, wanted)
			   : filtered;
}

static bool
open_next_leaf(Scans *scans)
{
	const Branch *leaf;

	scans_leaves(&scans->source);
	leaf = leaves_next(&scans->leaves);
	if (leaf != NULL && leaf != scans->leaf)
	{
		MemoryContext caller = MemoryContextSwitchTo(scans->memory);

		MemoryContextReset(scans->memory);
		scans->stages = project_stage(read_leaf(scans, leaf), leaf->outputs, scans->evaluation);
		scans->leaf = leaf;
		MemoryContextSwitchTo(caller);
	}
	scans->is_open = leaf != NULL;
	return scans->is_open;
}

static void
close_leaf(Scans *scans)
{
	if (scans->is_open)
		source_reset(scans->stages);
	scans->is_open = false;
}

/* A leaf's batch has either only summaries or none. */
static int
count_table_rows(const Batch *batch)
{
	return batch->columns[SUMMARY_COLUMN]->isnull[0] ? batch->nrows : 0;
}

static bool
next_of_any_leaf(Source *source)
{
	Scans *scans = (Scans *) source;

	while (scans->is_open || open_next_leaf(scans))
	{
		bool found;

		leaf_start_work(scans->leaf);
		found = source_next(scans->stages);
		leaf_stop_work(scans->leaf, found ? count_table_rows(&scans->stages->batch) : 0);
		if (found)
			return source_pass_on(source, scans->stages);
		close_leaf(scans);
	}
	return false;
}

static void
reset_scans(Source *source)
{
	Scans *scans = (Scans *) source;

	close_leaf(scans);
	if (scans->leaves.root != NULL)
		leaves_restart(&scans->leaves);
}

static const SourceMethods methods = {.next = next_of_any_leaf, .reset = reset_scans};

Source *
scans_source(PlanState *plan, const Bitmapset *wanted, Evaluation *evaluation)
{
	Scans *scans = palloc0(sizeof(Scans));

	scans->source =
		(Source){.methods = &methods, .batch = {.ncolumns = list_length(plan->plan->targetlist)}};
	scans->plan = plan;
	scans->wanted = wanted;
	scans->evaluation = evaluation;
	scans->memory =
		AllocSetContextCreate(CurrentMemoryContext, "ExactBlockAgg leaf", ALLOCSET_DEFAULT_SIZES);
	return &scans->source;
}

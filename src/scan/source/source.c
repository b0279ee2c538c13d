/*
 * source.c
 *		Makes batches of the pages of a leaf, or else of the rows that it returns.
 */
#include "postgres.h"

#include "executor/executor.h"
#include "miscadmin.h"

#include "scan/source/heap.h"
#include "scan/source/leaves.h"
#include "scan/source/source.h"

struct Source
{
	PlanState *node;
	Leaves leaves;
	HeapBatch pages;
	bool leaf_has_ended;
};

Source *
source_create(PlanState *node, const List *inputs)
{
	Source *source = palloc0(sizeof(Source));

	source->node = node;
	source->leaves = leaves_of(outerPlanState(node), inputs);
	return source;
}

void
source_release(Source *source)
{
	heap_batch_release(&source->pages);
	source->pages.exhausted = source->leaf_has_ended = false;
}

void
source_rescan(Source *source)
{
	source_release(source);
	leaves_rescan(&source->leaves);
}

int
source_count_leaves(const Source *source)
{
	return source->leaves.count;
}

PlanState *
leaf_scan(const Source *source, int leaf)
{
	Assert(leaf >= 0 && leaf < source->leaves.count);
	return (PlanState *) source->leaves.all[leaf].scan;
}

void
leaf_bind_columns(const Source *source, int leaf, ColumnSet *columns)
{
	column_set_bind(columns, castNode(SeqScanState, leaf_scan(source, leaf)));
}

bool
source_begin_work(Source *source)
{
	if (leaves_current(&source->leaves) == NULL)
		return false;
	leaves_start_work(&source->leaves);
	return true;
}

void
source_end_work(Source *source, int nreturned, int nremoved)
{
	SeqScanState *scan = source->leaves.current->scan;

	if (scan != NULL)
		ExecClearTuple(scan->ss.ss_ScanTupleSlot);
	leaves_stop_work(&source->leaves, nreturned, nremoved);
	if (source->leaf_has_ended)
	{
		leaves_finish_current(&source->leaves);
		source_release(source);
	}
}

Batch
source_read(Source *source)
{
	const Leaf *leaf = source->leaves.current;
	Batch batch = {(int) (leaf - source->leaves.all), BATCH_ROWS, source->node->ps_ExprContext};

	if (leaf->scan != NULL)
	{
		source->leaf_has_ended = !heap_batch_read(&source->pages, leaf->scan);
		batch.nrows = source->pages.nrows;
		batch.context = leaf->scan->ss.ps.ps_ExprContext;
	}
	return batch;
}

void
source_read_columns(Source *source, ColumnSet *columns)
{
	Assert(source->leaves.current->scan != NULL);
	column_set_read(columns, &source->pages);
}

void
source_keep(Source *source, const Selection *selection)
{
	Assert(source->leaves.current->scan != NULL);
	heap_batch_keep(&source->pages, selection);
}

/* A leaf may keep what it allocates for later rows, so it runs in the query's memory. */
static bool
fetch_row(Source *source)
{
	MemoryContext caller = MemoryContextSwitchTo(source->node->state->es_query_cxt);
	ExprContext *context = source->node->ps_ExprContext;

	context->ecxt_outertuple = ExecProcNode(source->leaves.current->top);
	MemoryContextSwitchTo(caller);
	ResetExprContext(context);
	source->leaf_has_ended = TupIsNull(context->ecxt_outertuple);
	return !source->leaf_has_ended;
}

bool
source_load_row(Source *source, int row)
{
	SeqScanState *scan = source->leaves.current->scan;
	ExprContext *context;

	if (scan == NULL)
		return fetch_row(source);
	context = scan->ss.ps.ps_ExprContext;
	CHECK_FOR_INTERRUPTS();
	ResetExprContext(context);
	context->ecxt_scantuple = scan->ss.ss_ScanTupleSlot;
	heap_batch_store_row(&source->pages, row, context->ecxt_scantuple);
	return true;
}

void
source_project_row(Source *source)
{
	PlanState *scan = (PlanState *) source->leaves.current->scan;

	if (scan != NULL)
		scan->ps_ExprContext->ecxt_outertuple = scan->ps_ProjInfo != NULL
													? ExecProject(scan->ps_ProjInfo)
													: scan->ps_ExprContext->ecxt_scantuple;
}

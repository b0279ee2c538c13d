/*
 * source.c
 *		Makes batches of the pages of a leaf, or else of the rows that it returns.
 */
#include "postgres.h"

#include "executor/executor.h"
#include "miscadmin.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "optimizer/tlist.h"
#include "utils/rel.h"

#include "scan/source/leaves.h"
#include "scan/source/source.h"

/* Beyond this, a tuple mostly has long values that are stepped over. */
#define MAX_PREFETCHED 256

struct Source
{
	PlanState *node;
	Leaves leaves;
	HeapBatch pages;
	PageChooser *chooser; /* or NULL */

	/* Of the current leaf */
	bool leaf_has_begun;
	PageStream *chosen; /* NULL if all its pages are read */
	bool leaf_has_ended;
};

Source *
source_create(PlanState *node)
{
	Source *source = palloc0(sizeof(Source));

	source->node = node;
	source->leaves = leaves_of(outerPlanState(node));
	return source;
}

void
source_set_chooser(Source *source, PageChooser *chooser)
{
	source->chooser = chooser;
}

void
source_release(Source *source)
{
	heap_batch_release(&source->pages);
	if (source->chosen != NULL)
		page_stream_end(source->chosen);
	source->chosen = NULL;
	source->pages.exhausted = source->leaf_has_begun = source->leaf_has_ended = false;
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
	return list_length(source->leaves.all);
}

PlanState *
leaf_scan(const Source *source, int leaf)
{
	return (PlanState *) ((const Branch *) list_nth(source->leaves.all, leaf))->scan;
}

List *
leaf_ancestors(const Source *source, int leaf)
{
	const Branch *branch = list_nth(source->leaves.all, leaf);
	List *plans = NIL;

	while ((branch = branch->parent) != NULL)
		plans = lappend(plans, branch->plan->plan);
	return lappend(plans, source->node->plan);
}

/* The expressions of a node's output, and whether a reference to them could not be followed */
typedef struct Outputs
{
	List *exprs;
	bool failed;
} Outputs;

static Node *
put_in_outputs(Node *node, Outputs *outputs)
{
	if (node == NULL || !IsA(node, Var))
		return expression_tree_mutator(node, put_in_outputs, outputs);
	outputs->failed |= ((Var *) node)->varattno <= 0;
	return outputs->failed ? node : list_nth(outputs->exprs, ((Var *) node)->varattno - 1);
}

/*
 * An input that the query does not use gets lost on the way up, so none may be volatile.  One that
 * it uses twice is copied, so none may be large: each level could double it.
 */
static bool
can_put_in(List *exprs)
{
	ListCell *cell;

	foreach (cell, exprs)
		if (has_too_many_parts(lfirst(cell)) || contain_volatile_functions(lfirst(cell)))
			return false;
	return true;
}

bool
leaf_inputs(const Source *source, int leaf, List **inputs)
{
	const Branch *branch = list_nth(source->leaves.all, leaf);
	Outputs outputs = {get_tlist_exprs(branch->plan->plan->targetlist, true), false};

	while ((branch = branch->parent) != NULL && !outputs.failed)
		if (branch->plan->ps_ProjInfo != NULL)
		{
			outputs.failed = !can_put_in(outputs.exprs);
			outputs.exprs = (List *) put_in_outputs(
				(Node *) get_tlist_exprs(branch->plan->plan->targetlist, true), &outputs);
		}
	*inputs = outputs.exprs;
	return !outputs.failed;
}

bool
leaf_translate(const Source *source, int leaf, List **exprs)
{
	Outputs inputs = {NIL, false};

	if (!leaf_inputs(source, leaf, &inputs.exprs))
		return false;
	*exprs = (List *) put_in_outputs((Node *) *exprs, &inputs);
	return !inputs.failed;
}

int
leaf_depth(const Source *source, int leaf, AttrNumber attribute)
{
	TupleDesc descriptor =
		RelationGetDescr(((ScanState *) leaf_scan(source, leaf))->ss_currentRelation);

	for (int i = 0; i < attribute; i++)
		if (TupleDescAttr(descriptor, i)->attlen < 0)
			return attribute - i;
	return 0;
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
	leaf_start_work(source->leaves.current);
	return true;
}

void
source_end_work(Source *source, int nreturned, int nremoved)
{
	SeqScanState *scan = source->leaves.current->scan;

	if (scan != NULL)
		ExecClearTuple(scan->ss.ss_ScanTupleSlot);
	leaf_stop_work(source->leaves.current, nreturned, nremoved);
	if (source->leaf_has_ended)
	{
		leaves_finish_current(&source->leaves);
		source_release(source);
	}
}

Batch
source_read(Source *source)
{
	const Branch *leaf = source->leaves.current;
	Batch batch = {leaf->leaf, BATCH_ROWS, source->node->ps_ExprContext};

	if (leaf->scan != NULL)
	{
		if (!source->leaf_has_begun && source->chooser != NULL &&
			source->chooser->begin(source->chooser, leaf->leaf, heap_scan_of(leaf->scan)))
			source->chosen = page_stream_begin(heap_scan_of(leaf->scan), source->chooser);
		source->leaf_has_begun = true;
		source->leaf_has_ended = !heap_batch_read(&source->pages, leaf->scan, source->chosen);
		batch.nrows = source->pages.nrows;
		batch.context = leaf->scan->ss.ps.ps_ExprContext;
	}
	return batch;
}

void
source_read_columns(Source *source, ColumnSet *columns, AttrNumber last)
{
	Assert(source->leaves.current->scan != NULL);
	column_set_read(columns, &source->pages, last);
	source->pages.prefetched_bytes =
		Min(Max(source->pages.prefetched_bytes, column_set_reach(columns, &source->pages)),
			MAX_PREFETCHED);
}

void
source_keep(Source *source, const Selection *selection, ColumnSet *columns)
{
	Assert(source->leaves.current->scan != NULL);
	if (columns != NULL && selection->count < source->pages.nrows)
		column_set_keep(columns, selection);
	heap_batch_keep(&source->pages, selection);
}

/* A leaf may keep what it allocates for later rows, so it runs in the query's memory. */
static bool
fetch_row(Source *source)
{
	MemoryContext caller = MemoryContextSwitchTo(source->node->state->es_query_cxt);
	ExprContext *context = source->node->ps_ExprContext;

	context->ecxt_outertuple = ExecProcNode(source->leaves.current->plan);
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

/* A scan finds the row in one field of its context, and a Result in another. */
static TupleTableSlot *
project(PlanState *plan, TupleTableSlot *slot)
{
	if (plan->ps_ProjInfo == NULL)
		return slot;
	ResetExprContext(plan->ps_ExprContext);
	plan->ps_ExprContext->ecxt_scantuple = plan->ps_ExprContext->ecxt_outertuple = slot;
	return ExecProject(plan->ps_ProjInfo);
}

void
source_project_row(Source *source)
{
	const Branch *branch = source->leaves.current;
	ExprContext *context =
		branch->scan != NULL ? branch->plan->ps_ExprContext : source->node->ps_ExprContext;
	TupleTableSlot *slot = branch->scan != NULL ? project(branch->plan, context->ecxt_scantuple)
												: context->ecxt_outertuple;

	while ((branch = branch->parent) != NULL)
		slot = project(branch->plan, slot);
	context->ecxt_outertuple = slot;
}

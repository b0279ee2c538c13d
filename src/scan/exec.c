/*
 * exec.c
 *		Runs an ExactBlockAgg node.
 */
#include "postgres.h"

#include "executor/executor.h"
#include "utils/rel.h"

#include "scan/aggregator.h"
#include "scan/columns.h"
#include "scan/scan.h"

typedef struct Output
{
	Aggregator aggregator;
	Column *arguments[MAX_INPUTS];
	Partial *partial;
	int64 count;
} Output;

typedef struct BlockScanState
{
	CustomScanState base;
	SeqScanState *child;
	ColumnSet *columns;
	Output *outputs;
	int noutputs;
	Batch batch;
} BlockScanState;

static void
begin_block_scan(CustomScanState *node, EState *estate, int eflags)
{
	BlockScanState *state = (BlockScanState *) node;
	CustomScan *plan = (CustomScan *) node->ss.ps.plan;
	ListCell *cell;

	state->child =
		castNode(SeqScanState, ExecInitNode(linitial(plan->custom_plans), estate, eflags));
	node->custom_ps = list_make1(state->child);
	state->columns = column_set_create(RelationGetDescr(state->child->ss.ss_currentRelation));
	state->outputs = palloc0(list_length(plan->custom_scan_tlist) * sizeof(Output));

	foreach (cell, plan->custom_scan_tlist)
	{
		Aggref *call = castNode(Aggref, lfirst_node(TargetEntry, cell)->expr);
		Output *output = &state->outputs[state->noutputs++];

		if (!aggregator_describe(call, &output->aggregator))
			elog(ERROR, "unexpected aggregate %u in a block scan", call->aggfnoid);
		for (int i = 0; i < output->aggregator.nvalues; i++)
			output->arguments[i] = column_set_add(
				state->columns,
				castNode(Var, list_nth_node(TargetEntry, call->args, i)->expr)->varattno);
	}
}

static void
advance(Output *output, int nrows)
{
	const Transition *transition = output->aggregator.transition;
	int nvalues = output->aggregator.nvalues;
	Allocator allocator = chunk_allocator(output->partial);
	double gathered[MAX_INPUTS][BATCH_ROWS];
	const double *values[MAX_INPUTS];
	int count = nrows;

	for (int i = 0; i < nvalues; i++)
	{
		const Column *argument = output->arguments[i];
		const Column *other = output->arguments[nvalues - 1 - i];

		values[i] = (const double *) argument->values;
		if (!argument->has_nulls && !other->has_nulls &&
			(transition == NULL || transition->type == FLOAT8OID))
			continue;
		values[i] = gathered[i];
		count = 0;
		for (int row = 0; row < nrows; row++)
		{
			if (transition != NULL)
				gathered[i][count] = transition->type == FLOAT4OID
										 ? DatumGetFloat4(argument->values[row])
										 : DatumGetFloat8(argument->values[row]);
			count += !argument->isnull[row] && !other->isnull[row];
		}
	}

	output->count += count;
	if (transition != NULL)
		check_status(state_add_columns(transition->kind, &output->partial->state, values, nvalues,
									   count, &allocator));
}

static TupleTableSlot *
next_partials(ScanState *node)
{
	BlockScanState *state = (BlockScanState *) node;
	TupleTableSlot *slot = ExecClearTuple(node->ss_ScanTupleSlot);
	Instrumentation *instrument = state->child->ss.ps.instrument;
	MemoryContext context = node->ps.ps_ExprContext->ecxt_per_tuple_memory;
	double nrows = 0;

	if (state->batch.exhausted)
		return slot;
	if (state->child->ss.ps.chgParam != NULL)
		ExecReScan(&state->child->ss.ps);

	for (Output *output = state->outputs; output < state->outputs + state->noutputs; output++)
	{
		output->count = 0;
		if (output->aggregator.transition == NULL)
			continue;
		output->partial = partial_create(output->aggregator.transition->kind, context);
		if (output->aggregator.transition->parameter != PARAMETER_NONE)
			output->partial->kind->set_parameter(&output->partial->state,
												 output->aggregator.parameter);
	}

	if (instrument != NULL)
		InstrStartNode(instrument);
	while (batch_read(&state->batch, state->child))
	{
		column_set_read(state->columns, &state->batch);
		for (int i = 0; i < state->noutputs; i++)
			advance(&state->outputs[i], state->batch.nrows);
		nrows += state->batch.nrows;
	}
	if (instrument != NULL)
		InstrStopNode(instrument, nrows);

	context = MemoryContextSwitchTo(context);
	for (int i = 0; i < state->noutputs; i++)
	{
		const Partial *partial = state->outputs[i].partial;

		slot->tts_isnull[i] = false;
		slot->tts_values[i] =
			partial != NULL ? partial_serialize(partial) : Int64GetDatum(state->outputs[i].count);
	}
	MemoryContextSwitchTo(context);
	return ExecStoreVirtualTuple(slot);
}

static bool
recheck_partials(ScanState *node, TupleTableSlot *slot)
{
	return true;
}

static TupleTableSlot *
exec_block_scan(CustomScanState *node)
{
	return ExecScan(&node->ss, next_partials, recheck_partials);
}

static void
rescan_block_scan(CustomScanState *node)
{
	BlockScanState *state = (BlockScanState *) node;
	PlanState *child = &state->child->ss.ps;

	state->batch.exhausted = false;

	/* Core passes changed parameters on to every kind of child but a custom one. */
	if (node->ss.ps.chgParam != NULL)
		UpdateChangedParamSet(child, node->ss.ps.chgParam);
	if (child->chgParam == NULL)
		ExecReScan(child);
}

static void
end_block_scan(CustomScanState *node)
{
	ExecEndNode(linitial(node->custom_ps));
}

static const CustomExecMethods exec_methods = {
	.CustomName = BLOCK_SCAN_NAME,
	.BeginCustomScan = begin_block_scan,
	.ExecCustomScan = exec_block_scan,
	.EndCustomScan = end_block_scan,
	.ReScanCustomScan = rescan_block_scan,
};

static Node *
create_block_scan_state(CustomScan *plan)
{
	CustomScanState *node = (CustomScanState *) newNode(sizeof(BlockScanState), T_CustomScanState);

	node->methods = &exec_methods;
	return (Node *) node;
}

const CustomScanMethods block_scan_methods = {
	.CustomName = BLOCK_SCAN_NAME,
	.CreateCustomScanState = create_block_scan_state,
};

/*
 * exec.c
 *		Runs an ExactBlockAgg node: starts its plans, and returns its groups.
 */
#include "postgres.h"

#include "executor/executor.h"
#include "jit/jit.h"
#include "miscadmin.h"

#include "scan/aggregator/finisher.h"
#include "scan/exec/assembly.h"
#include "scan/exec/exec.h"
#include "scan/exec/explain.h"
#include "scan/exec/workers.h"

/* Whether it only appends sequential scans, whose expressions we mostly evaluate ourselves */
static bool
is_mostly_bypassed(const Plan *plan)
{
	const List *children = IsA(plan, Append)	   ? ((const Append *) plan)->appendplans
						   : IsA(plan, CustomScan) ? ((const CustomScan *) plan)->custom_plans
												   : NIL;
	int nbypassed = 0;
	ListCell *cell;

	if (IsA(plan, SubqueryScan))
		return is_mostly_bypassed(((const SubqueryScan *) plan)->subplan);
	if (IsA(plan, Result) && outerPlan(plan) != NULL)
		return is_mostly_bypassed(outerPlan(plan));
	foreach (cell, children)
		nbypassed += is_mostly_bypassed(lfirst(cell));
	return IsA(plan, SeqScan) || 2 * nbypassed > list_length(children);
}

/* JIT would compile the filter and the projection of every partition, and we run few of them. */
static PlanState *
start_plan(Plan *plan, EState *estate, int eflags)
{
	int jit_flags = estate->es_jit_flags;
	PlanState *started;

	if (is_mostly_bypassed(plan))
		estate->es_jit_flags = PGJIT_NONE;
	started = ExecInitNode(plan, estate, eflags & ~EXEC_FLAG_REWIND);
	estate->es_jit_flags = jit_flags;
	return started;
}

static void
begin_block_scan(CustomScanState *node, EState *estate, int eflags)
{
	BlockScanState *state = (BlockScanState *) node;
	CustomScan *plan = (CustomScan *) node->ss.ps.plan;
	ListCell *cell;

	outerPlanState(node) = start_plan(outerPlan(plan), estate, eflags);
	foreach (cell, plan->custom_plans)
		node->custom_ps = lappend(node->custom_ps, start_plan(lfirst(cell), estate, eflags));
	state->blueprint = blueprint_load(plan);
	assemble_stages(state);
}

/* No rows make no groups, even without keys: a Finalize Aggregate is then above, and needs none. */
static bool
store_next_group(BlockScanState *state, TupleTableSlot *slot)
{
	int noutputs = list_length(state->blueprint.outputs);
	MemoryContext caller;
	uint32 group;
	char *states;

	ExecClearTuple(slot);
	if (state->groups == NULL || state->next_group == groups_count(state->groups))
	{
		if (state->groups != NULL && grouping_has_all(state->grouping))
			return false;
		state->groups = grouping_next_pass(state->grouping);
		state->next_group = 0;
		publish_counts(state);
		if (state->groups == NULL)
			return false;
	}

	group = state->next_group++;
	states = group_states(state->groups, group);
	caller = MemoryContextSwitchTo(state->base.ss.ps.ps_ExprContext->ecxt_per_tuple_memory);
	for (int i = 0; i < noutputs; i++)
	{
		const NodeOutput *output = &state->outputs[i];
		const Aggregator *aggregator = output->aggregator;
		NullableDatum value;

		if (aggregator == NULL)
			value = group_value(state->groups, group, output->value);
		else if (output->finisher != NULL)
			value = finisher_run(output->finisher, aggregator, states + aggregator->offset);
		else
			value = aggregator->methods->emit(aggregator, states + aggregator->offset);
		slot->tts_values[i] = value.value;
		slot->tts_isnull[i] = value.isnull;
	}
	MemoryContextSwitchTo(caller);

	/* The last entry of custom_scan_tlist only holds the blueprint, and is never read. */
	slot->tts_isnull[noutputs] = true;
	ExecStoreVirtualTuple(slot);
	return true;
}

/*
 * We do not use ExecScan().  When a concurrent update has a subquery run again,
 * older minor releases take us there for a pushed-down join, and ask for no rows.
 */
static TupleTableSlot *
exec_block_scan(CustomScanState *node)
{
	ExprContext *context = node->ss.ps.ps_ExprContext;

	context->ecxt_scantuple = node->ss.ss_ScanTupleSlot;
	for (;;)
	{
		CHECK_FOR_INTERRUPTS();
		ResetExprContext(context);
		if (!store_next_group((BlockScanState *) node, context->ecxt_scantuple))
			return NULL;
		if (ExecQual(node->ss.ps.qual, context))
			break;
		InstrCountFiltered1(node, 1);
	}
	return ExecProject(node->ss.ps.ps_ProjInfo);
}

static void
rescan_block_scan(CustomScanState *node)
{
	BlockScanState *state = (BlockScanState *) node;
	ListCell *cell;

	state->next_group = 0;
	if (node->ss.ps.chgParam == NULL && state->groups != NULL && grouping_has_all(state->grouping))
		return;
	grouping_reset(state->grouping);
	state->groups = NULL;
	state->evaluation->nrescans++;
	if (outerPlanState(node)->chgParam == NULL)
		ExecReScan(outerPlanState(node));
	foreach (cell, node->ss.ps.chgParam != NULL ? node->custom_ps : NIL)
		UpdateChangedParamSet(lfirst(cell), node->ss.ps.chgParam);
}

static void
end_block_scan(CustomScanState *node)
{
	BlockScanState *state = (BlockScanState *) node;
	ListCell *cell;

	grouping_reset(state->grouping);
	if (state->idle_agg != NULL)
		ExecEndNode(&state->idle_agg->ss.ps);
	ExecEndNode(outerPlanState(node));
	foreach (cell, node->custom_ps)
		ExecEndNode(lfirst(cell));
}

static const CustomExecMethods exec_methods = {
	.CustomName = BLOCK_SCAN_NAME,
	.BeginCustomScan = begin_block_scan,
	.ExecCustomScan = exec_block_scan,
	.EndCustomScan = end_block_scan,
	.ReScanCustomScan = rescan_block_scan,
	.EstimateDSMCustomScan = estimate_shared_counts,
	.InitializeDSMCustomScan = create_shared_counts,
	.InitializeWorkerCustomScan = attach_shared_counts,
	.ShutdownCustomScan = collect_shared_counts,
	.ExplainCustomScan = explain_block_scan,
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

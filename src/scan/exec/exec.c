/*
 * exec.c
 *		Runs an ExactBlockAgg node: fills the table of groups, and returns its partials.
 */
#include "postgres.h"

#include "jit/jit.h"
#include "miscadmin.h"
#include "optimizer/tlist.h"
#include "utils/datum.h"

#include "aggregate/boxed.h"
#include "scan/aggregator/by_function.h"
#include "scan/aggregator/calls.h"
#include "scan/exec/exec.h"
#include "scan/exec/explain.h"
#include "scan/summary/ranges.h"

/* With this few groups, it pays to sort a batch by group and use the kernel. */
#define FEW_GROUPS 24

static int
compare_transitions(const ListCell *a, const ListCell *b)
{
	return lfirst_node(Aggref, a)->aggtransno - lfirst_node(Aggref, b)->aggtransno;
}

/* The position of the call that has the same state as this one, or -1 */
static int
find_shared_state(const List *calls, const Aggref *call)
{
	for (int i = 0; i < list_length(calls); i++)
		if (list_nth_node(Aggref, calls, i)->aggtransno == call->aggtransno)
			return i;
	return -1;
}

/* JIT would compile the filter and the projection of every partition, and we run few of them. */
static void
init_child(PlanState *node, int eflags)
{
	EState *estate = node->state;
	int jit_flags = estate->es_jit_flags;

	estate->es_jit_flags = PGJIT_NONE;
	outerPlanState(node) = ExecInitNode(outerPlan(node->plan), estate, eflags);
	estate->es_jit_flags = jit_flags;

	/* Rows come in the slots of the leaves, whatever the child says of its own. */
	node->outeropsset = true;
	node->outeropsfixed = false;
}

static void
begin_block_scan(CustomScanState *node, EState *estate, int eflags)
{
	BlockScanState *state = (BlockScanState *) node;
	CustomScan *plan = (CustomScan *) node->ss.ps.plan;
	List *outputs = get_tlist_exprs(plan->custom_scan_tlist, true);
	List *keys = NIL;
	List *calls = NIL;
	List *nvalues = NIL;
	Size state_size = 0;
	ListCell *cell;

	init_child(&node->ss.ps, eflags);
	foreach (cell, outputs)
		if (!IsA(lfirst(cell), Aggref))
			keys = lappend(keys, lfirst(cell));
		else if (find_shared_state(calls, lfirst(cell)) < 0)
			calls = lappend(calls, lfirst(cell));
	list_sort(calls, compare_transitions);

	foreach (cell, calls)
	{
		Aggregator *aggregator = palloc(sizeof(Aggregator));

		if (!describe_call(lfirst(cell), aggregator))
			elog(ERROR, "unexpected aggregate %u in a block scan",
				 lfirst_node(Aggref, cell)->aggfnoid);
		if (aggregator->methods->begin != NULL)
			aggregator->methods->begin(aggregator, lfirst(cell), estate, &state->lender);
		aggregator->offset = state_size;
		state_size += MAXALIGN(aggregator->state_size);
		state->aggregators = lappend(state->aggregators, aggregator);
		nvalues = lappend_int(nvalues, aggregator->nvalues);
	}

	state->program = program_create(&node->ss.ps, list_nth(plan->custom_private, PRIVATE_INPUTS),
									keys, calls, nvalues);
	if (boolVal(list_nth(plan->custom_private, PRIVATE_IS_BELOW_JOIN)))
	{
		program_defer_errors(state->program);
		state->failure_offset = state_size;
		state_size += sizeof(Datum);
	}
	state->groups = groups_create(
		state->program->keys, intVal(list_nth(plan->custom_private, PRIVATE_KEY_MATCH)), state_size,
		state->lender != NULL ? lent_memory(state->lender) : NULL);
	foreach (cell, state->aggregators)
		((Aggregator *) lfirst(cell))->inputs =
			list_nth(state->program->calls, foreach_current_index(cell));
	foreach (cell, outputs)
		state->outputs =
			lappend(state->outputs,
					IsA(lfirst(cell), Aggref)
						? list_nth(state->aggregators, find_shared_state(calls, lfirst(cell)))
						: NULL);
	if (list_nth(plan->custom_private, PRIVATE_SUMMARY_INDEXES) != NIL)
		state->ranges =
			range_scan_create(state, list_nth(plan->custom_private, PRIVATE_SUMMARIZED_TABLES),
							  list_nth(plan->custom_private, PRIVATE_SUMMARY_INDEXES));
}

static void
add_run(BlockScanState *state, uint32 group, const uint16 *rows, int count)
{
	Allocator allocator = context_allocator(groups_memory(state->groups));
	ListCell *cell;

	foreach (cell, state->aggregators)
		aggregator_add_run(lfirst(cell), group_states(state->groups, group), rows, count,
						   &allocator);
}

static void
add_by_group(BlockScanState *state, const uint16 *rows, const uint8 *numbers, int count)
{
	uint16 runs[FEW_GROUPS][BATCH_ROWS];
	int lengths[FEW_GROUPS] = {0};

	for (int i = 0; i < count; i++)
	{
		Assert(numbers[i] < FEW_GROUPS);
		runs[numbers[i]][lengths[numbers[i]]++] = rows[i];
	}
	for (uint32 group = 0; group < FEW_GROUPS; group++)
		if (lengths[group] > 0)
			add_run(state, group, runs[group], lengths[group]);
}

static void
add_scattered(BlockScanState *state, const uint16 *rows, char *const *states, int count)
{
	Allocator allocator = context_allocator(groups_memory(state->groups));
	ListCell *cell;

	foreach (cell, state->aggregators)
		aggregator_add_scattered(lfirst(cell), states, rows, count, &allocator);
}

/* Spills the rows that have no group, and closes up the rest.  Returns where those now end. */
static int
spill_refused(BlockScanState *state, uint16 *rows, int first, int end, Assignment *groups)
{
	int kept = first;

	if (state->spill == NULL)
		state->spill = spill_create(state->program);
	for (int i = first; i < end; i++)
		if (groups->states[i] == NULL)
			spill_write(state->spill, rows[i], groups->hashes[i]);
		else
		{
			rows[kept] = rows[i];
			groups->states[kept] = groups->states[i];
			groups->numbers[kept++] = groups->numbers[i];
		}
	return kept;
}

static void
add_failures(BlockScanState *state, const uint16 *rows, char *const *states, int count)
{
	const Column *failures = state->program->failure->column;
	MemoryContext caller = MemoryContextSwitchTo(groups_memory(state->groups));

	for (int i = 0; i < count; i++)
	{
		Datum *first =
			(Datum *) ((state->program->keys != NIL ? states[i] : group_states(state->groups, 0)) +
					   state->failure_offset);

		if (!failures->isnull[rows[i]] && *first == 0)
			*first = datumCopy(failures->values[rows[i]], false, -1);
	}
	MemoryContextSwitchTo(caller);
}

static void
add_rows(BlockScanState *state, const uint16 *rows, char *const *states, const uint8 *numbers,
		 int count)
{
	if (state->program->failure != NULL && state->program->failure->reached)
		add_failures(state, rows, states, count);
	if (groups_count(state->groups) == 1)
		add_run(state, 0, rows, count);
	else if (groups_count(state->groups) <= FEW_GROUPS)
		add_by_group(state, rows, numbers, count);
	else
		add_scattered(state, rows, states, count);
}

/* Returns how many of the rows it took. */
static int
aggregate_some(BlockScanState *state, uint16 *rows, int count)
{
	Assignment groups;

	count = groups_find(state->groups, rows, count, &groups);
	for (int first = 0; first < count;)
	{
		int nrefused;
		int end = groups_admit(state->groups, rows, first, count, &groups, &nrefused);
		int kept = nrefused > 0 ? spill_refused(state, rows, first, end, &groups) : end;

		Assert(kept == end - nrefused);
		add_rows(state, rows + first, groups.states + first, groups.numbers + first, kept - first);
		first = end;
	}
	return count;
}

static void
aggregate_selected(BlockScanState *state)
{
	Selection *selection = &state->program->selection;

	for (int done = 0; done < selection->count;)
		done += aggregate_some(state, selection->rows + done, selection->count - done);
}

static void
drop_spill(BlockScanState *state)
{
	if (state->spill == NULL)
		return;
	state->disk_kilobytes = Max(state->disk_kilobytes, spill_kilobytes(state->spill));
	spill_free(state->spill);
	state->spill = NULL;
}

/*
 * A pass takes in either all the rows of a group or none, so no group is returned twice.
 * After the last pass this only empties the table, which frees its memory.
 */
static void
make_next_pass(BlockScanState *state)
{
	groups_clear(state->groups);
	state->next_group = 0;
	if (!state->scanned)
	{
		while (program_next(state->program))
			aggregate_selected(state);
		state->scanned = true;
	}
	else if (state->spill != NULL && spill_next_part(state->spill))
	{
		while (spill_read(state->spill))
			aggregate_selected(state);
		Assert(groups_count(state->groups) > 0);
		state->nflushes++;
	}
	else
		drop_spill(state);
}

/* No rows make no groups, even without keys: the Finalize Aggregate needs none. */
static TupleTableSlot *
next_partials(ScanState *node)
{
	BlockScanState *state = (BlockScanState *) node;
	TupleTableSlot *slot = ExecClearTuple(node->ss_ScanTupleSlot);
	uint32 group;
	int nkeys = 0;
	char *states;
	Datum failure;
	MemoryContext caller;
	ListCell *cell;

	if (state->next_group == groups_count(state->groups))
		make_next_pass(state);
	if (groups_count(state->groups) == 0)
		return slot;

	group = state->next_group++;
	states = group_states(state->groups, group);
	failure = state->program->failure != NULL ? *(Datum *) (states + state->failure_offset) : 0;
	caller = MemoryContextSwitchTo(node->ps.ps_ExprContext->ecxt_per_tuple_memory);
	foreach (cell, state->outputs)
	{
		const Aggregator *aggregator = lfirst(cell);
		NullableDatum output;

		if (aggregator != NULL && aggregator->is_exact && failure != 0)
			output = (NullableDatum){failure, false};
		else if (aggregator != NULL)
			output = aggregator->methods->emit(aggregator, states + aggregator->offset);
		else
			output = group_key(state->groups, group, nkeys++);
		slot->tts_values[foreach_current_index(cell)] = output.value;
		slot->tts_isnull[foreach_current_index(cell)] = output.isnull;
	}
	MemoryContextSwitchTo(caller);
	return ExecStoreVirtualTuple(slot);
}

/*
 * We do not use ExecScan().  When a concurrent update has a subquery run again,
 * older minor releases take us there for a pushed-down join, and ask for no rows.
 */
static TupleTableSlot *
exec_block_scan(CustomScanState *node)
{
	PlanState *plan = &node->ss.ps;
	TupleTableSlot *slot;

	CHECK_FOR_INTERRUPTS();
	ResetExprContext(plan->ps_ExprContext);
	slot = next_partials(&node->ss);
	if (TupIsNull(slot) || plan->ps_ProjInfo == NULL)
		return slot;
	plan->ps_ExprContext->ecxt_scantuple = slot;
	return ExecProject(plan->ps_ProjInfo);
}

static void
rescan_block_scan(CustomScanState *node)
{
	BlockScanState *state = (BlockScanState *) node;

	program_restart(state->program);
	groups_clear(state->groups);
	state->next_group = 0;
	state->scanned = false;
	drop_spill(state);
	source_rescan(state->program->source);
}

static void
end_block_scan(CustomScanState *node)
{
	BlockScanState *state = (BlockScanState *) node;

	drop_spill(state);
	source_release(state->program->source);
	if (state->lender != NULL)
		ExecEndNode(&state->lender->ss.ps);
	ExecEndNode(outerPlanState(node));
}

static const CustomExecMethods exec_methods = {
	.CustomName = BLOCK_SCAN_NAME,
	.BeginCustomScan = begin_block_scan,
	.ExecCustomScan = exec_block_scan,
	.EndCustomScan = end_block_scan,
	.ReScanCustomScan = rescan_block_scan,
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

/*
 * leaves.c
 *		Goes through the scans under an ExactBlockAgg node.
 *
 * One node serves all the partitions of a table, so that neither its set-up
 * nor its groups grow with their number.  Core's Append still says which scan
 * is next, and so prunes partitions at run time and deals them to workers.
 */
#include "postgres.h"

#include "access/tableam.h"
#include "executor/executor.h"
#include "utils/rel.h"

#include "scan/source/leaves.h"

/* Another extension may have changed the plan after we made it, so we check what we find. */
static bool
is_plain_heap_scan(const PlanState *plan, const List *inputs)
{
	ListCell *input;
	ListCell *output;

	if (!IsA(plan, SeqScanState) ||
		((const ScanState *) plan)->ss_currentRelation->rd_tableam != GetHeapamTableAmRoutine())
		return false;
	forboth (input, inputs, output, plan->plan->targetlist)
	{
		const Var *column = (const Var *) lfirst_node(TargetEntry, output)->expr;

		if (lfirst_int(input) > 0 && (!IsA(column, Var) || column->varattno <= 0))
			return false;
	}
	return true;
}

/* Whether this is a Result that passes its child's rows on as they are, or none at all */
static bool
is_gate(const PlanState *plan)
{
	ListCell *cell;

	if (!IsA(plan, ResultState) || outerPlanState(plan) == NULL)
		return false;
	foreach (cell, plan->plan->targetlist)
	{
		const TargetEntry *entry = lfirst(cell);

		if (!IsA(entry->expr, Var) || ((const Var *) entry->expr)->varattno != entry->resno)
			return false;
	}
	return true;
}

Leaves
leaves_of(PlanState *child, const List *inputs)
{
	Leaves leaves = {.child = child, .count = 1};

	if (IsA(child, AppendState) && ((AppendState *) child)->as_nasyncplans == 0)
	{
		leaves.append = (AppendState *) child;
		leaves.count = leaves.append->as_nplans;
	}

	leaves.all = palloc0(leaves.count * sizeof(Leaf));
	for (int i = 0; i < leaves.count; i++)
	{
		PlanState *top = leaves.append != NULL ? leaves.append->appendplans[i] : child;
		PlanState *scan = is_gate(top) ? outerPlanState(top) : top;

		leaves.all[i].top = top;
		if (is_plain_heap_scan(scan, inputs))
			leaves.all[i].scan = (SeqScanState *) scan;
	}
	return leaves;
}

/* What ExecProcNode() would do first */
static void
rescan_if_changed(PlanState *plan)
{
	if (plan->chgParam != NULL)
		ExecReScan(plan);
}

static Leaf *
choose_next(Leaves *leaves)
{
	AppendState *append = leaves->append;
	bool first = !leaves->begun;

	leaves->begun = true;
	if (append == NULL)
		return first ? leaves->all : NULL;
	rescan_if_changed(&append->ps);
	if (leaves->count == 0 || !append->choose_next_subplan(append))
		return NULL;
	return &leaves->all[append->as_whichplan];
}

static void
start_timing(PlanState *plan)
{
	if (plan->instrument != NULL)
		InstrStartNode(plan->instrument);
}

static void
stop_timing(PlanState *plan, int nreturned)
{
	if (plan->instrument != NULL)
		InstrStopNode(plan->instrument, nreturned);
}

static bool
has_gate(const Leaf *leaf)
{
	return leaf->scan != NULL && leaf->top != &leaf->scan->ss.ps;
}

/* Readies a leaf for reading; false if its one-time filter lets no row through. */
static bool
open_leaf(const Leaf *leaf)
{
	bool passes = true;

	rescan_if_changed(leaf->top);
	if (has_gate(leaf))
	{
		start_timing(leaf->top);
		passes = ExecQualAndReset(((ResultState *) leaf->top)->resconstantqual,
								  leaf->top->ps_ExprContext);
		stop_timing(leaf->top, 0);
		rescan_if_changed(&leaf->scan->ss.ps);
	}
	return passes;
}

Leaf *
leaves_current(Leaves *leaves)
{
	while (leaves->current == NULL)
	{
		Leaf *next = choose_next(leaves);

		if (next == NULL)
			return NULL;
		if (open_leaf(next))
			leaves->current = next;
	}
	return leaves->current;
}

void
leaves_finish_current(Leaves *leaves)
{
	Assert(leaves->current != NULL);
	leaves->current = NULL;
}

void
leaves_rescan(Leaves *leaves)
{
	leaves->current = NULL;
	leaves->begun = false;
	if (leaves->child->chgParam == NULL)
		ExecReScan(leaves->child);
}

void
leaves_start_work(const Leaves *leaves)
{
	const Leaf *leaf = leaves->current;

	if (leaves->append != NULL)
		start_timing(leaves->child);
	if (has_gate(leaf))
		start_timing(leaf->top);
	if (leaf->scan != NULL)
		start_timing(&leaf->scan->ss.ps);
}

void
leaves_stop_work(const Leaves *leaves, int nreturned, int nremoved)
{
	const Leaf *leaf = leaves->current;

	if (leaf->scan != NULL)
	{
		InstrCountFiltered1(leaf->scan, nremoved);
		stop_timing(&leaf->scan->ss.ps, nreturned);
	}
	if (has_gate(leaf))
		stop_timing(leaf->top, nreturned);
	if (leaves->append != NULL)
		stop_timing(leaves->child, nreturned);
}

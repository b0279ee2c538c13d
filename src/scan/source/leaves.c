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
#include "miscadmin.h"
#include "utils/rel.h"

#include "scan/source/leaves.h"

static bool
is_heap_scan(const PlanState *plan)
{
	return IsA(plan, SeqScanState) &&
		   ((const ScanState *) plan)->ss_currentRelation->rd_tableam == GetHeapamTableAmRoutine();
}

/* NIL unless the node passes on all the rows of some others, or none at all */
static List *
plans_behind(PlanState *plan)
{
	List *plans = NIL;

	if (plan->plan->qual != NIL)
		return NIL;
	if (IsA(plan, SubqueryScanState))
		return list_make1(((SubqueryScanState *) plan)->subplan);
	if (IsA(plan, ResultState) && outerPlanState(plan) != NULL)
		return list_make1(outerPlanState(plan));
	if (IsA(plan, AppendState) && ((AppendState *) plan)->as_nasyncplans == 0)
		for (int i = 0; i < ((AppendState *) plan)->as_nplans; i++)
			plans = lappend(plans, ((AppendState *) plan)->appendplans[i]);
	return plans;
}

/* Another extension may have changed the plan after we made it, so we go by what we find. */
static Branch *
make_branch(Leaves *leaves, PlanState *plan, Branch *parent)
{
	Branch *branch = palloc(sizeof(Branch));
	ListCell *cell;

	check_stack_depth();
	*branch = (Branch){.plan = plan, .parent = parent, .leaf = -1};
	foreach (cell, plans_behind(plan))
		branch->children = lappend(branch->children, make_branch(leaves, lfirst(cell), branch));
	if (branch->children == NIL)
	{
		branch->leaf = list_length(leaves->all);
		branch->scan = is_heap_scan(plan) ? (SeqScanState *) plan : NULL;
		leaves->all = lappend(leaves->all, branch);
	}
	return branch;
}

Leaves
leaves_of(PlanState *child)
{
	Leaves leaves = {0};

	leaves.root = make_branch(&leaves, child, NULL);
	return leaves;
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

/* Does what ExecProcNode() would do first; false if a one-time filter lets no row through. */
static bool
open_branch(Branch *branch)
{
	PlanState *plan = branch->plan;
	bool passes = true;

	branch->begun = true;
	branch->current = NULL;
	if (plan->chgParam != NULL)
		ExecReScan(plan);
	if (branch->leaf < 0 && IsA(plan, ResultState))
	{
		start_timing(plan);
		passes = ExecQualAndReset(((ResultState *) plan)->resconstantqual, plan->ps_ExprContext);
		stop_timing(plan, 0);
	}
	return passes;
}

static Branch *
next_child(const Branch *branch)
{
	AppendState *append = (AppendState *) branch->plan;

	if (!IsA(append, AppendState))
		return branch->current == NULL ? linitial(branch->children) : NULL;
	return append->choose_next_subplan(append) ? list_nth(branch->children, append->as_whichplan)
											   : NULL;
}

static Branch *
next_leaf(Branch *branch)
{
	bool first = !branch->begun;
	Branch *found = NULL;

	if (first && !open_branch(branch))
		return NULL;
	if (branch->leaf >= 0)
		return first ? branch : NULL;

	while (branch->current == NULL || (found = next_leaf(branch->current)) == NULL)
	{
		branch->current = next_child(branch);
		if (branch->current == NULL)
			break;
		branch->current->begun = false;
	}
	return found;
}

Branch *
leaves_current(Leaves *leaves)
{
	if (leaves->current == NULL)
		leaves->current = next_leaf(leaves->root);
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
	leaves->root->begun = false;
	if (leaves->root->plan->chgParam == NULL)
		ExecReScan(leaves->root->plan);
}

void
leaf_start_work(const Branch *leaf)
{
	for (const Branch *branch = leaf->scan != NULL ? leaf : leaf->parent; branch != NULL;
		 branch = branch->parent)
		start_timing(branch->plan);
}

void
leaf_stop_work(const Branch *leaf, int nreturned, int nremoved)
{
	if (leaf->scan != NULL)
		InstrCountFiltered1(leaf->scan, nremoved);
	for (const Branch *branch = leaf->scan != NULL ? leaf : leaf->parent; branch != NULL;
		 branch = branch->parent)
		stop_timing(branch->plan, nreturned);
}

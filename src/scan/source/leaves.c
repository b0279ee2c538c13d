/*
 * leaves.c
 *		Goes through the scans in a plan under an ExactBlockAgg node.
 *
 * One node serves all the partitions of a table, so that neither its set-up
 * nor its groups grow with their number.  Core's Append still says which scan
 * is next, and so prunes partitions at run time and deals them to workers.
 */
#include "postgres.h"

#include "executor/executor.h"
#include "miscadmin.h"
#include "nodes/extensible.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "optimizer/tlist.h"
#include "utils/lsyscache.h"

#include "scan/expr/expression.h"
#include "scan/source/heap.h"
#include "scan/source/leaves.h"

/*
 * It is copied wherever it is used, so it must be small: each level could double it.  And a result
 * that is passed by reference could be too large to keep for a whole batch.
 */
bool
is_computed_on_batch(Expr *output)
{
	while (IsA(output, RelabelType))
		output = ((RelabelType *) output)->arg;
	return !has_too_many_parts(output) && runs_on_batches(output) &&
		   (IsA(output, Var) || IsA(output, Const) || get_typbyval(exprType((Node *) output)));
}

/* TimescaleDB's node starts only the chunks that are left once now() is known. */
bool
appends_children(const char *name)
{
	return strcmp(name, "ChunkAppend") == 0;
}

static bool
is_partial(PlanState *plan, void *context)
{
	return plan->plan->parallel_aware || planstate_tree_walker(plan, is_partial, context);
}

/*
 * We cannot ask the node which child is next, and so go through them all.  That is right if each
 * divides its own rows among the workers, and as quick if no parameter could exclude some.  A
 * Gather has one parameter for itself.
 */
static List *
appended_plans(CustomScanState *node)
{
	const Plan *plan = node->ss.ps.plan;
	ListCell *cell;

	foreach (cell, plan->parallel_aware ? node->custom_ps : NIL)
		if (!is_partial(lfirst(cell), NULL))
			return NIL;
	return bms_num_members(plan->allParam) <= (is_partial(&node->ss.ps, NULL) ? 1 : 0)
			   ? node->custom_ps
			   : NIL;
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
	if (IsA(plan, CustomScanState) &&
		appends_children(((CustomScan *) plan->plan)->methods->CustomName))
		return appended_plans((CustomScanState *) plan);
	if (IsA(plan, AppendState) && ((AppendState *) plan)->as_nasyncplans == 0)
		for (int i = 0; i < ((AppendState *) plan)->as_nplans; i++)
			plans = lappend(plans, ((AppendState *) plan)->appendplans[i]);
	return plans;
}

/* A column beyond the list is one that a join adds, and stays as it is. */
static Node *
put_in(Node *node, List *exprs)
{
	if (node == NULL || !IsA(node, Var))
		return expression_tree_mutator(node, put_in, exprs);
	return ((Var *) node)->varattno <= list_length(exprs)
			   ? list_nth(exprs, ((Var *) node)->varattno - 1)
			   : node;
}

Node *
leaf_translate(const Branch *leaf, void *exprs)
{
	return put_in(exprs, leaf->outputs);
}

/* Turns outputs over a node's columns into ones over what it reads; false if it must be run. */
static bool
see_through(const PlanState *plan, List **outputs)
{
	List *computed;
	ListCell *cell;

	if (plan->ps_ProjInfo == NULL && !can_take_pages(plan))
		return true;

	/* Even one that the query does not use would be called by the executor. */
	if (contain_volatile_functions((Node *) plan->plan->targetlist))
		return false;
	computed = (List *) put_in((Node *) *outputs, get_tlist_exprs(plan->plan->targetlist, true));
	foreach (cell, computed)
		if (lfirst(cell) != NULL && !is_computed_on_batch(lfirst(cell)))
			return false;
	*outputs = computed;
	return true;
}

/* Another extension may have changed the plan after we made it, so we go by what we find. */
static Branch *
make_branch(Leaves *leaves, PlanState *plan, Branch *parent, List *outputs)
{
	Branch *branch = palloc(sizeof(Branch));
	List *children = plans_behind(plan);
	bool is_bypassed = (children != NIL || can_take_pages(plan)) && see_through(plan, &outputs);
	ListCell *cell;

	check_stack_depth();
	*branch = (Branch){.plan = plan, .parent = parent, .outputs = outputs};
	foreach (cell, is_bypassed ? children : NIL)
		branch->children =
			lappend(branch->children, make_branch(leaves, lfirst(cell), branch, outputs));
	if (branch->children == NIL)
	{
		branch->scan = is_bypassed ? (ScanState *) plan : NULL;
		leaves->all = lappend(leaves->all, branch);
	}
	return branch;
}

Leaves
leaves_of(PlanState *plan, const Bitmapset *wanted)
{
	Leaves leaves = {0};
	List *outputs = NIL;
	ListCell *cell;

	foreach (cell, plan->plan->targetlist)
		outputs = lappend(outputs, bms_is_member(foreach_current_index(cell) + 1, wanted)
									   ? makeVarFromTargetEntry(OUTER_VAR, lfirst(cell))
									   : NULL);
	leaves.root = make_branch(&leaves, plan, NULL, outputs);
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
	branch->nvisited = 0;
	if (plan->chgParam != NULL)
		ExecReScan(plan);
	if (branch->children != NIL && IsA(plan, ResultState))
	{
		start_timing(plan);
		passes = ExecQualAndReset(((ResultState *) plan)->resconstantqual, plan->ps_ExprContext);
		stop_timing(plan, 0);
	}
	return passes;
}

static Branch *
next_child(Branch *branch)
{
	AppendState *append = (AppendState *) branch->plan;

	if (!IsA(append, AppendState))
		return branch->nvisited < list_length(branch->children)
				   ? list_nth(branch->children, branch->nvisited++)
				   : NULL;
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
	if (branch->children == NIL)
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
leaves_next(Leaves *leaves)
{
	return next_leaf(leaves->root);
}

void
leaves_restart(Leaves *leaves)
{
	leaves->root->begun = false;
}

void
leaf_start_work(const Branch *leaf)
{
	for (const Branch *branch = leaf->scan != NULL ? leaf : leaf->parent; branch != NULL;
		 branch = branch->parent)
		start_timing(branch->plan);
}

void
leaf_stop_work(const Branch *leaf, int nreturned)
{
	for (const Branch *branch = leaf->scan != NULL ? leaf : leaf->parent; branch != NULL;
		 branch = branch->parent)
		stop_timing(branch->plan, nreturned);
}

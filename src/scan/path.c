/*
 * path.c
 *		The ExactBlockAgg path over one table, its cost, and its plan.
 */
#include "postgres.h"

#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/cost.h"
#include "optimizer/optimizer.h"
#include "optimizer/pathnode.h"
#include "utils/lsyscache.h"

#include "scan/aggregator.h"
#include "scan/groups.h"
#include "scan/scan.h"

/* Measured: work on a batch costs about a fifth of what the executor takes for it. */
#define BATCH_COST_FACTOR 0.2

/* Measured: in units of cpu_tuple_cost, to make, serialize, read back and combine one state */
#define PARTIAL_STATE_COST 2

static Plan *
plan_block_scan(PlannerInfo *root, RelOptInfo *rel, CustomPath *path, List *tlist, List *clauses,
				List *children)
{
	CustomScan *plan = makeNode(CustomScan);
	Plan *child = linitial(children);

	/* Core tests pseudoconstant conditions in a Result over the scan, and in one over us. */
	if (IsA(child, Result))
		child = outerPlan(child);

	plan->scan.plan.targetlist = tlist;
	plan->custom_scan_tlist = copyObject(tlist);
	plan->custom_plans = list_make1(castNode(SeqScan, child));
	plan->methods = &block_scan_methods;
	return &plan->scan.plan;
}

static const CustomPathMethods path_methods = {
	.CustomName = BLOCK_SCAN_NAME,
	.PlanCustomPath = plan_block_scan,
};

static Cost
executor_cost(PlannerInfo *root, Expr *expr)
{
	QualCost cost;

	cost_qual_eval_node(&cost, (Node *) expr, root);
	return cost.per_tuple;
}

static Cost
condition_cost(PlannerInfo *root, Expr *condition)
{
	return executor_cost(root, condition) * (filter_supports(condition) ? BATCH_COST_FACTOR : 1);
}

/* What we save on each row of the table, against the sequential scan that is our child */
static Cost
scan_saving(PlannerInfo *root, RelOptInfo *rel)
{
	Cost saving = cpu_tuple_cost * (1 - BATCH_COST_FACTOR);
	bool needs_executor = false;
	ListCell *cell;

	foreach (cell, rel->baserestrictinfo)
	{
		RestrictInfo *condition = lfirst_node(RestrictInfo, cell);

		if (condition->pseudoconstant)
			continue;
		saving += executor_cost(root, condition->clause) - condition_cost(root, condition->clause);
		needs_executor |= !filter_supports(condition->clause);
	}
	return needs_executor ? saving - cpu_tuple_cost / 2 : saving;
}

/* For each row that passes WHERE */
static Cost
call_cost(PlannerInfo *root, const Aggref *call)
{
	Cost cost = cpu_operator_cost * BATCH_COST_FACTOR;
	bool can_fail = false;
	ListCell *cell;

	foreach (cell, make_ands_implicit(call->aggfilter))
		cost += condition_cost(root, lfirst(cell));
	foreach (cell, call->args)
	{
		Expr *argument = lfirst_node(TargetEntry, cell)->expr;

		cost += executor_cost(root, argument) *
				(vector_supports(argument, &can_fail) ? BATCH_COST_FACTOR : 1);
	}
	return cost;
}

/* Among how many the planner takes a parallel scan's rows to be divided */
static double
parallel_divisor(int workers)
{
	double leader = parallel_leader_participation ? Max(1 - 0.3 * workers, 0) : 0;

	return workers > 0 ? workers + leader : 1;
}

static void
cost_block_path(PlannerInfo *root, Path *path, const Path *child)
{
	RelOptInfo *rel = path->parent;
	Bitmapset *states = NULL;
	List *keys = NIL;
	Size state_size = 0;
	Cost per_row = 0;
	ListCell *cell;

	foreach (cell, path->pathtarget->exprs)
	{
		Aggref *call = lfirst(cell);
		Aggregator aggregator;

		if (!IsA(call, Aggref))
		{
			keys = lappend(keys, lfirst(cell));
			per_row += cpu_operator_cost * BATCH_COST_FACTOR;
			if (!get_typbyval(exprType(lfirst(cell))))
				state_size +=
					MAXALIGN(get_typavgwidth(exprType(lfirst(cell)), exprTypmod(lfirst(cell))));
		}
		else if (!bms_is_member(call->aggtransno, states) && aggregator_describe(call, &aggregator))
		{
			states = bms_add_member(states, call->aggtransno);
			state_size += aggregator_state_size(&aggregator);
			per_row += call_cost(root, call);
		}
	}

	path->rows = 1;
	if (keys != NIL)
		path->rows = estimate_partials(root, keys, child->rows,
									   group_footprint(list_length(keys), state_size));

	path->startup_cost =
		child->total_cost -
		scan_saving(root, rel) * rel->tuples / parallel_divisor(path->parallel_workers) +
		per_row * child->rows;
	path->total_cost = path->startup_cost + (path->rows - 1) * cpu_tuple_cost *
												(1 + PARTIAL_STATE_COST * bms_num_members(states));
	INHERIT_DISABLED(path, child);
}

Path *
make_block_path(PlannerInfo *root, RelOptInfo *rel, PathTarget *target, int workers)
{
	Path *child = create_seqscan_path(root, rel, NULL, workers);
	CustomPath *custom = makeNode(CustomPath);
	Path *path = &custom->path;

	path->pathtype = T_CustomScan;
	path->parent = rel;
	path->pathtarget = target;
	path->parallel_safe = child->parallel_safe;
	path->parallel_workers = workers;
	cost_block_path(root, path, child);
	custom->custom_paths = list_make1(child);
	custom->methods = &path_methods;
	return path;
}

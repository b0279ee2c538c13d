/*
 * plan.c
 *		Offers ExactBlockAgg to the planner.
 *
 * The hook never fires for the partial stage of an aggregation, so we build
 * the whole of it: partial target, our node, Gather and Finalize Aggregate.
 */
#include "postgres.h"

#include "access/table.h"
#include "access/tableam.h"
#include "nodes/makefuncs.h"
#include "optimizer/cost.h"
#include "optimizer/optimizer.h"
#include "optimizer/pathnode.h"
#include "optimizer/paths.h"
#include "optimizer/planner.h"
#include "optimizer/prep.h"
#include "optimizer/tlist.h"
#include "parser/parsetree.h"

#include "scan/aggregator.h"
#include "scan/scan.h"

/* Measured: work on a batch costs about a fifth of what the executor takes for it. */
#define BATCH_COST_FACTOR 0.2

bool enable_block_scan = true;

static create_upper_paths_hook_type next_upper_paths_hook;

static bool
is_heap_table(PlannerInfo *root, RelOptInfo *rel)
{
	RangeTblEntry *entry = planner_rt_fetch(rel->relid, root);
	Relation relation;
	bool is_heap;

	if (entry->rtekind != RTE_RELATION || entry->inh || entry->tablesample != NULL)
		return false;
	relation = table_open(entry->relid, NoLock);
	is_heap = relation->rd_tableam == GetHeapamTableAmRoutine();
	table_close(relation, NoLock);
	return is_heap;
}

/* The partial aggregates that the query's output and HAVING need, or NULL to refuse */
static PathTarget *
make_partial_target(PlannerInfo *root, PathTarget *output, Node *having)
{
	PathTarget *target = create_empty_pathtarget();
	List *needed = pull_var_clause((Node *) list_make2(output->exprs, having),
								   PVC_INCLUDE_AGGREGATES | PVC_RECURSE_WINDOWFUNCS);
	bool any_exact = false;
	ListCell *cell;

	foreach (cell, needed)
	{
		Aggref *call = copyObject(lfirst_node(Aggref, cell));
		Aggregator aggregator;

		if (call->aggfilter != NULL || !aggregator_describe(call, &aggregator))
			return NULL;
		for (int i = 0; i < aggregator.nvalues; i++)
		{
			Var *argument = (Var *) list_nth_node(TargetEntry, call->args, i)->expr;

			if (!IsA(argument, Var) || argument->varattno <= 0)
				return NULL;
		}
		any_exact |= aggregator.transition != NULL;
		mark_partial_aggref(call, AGGSPLIT_INITIAL_SERIAL);
		add_new_column_to_pathtarget(target, (Expr *) call);
	}
	return any_exact ? set_pathtarget_cost_width(root, target) : NULL;
}

static Plan *
plan_block_scan(PlannerInfo *root, RelOptInfo *rel, CustomPath *path, List *tlist, List *clauses,
				List *children)
{
	CustomScan *plan = makeNode(CustomScan);

	plan->scan.plan.targetlist = tlist;
	plan->custom_scan_tlist = copyObject(tlist);
	plan->custom_plans = children;
	plan->methods = &block_scan_methods;
	return &plan->scan.plan;
}

static const CustomPathMethods path_methods = {
	.CustomName = BLOCK_SCAN_NAME,
	.PlanCustomPath = plan_block_scan,
};

static Path *
make_block_path(PlannerInfo *root, RelOptInfo *rel, PathTarget *target, int workers)
{
	Path *child = create_seqscan_path(root, rel, NULL, workers);
	CustomPath *custom = makeNode(CustomPath);
	Path *path = &custom->path;
	Cost per_row = cpu_tuple_cost + cpu_operator_cost * list_length(target->exprs);

	path->pathtype = T_CustomScan;
	path->parent = rel;
	path->pathtarget = target;
	path->parallel_safe = child->parallel_safe;
	path->parallel_workers = workers;
	path->rows = 1;
	path->total_cost =
		child->total_cost + child->rows * (BATCH_COST_FACTOR * per_row - cpu_tuple_cost);
	path->startup_cost = path->total_cost;
	INHERIT_DISABLED(path, child);
	custom->custom_paths = list_make1(child);
	custom->methods = &path_methods;
	return path;
}

static void
add_final_path(PlannerInfo *root, RelOptInfo *output, Path *partials, Node *having)
{
	AggClauseCosts costs = {0};

	get_agg_clause_costs(root, AGGSPLIT_FINAL_DESERIAL, &costs);
	add_path(output,
			 (Path *) create_agg_path(root, output, partials, output->reltarget, AGG_PLAIN,
									  AGGSPLIT_FINAL_DESERIAL, NIL, (List *) having, &costs, 1));
}

static void
add_block_paths(PlannerInfo *root, RelOptInfo *input, RelOptInfo *output, GroupPathExtraData *extra)
{
	PathTarget *target;
	int workers;

	/* Core withholds this for grouping sets, and for DISTINCT or ORDER BY in an aggregate. */
	if ((extra->flags & GROUPING_CAN_PARTIAL_AGG) == 0)
		return;
	if (input->reloptkind != RELOPT_BASEREL || IS_DUMMY_REL(input) || !is_heap_table(root, input))
		return;
	if (root->parse->groupClause != NIL || input->baserestrictinfo != NIL ||
		root->placeholder_list != NIL)
		return;
	target = make_partial_target(root, output->reltarget, extra->havingQual);
	if (target == NULL)
		return;

	add_final_path(root, output, make_block_path(root, input, target, 0), extra->havingQual);

	workers = compute_parallel_worker(input, input->pages, -1, max_parallel_workers_per_gather);
	if (output->consider_parallel && workers > 0)
	{
		Path *partials = make_block_path(root, input, target, workers);
		double rows = partials->rows * workers;

		add_final_path(root, output,
					   (Path *) create_gather_path(root, output, partials, target, NULL, &rows),
					   extra->havingQual);
	}
}

static void
block_scan_upper_paths(PlannerInfo *root, UpperRelationKind stage, RelOptInfo *input,
					   RelOptInfo *output, void *extra)
{
	if (next_upper_paths_hook != NULL)
		next_upper_paths_hook(root, stage, input, output, extra);
	if (enable_block_scan && stage == UPPERREL_GROUP_AGG && root->parse->hasAggs)
		add_block_paths(root, input, output, extra);
}

void
block_scan_install(void)
{
	RegisterCustomScanMethods(&block_scan_methods);
	next_upper_paths_hook = create_upper_paths_hook;
	create_upper_paths_hook = block_scan_upper_paths;
}

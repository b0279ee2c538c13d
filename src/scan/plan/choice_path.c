/*
 * choice_path.c
 *		The path that counts on summary indexes, and keeps the one that it displaces in reserve.
 *
 * Summaries may displace a B-tree, but also workers, or an order of joins.  So the reserve is a
 * whole plan for the aggregation; see scan/exec/choice.h.
 */
#include "postgres.h"

#include <math.h>

#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "optimizer/pathnode.h"
#include "optimizer/paths.h"
#include "optimizer/restrictinfo.h"

#include "compat.h"
#include "planner/walk.h"
#include "scan/exec/choice.h"
#include "scan/plan/choice_path.h"
#include "scan/plan/path.h"
#include "scan/plan/relay_path.h"
#include "scan/plan/table.h"

static Plan *
plan_choice(PlannerInfo *root, RelOptInfo *rel, CustomPath *path, List *tlist, List *clauses,
			List *children)
{
	CustomScan *plan = makeNode(CustomScan);

	plan->custom_plans = children;
	plan->custom_private = path->custom_private;
	plan->scan.plan.targetlist = tlist;
	plan->custom_scan_tlist = copyObject(tlist);
	plan->methods = &choice_methods;
	return &plan->scan.plan;
}

static const CustomPathMethods choice_path_methods = {
	.CustomName = CHOICE_NAME,
	.PlanCustomPath = plan_choice,
};

/*
 * The two paths share scans, and each becomes a plan of its own.  That is known to work only for
 * core's simple scans: a subquery's plan, for one, can be finished just once.  A join of two
 * partitions rewrites the paths under it as it becomes a plan.
 */
static bool
can_be_planned_twice(const Path *path)
{
	List *inputs = path_inputs(path);
	ListCell *cell;

	if (IsA(path, CustomPath) && !is_block_path(path) && !is_grouping_sets_path(path))
		return false;
	if (is_join_path(path) && IS_OTHER_REL(path->parent))
		return false;
	foreach (cell, inputs)
		if (!can_be_planned_twice(lfirst(cell)))
			return false;
	return inputs != NIL || path->pathtype == T_SeqScan || IsA(path, IndexPath) ||
		   IsA(path, BitmapHeapPath) || path->pathtype == T_CteScan ||
		   path->pathtype == T_FunctionScan || path->pathtype == T_ValuesScan;
}

/* Whether the partitions of each table are pruned by that table's own conditions, and no others */
static bool
prunes_by_tables(const Path *path)
{
	ListCell *cell;

	if ((IsA(path, AppendPath) || IsA(path, MergeAppendPath)) &&
		(path->parent->reloptkind != RELOPT_BASEREL || path->param_info != NULL))
		return false;
	foreach (cell, path_inputs(path))
		if (!prunes_by_tables(lfirst(cell)))
			return false;
	return true;
}

/* Such a part, as a parameter or a cast to a domain, has its value before any row is read. */
static bool
has_unfolded_constant(Node *node, void *context)
{
	if (node == NULL || IsA(node, Const))
		return false;
	if (!IsA(node, List) && !contain_var_clause(node))
		return true;
	return expression_tree_walker(node, has_unfolded_constant, context);
}

static bool
may_prune_at_start(const PlannerInfo *root)
{
	for (int relid = 1; relid < root->simple_rel_array_size; relid++)
	{
		const RelOptInfo *rel = root->simple_rel_array[relid];
		List *conditions;

		if (rel == NULL || rel->part_scheme == NULL)
			continue;
		conditions =
			extract_actual_clauses(list_concat_copy(rel->baserestrictinfo, rel->joininfo), false);
		if (contain_mutable_functions((Node *) conditions) ||
			has_unfolded_constant((Node *) conditions, NULL))
			return true;
	}
	return false;
}

/*
 * A query has one place for the subqueries that replace its min() and max(), and one for the
 * columns that GROUPING() refers to.  Two plans would each need their own.  And neither may open
 * a partition that the other has closed.
 */
static bool
can_have_two_plans(const Aggregation *aggregation, const Path *hopeful, const Path *reserve)
{
	if (PRUNING_CLOSES_PARTITIONS && !(prunes_by_tables(hopeful) && prunes_by_tables(reserve)) &&
		may_prune_at_start(aggregation->root))
		return false;
	return !IsA(reserve, MinMaxAggPath) &&
		   (aggregation->root->parse->groupingSets == NIL || !calls_grouping(aggregation));
}

static List *
make_hopeful_paths(const Aggregation *aggregation)
{
	Aggregation hopeful = *aggregation;

	hopeful.counts_on_summaries = true;
	hopeful.output = output_with_paths(aggregation, NIL);
	add_table_paths(&hopeful);
	return hopeful.output->pathlist;
}

/* NULL unless the hopeful path beats the best that the output has in the same order */
static Path *
make_choice_path(const Aggregation *aggregation, Path *hopeful)
{
	Path *reserve = get_cheapest_path_for_pathkeys(aggregation->output->pathlist, hopeful->pathkeys,
												   NULL, TOTAL_COST, false);
	const Reliance *reliance = reliance_of(hopeful);
	Cost budget;
	double affordable;
	CustomPath *choice;

	if (reserve == NULL || reliance->pages == 0 || !can_be_planned_twice(hopeful) ||
		!can_have_two_plans(aggregation, hopeful, reserve))
		return NULL;
	budget = cost_if_cached(reserve);
	if (hopeful->total_cost >= budget)
		return NULL;
	affordable = affordable_pages(reliance, budget - hopeful->total_cost);

	choice = makeNode(CustomPath);
	choice->path = *hopeful;
	choice->path.type = T_CustomPath;
	choice->path.pathtype = T_CustomScan;
	choice->path.parent = aggregation->output;
	choice->path.parallel_safe &= reserve->parallel_safe;
	choice->custom_paths = list_make2(hopeful, reserve);
	choice->custom_private =
		list_make3(reliance->tables, makeInteger((int) Min(ceil(affordable), INT_MAX)),
				   makeInteger((int) Min(affordable_samples(budget), INT_MAX)));
	choice->methods = &choice_path_methods;
	return &choice->path;
}

bool
add_choice_paths(const Aggregation *aggregation)
{
	RelOptInfo *output = aggregation->output;
	List *choices = NIL;
	ListCell *cell;

	if (aggregation->coverages == NULL ||
		!summaries_could_beat(cost_if_cached(linitial(output->pathlist)),
							  least_summarized_pages(aggregation->root)))
		return false;
	foreach (cell, make_hopeful_paths(aggregation))
	{
		Path *choice = make_choice_path(aggregation, lfirst(cell));

		if (choice != NULL)
			choices = lappend(choices, choice);
	}

	if (choices != NIL)
		use_stand_ins(aggregation->root, output);
	foreach (cell, choices)
		add_path(output, lfirst(cell));
	return choices != NIL;
}

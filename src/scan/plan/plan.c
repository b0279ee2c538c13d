/*
 * plan.c
 *		Offers ExactBlockAgg to the planner.
 *
 * The hook never fires for the partial stage of an aggregation, so we build
 * the whole of it: partial target, our node, Gather and Finalize Aggregate.
 */
#include "postgres.h"

#include "nodes/nodeFuncs.h"
#include "optimizer/clauses.h"
#include "optimizer/cost.h"
#include "optimizer/optimizer.h"
#include "optimizer/pathnode.h"
#include "optimizer/planner.h"
#include "optimizer/prep.h"
#include "optimizer/tlist.h"
#include "utils/selfuncs.h"

#include "compat.h"
#include "scan/exec/calls.h"
#include "scan/exec/exec.h"
#include "scan/plan/path.h"
#include "scan/plan/plan.h"

bool enable_block_scan = true;

static create_upper_paths_hook_type next_upper_paths_hook;

typedef struct Needs
{
	List *keys;
	List *found;
} Needs;

/* Lists the aggregates and the columns in an expression, but no column that is within a key. */
static bool
find_needs(Node *node, Needs *needs)
{
	if (node == NULL || list_member(needs->keys, node))
		return false;
	if (!IsA(node, Var) && !IsA(node, Aggref) && !IsA(node, GroupingFunc))
		return expression_tree_walker(node, find_needs, needs);
	needs->found = lappend(needs->found, node);
	return false;
}

/* The keys and partial aggregates that the output and HAVING need, or NULL to refuse */
static PathTarget *
make_partial_target(PlannerInfo *root, PathTarget *output, Node *having)
{
	PathTarget *target = create_empty_pathtarget();
	List *others = list_make1(having);
	Needs needs = {0};
	bool any_exact = false;
	ListCell *cell;

	foreach (cell, output->exprs)
	{
		Index reference = get_pathtarget_sortgroupref(output, foreach_current_index(cell));

		if (reference != 0 && get_sortgroupref_clause_noerr(reference, GROUP_CLAUSE(root)) != NULL)
			add_column_to_pathtarget(target, lfirst(cell), reference);
		else
			others = lappend(others, lfirst(cell));
	}

	/* A column that merely depends on the keys becomes one more key. */
	needs.keys = target->exprs;
	find_needs((Node *) others, &needs);
	foreach (cell, needs.found)
	{
		Expr *needed = copyObject(lfirst(cell));
		Aggregator aggregator;

		/* Only an Agg node can evaluate GROUPING(). */
		if (IsA(needed, GroupingFunc))
			return NULL;
		if (IsA(needed, Aggref))
		{
			if (!describe_call((Aggref *) needed, &aggregator))
				return NULL;
			any_exact |= aggregator.is_exact;
			mark_partial_aggref((Aggref *) needed, AGGSPLIT_INITIAL_SERIAL);
		}
		add_new_column_to_pathtarget(target, needed);
	}

	/* These would notice being evaluated in another order, or need a node of their own. */
	if (!any_exact || contain_volatile_functions((Node *) target->exprs) ||
		contain_subplans((Node *) target->exprs) || expression_returns_set((Node *) target->exprs))
		return NULL;
	return set_pathtarget_cost_width(root, target);
}

/*
 * Other hooks take an AggPath here for one of core's, and may split it in two
 * again.  A projection hides ours from them, and leaves no trace in the plan.
 */
static void
add_final_path(PlannerInfo *root, RelOptInfo *output, AggPath *final)
{
	add_path(output,
			 (Path *) create_projection_path(root, output, &final->path, output->reltarget));
}

static void
add_final_paths(PlannerInfo *root, RelOptInfo *input, RelOptInfo *output, Path *partials,
				GroupPathExtraData *extra)
{
	List *keys = GROUP_CLAUSE(root);
	List *having = (List *) extra->havingQual;
	double groups = 1;
	AggClauseCosts costs = {0};

	get_agg_clause_costs(root, AGGSPLIT_FINAL_DESERIAL, &costs);
	if (keys != NIL)
		groups = estimate_num_groups(root, get_sortgrouplist_exprs(keys, extra->targetList),
									 input->rows, NULL, NULL);

	if (keys != NIL && (extra->flags & GROUPING_CAN_USE_HASH) != 0)
		add_final_path(root, output,
					   create_agg_path(root, output, partials, output->reltarget, AGG_HASHED,
									   AGGSPLIT_FINAL_DESERIAL, keys, having, &costs, groups));

	/* With GROUP BY, no rows must give no group, even if every key proved redundant. */
	if (keys == NIL || (extra->flags & GROUPING_CAN_USE_SORT) != 0)
	{
		if (root->group_pathkeys != NIL)
			partials = (Path *) create_sort_path(root, output, partials, root->group_pathkeys, -1);
		add_final_path(root, output,
					   create_agg_path(root, output, partials, output->reltarget,
									   root->parse->groupClause != NIL ? AGG_SORTED : AGG_PLAIN,
									   AGGSPLIT_FINAL_DESERIAL, keys, having, &costs, groups));
	}
}

/* An earlier hook that has wrapped core's paths, say to fill gaps, would not wrap ours. */
static bool
is_as_core_left_it(const RelOptInfo *output)
{
	ListCell *cell;

	foreach (cell, output->pathlist)
		if (!IsA(lfirst(cell), AggPath) && !IsA(lfirst(cell), MinMaxAggPath) &&
			!IsA(lfirst(cell), AppendPath) && !IsA(lfirst(cell), MergeAppendPath) &&
			!IsA(lfirst(cell), GatherPath) && !IsA(lfirst(cell), GatherMergePath))
			return false;
	return true;
}

static void
add_block_paths(PlannerInfo *root, RelOptInfo *table, RelOptInfo *output, GroupPathExtraData *extra)
{
	PathTarget *target;
	NodeInput input;
	Path *serial;
	Path *partials;

	/* Core withholds this for grouping sets, and for DISTINCT or ORDER BY in an aggregate. */
	if ((extra->flags & GROUPING_CAN_PARTIAL_AGG) == 0 || !is_as_core_left_it(output))
		return;

	/* We read one table's own columns: no join, and no value from a pulled-up subquery. */
	if (table->reloptkind != RELOPT_BASEREL || table->rtekind != RTE_RELATION ||
		root->placeholder_list != NIL)
		return;

	target = make_partial_target(root, output->reltarget, extra->havingQual);
	serial = cheapest_serial_path(table);
	if (target == NULL || serial == NULL)
		return;
	input = describe_input(root, table, target);
	partials = make_block_path(&input, serial, target);
	if (partials == NULL)
		return;
	partials->parallel_safe &= output->consider_parallel;
	add_final_paths(root, table, output, partials, extra);

	if (!output->consider_parallel || table->partial_pathlist == NIL)
		return;
	partials = make_block_path(&input, linitial(table->partial_pathlist), target);
	if (partials != NULL)
	{
		double rows = partials->rows * partials->parallel_workers;

		add_final_paths(root, table, output,
						(Path *) create_gather_path(root, output, partials, target, NULL, &rows),
						extra);
	}
}

/* We go first, so that what other hooks do to all the paths, they do to ours as well. */
static void
block_scan_upper_paths(PlannerInfo *root, UpperRelationKind stage, RelOptInfo *input,
					   RelOptInfo *output, void *extra)
{
	if (enable_block_scan && stage == UPPERREL_GROUP_AGG && root->parse->hasAggs)
		add_block_paths(root, input, output, extra);
	if (next_upper_paths_hook != NULL)
		next_upper_paths_hook(root, stage, input, output, extra);
}

void
block_scan_install(void)
{
	RegisterCustomScanMethods(&block_scan_methods);
	next_upper_paths_hook = create_upper_paths_hook;
	create_upper_paths_hook = block_scan_upper_paths;
}

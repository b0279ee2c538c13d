/*
 * finalize.c
 *		The paths that merge partials and finish the aggregates.
 */
#include "postgres.h"

#include "optimizer/cost.h"
#include "optimizer/optimizer.h"
#include "optimizer/pathnode.h"
#include "optimizer/prep.h"
#include "optimizer/tlist.h"
#include "utils/selfuncs.h"

#include "compat.h"
#include "scan/plan/early_stop.h"
#include "scan/plan/finalize.h"
#include "scan/plan/path.h"
#include "scan/plan/relay_path.h"

/* Within 1% of the cost, add_path() would keep only the sorted path, needed or not. */
#define CLEARLY_DEARER 1.02

/*
 * This pushes out core's sorted paths, which would stay for their order alone: a hook that
 * finds one of those may replace all the paths, ours included.
 */
static Path *
sort_groups(PlannerInfo *root, RelOptInfo *output, Path *final)
{
	Path *sorted = (Path *) create_sort_path(root, output, final, root->group_pathkeys, -1);

	sorted->total_cost = Max(sorted->total_cost, final->total_cost * CLEARLY_DEARER);
	return sorted;
}

/*
 * The planner prices an index for a cold cache.  We must not win by that alone, as it
 * is seldom so.
 */
static bool
loses_to_index(const Aggregation *aggregation, const Path *path)
{
	ListCell *cell;

	foreach (cell, aggregation->output->pathlist)
		if (cost_if_cached(lfirst(cell)) < ((Path *) lfirst(cell))->total_cost &&
			is_cheaper_if_cached(lfirst(cell), path))
			return true;
	return false;
}

/*
 * The path is costed for as many groups as we expect, but the plans above go by core's estimate.
 *
 * Other hooks take an AggPath here for one of core's, and may split it in two
 * again.  A projection hides ours from them, and leaves no trace in the plan.
 */
static void
add_final_path(const Aggregation *aggregation, Path *final, double groups)
{
	PlannerInfo *root = aggregation->root;
	RelOptInfo *output = aggregation->output;
	Path *sorted = NULL;

	if (loses_to_index(aggregation, final))
		return;
	if (final->pathkeys == NIL && root->group_pathkeys != NIL &&
		!outer_query_may_stop_early(aggregation))
		sorted = sort_groups(root, output, final);
	final->rows =
		clamp_row_est(groups * clauselist_selectivity(root, (List *) aggregation->extra->havingQual,
													  0, JOIN_INNER, NULL));
	add_path(output, (Path *) create_projection_path(root, output, final, output->reltarget));
	if (sorted != NULL)
	{
		sorted->rows = final->rows;
		add_path(output, sorted);
	}
}

/* There are no more groups than partials. */
static void
add_merging_path(const Aggregation *aggregation, Path *partials, AggStrategy strategy,
				 const AggClauseCosts *costs, double groups)
{
	PlannerInfo *root = aggregation->root;
	RelOptInfo *output = aggregation->output;

	add_final_path(aggregation,
				   (Path *) create_agg_path(root, output, partials, output->reltarget, strategy,
											AGGSPLIT_FINAL_DESERIAL, GROUP_CLAUSE(root),
											(List *) aggregation->extra->havingQual, costs,
											Min(groups, partials->rows)),
				   groups);
}

static bool
needs_sorted_input(const GroupingSetsPath *sets)
{
	ListCell *cell;

	foreach (cell, sets->rollups)
		if (!lfirst_node(RollupData, cell)->is_hashed &&
			lfirst_node(RollupData, cell)->groupClause != NIL)
			return true;
	return false;
}

/* Groups the partials as one of core's paths would group the rows. */
static void
add_grouping_sets_path(const Aggregation *aggregation, Path *partials,
					   const GroupingSetsPath *original, const AggClauseCosts *costs)
{
	PlannerInfo *root = aggregation->root;
	RelOptInfo *output = aggregation->output;
	GroupingSetsPath *sets;

	if (needs_sorted_input(original) && root->group_pathkeys != NIL)
		partials = (Path *) create_sort_path(root, output, partials, root->group_pathkeys, -1);
	sets = CREATE_GROUPINGSETS_PATH(root, output, partials, original->qual, original->aggstrategy,
									original->rollups, costs, original->path.rows);
	if (!loses_to_index(aggregation, &sets->path))
		add_path(output, make_grouping_sets_path(&sets->path, calls_grouping(aggregation)));
}

void
add_final_paths(const Aggregation *aggregation, Path *partials)
{
	PlannerInfo *root = aggregation->root;
	RelOptInfo *output = aggregation->output;
	const GroupPathExtraData *extra = aggregation->extra;
	const List *set_paths = aggregation->set_paths;
	List *keys = GROUP_CLAUSE(root);

	/* If so, they need neither hashing nor sorting, which would cost more than the node. */
	bool is_grouped = keys == NIL || has_one_for_each_group(partials);
	bool can_hash = !is_grouped && (extra->flags & GROUPING_CAN_USE_HASH) != 0;
	Path *finishing = make_finishing_path(aggregation, partials);
	double groups = 1;
	AggClauseCosts costs = {0};

	get_agg_clause_costs(root, AGGSPLIT_FINAL_DESERIAL, &costs);
	if (root->parse->groupingSets != NIL)
	{
		for (int i = 0; i < list_length(set_paths); i++)
			add_grouping_sets_path(aggregation, partials, list_nth(set_paths, i), &costs);
		return;
	}

	/* The estimate is core's to the last row, or its paths would stay for having fewer. */
	if (keys != NIL)
		groups = estimate_num_groups(root, get_sortgrouplist_exprs(keys, extra->targetList),
									 aggregation->input->cheapest_total_path->rows, NULL, NULL);

	if (finishing != NULL)
	{
		add_final_path(aggregation, finishing, groups);
		return;
	}
	if (can_hash)
		add_merging_path(aggregation, partials, AGG_HASHED, &costs, groups);

	/* Sorting saves next to nothing if the partials are few, and costs much if they prove many. */
	if (can_hash && enable_hashagg)
		return;

	/* With GROUP BY, no rows must give no group, even if every key proved redundant. */
	if (is_grouped || (extra->flags & GROUPING_CAN_USE_SORT) != 0)
	{
		if (!is_grouped && root->group_pathkeys != NIL)
			partials = (Path *) create_sort_path(root, output, partials, root->group_pathkeys, -1);
		add_merging_path(aggregation, partials,
						 root->parse->groupClause != NIL ? AGG_SORTED : AGG_PLAIN, &costs, groups);
	}
}

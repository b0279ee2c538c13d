/*
 * early_stop.c
 *		Whether one of PostgreSQL's own plans would stop before it has read all the rows.
 *
 * Our plans read every row first.  In place of such a plan they could take any time longer,
 * and fail in a row that it never comes to.
 */
#include "postgres.h"

#include "optimizer/cost.h"
#include "optimizer/pathnode.h"
#include "optimizer/paths.h"

#include "scan/plan/early_stop.h"
#include "scan/plan/walk.h"

/* The costs of a shard's rows say little, as most of them may stand for the connection. */
static bool
streams_from_shard(const Path *path)
{
	ListCell *cell;

	if (IsA(path, ForeignPath))
		return path->pathkeys != NIL;
	if (IsA(path, ProjectionPath) || IsA(path, AppendPath) || IsA(path, MergeAppendPath) ||
		(IsA(path, AggPath) && ((const AggPath *) path)->aggstrategy == AGG_SORTED))
		foreach (cell, path_inputs(path))
			if (streams_from_shard(lfirst(cell)))
				return true;
	return false;
}

/* A cursor is mostly read to its end, which is too slow with all the rows of the shards. */
static bool
starts_early(const PlannerInfo *root, const Path *path)
{
	bool has_limit = root->parse->limitCount != NULL || root->tuple_fraction >= 1;

	return path->startup_cost < path->total_cost / 2 || (has_limit && streams_from_shard(path));
}

/* An incremental sort needs only the rows that agree in the keys which are in order already. */
static bool
needs_no_full_sort(List *wanted, const Path *path)
{
	int presorted;

	return pathkeys_count_contained_in(wanted, path->pathkeys, &presorted) ||
		   (presorted > 0 && enable_incremental_sort);
}

bool
plain_plan_stops_early(const Aggregation *aggregation)
{
	PlannerInfo *root = aggregation->root;
	List *paths = aggregation->output->pathlist;
	double fraction = root->tuple_fraction;
	List *order = root->window_pathkeys != NIL ? root->window_pathkeys : root->sort_pathkeys;
	Path *rival;
	ListCell *cell;

	if (fraction <= 0 || paths == NIL)
		return false;
	rival = linitial(paths);
	if (fraction >= 1)
		fraction /= Max(rival->rows, 1);
	if (fraction >= 1)
		return false;
	if (!pathkeys_contained_in(order, rival->pathkeys))
		rival = (Path *) create_sort_path(root, aggregation->output, rival, order, -1);

	foreach (cell, paths)
	{
		Path *path = lfirst(cell);

		if (starts_early(root, path) && needs_no_full_sort(order, path) &&
			needs_no_full_sort(root->sort_pathkeys, path) &&
			compare_fractional_path_costs(path, rival, fraction) <= 0)
			return true;
	}
	return false;
}

/* An outer query that sorts or joins plans its subqueries as if it wanted all of their rows. */
bool
outer_query_may_stop_early(const Aggregation *aggregation)
{
	const PlannerInfo *outer = aggregation->root->parent_root;
	ListCell *cell;

	while (outer != NULL && outer->tuple_fraction <= 0)
		outer = outer->parent_root;
	foreach (cell, outer != NULL ? aggregation->output->pathlist : NIL)
		if (starts_early(outer, lfirst(cell)))
			return true;
	return false;
}

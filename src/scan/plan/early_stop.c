/*
 * early_stop.c
 *		Whether one of PostgreSQL's own plans would stop before it has read all the rows.
 *
 * Our plans read every row first.  In place of such a plan they could take any time longer,
 * and fail in a row that it never comes to.
 */
#include "postgres.h"

#include "nodes/nodeFuncs.h"
#include "optimizer/cost.h"
#include "optimizer/pathnode.h"
#include "optimizer/paths.h"
#include "parser/parsetree.h"

#include "planner/walk.h"
#include "scan/plan/cost.h"
#include "scan/plan/early_stop.h"

/* Measured: a shard aggregates all its rows in the time that it takes to fetch this share. */
#define SHARE_WORTH_FETCHING 0.025

/* So many rows are soon fetched, whatever their share. */
#define ROWS_WORTH_FETCHING 100000

/* A shard that sends the path its rows in order, and one by one; or NULL */
static const RelOptInfo *
streaming_shard(const Path *path)
{
	const RelOptInfo *found = NULL;
	ListCell *cell;

	if (IsA(path, ForeignPath))
		return path->pathkeys != NIL && IS_SIMPLE_REL(path->parent) ? path->parent : NULL;
	if (IsA(path, ProjectionPath) || IsA(path, AppendPath) || IsA(path, MergeAppendPath) ||
		(IsA(path, AggPath) && ((const AggPath *) path)->aggstrategy == AGG_SORTED))
		foreach (cell, path_inputs(path))
			found = found != NULL ? found : streaming_shard(lfirst(cell));
	return found;
}

static bool
starts_early(const Path *path)
{
	return path->startup_cost < path->total_cost / 2;
}

/*
 * The start of a shard's scan may stand for its connection, and so says little.  But fetching is
 * so slow that stopping pays only if it is soon.
 */
static bool
stops_in_time(const Aggregation *aggregation, const Path *path, double fraction)
{
	const RelOptInfo *shard = streaming_shard(path);

	if (shard == NULL)
		return starts_early(path);
	return fraction <= SHARE_WORTH_FETCHING ||
		   (was_analyzed(aggregation->root, shard) &&
			fraction * aggregation->input->rows <= ROWS_WORTH_FETCHING);
}

/* An incremental sort needs only the rows that agree in the keys which are in order already. */
static bool
needs_no_full_sort(List *wanted, const Path *path)
{
	int presorted;

	return pathkeys_count_contained_in(wanted, path->pathkeys, &presorted) ||
		   (presorted > 0 && enable_incremental_sort);
}

/* Whether a column of the outer query, if it is one of ours, is what a key of ours sorts by */
static bool
is_sorted_output(const PlannerInfo *root, Node *column, const PathKey *key)
{
	const Var *var = (const Var *) strip_implicit_coercions(column);
	const TargetEntry *output;

	if (!IsA(var, Var) || planner_rt_fetch(var->varno, root->parent_root)->rtekind != RTE_SUBQUERY)
		return false;
	output = get_tle_by_resno(root->processed_tlist, var->varattno);
	return output != NULL &&
		   find_ec_member_matching_expr(key->pk_eclass, output->expr, NULL) != NULL;
}

/* The first key of our groups' order, if the query around this one sorts by that; or NIL */
static List *
order_of_outer_query(const PlannerInfo *root)
{
	const PathKey *wanted;
	PathKey *own;
	ListCell *cell;

	if (root->parent_root == NULL || root->parent_root->query_pathkeys == NIL ||
		root->group_pathkeys == NIL)
		return NIL;
	wanted = linitial(root->parent_root->query_pathkeys);
	own = linitial(root->group_pathkeys);
	foreach (cell, wanted->pk_eclass->ec_members)
		if (wanted->pk_nulls_first == own->pk_nulls_first &&
			is_sorted_output(root, (Node *) lfirst_node(EquivalenceMember, cell)->em_expr, own))
			return list_make1(own);
	return NIL;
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

	/* A query that sorts plans its subqueries as if it wanted all their rows. */
	if (fraction <= 0 && order_of_outer_query(root) != NIL)
	{
		fraction = root->parent_root->tuple_fraction;
		order = order != NIL ? order : order_of_outer_query(root);
	}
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

		if (stops_in_time(aggregation, path, fraction) && needs_no_full_sort(order, path) &&
			needs_no_full_sort(root->sort_pathkeys, path) &&
			compare_fractional_path_costs(path, rival, fraction) <= 0)
			return true;
	}
	return false;
}

/* A query that joins its subquery may yet find a use for its order, and then goes by the costs. */
bool
outer_query_may_stop_early(const Aggregation *aggregation)
{
	const PlannerInfo *outer = aggregation->root->parent_root;
	ListCell *cell;

	while (outer != NULL && outer->tuple_fraction <= 0)
		outer = outer->parent_root;
	foreach (cell, outer != NULL ? aggregation->output->pathlist : NIL)
		if (starts_early(lfirst(cell)))
			return true;
	return false;
}

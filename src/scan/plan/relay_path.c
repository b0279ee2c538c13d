/*
 * relay_path.c
 *		The paths of the two nodes that only pass rows on, and their plans.
 */
#include "postgres.h"

#include "scan/exec/relay.h"
#include "scan/plan/relay_path.h"

static Plan *
plan_relay(const CustomScanMethods *methods, List *tlist, Plan *child)
{
	CustomScan *plan = makeNode(CustomScan);

	outerPlan(plan) = child;
	plan->scan.plan.targetlist = tlist;
	plan->custom_scan_tlist = copyObject(child->targetlist);
	plan->methods = methods;
	return &plan->scan.plan;
}

static Path *
make_relay_path(const CustomPathMethods *methods, RelOptInfo *parent, Path *child)
{
	CustomPath *custom = makeNode(CustomPath);

	custom->path = *child;
	custom->path.type = T_CustomPath;
	custom->path.pathtype = T_CustomScan;
	custom->path.parent = parent;
	custom->custom_paths = list_make1(child);
	custom->methods = methods;
	return &custom->path;
}

static Plan *
plan_grouping_sets(PlannerInfo *root, RelOptInfo *rel, CustomPath *path, List *tlist, List *clauses,
				   List *children)
{
	Agg *sets = linitial_node(Agg, children);
	ListCell *cell;

	sets->aggsplit = AGGSPLIT_FINAL_DESERIAL;
	foreach (cell, sets->chain)
		lfirst_node(Agg, cell)->aggsplit = AGGSPLIT_FINAL_DESERIAL;

	/* Core allows one such plan in a query, for the sake of GROUPING().  We may make another. */
	if (!boolVal(linitial(path->custom_private)))
		root->grouping_map = NULL;
	return plan_relay(&grouping_sets_methods, tlist, &sets->plan);
}

static Plan *
plan_shards(PlannerInfo *root, RelOptInfo *rel, CustomPath *path, List *tlist, List *clauses,
			List *children)
{
	return plan_relay(&shards_methods, tlist, linitial(children));
}

static const CustomPathMethods grouping_sets_path_methods = {
	.CustomName = GROUPING_SETS_NAME,
	.PlanCustomPath = plan_grouping_sets,
};

static const CustomPathMethods shards_path_methods = {
	.CustomName = SHARDS_NAME,
	.PlanCustomPath = plan_shards,
};

Path *
make_grouping_sets_path(Path *child, bool calls_grouping)
{
	Path *path = make_relay_path(&grouping_sets_path_methods, child->parent, child);

	castNode(CustomPath, path)->custom_private = list_make1(makeBoolean(calls_grouping));
	return path;
}

bool
is_grouping_sets_path(const Path *path)
{
	return IsA(path, CustomPath) &&
		   ((const CustomPath *) path)->methods == &grouping_sets_path_methods;
}

Path *
make_shards_path(RelOptInfo *grouped, Path *child)
{
	return make_relay_path(&shards_path_methods, grouped, child);
}

bool
is_shards_path(const Path *path)
{
	return IsA(path, CustomPath) && ((const CustomPath *) path)->methods == &shards_path_methods;
}

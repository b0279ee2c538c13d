/*
 * rejoin.c
 *		Plans a query's joins again, with a table's partials in place of its rows.
 *
 * A second search would double the time for planning.  So we keep the order of the best
 * path, which is known to be legal, and have core choose each join's method and sides anew.
 * Core finds relations by their members, so it must work on the ones that it has: we give
 * those the columns and the size that they have with partials, and restore them afterwards.
 */
#include "postgres.h"

#include "optimizer/cost.h"
#include "optimizer/optimizer.h"
#include "optimizer/pathnode.h"
#include "optimizer/paths.h"
#include "optimizer/tlist.h"

#include "planner/walk.h"
#include "scan/plan/rejoin.h"

/* One of the joins that the fact table's rows go through */
typedef struct JoinStep
{
	RelOptInfo *other;
	RelOptInfo *result;
	RelOptInfo original; /* a copy of result */
} JoinStep;

/* A join of partitions stands for that of their tables. */
static RelOptInfo *
relation_of(PlannerInfo *root, const Path *path)
{
	Relids members = path->parent->top_parent_relids;
	int relid;

	if (!IS_OTHER_REL(path->parent))
		return path->parent;
	return bms_get_singleton_member(members, &relid) ? find_base_rel(root, relid)
													 : find_join_rel(root, members);
}

/* From the lowest up; NIL if a path is in the way that we cannot see through */
static List *
list_steps(PlannerInfo *root, const Path *path, const RelOptInfo *fact)
{
	List *steps = NIL;

	while (relation_of(root, path) != fact)
	{
		List *inputs = path_inputs(path);
		int side = 0;

		if (inputs == NIL || IsA(path, CustomPath))
			return NIL;
		if (is_join_path(path))
		{
			JoinStep *step = palloc(sizeof(JoinStep));

			side = bms_is_subset(fact->relids, relation_of(root, lsecond(inputs))->relids);
			step->other = relation_of(root, list_nth(inputs, !side));
			step->result = relation_of(root, path);
			step->original = *step->result;
			steps = lcons(step, steps);
		}
		path = list_nth(inputs, side);
	}
	return steps;
}

static void
start_afresh(RelOptInfo *rel, PathTarget *target, double rows)
{
	rel->reltarget = target;
	rel->rows = clamp_row_est(rows);
	rel->pathlist = rel->partial_pathlist = rel->ppilist = rel->cheapest_parameterized_paths = NIL;
	rel->cheapest_startup_path = rel->cheapest_total_path = rel->cheapest_unique_path = NULL;

	/* Partials are not joined partition by partition. */
	rel->part_scheme = NULL;
}

/* Without the fact table's columns that only went into the node, and with what came out */
static PathTarget *
target_with_partials(PlannerInfo *root, const PathTarget *original, const RelOptInfo *fact)
{
	PathTarget *target = create_empty_pathtarget();
	ListCell *cell;

	foreach (cell, original->exprs)
		if (!IsA(lfirst(cell), Var) || lfirst_node(Var, cell)->varno != (int) fact->relid)
			add_column_to_pathtarget(target, lfirst(cell), 0);
	foreach (cell, fact->reltarget->exprs)
		if (!IsA(lfirst(cell), Var) || list_member(original->exprs, lfirst(cell)))
			add_column_to_pathtarget(target, lfirst(cell), 0);
	set_pathtarget_cost_width(root, target)->cost = original->cost;
	return target;
}

static Path *
join_partials(PlannerInfo *root, List *steps, PathTarget *target, RelOptInfo *fact, Path *partials)
{
	double shrinkage = partials->rows / fact->rows;
	RelOptInfo *joined = fact;
	ListCell *cell;

	start_afresh(fact, partials->pathtarget, partials->rows);
	partials->parent = fact;
	add_path(fact, partials);
	set_cheapest(fact);
	foreach (cell, steps)
	{
		const JoinStep *step = lfirst(cell);

		start_afresh(step->result,
					 step == llast(steps)
						 ? target
						 : target_with_partials(root, step->original.reltarget, fact),
					 step->original.rows * shrinkage);
		joined = make_join_rel(root, joined, step->other);
		if (joined != step->result || joined->pathlist == NIL)
			return NULL;
		set_cheapest(joined);
	}
	return joined->cheapest_total_path->param_info == NULL ? joined->cheapest_total_path : NULL;
}

/* Another extension's join might read the table by itself, so none is asked for one. */
Path *
rejoin(PlannerInfo *root, RelOptInfo *whole, PathTarget *target, RelOptInfo *fact, Path *partials)
{
	List *volatile steps = list_steps(root, whole->cheapest_total_path, fact);
	set_join_pathlist_hook_type hook = set_join_pathlist_hook;
	RelOptInfo original = *fact;
	Path *volatile joined = NULL;
	ListCell *cell;

	if (steps == NIL)
		return NULL;
	Assert(((JoinStep *) llast(steps))->result == whole);
	set_join_pathlist_hook = NULL;
	PG_TRY();
	{
		joined = join_partials(root, steps, target, fact, partials);
	}
	PG_FINALLY();
	{
		set_join_pathlist_hook = hook;
	}
	PG_END_TRY();

	*fact = original;
	foreach (cell, steps)
		*((JoinStep *) lfirst(cell))->result = ((JoinStep *) lfirst(cell))->original;
	return joined;
}

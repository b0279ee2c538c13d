/*
 * order.c
 *		Keeps a shard from sorting its rows by what it would misread.
 *
 * Rows in another order than the planner expects would fall into the wrong groups.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "optimizer/optimizer.h"
#include "optimizer/pathnode.h"
#include "optimizer/tlist.h"

#include "compat.h"
#include "planner/walk.h"
#include "shard/meaning.h"
#include "shard/order.h"
#include "shard/wrapper.h"

/* postgres_fdw may write any member that the relation can compute by itself. */
static bool
is_safe_class(PlannerInfo *root, const EquivalenceClass *class, Relids relids)
{
	List *members = list_copy(class->ec_members);
	int relid = -1;
	ListCell *cell;

	while ((relid = bms_next_member(relids, relid)) >= 0)
		members = list_concat(members, PARTITION_MEMBERS(class, relid));
	foreach (cell, members)
	{
		const EquivalenceMember *member = lfirst(cell);

		if (bms_is_subset(member->em_relids, relids) && !is_never_sent((Node *) member->em_expr) &&
			!sorts_same_on_shard(root, member, class))
			return false;
	}
	return true;
}

static bool
has_safe_order(PlannerInfo *root, const Path *path)
{
	ListCell *cell;

	foreach (cell, path->pathkeys)
		if (!is_safe_class(root, lfirst_node(PathKey, cell)->pk_eclass, path->parent->relids))
			return false;
	return true;
}

/* An output may be volatile, and is then meant to be computed in the order of the rows. */
static Path *
fetch_columns_unsorted(const ForeignPath *path)
{
	ForeignPath *unsorted = makeNode(ForeignPath);
	PathTarget *columns = create_empty_pathtarget();

	add_new_columns_to_pathtarget(
		columns, pull_var_clause((Node *) path->path.pathtarget->exprs, PVC_INCLUDE_PLACEHOLDERS));
	columns->width = path->path.pathtarget->width;
	*unsorted = *path;
	unsorted->path.pathkeys = NIL;
	unsorted->path.pathtarget = columns;
	return &unsorted->path;
}

/*
 * Other paths have been built on this one, and count on its order and its outputs.  So the
 * projection of the sorted rows takes its very place in memory, which leaves their pointers right.
 */
static void
sort_here(PlannerInfo *root, ForeignPath *path)
{
	RelOptInfo *rel = path->path.parent;
	SortPath *sort =
		create_sort_path(root, rel, fetch_columns_unsorted(path), path->path.pathkeys, -1);
	const ProjectionPath *outputs =
		create_projection_path(root, rel, &sort->path, path->path.pathtarget);

	StaticAssertStmt(sizeof(ProjectionPath) <= sizeof(ForeignPath), "it must fit in that place");
	memcpy(path, outputs, sizeof(ProjectionPath));
}

/*
 * postgres_fdw gives private data only to a path that sends a LIMIT, or sorts groups.  A path with
 * parameters may yet be rewritten for a partition, which PostgreSQL cannot do to a projection.
 */
static bool
can_be_sorted_here(const Path *path)
{
	return IsA(path, ForeignPath) && ((const ForeignPath *) path)->fdw_private == NIL &&
		   path->param_info == NULL && uses_postgres_fdw(path->parent);
}

void
mend_unsafe_orders(PlannerInfo *root, const List *paths)
{
	ListCell *cell;

	check_stack_depth();
	foreach (cell, paths)
	{
		Path *path = lfirst(cell);

		if (can_be_sorted_here(path) && !has_safe_order(root, path))
			sort_here(root, (ForeignPath *) path);
		else
			mend_unsafe_orders(root, path_inputs(path));

		/* PostgreSQL can make no plan of one projection directly above another. */
		if (IsA(path, ProjectionPath))
			((ProjectionPath *) path)->subpath =
				without_projection(((ProjectionPath *) path)->subpath);
	}
}

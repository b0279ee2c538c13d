/*
 * order.c
 *		Keeps a shard from sorting its rows by what it would misread.
 *
 * Rows in another order than the planner expects would fall into the wrong groups.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "optimizer/pathnode.h"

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

/*
 * Other paths have been built on this one, and count on its order.  So the Sort takes its very
 * place in memory, which leaves their pointers right.
 */
static void
sort_here(PlannerInfo *root, ForeignPath *path)
{
	ForeignPath *unsorted = makeNode(ForeignPath);
	SortPath *sort;

	StaticAssertStmt(sizeof(SortPath) <= sizeof(ForeignPath), "the Sort must fit in its place");

	*unsorted = *path;
	unsorted->path.pathkeys = NIL;
	sort = create_sort_path(root, path->path.parent, &unsorted->path, path->path.pathkeys, -1);
	sort->path.param_info = path->path.param_info;
	memcpy(path, sort, sizeof(SortPath));
}

/* postgres_fdw gives private data only to a path that sends a LIMIT, or sorts groups. */
static bool
fetches_all_rows(const Path *path)
{
	return IsA(path, ForeignPath) && ((const ForeignPath *) path)->fdw_private == NIL &&
		   uses_postgres_fdw(path->parent);
}

void
mend_unsafe_orders(PlannerInfo *root, const List *paths)
{
	ListCell *cell;

	check_stack_depth();
	foreach (cell, paths)
	{
		Path *path = lfirst(cell);

		if (fetches_all_rows(path) && !has_safe_order(root, path))
			sort_here(root, (ForeignPath *) path);
		else
			mend_unsafe_orders(root, path_inputs(path));
	}
}

/*
 * pushdown.c
 *		Reviews what postgres_fdw, on its own, would send for a query with an exact aggregate.
 *
 * The planner asks it for a whole aggregation before any hook, so we put our review in the place
 * of its callback, in the query's own copy of its routine.
 *
 * By then it has chosen its conditions and orders, but it writes them only when it makes a plan.
 * We cannot take a condition back, but we can give it its casts.
 */
#include "postgres.h"

#include "foreign/fdwapi.h"
#include "miscadmin.h"

#include "compat.h"
#include "shard/meaning.h"
#include "shard/order.h"
#include "shard/pushdown.h"
#include "shard/whole.h"
#include "shard/wrapper.h"

static void
spell_out_members(List *members)
{
	ListCell *cell;

	foreach (cell, members)
	{
		EquivalenceMember *member = lfirst(cell);

		member->em_expr = (Expr *) spell_out_casts((Node *) member->em_expr);
	}
}

static void
spell_out_conditions(List *conditions)
{
	ListCell *cell;

	foreach (cell, conditions)
	{
		RestrictInfo *condition = lfirst(cell);

		condition->clause = (Expr *) spell_out_casts((Node *) condition->clause);
	}
}

/* Returns whether the relation is postgres_fdw's, and had not been taken over yet. */
static bool
take_over(RelOptInfo *rel)
{
	if (rel == NULL || rel->fdwroutine == NULL ||
		rel->fdwroutine->GetForeignUpperPaths == review_stage || !uses_postgres_fdw(rel))
		return false;
	rel->fdwroutine = portable_routine(rel);
	rel->fdwroutine->GetForeignUpperPaths = review_stage;
	return true;
}

static void
supervise_table(PlannerInfo *root, const RelOptInfo *table)
{
	ListCell *cell;

	spell_out_conditions(table->baserestrictinfo);
	spell_out_conditions(table->joininfo);
	foreach (cell, root->eq_classes)
		spell_out_members(PARTITION_MEMBERS(lfirst_node(EquivalenceClass, cell), table->relid));
}

static void
supervise_query(PlannerInfo *root, List *tables)
{
	List *rels = list_copy(tables);
	ListCell *cell;

	root->parse->limitOffset = spell_out_casts(root->parse->limitOffset);
	root->parse->limitCount = spell_out_casts(root->parse->limitCount);
	foreach (cell, root->eq_classes)
	{
		const EquivalenceClass *class = lfirst(cell);

		spell_out_members(class->ec_members);
		spell_out_conditions(class->ec_sources);
		spell_out_conditions(DERIVED_CONDITIONS(class));
	}
	foreach (cell, tables)
		supervise_table(root, lfirst(cell));
	foreach (cell, root->join_rel_list)
		if (take_over(lfirst(cell)))
			rels = lappend(rels, lfirst(cell));

	/* Once a subquery is planned, its earlier relations may list paths that have been freed. */
	if (root->upper_rels[UPPERREL_FINAL] != NIL)
		rels = root->upper_rels[UPPERREL_FINAL];
	foreach (cell, rels)
		mend_unsafe_orders(root, lfirst_node(RelOptInfo, cell)->pathlist);
}

/* Returns whether the query, or a subquery in its FROM, had a table that was not taken over yet. */
static bool
supervise_with_subqueries(PlannerInfo *root)
{
	List *tables = NIL;
	bool found_below = false;

	check_stack_depth();
	for (int relid = 1; relid < root->simple_rel_array_size; relid++)
	{
		RelOptInfo *rel = root->simple_rel_array[relid];

		if (rel != NULL && rel->subroot != NULL)
			found_below |= supervise_with_subqueries(rel->subroot);
		else if (take_over(rel))
			tables = lappend(tables, rel);
	}
	if (tables != NIL)
		supervise_query(root, tables);
	return tables != NIL || found_below;
}

/* The planner has already planned each min() or max() as a query with ORDER BY and LIMIT 1. */
static void
supervise_extremes(const RelOptInfo *grouped)
{
	ListCell *path;
	ListCell *cell;

	foreach (path, grouped->pathlist)
		if (IsA(lfirst(path), MinMaxAggPath))
			foreach (cell, lfirst_node(MinMaxAggPath, path)->mmaggregates)
				supervise_with_subqueries(lfirst_node(MinMaxAggInfo, cell)->subroot);
}

void
supervise_pushdown(PlannerInfo *root)
{
	ListCell *cell;

	if (supervise_with_subqueries(root))
		foreach (cell, root->upper_rels[UPPERREL_GROUP_AGG])
			supervise_extremes(lfirst(cell));
}

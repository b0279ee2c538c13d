/*
 * pushdown.c
 *		Reviews what postgres_fdw, on its own, would send for a query with an exact aggregate.
 *
 * It sends a whole aggregation for a single foreign table, for a join on one server, and for each
 * partition in a partitionwise aggregation.  The planner asks it before any hook, so we put our
 * review in the place of its callback, in the query's own copy of its routine.
 *
 * It also sends conditions and orders, in any query.  We cannot take a condition back, but we
 * can give it its casts.
 */
#include "postgres.h"

#include "foreign/fdwapi.h"
#include "miscadmin.h"
#include "optimizer/optimizer.h"
#include "optimizer/pathnode.h"
#include "optimizer/tlist.h"

#include "aggregate/transition.h"
#include "compat.h"
#include "session/rights.h"
#include "shard/meaning.h"
#include "shard/pushdown.h"
#include "shard/wrapper.h"

/*
 * A shard finds the aggregate by its name.  One that runs release 1.0 has no twin for a bigint
 * x, and would silently take that for a float8.  Asked for the partial, it raises an error.
 */
static bool
is_known_by_name(const Aggref *call)
{
	Oid function = exact_transition_function(call->aggfnoid);
	const Transition *transition = OidIsValid(function) ? transition_of_function(function) : NULL;

	return transition == NULL || transition->kind != &integer_pair_kind;
}

static bool
may_send_whole(PlannerInfo *root, List *exprs)
{
	ListCell *cell;

	foreach (cell,
			 pull_var_clause((Node *) exprs, PVC_INCLUDE_AGGREGATES | PVC_RECURSE_PLACEHOLDERS))
	{
		const Aggref *call = lfirst(cell);

		if (IsA(call, Aggref) &&
			(!is_known_by_name(call) || !may_execute(call->aggfnoid, root->glob)))
			return false;
	}
	return true;
}

/* If postgres_fdw is not asked for the aggregation, it declines every later stage by itself. */
static void
review_stage(PlannerInfo *root, UpperRelationKind stage, RelOptInfo *input, RelOptInfo *output,
			 void *extra)
{
	GroupPathExtraData spelt;
	PathTarget *target;
	ListCell *cell;

	if (stage != UPPERREL_GROUP_AGG)
	{
		ask_postgres_fdw(root, stage, input, output, extra);
		return;
	}

	spelt = *(GroupPathExtraData *) extra;
	spelt.havingQual = spell_out_casts(spelt.havingQual);
	target = copy_pathtarget(output->reltarget);
	target->exprs = (List *) spell_out_casts((Node *) target->exprs);
	foreach (cell, target->exprs)
		if (!make_recognisable(lfirst(cell)))
			return;
	if (is_safe_to_send(root, target, (List *) spelt.havingQual) &&
		may_send_whole(root, list_make2(target->exprs, spelt.havingQual)))
	{
		output->reltarget = target;
		ask_postgres_fdw(root, stage, input, output, &spelt);
	}
}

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

static bool
sorts_same_on_shard(PlannerInfo *root, const List *pathkeys)
{
	ListCell *key;
	ListCell *cell;

	foreach (key, pathkeys)
		foreach (cell, lfirst_node(PathKey, key)->pk_eclass->ec_members)
		{
			Node *expr = (Node *) lfirst_node(EquivalenceMember, cell)->em_expr;

			if (!is_never_sent(expr) && !means_same_on_shard(root, expr))
				return false;
		}
	return true;
}

/* The path itself stays as it is, since others may be built on it. */
static Path *
hide_order(PlannerInfo *root, Path *path)
{
	path = (Path *) create_projection_path(root, path->parent, path, path->pathtarget);
	path->pathkeys = NIL;
	return path;
}

/* Rows that a shard has sorted by something else would fall into the wrong groups. */
static void
drop_unsafe_orders(PlannerInfo *root, RelOptInfo *rel)
{
	ListCell *cell;

	foreach (cell, rel != NULL ? rel->pathlist : NIL)
	{
		Path *path = lfirst(cell);

		if (sorts_same_on_shard(root, path->pathkeys))
			continue;
		if (path == rel->cheapest_total_path)
			lfirst(cell) = rel->cheapest_total_path = hide_order(root, path);
		else
			rel->pathlist = foreach_delete_current(rel->pathlist, cell);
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

/* postgres_fdw has chosen its conditions and orders, but writes them only when it makes a plan. */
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
supervise_query(PlannerInfo *root)
{
	ListCell *cell;

	foreach (cell, root->eq_classes)
	{
		const EquivalenceClass *class = lfirst(cell);

		spell_out_members(class->ec_members);
		spell_out_conditions(class->ec_sources);
		spell_out_conditions(DERIVED_CONDITIONS(class));
	}
	for (int relid = 1; relid < root->simple_rel_array_size; relid++)
		drop_unsafe_orders(root, root->simple_rel_array[relid]);
	foreach (cell, root->join_rel_list)
	{
		take_over(lfirst(cell));
		drop_unsafe_orders(root, lfirst(cell));
	}
}

void
supervise_pushdown(PlannerInfo *root)
{
	bool found = false;

	check_stack_depth();
	for (int relid = 1; relid < root->simple_rel_array_size; relid++)
	{
		RelOptInfo *rel = root->simple_rel_array[relid];

		if (rel != NULL && rel->subroot != NULL)
			supervise_pushdown(rel->subroot);
		else if (take_over(rel))
		{
			supervise_table(root, rel);
			found = true;
		}
	}
	if (found)
		supervise_query(root);
}

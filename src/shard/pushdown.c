/*
 * pushdown.c
 *		Reviews what postgres_fdw, on its own, would send for a query with an exact aggregate.
 *
 * It sends a whole aggregation for a single foreign table, for a join on one server, and for each
 * partition in a partitionwise aggregation.  The planner asks it before any hook, so we put our
 * review in the place of its callback, in the query's own copy of its routine.
 */
#include "postgres.h"

#include "foreign/fdwapi.h"
#include "optimizer/optimizer.h"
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

	if (stage != UPPERREL_GROUP_AGG)
	{
		ask_postgres_fdw(root, stage, input, output, extra);
		return;
	}

	spelt = *(GroupPathExtraData *) extra;
	spelt.havingQual = spell_out_casts(spelt.havingQual);
	target = copy_pathtarget(output->reltarget);
	target->exprs = (List *) spell_out_casts((Node *) target->exprs);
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

/* postgres_fdw has chosen among these already, but writes them only when it makes the plan. */
static void
spell_out_conditions_and_orders(const PlannerInfo *root, const RelOptInfo *table)
{
	ListCell *cell;

	foreach (cell, table->baserestrictinfo)
	{
		RestrictInfo *condition = lfirst(cell);

		condition->clause = (Expr *) spell_out_casts((Node *) condition->clause);
	}
	foreach (cell, root->eq_classes)
		spell_out_members(PARTITION_MEMBERS(lfirst_node(EquivalenceClass, cell), table->relid));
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

void
supervise_pushdown(PlannerInfo *root)
{
	bool found = false;
	ListCell *cell;

	for (int relid = 1; relid < root->simple_rel_array_size; relid++)
		if (take_over(root->simple_rel_array[relid]))
		{
			spell_out_conditions_and_orders(root, root->simple_rel_array[relid]);
			found = true;
		}
	if (!found)
		return;

	foreach (cell, root->join_rel_list)
		take_over(lfirst(cell));
	foreach (cell, root->eq_classes)
		spell_out_members(lfirst_node(EquivalenceClass, cell)->ec_members);
}

/*
 * pushdown.c
 *		Reviews what postgres_fdw, on its own, would send for a query with an exact aggregate.
 *
 * It sends conditions and orders to any shard.  It sends a whole aggregation for a single foreign
 * table, for a join on one server, and for each partition in a partitionwise aggregation.  It has
 * had its turn before any hook of ours could run, as this library may be loaded only when the
 * planner costs our aggregate.
 */
#include "postgres.h"

#include "optimizer/optimizer.h"
#include "optimizer/pathnode.h"
#include "optimizer/tlist.h"

#include "aggregate/catalog.h"
#include "aggregate/transition.h"
#include "scan/plan/by_core.h"
#include "scan/plan/pushdown.h"
#include "session/rights.h"
#include "shard/meaning.h"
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

/* Without its routine, postgres_fdw cannot send the aggregation with ORDER BY or LIMIT either. */
static void
withdraw_foreign_paths(RelOptInfo *output)
{
	ListCell *cell;

	foreach (cell, output->pathlist)
		if (IsA(lfirst(cell), ForeignPath))
			output->pathlist = foreach_delete_current(output->pathlist, cell);
	output->fdwroutine = NULL;
	output->fdw_private = NULL;
}

static void
review_whole_aggregation(const Aggregation *aggregation, List *exprs)
{
	PlannerInfo *root = aggregation->root;
	RelOptInfo *output = aggregation->output;
	GroupPathExtraData extra = *aggregation->extra;
	PathTarget *target = copy_pathtarget(output->reltarget);
	bool has_casts = false;
	bool is_safe;

	target->exprs = (List *) spell_out_casts((Node *) target->exprs, &has_casts);
	extra.havingQual = spell_out_casts(extra.havingQual, &has_casts);
	is_safe =
		is_safe_to_send(root, target, (List *) extra.havingQual) && may_send_whole(root, exprs);
	if (is_safe && !has_casts)
	{
		write_constants_portably(output);
		return;
	}

	/* The path that we withdraw may have pushed out core's own. */
	withdraw_foreign_paths(output);
	add_path(output, aggregate_by_core(aggregation, output, aggregation->input->cheapest_total_path,
									   output->reltarget, AGGSPLIT_SIMPLE));
	if (is_safe)
	{
		output->reltarget = target;
		ask_for_aggregation(root, aggregation->input, output, &extra);
	}
}

static bool
reads_from_postgres_fdw(const PlannerInfo *root)
{
	for (int relid = 1; relid < root->simple_rel_array_size; relid++)
		if (root->simple_rel_array[relid] != NULL &&
			uses_postgres_fdw(root->simple_rel_array[relid]))
			return true;
	return false;
}

void
review_pushdown(const Aggregation *aggregation)
{
	PlannerInfo *root = aggregation->root;
	RelOptInfo *output = aggregation->output;
	List *exprs = list_make2(output->reltarget->exprs, aggregation->extra->havingQual);

	if (!IS_OTHER_REL(output) && reads_from_postgres_fdw(root) &&
		calls_our_aggregate((Node *) exprs))
		spell_out_conditions_and_orders(root);

	/* postgres_fdw sends no grouping sets. */
	if (uses_postgres_fdw(output) && root->parse->groupingSets == NIL &&
		calls_our_aggregate((Node *) exprs))
		review_whole_aggregation(aggregation, exprs);
}

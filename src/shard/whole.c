/*
 * whole.c
 *		Reviews the whole aggregations that postgres_fdw sends to one server.
 *
 * It does so for a single foreign table, for a join on one server, and for each partition in a
 * partitionwise aggregation.  ORDER BY and LIMIT may go with it.
 */
#include "postgres.h"

#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "optimizer/paths.h"
#include "optimizer/tlist.h"

#include "aggregate/description.h"
#include "session/rights.h"
#include "shard/meaning.h"
#include "shard/whole.h"
#include "shard/wrapper.h"

/*
 * A shard finds the aggregate by its name.  Where its release has none for a bigint or a numeric,
 * it would silently take that for a float8.  Asked for the partial, it raises an error.
 */
static bool
is_known_by_name(const Aggref *call)
{
	const Transition *transition = describe_aggregate(call->aggfnoid).scalar;
	const StateKind *kind = transition != NULL ? transition->kind : NULL;

	return kind == NULL || kind->input == INPUT_DOUBLE || kind->extends == NULL;
}

static List *
list_calls(Node *expr)
{
	List *calls = pull_var_clause(expr, PVC_INCLUDE_AGGREGATES | PVC_INCLUDE_PLACEHOLDERS);
	ListCell *cell;

	foreach (cell, calls)
		if (!IsA(lfirst(cell), Aggref))
			calls = foreach_delete_current(calls, cell);
	return calls;
}

static bool
may_send_calls(PlannerInfo *root, List *exprs)
{
	ListCell *cell;

	foreach (cell, list_calls((Node *) exprs))
	{
		const Aggref *call = lfirst(cell);

		if (!is_known_by_name(call) || !may_execute(call->aggfnoid, root->glob))
			return false;
	}
	return true;
}

static List *
list_keys(const PlannerInfo *root, const PathTarget *target)
{
	List *keys = NIL;
	ListCell *cell;

	foreach (cell, target->exprs)
		if (key_clause(root, target, foreach_current_index(cell)) != NULL)
			keys = lappend(keys, lfirst(cell));
	return keys;
}

/*
 * The planner merges a key's last cast with the next one, as when it sorts a varchar as a text.
 * Neither the shard nor our executor would then find the key in the larger expression.
 */
static bool
has_ungrouped_column(Node *node, List *keys)
{
	if (node == NULL || IsA(node, Aggref) || list_member(keys, node))
		return false;
	if (IsA(node, Var) || IsA(node, PlaceHolderVar) || IsA(node, GroupingFunc))
		return true;
	return expression_tree_walker(node, has_ungrouped_column, keys);
}

/* The shard would compute an output even for a group that such a HAVING then drops here. */
static bool
keeps_having_here(const PlannerInfo *root)
{
	return is_never_sent(root->parse->havingQual);
}

/* The keys are fetched anyway, and on the shard a cast of one would take that column's name. */
static bool
is_computed_there(PlannerInfo *root, Node *output)
{
	return list_calls(output) != NIL && !keeps_having_here(root) &&
		   means_same_on_shard(root, output);
}

/* Of an output that is computed here, this has only the aggregate calls. */
static PathTarget *
target_to_send(PlannerInfo *root, const PathTarget *wanted)
{
	PathTarget *sent = create_empty_pathtarget();
	ListCell *cell;

	foreach (cell, wanted->exprs)
	{
		int index = foreach_current_index(cell);
		Node *expr = spell_out_casts(lfirst(cell));

		if (key_clause(root, wanted, index) != NULL || is_computed_there(root, expr))
			add_column_to_pathtarget(sent, (Expr *) expr,
									 get_pathtarget_sortgroupref(wanted, index));
		else
			add_new_columns_to_pathtarget(sent, list_calls(expr));
	}
	sent->cost = wanted->cost;
	sent->width = wanted->width;
	return sent;
}

static void
review_grouping(PlannerInfo *root, RelOptInfo *input, RelOptInfo *output, GroupPathExtraData extra)
{
	PathTarget *wanted = output->reltarget;
	PathTarget *sent = target_to_send(root, wanted);
	List *having = (List *) spell_out_casts(extra.havingQual);
	List *exprs = list_concat_copy(wanted->exprs, having);
	ListCell *cell;

	if (has_ungrouped_column((Node *) exprs, list_keys(root, wanted)) ||
		!is_safe_to_send(root, sent, having) || !may_send_calls(root, exprs))
		return;

	/* postgres_fdw notes what to fetch now, and its scan can compute the rest from that. */
	extra.havingQual = (Node *) having;
	output->reltarget = sent;
	ask_postgres_fdw(root, UPPERREL_GROUP_AGG, input, output, &extra);
	output->reltarget = wanted;
	foreach (cell, output->pathlist)
		if (((Path *) lfirst(cell))->pathtarget == sent)
			((Path *) lfirst(cell))->pathtarget = wanted;
}

/* ORDER BY has such a key by its bare name, which a cast of it in another key would have too. */
static bool
is_column_of_other_key(Node *key, List *keys)
{
	List *others = list_difference(keys, list_make1(key));

	return IsA(key, Var) &&
		   list_member(pull_var_clause((Node *) others, PVC_RECURSE_PLACEHOLDERS), key);
}

/* postgres_fdw writes an order from the member of its class that stands for an output. */
static bool
may_send_order(PlannerInfo *root, const PathTarget *grouped)
{
	List *keys = list_keys(root, grouped);
	ListCell *key;
	ListCell *cell;

	foreach (key, root->sort_pathkeys)
		foreach (cell, grouped->exprs)
		{
			EquivalenceClass *class = lfirst_node(PathKey, key)->pk_eclass;
			const EquivalenceMember *member =
				find_ec_member_matching_expr(class, lfirst(cell), NULL);

			if (member != NULL && (!sorts_same_on_shard(root, member, class) ||
								   has_ungrouped_column((Node *) member->em_expr, keys) ||
								   is_column_of_other_key((Node *) member->em_expr, keys)))
				return false;
		}
	return !keeps_having_here(root);
}

static bool
may_send_limit(PlannerInfo *root)
{
	Node *limits = (Node *) list_make2(root->parse->limitOffset, root->parse->limitCount);

	return means_same_on_shard(root, limits);
}

void
review_stage(PlannerInfo *root, UpperRelationKind stage, RelOptInfo *input, RelOptInfo *output,
			 void *extra)
{
	if (stage == UPPERREL_GROUP_AGG)
		review_grouping(root, input, output, *(GroupPathExtraData *) extra);
	else if ((stage == UPPERREL_ORDERED && may_send_order(root, input->reltarget)) ||
			 (stage == UPPERREL_FINAL && may_send_limit(root)))
		ask_postgres_fdw(root, stage, input, output, extra);
}

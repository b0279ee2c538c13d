/*
 * aggregation.c
 *		The aggregation that paths are sought for, and what its partial stage must compute.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/clauses.h"
#include "optimizer/cost.h"
#include "optimizer/optimizer.h"
#include "optimizer/pathnode.h"
#include "optimizer/planner.h"
#include "optimizer/tlist.h"
#include "rewrite/rewriteManip.h"

#include "aggregate/description.h"
#include "compat.h"
#include "scan/plan/aggregation.h"
#include "scan/plan/coverage.h"

/* Adding a path may free those that it beats. */
static List *
copy_set_paths(const RelOptInfo *output)
{
	List *copies = NIL;
	ListCell *cell;

	foreach (cell, output->pathlist)
		if (IsA(lfirst(cell), GroupingSetsPath))
			copies = lappend(copies, memcpy(palloc(sizeof(GroupingSetsPath)), lfirst(cell),
											sizeof(GroupingSetsPath)));
	return copies;
}

Aggregation
describe_aggregation(PlannerInfo *root, RelOptInfo *input, RelOptInfo *output,
					 GroupPathExtraData *extra)
{
	Aggregation aggregation = {.root = root,
							   .input = input,
							   .output = output,
							   .extra = extra,
							   .set_paths = copy_set_paths(output)};

	if (output->pathlist == NIL)
		return aggregation;
	aggregation.cost_to_beat = ((Path *) linitial(output->pathlist))->total_cost;
	if (least_summarized_pages(root) > 0)
		aggregation.coverages = palloc0(root->simple_rel_array_size * sizeof(Coverage *));
	return aggregation;
}

RelOptInfo *
output_with_paths(const Aggregation *aggregation, List *paths)
{
	RelOptInfo *output = makeNode(RelOptInfo);

	*output = *aggregation->output;
	output->pathlist = paths;
	return output;
}

void
use_stand_ins(PlannerInfo *root, RelOptInfo *output)
{
	ListCell *cell;

	foreach (cell, output->pathlist)
		lfirst(cell) = create_projection_path(root, output, lfirst(cell), output->reltarget);
}

typedef struct Needs
{
	List *keys;
	List *found;
	List *named; /* by GROUPING(), which does not evaluate its arguments */
} Needs;

/* Lists the aggregates and the columns in an expression, but no column that is within a key. */
static bool
find_needs(Node *node, Needs *needs)
{
	if (node == NULL || list_member(needs->keys, node))
		return false;

	if (IsA(node, GroupingFunc))
	{
		needs->named = list_concat(needs->named, ((GroupingFunc *) node)->args);
		return false;
	}
	if (!IsA(node, Var) && !IsA(node, PlaceHolderVar) && !IsA(node, Aggref))
		return expression_tree_walker(node, find_needs, needs);
	needs->found = lappend(needs->found, node);
	return false;
}

static bool
needs_other_columns(List *exprs, List *keys)
{
	Needs needs = {.keys = keys};

	find_needs((Node *) exprs, &needs);
	return needs.found != NIL;
}

/* These would notice being evaluated in another order, or need a node of their own. */
static const Refusal *
refuse_output(Node *output)
{
	if (contain_volatile_functions(output))
		return refuse(output, "%s calls a volatile function",
					  "Declare the function STABLE or IMMUTABLE if it is, or compute the value in "
					  "a subquery.");
	if (contain_subplans(output))
		return refuse(output, "%s has a subquery", "Write the subquery as a join.");
	if (expression_returns_set(output))
		return refuse(output, "%s returns a set", "Call the set-returning function in FROM.");
	return NULL;
}

const Refusal *
fill_partial_target(const Aggregation *aggregation, List *keys, PathTarget *target)
{
	PlannerInfo *root = aggregation->root;
	const PathTarget *output = aggregation->output->reltarget;
	List *others = list_make1(aggregation->extra->havingQual);
	Bitmapset *found_keys = NULL;
	Needs needs = {0};
	const Refusal *refusal;
	ListCell *cell;

	foreach (cell, output->exprs)
	{
		Index reference = get_pathtarget_sortgroupref(output, foreach_current_index(cell));

		if (reference != 0 && get_sortgroupref_clause_noerr(reference, keys) != NULL)
		{
			add_column_to_pathtarget(target, lfirst(cell), reference);
			found_keys = bms_add_member(found_keys, (int) reference);
		}
		else
			others = lappend(others, lfirst(cell));
	}

	/* The output need not have a key that the planner has found redundant. */
	foreach (cell, keys)
	{
		TargetEntry *key = get_sortgroupclause_tle(lfirst(cell), aggregation->extra->targetList);

		if (!bms_is_member((int) key->ressortgroupref, found_keys))
			add_column_to_pathtarget(target, key->expr, key->ressortgroupref);
	}

	/* Plans above would take our output for that constant, though a set may make it NULL. */
	foreach (cell, root->parse->groupingSets != NIL ? target->exprs : NIL)
		if (IsA(lfirst(cell), Const))
			return refuse(lfirst(cell), "the key %s of a grouping set is a constant",
						  "Leave the constant out of GROUP BY.");

	/* A column that merely depends on the keys becomes one more key. */
	needs.keys = target->exprs;
	find_needs((Node *) others, &needs);
	foreach (cell, needs.found)
	{
		Expr *needed = copyObject(lfirst(cell));

		if (IsA(needed, Aggref))
			mark_partial_aggref((Aggref *) needed, AGGSPLIT_INITIAL_SERIAL);
		add_new_column_to_pathtarget(target, needed);
	}

	foreach (cell, target->exprs)
		if ((refusal = refuse_output(lfirst(cell))) != NULL)
			return refusal;

	target->exprs = BELOW_GROUPING_SETS(root, target->exprs);

	/* Each copy of a subquery is planned apart, so the plan could not tell which key is meant. */
	if (needs_other_columns(BELOW_GROUPING_SETS(root, needs.named), target->exprs))
		return refuse(needs.named, "GROUPING(%s) names a key that has a subquery",
					  "Write the subquery as a join.");
	set_pathtarget_cost_width(root, target);
	return NULL;
}

bool
calls_grouping(const Aggregation *aggregation)
{
	Needs needs = {0};

	find_needs(
		(Node *) list_make2(aggregation->output->reltarget->exprs, aggregation->extra->havingQual),
		&needs);
	return needs.named != NIL;
}

List *
calls_of_query(const PlannerInfo *root)
{
	List *exprs = pull_var_clause(
		(Node *) list_make2(root->processed_tlist, root->parse->havingQual),
		PVC_INCLUDE_AGGREGATES | PVC_RECURSE_WINDOWFUNCS | PVC_RECURSE_PLACEHOLDERS);

	return calls_among(list_union(NIL, exprs));
}

List *
calls_among(const List *exprs)
{
	List *calls = NIL;
	ListCell *cell;

	foreach (cell, exprs)
		if (IsA(lfirst(cell), Aggref))
			calls = lappend(calls, lfirst(cell));
	return calls;
}

bool
has_exact_call(const PathTarget *target)
{
	ListCell *cell;

	foreach (cell, calls_among(target->exprs))
		if (describe_aggregate(lfirst_node(Aggref, cell)->aggfnoid).is_ours)
			return true;
	return false;
}

static bool
find_anonymous_record(Node *node, void *context)
{
	if (node != NULL && IsA(node, Var))
		return ((Var *) node)->vartype == RECORDOID && ((Var *) node)->varattno != 0;
	return expression_tree_walker(node, find_anonymous_record, context);
}

bool
has_anonymous_record(Node *exprs)
{
	return find_anonymous_record(exprs, NULL);
}

/*
 * table.c
 *		The paths that aggregate local tables in ExactBlockAgg.
 */
#include "postgres.h"

#include "nodes/extensible.h"
#include "optimizer/pathnode.h"
#include "optimizer/paths.h"
#include "optimizer/restrictinfo.h"
#include "optimizer/tlist.h"
#include "utils/fmgroids.h"

#include "aggregate/description.h"
#include "aggregate/setting.h"
#include "compat.h"
#include "planner/walk.h"
#include "scan/aggregator/calls.h"
#include "scan/expr/purity.h"
#include "scan/plan/finalize.h"
#include "scan/plan/path.h"
#include "scan/plan/table.h"
#include "scan/source/leaves.h"

static const Refusal *
refuse_call(const PlannerInfo *root, const Aggref *call)
{
	AggregateDescription aggregate = describe_aggregate(call->aggfnoid);

	if (call->aggdistinct != NIL)
		return refuse(call, "%s has DISTINCT",
					  "Group by its argument in a subquery first, or compute it in a query of its "
					  "own.");
	if (call->aggfnoid == F_PERCENTILE_CONT_FLOAT8_FLOAT8 ||
		call->aggfnoid == F_PERCENTILE_CONT__FLOAT8_FLOAT8)
		return refuse(call, "%s sorts its rows", "Write exact_percentile(x, p) in its place.");
	if (call->aggorder != NIL)
		return refuse(call, "%s sorts its rows",
					  aggregate.is_boxed ? "Leave out the ORDER BY: no order changes this result."
										 : "Compute that aggregate in a query of its own.");

	/* Grouping sets begin with totals that no plan of PostgreSQL's makes, and money can overflow.
	 */
	if (root->parse->groupingSets != NIL && aggregate.transition == F_CASH_PL)
		return refuse(call, "%s adds up money in grouping sets", "Cast the money to numeric.");
	if (describe_call(call, &(Aggregator){0}))
		return NULL;
	if (aggregate.scalar != NULL && aggregate.scalar->parameter != PARAMETER_NONE)
		return refuse(call, "the last argument of %s is not a valid constant",
					  "Write the value itself in the query.");
	return refuse(call, "the block scan cannot run %s",
				  "Write an exact aggregate in its place, or compute it in a query of its own.");
}

const Refusal *
refuse_calls(const PlannerInfo *root, const List *calls)
{
	const Refusal *refusal = NULL;
	ListCell *cell;

	foreach (cell, calls)
		refusal = refusal != NULL ? refusal : refuse_call(root, lfirst(cell));
	return refusal;
}

static bool
has_extension_node(const Path *path)
{
	ListCell *cell;

	if (IsA(path, CustomPath) &&
		!appends_children(((const CustomPath *) path)->methods->CustomName))
		return true;
	foreach (cell, path_inputs(path))
		if (has_extension_node(lfirst(cell)))
			return true;
	return false;
}

const Refusal *
refuse_builtins(void)
{
	return refuse(NULL, "each aggregate in the query is a built-in one",
				  "SET treduce.replace_builtins = on;");
}

/* An extension with scans of its own may run the built-ins on its own batches, and far faster. */
static const Refusal *
refuse_unasked(const Aggregation *aggregation, const PathTarget *target)
{
	if (has_exact_call(target))
		return NULL;
	if (!replace_builtins)
		return refuse_builtins();
	return has_extension_node(aggregation->input->cheapest_total_path)
			   ? refuse(aggregation->input,
						"another extension scans %s, and may run the built-in aggregates itself",
						"If the query is slow, try it with exact_ before one of its aggregates.")
			   : NULL;
}

static bool
is_correlated(const PlannerInfo *root)
{
	while ((root = root->parent_root) != NULL)
		if (root->plan_params != NIL)
			return true;
	return false;
}

/* The planner can only guess how many rows such a scan finds, and it may well be just a few. */
static bool
searches_index_for_parameter(const Path *path)
{
	ListCell *cell;

	if (IsA(path, IndexPath) || IsA(path, BitmapHeapPath))
		return has_parameter(
			(Expr *) extract_actual_clauses(path->parent->baserestrictinfo, false));
	foreach (cell, path_inputs(path))
		if (searches_index_for_parameter(lfirst(cell)))
			return true;
	return false;
}

/* Of the node's serial path and its gathered one, those that there are */
static List *
make_partial_paths(const Aggregation *aggregation, const JoinChain *chain, PathTarget *target)
{
	Path *serial = cheapest_serial_path(chain->fact);
	List *partial_paths = chain->fact->partial_pathlist;
	List *paths = NIL;
	Path *partials;

	if (serial != NULL && (partials = make_block_path(aggregation, chain, serial, target)) != NULL)
		paths = lappend(paths, partials);
	if (aggregation->output->consider_parallel && partial_paths != NIL &&
		(partials = make_block_path(aggregation, chain, linitial(partial_paths), target)) != NULL)
	{
		double rows = partials->rows * partials->parallel_workers;

		paths = lappend(paths, create_gather_path(aggregation->root, partials->parent, partials,
												  target, NULL, &rows));
	}
	return paths;
}

/* NULL unless some plan of PostgreSQL's has the rows in the order of the keys, without a sort */
static Path *
make_path_over_order(const Aggregation *aggregation, PathTarget *target)
{
	PlannerInfo *root = aggregation->root;
	Path *sorted;

	if (root->group_pathkeys == NIL || root->parse->groupingSets != NIL ||
		aggregation->counts_on_summaries || aggregation->input->fdwroutine != NULL)
		return NULL;
	sorted = get_cheapest_path_for_pathkeys(aggregation->input->pathlist, root->group_pathkeys,
											NULL, TOTAL_COST, false);
	return sorted != NULL && !searches_index_for_parameter(sorted)
			   ? make_sorted_path(aggregation, sorted, target)
			   : NULL;
}

static const Refusal *
refuse_fact_table(PlannerInfo *root, const RelOptInfo *fact)
{
	Path *serial = cheapest_serial_path(fact);

	/* Costs cannot show this: they spread the partials over partitions that are then pruned. */
	if (serial != NULL && is_correlated(root) && reads_single_pages(root, serial))
		return refuse(fact, "the subquery reads the few rows of %s again for each row outside it",
					  "Group the table once, and join the result.");
	if (serial != NULL && searches_index_for_parameter(serial))
		return refuse(fact,
					  "an index finds the rows of %s by a value that the planner does not know",
					  "If those are many rows, write the value in the query, or set "
					  "plan_cache_mode to force_custom_plan for a parameter.");
	return NULL;
}

const Refusal *
add_table_paths(const Aggregation *aggregation)
{
	PlannerInfo *root = aggregation->root;
	PathTarget *target = create_empty_pathtarget();
	const Refusal *refusal = fill_partial_target(aggregation, GROUP_CLAUSE(root), target);
	const Refusal *unasked;
	JoinChain chain;
	Path *sorted;
	List *paths;
	ListCell *cell;

	if (refusal != NULL || (refusal = refuse_calls(root, calls_among(target->exprs))) != NULL)
		return refusal;
	unasked = refuse_unasked(aggregation, target);
	if (unasked != NULL && !aggregation->counts_on_summaries)
		return unasked;
	chain = choose_joins(root, aggregation->input);
	if ((refusal = refuse_fact_table(root, chain.fact)) != NULL)
		return refusal;
	paths = make_partial_paths(aggregation, &chain, target);
	if ((sorted = make_path_over_order(aggregation, target)) != NULL)
		paths = lappend(paths, sorted);
	if (paths == NIL)
		return refuse(chain.fact, "the rows of %s come from a plan that the block scan cannot read",
					  "If they are in a foreign table, aggregate on its server, or copy them to a "
					  "local table.");

	/* Merging summaries is reason enough, even if all the aggregates are PostgreSQL's own. */
	if (unasked != NULL && !reliance_of(linitial(paths))->merges)
		return unasked;
	foreach (cell, paths)
		add_final_paths(aggregation, lfirst(cell));
	return NULL;
}

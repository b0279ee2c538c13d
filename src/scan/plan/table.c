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
#include "utils/regproc.h"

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

/* Grouping sets begin with totals that no plan of PostgreSQL's makes, and money can overflow. */
const char *
refuse_calls(const PlannerInfo *root, const PathTarget *target)
{
	ListCell *cell;

	foreach (cell, calls_of(target))
	{
		const Aggref *call = lfirst(cell);

		if (!describe_call(call, &(Aggregator){0}) ||
			(root->parse->groupingSets != NIL &&
			 describe_aggregate(call->aggfnoid).transition == F_CASH_PL))
			return psprintf("it cannot run this call of %s", format_procedure(call->aggfnoid));
	}
	return NULL;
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

/* An extension with scans of its own may run the built-ins on its own batches, and far faster. */
static const char *
refuse_unasked(const Aggregation *aggregation, const PathTarget *target)
{
	if (has_exact_call(target))
		return NULL;
	if (!replace_builtins)
		return "each aggregate in the query is a built-in one";
	return has_extension_node(aggregation->input->cheapest_total_path)
			   ? "another extension scans the table, and each aggregate is a built-in one"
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

static const char *
refuse_fact_table(PlannerInfo *root, const RelOptInfo *fact)
{
	Path *serial = cheapest_serial_path(fact);

	/* Costs cannot show this: they spread the partials over partitions that are then pruned. */
	if (serial != NULL && is_correlated(root) && reads_single_pages(root, serial))
		return "it would be run again and again, for a few rows";
	if (serial != NULL && searches_index_for_parameter(serial))
		return "an index finds the rows, by a value that the planner does not know";
	return NULL;
}

const char *
add_table_paths(const Aggregation *aggregation)
{
	PlannerInfo *root = aggregation->root;
	PathTarget *target = create_empty_pathtarget();
	const char *refusal = fill_partial_target(aggregation, GROUP_CLAUSE(root), target);
	const char *unasked;
	JoinChain chain;
	Path *sorted;
	List *paths;
	ListCell *cell;

	if (refusal != NULL || (refusal = refuse_calls(root, target)) != NULL)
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
		return "it cannot read the rows from the plan that has them";

	/* Merging summaries is reason enough, even if all the aggregates are PostgreSQL's own. */
	if (unasked != NULL && !reliance_of(linitial(paths))->merges)
		return unasked;
	foreach (cell, paths)
		add_final_paths(aggregation, lfirst(cell));
	return NULL;
}

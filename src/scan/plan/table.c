/*
 * table.c
 *		The paths that aggregate one table in ExactBlockAgg.
 */
#include "postgres.h"

#include "optimizer/pathnode.h"
#include "optimizer/restrictinfo.h"
#include "optimizer/tlist.h"
#include "parser/parsetree.h"
#include "utils/regproc.h"

#include "compat.h"
#include "planner/walk.h"
#include "scan/aggregator/calls.h"
#include "scan/expr/purity.h"
#include "scan/plan/finalize.h"
#include "scan/plan/path.h"
#include "scan/plan/table.h"

bool
is_table_or_union(PlannerInfo *root, const RelOptInfo *rel)
{
	const RangeTblEntry *entry;

	if (rel->reloptkind != RELOPT_BASEREL)
		return false;
	entry = planner_rt_fetch(rel->relid, root);
	return entry->rtekind == RTE_RELATION ||
		   (entry->rtekind == RTE_SUBQUERY &&
			(entry->inh || entry->subquery->setOperations != NULL));
}

static const char no_exact_call[] =
	"each aggregate in the query is a built-in one, or a copy of one";

const char *
refuse_calls(const PathTarget *target)
{
	bool any_exact = false;
	ListCell *cell;

	foreach (cell, calls_of(target))
	{
		Aggregator aggregator;

		if (!describe_call(lfirst(cell), &aggregator))
			return psprintf("it cannot run this call of %s",
							format_procedure(lfirst_node(Aggref, cell)->aggfnoid));
		any_exact |= aggregator.is_exact;
	}
	return any_exact ? NULL : no_exact_call;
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

const char *
make_partial_paths(const Aggregation *aggregation, RelOptInfo *table, PathTarget *target,
				   List **paths)
{
	PlannerInfo *root = aggregation->root;
	RelOptInfo *output = aggregation->output;
	NodeInput input = describe_input(aggregation, table, target);
	Path *serial = cheapest_serial_path(table);
	Path *partials;

	/* Costs cannot show this: they spread the partials over partitions that are then pruned. */
	if (serial != NULL && is_correlated(root) && reads_single_pages(root, serial))
		return "it would be run again and again, for a few rows";

	if (serial != NULL && searches_index_for_parameter(serial))
		return "an index finds the rows, by a value that the planner does not know";

	*paths = NIL;
	input.is_below_join = table != aggregation->input;
	partials = serial != NULL ? make_block_path(&input, serial, target) : NULL;
	if (partials != NULL)
	{
		partials->parallel_safe &= output->consider_parallel;
		*paths = lappend(*paths, partials);
	}

	partials = output->consider_parallel && table->partial_pathlist != NIL
				   ? make_block_path(&input, linitial(table->partial_pathlist), target)
				   : NULL;
	if (partials != NULL)
	{
		double rows = partials->rows * partials->parallel_workers;

		*paths = lappend(*paths,
						 create_gather_path(root, partials->parent, partials, target, NULL, &rows));
	}
	return *paths != NIL
			   ? NULL
			   : "the rows are best read otherwise than by plain sequential scans of heaps";
}

/* That is reason enough for the node, even if all the aggregates are PostgreSQL's own. */
static bool
would_merge_summaries(const Aggregation *aggregation, const PathTarget *target)
{
	NodeInput input;
	Path *serial;

	if (!aggregation->counts_on_summaries)
		return false;
	input = describe_input(aggregation, aggregation->input, target);
	serial = cheapest_serial_path(aggregation->input);
	return serial != NULL && make_input_path(&input, serial) != NULL && input.reliance.merges;
}

const char *
add_table_paths(const Aggregation *aggregation)
{
	PathTarget *target = create_empty_pathtarget();
	const char *refusal = fill_partial_target(aggregation, GROUP_CLAUSE(aggregation->root), target);
	List *paths = NIL;
	ListCell *cell;

	if (refusal == NULL)
		refusal = refuse_calls(target);
	if (refusal == no_exact_call && would_merge_summaries(aggregation, target))
		refusal = NULL;
	if (refusal == NULL)
		refusal = make_partial_paths(aggregation, aggregation->input, target, &paths);
	foreach (cell, paths)
		add_final_paths(aggregation, lfirst(cell));
	return refusal;
}

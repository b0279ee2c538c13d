/*
 * plan.c
 *		Offers ExactBlockAgg to the planner.
 *
 * The hook never fires for the partial stage of an aggregation, so we build
 * the whole of it: partial target, our node, Gather and Finalize Aggregate.
 */
#include "postgres.h"

#include "optimizer/optimizer.h"
#include "optimizer/pathnode.h"
#include "optimizer/paths.h"
#include "optimizer/planner.h"
#include "utils/lsyscache.h"

#include "scan/exec/choice.h"
#include "scan/exec/exec.h"
#include "scan/exec/relay.h"
#include "scan/plan/early_stop.h"
#include "scan/plan/join.h"
#include "scan/plan/local.h"
#include "scan/plan/outbid.h"
#include "scan/plan/plan.h"
#include "scan/plan/shards.h"
#include "scan/plan/table.h"

bool enable_block_scan = true;

static create_upper_paths_hook_type next_upper_paths_hook;
static set_join_pathlist_hook_type next_join_hook;

/* The query that has been offered a path, and whose planning has not ended; and its rows */
static PlannerInfo *offered_to;
static RelOptInfo *offered_input;

/* An earlier hook that has wrapped core's paths, say to fill gaps, would not wrap ours. */
static const Refusal *
refuse_planned_by_others(const Aggregation *aggregation)
{
	ListCell *cell;

	foreach (cell, aggregation->output->pathlist)
	{
		const Path *path = lfirst(cell);

		if (IsA(path, ForeignPath))
			return refuse_for_shards(aggregation->input);
		if (!IsA(path, AggPath) && !IsA(path, MinMaxAggPath) && !IsA(path, GroupingSetsPath) &&
			!IsA(path, AppendPath) && !IsA(path, MergeAppendPath) && !IsA(path, GatherPath) &&
			!IsA(path, GatherMergePath))
			return refuse(
				aggregation->input, "another extension has planned the aggregation of %s",
				"Aggregate in a subquery, and use that extension's functions outside it.");
	}
	return NULL;
}

static const Refusal *
refuse_unsplittable(const PlannerInfo *root)
{
	const Refusal *refusal =
		reports_refusals(root) ? refuse_calls(root, calls_of_query(root)) : NULL;

	return refusal != NULL ? refusal
						   : refuse(NULL, "an aggregate cannot be computed in parts",
									"Compute that aggregate in a query of its own.");
}

static const Refusal *
add_paths(const Aggregation *aggregation)
{
	PlannerInfo *root = aggregation->root;
	RelOptInfo *input = aggregation->input;
	const Refusal *refusal;
	ListCell *cell;

	if (!enable_block_scan)
		return refuse(NULL, "treduce.enable_block_scan is off",
					  "SET treduce.enable_block_scan = on;");
	if (root->hasNonPartialAggs || root->hasNonSerialAggs)
		return refuse_unsplittable(root);
	if ((refusal = refuse_planned_by_others(aggregation)) != NULL)
		return refusal;
	if (IS_DUMMY_REL(input))
		return refuse(NULL, "the planner has found that no row meets the conditions", NULL);
	foreach (cell, input->reltarget->exprs)
		if (has_anonymous_record(lfirst(cell)))
			return refuse(lfirst(cell), "%s is a record of no named type",
						  "Have the subquery return the fields as columns of their own.");
	if (plain_plan_stops_early(aggregation))
		return refuse(input, "only the first groups are wanted, and %s can be read in their order",
					  NULL);
	if (has_shards(input))
		return add_shard_paths(aggregation);
	if (is_observed(root))
		plan_observer->considered(aggregation);
	return add_local_paths(aggregation);
}

/* A window over groups has few rows, and so is not worth a word. */
static void
report_window_calls(PlannerInfo *root)
{
	ListCell *cell;

	if (root->parse->hasAggs || !reports_refusals(root))
		return;
	foreach (cell, pull_var_clause((Node *) root->processed_tlist, PVC_INCLUDE_WINDOWFUNCS |
																	   PVC_RECURSE_AGGREGATES |
																	   PVC_RECURSE_PLACEHOLDERS))
		if (IsA(lfirst(cell), WindowFunc) && lfirst_node(WindowFunc, cell)->winagg)
		{
			report_refusal(
				root, refuse(makeString(get_func_name(lfirst_node(WindowFunc, cell)->winfnoid)),
							 "%s is called as a window function",
							 "If the frame is a whole partition, use GROUP BY in a subquery, and "
							 "join the result."));
			return;
		}
}

/* We go first, so that what other hooks do to all the paths, they do to ours as well. */
static void
block_scan_upper_paths(PlannerInfo *root, UpperRelationKind stage, RelOptInfo *input,
					   RelOptInfo *output, void *extra)
{
	if (stage == UPPERREL_GROUP_AGG && root->parse->hasAggs && !IS_OTHER_REL(output))
	{
		Aggregation aggregation = describe_aggregation(root, input, output, extra);
		const Refusal *refusal = add_paths(&aggregation);

		offered_to = refusal == NULL ? root : NULL;
		offered_input = input;
		if (refusal != NULL)
			report_refusal(root, refusal);
	}
	else if (stage == UPPERREL_WINDOW)
		report_window_calls(root);

	if (next_upper_paths_hook != NULL)
		next_upper_paths_hook(root, stage, input, output, extra);

	if (stage == UPPERREL_FINAL && root == offered_to)
	{
		offered_to = NULL;
		report_if_outbid(root, offered_input, output);
	}
}

static void
block_scan_join_paths(PlannerInfo *root, RelOptInfo *result, RelOptInfo *outer, RelOptInfo *inner,
					  JoinType type, JoinPathExtraData *extra)
{
	if (enable_block_scan && root->parse->hasAggs)
		note_legal_join(root, result, outer, inner, type, extra->restrictlist);
	if (next_join_hook != NULL)
		next_join_hook(root, result, outer, inner, type, extra);
}

void
block_scan_install(void)
{
	RegisterCustomScanMethods(&block_scan_methods);
	RegisterCustomScanMethods(&choice_methods);
	RegisterCustomScanMethods(&grouping_sets_methods);
	RegisterCustomScanMethods(&shards_methods);
	next_upper_paths_hook = create_upper_paths_hook;
	create_upper_paths_hook = block_scan_upper_paths;
	next_join_hook = set_join_pathlist_hook;
	set_join_pathlist_hook = block_scan_join_paths;
}

/*
 * plan.c
 *		Offers ExactBlockAgg to the planner.
 *
 * The hook never fires for the partial stage of an aggregation, so we build
 * the whole of it: partial target, our node, Gather and Finalize Aggregate.
 */
#include "postgres.h"

#include "optimizer/pathnode.h"
#include "optimizer/paths.h"
#include "optimizer/planner.h"

#include "scan/exec/choice.h"
#include "scan/exec/exec.h"
#include "scan/exec/relay.h"
#include "scan/plan/choice_path.h"
#include "scan/plan/cost.h"
#include "scan/plan/early_stop.h"
#include "scan/plan/join.h"
#include "scan/plan/plan.h"
#include "scan/plan/reasons.h"
#include "scan/plan/shards.h"
#include "scan/plan/table.h"

bool enable_block_scan = true;

static create_upper_paths_hook_type next_upper_paths_hook;
static set_join_pathlist_hook_type next_join_hook;

/* The query that has been offered a path, and whose planning has not ended */
static PlannerInfo *offered_to;

/* An earlier hook that has wrapped core's paths, say to fill gaps, would not wrap ours. */
static bool
is_as_core_left_it(const RelOptInfo *output)
{
	ListCell *cell;

	foreach (cell, output->pathlist)
		if (!IsA(lfirst(cell), AggPath) && !IsA(lfirst(cell), MinMaxAggPath) &&
			!IsA(lfirst(cell), GroupingSetsPath) && !IsA(lfirst(cell), AppendPath) &&
			!IsA(lfirst(cell), MergeAppendPath) && !IsA(lfirst(cell), GatherPath) &&
			!IsA(lfirst(cell), GatherMergePath))
			return false;
	return true;
}

static const char *
add_local_paths(const Aggregation *aggregation)
{
	const char *refusal;

	if (aggregation->coverages == NULL && has_few_rows(aggregation->input->cheapest_total_path))
		return "there are too few rows";
	refusal = add_table_paths(aggregation);
	return add_choice_paths(aggregation) ? NULL : refusal;
}

static const char *
add_paths(const Aggregation *aggregation)
{
	PlannerInfo *root = aggregation->root;
	RelOptInfo *input = aggregation->input;

	if (!enable_block_scan)
		return "treduce.enable_block_scan is off";
	if (root->hasNonPartialAggs || root->hasNonSerialAggs)
		return "an aggregate has DISTINCT or ORDER BY, or cannot be split into partials";
	if (!is_as_core_left_it(aggregation->output))
		return "another extension has planned the aggregation";
	if (IS_DUMMY_REL(input))
		return "the planner has found that there are no rows";
	if (has_anonymous_record((Node *) input->reltarget->exprs))
		return "a column of a subquery is a record of no named type";
	if (plain_plan_stops_early(aggregation))
		return "only the first groups are wanted, and the rows can be read in their order";
	return has_shards(input) ? add_shard_paths(aggregation) : add_local_paths(aggregation);
}

/* We go first, so that what other hooks do to all the paths, they do to ours as well. */
static void
block_scan_upper_paths(PlannerInfo *root, UpperRelationKind stage, RelOptInfo *input,
					   RelOptInfo *output, void *extra)
{
	if (stage == UPPERREL_GROUP_AGG && root->parse->hasAggs && !IS_OTHER_REL(output))
	{
		Aggregation aggregation = describe_aggregation(root, input, output, extra);
		const char *refusal = add_paths(&aggregation);

		offered_to = refusal == NULL ? root : NULL;
		if (refusal != NULL)
			report_refusal(root, refusal);
	}
	else if (stage == UPPERREL_WINDOW && !root->parse->hasAggs)
		report_refusal(root, "the aggregate is called as a window function");

	if (next_upper_paths_hook != NULL)
		next_upper_paths_hook(root, stage, input, output, extra);

	if (stage == UPPERREL_FINAL && root == offered_to)
	{
		offered_to = NULL;
		report_if_outbid(root, output);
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

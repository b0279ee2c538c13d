/*
 * outbid.c
 *		Says why a block scan that was offered has lost to another plan.
 *
 * Cost decided that.  We name what the winner has for it, or what the node's cost has against it.
 */
#include "postgres.h"

#include "nodes/makefuncs.h"
#include "optimizer/clauses.h"
#include "optimizer/optimizer.h"
#include "optimizer/pathnode.h"
#include "optimizer/planner.h"
#include "optimizer/restrictinfo.h"
#include "optimizer/tlist.h"

#include "compat.h"
#include "planner/walk.h"
#include "scan/plan/estimate.h"
#include "scan/plan/outbid.h"
#include "scan/plan/path.h"
#include "scan/plan/relay_path.h"

/* With fewer rows than this in a group, its partial costs more than the node saves on them. */
#define FEW_ROWS_IN_GROUP 10

static const Path *
find_path(const Path *path, bool (*wanted)(const Path *))
{
	const Path *found = wanted(path) ? path : NULL;
	ListCell *cell;

	foreach (cell, path_inputs(path))
		found = found != NULL ? found : find_path(lfirst(cell), wanted);
	return found;
}

static bool
reads_index(const Path *path)
{
	return IsA(path, IndexPath) || IsA(path, BitmapHeapPath);
}

static bool
reads_ends_of_indexes(const Path *path)
{
	return IsA(path, MinMaxAggPath);
}

static List *
list_keys(PlannerInfo *root)
{
	List *keys = get_sortgrouplist_exprs(GROUP_CLAUSE(root), root->processed_tlist);

	return (List *) without_placeholders((Node *) keys, NULL);
}

List *
executor_parts_of_query(PlannerInfo *root)
{
	List *exprs = list_keys(root);
	List *parts = NIL;
	ListCell *cell;

	foreach (cell, calls_of_query(root))
	{
		const Aggref *call = lfirst(cell);

		exprs = list_concat(exprs, get_tlist_exprs(call->args, false));
		exprs = list_concat(exprs, make_ands_implicit(call->aggfilter));
	}
	for (int relid = -1; (relid = bms_next_member(root->all_baserels, relid)) >= 0;)
		exprs = list_concat(
			exprs, extract_actual_clauses(find_base_rel(root, relid)->baserestrictinfo, false));
	foreach (cell, exprs)
		if (!contain_subplans(lfirst(cell)))
			parts = list_concat_unique(parts, executor_parts(root, lfirst(cell)));
	return parts;
}

const Refusal *
refuse_for_shards(const void *tables)
{
	return refuse(tables, "the rows of %s are aggregated on other servers",
				  "Call treduce_explain() on one of those, with the query that it is sent.");
}

static const Refusal *
why_outbid(PlannerInfo *root, RelOptInfo *input, const Path *winner)
{
	const Path *indexed = find_path(winner, reads_index);
	List *keys = list_keys(root);
	List *parts;

	if (calls_of_query(root) == NIL)
		return refuse(NULL, "the query does not use the result of any aggregate", NULL);
	if (find_path(winner, is_shards_path) != NULL)
		return refuse_for_shards(input);
	if (find_path(winner, reads_ends_of_indexes) != NULL)
		return refuse(calls_of_query(root), "an index gives %s without a scan", NULL);
	if (keys != NIL &&
		estimate_groups(root, keys, input->rows, CAUTIOUSLY) * FEW_ROWS_IN_GROUP > input->rows)
		return refuse(keys, "the planner expects only a few rows in each group of %s",
					  "If the groups are larger, run ANALYZE, or CREATE STATISTICS on the keys.");
	if (indexed != NULL)
		return refuse(indexed->parent,
					  "PostgreSQL reads %s through an index, which is expected to be faster", NULL);
	if ((parts = executor_parts_of_query(root)) != NIL)
		return refuse(parts, "%s would still be evaluated row by row", ADVICE_ON_EXECUTOR_PARTS);
	return refuse(input, "PostgreSQL's own plan for the rows of %s is expected to be as fast",
				  NULL);
}

void
report_if_outbid(PlannerInfo *root, RelOptInfo *input, RelOptInfo *final)
{
	const Path *winner;

	if (!reports_refusals(root))
		return;
	set_cheapest(final);
	winner = get_cheapest_fractional_path(final, root->tuple_fraction);
	if (find_path(winner, is_block_path) == NULL)
		report_refusal(root, why_outbid(root, input, winner));
}

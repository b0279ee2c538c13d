/*
 * reasons.c
 *		Tells the user, at DEBUG1, why a query with an exact aggregate gets no block scan.
 */
#include "postgres.h"

#include "nodes/nodeFuncs.h"
#include "optimizer/pathnode.h"
#include "optimizer/planner.h"

#include "aggregate/description.h"
#include "planner/walk.h"
#include "scan/exec/exec.h"
#include "scan/plan/path.h"
#include "scan/plan/reasons.h"
#include "scan/plan/relay_path.h"

static bool
calls_our_aggregate(Node *node, void *context)
{
	Oid function = InvalidOid;

	if (node == NULL)
		return false;
	if (IsA(node, Aggref))
		function = ((Aggref *) node)->aggfnoid;
	else if (IsA(node, WindowFunc))
		function = ((WindowFunc *) node)->winfnoid;
	return (OidIsValid(function) && describe_aggregate(function).is_ours) ||
		   expression_tree_walker(node, calls_our_aggregate, context);
}

void
report_refusal(PlannerInfo *root, const char *reason)
{
	if (message_level_is_interesting(DEBUG1) &&
		calls_our_aggregate((Node *) list_make2(root->processed_tlist, root->parse->havingQual),
							NULL))
		ereport(DEBUG1, errmsg_internal("%s is not used, because %s", BLOCK_SCAN_NAME, reason));
}

static bool
has_path(const Path *path, bool (*wanted)(const Path *))
{
	ListCell *cell;

	foreach (cell, path_inputs(path))
		if (has_path(lfirst(cell), wanted))
			return true;
	return wanted(path);
}

void
report_if_outbid(PlannerInfo *root, RelOptInfo *final)
{
	const Path *path;

	if (!message_level_is_interesting(DEBUG1))
		return;
	set_cheapest(final);
	path = get_cheapest_fractional_path(final, root->tuple_fraction);
	if (!has_path(path, is_block_path))
		report_refusal(root, has_path(path, is_shards_path)
								 ? "the shards make the partials"
								 : "a plan without it is estimated to be cheaper");
}

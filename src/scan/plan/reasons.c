/*
 * reasons.c
 *		Tells the user, at DEBUG1, why a query with an exact aggregate gets no block scan.
 */
#include "postgres.h"

#include "access/transam.h"
#include "catalog/dependency.h"
#include "catalog/pg_proc.h"
#include "commands/extension.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/pathnode.h"
#include "optimizer/planner.h"

#include "scan/exec/exec.h"
#include "scan/plan/path.h"
#include "scan/plan/reasons.h"

static bool
calls_our_aggregate(Node *node, void *extension)
{
	Oid function = InvalidOid;

	if (node == NULL)
		return false;
	if (IsA(node, Aggref))
		function = ((Aggref *) node)->aggfnoid;
	else if (IsA(node, WindowFunc))
		function = ((WindowFunc *) node)->winfnoid;
	if (function >= FirstNormalObjectId &&
		getExtensionOfObject(ProcedureRelationId, function) == *(Oid *) extension)
		return true;
	return expression_tree_walker(node, calls_our_aggregate, extension);
}

void
report_refusal(PlannerInfo *root, const char *reason)
{
	Oid extension;

	if (!message_level_is_interesting(DEBUG1))
		return;
	extension = get_extension_oid("treduce", true);
	if (OidIsValid(extension) &&
		calls_our_aggregate((Node *) list_make2(root->processed_tlist, root->parse->havingQual),
							&extension))
		ereport(DEBUG1, errmsg_internal("%s is not used, because %s", BLOCK_SCAN_NAME, reason));
}

#define INPUT_OF(type)                                                                             \
	case T_##type:                                                                                 \
		return ((const type *) path)->subpath

/* The only input of a path that can stand above the node, or else NULL */
static const Path *
input_of(const Path *path)
{
	switch (nodeTag(path))
	{
		INPUT_OF(AggPath);
		INPUT_OF(GatherPath);
		INPUT_OF(GatherMergePath);
		INPUT_OF(GroupingSetsPath);
		INPUT_OF(LimitPath);
		INPUT_OF(ModifyTablePath);
		INPUT_OF(ProjectionPath);
		INPUT_OF(ProjectSetPath);
		INPUT_OF(SortPath);
		INPUT_OF(UpperUniquePath);
		INPUT_OF(WindowAggPath);
		case T_IncrementalSortPath:
			return ((const IncrementalSortPath *) path)->spath.subpath;
		case T_CustomPath:
			return list_length(((const CustomPath *) path)->custom_paths) == 1
					   ? linitial(((const CustomPath *) path)->custom_paths)
					   : NULL;
		default:
			return NULL;
	}
}

void
report_if_outbid(PlannerInfo *root, RelOptInfo *final)
{
	const Path *path;

	if (!message_level_is_interesting(DEBUG1))
		return;
	set_cheapest(final);
	for (path = get_cheapest_fractional_path(final, root->tuple_fraction); path != NULL;
		 path = input_of(path))
		if (is_block_path(path))
			return;
	report_refusal(root, "a plan without it is estimated to be cheaper");
}

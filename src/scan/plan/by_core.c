/*
 * by_core.c
 *		The path that aggregates rows in core's own Agg node.
 */
#include "postgres.h"

#include "optimizer/optimizer.h"
#include "optimizer/pathnode.h"
#include "optimizer/prep.h"

#include "compat.h"
#include "scan/plan/by_core.h"
#include "scan/plan/estimate.h"

Path *
aggregate_by_core(const Aggregation *aggregation, RelOptInfo *grouped, Path *rows,
				  PathTarget *target, AggSplit split)
{
	PlannerInfo *root = aggregation->root;
	const GroupPathExtraData *extra = aggregation->extra;
	List *keys = GROUP_CLAUSE(root);
	List *having = DO_AGGSPLIT_SKIPFINAL(split) ? NIL : (List *) extra->havingQual;
	AggStrategy strategy = root->parse->groupClause != NIL ? AGG_SORTED : AGG_PLAIN;
	double groups =
		estimate_groups(root, get_sortgrouplist_exprs(keys, extra->targetList), rows->rows);
	AggClauseCosts costs = {0};

	Assert(root->parse->groupingSets == NIL);
	get_agg_clause_costs(root, split, &costs);
	rows = (Path *) create_projection_path(root, rows->parent, rows, aggregation->input->reltarget);
	if (keys != NIL && (extra->flags & GROUPING_CAN_USE_HASH) != 0)
		strategy = AGG_HASHED;
	else if (root->group_pathkeys != NIL)
		rows = (Path *) create_sort_path(root, grouped, rows, root->group_pathkeys, -1);
	return (Path *) create_agg_path(root, grouped, rows, target, strategy, split, keys, having,
									&costs, groups);
}

/*
 * estimate.c
 *		How many groups a block scan will find.
 *
 * That decides whether the node pays: it saves time on every row, but each
 * partial costs as much as several rows do.
 */
#include "postgres.h"

#include "catalog/pg_statistic_ext.h"
#include "nodes/nodeFuncs.h"
#include "utils/lsyscache.h"
#include "utils/selfuncs.h"

#include "scan/plan/estimate.h"

static bool
has_statistics(PlannerInfo *root, Node *key)
{
	VariableStatData data;
	bool found;

	examine_variable(root, key, 0, &data);
	found = HeapTupleIsValid(data.statsTuple);
	ReleaseVariableStats(data);
	return found;
}

/*
 * Without statistics on an expression, the planner takes it to have as many values
 * as its columns, which for date_trunc() would be one a row.  We take such keys to
 * have as many as it guesses of anything else that it knows nothing about.  If they
 * have far more, the node finds that out and sets rows aside.
 */
double
estimate_groups(PlannerInfo *root, List *keys, double rows)
{
	List *known = NIL;
	double unknown = 1;
	ListCell *cell;

	foreach (cell, keys)
		if (IsA(strip_implicit_coercions(lfirst(cell)), Var) || has_statistics(root, lfirst(cell)))
			known = lappend(known, lfirst(cell));
		else
			unknown = DEFAULT_NUM_DISTINCT;
	return Min(estimate_num_groups(root, keys, rows, NULL, NULL),
			   unknown * estimate_num_groups(root, known, rows, NULL, NULL));
}

/*
 * The planner takes several columns to make groups of at least ten rows, as they are often
 * correlated.  Those that refer to different tables seldom are.
 */
double
estimate_most_groups(PlannerInfo *root, const RelOptInfo *table, List *keys)
{
	double groups = 1;
	ListCell *cell;

	foreach (cell, table->statlist)
		if (lfirst_node(StatisticExtInfo, cell)->kind == STATS_EXT_NDISTINCT)
			return estimate_groups(root, keys, table->rows);
	foreach (cell, keys)
		groups =
			Min(groups * estimate_groups(root, list_make1(lfirst(cell)), table->rows), table->rows);
	return groups;
}

/*
 * estimate.c
 *		How many groups a block scan will find.
 *
 * That decides whether the node pays: it saves time on every row, but each
 * partial costs as much as several rows do.
 */
#include "postgres.h"

#include <math.h>

#include "catalog/pg_statistic.h"
#include "catalog/pg_statistic_ext.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "utils/lsyscache.h"
#include "utils/selfuncs.h"

#include "scan/expr/calendar.h"
#include "scan/expr/evaluator.h"
#include "scan/expr/functions.h"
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

double
count_buckets(PlannerInfo *root, Node *column, int64 unit)
{
	VariableStatData data;
	AttStatsSlot histogram;
	double count = DEFAULT_NUM_DISTINCT;

	examine_variable(root, column, 0, &data);
	if (HeapTupleIsValid(data.statsTuple) &&
		get_attstatsslot(&histogram, data.statsTuple, STATISTIC_KIND_HISTOGRAM, InvalidOid,
						 ATTSTATSSLOT_VALUES))
	{
		count = 1 + ((double) DatumGetInt64(histogram.values[histogram.nvalues - 1]) -
					 (double) DatumGetInt64(histogram.values[0])) /
						(double) unit;
		free_attstatsslot(&histogram);
	}
	ReleaseVariableStats(data);
	return count;
}

double
most_values(PlannerInfo *root, Expr *key)
{
	List *columns = distinct_columns(key);
	const Calendar *calendar = list_length(columns) == 1 ? calendar_for(key) : NULL;
	List *operands;

	if (calendar != NULL)
		return count_buckets(root, linitial(columns), calendar_unit(calendar));
	if (batch_function_of(key, &operands).operation == OPERATION_REMAINDER &&
		IsA(lsecond(operands), Const))
	{
		const Const *divisor = lsecond(operands);

		return fabs((double) DatumGetInt64(
			to_column_value(divisor->constvalue, column_type(divisor->consttype))));
	}
	return INFINITY;
}

static bool
has_joint_statistics(PlannerInfo *root, List *keys)
{
	Relids tables = pull_varnos(root, (Node *) keys);
	ListCell *cell;

	for (int relid = -1; (relid = bms_next_member(tables, relid)) >= 0;)
		foreach (cell, root->simple_rel_array[relid] != NULL
						   ? root->simple_rel_array[relid]->statlist
						   : NIL)
			if (lfirst_node(StatisticExtInfo, cell)->kind == STATS_EXT_NDISTINCT)
				return true;
	return false;
}

/*
 * The planner takes several columns to make groups of ten rows at least, as they often
 * go together.
 */
static double
count_combinations(PlannerInfo *root, List *keys, double rows, Guess guess)
{
	double product = 1;
	ListCell *cell;

	if (guess == HOPEFULLY || has_joint_statistics(root, keys))
		return estimate_num_groups(root, keys, rows, NULL, NULL);
	foreach (cell, keys)
		product = Min(
			product * estimate_num_groups(root, list_make1(lfirst(cell)), rows, NULL, NULL), rows);
	return product;
}

double
estimate_groups(PlannerInfo *root, List *keys, double rows, Guess guess)
{
	List *known = NIL;
	double bounded = 1;
	double unknown = 1;
	ListCell *cell;

	if (keys == NIL)
		return 1;
	foreach (cell, keys)
	{
		Node *key = lfirst(cell);
		bool is_known = IsA(strip_implicit_coercions(key), Var) || has_statistics(root, key);
		double most = is_known ? INFINITY : most_values(root, (Expr *) key);

		if (isfinite(most))
			bounded *= most;
		else if (is_known || guess == CAUTIOUSLY)
			known = lappend(known, key);
		else
			unknown = DEFAULT_NUM_DISTINCT;
	}
	return clamp_row_est(Min(count_combinations(root, keys, rows, guess),
							 bounded * unknown * count_combinations(root, known, rows, guess)));
}

double
fewest_groups(PlannerInfo *root, List *keys, double rows, bool are_in_sets)
{
	double all = estimate_groups(root, keys, rows, HOPEFULLY);
	double fewest = are_in_sets ? all : 1;
	ListCell *cell;

	if (!are_in_sets && has_joint_statistics(root, keys))
		return all;
	foreach (cell, keys)
	{
		double alone = estimate_groups(root, list_make1(lfirst(cell)), rows, HOPEFULLY);

		fewest = are_in_sets ? Min(fewest, alone) : Max(fewest, alone);
	}
	return Min(fewest, all);
}

/* About so many results fit a lookup in the default work_mem. */
#define MOST_REMEMBERED 10000

/* A function's rows have no statistics, and give the node no other saving to make up for a loss. */
bool
defeats_lookup(PlannerInfo *root, Expr *expr)
{
	VariableStatData data;
	bool is_guess;
	bool defeats;

	examine_variable(root, linitial(distinct_columns(expr)), 0, &data);
	defeats = get_variable_numdistinct(&data, &is_guess) > MOST_REMEMBERED ||
			  (is_guess && data.rel != NULL && data.rel->rtekind == RTE_FUNCTION);
	ReleaseVariableStats(data);
	return defeats && calendar_for(expr) == NULL;
}

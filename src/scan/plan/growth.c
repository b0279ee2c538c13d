/*
 * growth.c
 *		Estimates the states that grow with their rows.
 */
#include "postgres.h"

#include "access/htup_details.h"
#include "catalog/pg_statistic.h"
#include "miscadmin.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "optimizer/pathnode.h"
#include "optimizer/tlist.h"
#include "rewrite/rewriteManip.h"
#include "utils/lsyscache.h"
#include "utils/selfuncs.h"

#include "aggregate/transition.h"
#include "array/matrix.h"
#include "compat.h"
#include "core/kind/kept.h"
#include "planner/walk.h"
#include "scan/plan/estimate.h"
#include "scan/plan/growth.h"

/* For an array of which nothing is known */
#define DEFAULT_ARRAY_LENGTH 10

/* The room for kept rows doubles, so on average there is this much for each. */
#define ROOM_FOR_A_ROW 1.5

static int
expected_length(PlannerInfo *root, Node *array)
{
	VariableStatData data;
	int length = DEFAULT_ARRAY_LENGTH;

	array = strip_implicit_coercions(array);
	if (IsA(array, ArrayExpr))
		return list_length(((ArrayExpr *) array)->elements);
	examine_variable(root, array, 0, &data);
	if (HeapTupleIsValid(data.statsTuple))
		length = Max(((Form_pg_statistic) GETSTRUCT(data.statsTuple))->stawidth -
						 (int) ARR_OVERHEAD_NONULLS(1) + VARHDRSZ,
					 0) /
				 (int) sizeof(double);
	ReleaseVariableStats(data);
	return length;
}

/* The words in each row that a transition function keeps, or zero if it keeps none */
static int
kept_width(Oid function)
{
	const Transition *transition = transition_of_function(function);

	if (transition != NULL && transition->kind == &series_kind)
		return TIMED_WIDTH;
	return transition != NULL && transition->kind == &percentile_kind ? UNTIMED_WIDTH : 0;
}

double
grown_size(PlannerInfo *root, Oid transition, const List *arguments, double rows)
{
	int width = kept_width(transition);

	if (width > 0)
		return Min(sizeof(KeptRows) + rows * ROOM_FOR_A_ROW * width * sizeof(uint64),
				   MAX_KEPT_BYTES);
	if (!is_matrix_transition(transition))
		return 0;
	width = expected_length(root, (Node *) llast_node(TargetEntry, arguments)->expr) +
			list_length(arguments) - 1;
	return (double) matrix_footprint(Min(width, MAX_MATRIX_COLUMNS), rows);
}

/* The rows of the query's FROM and WHERE, which have been planned by now */
static double
count_input_rows(PlannerInfo *root)
{
	int relid;
	ListCell *cell;

	if (bms_get_singleton_member(root->all_baserels, &relid))
		return find_base_rel(root, relid)->rows;
	foreach (cell, root->join_rel_list)
		if (bms_is_subset(root->all_baserels, lfirst_node(RelOptInfo, cell)->relids))
			return lfirst_node(RelOptInfo, cell)->rows;
	return 1;
}

/*
 * If there are more groups than we think, each is smaller, and a hash aggregate would spill for
 * nothing.  So while the states of all the groups fit, it is not told that they are any larger.
 */
void
estimate_growing_states(PlannerInfo *root, Oid transition)
{
	List *keys;
	double rows;
	double groups;
	ListCell *cell;

	if (GROUP_CLAUSE(root) == NIL ||
		(kept_width(transition) == 0 && !is_matrix_transition(transition)))
		return;
	rows = count_input_rows(root);
	keys = get_sortgrouplist_exprs(GROUP_CLAUSE(root), root->processed_tlist);
	keys = (List *) without_placeholders((Node *) BELOW_GROUPING_SETS(root, keys), NULL);
	groups = fewest_groups(root, keys, rows, root->parse->groupingSets != NIL);
	foreach (cell, root->aggtransinfos)
	{
		AggTransInfo *state = lfirst(cell);
		double size;

		if (state->transfn_oid != transition)
			continue;
		size = grown_size(root, transition, state->args, rows / groups);
		if (size < state->aggtransspace || size * groups > (double) get_hash_memory_limit())
			state->aggtransspace = (int32) size;
	}
}

/*
 * estimate.c
 *		How many partials a block scan will emit.
 *
 * That decides whether the node pays: it saves time on every row, but each
 * partial costs as much as several rows do.
 */
#include "postgres.h"

#include <math.h>

#include "miscadmin.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "utils/lsyscache.h"
#include "utils/selfuncs.h"

#include "scan/expr/functions.h"
#include "scan/expr/representation.h"
#include "scan/plan/estimate.h"

/* The functions whose purpose, in a key, is to make buckets; one is TimescaleDB's */
static const char *const bucketing_names[] = {
	"date_trunc",	"date_bin", "date_part", "extract",	  "date",	"to_char",
	"width_bucket", "floor",	"ceil",		 "ceiling",	  "round",	"trunc",
	"left",			"right",	"substr",	 "substring", "length", "time_bucket"};

static bool
divides_integers(Node *node)
{
	List *arguments;
	Operation operation = batch_function_of((Expr *) node, &arguments).operation;

	return (operation == OPERATION_DIVIDE || operation == OPERATION_REMAINDER) &&
		   representation_of(exprType(node)) == AS_INTEGER;
}

static bool
makes_buckets(Node *node, void *context)
{
	const char *name = NULL;

	if (node == NULL)
		return false;
	if (IsA(node, CaseExpr) || divides_integers(node))
		return true;

	if (IsA(node, FuncExpr))
		name = get_func_name(((FuncExpr *) node)->funcid);
	for (size_t i = 0; name != NULL && i < lengthof(bucketing_names); i++)
		if (strcmp(name, bucketing_names[i]) == 0)
			return true;
	return expression_tree_walker(node, makes_buckets, context);
}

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
 * Without statistics on an expression, the planner takes it to have as many
 * values as its columns, which for date_trunc() would be one a row.  We take
 * buckets to be as many as it guesses of anything else that it knows nothing about.
 */
static double
estimate_groups(PlannerInfo *root, List *keys, double rows)
{
	List *others = NIL;
	double buckets = 1;
	ListCell *cell;

	foreach (cell, keys)
		if (makes_buckets(lfirst(cell), NULL) && !has_statistics(root, lfirst(cell)))
			buckets = DEFAULT_NUM_DISTINCT;
		else
			others = lappend(others, lfirst(cell));
	return Min(estimate_num_groups(root, keys, rows, NULL, NULL),
			   buckets * estimate_num_groups(root, others, rows, NULL, NULL));
}

double
estimate_partials(PlannerInfo *root, List *keys, double rows, Size group_size)
{
	double groups = estimate_groups(root, keys, rows);

	/* Groups that do not quite fit cost far more than those that do, so we keep a margin. */
	double capacity = (double) get_hash_memory_limit() / 2 / (double) group_size;

	if (groups <= capacity)
		return groups;

	/* If groups come in random order, each flush emits a full table again. */
	return clamp_row_est(Max(groups, rows * capacity / (-groups * log1p(-capacity / groups))));
}

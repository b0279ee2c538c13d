/*
 * folding.c
 *		What a shard's planner may evaluate before it has read any row.
 *
 * To the shard, a parameter is a constant, and so is a constant column of a UNION ALL.  Its
 * planner folds 100 / $1 even in a CASE or under a FILTER that keeps every row from it.  One
 * folding leads to the next: with a NULL for $1, x > $1 is NULL, and a CASE on that is its ELSE.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "nodes/nodeFuncs.h"
#include "utils/lsyscache.h"

#include "shard/folding.h"

/* What an expression may be folded to, as bits.  With neither, it stays an expression. */
#define TO_VALUE 1
#define TO_NULL 2
#define TO_EITHER (TO_VALUE | TO_NULL)

/* What is known of the operands of one node */
typedef struct Operands
{
	int some;		/* the bits that at least one has */
	int all;		/* those that each has */
	bool one_stays; /* at least one has neither */
	bool *may_fail; /* shared by the whole expression */
} Operands;

static int fold(Node *node, bool *may_fail);

static bool
fold_operand(Node *node, Operands *operands)
{
	int outcome;

	if (node == NULL || IsA(node, List) || IsA(node, TargetEntry) || IsA(node, SortGroupClause))
		return expression_tree_walker(node, fold_operand, operands);
	outcome = fold(node, operands->may_fail);
	operands->some |= outcome;
	operands->all &= outcome;
	operands->one_stays |= outcome == 0;
	return false;
}

/* A CASE of constants stays, unless the shard can tell which of them it takes. */
static int
fold_case(const CaseExpr *choice, bool *may_fail)
{
	int tests = choice->arg != NULL ? fold((Node *) choice->arg, may_fail) : 0;
	ListCell *cell;

	foreach (cell, choice->args)
	{
		tests |= fold((Node *) lfirst_node(CaseWhen, cell)->expr, may_fail);
		fold((Node *) lfirst_node(CaseWhen, cell)->result, may_fail);
	}
	fold((Node *) choice->defresult, may_fail);
	return tests != 0 ? TO_EITHER : 0;
}

static bool
takes_nulls(Oid function, void *context)
{
	return !func_strict(function);
}

/* A leakproof function, such as a comparison or a widening cast, fails for no value. */
static bool
can_fail(Oid function, void *context)
{
	return !get_func_leakproof(function);
}

static int
fold(Node *node, bool *may_fail)
{
	Operands operands = {.all = TO_EITHER, .may_fail = may_fail};
	bool is_strict;

	check_stack_depth();
	if (IsA(node, Const))
		return ((Const *) node)->constisnull ? TO_NULL : TO_VALUE;
	if (IsA(node, Param))
		return TO_EITHER;
	if (IsA(node, CaseExpr))
		return fold_case((CaseExpr *) node, may_fail);

	expression_tree_walker(node, fold_operand, &operands);
	if (operands.some == 0 || IsA(node, Aggref))
		return 0;
	if (IsA(node, BoolExpr))
		return TO_EITHER;

	is_strict = (IsA(node, FuncExpr) || IsA(node, OpExpr) || IsA(node, RelabelType)) &&
				!check_functions_in_node(node, takes_nulls, NULL);
	if (is_strict ? (operands.all & TO_VALUE) == 0 : operands.one_stays)
		return operands.some & TO_NULL;

	/* The arrays that make up a larger one may differ in length. */
	*may_fail |= check_functions_in_node(node, can_fail, NULL) ||
				 (IsA(node, ArrayExpr) && ((ArrayExpr *) node)->multidims);
	return TO_EITHER;
}

bool
may_fail_in_folding(Node *expr)
{
	bool may_fail = false;

	fold_operand(expr, &(Operands){.may_fail = &may_fail});
	return may_fail;
}

/*
 * overflow.c
 *		Which expressions can fail only for numbers far larger than those that ANALYZE saw.
 */
#include "postgres.h"

#include "catalog/pg_type_d.h"
#include "fmgr.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "utils/lsyscache.h"

#include "inspect/overflow.h"
#include "inspect/statistics.h"
#include "scan/expr/failing.h"
#include "scan/expr/functions.h"

/* This leaves a bigint some room, and a float a great deal. */
#define MODEST_PRODUCT 1e17

static bool
is_positive_constant(const Expr *expr)
{
	const Const *constant = (const Const *) expr;
	Oid output;
	bool is_varlena;

	if (!IsA(expr, Const) || constant->constisnull)
		return false;
	getTypeOutputInfo(constant->consttype, &output, &is_varlena);
	return strtod(OidOutputFunctionCall(output, constant->constvalue), NULL) > 0;
}

/* The narrower integers overflow with everyday values. */
static bool
is_wide(Oid type)
{
	return type != INT2OID && type != INT4OID;
}

static bool
fails_only_by_overflow(const Expr *call)
{
	List *arguments;

	switch (batch_function_of(call, &arguments).operation)
	{
		case OPERATION_ADD:
		case OPERATION_SUBTRACT:
		case OPERATION_MULTIPLY:
		case OPERATION_NEGATE:
		case OPERATION_ABS:
		case OPERATION_ROUND:
		case OPERATION_DECIMAL_TO_FLOAT:
			return is_wide(exprType((const Node *) call));
		case OPERATION_DIVIDE:
		case OPERATION_REMAINDER:
			return is_positive_constant(lsecond(arguments));
		default:
			return false;
	}
}

/* An index evaluates an expression whole, so the parts of a CASE need not stand alone. */
static bool
may_fail_for_modest_numbers(Node *node, void *context)
{
	if (node == NULL)
		return false;
	if (is_safe_step(node) || IsA(node, CaseExpr) || IsA(node, CaseTestExpr) ||
		IsA(node, MinMaxExpr) || fails_only_by_overflow((Expr *) node))
		return expression_tree_walker(node, may_fail_for_modest_numbers, context);
	return true;
}

/* Even the product of all its columns would be far from overflowing. */
static bool
has_modest_numbers(PlannerInfo *root, Expr *expr)
{
	double product = 1;
	ListCell *cell;

	foreach (cell, pull_var_clause((Node *) expr, 0))
		product *= largest_magnitude(root, lfirst(cell));
	return product < MODEST_PRODUCT;
}

bool
is_unlikely_to_fail(PlannerInfo *root, Expr *expr)
{
	return cannot_fail(expr, FOR_ANY_VALUES) ||
		   (!may_fail_for_modest_numbers((Node *) expr, NULL) && has_modest_numbers(root, expr));
}

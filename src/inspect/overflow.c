/*
 * overflow.c
 *		Which expressions can fail only for numbers far larger or smaller than ANALYZE saw.
 */
#include "postgres.h"

#include "catalog/pg_type_d.h"
#include "fmgr.h"
#include "miscadmin.h"
#include "nodes/nodeFuncs.h"
#include "utils/lsyscache.h"

#include "inspect/overflow.h"
#include "inspect/statistics.h"
#include "scan/expr/failing.h"
#include "scan/expr/functions.h"

/* A walker gathers in this the sizes of the values that it visits. */
typedef struct Guess
{
	PlannerInfo *root;
	Magnitudes sizes;
} Guess;

static bool may_fail(Node *node, Guess *guess);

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

/* Each type keeps some room for rows that ANALYZE did not see.  The narrow integers have none. */
static bool
fits_easily(Magnitudes sizes, Oid type)
{
	switch (type)
	{
		case INT8OID:
			return sizes.greatest < 1e17;
		case FLOAT4OID:
			return sizes.greatest < 1e30 && sizes.least > 1e-30;
		case FLOAT8OID:
			return sizes.greatest < 1e250 && sizes.least > 1e-250;
		default:
			return type == NUMERICOID;
	}
}

/* Returns false if a call may fail.  If not, it gives the sizes of its results. */
static bool
guess_arithmetic(PlannerInfo *root, Expr *call, Magnitudes *sizes)
{
	List *arguments = NIL;
	Operation operation = batch_function_of(call, &arguments).operation;
	Oid type = exprType((Node *) call);
	Guess a = {root, UNIT_MAGNITUDES};
	Guess b = a;

	if (arguments == NIL || may_fail(linitial(arguments), &a) ||
		may_fail((Node *) list_copy_tail(arguments, 1), &b))
		return false;
	*sizes = a.sizes;
	switch (operation)
	{
		case OPERATION_ADD:
		case OPERATION_SUBTRACT:
			*sizes = (Magnitudes){Min(a.sizes.least, b.sizes.least),
								  a.sizes.greatest + b.sizes.greatest};
			return fits_easily(*sizes, type);
		case OPERATION_MULTIPLY:
			*sizes =
				(Magnitudes){a.sizes.least * b.sizes.least, a.sizes.greatest * b.sizes.greatest};
			return fits_easily(*sizes, type);
		case OPERATION_NEGATE:
		case OPERATION_ABS:
		case OPERATION_ROUND:
		case OPERATION_DECIMAL_TO_FLOAT:
			return fits_easily(*sizes, type);
		case OPERATION_DIVIDE:
			*sizes =
				(Magnitudes){a.sizes.least / b.sizes.greatest, a.sizes.greatest / b.sizes.least};
			return is_positive_constant(lsecond(arguments)) &&
				   (type == INT2OID || type == INT4OID || type == INT8OID ||
					fits_easily(*sizes, type));
		case OPERATION_REMAINDER:
			return is_positive_constant(lsecond(arguments));
		default:
			return false;
	}
}

/* An index evaluates an expression whole, so the parts of a CASE need not stand alone. */
static bool
may_fail(Node *node, Guess *guess)
{
	Magnitudes sizes = UNIT_MAGNITUDES;

	check_stack_depth();
	if (node == NULL)
		return false;
	if (IsA(node, Var))
		sizes = magnitudes_in_column(guess->root, (Var *) node);
	else if (IsA(node, Const) && !((Const *) node)->constisnull)
		include_value(&sizes, ((Const *) node)->constvalue, getBaseType(exprType(node)));
	else if (is_safe_step(node) || IsA(node, CaseExpr) || IsA(node, CaseTestExpr) ||
			 IsA(node, MinMaxExpr))
		return expression_tree_walker(node, may_fail, guess);
	else if (!guess_arithmetic(guess->root, (Expr *) node, &sizes))
		return true;
	guess->sizes.least = Min(guess->sizes.least, sizes.least);
	guess->sizes.greatest = Max(guess->sizes.greatest, sizes.greatest);
	return false;
}

bool
is_unlikely_to_fail(PlannerInfo *root, Expr *expr)
{
	return !may_fail((Node *) expr, &(Guess){root, UNIT_MAGNITUDES});
}

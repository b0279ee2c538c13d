/*
 * failing.c
 *		Which expressions are known to raise no error.
 */
#include "postgres.h"

#include <math.h>

#include "access/transam.h"
#include "catalog/pg_type_d.h"
#include "miscadmin.h"
#include "nodes/nodeFuncs.h"
#include "utils/date.h"
#include "utils/fmgroids.h"
#include "utils/lsyscache.h"
#include "utils/timestamp.h"

#include "compat.h"
#include "scan/expr/buckets.h"
#include "scan/expr/clocks.h"
#include "scan/expr/failing.h"
#include "scan/expr/functions.h"

/*
 * Times are measured in days from 2000.  Dates and timestamps go back a little further
 * than this.
 */
#define SAFE_DAYS 2400000.0

/* Enough for the server's clock, and for what a bucket takes off a time */
#define MILLENNIUM_DAYS 365250.0

static double
days_of_constant(const Const *constant)
{
	const Interval *span = DatumGetIntervalP(constant->constvalue);

	switch (constant->constisnull ? InvalidOid : constant->consttype)
	{
		case DATEOID:
		case INT4OID:
			return fabs((double) DatumGetInt32(constant->constvalue));
		case TIMESTAMPOID:
		case TIMESTAMPTZOID:
			return fabs((double) DatumGetTimestamp(constant->constvalue)) / USECS_PER_DAY;
		case INTERVALOID:
			return 31 * fabs((double) span->month) + fabs((double) span->day) +
				   fabs((double) span->time) / USECS_PER_DAY;
		default:
			return INFINITY;
	}
}

/* A bound on the size of a time or a span, and of all that it is computed from; or infinity */
static double
days_at_most(const Expr *expr, ColumnValues values)
{
	List *arguments = NIL;
	Oid type = getBaseType(exprType((const Node *) expr));
	double days = 1;
	Bucket bucket;
	ListCell *cell;

	check_stack_depth();
	if (IsA(expr, Const))
		return days_of_constant((const Const *) expr);
	if (recognize_bucket(expr, &bucket))
		return days_at_most(bucket.moment, values) + MILLENNIUM_DAYS;
	if (type != DATEOID && type != TIMESTAMPOID && type != TIMESTAMPTZOID)
		return INFINITY;
	if (IsA(expr, Var))
		return values == FOR_ORDINARY_TIMES ? (double) ORDINARY_TIMES / USECS_PER_DAY : INFINITY;
	if (IsA(expr, RelabelType))
		return days_at_most(((const RelabelType *) expr)->arg, values);
	if (IsA(expr, SQLValueFunction))
		return MILLENNIUM_DAYS;

	switch (IsA(expr, NullIfExpr) ? InvalidOid : batch_function_of(expr, &arguments).function)
	{
		case F_NOW:
		case F_TRANSACTION_TIMESTAMP:
		case F_STATEMENT_TIMESTAMP:
			return MILLENNIUM_DAYS;
		case F_TIMESTAMP_DATE:
		case F_TIMESTAMP_TIMESTAMPTZ:
		case F_TIMESTAMPTZ_DATE:
		case F_TIMESTAMPTZ_TIMESTAMP:
		case F_DATE_PLI:
		case F_DATE_MII:
		case F_DATE_PL_INTERVAL:
		case F_DATE_MI_INTERVAL:
		case F_TIMESTAMP_PL_INTERVAL:
		case F_TIMESTAMP_MI_INTERVAL:
		case F_TIMESTAMPTZ_PL_INTERVAL:
		case F_TIMESTAMPTZ_MI_INTERVAL:
			foreach (cell, arguments)
				days += days_at_most(lfirst(cell), values);
			return days;
		default:
			return INFINITY;
	}
}

static bool
is_safe_call(const Expr *call)
{
	List *arguments;
	BatchFunction known = batch_function_of(call, &arguments);

	return known.accepted != 0 || known.operation == OPERATION_IDENTITY ||
		   known.operation == OPERATION_INTEGER_TO_FLOAT ||
		   known.operation == OPERATION_INTEGER_TO_DECIMAL ||
		   (OidIsValid(known.function) && known.function < FirstGenbkiObjectId &&
			get_func_leakproof(known.function));
}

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

static bool
is_modest_arithmetic(const Expr *call)
{
	List *arguments;
	Oid type = exprType((const Node *) call);
	bool is_wide = type != INT2OID && type != INT4OID;

	switch (batch_function_of(call, &arguments).operation)
	{
		case OPERATION_ADD:
		case OPERATION_SUBTRACT:
		case OPERATION_MULTIPLY:
		case OPERATION_NEGATE:
		case OPERATION_ABS:
		case OPERATION_ROUND:
		case OPERATION_DECIMAL_TO_FLOAT:
			return is_wide;
		case OPERATION_DIVIDE:
		case OPERATION_REMAINDER:
			return is_positive_constant(lsecond(arguments));
		default:
			return false;
	}
}

static bool
may_fail(Node *node, ColumnValues *values)
{
	if (node == NULL)
		return false;
	switch (nodeTag(node))
	{
		case T_Var:
		case T_Const:
		case T_SQLValueFunction:
			return false;
		case T_Param:
			/* The executor's own may have to run a subquery first. */
			return ((Param *) node)->paramkind != PARAM_EXTERN;
		case T_FuncExpr:
		case T_OpExpr:
		case T_DistinctExpr:
		case T_NullIfExpr:
		case T_ScalarArrayOpExpr:
			if (!is_safe_call((Expr *) node) &&
				!(*values == FOR_MODEST_NUMBERS && is_modest_arithmetic((Expr *) node)))
				return !(days_at_most((Expr *) node, *values) < SAFE_DAYS);
			break;
		case T_ArrayExpr:
			if (((ArrayExpr *) node)->multidims)
				return true;
			break;
		case T_List:
		case T_RelabelType:
		case T_BoolExpr:
		case T_BooleanTest:
		case T_NullTest:
		case T_CoalesceExpr:
			break;
		case T_CaseExpr:
			/* The parts of the other kind refer to its subject, and cannot stand alone. */
			if (((CaseExpr *) node)->arg != NULL && *values != FOR_MODEST_NUMBERS)
				return true;
			break;
		case T_CaseTestExpr:
		case T_MinMaxExpr:
			if (*values != FOR_MODEST_NUMBERS)
				return true;
			break;
		default:
			return true;
	}
	return expression_tree_walker(node, may_fail, values);
}

bool
cannot_fail(Expr *expr, ColumnValues values)
{
	return !may_fail((Node *) expr, &values);
}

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

bool
is_safe_step(const Node *node)
{
	switch (nodeTag(node))
	{
		case T_Var:
		case T_Const:
		case T_SQLValueFunction:
		case T_List:
		case T_RelabelType:
		case T_BoolExpr:
		case T_BooleanTest:
		case T_NullTest:
		case T_CoalesceExpr:
			return true;
		case T_Param:
			/* The executor's own may have to run a subquery first. */
			return ((const Param *) node)->paramkind == PARAM_EXTERN;
		case T_FuncExpr:
		case T_OpExpr:
		case T_DistinctExpr:
		case T_NullIfExpr:
		case T_ScalarArrayOpExpr:
			return is_safe_call((const Expr *) node);
		case T_ArrayExpr:
			return !((const ArrayExpr *) node)->multidims;
		case T_CaseExpr:
			/* The parts of the other kind refer to its subject, and cannot stand alone. */
			return ((const CaseExpr *) node)->arg == NULL;
		default:
			return false;
	}
}

static bool
may_fail(Node *node, ColumnValues *values)
{
	if (node == NULL)
		return false;
	if (is_safe_step(node))
		return expression_tree_walker(node, may_fail, values);
	if (IsA(node, FuncExpr) || IsA(node, OpExpr))
		return !(days_at_most((Expr *) node, *values) < SAFE_DAYS);
	return true;
}

bool
cannot_fail(Expr *expr, ColumnValues values)
{
	return !may_fail((Node *) expr, &values);
}

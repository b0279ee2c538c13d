/*
 * batch_expr.c
 *		Which expressions can be evaluated on a batch, and their trees.
 */
#include "postgres.h"

#include "executor/executor.h"
#include "miscadmin.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/clauses.h"
#include "optimizer/optimizer.h"
#include "utils/lsyscache.h"

#include "scan/expr/batch_expr.h"

/* A column or a constant has no operation. */
struct BatchExpr
{
	Operation operation;
	Oid type;
	BatchExpr *operands[2]; /* the second is NULL if there is only one */
	ExprState *scalar;
	Column *column;
	int nfilled; /* the rows that hold a constant so far, or 0 if this is none */
};

/* Has one value for the whole scan */
static bool
is_scalar(const Expr *expr)
{
	Node *node = (Node *) expr;

	return representation_of(exprType(node)) != AS_DATUM && !contain_var_clause(node) &&
		   !contain_volatile_functions(node) && !contain_subplans(node);
}

/* Not a system column, nor a whole row */
static bool
is_column(const Expr *expr)
{
	const Var *column = (const Var *) expr;

	return IsA(expr, Var) &&
		   (column->varno == OUTER_VAR ? column->varattnosyn : column->varattno) > 0;
}

/* Looks through the conversions that leave a column's values as they are. */
static Expr *
strip_widening(const Expr *expr)
{
	for (;;)
	{
		List *arguments;

		if (batch_function_of(expr, &arguments).operation == OPERATION_IDENTITY)
			expr = linitial(arguments);
		else if (IsA(expr, RelabelType) &&
				 getBaseType(exprType((Node *) ((const RelabelType *) expr)->arg)) ==
					 getBaseType(exprType((const Node *) expr)))
			expr = ((const RelabelType *) expr)->arg;
		else
			return (Expr *) expr;
	}
}

/* Comparisons are left to filters. */
static Operation
operation_of(const Expr *expr, List **operands)
{
	BatchFunction function = batch_function_of(expr, operands);

	return function.accepted == 0 ? function.operation : OPERATION_NONE;
}

bool
batch_expr_supports(const Expr *expr, bool *can_fail)
{
	List *operands = NIL;
	Operation operation;
	ListCell *cell;

	check_stack_depth();
	expr = strip_widening(expr);
	if (is_column(expr) || is_scalar(expr))
		return true;
	operation = operation_of(expr, &operands);
	if (operation == OPERATION_NONE)
		return false;
	*can_fail |= operation != OPERATION_INTEGER_TO_FLOAT;
	foreach (cell, operands)
		if (!batch_expr_supports(lfirst(cell), can_fail))
			return false;
	return true;
}

static BatchExpr *
make_batch_expr(Operation operation, Oid type, Column *column)
{
	BatchExpr *form = palloc0(sizeof(BatchExpr));

	form->operation = operation;
	form->type = type;
	form->column = column != NULL ? column : column_create();
	return form;
}

/* Only the first row gets the value here, since a small partition never needs a whole batch. */
static void
set_constant(BatchExpr *form, Datum value, bool isnull)
{
	form->column->values[0] = isnull ? 0 : to_column_value(value, form->type);
	form->nfilled = 1;
	memset(form->column->isnull, isnull, sizeof(form->column->isnull));
	form->column->has_nulls = isnull;
}

BatchExpr *
batch_expr_compile(Expr *expr, BatchInputs *inputs)
{
	List *operands = NIL;
	BatchExpr *form;
	Oid type;

	check_stack_depth();
	expr = strip_widening(expr);
	type = getBaseType(exprType((Node *) expr));

	if (is_column(expr))
	{
		BatchExpr *stored =
			make_batch_expr(OPERATION_NONE, type, column_set_add(inputs->columns, (Var *) expr));

		if (type != FLOAT4OID)
			return stored;
		form = make_batch_expr(OPERATION_WIDEN_REAL, type, NULL);
		form->operands[0] = stored;
	}
	else if (IsA(expr, Const))
	{
		form = make_batch_expr(OPERATION_NONE, type, NULL);
		set_constant(form, ((Const *) expr)->constvalue, ((Const *) expr)->constisnull);
	}
	else if (is_scalar(expr))
	{
		form = make_batch_expr(OPERATION_NONE, type, NULL);

		/* Without a parent there is no JIT.  A scalar has no subplan that would need one. */
		form->scalar = ExecInitExpr(expr, NULL);
		inputs->scalars = lappend(inputs->scalars, form);
	}
	else
	{
		form = make_batch_expr(operation_of(expr, &operands), type, NULL);
		for (int i = 0; i < list_length(operands); i++)
			form->operands[i] = batch_expr_compile(list_nth(operands, i), inputs);
	}
	return form;
}

void
batch_expr_load_scalar(BatchExpr *scalar, ExprContext *context)
{
	bool isnull;
	Datum value = ExecEvalExprSwitchContext(scalar->scalar, context, &isnull);

	set_constant(scalar, value, isnull);
}

Column *
batch_expr_run(BatchExpr *form, int nrows, Rechecks *rechecks)
{
	if (form->operation != OPERATION_NONE)
	{
		const Column *left = batch_expr_run(form->operands[0], nrows, rechecks);
		const Column *right =
			form->operands[1] != NULL ? batch_expr_run(form->operands[1], nrows, rechecks) : left;

		arithmetic_run(form->operation, form->type, left, right, form->column, nrows, rechecks);
	}
	for (; form->nfilled > 0 && form->nfilled < nrows; form->nfilled++)
		form->column->values[form->nfilled] = form->column->values[0];
	return form->column;
}

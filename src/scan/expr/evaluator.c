/*
 * evaluator.c
 *		Has the executor evaluate an expression for one row of values.
 */
#include "postgres.h"

#include "executor/executor.h"
#include "miscadmin.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "utils/datum.h"

#include "scan/expr/evaluator.h"
#include "scan/expr/purity.h"

static int
position_of(const Var *column, const List *columns)
{
	ListCell *cell;

	foreach (cell, columns)
		if (lfirst_node(Var, cell)->varno == column->varno &&
			lfirst_node(Var, cell)->varattno == column->varattno)
			return foreach_current_index(cell);
	return -1;
}

List *
distinct_columns(Expr *expr)
{
	List *columns = NIL;
	ListCell *cell;

	foreach (cell, pull_var_clause((Node *) expr, PVC_RECURSE_AGGREGATES))
		if (position_of(lfirst(cell), columns) < 0)
			columns = lappend(columns, lfirst(cell));
	return columns;
}

static Node *
number_inputs(Node *node, List *columns)
{
	const Var *column = (const Var *) node;

	if (node == NULL || !IsA(node, Var))
		return expression_tree_mutator(node, number_inputs, columns);
	return (Node *) makeVar(INNER_VAR, (AttrNumber) (position_of(column, columns) + 1),
							column->vartype, column->vartypmod, column->varcollid, 0);
}

Expr *
with_numbered_inputs(Expr *expr)
{
	return (Expr *) number_inputs((Node *) expr, distinct_columns(expr));
}

/*
 * The executor checks the rights as a plan starts.  We come later, when another user may be
 * fetching from a cursor.  After an error, the abort restores that user.
 */
static ExprState *
prepare_as(Oid user, Expr *expr)
{
	ExprState *state;
	Oid current;
	int security;

	GetUserIdAndSecContext(&current, &security);
	SetUserIdAndSecContext(user, security | SECURITY_LOCAL_USERID_CHANGE);

	/* Without a parent there is no JIT, which takes milliseconds and cannot be cancelled. */
	state = ExecInitExpr(expr, NULL);
	SetUserIdAndSecContext(current, security);
	return state;
}

Evaluator *
evaluator_create(Expr *expr, ExprContext *context, Oid user)
{
	Evaluator *evaluator = palloc(sizeof(Evaluator));
	List *columns = distinct_columns(expr);
	ListCell *cell;

	evaluator->state = prepare_as(user, copyObject(with_numbered_inputs(expr)));
	evaluator->context = context;
	evaluator->inputs =
		ExecStoreAllNullTuple(MakeTupleTableSlot(ExecTypeFromExprList(columns), &TTSOpsVirtual));
	evaluator->input_types = palloc(list_length(columns) * sizeof(ColumnType));
	foreach (cell, columns)
		evaluator->input_types[foreach_current_index(cell)] = column_type(exprType(lfirst(cell)));
	evaluator->type = column_type(exprType((Node *) expr));
	return evaluator;
}

NullableDatum
evaluator_run(Evaluator *evaluator)
{
	NullableDatum result;

	CHECK_FOR_INTERRUPTS();
	ResetExprContext(evaluator->context);
	evaluator->context->ecxt_innertuple = evaluator->inputs;
	result.value = ExecEvalExprSwitchContext(evaluator->state, evaluator->context, &result.isnull);
	result.value = result.isnull ? 0 : to_column_value(result.value, evaluator->type);
	return result;
}

bool
is_safe_to_evaluate(Expr *expr, ColumnValues values, const ExprContext *context)
{
	return cannot_fail(expr, values) && (context->ecxt_estate != NULL || !has_parameter(expr));
}

static Const *
evaluate_to_constant(Expr *scalar, ExprContext *context)
{
	Evaluator *evaluator = evaluator_create(scalar, context, GetUserId());
	NullableDatum result = evaluator_run(evaluator);
	ColumnType type = evaluator->type;

	if (!result.isnull)
		result.value = datumCopy(from_column_value(result.value, type), type.by_value, type.length);
	return makeConst(exprType((Node *) scalar), exprTypmod((Node *) scalar),
					 exprCollation((Node *) scalar), type.length, result.value, result.isnull,
					 type.by_value);
}

/* Only the arguments of calls are folded, as other nodes may have parts that cannot stand alone. */
static Node *
fold(Node *node, ExprContext *context)
{
	if (node == NULL || !(IsA(node, List) || IsA(node, FuncExpr) || IsA(node, OpExpr) ||
						  IsA(node, Param) || IsA(node, SQLValueFunction)))
		return node;
	if (!IsA(node, List) && !contain_var_clause(node) &&
		is_safe_to_evaluate((Expr *) node, FOR_ANY_VALUES, context))
		return (Node *) evaluate_to_constant((Expr *) node, context);
	return expression_tree_mutator(node, fold, context);
}

Expr *
fold_scalars(Expr *expr, ExprContext *context)
{
	return (Expr *) fold((Node *) expr, context);
}

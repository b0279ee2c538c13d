/*
 * expression.c
 *		A condition, key or argument, as the stages of the node use it.
 */
#include "postgres.h"

#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "utils/memutils.h"

#include "scan/expr/expression.h"
#include "scan/expr/purity.h"

/* System columns and whole rows are not stored as the others are. */
bool
runs_on_batches(Expr *expr)
{
	ListCell *cell;

	foreach (cell, pull_var_clause((Node *) expr, PVC_RECURSE_PLACEHOLDERS))
		if (lfirst_node(Var, cell)->varattno <= 0)
			return false;
	return is_repeatable(expr);
}

Bitmapset *
columns_of(void *exprs)
{
	Bitmapset *columns = NULL;
	ListCell *cell;

	foreach (cell, pull_var_clause(exprs, PVC_RECURSE_AGGREGATES))
		columns = bms_add_member(columns, lfirst_node(Var, cell)->varattno);
	return columns;
}

Expression *
expression_create_as(Expr *expr, bool scaled, List **shared)
{
	Expression *expression = palloc0(sizeof(Expression));

	Assert(runs_on_batches(expr));
	expression->expr = expr;
	expression->type = column_type(exprType((Node *) expr));
	expression->form = batch_expr_bind(batch_expr_as(batch_expr_translate(expr), scaled), shared);
	expression->column = null_column();
	return expression;
}

List *
expressions_create(List *exprs)
{
	List *expressions = NIL;
	ListCell *cell;

	foreach (cell, exprs)
		expressions = lappend(expressions, expression_create(lfirst(cell), NULL));
	return expressions;
}

/* In another floating-point mode, only the executor knows what its own arithmetic gives. */
static BatchExpr *
choose_form(Expression *expression, const Evaluation *evaluation)
{
	if (likely(evaluation->has_default_floats) || IsA(expression->expr, Var) ||
		IsA(expression->expr, Const))
		return expression->form;
	if (expression->by_row == NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(GetMemoryChunkContext(expression));

		expression->by_row = batch_expr_bind(
			batch_expr_as(batch_expr_by_row(expression->expr), expression->form->is_scaled), NULL);
		MemoryContextSwitchTo(caller);
	}
	return expression->by_row;
}

const Column *
expression_run(Expression *expression, const Selection *rows, Evaluation *evaluation)
{
	MemoryContext caller = MemoryContextSwitchTo(evaluation->memory);

	expression->column = rows->count > 0
							 ? batch_expr_run(choose_form(expression, evaluation), rows, evaluation)
							 : null_column();
	MemoryContextSwitchTo(caller);
	return expression->column;
}

void
select_passing(List *conditions, const Batch *batch, Evaluation *evaluation, Selection *passing)
{
	passing->count = 0;
	for (int first = 0; first < batch->nrows; first = slice_end(evaluation))
	{
		Selection rows;
		ListCell *cell;

		slice_begin(evaluation, batch, first, &rows);
		foreach (cell, conditions)
			select_true(&rows, expression_run(lfirst(cell), &rows, evaluation));
		select_before(&rows, evaluation->end_row);
		memcpy(passing->rows + passing->count, rows.rows, rows.count * sizeof(uint16));
		passing->count += rows.count;
	}
}

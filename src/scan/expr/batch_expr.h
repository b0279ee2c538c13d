/*
 * batch_expr.h
 *		An expression that is evaluated for many rows of a batch at once.
 *
 * Each part is evaluated for just the rows in which the executor would reach it.
 * So it can raise an error only if the executor would raise one for that batch.
 */
#ifndef TREDUCE_BATCH_EXPR_H
#define TREDUCE_BATCH_EXPR_H

#include "miscadmin.h"

#include "scan/expr/evaluation.h"
#include "scan/expr/functions.h"

typedef struct BatchExpr BatchExpr;

/* The result is valid in the given rows, of which there is at least one. */
typedef const Column *BatchRun(BatchExpr *self, const Selection *rows, Evaluation *evaluation);

struct BatchExpr
{
	BatchRun *run;
	Expr *expr;
	ColumnType type;	 /* of the result */
	List *operands;		 /* of BatchExpr */
	Column *column;		 /* for the result */
	bool is_scaled;		 /* its column has pointers to Scaled values; see decimals.h */
	bool is_conditional; /* it may run on fewer rows than the whole expression does */

	/* One that stands in several places runs once in a slice, and this is the latest. */
	bool is_shared;
	uint64 slice;

	/* For the kinds of node that use them */
	BatchFunction function;
	FmgrInfo fallback; /* that function itself, once it is needed */
	int nfilled;	   /* the rows that hold what they always will, so far */
	void *private_data;
};

static inline const Column *
batch_expr_run(BatchExpr *expr, const Selection *rows, Evaluation *evaluation)
{
	Assert(rows->count > 0 && rows->rows[rows->count - 1] < evaluation->nrows);
	if (unlikely(rows->rows[0] >= evaluation->end_row))
		return null_column();
	if (expr->is_shared && expr->slice == evaluation->slice)
		return expr->column;
	expr->slice = evaluation->slice;
	check_stack_depth();
	return expr->run(expr, rows, evaluation);
}

static inline const Column *
run_operand(BatchExpr *self, int index, const Selection *rows, Evaluation *evaluation)
{
	return batch_expr_run(list_nth(self->operands, index), rows, evaluation);
}

/* Fills only as many rows as a batch has had, since a small table never needs them all. */
static inline const Column *
fill_constant(BatchExpr *self, NullableDatum constant, int nrows)
{
	Column *column = self->column;

	if (self->nfilled == 0)
		column_clear_nulls(column);
	column->has_nulls = constant.isnull;
	for (; self->nfilled < nrows; self->nfilled++)
	{
		column->values[self->nfilled] = constant.value;
		column->isnull[self->nfilled] = constant.isnull;
	}
	return column;
}

/* Makes the result NULL where either operand is, as for a strict function. */
static inline void
combine_nulls(Column *result, const Column *left, const Column *right, int nrows)
{
	bool *restrict isnull = result->isnull;

	if (!left->has_nulls && !right->has_nulls)
	{
		column_clear_nulls(result);
		return;
	}
	result->has_nulls = true;
	for (int row = 0; row < nrows; row++)
		isnull[row] = left->isnull[row] | right->isnull[row];
}

#endif

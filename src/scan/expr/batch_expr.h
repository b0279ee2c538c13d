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
#include "nodes/execnodes.h"

#include "scan/batch.h"
#include "scan/expr/functions.h"
#include "scan/representation.h"

/* What all the expressions of a scan share while they run */
typedef struct Evaluation
{
	int nrows;			  /* in the batch */
	ExprContext *context; /* for parameters */
	MemoryContext memory; /* for results that are passed by reference; it lasts for the batch */
	uint32 nrescans;
	int nlookups; /* which share the memory for remembering */

	/* For the whole execution; see prepared.h */
	MemoryContext lasting_memory;
	List *prepared;

	/*
	 * Some results have outgrown work_mem, or an error has left a form half done.  All
	 * results are meaningless from then on, and the node runs no batch form again.
	 */
	bool abandoned;

	/* Code is running that may hold more than memory, so its error must not be caught. */
	bool in_other_code;
} Evaluation;

typedef struct BatchExpr BatchExpr;

/* The result is valid in the given rows, of which there is at least one. */
typedef const Column *BatchRun(BatchExpr *self, const Selection *rows, Evaluation *evaluation);

struct BatchExpr
{
	BatchRun *run;
	Expr *expr;
	Oid type;		/* of the result; never a domain */
	List *operands; /* of BatchExpr */
	Column *column; /* for the result */
	bool can_fail;	/* not counting the operands */

	/* For the kinds of node that use them */
	BatchFunction function;
	int nfilled; /* the rows that hold a constant so far */
	void *private_data;
};

static inline const Column *
batch_expr_run(BatchExpr *expr, const Selection *rows, Evaluation *evaluation)
{
	Assert(rows->count > 0 && rows->rows[rows->count - 1] < evaluation->nrows);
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

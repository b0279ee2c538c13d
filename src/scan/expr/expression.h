/*
 * expression.h
 *		A condition, key or argument, as the stages of the node use it.
 */
#ifndef TREDUCE_EXPRESSION_H
#define TREDUCE_EXPRESSION_H

#include "scan/expr/translate.h"

typedef struct Expression
{
	Expr *expr;
	ColumnType type;
	BatchExpr *form;
	BatchExpr *by_row;	  /* made when it is first needed */
	const Column *column; /* the latest result */
} Expression;

/* Whether the columns of a batch are all that it needs, and its rows may come in any order */
extern bool runs_on_batches(Expr *expr);

/* The numbers of the columns that an expression, or a list of them, reads */
extern Bitmapset *columns_of(void *exprs);

/* scaled is as for batch_expr_as(), and shared as for batch_expr_bind(). */
extern Expression *expression_create_as(Expr *expr, bool scaled, List **shared);

static inline Expression *
expression_create(Expr *expr, List **shared)
{
	return expression_create_as(expr, false, shared);
}

extern List *expressions_create(List *exprs);

/* The rows, which may be none, are of the current slice.  The batch has the columns. */
extern const Column *expression_run(Expression *expression, const Selection *rows,
									Evaluation *evaluation);

/*
 * Selects the rows of a batch that pass all the conditions, each tried on what the last
 * has left.
 */
extern void select_passing(List *conditions, const Batch *batch, Evaluation *evaluation,
						   Selection *passing);

#endif

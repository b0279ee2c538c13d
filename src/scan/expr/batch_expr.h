/*
 * batch_expr.h
 *		Expressions that are evaluated for a whole batch at once.
 *
 * A batch expression never raises an error.  It marks the rows where the executor might,
 * and leaves those for the executor to decide.
 */
#ifndef TREDUCE_BATCH_EXPR_H
#define TREDUCE_BATCH_EXPR_H

#include "scan/expr/arithmetic.h"
#include "scan/source/columns.h"

typedef struct BatchExpr BatchExpr;

/* Where the batch forms of one step find their inputs */
typedef struct BatchInputs
{
	ColumnSet *columns;
	List *scalars; /* gathers the parts that batch_expr_load_scalar() must evaluate */
} BatchInputs;

/* Whether the expression has a batch form.  Sets *can_fail if that may mark rows to recheck. */
extern bool batch_expr_supports(const Expr *expr, bool *can_fail);
extern BatchExpr *batch_expr_compile(Expr *expr, BatchInputs *inputs);
extern void batch_expr_load_scalar(BatchExpr *scalar, ExprContext *context);

/* The columns of its inputs must have been read.  rechecks may be NULL unless it can fail. */
extern Column *batch_expr_run(BatchExpr *form, int nrows, Rechecks *rechecks);

#endif

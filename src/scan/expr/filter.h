/*
 * filter.h
 *		Conditions that are tested on a whole batch at once, and cannot fail.
 */
#ifndef TREDUCE_FILTER_H
#define TREDUCE_FILTER_H

#include "scan/expr/batch_expr.h"

typedef struct Filter Filter;

extern bool filter_supports(Expr *condition);
extern Filter *filter_compile(Expr *condition, BatchInputs *inputs);

/* Drops the selected rows for which the condition is not true.  The batch has nrows. */
extern void filter_run(Filter *filter, int nrows, Selection *selection);

#endif

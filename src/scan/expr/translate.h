/*
 * translate.h
 *		Turns an expression into its batch form.
 */
#ifndef TREDUCE_TRANSLATE_H
#define TREDUCE_TRANSLATE_H

#include "scan/expr/batch_expr.h"

extern bool has_too_many_parts(Expr *expr);

/* These two are cheap, as the form has no room for its results yet. */
extern BatchExpr *batch_expr_translate(Expr *expr);
extern BatchExpr *batch_expr_by_row(Expr *expr);

/* Those may be scaled or not.  Only one of type numeric or of an integer type can become so. */
extern BatchExpr *batch_expr_as(BatchExpr *form, bool scaled);

/*
 * Readies a form to run.  It may take parts from the list of shared ones, and add to that, unless
 * the list is NULL.  In each slice, a form then runs on no rows that an earlier one has left out.
 */
extern BatchExpr *batch_expr_bind(BatchExpr *form, List **shared);

/* The number of the column that the form only passes on, or -1 */
extern int batch_expr_column(const BatchExpr *form);

/* The parts of an expression that the executor must evaluate for every row */
extern List *parts_by_row(Expr *expr);

/* Those that it evaluates once for each value of a column */
extern List *parts_by_lookup(Expr *expr);

/* Whether it has no lookup either, so that its cost does not depend on the values */
extern bool has_only_loops(Expr *expr);

#endif

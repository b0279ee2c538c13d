/*
 * translate.h
 *		Turns an expression into its batch form.
 */
#ifndef TREDUCE_TRANSLATE_H
#define TREDUCE_TRANSLATE_H

#include "scan/expr/batch_expr.h"
#include "scan/source/columns.h"

/* NULL if it has none.  This is cheap, as the form gets no columns yet. */
extern BatchExpr *batch_expr_translate(Expr *expr);

/* Readies a form to run, on the columns that it adds to the set. */
extern void batch_expr_bind(BatchExpr *form, ColumnSet *columns);

extern bool batch_expr_can_fail(const BatchExpr *form);

/* The form may be NULL. */
extern int count_lookups(const BatchExpr *form);

#endif

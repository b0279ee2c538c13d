/*
 * prepared.h
 *		What is costly to prepare for an expression, and so outlasts the form that uses it.
 *
 * The forms of WHERE are made anew for each partition, in each scan.  A long list must not be
 * sorted or hashed as often, when the executor would do that once at most.
 */
#ifndef TREDUCE_PREPARED_H
#define TREDUCE_PREPARED_H

#include "scan/expr/batch_expr.h"

/*
 * The place for what such a form has prepared for this expression, or for an equal one.  It
 * starts as NULL, and what it points to belongs in evaluation->lasting_memory.  No other form
 * gets that place until this one's memory goes.
 */
extern void **claim_prepared(BatchExpr *form, Expr *expr, Evaluation *evaluation);

/* What forms of the same kind have prepared, and none uses now */
extern List *idle_prepared(const BatchExpr *form, const Evaluation *evaluation);

/* Whether an expression has the same value in every scan of one execution, for one input */
extern bool outlasts_rescans(Expr *expr);

#endif

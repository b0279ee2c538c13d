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
 * The place for what one kind of form has prepared for this expression, or for an equal one.
 * It starts as NULL.  What it points to belongs in evaluation->lasting_memory.
 */
extern void **prepared_for(Evaluation *evaluation, BatchRun *kind, Expr *expr);

/* Whether an expression has the same value in every scan of one execution, for one input */
extern bool outlasts_rescans(Expr *expr);

#endif

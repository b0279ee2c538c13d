/*
 * probe.h
 *		Evaluates part of a query for a summary, where the executor might never have.
 */
#ifndef TREDUCE_PROBE_H
#define TREDUCE_PROBE_H

#include "scan/expr/step.h"
#include "summary/slot.h"

typedef struct Probe Probe;

/* The position in the index of the column that an expression is, or else -1 */
extern int indexed_column(const SlotLayout *layout, const Expr *expr);

/*
 * The expression has one column at most.  If it is not safe to try out, it waits until the
 * executor has evaluated the given step, and without a step it waits for ever.
 */
extern Probe *probe_create(Expr *expr, const Step *step, ExprContext *context);

/*
 * The column has the given value, and both that and the result are as a batch holds them.
 * Returns false if it must wait, or fails.  A result lasts as long as the current memory context.
 */
extern bool probe_evaluate(Probe *probe, NullableDatum column, NullableDatum *result);

#endif

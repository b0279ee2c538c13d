/*
 * step.h
 *		One condition or value of a scan, in the executor's form and the batch's.
 */
#ifndef TREDUCE_STEP_H
#define TREDUCE_STEP_H

#include "executor/executor.h"

#include "scan/filter.h"

/*
 * A part such as now() - interval '1 day' is evaluated once for the batch
 * form.  That could fail where the executor would never have reached it, so a
 * step with such parts starts row by row, and moves to the batch only after
 * the executor has evaluated it.
 */
typedef struct Step
{
	Expr *expr;
	ExprState *state;
	Filter *filter; /* the batch form of a condition, if it has one */
	Vector *vector; /* that of a value */
	List *scalars;
	bool can_fail; /* on some rows and not on others */
	bool reached;  /* by the executor, in this scan */
	bool on_batch; /* for the current batch */

	/* Of a value */
	Column *column;
	Column *own_column; /* where the executor's results go */
	Oid type;
	int16 length;
	bool by_value;
} Step;

/* With no columns to read from, the step gets no batch form. */
extern Step *step_for_condition(Expr *expr, ColumnSet *columns, PlanState *parent);
extern Step *step_for_value(Expr *expr, ColumnSet *columns, PlanState *parent);

/* Whether running the executor's form on more rows, or on fewer, could be noticed */
extern bool condition_has_effects(Expr *expr);

/* Decides whether the step runs on the next batch, and returns that. */
extern bool step_prepare(Step *step, ExprContext *context);
extern void step_restart(Step *step);
extern void step_drop_batch_form(Step *step);

static inline bool
step_has_batch_form(const Step *step)
{
	return step->filter != NULL || step->vector != NULL;
}

/* The caller has switched to the context's per-tuple memory. */
static inline NullableDatum
step_evaluate(Step *step, ExprContext *context)
{
	NullableDatum result;

	result.value = ExecEvalExpr(step->state, context, &result.isnull);
	step->reached = true;
	return result;
}

#endif

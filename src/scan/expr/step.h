/*
 * step.h
 *		One condition or value of a scan, in the executor's form and the batch's.
 */
#ifndef TREDUCE_STEP_H
#define TREDUCE_STEP_H

#include "executor/executor.h"

#include "scan/expr/filter.h"

/*
 * A part such as now() - interval '1 day' is evaluated once for the batch
 * form.  That could fail where the executor would never have reached it, so a
 * step with such parts starts row by row, and moves to the batch only after
 * the executor has evaluated it.
 */
typedef struct Step
{
	Expr *expr;
	PlanState *parent;
	ExprState *state; /* made when it is first needed */
	Filter *filter;	  /* the batch form of a condition, if it has one */
	BatchExpr *form;  /* the batch form of a value, if it has one */
	List *scalars;
	bool can_fail; /* on some rows and not on others */
	bool reached;  /* by the executor, in this scan */
	bool loaded;   /* its scalars, in this scan */
	bool on_batch; /* for the current batch */

	/* Of a value */
	Column *column;
	Column *own_column; /* where the executor's results go */
	Oid type;
	int16 length;
	bool by_value;
} Step;

extern Step *step_for_condition(Expr *expr, PlanState *parent);

/* Without columns to read, a step gets no batch form.  A condition's earlier one is dropped. */
extern void step_compile_filter(Step *step, ColumnSet *columns);
extern Step *step_for_value(Expr *expr, ColumnSet *columns, PlanState *parent);

extern void step_init_state(Step *step, bool worth_jit);

/* Whether running the executor's form on more rows, or on fewer, could be noticed */
extern bool condition_has_effects(Expr *expr);

/* Decides whether the step runs on the next batch, and returns that. */
extern bool step_prepare(Step *step, bool may_use_batch, ExprContext *context);
extern void step_restart(Step *step);

static inline bool
step_has_batch_form(const Step *step)
{
	return step->filter != NULL || step->form != NULL;
}

/* The caller has switched to the context's per-tuple memory. */
static inline NullableDatum
step_evaluate(Step *step, ExprContext *context)
{
	NullableDatum result;

	if (unlikely(step->state == NULL))
		step_init_state(step, false);
	result.value = ExecEvalExpr(step->state, context, &result.isnull);
	step->reached = true;
	return result;
}

#endif

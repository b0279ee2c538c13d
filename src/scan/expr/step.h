/*
 * step.h
 *		One condition or value of a scan, in the executor's form and the batch's.
 */
#ifndef TREDUCE_STEP_H
#define TREDUCE_STEP_H

#include "executor/executor.h"

#include "scan/expr/translate.h"

/*
 * An error in a batch form is caught, to look for an earlier one, but only if the code
 * just computes.  So that errors keep their order, a step with a subquery's result, or with
 * a user's function of no column, goes row by row until the executor has evaluated that part.
 */
typedef struct Step
{
	Expr *expr;
	PlanState *parent;
	ExprState *state; /* made when it is first needed */
	BatchExpr *form;  /* NULL if it has none */
	bool is_built_in;
	List *parameters; /* the numbers of those that the executor sets */
	bool can_fail;	  /* on some rows and not on others */
	bool reached;	  /* for some row, in this scan */
	bool on_batch;	  /* for the current batch */

	/* Of a value */
	const struct Step *filter; /* if it has a value only where that FILTER is true */
	const Column *column;
	Column *own_column; /* where the executor's results go */
	Oid type;
	int16 length;
	bool by_value;
} Step;

/* A scan's conditions.  They get batch forms each time that its leaf is entered. */
extern List *steps_for_where(PlanState *scan);

/* A key, a FILTER or an argument.  Its batch form, if it has one, adds to the columns. */
extern Step *step_for_value(Expr *expr, ColumnSet *columns, PlanState *parent);

extern void step_init_state(Step *step, bool worth_jit);

/* Whether none of these parameters of the executor's awaits its subquery */
extern bool parameters_are_set(const List *parameters, const ExprContext *context);

/* Whether its batch form may run now */
extern bool step_is_ready(const Step *step, const ExprContext *context);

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

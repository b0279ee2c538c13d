/*
 * evaluator.h
 *		Has the executor evaluate an expression for one row of values.
 */
#ifndef TREDUCE_EVALUATOR_H
#define TREDUCE_EVALUATOR_H

#include "nodes/execnodes.h"

#include "scan/expr/failing.h"
#include "scan/representation.h"

typedef struct Evaluator
{
	ExprState *state;
	ExprContext *context;
	TupleTableSlot *inputs;
	ColumnType *input_types;
	ColumnType type;
} Evaluator;

/* One Var for each column that an expression reads.  These are its inputs, in their order. */
extern List *distinct_columns(Expr *expr);

/* A copy in which each Var only says which input it is */
extern Expr *with_numbered_inputs(Expr *expr);

/* The expression is repeatable.  The user must have the right to call its functions. */
extern Evaluator *evaluator_create(Expr *expr, ExprContext *context, Oid user);

/* The inputs and the result are as a batch holds them. */
static inline void
evaluator_set(Evaluator *evaluator, int input, NullableDatum value)
{
	evaluator->inputs->tts_isnull[input] = value.isnull;
	evaluator->inputs->tts_values[input] =
		value.isnull ? 0 : from_column_value(value.value, evaluator->input_types[input]);
}

/* The result lasts until any evaluator with the same context runs. */
extern NullableDatum evaluator_run(Evaluator *evaluator);

/* Whether it cannot fail, and has no parameter unless the context is a plan's and so has them */
extern bool is_safe_to_evaluate(Expr *expr, ColumnValues values, const ExprContext *context);

/* Puts constants in place of the parts that have no column, and are safe to evaluate. */
extern Expr *fold_scalars(Expr *expr, ExprContext *context);

#endif

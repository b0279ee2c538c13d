/*
 * prepared.c
 *		What is costly to prepare for an expression, and so outlasts the form that uses it.
 */
#include "postgres.h"

#include "optimizer/optimizer.h"

#include "scan/expr/prepared.h"
#include "scan/expr/purity.h"

typedef struct Prepared
{
	BatchRun *kind;
	Expr *expr;
	void *result;
} Prepared;

void **
prepared_for(Evaluation *evaluation, BatchRun *kind, Expr *expr)
{
	MemoryContext caller;
	Prepared *prepared;
	ListCell *cell;

	foreach (cell, evaluation->prepared)
	{
		prepared = lfirst(cell);
		if (prepared->kind == kind && equal(prepared->expr, expr))
			return &prepared->result;
	}

	caller = MemoryContextSwitchTo(evaluation->lasting_memory);
	prepared = palloc(sizeof(Prepared));
	*prepared = (Prepared){kind, copyObject(expr), NULL};
	evaluation->prepared = lappend(evaluation->prepared, prepared);
	MemoryContextSwitchTo(caller);
	return &prepared->result;
}

bool
outlasts_rescans(Expr *expr)
{
	return !contain_mutable_functions((Node *) expr) && executor_parameters(expr) == NIL;
}

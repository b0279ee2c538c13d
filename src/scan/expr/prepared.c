/*
 * prepared.c
 *		What is costly to prepare for an expression, and so outlasts the form that uses it.
 */
#include "postgres.h"

#include "optimizer/clauses.h"
#include "optimizer/optimizer.h"
#include "utils/memutils.h"

#include "scan/expr/prepared.h"

typedef struct Prepared
{
	BatchRun *kind;
	Expr *expr;
	void *result;
	bool is_claimed;
	Evaluation *evaluation;
	MemoryContextCallback release;
} Prepared;

static void
release_claim(void *opaque)
{
	Prepared *prepared = opaque;

	prepared->is_claimed = false;
	prepared->evaluation->nclaimed--;
}

static inline bool
is_idle(const Prepared *prepared, const BatchExpr *form)
{
	return prepared->kind == form->run && !prepared->is_claimed;
}

static Prepared *
find_or_add(const BatchExpr *form, Expr *expr, Evaluation *evaluation)
{
	MemoryContext caller;
	Prepared *prepared;
	ListCell *cell;

	foreach (cell, evaluation->prepared)
		if (is_idle(lfirst(cell), form) && equal(((Prepared *) lfirst(cell))->expr, expr))
			return lfirst(cell);

	caller = MemoryContextSwitchTo(evaluation->lasting_memory);
	prepared = palloc(sizeof(Prepared));
	*prepared = (Prepared){.kind = form->run, .expr = copyObject(expr), .evaluation = evaluation};
	evaluation->prepared = lappend(evaluation->prepared, prepared);
	MemoryContextSwitchTo(caller);
	return prepared;
}

void **
claim_prepared(BatchExpr *form, Expr *expr, Evaluation *evaluation)
{
	Prepared *prepared = find_or_add(form, expr, evaluation);

	prepared->is_claimed = true;
	evaluation->nclaimed++;
	prepared->release = (MemoryContextCallback){.func = release_claim, .arg = prepared};
	MemoryContextRegisterResetCallback(GetMemoryChunkContext(form), &prepared->release);
	return &prepared->result;
}

List *
idle_prepared(const BatchExpr *form, const Evaluation *evaluation)
{
	List *results = NIL;
	ListCell *cell;

	foreach (cell, evaluation->prepared)
		if (is_idle(lfirst(cell), form))
			results = lappend(results, ((Prepared *) lfirst(cell))->result);
	return results;
}

bool
outlasts_rescans(Expr *expr)
{
	return !contain_mutable_functions((Node *) expr) && bms_is_empty(pull_paramids(expr));
}

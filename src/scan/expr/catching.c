/*
 * catching.c
 *		When the node may catch an error, and go on.
 *
 * In general that takes a subtransaction, which a parallel plan cannot have.  But
 * PostgreSQL's own C functions that only compute on plain values hold nothing except
 * memory when they refuse one.  So we allow just those.
 */
#include "postgres.h"

#include "optimizer/clauses.h"

#include "aggregate/failure.h"
#include "scan/expr/catching.h"
#include "scan/expr/purity.h"
#include "scan/expr/translate.h"

/* A parameter that the executor sets may have to run a subquery first. */
bool
can_go_on_after(Expr *expr)
{
	const BatchExpr *form = batch_expr_translate(expr);

	if (IsA(expr, Var) || (form != NULL && !batch_expr_can_fail(form)))
		return true;
	return only_computes(expr) && bms_is_empty(pull_paramids(expr));
}

ErrorData *
catch_row_error(MemoryContext memory)
{
	ErrorData *error;

	if (!is_row_error(geterrcode()))
		PG_RE_THROW();
	MemoryContextSwitchTo(memory);
	error = CopyErrorData();
	FlushErrorState();
	return error;
}

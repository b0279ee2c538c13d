/*
 * inlining.c
 *		Reads the bodies of set-returning SQL functions ahead of the planner.
 *
 * The planner inlines them after our hook has run, so their aggregates would
 * escape it.  We inline those that have any ourselves.  Where we cannot, we keep
 * the planner from it too, and the body comes through our hook when it is called.
 *
 * The planner may never reach a call, as in a branch that it folds away.  So
 * here no argument is evaluated, and no fault in a body is an error.
 */
#include "postgres.h"

#include "access/htup_details.h"
#include "access/xact.h"
#include "catalog/pg_language.h"
#include "catalog/pg_proc.h"
#include "fmgr.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/clauses.h"
#include "optimizer/optimizer.h"
#include "utils/syscache.h"

#include "rewrite/inlining.h"
#include "session/attempt.h"

typedef struct Reading
{
	const RangeTblEntry *entry;
	HeapTuple function;
	PlannerGlobal *dependencies;
	MemoryContext memory; /* the caller's, for the body and for what it adds to the dependencies */
	Inlinable *found;
} Reading;

static needs_fmgr_hook_type next_needs_fmgr_hook;
static List *forbidden;

/* The planner inlines no function that a hook wants to see called. */
static bool
must_be_called(Oid function)
{
	return list_member_oid(forbidden, function) ||
		   (next_needs_fmgr_hook != NULL && next_needs_fmgr_hook(function));
}

List *
forbid_inlining(List *functions)
{
	List *previous = forbidden;

	forbidden = functions;
	return previous;
}

void
inlining_install(void)
{
	next_needs_fmgr_hook = needs_fmgr_hook;
	needs_fmgr_hook = must_be_called;
}

static FuncExpr *
first_call(const RangeTblEntry *entry)
{
	return (FuncExpr *) linitial_node(RangeTblFunction, entry->functions)->funcexpr;
}

/* Arguments that rule inlining out may yet be folded away, so we look with NULLs in their place. */
static void
read_body(void *argument)
{
	const Reading *reading = argument;
	MemoryContext previous = MemoryContextSwitchTo(reading->memory);
	PlannerInfo root = {.type = T_PlannerInfo, .glob = reading->dependencies};
	RangeTblEntry *entry = (RangeTblEntry *) copyObjectImpl(reading->entry);
	FuncExpr *call = first_call(entry);
	Inlinable *found = reading->found;
	ListCell *cell;

	call->args =
		expand_function_arguments(call->args, false, call->funcresulttype, reading->function);
	found->is_call =
		!contain_volatile_functions((Node *) call->args) && !contain_subplans((Node *) call->args);
	foreach (cell, found->is_call ? NIL : call->args)
		lfirst(cell) = makeNullConst(exprType(lfirst(cell)), exprTypmod(lfirst(cell)),
									 exprCollation(lfirst(cell)));
	found->body = inline_set_returning_function(&root, entry);
	MemoryContextSwitchTo(previous);
}

/* Returns whether the planner would inline the body, or else would fail in the attempt. */
static bool
try_read_body(Reading *reading)
{
	ErrorData *error = NULL;

	/* A parallel operation cannot have subtransactions in every version. */
	if (IsInParallelMode())
		read_body(reading);
	else
		error = attempt(read_body, reading, KEEP_IF_IT_SUCCEEDS);

	/* A cancel, a deadlock or a lock that timed out is no fault of the body. */
	if (error != NULL && (ERRCODE_TO_CATEGORY(error->sqlerrcode) == ERRCODE_OPERATOR_INTERVENTION ||
						  ERRCODE_TO_CATEGORY(error->sqlerrcode) == ERRCODE_TRANSACTION_ROLLBACK ||
						  error->sqlerrcode == ERRCODE_LOCK_NOT_AVAILABLE))
		ReThrowError(error);
	return error != NULL || reading->found->body != NULL;
}

bool
find_inlinable(const RangeTblEntry *entry, PlannerGlobal *dependencies, Inlinable *found)
{
	const FuncExpr *call = entry->rtekind == RTE_FUNCTION ? first_call(entry) : NULL;
	HeapTuple function;
	Form_pg_proc form;
	bool inlinable;

	if (call == NULL || !IsA(call, FuncExpr) || !call->funcretset)
		return false;
	function = SearchSysCache1(PROCOID, ObjectIdGetDatum(call->funcid));
	if (!HeapTupleIsValid(function))
		return false;
	form = (Form_pg_proc) GETSTRUCT(function);

	*found = (Inlinable){.function = call->funcid};
	inlinable =
		form->prolang == SQLlanguageId && form->provolatile == PROVOLATILE_STABLE &&
		try_read_body(&(Reading){entry, function, dependencies, CurrentMemoryContext, found});
	ReleaseSysCache(function);
	return inlinable;
}

/*
 * The entry keeps its list of functions, from which the planner learns the type
 * of a whole row.  Citus turns the query back into SQL: there the columns must
 * keep the names that they had, and a dropped one must keep its place.
 */
void
inline_body(RangeTblEntry *entry, Query *body)
{
	ListCell *cell;

	entry->rtekind = RTE_SUBQUERY;
	entry->subquery = body;
	foreach (cell, entry->eref->colnames)
		if (strVal(lfirst(cell))[0] == '\0')
			lfirst(cell) = makeString(pstrdup("?dropped?"));
	entry->alias = makeAlias(entry->eref->aliasname, entry->eref->colnames);
}

/*
 * catching.c
 *		When the node may catch an error, and go on.
 *
 * In general that takes a subtransaction, which a parallel plan cannot have.  But
 * PostgreSQL's own C functions that only compute on plain values hold nothing except
 * memory when they refuse one.  So we allow just those.
 */
#include "postgres.h"

#include "access/transam.h"
#include "catalog/pg_language.h"
#include "catalog/pg_proc.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/clauses.h"
#include "utils/lsyscache.h"
#include "utils/syscache.h"

#include "aggregate/failure.h"
#include "scan/expr/catching.h"
#include "scan/expr/translate.h"

/* A row pins its descriptor, and the functions of another's type may do anything. */
static bool
is_plain_type(Oid type)
{
	Oid element = get_base_element_type(type);

	type = getBaseType(OidIsValid(element) ? element : type);
	return type_is_enum(type) || (type < FirstGenbkiObjectId && get_typtype(type) == TYPTYPE_BASE);
}

static bool
is_time(Oid type)
{
	return type == DATEOID || type == TIMESTAMPOID || type == TIMESTAMPTZOID;
}

/* The functions of times are stable for the time zone's sake.  Others may read tables. */
static bool
does_more_than_compute(Oid function, void *context)
{
	HeapTuple tuple = SearchSysCache1(PROCOID, ObjectIdGetDatum(function));
	Form_pg_proc form;
	bool computes;

	if (!HeapTupleIsValid(tuple))
		elog(ERROR, "cache lookup failed for function %u", function);
	form = (Form_pg_proc) GETSTRUCT(tuple);
	computes = form->provolatile == PROVOLATILE_IMMUTABLE || is_time(form->prorettype);
	for (int i = 0; i < form->pronargs; i++)
		computes |= is_time(form->proargtypes.values[i]);
	computes &= form->prolang == INTERNALlanguageId;
	ReleaseSysCache(tuple);
	return !computes;
}

static bool
may_hold_resources(Node *node, void *context)
{
	if (node == NULL)
		return false;
	if (!IsA(node, List) && !IsA(node, CaseWhen) &&
		(IsA(node, XmlExpr) || !is_plain_type(exprType(node))))
		return true;
	return check_functions_in_node(node, does_more_than_compute, NULL) ||
		   expression_tree_walker(node, may_hold_resources, context);
}

bool
only_computes(Expr *expr)
{
	return is_built_in(expr) && !may_hold_resources((Node *) expr, NULL);
}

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

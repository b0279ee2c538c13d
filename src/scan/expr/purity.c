/*
 * purity.c
 *		What an expression may do, besides giving a value.
 */
#include "postgres.h"

#include "access/htup_details.h"
#include "access/transam.h"
#include "catalog/pg_language.h"
#include "catalog/pg_proc.h"
#include "catalog/pg_type.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/clauses.h"
#include "optimizer/optimizer.h"
#include "utils/lsyscache.h"
#include "utils/syscache.h"

#include "scan/expr/purity.h"

static bool
is_foreign_function(Oid function, void *context)
{
	return function >= FirstGenbkiObjectId;
}

/* A domain's constraints may call anything, and so may the input of a type that contains one. */
static bool
has_foreign_code(Node *node, void *context)
{
	if (node == NULL)
		return false;
	if (IsA(node, CoerceViaIO) && exprType(node) >= FirstGenbkiObjectId &&
		!type_is_enum(exprType(node)))
		return true;
	return IsA(node, CoerceToDomain) || check_functions_in_node(node, is_foreign_function, NULL) ||
		   expression_tree_walker(node, has_foreign_code, context);
}

bool
is_repeatable(Expr *expr)
{
	return !contain_volatile_functions((Node *) expr) && !contain_subplans((Node *) expr);
}

bool
is_built_in(Expr *expr)
{
	return is_repeatable(expr) && !has_foreign_code((Node *) expr, NULL);
}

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

static bool
list_parameters(Node *node, List **parameters)
{
	if (node == NULL)
		return false;
	if (IsA(node, Param) && ((Param *) node)->paramkind == PARAM_EXEC)
		*parameters = lappend_int(*parameters, ((Param *) node)->paramid);
	return expression_tree_walker(node, list_parameters, parameters);
}

List *
executor_parameters(Expr *expr)
{
	List *parameters = NIL;

	list_parameters((Node *) expr, &parameters);
	return parameters;
}

static bool
find_parameter(Node *node, void *context)
{
	return node != NULL &&
		   (IsA(node, Param) || expression_tree_walker(node, find_parameter, context));
}

bool
has_parameter(Expr *expr)
{
	return find_parameter((Node *) expr, NULL);
}

/*
 * purity.c
 *		What an expression may do, besides giving a value.
 */
#include "postgres.h"

#include "access/htup_details.h"
#include "access/transam.h"
#include "catalog/pg_language.h"
#include "catalog/pg_proc.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/clauses.h"
#include "optimizer/optimizer.h"
#include "utils/lsyscache.h"
#include "utils/syscache.h"

#include "scan/expr/purity.h"

/* Functions in other languages are often marked as immutable only to get them into an index. */
static bool
is_doubtful_function(Oid function, void *context)
{
	return function >= FirstGenbkiObjectId &&
		   (func_volatile(function) != PROVOLATILE_IMMUTABLE ||
			GetSysCacheOid1(PROCOID, Anum_pg_proc_prolang, ObjectIdGetDatum(function)) !=
				ClanguageId);
}

/* A domain's constraints may call anything, and so may the input of a type that contains one. */
static bool
has_doubtful_code(Node *node, void *context)
{
	if (node == NULL)
		return false;
	if (IsA(node, CoerceViaIO) && exprType(node) >= FirstGenbkiObjectId &&
		!type_is_enum(exprType(node)))
		return true;
	return IsA(node, CoerceToDomain) || check_functions_in_node(node, is_doubtful_function, NULL) ||
		   expression_tree_walker(node, has_doubtful_code, context);
}

bool
is_repeatable(Expr *expr)
{
	return !contain_volatile_functions((Node *) expr) && !contain_subplans((Node *) expr);
}

bool
can_be_remembered(Expr *expr)
{
	return is_repeatable(expr) && !has_doubtful_code((Node *) expr, NULL);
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

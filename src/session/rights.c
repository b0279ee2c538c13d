/*
 * rights.c
 *		Checks the right to the functions that we take out of a query, or put in.
 */
#include "postgres.h"

#include "catalog/objectaccess.h"
#include "catalog/pg_proc.h"
#include "miscadmin.h"
#include "nodes/nodeFuncs.h"
#include "nodes/plannodes.h"
#include "utils/acl.h"
#include "utils/inval.h"
#include "utils/lsyscache.h"
#include "utils/plancache.h"
#include "utils/syscache.h"
#include "utils/regproc.h"

#include "compat.h"
#include "session/rights.h"

static bool plans_depend_on_roles;

/* We record the dependency ourselves, as record_plan_function_dependency() skips built-ins. */
bool
may_execute(Oid function, PlannerGlobal *dependencies)
{
	PlanInvalItem *item = makeNode(PlanInvalItem);

	item->cacheId = PROCOID;
	item->hashValue = GetSysCacheHashValue1(PROCOID, ObjectIdGetDatum(function));
	dependencies->invalItems = lappend(dependencies->invalItems, item);
	if (FUNCTION_ACLCHECK(function, ACL_ID_PUBLIC, ACL_EXECUTE) == ACLCHECK_OK)
		return true;

	dependencies->dependsOnRole = plans_depend_on_roles = true;
	return FUNCTION_ACLCHECK(function, GetUserId(), ACL_EXECUTE) == ACLCHECK_OK;
}

static bool
is_forbidden(Oid function, void *dependencies)
{
	return !may_execute(function, dependencies);
}

static bool
calls_forbidden_function(Node *node, void *dependencies)
{
	if (node == NULL)
		return false;
	return (!IsA(node, Aggref) && check_functions_in_node(node, is_forbidden, dependencies)) ||
		   expression_tree_walker(node, calls_forbidden_function, dependencies);
}

bool
may_evaluate(Node *expr, PlannerGlobal *dependencies)
{
	return !calls_forbidden_function(expr, dependencies);
}

static void
roles_changed(Datum argument, int cache, uint32 hash)
{
	if (plans_depend_on_roles)
		ResetPlanCache();
}

/* The owner of a database is a member of pg_database_owner. */
void
rights_install(void)
{
	CacheRegisterSyscacheCallback(AUTHOID, roles_changed, 0);
	CacheRegisterSyscacheCallback(AUTHMEMROLEMEM, roles_changed, 0);
	CacheRegisterSyscacheCallback(DATABASEOID, roles_changed, 0);
}

void
warn_of_missing_right(Oid function, Oid twin)
{
	static bool warned;

	if (!warned)
		ereport(WARNING, errcode(ERRCODE_WARNING_PRIVILEGE_NOT_GRANTED),
				errmsg("%s is not replaced, because the current user may not execute %s",
					   format_procedure(function), format_procedure(twin)));
	warned = true;
}

void
require_execute(Oid function, ObjectType type)
{
	AclResult rights = FUNCTION_ACLCHECK(function, GetUserId(), ACL_EXECUTE);

	if (rights != ACLCHECK_OK)
		aclcheck_error(rights, type, get_func_name(function));
	InvokeFunctionExecuteHook(function);
}

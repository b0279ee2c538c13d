/*
 * rights.c
 *		Finds the functions that the rewrites put into queries, and checks rights to them.
 */
#include "postgres.h"

#include "access/genam.h"
#include "access/htup_details.h"
#include "access/table.h"
#include "catalog/pg_extension.h"
#include "catalog/pg_proc.h"
#include "miscadmin.h"
#include "nodes/plannodes.h"
#include "utils/acl.h"
#include "utils/builtins.h"
#include "utils/fmgroids.h"
#include "utils/inval.h"
#include "utils/plancache.h"
#include "utils/syscache.h"

#include "compat.h"
#include "rewrite/rights.h"

static bool plans_depend_on_roles;

Oid
extension_schema(void)
{
	Relation catalog = table_open(ExtensionRelationId, AccessShareLock);
	Oid schema = InvalidOid;
	ScanKeyData key;
	SysScanDesc scan;
	HeapTuple tuple;

	ScanKeyInit(&key, Anum_pg_extension_extname, BTEqualStrategyNumber, F_NAMEEQ,
				CStringGetDatum("treduce"));
	scan = systable_beginscan(catalog, ExtensionNameIndexId, true, NULL, 1, &key);
	tuple = systable_getnext(scan);
	if (HeapTupleIsValid(tuple))
		schema = ((Form_pg_extension) GETSTRUCT(tuple))->extnamespace;
	systable_endscan(scan);
	table_close(catalog, AccessShareLock);
	return schema;
}

Oid
find_function(Oid schema, const char *name, const List *argument_types)
{
	oidvector *signature = buildoidvector(NULL, list_length(argument_types));

	for (int i = 0; i < list_length(argument_types); i++)
		signature->values[i] = list_nth_oid(argument_types, i);
	return GetSysCacheOid3(PROCNAMEARGSNSP, Anum_pg_proc_oid, CStringGetDatum(name),
						   PointerGetDatum(signature), ObjectIdGetDatum(schema));
}

/* Not by record_plan_function_dependency(), which takes built-ins never to change. */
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

static void
roles_changed(Datum argument, int cache, uint32 hash)
{
	if (plans_depend_on_roles)
		ResetPlanCache();
}

/* The owner of a database is a member of pg_database_owner. */
void
catalog_install(void)
{
	CacheRegisterSyscacheCallback(AUTHOID, roles_changed, 0);
	CacheRegisterSyscacheCallback(AUTHMEMROLEMEM, roles_changed, 0);
	CacheRegisterSyscacheCallback(DATABASEOID, roles_changed, 0);
}

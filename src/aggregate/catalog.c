/*
 * catalog.c
 *		Finds the extension's own objects in the catalog.
 */
#include "postgres.h"

#include "access/genam.h"
#include "access/htup_details.h"
#include "access/table.h"
#include "access/transam.h"
#include "catalog/dependency.h"
#include "catalog/pg_extension.h"
#include "catalog/pg_language.h"
#include "catalog/pg_proc.h"
#include "commands/extension.h"
#include "utils/builtins.h"
#include "utils/fmgroids.h"
#include "utils/syscache.h"

#include "aggregate/catalog.h"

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

bool
is_member_of_extension(Oid function)
{
	Oid extension = function >= FirstNormalObjectId
						? getExtensionOfObject(ProcedureRelationId, function)
						: InvalidOid;

	return OidIsValid(extension) && extension == get_extension_oid("treduce", true);
}

Oid
built_in_behind(Oid function)
{
	HeapTuple tuple = SearchSysCache1(PROCOID, ObjectIdGetDatum(function));
	bool isnull;

	if (!HeapTupleIsValid(tuple))
		elog(ERROR, "cache lookup failed for function %u", function);
	if (((Form_pg_proc) GETSTRUCT(tuple))->prolang == INTERNALlanguageId &&
		is_member_of_extension(function))
		function = fmgr_internal_function(
			TextDatumGetCString(SysCacheGetAttr(PROCOID, tuple, Anum_pg_proc_prosrc, &isnull)));
	ReleaseSysCache(tuple);
	return function;
}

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
#include "catalog/pg_proc.h"
#include "commands/extension.h"
#include "nodes/nodeFuncs.h"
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

static bool
find_our_aggregate(Node *node, void *context)
{
	Oid function = InvalidOid;

	if (node == NULL)
		return false;
	if (IsA(node, Aggref))
		function = ((Aggref *) node)->aggfnoid;
	else if (IsA(node, WindowFunc))
		function = ((WindowFunc *) node)->winfnoid;
	return is_member_of_extension(function) ||
		   expression_tree_walker(node, find_our_aggregate, context);
}

bool
calls_our_aggregate(Node *expr)
{
	return find_our_aggregate(expr, NULL);
}

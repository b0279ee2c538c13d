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
#include "utils/builtins.h"
#include "utils/fmgroids.h"
#include "utils/inval.h"
#include "utils/syscache.h"

#include "aggregate/catalog.h"

static uint64 generation;

static void
note_change(Datum argument, int catalog, uint32 hash)
{
	generation++;
}

uint64
catalog_generation(void)
{
	if (generation == 0)
	{
		CacheRegisterSyscacheCallback(AGGFNOID, note_change, 0);
		CacheRegisterSyscacheCallback(PROCOID, note_change, 0);
		generation++;
	}
	return generation;
}

static Oid
look_up_schema(void)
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

/* Creating, moving or dropping the extension changes its functions too. */
Oid
extension_schema(void)
{
	static Oid schema;
	static uint64 as_of;
	uint64 now = catalog_generation();

	if (as_of != now)
		schema = look_up_schema();
	as_of = now;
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
find_our_function(const char *name, const List *argument_types)
{
	Oid function = find_function(extension_schema(), name, argument_types);

	return is_member_of_extension(function) ? function : InvalidOid;
}

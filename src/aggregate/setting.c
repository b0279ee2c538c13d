/*
 * setting.c
 *		The setting treduce.replace_builtins, and whether it is in force.
 */
#include "postgres.h"

#include "access/parallel.h"
#include "access/xact.h"
#include "miscadmin.h"
#include "tcop/tcopprot.h"
#include "utils/inval.h"
#include "utils/plancache.h"
#include "utils/syscache.h"

#include "aggregate/catalog.h"
#include "aggregate/setting.h"

bool replace_builtins = false;

static bool preloaded;

/* Plans that kept a built-in for want of the extension must go when it arrives. */
static void
aggregates_changed(Datum argument, int cache, uint32 hash)
{
	if (replace_builtins)
		ResetPlanCache();
}

/* A setting rather than a function, so that it can say that the extension is missing */
const char *
show_replacement_status(void)
{
	if (!replace_builtins)
		return "off: treduce.replace_builtins is off";
	if (IsTransactionState() && OidIsValid(MyDatabaseId) && !OidIsValid(extension_schema()))
		return "off: the extension is missing from this database";
	return preloaded ? "on" : "on in this connection only: the library is not preloaded";
}

void
replacement_install(void)
{
	/* LOAD, or the first call of one of our functions, happens within a query. */
	preloaded = debug_query_string == NULL;
	CacheRegisterSyscacheCallback(AGGFNOID, aggregates_changed, 0);

	if (replace_builtins && !preloaded && !IsParallelWorker())
		ereport(
			WARNING, errcode(ERRCODE_WARNING),
			errmsg("treduce.replace_builtins had no effect until now, because treduce is not "
				   "preloaded"),
			errdetail("Built-in aggregates are replaced only in connections that happen to have "
					  "loaded the library, so one query can give different results."),
			errhint("Add treduce to shared_preload_libraries or session_preload_libraries."));
}

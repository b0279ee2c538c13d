/*
 * hook.c
 *		The planner hook that applies the rewrites.
 *
 * Citus must be loaded first, so this hook runs before its own.
 */
#include "postgres.h"

#include "catalog/pg_proc.h"
#include "optimizer/planner.h"
#include "utils/builtins.h"
#include "utils/syscache.h"

#include "rewrite/rewrite.h"

static planner_hook_type next_planner_hook;

Oid
find_function(Oid schema, const char *name, const List *argument_types)
{
	oidvector *signature = buildoidvector(NULL, list_length(argument_types));

	for (int i = 0; i < list_length(argument_types); i++)
		signature->values[i] = list_nth_oid(argument_types, i);
	return GetSysCacheOid3(PROCNAMEARGSNSP, Anum_pg_proc_oid, CStringGetDatum(name),
						   PointerGetDatum(signature), ObjectIdGetDatum(schema));
}

static PlannedStmt *
rewrite_and_plan(Query *query, const char *text, int options, ParamListInfo parameters)
{
	PlannerGlobal dependencies = {.type = T_PlannerGlobal};
	PlannedStmt *plan;

	if (replace_builtins)
		replace_builtin_aggregates(query, &dependencies);
	query = rewrite_for_citus(query);

	plan = (next_planner_hook != NULL ? next_planner_hook : standard_planner)(query, text, options,
																			  parameters);
	plan->invalItems = list_concat(plan->invalItems, dependencies.invalItems);
	plan->dependsOnRole |= dependencies.dependsOnRole;
	return plan;
}

void
rewrite_install(void)
{
	next_planner_hook = planner_hook;
	planner_hook = rewrite_and_plan;
	replacement_install();
}

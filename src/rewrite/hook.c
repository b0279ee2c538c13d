/*
 * hook.c
 *		The planner hook that applies the rewrites.
 *
 * Citus must be loaded first, so this hook runs before its own.
 */
#include "postgres.h"

#include "optimizer/planner.h"
#include "utils/plancache.h"

#include "aggregate/setting.h"
#include "rewrite/builtins.h"
#include "rewrite/citus.h"
#include "rewrite/hook.h"
#include "rewrite/immutable.h"
#include "rewrite/inlining.h"
#include "rewrite/percentiles.h"
#include "session/rights.h"

static planner_hook_type next_planner_hook;

static PlannedStmt *
rewrite_and_plan(Query *query, const char *text, int options, ParamListInfo parameters)
{
	PlannerGlobal dependencies = {.type = T_PlannerGlobal};
	PlannedStmt *plan;

	if (replace_builtins)
		forbid_inlining(replace_builtin_aggregates(query, &dependencies));
	share_percentiles(query, parameters, &dependencies);
	query = rewrite_for_citus(query, &dependencies);

	plan = (next_planner_hook != NULL ? next_planner_hook : standard_planner)(query, text, options,
																			  parameters);
	plan->invalItems = list_concat(plan->invalItems, dependencies.invalItems);
	plan->dependsOnRole |= dependencies.dependsOnRole;
	return plan;
}

/* Planning one query may plan others, as when it folds a call of a function. */
static PlannedStmt *
plan_query(Query *query, const char *text, int options, ParamListInfo parameters)
{
	List *outer_forbidden = forbid_inlining(NIL);
	PlannedStmt *volatile plan;

	PG_TRY();
	{
		plan = rewrite_and_plan(query, text, options, parameters);
	}
	PG_FINALLY();
	{
		forbid_inlining(outer_forbidden);
	}
	PG_END_TRY();
	return plan;
}

void
rewrite_install(void)
{
	next_planner_hook = planner_hook;
	planner_hook = plan_query;
	rights_install();
	replacement_install();
}

/* Following the calls of functions slows each of them, so that waits until it is needed. */
void
assign_replace_builtins(bool enable, void *extra)
{
	static bool was_ever_on;

	if (enable && !was_ever_on)
	{
		inlining_install();
		immutable_install();
		was_ever_on = true;
	}
	if (enable != replace_builtins)
		ResetPlanCache();
}

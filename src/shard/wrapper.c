/*
 * wrapper.c
 *		Our dealings with postgres_fdw.
 */
#include "postgres.h"

#include "foreign/foreign.h"
#include "optimizer/optimizer.h"
#include "optimizer/tlist.h"
#include "utils/guc.h"
#include "utils/lsyscache.h"

#include "session/rights.h"
#include "shard/meaning.h"
#include "shard/wrapper.h"

bool
uses_postgres_fdw(const RelOptInfo *rel)
{
	return rel->fdwroutine != NULL &&
		   strcmp(get_func_name(
					  GetForeignDataWrapper(GetForeignServer(rel->serverid)->fdwid)->fdwhandler),
				  "postgres_fdw_handler") == 0;
}

/* Of a condition that stays here, only the aggregates go to the shard. */
static bool
is_safe_having(PlannerInfo *root, Node *expr)
{
	if (is_never_sent(expr))
		expr = (Node *) pull_var_clause(expr, PVC_INCLUDE_AGGREGATES | PVC_INCLUDE_PLACEHOLDERS);
	return means_same_on_shard(root, expr);
}

const SortGroupClause *
key_clause(const PlannerInfo *root, const PathTarget *target, int index)
{
	return get_sortgroupref_clause_noerr(get_pathtarget_sortgroupref(target, index),
										 root->parse->groupClause);
}

bool
is_safe_to_send(PlannerInfo *root, const PathTarget *target, List *having)
{
	int nkeys = 0;
	ListCell *cell;

	/*
	 * We test a condition without columns once, before any other.  The shard would get it as
	 * one more condition, and so might evaluate what it is there to prevent.
	 */
	if (root->hasPseudoConstantQuals)
		return false;

	/* A shard checks the rights of another user, and we would check none. */
	if (!may_evaluate((Node *) list_make2(target->exprs, having), root->glob))
		return false;

	foreach (cell, having)
		if (!is_safe_having(root, lfirst(cell)))
			return false;
	foreach (cell, target->exprs)
	{
		const SortGroupClause *key = key_clause(root, target, foreach_current_index(cell));

		if (key != NULL ? !groups_same_on_shard(root, lfirst(cell), key)
						: !means_same_on_shard(root, lfirst(cell)))
			return false;
		nkeys += key != NULL;
	}

	/* postgres_fdw looks for every key in the target, even one that the planner has dropped. */
	return nkeys == list_length(root->parse->groupClause);
}

/*
 * postgres_fdw sets these styles while it writes WHERE, but not for keys and arguments.  Returns
 * the level at which to restore the session's; an error does that by itself.
 */
static int
set_portable_styles(void)
{
	static const char *const styles[][2] = {
		{"datestyle", "ISO"}, {"intervalstyle", "postgres"}, {"extra_float_digits", "3"}};
	int level = NewGUCNestLevel();

	for (size_t i = 0; i < lengthof(styles); i++)
		set_config_option(styles[i][0], styles[i][1], PGC_USERSET, PGC_S_SESSION, GUC_ACTION_SAVE,
						  true, 0, false);
	return level;
}

static ForeignScan *
plan_in_portable_styles(PlannerInfo *root, RelOptInfo *rel, Oid table, ForeignPath *path,
						List *tlist, List *clauses, Plan *outer)
{
	const FdwRoutine *own = GetFdwRoutineByServerId(rel->serverid);
	int level = set_portable_styles();
	ForeignScan *plan = own->GetForeignPlan(root, rel, table, path, tlist, clauses, outer);

	AtEOXact_GUC(true, level);
	return plan;
}

/* The executor looks the routine up anew, and never sees this copy. */
FdwRoutine *
portable_routine(const RelOptInfo *rel)
{
	FdwRoutine *routine = makeNode(FdwRoutine);

	*routine = *rel->fdwroutine;
	routine->GetForeignPlan = plan_in_portable_styles;
	return routine;
}

/* With use_remote_estimate, postgres_fdw writes the query already now. */
void
ask_postgres_fdw(PlannerInfo *root, UpperRelationKind stage, RelOptInfo *input, RelOptInfo *output,
				 void *extra)
{
	const FdwRoutine *own = GetFdwRoutineByServerId(output->serverid);
	int level = set_portable_styles();

	Assert(output->fdwroutine->GetForeignPlan == plan_in_portable_styles);
	own->GetForeignUpperPaths(root, stage, input, output, extra);
	AtEOXact_GUC(true, level);
}

/*
 * wrapper.c
 *		Our dealings with postgres_fdw.
 */
#include "postgres.h"

#include "foreign/fdwapi.h"
#include "foreign/foreign.h"
#include "optimizer/optimizer.h"
#include "optimizer/tlist.h"
#include "utils/guc.h"
#include "utils/lsyscache.h"

#include "compat.h"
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

/* Of an expression that stays here, only the aggregates go to the shard. */
static bool
is_safe_output(PlannerInfo *root, Node *expr)
{
	if (is_never_sent(expr))
		expr = (Node *) pull_var_clause(expr, PVC_INCLUDE_AGGREGATES | PVC_INCLUDE_PLACEHOLDERS);
	return means_same_on_shard(root, expr);
}

bool
is_safe_to_send(PlannerInfo *root, const PathTarget *target, List *having)
{
	List *keys = root->parse->groupClause;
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
		if (!is_safe_output(root, lfirst(cell)))
			return false;
	foreach (cell, target->exprs)
	{
		Index reference = get_pathtarget_sortgroupref(target, foreach_current_index(cell));
		const SortGroupClause *key = get_sortgroupref_clause_noerr(reference, keys);

		if (key != NULL ? !groups_same_on_shard(root, lfirst(cell), key)
						: !is_safe_output(root, lfirst(cell)))
			return false;
		nkeys += key != NULL;
	}

	/* postgres_fdw looks for every key in the target, even one that the planner has dropped. */
	return nkeys == list_length(keys);
}

static void
spell_out_members(List *members)
{
	ListCell *cell;

	foreach (cell, members)
	{
		EquivalenceMember *member = lfirst(cell);

		member->em_expr = (Expr *) spell_out_casts((Node *) member->em_expr, &(bool){false});
	}
}

/* postgres_fdw has chosen among these already, but writes them only when it makes the plan. */
void
spell_out_conditions_and_orders(PlannerInfo *root)
{
	ListCell *cell;

	foreach (cell, root->eq_classes)
		spell_out_members(lfirst_node(EquivalenceClass, cell)->ec_members);
	for (int relid = 1; relid < root->simple_rel_array_size; relid++)
	{
		const RelOptInfo *rel = root->simple_rel_array[relid];

		if (rel == NULL || !uses_postgres_fdw(rel))
			continue;
		foreach (cell, root->eq_classes)
			spell_out_members(PARTITION_MEMBERS(lfirst_node(EquivalenceClass, cell), relid));
		foreach (cell, list_concat_copy(rel->baserestrictinfo, rel->joininfo))
		{
			RestrictInfo *condition = lfirst(cell);

			condition->clause =
				(Expr *) spell_out_casts((Node *) condition->clause, &(bool){false});
		}
	}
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

/* The routine is shared with the input.  The executor looks it up anew, and never sees our copy. */
void
write_constants_portably(RelOptInfo *grouped)
{
	FdwRoutine *routine = makeNode(FdwRoutine);

	*routine = *grouped->fdwroutine;
	routine->GetForeignPlan = plan_in_portable_styles;
	grouped->fdwroutine = routine;
}

/* With use_remote_estimate, postgres_fdw writes the query already now. */
void
ask_for_aggregation(PlannerInfo *root, RelOptInfo *input, RelOptInfo *grouped,
					GroupPathExtraData *extra)
{
	int level = set_portable_styles();

	Assert(grouped->fdw_private == NULL && grouped->serverid == input->serverid);
	grouped->fdwroutine = input->fdwroutine;
	write_constants_portably(grouped);
	grouped->fdwroutine->GetForeignUpperPaths(root, UPPERREL_GROUP_AGG, input, grouped, extra);
	AtEOXact_GUC(true, level);
}

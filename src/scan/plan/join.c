/*
 * join.c
 *		The paths that aggregate one table first, and then join its partials.
 *
 * The table that all the aggregates read, the fact table, is grouped by every column
 * of it that a join or a key needs.  The rows of such a group are alike to the byte in
 * those columns, so the joins drop, keep or repeat all of them or none.  They may as
 * well do that to the group's partial.
 */
#include "postgres.h"

#include "optimizer/cost.h"
#include "optimizer/optimizer.h"
#include "optimizer/pathnode.h"
#include "optimizer/tlist.h"
#include "utils/regproc.h"

#include "compat.h"
#include "scan/aggregator/calls.h"
#include "scan/expr/catching.h"
#include "scan/plan/estimate.h"
#include "scan/plan/finalize.h"
#include "scan/plan/join.h"
#include "scan/plan/rejoin.h"
#include "scan/plan/table.h"

/* Measured: with fewer rows for each partial, joining the rows is about as fast. */
#define ROWS_WORTH_A_PARTIAL 4

/* Where an outer join makes up a row of NULLs, there would be no partial for it. */
static bool
is_preserved(const PlannerInfo *root, int relid)
{
	ListCell *cell;

	foreach (cell, root->join_info_list)
	{
		const SpecialJoinInfo *join = lfirst(cell);

		if (bms_is_member(relid, join->syn_righthand) ||
			(join->jointype == JOIN_FULL && bms_is_member(relid, join->syn_lefthand)))
			return false;
	}
	return true;
}

/* The table whose plain columns are all that an expression reads, or else 0 */
static int
sole_table_of(Node *expr)
{
	int relid = 0;
	ListCell *cell;

	foreach (cell, pull_var_clause(expr, PVC_RECURSE_AGGREGATES | PVC_INCLUDE_PLACEHOLDERS))
	{
		const Var *column = lfirst(cell);

		if (!IsA(column, Var) || (relid != 0 && column->varno != relid))
			return 0;
		relid = column->varno;
	}
	return relid;
}

/* The query no longer holds those of its subqueries that have been planned. */
static bool
calls_volatile_function(const PlannerInfo *root)
{
	ListCell *cell;

	foreach (cell, root->glob->subroots)
		if (contain_volatile_functions((Node *) lfirst_node(PlannerInfo, cell)->parse))
			return true;
	return contain_volatile_functions((Node *) root->parse);
}

static const char *
refuse_fact_table(PlannerInfo *root, const RelOptInfo *fact)
{
	ListCell *cell;

	if (!is_table_or_union(root, fact))
		return "the aggregates read neither a table nor a UNION ALL of tables";
	if (!is_preserved(root, (int) fact->relid))
		return "the aggregates read the nullable side of an outer join";
	foreach (cell, fact->reltarget->exprs)
		if (!IsA(lfirst(cell), Var))
			return "a column is computed in a subquery, where it must stay";

	/* It would be called for each partial, and not for each row. */
	if (calls_volatile_function(root))
		return "a query with a join calls a volatile function";
	return NULL;
}

static bool
can_defer_errors(const Aggref *call)
{
	Aggregator aggregator;
	ListCell *cell;

	foreach (cell, call->args)
		if (!can_go_on_after(lfirst_node(TargetEntry, cell)->expr))
			return false;
	return (call->aggfilter == NULL || can_go_on_after(call->aggfilter)) &&
		   describe_call(call, &aggregator) && !aggregator.can_fail;
}

static bool
is_needed_by_joins(const RelOptInfo *fact, const Var *column)
{
	Relids output_and_itself = bms_add_member(bms_copy(fact->relids), 0);

	return !bms_is_subset(fact->attr_needed[column->varattno - fact->min_attr], output_and_itself);
}

/*
 * A key of the fact table alone is computed below the joins, which makes for fewer groups.
 * If that fails it is NULL, so no join may see it.  None could, unless it had all its columns.
 */
static PathTarget *
make_fact_target(PlannerInfo *root, const RelOptInfo *fact, const PathTarget *target)
{
	PathTarget *below = create_empty_pathtarget();
	List *computed = NIL;
	List *needed_above = NIL;
	ListCell *cell;

	foreach (cell, target->exprs)
		if (IsA(lfirst(cell), Aggref))
			continue;
		else if (!IsA(lfirst(cell), Var) && sole_table_of(lfirst(cell)) == (int) fact->relid &&
				 can_go_on_after(lfirst(cell)))
			computed = lappend(computed, lfirst(cell));
		else
			needed_above =
				list_concat(needed_above, pull_var_clause(lfirst(cell), PVC_INCLUDE_PLACEHOLDERS));

	foreach (cell, fact->reltarget->exprs)
		if (is_needed_by_joins(fact, lfirst(cell)) || list_member(needed_above, lfirst(cell)))
			add_new_column_to_pathtarget(below, lfirst(cell));
	foreach (cell, computed)
		if (list_difference(pull_var_clause(lfirst(cell), 0), below->exprs) != NIL)
			add_new_column_to_pathtarget(below, lfirst(cell));
	add_new_columns_to_pathtarget(below, calls_of(target));
	return set_pathtarget_cost_width(root, below);
}

/* The cheapest way to the fact table's partials, if they are few enough to be worth joining */
static const char *
choose_partials(const Aggregation *aggregation, RelOptInfo *fact, PathTarget *target, Path **best)
{
	List *keys = list_difference_ptr(target->exprs, calls_of(target));
	List *paths;
	const char *refusal;

	if (estimate_most_groups(aggregation->root, fact, keys) * ROWS_WORTH_A_PARTIAL > fact->rows)
		return "the columns that the joins and the keys need leave few rows in each group";
	refusal = make_partial_paths(aggregation, fact, target, &paths);
	if (refusal != NULL)
		return refusal;
	*best = compare_path_costs(linitial(paths), llast(paths), TOTAL_COST) <= 0 ? linitial(paths)
																			   : llast(paths);
	return NULL;
}

const char *
add_paths_below_joins(const Aggregation *aggregation)
{
	PlannerInfo *root = aggregation->root;
	PathTarget *target = create_empty_pathtarget();
	const char *refusal = fill_partial_target(aggregation, GROUP_CLAUSE(root), target);
	List *calls = calls_of(target);
	int relid = sole_table_of((Node *) calls);
	RelOptInfo *fact;
	Path *partials;
	ListCell *cell;

	if (refusal != NULL || (refusal = refuse_calls(target)) != NULL)
		return refusal;
	if (relid == 0)
		return "the aggregates do not all read one table of the join";
	fact = find_base_rel(root, relid);
	if ((refusal = refuse_fact_table(root, fact)) != NULL)
		return refusal;
	foreach (cell, calls)
		if (!can_defer_errors(lfirst(cell)))
			return psprintf("this call of %s might fail for a row that the join drops",
							format_procedure(lfirst_node(Aggref, cell)->aggfnoid));

	refusal = choose_partials(aggregation, fact, make_fact_target(root, fact, target), &partials);
	if (refusal != NULL)
		return refusal;
	partials = rejoin(root, aggregation->input, target, fact, partials);
	if (partials == NULL)
		return "the joins have a plan that cannot take partials";
	partials->parallel_safe &= aggregation->output->consider_parallel;
	add_final_paths(aggregation, partials);
	return NULL;
}

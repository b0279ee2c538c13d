/*
 * plan.c
 *		Offers ExactBlockAgg to the planner.
 *
 * The hook never fires for the partial stage of an aggregation, so we build
 * the whole of it: partial target, our node, Gather and Finalize Aggregate.
 */
#include "postgres.h"

#include "nodes/nodeFuncs.h"
#include "optimizer/clauses.h"
#include "optimizer/cost.h"
#include "optimizer/optimizer.h"
#include "optimizer/pathnode.h"
#include "optimizer/planner.h"
#include "optimizer/tlist.h"
#include "parser/parsetree.h"
#include "rewrite/rewriteManip.h"
#include "utils/regproc.h"

#include "compat.h"
#include "scan/exec/calls.h"
#include "scan/exec/exec.h"
#include "scan/exec/sets.h"
#include "scan/plan/finalize.h"
#include "scan/plan/path.h"
#include "scan/plan/plan.h"
#include "scan/plan/reasons.h"

bool enable_block_scan = true;

static create_upper_paths_hook_type next_upper_paths_hook;

/* The query that has been offered a path, and whose planning has not ended */
static PlannerInfo *offered_to;

typedef struct Needs
{
	List *keys;
	List *found;
} Needs;

/* Lists the aggregates and the columns in an expression, but no column that is within a key. */
static bool
find_needs(Node *node, Needs *needs)
{
	if (node == NULL || IsA(node, GroupingFunc) || list_member(needs->keys, node))
		return false;
	if (!IsA(node, Var) && !IsA(node, Aggref))
		return expression_tree_walker(node, find_needs, needs);
	needs->found = lappend(needs->found, node);
	return false;
}

/* Adds the keys and the partials that the output and HAVING need.  Returns why not, or NULL. */
static const char *
fill_partial_target(PlannerInfo *root, PathTarget *target, PathTarget *output, Node *having)
{
	List *others = list_make1(having);
	Needs needs = {0};
	bool any_exact = false;
	ListCell *cell;

	foreach (cell, output->exprs)
	{
		Index reference = get_pathtarget_sortgroupref(output, foreach_current_index(cell));

		if (reference != 0 && get_sortgroupref_clause_noerr(reference, GROUP_CLAUSE(root)) != NULL)
			add_column_to_pathtarget(target, lfirst(cell), reference);
		else
			others = lappend(others, lfirst(cell));
	}

	/* Plans above would take our output for that constant, though a set may make it NULL. */
	foreach (cell, root->parse->groupingSets != NIL ? target->exprs : NIL)
		if (IsA(lfirst(cell), Const))
			return "a key of a grouping set is a constant";

	/* A column that merely depends on the keys becomes one more key. */
	needs.keys = target->exprs;
	find_needs((Node *) others, &needs);
	foreach (cell, needs.found)
	{
		Expr *needed = copyObject(lfirst(cell));
		Aggregator aggregator;

		if (IsA(needed, Aggref))
		{
			if (!describe_call((Aggref *) needed, &aggregator))
				return psprintf("it cannot run this call of %s",
								format_procedure(((Aggref *) needed)->aggfnoid));
			any_exact |= aggregator.is_exact;
			mark_partial_aggref((Aggref *) needed, AGGSPLIT_INITIAL_SERIAL);
		}
		add_new_column_to_pathtarget(target, needed);
	}

	if (!any_exact)
		return "no exact aggregate in the query reads floats, booleans or stored states";

	/* These would notice being evaluated in another order, or need a node of their own. */
	if (contain_volatile_functions((Node *) target->exprs))
		return "a key, FILTER or argument is volatile";
	if (contain_subplans((Node *) target->exprs) || expression_returns_set((Node *) target->exprs))
		return "a key, FILTER or argument has a subquery or returns a set";

	target->exprs = BELOW_GROUPING_SETS(root, target->exprs);
	set_pathtarget_cost_width(root, target);
	return NULL;
}

/* An earlier hook that has wrapped core's paths, say to fill gaps, would not wrap ours. */
static bool
is_as_core_left_it(const RelOptInfo *output)
{
	ListCell *cell;

	foreach (cell, output->pathlist)
		if (!IsA(lfirst(cell), AggPath) && !IsA(lfirst(cell), MinMaxAggPath) &&
			!IsA(lfirst(cell), GroupingSetsPath) && !IsA(lfirst(cell), AppendPath) &&
			!IsA(lfirst(cell), MergeAppendPath) && !IsA(lfirst(cell), GatherPath) &&
			!IsA(lfirst(cell), GatherMergePath))
			return false;
	return true;
}

static bool
is_table_or_union(PlannerInfo *root, const RelOptInfo *rel)
{
	const RangeTblEntry *entry;

	if (rel->reloptkind != RELOPT_BASEREL)
		return false;
	entry = planner_rt_fetch(rel->relid, root);
	return entry->rtekind == RTE_RELATION ||
		   (entry->rtekind == RTE_SUBQUERY &&
			(entry->inh || entry->subquery->setOperations != NULL));
}

static const char *
refuse_shape(PlannerInfo *root, RelOptInfo *table, RelOptInfo *output)
{
	if (!enable_block_scan)
		return "treduce.enable_block_scan is off";
	if (root->hasNonPartialAggs || root->hasNonSerialAggs)
		return "an aggregate has DISTINCT or ORDER BY, or cannot be split into partials";
	if (!is_as_core_left_it(output))
		return "another extension has planned the aggregation";
	if (IS_DUMMY_REL(table))
		return "the planner has found that there are no rows";
	if (IS_JOIN_REL(table))
		return "the rows come from a join";
	if (!is_table_or_union(root, table))
		return "the rows come from neither a table nor a UNION ALL of tables";

	/* Grouping sets make placeholders only to keep keys apart. */
	if (root->placeholder_list != NIL && root->parse->groupingSets == NIL)
		return "a column is computed in a subquery, where it must stay";
	return NULL;
}

static bool
is_correlated(const PlannerInfo *root)
{
	while ((root = root->parent_root) != NULL)
		if (root->plan_params != NIL)
			return true;
	return false;
}

/* Adding a path may free those that it beats. */
static List *
copy_set_paths(const RelOptInfo *output)
{
	List *copies = NIL;
	ListCell *cell;

	foreach (cell, output->pathlist)
		if (IsA(lfirst(cell), GroupingSetsPath))
			copies = lappend(copies, memcpy(palloc(sizeof(GroupingSetsPath)), lfirst(cell),
											sizeof(GroupingSetsPath)));
	return copies;
}

/* Returns why it offers none, or NULL. */
static const char *
add_block_paths(PlannerInfo *root, RelOptInfo *table, RelOptInfo *output, GroupPathExtraData *extra)
{
	PathTarget *target = create_empty_pathtarget();
	const char *refusal = refuse_shape(root, table, output);
	List *set_paths = copy_set_paths(output);
	NodeInput input;
	Path *serial;
	Path *partials;

	if (refusal == NULL)
		refusal = fill_partial_target(root, target, output->reltarget, extra->havingQual);
	if (refusal != NULL)
		return refusal;

	input = describe_input(root, table, target);
	serial = cheapest_serial_path(table);

	/* Costs cannot show this: they spread the partials over partitions that are then pruned. */
	if (serial != NULL && input.work.keys != NIL && is_correlated(root) &&
		reads_single_pages(root, serial))
		return "it would be run again and again, for groups of a few rows";

	refusal = "the rows are best read otherwise than by plain sequential scans of heaps";
	partials = serial != NULL ? make_block_path(&input, serial, target) : NULL;
	if (partials != NULL)
	{
		partials->parallel_safe &= output->consider_parallel;
		add_final_paths(root, table, output, partials, extra, set_paths);
		refusal = NULL;
	}

	partials = output->consider_parallel && table->partial_pathlist != NIL
				   ? make_block_path(&input, linitial(table->partial_pathlist), target)
				   : NULL;
	if (partials != NULL)
	{
		double rows = partials->rows * partials->parallel_workers;

		add_final_paths(root, table, output,
						(Path *) create_gather_path(root, output, partials, target, NULL, &rows),
						extra, set_paths);
		refusal = NULL;
	}
	return refusal;
}

/* We go first, so that what other hooks do to all the paths, they do to ours as well. */
static void
block_scan_upper_paths(PlannerInfo *root, UpperRelationKind stage, RelOptInfo *input,
					   RelOptInfo *output, void *extra)
{
	if (stage == UPPERREL_GROUP_AGG && root->parse->hasAggs && !IS_OTHER_REL(output))
	{
		const char *refusal = add_block_paths(root, input, output, extra);

		offered_to = refusal == NULL ? root : NULL;
		if (refusal != NULL)
			report_refusal(root, refusal);
	}
	else if (stage == UPPERREL_WINDOW && !root->parse->hasAggs)
		report_refusal(root, "the aggregate is called as a window function");

	if (next_upper_paths_hook != NULL)
		next_upper_paths_hook(root, stage, input, output, extra);

	if (stage == UPPERREL_FINAL && root == offered_to)
	{
		offered_to = NULL;
		report_if_outbid(root, output);
	}
}

void
block_scan_install(void)
{
	RegisterCustomScanMethods(&block_scan_methods);
	RegisterCustomScanMethods(&grouping_sets_methods);
	next_upper_paths_hook = create_upper_paths_hook;
	create_upper_paths_hook = block_scan_upper_paths;
}

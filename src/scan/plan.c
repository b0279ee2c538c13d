/*
 * plan.c
 *		Offers ExactBlockAgg to the planner.
 *
 * The hook never fires for the partial stage of an aggregation, so we build
 * the whole of it: partial target, our node, Gather and Finalize Aggregate.
 */
#include "postgres.h"

#include "access/table.h"
#include "access/tableam.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/appendinfo.h"
#include "optimizer/clauses.h"
#include "optimizer/cost.h"
#include "optimizer/optimizer.h"
#include "optimizer/pathnode.h"
#include "optimizer/paths.h"
#include "optimizer/planner.h"
#include "optimizer/prep.h"
#include "optimizer/tlist.h"
#include "parser/parsetree.h"
#include "port/pg_bitutils.h"
#include "utils/selfuncs.h"

#include "scan/aggregator.h"
#include "scan/scan.h"

bool enable_block_scan = true;

static create_upper_paths_hook_type next_upper_paths_hook;

/* A table to scan, and the partial target in terms of its own columns */
typedef struct Leaf
{
	RelOptInfo *rel;
	PathTarget *target;
} Leaf;

/* Lists the partitions or children under rel that are not pruned; false if one is no heap. */
static bool
find_leaves(PlannerInfo *root, RelOptInfo *rel, PathTarget *target, List **leaves)
{
	RangeTblEntry *entry = planner_rt_fetch(rel->relid, root);
	ListCell *cell;

	if (IS_DUMMY_REL(rel))
		return true;
	if (entry->rtekind != RTE_RELATION || entry->tablesample != NULL)
		return false;

	if (!entry->inh)
	{
		Relation relation = table_open(entry->relid, NoLock);
		bool is_heap = relation->rd_tableam == GetHeapamTableAmRoutine();
		Leaf *leaf = palloc(sizeof(Leaf));

		table_close(relation, NoLock);
		*leaf = (Leaf){rel, target};
		*leaves = lappend(*leaves, leaf);
		return is_heap;
	}

	foreach (cell, root->append_rel_list)
	{
		AppendRelInfo *link = lfirst(cell);
		PathTarget *translated;

		if (link->parent_relid != rel->relid)
			continue;
		translated = copy_pathtarget(target);
		translated->exprs = (List *) adjust_appendrel_attrs(root, (Node *) target->exprs, 1, &link);
		if (!find_leaves(root, find_base_rel(root, (int) link->child_relid), translated, leaves))
			return false;
	}
	return true;
}

typedef struct Needs
{
	List *keys;
	List *found;
} Needs;

/* Lists the aggregates and the columns in an expression, but no column that is within a key. */
static bool
find_needs(Node *node, Needs *needs)
{
	if (node == NULL || list_member(needs->keys, node))
		return false;
	if (!IsA(node, Var) && !IsA(node, Aggref) && !IsA(node, GroupingFunc))
		return expression_tree_walker(node, find_needs, needs);
	needs->found = lappend(needs->found, node);
	return false;
}

/* The keys and partial aggregates that the output and HAVING need, or NULL to refuse */
static PathTarget *
make_partial_target(PlannerInfo *root, PathTarget *output, Node *having)
{
	PathTarget *target = create_empty_pathtarget();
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

	/* A column that merely depends on the keys becomes one more key. */
	needs.keys = target->exprs;
	find_needs((Node *) others, &needs);
	foreach (cell, needs.found)
	{
		Expr *needed = copyObject(lfirst(cell));
		Aggregator aggregator;

		/* Only an Agg node can evaluate GROUPING(). */
		if (IsA(needed, GroupingFunc))
			return NULL;
		if (IsA(needed, Aggref))
		{
			if (!aggregator_describe((Aggref *) needed, &aggregator))
				return NULL;
			any_exact |= aggregator.is_exact;
			mark_partial_aggref((Aggref *) needed, AGGSPLIT_INITIAL_SERIAL);
		}
		add_new_column_to_pathtarget(target, needed);
	}

	/* These would notice being evaluated in another order, or need a node of their own. */
	if (!any_exact || contain_volatile_functions((Node *) target->exprs) ||
		contain_subplans((Node *) target->exprs) || expression_returns_set((Node *) target->exprs))
		return NULL;
	return set_pathtarget_cost_width(root, target);
}

/* The partials of all the leaves; NULL if they are to be scanned in parallel but cannot be */
static Path *
make_partials_path(PlannerInfo *root, RelOptInfo *input, PathTarget *target, List *leaves,
				   bool parallel)
{
	List *paths = NIL;
	int most_workers = 0;
	AppendPath *append;
	ListCell *cell;

	foreach (cell, leaves)
	{
		Leaf *leaf = lfirst(cell);
		int workers = parallel ? compute_parallel_worker(leaf->rel, leaf->rel->pages, -1,
														 max_parallel_workers_per_gather)
							   : 0;

		if (parallel && (workers == 0 || !leaf->rel->consider_parallel))
			return NULL;
		paths = lappend(paths, make_block_path(root, leaf->rel, leaf->target, workers));
		most_workers = Max(most_workers, workers);
	}
	if (list_length(paths) == 1 && ((Path *) linitial(paths))->parent == input)
		return linitial(paths);

	/* As core does, give a Parallel Append more workers for more children. */
	if (parallel && enable_parallel_append)
		most_workers = Min(Max(most_workers, pg_leftmost_one_pos32(list_length(paths)) + 1),
						   max_parallel_workers_per_gather);

	/* The Append belongs to the table, which keeps run-time pruning. */
	append = create_append_path(root, input, parallel ? NIL : paths, parallel ? paths : NIL, NIL,
								NULL, most_workers, parallel && enable_parallel_append, -1);
	append->path.pathtarget = target;
	return &append->path;
}

static void
add_final_paths(PlannerInfo *root, RelOptInfo *input, RelOptInfo *output, Path *partials,
				GroupPathExtraData *extra)
{
	List *keys = GROUP_CLAUSE(root);
	List *having = (List *) extra->havingQual;
	double groups = 1;
	AggClauseCosts costs = {0};

	get_agg_clause_costs(root, AGGSPLIT_FINAL_DESERIAL, &costs);
	if (keys != NIL)
		groups = estimate_num_groups(root, get_sortgrouplist_exprs(keys, extra->targetList),
									 input->rows, NULL, NULL);

	if (keys != NIL && (extra->flags & GROUPING_CAN_USE_HASH) != 0)
		add_path(output,
				 (Path *) create_agg_path(root, output, partials, output->reltarget, AGG_HASHED,
										  AGGSPLIT_FINAL_DESERIAL, keys, having, &costs, groups));

	/* With GROUP BY, no rows must give no group, even if every key proved redundant. */
	if (keys == NIL || (extra->flags & GROUPING_CAN_USE_SORT) != 0)
	{
		if (root->group_pathkeys != NIL)
			partials = (Path *) create_sort_path(root, output, partials, root->group_pathkeys, -1);
		add_path(output,
				 (Path *) create_agg_path(root, output, partials, output->reltarget,
										  root->parse->groupClause != NIL ? AGG_SORTED : AGG_PLAIN,
										  AGGSPLIT_FINAL_DESERIAL, keys, having, &costs, groups));
	}
}

static void
add_block_paths(PlannerInfo *root, RelOptInfo *input, RelOptInfo *output, GroupPathExtraData *extra)
{
	List *leaves = NIL;
	PathTarget *target;
	Path *partials;

	/* Core withholds this for grouping sets, and for DISTINCT or ORDER BY in an aggregate. */
	if ((extra->flags & GROUPING_CAN_PARTIAL_AGG) == 0)
		return;

	/* We read one table's own columns: no join, and no value from a pulled-up subquery. */
	if (input->reloptkind != RELOPT_BASEREL || root->placeholder_list != NIL)
		return;

	target = make_partial_target(root, output->reltarget, extra->havingQual);
	if (target == NULL || !find_leaves(root, input, target, &leaves) || leaves == NIL)
		return;
	add_final_paths(root, input, output, make_partials_path(root, input, target, leaves, false),
					extra);

	partials =
		output->consider_parallel ? make_partials_path(root, input, target, leaves, true) : NULL;
	if (partials != NULL)
	{
		double rows = partials->rows * partials->parallel_workers;

		add_final_paths(root, input, output,
						(Path *) create_gather_path(root, output, partials, target, NULL, &rows),
						extra);
	}
}

static void
block_scan_upper_paths(PlannerInfo *root, UpperRelationKind stage, RelOptInfo *input,
					   RelOptInfo *output, void *extra)
{
	if (next_upper_paths_hook != NULL)
		next_upper_paths_hook(root, stage, input, output, extra);
	if (enable_block_scan && stage == UPPERREL_GROUP_AGG && root->parse->hasAggs)
		add_block_paths(root, input, output, extra);
}

void
block_scan_install(void)
{
	RegisterCustomScanMethods(&block_scan_methods);
	next_upper_paths_hook = create_upper_paths_hook;
	create_upper_paths_hook = block_scan_upper_paths;
}

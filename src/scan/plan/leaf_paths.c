/*
 * leaf_paths.c
 *		The scans of the fact table that an ExactBlockAgg path reads.
 *
 * That a table is a heap does not prove that the heap holds its rows: another
 * extension may keep them elsewhere, and replace the table's paths.  So we start
 * from a path that the planner would run as it stands.  Where that has core's
 * own scan of a heap we read the pages; any other scan stays, and gives us rows.
 */
#include "postgres.h"

#include "access/table.h"
#include "access/tableam.h"
#include "nodes/extensible.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/appendinfo.h"
#include "optimizer/clauses.h"
#include "optimizer/optimizer.h"
#include "optimizer/pathnode.h"
#include "optimizer/paths.h"
#include "optimizer/tlist.h"
#include "parser/parsetree.h"
#include "storage/bufmgr.h"
#include "utils/lsyscache.h"

#include "compat.h"
#include "planner/walk.h"
#include "scan/expr/failing.h"
#include "scan/plan/leaf_paths.h"
#include "scan/source/leaves.h"

static bool
is_heap(PlannerInfo *root, const RelOptInfo *rel)
{
	const RangeTblEntry *entry = planner_rt_fetch(rel->relid, root);
	Relation relation;
	bool found;

	if (entry->rtekind != RTE_RELATION || entry->inh || entry->tablesample != NULL)
		return false;
	relation = table_open(entry->relid, NoLock);
	found = relation->rd_tableam == GetHeapamTableAmRoutine();
	table_close(relation, NoLock);
	return found;
}

/* Whether any of its serial paths is of a kind that core would not make for a heap */
static bool
has_extension_paths(const RelOptInfo *rel)
{
	ListCell *cell;

	foreach (cell, rel->pathlist)
	{
		const Path *path = without_projection(lfirst(cell));

		if (path->pathtype != T_SeqScan && !IsA(path, IndexPath) && !IsA(path, BitmapHeapPath) &&
			!IsA(path, TidPath) && !IsA(path, TidRangePath) && !IsA(path, GatherPath) &&
			!IsA(path, GatherMergePath))
			return true;
	}
	return false;
}

PathTarget *
target_for_member(PlannerInfo *root, PathTarget *target, RelOptInfo *member, RelOptInfo *table)
{
	target = copy_pathtarget(target);
	if (member != table)
		target->exprs = (List *) adjust_appendrel_attrs_multilevel(
			root, (Node *) target->exprs, APPENDREL_ARGUMENT(member), APPENDREL_ARGUMENT(table));
	return target;
}

/* The node's outputs, in terms of a relation of the query or of one of its subqueries */
typedef struct Scope
{
	PlannerInfo *root;
	RelOptInfo *table;
	List *outputs;
	bool may_use_summaries; /* only then are the two above known */
} Scope;

static List *
outputs_for_member(Scope scope, RelOptInfo *member)
{
	PathTarget outputs = {.type = T_PathTarget, .exprs = scope.outputs};

	return target_for_member(scope.root, &outputs, member, scope.table)->exprs;
}

/* The columns of other relations get a number that none in the subquery has. */
static Node *
put_in_subquery(Node *node, const RelOptInfo *subquery)
{
	const TargetEntry *entry = NULL;
	Var *column;

	if (node == NULL || !IsA(node, Var))
		return expression_tree_mutator(node, put_in_subquery, (void *) subquery);
	column = copyObject((Var *) node);
	if (column->varno == (int) subquery->relid)
		entry = get_tle_by_resno(subquery->subroot->processed_tlist, column->varattno);
	column->varno = OUTER_VAR;
	return entry != NULL ? without_placeholders((Node *) entry->expr, NULL) : (Node *) column;
}

static Scope
enter_subquery(Scope outer, const SubqueryScanPath *path)
{
	RelOptInfo *rel = path->path.parent;
	RelOptInfo *table = without_projection(path->subpath)->parent;

	if (!outer.may_use_summaries || !IS_SIMPLE_REL(table) ||
		least_summarized_pages(rel->subroot) == 0)
		return (Scope){.root = rel->subroot};
	if (table->top_parent_relids != NULL)
		table = find_base_rel(rel->subroot, bms_singleton_member(table->top_parent_relids));
	return (Scope){rel->subroot, table,
				   (List *) put_in_subquery((Node *) outputs_for_member(outer, rel), rel), true};
}

static inline Scope
outermost_scope(const NodeInput *input)
{
	return (Scope){input->root, input->table, input->outputs, IS_SIMPLE_REL(input->table)};
}

/* NULL if the heap has no summary index that could be of use */
static const Coverage *
coverage_of(NodeInput *input, RelOptInfo *rel)
{
	const Aggregation *aggregation = input->aggregation;
	Coverage **known = aggregation->coverages != NULL ? &aggregation->coverages[rel->relid] : NULL;

	if (known == NULL)
		return NULL;
	if (*known == NULL)
	{
		*known = palloc(sizeof(Coverage));
		**known =
			estimate_coverage(input->root, rel, outputs_for_member(outermost_scope(input), rel),
							  affordable_samples(aggregation->cost_to_beat));
	}
	return OidIsValid((*known)->index) ? *known : NULL;
}

/* The samples can miss a short span of ranges that would be merged. */
#define MOSTLY_SKIPPED 0.5

/* A plan with a subquery cannot count on summaries, so it has no need of samples. */
static void
note_summaries(NodeInput *input, Scope scope, RelOptInfo *rel)
{
	Reliance *reliance = &input->reliance;
	Coverage unsampled;
	const Coverage *coverage = &unsampled;

	if (scope.root == input->root)
		coverage = coverage_of(input, rel);
	else
		unsampled = estimate_coverage(scope.root, rel, outputs_for_member(scope, rel), 0);
	if (coverage == NULL || !OidIsValid(coverage->index))
		return;
	reliance->tables =
		lappend_oid(reliance->tables, planner_rt_fetch(rel->relid, scope.root)->relid);
	reliance->indexes = lappend_oid(reliance->indexes, coverage->index);
	reliance->merges |= coverage->shares.merged > 0 ||
						(coverage->can_merge && coverage->shares.read < MOSTLY_SKIPPED);
}

/* An index would keep such a condition from the rows in which it fails. */
static bool
has_condition_that_can_fail(const RelOptInfo *rel)
{
	ListCell *cell;

	foreach (cell, rel->baserestrictinfo)
		if (!cannot_fail(lfirst_node(RestrictInfo, cell)->clause, FOR_ANY_VALUES))
			return true;
	return false;
}

/*
 * Goes through a path that stays as it is, as source/leaves.c will through its plan.  Returns
 * what having its rows in batches adds to its cost, which is negative where we read pages.
 */
static Cost
survey_leaves(Scope scope, Path *path, NodeInput *input)
{
	PlannerInfo *root = scope.root;
	Cost cost = 0;
	ListCell *cell;

	path = without_projection(path);
	if (IsA(path, SubqueryScanPath) && path->parent->baserestrictinfo == NIL)
		return survey_leaves(enter_subquery(scope, (SubqueryScanPath *) path),
							 ((SubqueryScanPath *) path)->subpath, input);
	if (IsA(path, AppendPath) ||
		(IsA(path, CustomPath) && appends_children(((CustomPath *) path)->methods->CustomName)))
	{
		foreach (cell, path_inputs(path))
			cost += survey_leaves(scope, lfirst(cell), input);
		return cost;
	}
	if ((path->pathtype != T_SeqScan && !IsA(path, BitmapHeapPath)) || !is_heap(root, path->parent))
		return cost_of_fetching(path->rows, list_length(input->columns->exprs));

	input->meets_policy |= root->qual_security_level > 0;
	if (path->pathtype == T_SeqScan && scope.may_use_summaries)
		note_summaries(input, scope, path->parent);
	return cost_of_taking_pages(root, path);
}

/* A path that reads a heap's pages in place of a scan of core's; NULL if that is the cheaper. */
static Path *
make_page_leaf(NodeInput *input, const Path *scan, PathTarget *columns)
{
	RelOptInfo *rel = scan->parent;
	Path *pages = create_seqscan_path(input->root, rel, NULL, scan->parallel_workers);
	bool is_sequential = scan->pathtype == T_SeqScan;
	Reliance reliance = input->reliance;

	/* Core's cost includes computing the keys, which the node's own has too. */
	pages->pathtarget = columns;
	pages->total_cost +=
		cost_of_taking_pages(input->root, pages) - rel->reltarget->cost.per_tuple * pages->rows;
	if (input->aggregation->counts_on_summaries &&
		(is_sequential || summaries_could_beat(cost_if_cached(scan), rel->pages)) &&
		coverage_of(input, rel) != NULL)
		cost_summaries(pages, coverage_of(input, rel), &input->work, &reliance);
	if (!is_sequential && !is_cheaper_if_cached(pages, scan))
		return NULL;

	input->reliance = reliance;
	note_summaries(input, outermost_scope(input), rel);
	return pages;
}

/* An index scan that won may have pushed out the sequential one. */
static bool
may_read_all_pages(PlannerInfo *root, const Path *scan)
{
	return (scan->pathtype == T_SeqScan ||
			((IsA(scan, IndexPath) || IsA(scan, BitmapHeapPath)) &&
			 !has_extension_paths(scan->parent) && !has_condition_that_can_fail(scan->parent))) &&
		   is_heap(root, scan->parent);
}

/* NULL for an Append of sub-partitions that has computed the keys, and dropped their columns */
static Path *
keep_path(NodeInput *input, Path *original, PathTarget *columns)
{
	Path *kept;

	if (list_difference(columns->exprs, without_projection(original)->pathtarget->exprs) != NIL)
		return NULL;
	kept = (Path *) create_projection_path(input->root, original->parent, original, columns);
	kept->total_cost += survey_leaves(outermost_scope(input), original, input);
	return kept;
}

/* NULL if there can be no node over this scan */
static Path *
make_leaf(NodeInput *input, Path *original)
{
	PlannerInfo *root = input->root;
	RelOptInfo *rel = original->parent;
	Path *scan = without_projection(original);
	PathTarget *columns;
	Path *leaf;

	/* Foreign scans may run side by side, which only their Append can arrange. */
	if (rel->fdwroutine != NULL ||
		(rel != input->table &&
		 (!IS_SIMPLE_REL(rel) || !bms_equal(rel->top_parent_relids, input->table->relids))))
		return NULL;

	/* An extension that replaced the serial scan may have overlooked the parallel one. */
	if (scan->pathtype == T_SeqScan && scan->parallel_workers > 0 && has_extension_paths(rel))
		return NULL;

	columns = target_for_member(root, input->columns, rel, input->table);
	if (may_read_all_pages(root, scan) && (leaf = make_page_leaf(input, scan, columns)) != NULL)
		return leaf;

	return keep_path(input, original, columns);
}

/* The Append belongs to the table, which keeps run-time pruning. */
static Path *
append_leaves(NodeInput *input, const Path *original)
{
	int first_partial =
		IsA(original, AppendPath) ? ((const AppendPath *) original)->first_partial_path : INT_MAX;
	List *leaves[2] = {NIL, NIL}; /* those that one process runs, and the parallel scans */
	AppendPath *append;
	ListCell *cell;

	foreach (cell, path_inputs(original))
	{
		List **list = &leaves[foreach_current_index(cell) >= first_partial];
		Path *leaf = make_leaf(input, lfirst(cell));

		if (leaf == NULL)
			return NULL;
		*list = lappend(*list, leaf);
	}
	append = create_append_path(input->root, input->table, leaves[0], leaves[1], NIL, NULL,
								original->parallel_workers, original->parallel_aware, -1);
	append->path.pathtarget = input->columns;
	return &append->path;
}

Path *
make_input_path(NodeInput *input, Path *original)
{
	Path *path = without_projection(original);

	input->reliance = (Reliance){0};
	input->meets_policy = false;
	if (IS_SIMPLE_REL(input->table) && (IsA(path, AppendPath) || IsA(path, MergeAppendPath)))
		path = append_leaves(input, path);
	else
		path = make_leaf(input, original);

	/* The executor finds an index by its table, which a branch with a policy may read too. */
	if (input->meets_policy)
		input->reliance = (Reliance){0};
	return path;
}

Path *
make_ordered_input_path(NodeInput *input, Path *original)
{
	Path *path = keep_path(input, original, input->columns);

	input->reliance = (Reliance){0};
	return path;
}

static bool
has_gather(Path *path)
{
	ListCell *cell;

	path = without_projection(path);
	if (IsA(path, SubqueryScanPath))
		return has_gather(((SubqueryScanPath *) path)->subpath);
	foreach (cell, IsA(path, AppendPath) ? ((AppendPath *) path)->subpaths : NIL)
		if (has_gather(lfirst(cell)))
			return true;
	return IsA(path, GatherPath) || IsA(path, GatherMergePath);
}

Path *
cheapest_serial_path(const RelOptInfo *table)
{
	Path *cheapest = NULL;
	ListCell *cell;

	foreach (cell, table->pathlist)
	{
		Path *path = lfirst(cell);

		if (path->param_info == NULL && !has_gather(path) &&
			(cheapest == NULL || compare_path_costs(path, cheapest, TOTAL_COST) < 0))
			cheapest = path;
	}
	return cheapest;
}

/* The planner takes a table that was never vacuumed to have at least this many pages. */
#define ASSUMED_PAGES 10

static bool
has_one_page(PlannerInfo *root, const RelOptInfo *rel)
{
	const RangeTblEntry *entry = planner_rt_fetch(rel->relid, root);
	Relation relation;
	BlockNumber pages;

	if (rel->pages > ASSUMED_PAGES || !is_heap(root, rel))
		return false;
	relation = table_open(entry->relid, NoLock);
	pages = RelationGetNumberOfBlocks(relation);
	table_close(relation, NoLock);
	return pages <= 1;
}

bool
reads_single_pages(PlannerInfo *root, Path *path)
{
	ListCell *cell;

	path = without_projection(path);
	if (!IsA(path, AppendPath))
		return IS_SIMPLE_REL(path->parent) && has_one_page(root, path->parent);
	foreach (cell, ((AppendPath *) path)->subpaths)
		if (!reads_single_pages(root, lfirst(cell)))
			return false;
	return true;
}

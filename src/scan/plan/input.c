/*
 * input.c
 *		The scans that an ExactBlockAgg path reads, taken from a path of core's.
 *
 * That a table is a heap does not prove that the heap holds its rows: another
 * extension may keep them elsewhere, and replace the table's paths.  So we start
 * from a path that the planner would run as it stands.  Where that has core's
 * own scan of a heap we read the pages; any other scan stays, and gives us rows.
 */
#include "postgres.h"

#include "access/table.h"
#include "access/tableam.h"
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
#include "scan/plan/input.h"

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

/*
 * For a UNION ALL, or a branch of one, that was planned as a query of its own.  Adds up
 * the rows of the sequential scans that the node will read, and returns what that saves.
 */
static Cost
survey_subquery(PlannerInfo *root, Path *path, NodeInput *input, double *page_rows)
{
	Cost saving = 0;
	ListCell *cell;

	path = without_projection(path);
	if (IsA(path, SubqueryScanPath) && path->parent->baserestrictinfo == NIL)
		saving = survey_subquery(path->parent->subroot, ((SubqueryScanPath *) path)->subpath, input,
								 page_rows);
	else if (IsA(path, AppendPath))
		foreach (cell, ((AppendPath *) path)->subpaths)
			saving += survey_subquery(root, lfirst(cell), input, page_rows);
	else if (path->pathtype == T_SeqScan && is_heap(root, path->parent))
	{
		Path pages = *path;

		input->meets_policy |= root->qual_security_level > 0;
		cost_page_reading(root, &pages, &input->work);
		saving = path->total_cost - pages.total_cost;
		*page_rows += path->parent->rows;
	}
	return saving;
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
		PathTarget outputs = {.type = T_PathTarget, .exprs = input->outputs};

		*known = palloc(sizeof(Coverage));
		**known = estimate_coverage(
			input->root, rel, target_for_member(input->root, &outputs, rel, input->table)->exprs,
			affordable_samples(aggregation->cost_to_beat));
	}
	return OidIsValid((*known)->index) ? *known : NULL;
}

/* The samples can miss a short span of ranges that would be merged. */
#define MOSTLY_SKIPPED 0.5

static void
note_summaries(NodeInput *input, const RelOptInfo *rel, const Coverage *coverage)
{
	Reliance *reliance = &input->reliance;

	reliance->tables =
		lappend_oid(reliance->tables, planner_rt_fetch(rel->relid, input->root)->relid);
	reliance->indexes = lappend_oid(reliance->indexes, coverage->index);
	reliance->merges |= coverage->shares.merged > 0 ||
						(coverage->can_merge && coverage->shares.read < MOSTLY_SKIPPED);
}

/* PostgreSQL's own comparisons fail for no value, though not all are marked as leakproof. */
static bool
compares_column_with_scalar(const Expr *condition)
{
	const OpExpr *call = (const OpExpr *) condition;
	Node *left;

	if (!is_opclause(condition) || call->opno >= FirstGenbkiObjectId || !IS_COMPARISON(call->opno))
		return false;
	left = linitial(call->args);
	if (IsA(left, RelabelType))
		left = (Node *) ((RelabelType *) left)->arg;
	return IsA(left, Var) && !contain_var_clause(lsecond(call->args));
}

/* An index would keep such a condition from the rows in which it fails. */
static bool
has_condition_that_can_fail(const RelOptInfo *rel)
{
	ListCell *cell;

	foreach (cell, rel->baserestrictinfo)
	{
		Expr *condition = lfirst_node(RestrictInfo, cell)->clause;

		if (contain_leaked_vars((Node *) condition) && !compares_column_with_scalar(condition))
			return true;
	}
	return false;
}

/* A path that reads a heap's pages in place of a scan of core's; NULL if that is the cheaper. */
static Path *
make_page_leaf(NodeInput *input, const Path *scan, PathTarget *columns)
{
	RelOptInfo *rel = scan->parent;
	Path *pages = create_seqscan_path(input->root, rel, NULL, scan->parallel_workers);
	bool is_sequential = scan->pathtype == T_SeqScan;
	Reliance reliance = input->reliance;

	pages->pathtarget = columns;
	cost_page_reading(input->root, pages, &input->work);
	if (input->aggregation->counts_on_summaries &&
		(is_sequential || summaries_could_beat(cost_if_cached(scan), rel->pages)) &&
		coverage_of(input, rel) != NULL)
		cost_summaries(pages, coverage_of(input, rel), &input->work, &reliance);
	if (!is_sequential && !pages_are_cheaper(pages, scan, &input->work))
		return NULL;

	input->reliance = reliance;
	if (coverage_of(input, rel) != NULL)
		note_summaries(input, rel, coverage_of(input, rel));
	input->page_rows += rel->rows;
	return pages;
}

/* NULL if there can be no node over this scan */
static Path *
make_leaf(NodeInput *input, Path *original)
{
	PlannerInfo *root = input->root;
	RelOptInfo *rel = original->parent;
	Path *scan = without_projection(original);
	bool is_sequential = scan->pathtype == T_SeqScan;
	double page_rows = 0;
	PathTarget *columns;
	Path *rows;

	/* Foreign scans may run side by side, which only their Append can arrange. */
	if (!IS_SIMPLE_REL(rel) || rel->fdwroutine != NULL ||
		(rel != input->table && !bms_equal(rel->top_parent_relids, input->table->relids)))
		return NULL;

	/* An extension that replaced the serial scan may have overlooked the parallel one. */
	if (is_sequential && scan->parallel_workers > 0 && has_extension_paths(rel))
		return NULL;

	/* An index scan that won may have pushed out the sequential one, or a hook may have. */
	columns = target_for_member(root, input->columns, rel, input->table);
	if ((is_sequential || (set_rel_pathlist_hook == NULL && !has_condition_that_can_fail(rel))) &&
		is_heap(root, rel))
	{
		Path *pages = make_page_leaf(input, scan, columns);

		if (pages != NULL)
			return pages;
	}

	/* An Append of sub-partitions has computed the keys, and may have dropped their columns. */
	if (list_difference(columns->exprs, scan->pathtarget->exprs) != NIL)
		return NULL;
	rows = (Path *) create_projection_path(root, rel, original, columns);
	if (IsA(scan, SubqueryScanPath))
		rows->total_cost -= survey_subquery(root, scan, input, &page_rows);
	input->page_rows += Min(page_rows, rel->rows);
	input->other_rows += Max(rel->rows - page_rows, 0);
	return rows;
}

Path *
make_input_path(NodeInput *input, Path *original)
{
	Path *path = without_projection(original);
	List *subpaths;
	List *leaves[2] = {NIL, NIL}; /* those that one process runs, and the parallel scans */
	int first_partial = INT_MAX;
	AppendPath *append;
	ListCell *cell;

	input->page_rows = input->other_rows = 0;
	input->reliance = (Reliance){0};
	input->meets_policy = false;
	if (IsA(path, AppendPath))
	{
		subpaths = ((AppendPath *) path)->subpaths;
		first_partial = ((AppendPath *) path)->first_partial_path;
	}
	else if (IsA(path, MergeAppendPath))
		subpaths = ((MergeAppendPath *) path)->subpaths;
	else
	{
		path = make_leaf(input, original);
		return input->page_rows > 0 ? path : NULL;
	}

	foreach (cell, subpaths)
	{
		List **list = &leaves[foreach_current_index(cell) >= first_partial];
		Path *leaf = make_leaf(input, lfirst(cell));

		if (leaf == NULL)
			return NULL;
		*list = lappend(*list, leaf);
	}
	if (input->page_rows == 0)
		return NULL;

	/* The executor finds an index by its table, which a branch with a policy may read too. */
	if (input->meets_policy)
		input->reliance = (Reliance){0};

	/* The Append belongs to the table, which keeps run-time pruning. */
	append = create_append_path(input->root, input->table, leaves[0], leaves[1], NIL, NULL,
								path->parallel_workers, path->parallel_aware, -1);
	append->path.pathtarget = input->columns;
	return &append->path;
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

/*
 * path.c
 *		The ExactBlockAgg path, and its plan.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/cost.h"
#include "optimizer/optimizer.h"
#include "optimizer/pathnode.h"
#include "optimizer/paths.h"
#include "optimizer/plancat.h"
#include "optimizer/tlist.h"
#include "utils/lsyscache.h"

#include "compat.h"
#include "planner/walk.h"
#include "scan/aggregator/finisher.h"
#include "scan/equality.h"
#include "scan/exec/exec.h"
#include "scan/plan/estimate.h"
#include "scan/plan/inputs.h"
#include "scan/plan/path.h"

/* Its custom_paths are the fact table's, and then one for each step. */
typedef struct BlockPath
{
	CustomPath custom;
	List *steps;
	List *outputs; /* the keys and the calls */
	List *operators;
	bool knows_equality; /* of every key */
	bool is_sorted;
	bool finishes;
	List *having; /* if it does */
	Reliance reliance;
	NodeWork work;
	Cost input_cost; /* until the rows are grouped */
	double input_rows;
	int growth; /* as the blueprint has it */
} BlockPath;

/* A scan that returns its rows as they are spares the executor a projection of each. */
static List *
list_fact_columns(PlannerInfo *root, const Path *path, Plan *scan)
{
	List *columns = path->pathtarget->exprs;
	bool needs_projection =
		!IsA(scan, SeqScan) && !IsA(scan, IndexScan) && !IsA(scan, BitmapHeapScan);
	List *physical;
	ListCell *cell;

	foreach (cell, columns)
		needs_projection |= !IsA(lfirst(cell), Var) || lfirst_node(Var, cell)->varattno <= 0;
	physical = needs_projection ? NIL : build_physical_tlist(root, path->parent);
	if (physical == NIL)
		return list_copy(columns);
	scan->targetlist = physical;
	return get_tlist_exprs(physical, true);
}

/* The dimension's keys are the inputs after so many. */
static JoinBlueprint *
plan_join(const JoinStep *step, List *inputs, int nearlier)
{
	JoinBlueprint *join = palloc(sizeof(JoinBlueprint));
	ListCell *cell;

	*join = (JoinBlueprint){step->join.type, NIL, refer_to_inputs(step->join.conditions, inputs),
							refer_to_inputs(step->join.filter, inputs)};
	foreach (cell, step->join.equalities)
	{
		OpExpr *equality = copyObject(lfirst(cell));
		Node *key = lsecond(equality->args);

		equality->args =
			list_make2(refer_to_inputs(linitial(equality->args), inputs),
					   makeVar(INDEX_VAR, (AttrNumber) (nearlier + foreach_current_index(cell) + 1),
							   exprType(key), exprTypmod(key), exprCollation(key), 0));
		join->equalities = lappend(join->equalities, equality);
	}
	return join;
}

static Plan *
plan_block_scan(PlannerInfo *root, RelOptInfo *rel, CustomPath *custom, List *tlist, List *clauses,
				List *children)
{
	const BlockPath *path = (const BlockPath *) custom;
	CustomScan *plan = makeNode(CustomScan);
	Blueprint blueprint = {
		.inputs = list_fact_columns(root, linitial(custom->custom_paths), linitial(children)),
		.operators = path->operators,
		.finishes = path->finishes,
		.is_sorted = path->is_sorted,
		.summarized_tables = path->reliance.tables,
		.summary_indexes = path->reliance.indexes,
		.expected_rows = (int) Min(path->input_rows, INT_MAX),
		.growth = path->growth,
	};
	ListCell *cell;

	foreach (cell, path->steps)
	{
		const JoinStep *step = lfirst(cell);
		const Path *dimension = list_nth(custom->custom_paths, foreach_current_index(cell) + 1);
		int nearlier = list_length(blueprint.inputs);

		blueprint.inputs = list_concat(blueprint.inputs, dimension->pathtarget->exprs);
		blueprint.joins = lappend(blueprint.joins, plan_join(step, blueprint.inputs, nearlier));
	}
	blueprint.outputs = refer_to_inputs(path->outputs, blueprint.inputs);

	blueprint_store(&blueprint, path->outputs, plan);
	outerPlan(plan) = linitial(children);
	plan->custom_plans = list_copy_tail(children, 1);
	plan->scan.plan.targetlist = tlist;
	plan->scan.plan.qual = path->having;
	plan->methods = &block_scan_methods;
	if (is_observed(root))
		plan_observer->planned(root);
	return &plan->scan.plan;
}

static const CustomPathMethods path_methods = {
	.CustomName = BLOCK_SCAN_NAME,
	.PlanCustomPath = plan_block_scan,
};

/* Those of a base relation are its plain columns, whatever its paths have become. */
static List *
available_columns(const RelOptInfo *rel, Path *path)
{
	return IS_JOIN_REL(rel) ? without_projection(path)->pathtarget->exprs : NIL;
}

static PathTarget *
make_target(PlannerInfo *root, List *exprs)
{
	PathTarget *target = create_empty_pathtarget();

	target->exprs = exprs;
	return set_pathtarget_cost_width(root, target);
}

/* All that the node evaluates: the dimensions' keys are left to their plans. */
static List *
list_evaluated(const JoinChain *chain, List *outputs)
{
	List *exprs = list_copy(outputs);
	ListCell *cell;

	foreach (cell, chain->steps)
	{
		const JoinBlueprint *join = &((const JoinStep *) lfirst(cell))->join;
		ListCell *equality;

		foreach (equality, join->equalities)
			exprs = lappend(exprs, linitial(lfirst_node(OpExpr, equality)->args));
		exprs = list_concat(list_concat(exprs, join->conditions), join->filter);
	}
	return exprs;
}

/* Each worker reads all of a dimension for itself. */
static Path *
make_dimension_path(PlannerInfo *root, const JoinStep *step, List *needed, bool is_partial)
{
	RelOptInfo *rel = step->dimension;
	Path *rows = is_partial ? get_cheapest_parallel_safe_total_inner(rel->pathlist)
							: rel->cheapest_total_path;
	List *exprs = NIL;
	ListCell *cell;

	if (rows == NULL)
		return NULL;
	foreach (cell, step->join.equalities)
		exprs = lappend(exprs, lsecond(lfirst_node(OpExpr, cell)->args));
	exprs = list_concat_unique(exprs, needed);
	return (Path *) create_projection_path(root, rel, rows, make_target(root, exprs));
}

static void
choose_operators(PlannerInfo *root, const PathTarget *target, BlockPath *path)
{
	ListCell *cell;

	path->knows_equality = true;
	foreach (cell, target->exprs)
	{
		Node *output = lfirst(cell);
		const SortGroupClause *key = get_sortgroupref_clause_noerr(
			get_pathtarget_sortgroupref(target, foreach_current_index(cell)), GROUP_CLAUSE(root));

		path->operators = lappend_oid(path->operators, key != NULL ? key->eqop : InvalidOid);
		path->knows_equality &=
			key == NULL || equality_of(key->eqop, getBaseType(exprType(output)),
									   exprCollation(output)) != EQUALITY_UNKNOWN;
	}
}

/* Returns false if a dimension has no path that would do. */
static bool
add_dimensions(PlannerInfo *root, const JoinChain *chain, List *evaluated, BlockPath *block)
{
	Path *path = &block->custom.path;
	double share = block->input_rows / clamp_row_est(chain->fact->rows);
	ListCell *cell;

	foreach (cell, chain->steps)
	{
		const JoinStep *step = lfirst(cell);
		Path *dimension = make_dimension_path(
			root, step,
			columns_needed(evaluated, step->dimension, step->dimension->reltarget->exprs),
			path->parallel_workers > 0);

		if (dimension == NULL)
			return false;
		block->custom.custom_paths = lappend(block->custom.custom_paths, dimension);
		block->input_rows = clamp_row_est(share * step->result->rows);
		block->input_cost +=
			dimension->total_cost + cost_of_step(root, dimension, &step->join,
												 share * step->outer->rows, block->input_rows);
		path->parallel_safe &= dimension->parallel_safe;
		ADD_DISABLED(path, dimension);
	}
	return true;
}

/* If all the groups fit together, it does not matter whether there are more, and smaller ones. */
static int
expected_growth(PlannerInfo *root, const BlockPath *block)
{
	double groups = fewest_groups(root, block->work.keys, block->input_rows, false);
	double growth = group_growth(root, &block->work, block->input_rows / groups);

	if (block->is_sorted || growth * groups <= (double) get_hash_memory_limit())
		return 1;
	return (int) Min(growth, INT_MAX);
}

static Path *
make_path(const Aggregation *aggregation, const JoinChain *chain, Path *original,
		  PathTarget *target, List *order)
{
	PlannerInfo *root = aggregation->root;
	List *evaluated = list_evaluated(chain, target->exprs);
	NodeInput input = {
		.aggregation = aggregation,
		.root = root,
		.table = chain->fact,
		.columns = make_target(
			root, columns_needed(evaluated, chain->fact, available_columns(chain->fact, original))),
		.outputs = (List *) without_placeholders((Node *) evaluated, NULL),
		.work = describe_work(root, target),
	};
	Path *child = (order != NIL ? make_ordered_input_path : make_input_path)(&input, original);
	BlockPath *block;
	Path *path;

	if (child == NULL)
		return NULL;
	block = (BlockPath *) newNode(sizeof(BlockPath), T_CustomPath);
	block->custom.custom_paths = list_make1(child);
	block->custom.methods = &path_methods;
	block->steps = chain->steps;
	block->is_sorted = order != NIL;
	block->outputs = target->exprs;
	block->reliance = input.reliance;
	block->work = input.work;
	block->input_cost = child->total_cost;
	block->input_rows = child->rows;
	choose_operators(root, target, block);

	path = &block->custom.path;
	path->pathtype = T_CustomScan;
	path->parent = fetch_upper_rel(root, UPPERREL_PARTIAL_GROUP_AGG, aggregation->input->relids);
	path->pathtarget = target;
	path->pathkeys = order;
	path->parallel_safe = child->parallel_safe && aggregation->output->consider_parallel;
	path->parallel_workers = child->parallel_workers;

	/* That gets it shared memory, for its workers' counts. */
	path->parallel_aware = path->parallel_workers > 0;
	ADD_DISABLED(path, child);
	if (!add_dimensions(root, chain, evaluated, block) ||
		(path->parallel_aware && !path->parallel_safe))
		return NULL;
	block->growth = block->work.growing != NIL ? expected_growth(root, block) : 0;
	cost_grouping(root, path, block->input_cost, block->input_rows, &block->work, false);
	return path;
}

Path *
make_block_path(const Aggregation *aggregation, const JoinChain *chain, Path *original,
				PathTarget *target)
{
	return make_path(aggregation, chain, original, target, NIL);
}

/* A pass may end only between groups, so the node must know which keys are equal. */
Path *
make_sorted_path(const Aggregation *aggregation, Path *sorted, PathTarget *target)
{
	Path *path = make_path(aggregation, &(JoinChain){aggregation->input, NIL}, sorted, target,
						   aggregation->root->group_pathkeys);

	return path != NULL && has_one_for_each_group(path) ? path : NULL;
}

/* The call as the query has it, which is what the plans above look for */
static Aggref *
whole_call(const Aggregation *aggregation, const Aggref *partial)
{
	List *exprs = list_make2(aggregation->output->reltarget->exprs, aggregation->extra->havingQual);
	ListCell *cell;

	foreach (cell,
			 pull_var_clause((Node *) exprs, PVC_INCLUDE_AGGREGATES | PVC_RECURSE_PLACEHOLDERS))
		if (IsA(lfirst(cell), Aggref) && lfirst_node(Aggref, cell)->aggno == partial->aggno)
			return lfirst(cell);
	elog(ERROR, "could not find aggregate %d in the query", partial->aggno);
}

Path *
make_finishing_path(const Aggregation *aggregation, const Path *partials)
{
	PlannerInfo *root = aggregation->root;
	BlockPath *block;
	Path *path;
	ListCell *cell;

	/* Only an Agg node makes a group of no rows, makes grouping sets, and evaluates GROUPING(). */
	if (!has_one_for_each_group(partials) || GROUP_CLAUSE(root) == NIL ||
		root->parse->groupingSets != NIL || calls_grouping(aggregation))
		return NULL;
	block = memcpy(palloc(sizeof(BlockPath)), partials, sizeof(BlockPath));
	block->outputs = list_copy(block->outputs);
	foreach (cell, block->outputs)
		if (IsA(lfirst(cell), Aggref))
		{
			if (!can_finish(lfirst(cell)))
				return NULL;
			lfirst(cell) = whole_call(aggregation, lfirst(cell));
		}
	block->finishes = true;
	block->having = cheapest_first(root, (List *) aggregation->extra->havingQual);

	path = &block->custom.path;
	path->parent = aggregation->output;
	path->pathtarget = aggregation->output->reltarget;
	cost_grouping(root, path, block->input_cost, block->input_rows, &block->work, true);
	cost_output(root, path, block->having);
	return path;
}

bool
is_block_path(const Path *path)
{
	return IsA(path, CustomPath) && ((const CustomPath *) path)->methods == &path_methods;
}

const Reliance *
reliance_of(const Path *path)
{
	const Reliance *found = is_block_path(path) ? &((const BlockPath *) path)->reliance : NULL;
	ListCell *cell;

	foreach (cell, path_inputs(path))
		found = found != NULL ? found : reliance_of(lfirst(cell));
	return found;
}

bool
has_one_for_each_group(const Path *path)
{
	return is_block_path(path) && ((const BlockPath *) path)->knows_equality;
}

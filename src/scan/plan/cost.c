/*
 * cost.c
 *		What an ExactBlockAgg path costs.
 */
#include "postgres.h"

#include <math.h>

#include "access/table.h"
#include "miscadmin.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/cost.h"
#include "optimizer/optimizer.h"
#include "optimizer/pathnode.h"
#include "optimizer/restrictinfo.h"
#include "parser/parsetree.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"

#include "aggregate/description.h"
#include "compat.h"
#include "planner/walk.h"
#include "scan/aggregator/by_function.h"
#include "scan/aggregator/calls.h"
#include "scan/exec/groups.h"
#include "scan/expr/evaluator.h"
#include "scan/plan/aggregation.h"
#include "scan/plan/cost.h"
#include "scan/plan/estimate.h"
#include "scan/plan/growth.h"
#include "scan/stage/dimension.h"
#include "scan/stage/filter.h"

/* Measured: work on a batch costs about a fifth of what the executor takes for it. */
#define BATCH_COST_FACTOR 0.2

/* Measured: in units of cpu_tuple_cost, to make, serialize, read back and combine one state */
#define PARTIAL_STATE_COST 2

/* Measured: in the same units, to make a group, and to set a row aside and read it back */
#define GROUP_COST 1
#define SPILLED_ROW_COST 2

/* Measured: in units of cpu_tuple_cost, to keep one row of a dimension */
#define DIMENSION_ROW_COST 1

/* Measured: in units of cpu_operator_cost, to put a plan's row in a batch, and each column of it */
#define FETCHED_ROW_COST 0.3
#define FETCHED_COLUMN_COST 0.2

/* Measured: in the same units, to try one clause of a join on a row */
#define PROBE_COST 0.5

/* Measured: in units of cpu_operator_cost, to call the executor for one expression of a row */
#define EXECUTOR_CALL_COST 1.5

/* At most this share of the cost of fetching a shard's rows remains if it aggregates them. */
#define SHARD_COST_FACTOR 0.5

static Cost
executor_cost(PlannerInfo *root, Expr *expr)
{
	QualCost cost;

	cost_qual_eval_node(&cost, (Node *) expr, root);
	return cost.per_tuple;
}

List *
executor_parts(PlannerInfo *root, Expr *expr)
{
	Expr *plain = (Expr *) without_placeholders((Node *) expr, NULL);
	List *parts = parts_by_row(plain);
	ListCell *cell;

	foreach (cell, parts_by_lookup(plain))
		if (defeats_lookup(root, lfirst(cell)))
			parts = lappend(parts, lfirst(cell));
	return parts;
}

/* An Agg node evaluates all its expressions in one call, where we make one for each part. */
static Cost
batch_cost(PlannerInfo *root, Expr *expr)
{
	Cost cost = executor_cost(root, expr) * BATCH_COST_FACTOR;
	ListCell *cell;

	foreach (cell, executor_parts(root, expr))
		cost += executor_cost(root, lfirst(cell)) * (1 - BATCH_COST_FACTOR) +
				EXECUTOR_CALL_COST * cpu_operator_cost;
	return cost;
}

static int
compare_costs(const ListCell *a, const ListCell *b)
{
	const Cost *first = lfirst(a);
	const Cost *second = lfirst(b);

	/* Equal ones keep their order. */
	return *first != *second ? (*first > *second) - (*first < *second)
							 : (first > second) - (first < second);
}

List *
cheapest_first(PlannerInfo *root, List *conditions)
{
	Cost *costs = palloc(list_length(conditions) * sizeof(Cost));
	List *sorted = NIL;
	ListCell *cell;

	foreach (cell, conditions)
	{
		costs[foreach_current_index(cell)] = executor_cost(root, lfirst(cell));
		sorted = lappend(sorted, &costs[foreach_current_index(cell)]);
	}
	list_sort(sorted, compare_costs);
	foreach (cell, sorted)
		lfirst(cell) = list_nth(conditions, (int) ((Cost *) lfirst(cell) - costs));
	return sorted;
}

/* What we save on each row that a scan finds on its pages */
static Cost
scan_saving(PlannerInfo *root, const RelOptInfo *rel)
{
	List *conditions = cheapest_first(root, extract_actual_clauses(rel->baserestrictinfo, false));
	List *on_batches = conditions_on_batches(conditions);
	Cost saving = cpu_tuple_cost * (1 - BATCH_COST_FACTOR);
	ListCell *cell;

	foreach (cell, on_batches)
		saving += executor_cost(root, lfirst(cell)) - batch_cost(root, lfirst(cell));
	return list_length(on_batches) < list_length(conditions) ? saving - cpu_tuple_cost / 2 : saving;
}

static void
add_call_work(PlannerInfo *root, const Aggref *call, NodeWork *work)
{
	ListCell *cell;

	if (call->aggfilter != NULL)
		work->batch_row += batch_cost(root, call->aggfilter);
	foreach (cell, call->args)
		work->batch_row += batch_cost(root, lfirst_node(TargetEntry, cell)->expr);
}

static int
width_of(const Node *expr)
{
	return get_typavgwidth(exprType(expr), exprTypmod(expr));
}

static double
call_growth(PlannerInfo *root, const Aggref *call, double rows)
{
	Oid transition = exact_transition_function(call->aggfnoid);

	return OidIsValid(transition) ? grown_size(root, transition, call->args, rows) : 0;
}

double
group_growth(PlannerInfo *root, const NodeWork *work, double rows)
{
	double size = 0;
	ListCell *cell;

	foreach (cell, work->growing)
		size += call_growth(root, lfirst(cell), rows);
	return size;
}

NodeWork
describe_work(PlannerInfo *root, const PathTarget *target)
{
	NodeWork work = {0};
	Bitmapset *states = NULL;
	Size state_size = 0;
	int nsteps;
	ListCell *cell;

	foreach (cell, target->exprs)
	{
		Aggref *call = lfirst(cell);
		Aggregator aggregator;

		if (!IsA(call, Aggref))
		{
			work.keys = lappend(work.keys, without_placeholders(lfirst(cell), NULL));
			work.batch_row += batch_cost(root, lfirst(cell));
			work.width += width_of(lfirst(cell));
			if (!get_typbyval(exprType(lfirst(cell))))
				state_size += MAXALIGN(width_of(lfirst(cell)));
		}
		else if (!bms_is_member(call->aggtransno, states) && describe_call(call, &aggregator))
		{
			states = bms_add_member(states, call->aggtransno);
			state_size += MAXALIGN(aggregator.state_size);
			add_call_work(root, call, &work);
			if (call_growth(root, call, 1) > 0)
				work.growing = lappend(work.growing, call);
			if (aggregator.methods == &internal_methods || aggregator.methods == &fold_methods)
				work.batch_row += cpu_operator_cost * (1 - BATCH_COST_FACTOR);
		}
	}

	foreach (cell, distinct_columns(
					   (Expr *) without_placeholders((Node *) calls_among(target->exprs), NULL)))
		work.width += width_of(lfirst(cell));
	work.nstates = bms_num_members(states);
	work.group_size = group_footprint(list_length(work.keys), state_size);
	nsteps = work.nstates + list_length(work.keys);
	work.batch_row += nsteps * cpu_operator_cost * BATCH_COST_FACTOR;
	return work;
}

double
parallel_divisor(int workers)
{
	double leader = parallel_leader_participation ? Max(1 - 0.3 * workers, 0) : 0;

	return workers > 0 ? workers + leader : 1;
}

/* A bitmap's pages are taken to have only the rows that it returns. */
Cost
cost_of_taking_pages(PlannerInfo *root, const Path *scan)
{
	const RelOptInfo *rel = scan->parent;
	Cost start =
		IS_OTHER_REL(rel) && rel->tuples > 0 ? PARTITION_OVERHEAD_ROWS * cpu_tuple_cost : 0;

	if (IsA(scan, BitmapHeapPath))
		return start - cpu_tuple_cost * (1 - BATCH_COST_FACTOR) * scan->rows;
	return start - scan_saving(root, rel) * rel->tuples / parallel_divisor(scan->parallel_workers);
}

Cost
cost_of_fetching(double nrows, int ncolumns)
{
	return nrows * cpu_operator_cost * (FETCHED_ROW_COST + ncolumns * FETCHED_COLUMN_COST);
}

Cost
cost_as_fact_table(PlannerInfo *root, Path *path)
{
	Cost cost;
	ListCell *cell;

	if (path == NULL || path->parent->fdwroutine != NULL)
		return INFINITY;
	path = without_projection(path);
	if (path->pathtype == T_SeqScan)
		return path->total_cost + cost_of_taking_pages(root, path);
	if (!IS_SIMPLE_REL(path->parent) || path_inputs(path) == NIL)
		return cost_if_cached(path) +
			   cost_of_fetching(path->rows, list_length(path->pathtarget->exprs));
	cost = 0;
	foreach (cell, path_inputs(path))
		cost += cost_as_fact_table(root, lfirst(cell));
	return cost;
}

bool
dimension_fits(const RelOptInfo *rel)
{
	int ncolumns = list_length(rel->reltarget->exprs);
	double by_reference = Max(rel->reltarget->width - ncolumns * (int) sizeof(Datum) / 2, 0);

	return rel->rows * ((double) dimension_footprint(ncolumns) + by_reference) <=
		   (double) get_hash_memory_limit();
}

Cost
cost_of_join(const Path *dimension, int nclauses, double outer_rows, double rows)
{
	return dimension->rows * DIMENSION_ROW_COST * cpu_tuple_cost +
		   outer_rows * nclauses * PROBE_COST * cpu_operator_cost +
		   rows * BATCH_COST_FACTOR * cpu_tuple_cost;
}

Cost
cost_of_step(PlannerInfo *root, const Path *dimension, const JoinBlueprint *join, double outer_rows,
			 double rows)
{
	Cost cost = cost_of_join(dimension, list_length(join->equalities), outer_rows, rows);
	ListCell *cell;

	foreach (cell, join->equalities)
		cost += outer_rows * batch_cost(root, linitial(lfirst_node(OpExpr, cell)->args));
	foreach (cell, list_concat_copy(join->conditions, join->filter))
		cost += Max(outer_rows, rows) * batch_cost(root, lfirst(cell));
	return cost;
}

void
cost_grouping(PlannerInfo *root, Path *path, Cost input_cost, double input_rows,
			  const NodeWork *work, bool finishes)
{
	Cost per_group = finishes ? work->nstates * cpu_operator_cost
							  : work->nstates * PARTIAL_STATE_COST * cpu_tuple_cost;
	double spilled_share = 0;
	double group_size;

	path->rows = estimate_groups(root, work->keys, input_rows, finishes ? HOPEFULLY : CAUTIOUSLY);
	group_size = (double) work->group_size + group_growth(root, work, input_rows / path->rows);
	if (path->pathkeys == NIL)
		spilled_share =
			Max(1 - Max((double) get_hash_memory_limit() / group_size, 1) / path->rows, 0);
	path->startup_cost =
		input_cost + input_rows * work->batch_row +
		(path->pathkeys == NIL ? path->rows - 1 : 0) * GROUP_COST * cpu_tuple_cost +
		input_rows * spilled_share *
			(SPILLED_ROW_COST * cpu_tuple_cost + 2 * seq_page_cost * work->width / BLCKSZ);
	path->total_cost = path->startup_cost + (path->rows - 1) * (cpu_tuple_cost + per_group);
}

void
cost_output(PlannerInfo *root, Path *path, List *having)
{
	QualCost cost;

	cost_qual_eval(&cost, having, root);
	cost.startup += path->pathtarget->cost.startup;
	cost.per_tuple += path->pathtarget->cost.per_tuple;
	path->startup_cost += cost.startup;
	path->total_cost += cost.startup + path->rows * cost.per_tuple;
}

bool
was_analyzed(PlannerInfo *root, const RelOptInfo *rel)
{
	Relation relation = table_open(planner_rt_fetch(rel->relid, root)->relid, NoLock);
	bool found = relation->rd_rel->reltuples >= 0;

	table_close(relation, NoLock);
	return found;
}

/*
 * postgres_fdw knows nothing of the shard's block scan, and takes a key that is an expression
 * to be as varied as its columns.  Autovacuum never analyzes a foreign table, which is then taken
 * to have a few hundred rows.  Partials must win there, as the rows may well be millions.
 */
void
cost_shard_path(PlannerInfo *root, Path *partials, const Path *rows)
{
	List *calls = calls_among(partials->pathtarget->exprs);
	List *keys = list_difference_ptr(partials->pathtarget->exprs, calls);

	partials->rows =
		was_analyzed(root, rows->parent) ? estimate_groups(root, keys, rows->rows, HOPEFULLY) : 1;
	partials->startup_cost = rows->total_cost * SHARD_COST_FACTOR;
	partials->total_cost =
		partials->startup_cost +
		partials->rows * cpu_tuple_cost * (1 + PARTIAL_STATE_COST * list_length(calls));
}

/*
 * cost.c
 *		What an ExactBlockAgg path costs.
 */
#include "postgres.h"

#include "access/table.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/cost.h"
#include "optimizer/optimizer.h"
#include "optimizer/pathnode.h"
#include "parser/parsetree.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"

#include "compat.h"
#include "planner/walk.h"
#include "scan/aggregator/calls.h"
#include "scan/exec/groups.h"
#include "scan/plan/aggregation.h"
#include "scan/plan/cost.h"
#include "scan/plan/estimate.h"
#include "summary/slot.h"

/* Measured: work on a batch costs about a fifth of what the executor takes for it. */
#define BATCH_COST_FACTOR 0.2

/* Measured: in units of cpu_tuple_cost, to make, serialize, read back and combine one state */
#define PARTIAL_STATE_COST 2

/* Measured: in units of cpu_operator_cost, to set one value of a row aside and read it back */
#define SPILLED_VALUE_COST 2

/* Measured: starting on a partition costs what the executor does for this many rows. */
#define PARTITION_OVERHEAD_ROWS 8

/* Measured: in units of cpu_operator_cost, to call the executor for one expression of a row */
#define EXECUTOR_CALL_COST 1.5

/* Measured: in units of cpu_operator_cost, to look up a range, a page of it, and to merge a state
 */
#define RANGE_COST 30
#define RANGE_PAGE_COST 2
#define RANGE_STATE_COST 40

/* Measured: in the same units, to plan with a table's summary index, sample it and start on it */
#define SUMMARY_START_COST 6000

/* So that looking for summaries is no great loss if it finds none, a plan must cost more starts. */
#define FEWEST_STARTS 4

/* At most this share of a plan's cost goes into looking for a better one among the ranges. */
#define SAMPLING_SHARE 0.03

/* Measured: in units of cpu_tuple_cost, to get one row through an index, apart from its page */
#define INDEXED_ROW_COST 3

/* Measured: a page that an index leads to costs this share of the planner's price, if cached. */
#define CACHED_PAGE_SHARE 0.25

/* At most this share of the cost of fetching a shard's rows remains if it aggregates them. */
#define SHARD_COST_FACTOR 0.5

static Cost
executor_cost(PlannerInfo *root, Expr *expr)
{
	QualCost cost;

	cost_qual_eval_node(&cost, (Node *) expr, root);
	return cost.per_tuple;
}

static bool
has_batch_form(Expr *expr)
{
	return batch_expr_translate((Expr *) without_placeholders((Node *) expr, NULL)) != NULL;
}

static Cost
condition_cost(PlannerInfo *root, Expr *condition)
{
	return executor_cost(root, condition) * (has_batch_form(condition) ? BATCH_COST_FACTOR : 1);
}

/* What we save on each row of the table, against the sequential scan that is our child */
static Cost
scan_saving(PlannerInfo *root, RelOptInfo *rel)
{
	Cost saving = cpu_tuple_cost * (1 - BATCH_COST_FACTOR);
	bool needs_executor = false;
	ListCell *cell;

	foreach (cell, rel->baserestrictinfo)
	{
		RestrictInfo *condition = lfirst_node(RestrictInfo, cell);

		if (condition->pseudoconstant)
			continue;
		saving += executor_cost(root, condition->clause) - condition_cost(root, condition->clause);
		needs_executor |= !has_batch_form(condition->clause);
	}
	return needs_executor ? saving - cpu_tuple_cost / 2 : saving;
}

/* An Agg node evaluates all its expressions in one call, where we make one for each. */
static void
add_step_work(PlannerInfo *root, Expr *expr, NodeWork *work)
{
	Cost cost = executor_cost(root, expr);
	Cost call = EXECUTOR_CALL_COST * cpu_operator_cost;

	work->executor_row += cost + call;
	work->batch_row += has_batch_form(expr) ? cost * BATCH_COST_FACTOR : cost + call;
}

static void
add_call_work(PlannerInfo *root, const Aggref *call, NodeWork *work)
{
	ListCell *cell;

	if (call->aggfilter != NULL)
		add_step_work(root, call->aggfilter, work);
	foreach (cell, call->args)
		add_step_work(root, lfirst_node(TargetEntry, cell)->expr, work);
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
			add_step_work(root, lfirst(cell), &work);
			if (!get_typbyval(exprType(lfirst(cell))))
				state_size +=
					MAXALIGN(get_typavgwidth(exprType(lfirst(cell)), exprTypmod(lfirst(cell))));
		}
		else if (!bms_is_member(call->aggtransno, states) && describe_call(call, &aggregator))
		{
			states = bms_add_member(states, call->aggtransno);
			state_size += MAXALIGN(aggregator.state_size);
			add_call_work(root, call, &work);
		}
	}

	work.nstates = bms_num_members(states);
	work.group_size = group_footprint(list_length(work.keys), state_size);
	nsteps = work.nstates + list_length(work.keys);
	work.executor_row += nsteps * cpu_operator_cost;
	work.batch_row += nsteps * cpu_operator_cost * BATCH_COST_FACTOR;
	return work;
}

/* Among how many the planner takes a parallel scan's rows to be divided */
static double
parallel_divisor(int workers)
{
	double leader = parallel_leader_participation ? Max(1 - 0.3 * workers, 0) : 0;

	return workers > 0 ? workers + leader : 1;
}

/* Core's cost includes computing the keys.  We take that off, as the node's own cost has it. */
void
cost_page_reading(PlannerInfo *root, Path *scan, const NodeWork *work)
{
	RelOptInfo *rel = scan->parent;

	if (IS_OTHER_REL(rel) && rel->tuples > 0)
		scan->total_cost += PARTITION_OVERHEAD_ROWS * work->executor_row;
	scan->total_cost -=
		rel->reltarget->cost.per_tuple * scan->rows +
		scan_saving(root, rel) * rel->tuples / parallel_divisor(scan->parallel_workers);
}

static Cost
cost_of_ranges(double nranges, double npages)
{
	return cpu_operator_cost * (nranges * RANGE_COST + npages * RANGE_PAGE_COST);
}

/* The path's rows become what the node must still work on: rows that are read, and summaries. */
void
cost_summaries(Path *scan, const Coverage *coverage, const NodeWork *work, Reliance *reliance)
{
	double divisor = parallel_divisor(scan->parallel_workers);
	double nranges = coverage->nranges / divisor;
	Cost reading = scan->total_cost - scan->startup_cost;
	PageShares shares = coverage->shares;

	reliance->pages += scan->parent->pages;
	reliance->pages_read += scan->parent->pages * shares.read;
	reliance->cost_of_all_pages += reading + work->batch_row * scan->rows;

	scan->total_cost =
		scan->startup_cost + reading * shares.read +
		cost_of_ranges(nranges, scan->parent->pages / divisor) +
		cpu_operator_cost *
			(SUMMARY_START_COST + nranges * shares.merged * work->nstates * RANGE_STATE_COST);
	if (shares.merged > 0)
		scan->rows = clamp_row_est(scan->rows * shares.read / (shares.read + shares.merged) +
								   nranges * shares.merged);
}

/* Only the inner side of a nested loop has parameters, and its cost is that of one loop. */
static Cost
cost_of_index_reads(const Path *path)
{
	Cost cost = 0;
	ListCell *cell;

	if ((IsA(path, IndexPath) || IsA(path, BitmapHeapPath)) && path->param_info == NULL)
		return Max(path->total_cost - path->rows * INDEXED_ROW_COST * cpu_tuple_cost, 0);
	foreach (cell, path_inputs(path))
		cost += cost_of_index_reads(lfirst(cell));
	return cost;
}

Cost
cost_if_cached(const Path *path)
{
	return path->total_cost -
		   Min(cost_of_index_reads(path), path->total_cost) * (1 - CACHED_PAGE_SHARE);
}

bool
summaries_could_beat(Cost cost, double npages)
{
	return cost >
		   FEWEST_STARTS * SUMMARY_START_COST * cpu_operator_cost + cost_of_ranges(0, npages);
}

double
affordable_samples(Cost cost)
{
	if (!summaries_could_beat(cost, 0))
		return 0;
	return cost * SAMPLING_SHARE / cost_of_ranges(1, DEFAULT_PAGES_PER_RANGE);
}

double
affordable_pages(const Reliance *reliance, Cost slack)
{
	return reliance->pages_read + slack * reliance->pages / reliance->cost_of_all_pages;
}

bool
pages_are_cheaper(const Path *pages, const Path *other, const NodeWork *work)
{
	Path with_rows = *other;

	with_rows.total_cost += (work->executor_row - work->batch_row) * other->rows;
	return compare_path_costs((Path *) pages, &with_rows, TOTAL_COST) < 0;
}

void
cost_block_path(PlannerInfo *root, Path *path, const Path *child, const NodeWork *work,
				double page_share)
{
	Cost per_row = page_share * work->batch_row + (1 - page_share) * work->executor_row;

	path->rows = work->keys != NIL ? estimate_groups(root, work->keys, child->rows) : 1;
	if (path->rows * (double) work->group_size > (double) get_hash_memory_limit())
		per_row +=
			SPILLED_VALUE_COST * cpu_operator_cost * (work->nstates + list_length(work->keys));
	path->startup_cost = child->total_cost + per_row * child->rows;
	path->total_cost = path->startup_cost +
					   (path->rows - 1) * cpu_tuple_cost * (1 + PARTIAL_STATE_COST * work->nstates);
	INHERIT_DISABLED(path, child);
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
	List *calls = calls_of(partials->pathtarget);
	List *keys = list_difference_ptr(partials->pathtarget->exprs, calls);

	partials->rows = was_analyzed(root, rows->parent) ? estimate_groups(root, keys, rows->rows) : 1;
	partials->startup_cost = rows->total_cost * SHARD_COST_FACTOR;
	partials->total_cost =
		partials->startup_cost +
		partials->rows * cpu_tuple_cost * (1 + PARTIAL_STATE_COST * list_length(calls));
}

/*
 * cost.h
 *		What an ExactBlockAgg path costs.
 */
#ifndef TREDUCE_COST_H
#define TREDUCE_COST_H

#include "scan/exec/blueprint.h"
#include "scan/plan/rival.h"

/* What the keys and the calls of a partial target take */
typedef struct NodeWork
{
	List *keys;
	int nstates;
	Size group_size;
	List *growing;	/* the calls whose states add to that; see growth.h */
	int width;		/* of a spilled row */
	Cost batch_row; /* for one row */
} NodeWork;

extern NodeWork describe_work(PlannerInfo *root, const PathTarget *target);

/* The parts of an expression that the node is expected to evaluate row by row */
extern List *executor_parts(PlannerInfo *root, Expr *expr);

/* Among how many the planner takes a parallel scan's rows to be divided */
extern double parallel_divisor(int workers);

/* What these two ways to batches add to the cost of a scan.  The first is mostly negative. */
extern Cost cost_of_taking_pages(PlannerInfo *root, const Path *scan);
extern Cost cost_of_fetching(double nrows, int ncolumns);

/* Roughly, for the rows of any path in batches, if they are cached.  The path may be NULL. */
extern Cost cost_as_fact_table(PlannerInfo *root, Path *path);

/* Whether a relation's rows are expected to fit the memory of a join */
extern bool dimension_fits(const RelOptInfo *rel);

/*
 * Apart from the dimension's plan: roughly, by the number of clauses, or by the clauses
 * themselves
 */
extern Cost cost_of_join(const Path *dimension, int nclauses, double outer_rows, double rows);
extern Cost cost_of_step(PlannerInfo *root, const Path *dimension, const JoinBlueprint *join,
						 double outer_rows, double rows);

/* In the order in which the executor would test them */
extern List *cheapest_first(PlannerInfo *root, List *conditions);

/* What the growing states of one group come to, with so many rows */
extern double group_growth(PlannerInfo *root, const NodeWork *work, double rows);

/* Sets the rows and the costs of the node, from those of its rows before they are grouped. */
extern void cost_grouping(PlannerInfo *root, Path *path, Cost input_cost, double input_rows,
						  const NodeWork *work, bool finishes);

/* Adds HAVING and the target. */
extern void cost_output(PlannerInfo *root, Path *path, List *having);

/* Autovacuum never analyzes a foreign table, so the planner may know nothing of its size. */
extern bool was_analyzed(PlannerInfo *root, const RelOptInfo *rel);

/* Makes the cost of a shard's partials comparable with that of its rows. */
extern void cost_shard_path(PlannerInfo *root, Path *partials, const Path *rows);

#endif

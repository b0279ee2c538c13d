/*
 * input.h
 *		The scans that an ExactBlockAgg path reads.
 */
#ifndef TREDUCE_INPUT_H
#define TREDUCE_INPUT_H

#include "scan/plan/aggregation.h"
#include "scan/plan/cost.h"

typedef struct NodeInput
{
	const Aggregation *aggregation;
	PlannerInfo *root;
	RelOptInfo *table;
	PathTarget *columns; /* of the table, that the keys and the calls need */
	List *outputs;		 /* those keys and calls */
	NodeWork work;
	bool is_below_join;

	/* Of the latest make_input_path(), over all workers: the rows from pages, and the rest */
	double page_rows;
	double other_rows;

	/* Also of that */
	Reliance reliance;
	bool meets_policy; /* of row-level security, in a subquery */
} NodeInput;

/* A table's target in terms of one of its partitions, or of itself */
extern PathTarget *target_for_member(PlannerInfo *root, PathTarget *target, RelOptInfo *member,
									 RelOptInfo *table);

/* The table's cheapest path that has no Gather, or NULL */
extern Path *cheapest_serial_path(const RelOptInfo *table);

/* A path for the rows of the original one, to go under the node; NULL if it would read no pages */
extern Path *make_input_path(NodeInput *input, Path *original);

/* Whether each table that a path reads has one page at most, whatever its statistics say */
extern bool reads_single_pages(PlannerInfo *root, Path *path);

#endif

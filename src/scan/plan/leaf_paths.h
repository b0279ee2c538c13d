/*
 * leaf_paths.h
 *		The scans of the fact table that an ExactBlockAgg path reads.
 */
#ifndef TREDUCE_LEAF_PATHS_H
#define TREDUCE_LEAF_PATHS_H

#include "scan/plan/aggregation.h"
#include "scan/plan/summary_cost.h"

typedef struct NodeInput
{
	const Aggregation *aggregation;
	PlannerInfo *root;
	RelOptInfo *table;	 /* or any other relation */
	PathTarget *columns; /* of the table, that the node needs */
	List *outputs;		 /* as for range_query_create() */
	NodeWork work;

	/* Of the latest make_input_path() */
	Reliance reliance;
	bool meets_policy; /* of row-level security, in a subquery */
} NodeInput;

/* A table's target in terms of one of its partitions, or of itself */
extern PathTarget *target_for_member(PlannerInfo *root, PathTarget *target, RelOptInfo *member,
									 RelOptInfo *table);

/* The table's cheapest path that has no Gather, or NULL */
extern Path *cheapest_serial_path(const RelOptInfo *table);

/*
 * A path for the rows of the original one, to go under the node; NULL if there can be none.  Its
 * cost is that of having them in batches.
 */
extern Path *make_input_path(NodeInput *input, Path *original);

/* The same, but with the rows in the original order */
extern Path *make_ordered_input_path(NodeInput *input, Path *original);

/* Whether each table that a path reads has one page at most, whatever its statistics say */
extern bool reads_single_pages(PlannerInfo *root, Path *path);

#endif

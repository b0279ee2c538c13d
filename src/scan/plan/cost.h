/*
 * cost.h
 *		What an ExactBlockAgg path costs.
 */
#ifndef TREDUCE_COST_H
#define TREDUCE_COST_H

#include "scan/plan/coverage.h"

/* What the keys and the calls of a partial target take */
typedef struct NodeWork
{
	List *keys;
	int nstates;
	Size group_size;
	Cost batch_row;	   /* for a row that comes from pages */
	Cost executor_row; /* for a row that another scan returns */
} NodeWork;

extern NodeWork describe_work(PlannerInfo *root, const PathTarget *target);

/* Turns the cost of a sequential scan into that of our reading its pages. */
extern void cost_page_reading(PlannerInfo *root, Path *scan, const NodeWork *work);
extern void cost_summaries(Path *scan, const Coverage *coverage, const NodeWork *work);
extern bool pages_are_cheaper(const Path *pages, const Path *other, const NodeWork *work);

/* page_share is the fraction of the child's rows that come from pages. */
extern void cost_block_path(PlannerInfo *root, Path *path, const Path *child, const NodeWork *work,
							double page_share);

/* Makes the cost of a shard's partials comparable with that of its rows. */
extern void cost_shard_path(PlannerInfo *root, Path *partials, const Path *rows);

#endif

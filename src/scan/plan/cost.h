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

/* What a path expects of its summary indexes */
typedef struct Reliance
{
	List *tables;  /* the OIDs of those that are read through one */
	List *indexes; /* and of that index, for each */
	bool merges;   /* some of the summaries */

	/* Of those tables together, if the path counts on the summaries */
	double pages;
	double pages_read;
	Cost cost_of_all_pages;
} Reliance;

extern NodeWork describe_work(PlannerInfo *root, const PathTarget *target);

/* Turns the cost of a sequential scan into that of our reading its pages. */
extern void cost_page_reading(PlannerInfo *root, Path *scan, const NodeWork *work);
extern bool pages_are_cheaper(const Path *pages, const Path *other, const NodeWork *work);

/* Takes off what the summaries spare that scan, and adds to the reliance what that rests on. */
extern void cost_summaries(Path *scan, const Coverage *coverage, const NodeWork *work,
						   Reliance *reliance);

/* What a path costs at best.  A plan that displaces it must beat even that. */
extern Cost cost_if_cached(const Path *path);

/* Whether it is worth looking for summaries of so many pages, in place of a plan of this cost */
extern bool summaries_could_beat(Cost cost, double npages);

/* How many ranges may be tried, without adding much to a plan of this cost */
extern double affordable_samples(Cost cost);

/* How many pages a path may read in all, until it costs so much more than it was meant to */
extern double affordable_pages(const Reliance *reliance, Cost slack);

/* page_share is the fraction of the child's rows that come from pages. */
extern void cost_block_path(PlannerInfo *root, Path *path, const Path *child, const NodeWork *work,
							double page_share);

/* Autovacuum never analyzes a foreign table, so the planner may know nothing of its size. */
extern bool was_analyzed(PlannerInfo *root, const RelOptInfo *rel);

/* Makes the cost of a shard's partials comparable with that of its rows. */
extern void cost_shard_path(PlannerInfo *root, Path *partials, const Path *rows);

#endif

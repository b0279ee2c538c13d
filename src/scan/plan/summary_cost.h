/*
 * summary_cost.h
 *		What reading a table through a summary index costs, and what looking for one may.
 */
#ifndef TREDUCE_SUMMARY_COST_H
#define TREDUCE_SUMMARY_COST_H

#include "scan/plan/cost.h"
#include "scan/plan/coverage.h"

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

/* Takes off what the summaries spare that scan, and adds to the reliance what that rests on. */
extern void cost_summaries(Path *scan, const Coverage *coverage, const NodeWork *work,
						   Reliance *reliance);

/* Whether it is worth looking for summaries of so many pages, in place of a plan of this cost */
extern bool summaries_could_beat(Cost cost, double npages);

/* How many ranges may be tried, without adding much to a plan of this cost */
extern double affordable_samples(Cost cost);

/* How many pages a path may read in all, until it costs so much more than it was meant to */
extern double affordable_pages(const Reliance *reliance, Cost slack);

#endif

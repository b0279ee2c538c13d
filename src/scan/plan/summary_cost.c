/*
 * summary_cost.c
 *		What reading a table through a summary index costs, and what looking for one may.
 */
#include "postgres.h"

#include "optimizer/optimizer.h"

#include "scan/plan/summary_cost.h"
#include "summary/slot.h"

/*
 * Measured: in units of cpu_operator_cost, to look up a range, a page of it and a group of it, and
 * to merge a state
 */
#define RANGE_COST 30
#define RANGE_PAGE_COST 2
#define RANGE_GROUP_COST 8
#define RANGE_STATE_COST 20

/* Measured: in the same units, to plan with a table's summary index, sample it and start on it */
#define SUMMARY_START_COST 6000

/* So that looking for summaries is no great loss if it finds none, a plan must cost more starts. */
#define FEWEST_STARTS 4

/* At most this share of a plan's cost goes into looking for a better one among the ranges. */
#define SAMPLING_SHARE 0.03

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

	scan->total_cost = scan->startup_cost + reading * shares.read +
					   cost_of_ranges(nranges, scan->parent->pages / divisor) +
					   cpu_operator_cost *
						   (SUMMARY_START_COST + nranges * shares.groups_judged * RANGE_GROUP_COST +
							nranges * shares.summaries_merged * work->nstates * RANGE_STATE_COST);
	if (shares.merged > 0)
		scan->rows = clamp_row_est(scan->rows * shares.read / (shares.read + shares.merged) +
								   nranges * shares.summaries_merged);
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

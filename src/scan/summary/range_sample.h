/*
 * range_sample.h
 *		What a summary index would spare a query, by trying it on some of the ranges.
 *
 * No statistic tells which summaries are stale, or how many ranges a key splits.
 */
#ifndef TREDUCE_RANGE_SAMPLE_H
#define TREDUCE_RANGE_SAMPLE_H

#include "scan/summary/range_query.h"

/* Fractions of a table's pages; the rest are skipped. */
typedef struct PageShares
{
	double merged;
	double read;

	/* Among those that are read */
	double stale;
	double undivided; /* their ranges had too many groups to keep */

	/* For each range, on average */
	double groups_judged;
	double summaries_merged;

	bool is_hopeless; /* many summaries were up to date, and none was of use */
} PageShares;

/* Spreads the samples evenly over the first npages. */
extern PageShares sample_ranges(RangeQuery *query, BlockNumber npages, double nsamples);

#endif

/*
 * coverage.h
 *		Chooses a table's summary index, by trying the query on some of its ranges.
 */
#ifndef TREDUCE_COVERAGE_H
#define TREDUCE_COVERAGE_H

#include "nodes/pathnodes.h"

#include "scan/summary/range_sample.h"

typedef struct Coverage
{
	Oid index; /* InvalidOid if none could be of any use */
	bool can_merge;
	double nranges;
	PageShares shares;
} Coverage;

/* The size of the query's smallest table with a summary index that may be used; 0 if none has */
extern BlockNumber least_summarized_pages(const PlannerInfo *root);

/*
 * outputs are the node's keys and calls, as expressions over this heap.  nsamples is how many
 * ranges of all its tables the query can afford to try; with none, every page is taken to be read.
 */
extern Coverage estimate_coverage(PlannerInfo *root, const RelOptInfo *rel, List *outputs,
								  double nsamples);

#endif

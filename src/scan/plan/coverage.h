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
	List *outputs; /* that it was estimated for */
} Coverage;

/* The tables of a query share at most so many samples, by their sizes. */
#define MOST_SAMPLES 64

extern bool summaries_are_allowed(const PlannerInfo *root);

/* False for an index of another kind, and for one whose table is too small */
extern bool is_worth_opening(const IndexOptInfo *index);

/* Those of a heap, as range_query_create() takes them */
extern List *conditions_of(const RelOptInfo *rel);

/* The size of the query's smallest table with a summary index that may be used; 0 if none has */
extern BlockNumber least_summarized_pages(const PlannerInfo *root);

/*
 * outputs are the node's keys and calls, as expressions over this heap.  nsamples is how many
 * ranges of all its tables the query can afford to try; with none, every page is taken to be read.
 */
extern Coverage estimate_coverage(PlannerInfo *root, const RelOptInfo *rel, List *outputs,
								  double nsamples);

/* The same through one index, and for any conditions */
extern Coverage try_index(PlannerInfo *root, const RelOptInfo *rel, Oid oid, List *conditions,
						  List *outputs, double nsamples);

#endif

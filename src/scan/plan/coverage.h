/*
 * coverage.h
 *		Chooses a table's summary index, by trying the query on some of its ranges.
 */
#ifndef TREDUCE_COVERAGE_H
#define TREDUCE_COVERAGE_H

#include "nodes/pathnodes.h"

typedef struct Coverage
{
	Oid index; /* InvalidOid if none could be of any use */
	bool can_merge;
	double nranges;

	/* Fractions of the table's pages; the rest are skipped. */
	double merged;
	double read;
} Coverage;

/* Whether any table of the query has a summary index that may be used */
extern bool may_use_summaries(const PlannerInfo *root);

/* outputs are the node's keys and calls, as expressions over this heap. */
extern Coverage estimate_coverage(PlannerInfo *root, const RelOptInfo *rel, List *outputs);

#endif

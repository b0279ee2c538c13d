/*
 * range_query.h
 *		What an aggregation can do with the summary of a range, in place of reading it.
 */
#ifndef TREDUCE_RANGE_QUERY_H
#define TREDUCE_RANGE_QUERY_H

#include "scan/aggregator/summarized.h"
#include "scan/summary/conditions.h"
#include "scan/summary/constancy.h"

typedef enum RangeUse
{
	RANGE_READ,
	RANGE_SKIP,
	RANGE_MERGE
} RangeUse;

typedef struct RangeCall
{
	SummaryPart needs;
	int column;		   /* in the index; -1 if the call counts rows */
	RangeTest *filter; /* true for all rows if it has no FILTER */
	bool takes_rows;   /* of the range that is to be merged */
} RangeCall;

typedef struct RangeQuery
{
	IndexedTable table;
	RangeTest *where;
	bool can_skip;
	bool can_merge;

	/* If it can merge */
	Constancy *constancy;
	List *calls;
	bool has_joins; /* which may drop a range before its FILTERs are reached */
} RangeQuery;

/*
 * The conditions are the table's own.  outputs lists the calls, and all that must be alike for a
 * range's rows: keys, and the conditions of joins.  If there are no outputs it only skips.
 */
extern RangeQuery *range_query_create(IndexedTable table, List *conditions, List *outputs);

/* What to do with the pages of a slot that can be trusted.  It leaks into the current context. */
extern RangeUse range_query_judge(RangeQuery *query, const Slot *slot);

/* Of the slot that has just been judged to be merged */
extern RowSummary *range_query_summarize(const RangeQuery *query, const Slot *slot);

#endif

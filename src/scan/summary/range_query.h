/*
 * range_query.h
 *		What an aggregation can do with the summary of a range, in place of reading it.
 */
#ifndef TREDUCE_RANGE_QUERY_H
#define TREDUCE_RANGE_QUERY_H

#include "scan/aggregator/aggregator.h"
#include "scan/summary/conditions.h"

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
	const SlotLayout *layout;
	RangeTest *where;
	bool can_skip;
	bool can_merge;

	/* If it can merge */
	List *keys; /* of RangeKey */
	List *calls;
	NullableDatum *key_values; /* of the range that is to be merged */
} RangeQuery;

/*
 * The conditions, and the keys and the calls that outputs lists, are expressions over the
 * table.  If there are no outputs it only skips.  steps are as for range_test_create().
 */
extern RangeQuery *range_query_create(const SlotLayout *layout, List *conditions, List *steps,
									  List *outputs, ExprContext *context);

/* What to do with the pages of a slot that can be trusted.  It leaks into the current context. */
extern RangeUse range_query_judge(RangeQuery *query, const Slot *slot);

#endif

/*
 * range_query.h
 *		What an aggregation can do with the summaries of a range, in place of reading it.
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

typedef struct RangeQuery
{
	IndexedTable table;
	RangeTest *where;
	bool can_skip;
	bool can_merge;

	/* If it can merge */
	Constancy *constancy;
	List *calls;
	bool has_joins;		  /* which may drop a group before its FILTERs are reached */
	bool needs_witnesses; /* which only groups have */
	Bitmapset *columns;	  /* by position, all that merging looks at */

	/* Of the latest range */
	MemoryContext memory;
	RangeGroups groups;
	uint32 npassing;
	uint32 *passing;  /* the groups whose rows pass the conditions */
	bool *takes_rows; /* for each of those, and in that for each call */
} RangeQuery;

/*
 * The conditions are the table's own.  outputs lists the calls, and all that must be alike for the
 * rows of a summary: keys, and the conditions of joins.  If there are no outputs it only skips.
 */
extern RangeQuery *range_query_create(IndexedTable table, List *conditions, List *outputs);

static inline bool
range_query_has_use(const RangeQuery *query)
{
	return query->can_skip || query->can_merge;
}

/*
 * What to do with the pages of a slot that can be trusted.  The second is for when the first would
 * read them and the slot has groups.  The slot must stay as it is until they have been merged.
 */
extern RangeUse judge_whole_range(RangeQuery *query, const Slot *slot);
extern RangeUse judge_groups(RangeQuery *query, uint32 range, const Slot *slot);

/* The position of the column that has an attribute's value in a summary's row; -1 if none needs it
 */
extern int range_query_source(const RangeQuery *query, AttrNumber attribute);

/* Of one of the passing groups, in a range that has just been judged to be merged */
extern RowSummary *range_query_summarize(const RangeQuery *query, uint32 passing);

#endif

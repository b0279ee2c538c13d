/*
 * conditions.h
 *		Tells from a summary for which of its rows a condition is true.
 */
#ifndef TREDUCE_CONDITIONS_H
#define TREDUCE_CONDITIONS_H

#include "scan/summary/indexed.h"

typedef enum Verdict
{
	TRUE_FOR_NONE,
	CANNOT_TELL,
	TRUE_FOR_ALL_OR_NONE, /* only in an estimate, which may not evaluate the condition */
	TRUE_FOR_ALL
} Verdict;

typedef struct RangeTest RangeTest;

/* For the AND of some conditions: those of WHERE, or else those of a FILTER */
extern RangeTest *range_test_create(const IndexedTable *table, List *conditions, bool is_where);

/* Whether any range could get this verdict */
extern bool range_test_can_give(const RangeTest *test, Verdict verdict);

/* Whether it is one comparison, which the bounds of its column can decide */
extern bool range_test_is_comparison(const RangeTest *test);

/* The positions in the index of the columns that it looks at */
extern const Bitmapset *range_test_columns(const RangeTest *test);

/*
 * The group has at least one row.  is_reached says whether the executor is sure to test its rows,
 * so that what it would come to may be evaluated even if it can fail.
 */
extern Verdict range_test_run(RangeTest *test, const RangeGroups *groups, uint32 group,
							  bool is_reached);

#endif

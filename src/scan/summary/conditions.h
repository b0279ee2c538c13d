/*
 * conditions.h
 *		Tells from a range's summary for which of its rows a condition is true.
 */
#ifndef TREDUCE_CONDITIONS_H
#define TREDUCE_CONDITIONS_H

#include "scan/summary/probe.h"

typedef enum Verdict
{
	TRUE_FOR_NONE,
	CANNOT_TELL,
	TRUE_FOR_ALL
} Verdict;

typedef struct RangeTest RangeTest;

/* For the AND of some conditions.  steps has the executor's step for each, or is NIL. */
extern RangeTest *range_test_create(const SlotLayout *layout, List *conditions, List *steps,
									ExprContext *context);

/* Whether any range could get this verdict */
extern bool range_test_can_give(const RangeTest *test, Verdict verdict);

/* The slot has at least one row. */
extern Verdict range_test_run(RangeTest *test, const Slot *slot);

#endif

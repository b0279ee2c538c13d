/*
 * summarized.h
 *		The value in SUMMARY_COLUMN: what each call takes from the rows that one row stands for.
 */
#ifndef TREDUCE_SUMMARIZED_H
#define TREDUCE_SUMMARIZED_H

#include "scan/aggregator/aggregator.h"

typedef struct CallSummary
{
	int64 count; /* of the rows that count for the call */
	Datum least;
	Datum greatest;

	/* If the call needs totals, they are encoded at this offset in the RowSummary. */
	const StateKind *kind;
	uint32 totals_offset;
	uint32 totals_length;
} CallSummary;

/* It is a varlena, so joins and spills treat it as any other value.  It stays in its process. */
typedef struct RowSummary
{
	int32 vl_len_;
	CallSummary calls[FLEXIBLE_ARRAY_MEMBER];
} RowSummary;

/* Adds a summary to a group's states.  It leaks into the current context. */
extern void add_summary(const List *aggregators, char *states, const RowSummary *summary,
						const Allocator *allocator);

#endif

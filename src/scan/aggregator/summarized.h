/*
 * summarized.h
 *		The value in SUMMARY_COLUMN: what each call takes from the rows that one row stands for.
 */
#ifndef TREDUCE_SUMMARIZED_H
#define TREDUCE_SUMMARIZED_H

#include "scan/aggregator/aggregator.h"
#include "summary/decimals.h"

typedef struct CallSummary
{
	int64 count; /* of the rows that count for the call */
	Datum least;
	Datum greatest;

	const StateKind *kind; /* of the column's totals */

	/* Where the bytes of the column's cell are in the RowSummary, if the call needs them */
	uint32 offset;
	uint32 length;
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

/* For add_summarized methods: merges the totals of floats or integers into a state. */
extern void merge_summarized(const StateKind *kind, State *state, const SummarizedRows *rows,
							 const Allocator *allocator);

/* Reads the parts up to the last.  Of a column of integers, only the sum can be had. */
extern void read_summarized_decimals(const SummarizedRows *rows, DecimalPart last, Scaled *parts);

#endif

/*
 * ranges.h
 *		The source that goes through a table by the ranges of a summary index.
 */
#ifndef TREDUCE_RANGES_H
#define TREDUCE_RANGES_H

#include "scan/counts.h"
#include "scan/source/leaves.h"

/* What the node asks of its tables' summaries */
typedef struct RangeRequest
{
	List *outputs; /* as for range_query_create(), over the node's inputs */
	Oid user;	   /* who started the plan */
	ExprContext *context;
	NodeCounts *counts;
} RangeRequest;

/*
 * Its columns are the table's.  Some of its batches are those of filtered, which applies the
 * leaf's conditions to heap.  In the others, each row stands for rows that all pass: those
 * of a range, or of one of its groups.
 */
extern Source *range_source(const RangeRequest *request, const Branch *leaf, Source *heap,
							Source *filtered, const Bitmapset *wanted);

/* Whether the leaf has an index from which this execution could gain anything */
extern bool ranges_can_serve(const RangeRequest *request, const Branch *leaf);

/*
 * Whether the summaries, as they are now, leave at most so many pages to read in the leaves that
 * have an index.  It looks at about nsamples ranges at most.
 */
extern bool ranges_stay_within(const RangeRequest *request, const List *leaves, double npages,
							   int nsamples);

#endif

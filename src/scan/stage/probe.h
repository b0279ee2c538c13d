/*
 * probe.h
 *		Finds the rows of a dimension that have the keys of each row of its input.
 *
 * If the dimension outgrows its memory, both sides are spilled and taken part by part.
 */
#ifndef TREDUCE_PROBE_H
#define TREDUCE_PROBE_H

#include "scan/counts.h"
#include "scan/expr/evaluation.h"
#include "scan/source/source.h"
#include "scan/stage/dimension.h"

/* What a join is made of */
typedef struct JoinParts
{
	Source *input;
	PlanState *plan;		 /* of the dimension; its first columns are its keys */
	List *equalities;		 /* OpExprs between the input, on the left, and each of those keys */
	const ColumnType *types; /* of the input's columns and then the plan's, by number */
	const Bitmapset *wanted; /* of those, by this join or after it */
	bool needs_match;		 /* a row without one is dropped */
	Evaluation *evaluation;
	NodeCounts *counts;
} JoinParts;

typedef struct Probe Probe;

extern Probe *probe_create(const JoinParts *parts);

/*
 * Goes to the input's next batch, and finds a match or NULL for each of its rows.  Returns the
 * source that has the batch, which may be a spill; NULL at the end.
 */
extern Source *probe_next(Probe *probe, const DimensionRow **matches);

/* It holds the matches of that batch. */
extern const Dimension *probe_dimension(const Probe *probe);

/* The dimension is kept for the next scan, unless a parameter of its plan changes. */
extern void probe_reset(Probe *probe);

#endif

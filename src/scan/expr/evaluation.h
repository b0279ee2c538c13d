/*
 * evaluation.h
 *		What all the expressions of a node share while they run.
 *
 * They run on a slice of a batch at a time.  That is the whole batch, unless results that are
 * passed by reference would outgrow work_mem.  A form then cuts the slice short: from that row on
 * nothing more is evaluated, all results are meaningless, and the next slice starts there.
 */
#ifndef TREDUCE_EVALUATION_H
#define TREDUCE_EVALUATION_H

#include "miscadmin.h"
#include "nodes/execnodes.h"

#include "scan/batch.h"

typedef struct Evaluation
{
	ExprContext *context; /* for parameters, and for one row's scratch memory */
	Oid user;			  /* who started the plan */
	uint32 nrescans;

	/* For the whole execution; see prepared.h */
	MemoryContext lasting_memory;
	List *prepared;
	int nclaimed;

	/* Of the current slice */
	uint64 slice; /* tells it from the earlier ones; never zero */
	const Batch *batch;
	int nrows; /* in the batch */
	int first_row;
	int end_row;
	bool has_default_floats; /* see core/number/float_mode.h */
	MemoryContext memory;	 /* for results that are passed by reference */

	int most_rows; /* in the next slice */
} Evaluation;

extern Evaluation *evaluation_create(EState *estate);

/* Ends the life of the last slice's results.  No source may be called until slice_end(). */
extern void slice_begin(Evaluation *evaluation, const Batch *batch, int first_row, Selection *rows);

/* One form's share of work_mem, for the results of a slice and again for what it remembers */
static inline Size
memory_allowed(const Evaluation *evaluation)
{
	return Max((Size) work_mem * 1024 / Max(evaluation->nclaimed, 4), 64 * 1024);
}

static inline void
slice_cut(Evaluation *evaluation, int end_row)
{
	Assert(end_row > evaluation->first_row);
	evaluation->end_row = Min(evaluation->end_row, end_row);
}

/* Returns the first row of the next slice.  The results last until that begins. */
extern int slice_end(Evaluation *evaluation);

#endif

/*
 * evaluation.c
 *		Divides a batch into slices.
 */
#include "postgres.h"

#include "executor/executor.h"
#include "miscadmin.h"
#include "utils/memutils.h"

#include "scan/expr/evaluation.h"

Evaluation *
evaluation_create(EState *estate)
{
	Evaluation *evaluation = palloc0(sizeof(Evaluation));

	evaluation->context = CreateExprContext(estate);
	evaluation->user = GetUserId();
	evaluation->lasting_memory = CurrentMemoryContext;
	evaluation->memory =
		AllocSetContextCreate(CurrentMemoryContext, "ExactBlockAgg slice", ALLOCSET_DEFAULT_SIZES);
	evaluation->most_rows = BATCH_ROWS;
	return evaluation;
}

void
slice_begin(Evaluation *evaluation, const Batch *batch, int first_row, Selection *rows)
{
	Assert(first_row < batch->nrows);
	CHECK_FOR_INTERRUPTS();
	MemoryContextReset(evaluation->memory);
	evaluation->slice++;
	evaluation->batch = batch;
	evaluation->nrows = batch->nrows;
	evaluation->first_row = first_row;
	evaluation->end_row = Min(batch->nrows, first_row + evaluation->most_rows);
	evaluation->has_default_floats = float_mode_is_default();
	select_span(rows, first_row, evaluation->end_row);
}

/* What was evaluated past a cut is lost, so the next slice is not made much longer. */
int
slice_end(Evaluation *evaluation)
{
	int length = evaluation->end_row - evaluation->first_row;
	bool was_cut = evaluation->end_row < evaluation->nrows && length < evaluation->most_rows;

	evaluation->most_rows = Min(2 * (was_cut ? length : evaluation->most_rows), BATCH_ROWS);
	return evaluation->end_row;
}

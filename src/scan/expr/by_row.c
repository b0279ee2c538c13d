/*
 * by_row.c
 *		Has the executor do for each row what was not done on the batch.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/datum.h"
#include "utils/memutils.h"

#include "aggregate/failure.h"
#include "scan/expr/by_row.h"
#include "scan/expr/catching.h"

static bool
passes_where(Program *program)
{
	if (program->open_conditions != NIL && user_has_changed(program))
		return ExecQual(leaf_scan(program->source, program->batch.leaf)->qual,
						program->batch.context);
	for (int i = program->napplied; i < list_length(program->open_conditions); i++)
	{
		NullableDatum result =
			step_evaluate(list_nth(program->open_conditions, i), program->batch.context);

		if (result.isnull || !DatumGetBool(result.value))
			return false;
	}
	return true;
}

void
filter_by_row(Program *program)
{
	Selection *selection = &program->selection;
	int kept = 0;

	for (int i = 0; i < selection->count; i++)
	{
		source_load_row(program->source, selection->rows[i]);
		selection->rows[kept] = selection->rows[i];
		kept += passes_where(program);
	}
	selection->count = kept;
}

static void
evaluate_value(Program *program, Step *step, int row)
{
	Column *column = step->own_column;
	NullableDatum result = step_evaluate(step, program->batch.context);

	if (result.isnull || step->by_value)
		column->values[row] = to_column_value(result.value, step->type);
	else
	{
		MemoryContext per_tuple = MemoryContextSwitchTo(program->row_memory);

		column->values[row] = datumCopy(result.value, false, step->length);
		MemoryContextSwitchTo(per_tuple);
	}
	column->isnull[row] = result.isnull;
	column->has_nulls |= result.isnull;
}

static inline void
evaluate_if_needed(Program *program, Step *step, int row)
{
	if (!step->on_batch && (step->filter == NULL || column_is_true(step->filter->column, row)))
		evaluate_value(program, step, row);
}

static void
evaluate_row(Program *program, int row)
{
	ListCell *cell;

	foreach (cell, program->value_steps)
		evaluate_if_needed(program, lfirst(cell), row);
}

/* The value that failed is NULL.  The row keeps its first error. */
static void
note_failure(Program *program, Step *step, int row)
{
	ErrorData *error = catch_row_error(program->batch.context->ecxt_per_tuple_memory);
	Column *failures = program->failure->own_column;

	step->own_column->isnull[row] = step->own_column->has_nulls = true;
	if (failures->isnull[row])
	{
		MemoryContext per_tuple = MemoryContextSwitchTo(program->row_memory);

		failures->values[row] = failure_encode(error);
		failures->isnull[row] = false;
		program->failure->reached = true;
		MemoryContextSwitchTo(per_tuple);
	}
}

/* We go on after an error, so that it travels with the row's own group. */
static void
evaluate_or_defer(Program *program, int row)
{
	List *steps = program->value_steps;
	volatile int next = 0;

	while (next < list_length(steps))
	{
		PG_TRY();
		{
			for (; next < list_length(steps); next++)
				evaluate_if_needed(program, list_nth(steps, next), row);
		}
		PG_CATCH();
		{
			note_failure(program, list_nth(steps, next++), row);
		}
		PG_END_TRY();
	}
}

void
select_by_row(Program *program)
{
	Selection *selection = &program->selection;

	MemoryContextReset(program->row_memory);
	selection->count = 0;
	while (program->next_row < program->batch.nrows &&
		   program->row_memory->mem_allocated < (Size) work_mem * 1024)
	{
		int row = program->next_row++;

		if (!source_load_row(program->source, row))
			program->batch.nrows = 0;
		else if (!passes_where(program))
			program->nremoved++;
		else
		{
			source_project_row(program->source);
			(program->failure != NULL ? evaluate_or_defer : evaluate_row)(program, row);
			selection->rows[selection->count++] = (uint16) row;
		}
	}
}

/*
 * program.c
 *		From a table's pages to selected rows, with their keys and arguments.
 *
 * The executor takes one row through WHERE, the keys, and each FILTER and its
 * arguments.  We must raise exactly the error that it would meet first, and no
 * other.  So only what cannot raise one is taken out of that order and run on
 * the batch: comparisons, and arithmetic that only marks rows to recheck.  The
 * executor evaluates everything else, and the marked rows, in row order.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/datum.h"
#include "utils/memutils.h"

#include "scan/expr/program.h"

/* Of the loaded row, by the conditions that did not run on the batch */
static bool
passes_where(Program *program)
{
	ListCell *cell;

	foreach (cell, program->where)
	{
		Step *step = lfirst(cell);
		NullableDatum result;

		if (step->on_batch)
			continue;
		result = step_evaluate(step, program->batch.context);
		if (result.isnull || !DatumGetBool(result.value))
			return false;
	}
	return true;
}

/* Leaves in the batch only the rows that pass WHERE, or as much of it as can come first. */
static void
apply_where(Program *program, bool may_run_ahead)
{
	Selection *selection = &program->selection;
	bool all_on_batch = true;
	ListCell *cell;

	source_read_columns(program->source, program->where_columns);
	select_all(selection, program->batch.nrows);
	foreach (cell, program->where)
	{
		Step *step = lfirst(cell);

		/* No condition runs ahead of one whose scalars could still raise an error. */
		if (step_prepare(step, may_run_ahead, program->batch.context))
			filter_run(step->filter, program->batch.nrows, selection);
		else
		{
			all_on_batch = false;
			may_run_ahead &= step->reached;
		}
	}

	if (!all_on_batch && !program->interleaved)
	{
		int kept = 0;

		for (int i = 0; i < selection->count; i++)
		{
			source_load_row(program->source, selection->rows[i]);
			selection->rows[kept] = selection->rows[i];
			kept += passes_where(program);
		}
		selection->count = kept;
	}

	program->nremoved += program->batch.nrows - selection->count;
	source_keep(program->source, selection);
	program->batch.nrows = selection->count;
}

static void
run_value(Program *program, Step *step)
{
	if (step_prepare(step, !program->interleaved, program->batch.context))
		step->column = batch_expr_run(step->form, program->batch.nrows, &program->rechecks);
	else
	{
		step->column = step->own_column;
		column_clear_nulls(step->column);
		program->all_on_batch = false;
	}
}

static void
run_conditions(Program *program, CallInputs *inputs)
{
	Selection *selection = &program->selection;
	ListCell *cell;

	inputs->conditions_on_batch = true;
	foreach (cell, inputs->conditions)
		inputs->conditions_on_batch &=
			step_prepare(lfirst(cell), !program->interleaved, program->batch.context);
	program->all_on_batch &= inputs->conditions_on_batch;
	if (inputs->conditions == NIL || !inputs->conditions_on_batch)
		return;

	select_all(selection, program->batch.nrows);
	foreach (cell, inputs->conditions)
		filter_run(((Step *) lfirst(cell))->filter, program->batch.nrows, selection);
	memset(inputs->accepted, false, program->batch.nrows);
	for (int i = 0; i < selection->count; i++)
		inputs->accepted[selection->rows[i]] = true;
}

static void
run_batch_forms(Program *program)
{
	ListCell *cell;

	if (program->rechecks.any)
		memset(&program->rechecks, 0, sizeof(Rechecks));
	program->all_on_batch = !program->interleaved;
	if (!program->interleaved)
		source_read_columns(program->source, program->value_columns);

	foreach (cell, program->keys)
		run_value(program, lfirst(cell));
	foreach (cell, program->calls)
	{
		CallInputs *inputs = lfirst(cell);

		run_conditions(program, inputs);
		for (int i = 0; i < inputs->nvalues; i++)
			run_value(program, inputs->values[i]);
	}
}

/* Returns the size of what it had to copy, for a key that is passed by reference. */
static Size
evaluate_value(Program *program, Step *step, int row, bool is_key)
{
	NullableDatum result;
	Size size = 0;

	if (step->on_batch)
	{
		/* Either this raises an error, or the batch had the right value. */
		if (step->can_fail && program->rechecks.rows[row])
			step_evaluate(step, program->batch.context);
		return 0;
	}

	result = step_evaluate(step, program->batch.context);
	if (!result.isnull && !is_key)
		result.value = to_column_value(result.value, step->type);
	else if (!result.isnull && !step->by_value)
	{
		MemoryContext per_tuple = MemoryContextSwitchTo(program->key_memory);

		result.value = datumCopy(result.value, false, step->length);
		size = datumGetSize(result.value, false, step->length);
		MemoryContextSwitchTo(per_tuple);
	}
	step->column->values[row] = result.value;
	step->column->isnull[row] = result.isnull;
	step->column->has_nulls |= result.isnull;
	return size;
}

/* Unlike WHERE, a FILTER is a plain AND, which goes on after a NULL. */
static bool
passes_filter(Program *program, const CallInputs *inputs)
{
	bool passes = true;
	ListCell *cell;

	foreach (cell, inputs->conditions)
	{
		NullableDatum result = step_evaluate(lfirst(cell), program->batch.context);

		if (result.isnull)
			passes = false;
		else if (!DatumGetBool(result.value))
			return false;
	}
	return passes;
}

/* Does for the loaded row what the batch did not.  Returns the size of the keys it kept. */
static Size
evaluate_row(Program *program, int row)
{
	Size size = 0;
	ListCell *cell;

	foreach (cell, program->keys)
		size += evaluate_value(program, lfirst(cell), row, true);
	foreach (cell, program->calls)
	{
		CallInputs *inputs = lfirst(cell);

		if (!inputs->conditions_on_batch)
			inputs->accepted[row] = passes_filter(program, inputs);
		if (inputs->conditions == NIL || inputs->accepted[row])
			for (int i = 0; i < inputs->nvalues; i++)
				evaluate_value(program, inputs->values[i], row, false);
	}
	return size;
}

/* Stops short of the batch's end if the keys grow large. */
static void
select_rows(Program *program)
{
	Selection *selection = &program->selection;
	Size key_size = 0;

	if (program->all_on_batch && !program->rechecks.any)
	{
		select_all(selection, program->batch.nrows);
		program->next_row = program->batch.nrows;
		return;
	}

	MemoryContextReset(program->key_memory);
	selection->count = 0;
	while (program->next_row < program->batch.nrows && key_size < (Size) work_mem * 1024)
	{
		int row = program->next_row++;

		if (!program->all_on_batch || program->rechecks.rows[row])
		{
			if (!source_load_row(program->source, row))
			{
				program->batch.nrows = 0;
				break;
			}
			if (program->interleaved && program->has_columns && !passes_where(program))
			{
				program->nremoved++;
				continue;
			}
			source_project_row(program->source);
			key_size += evaluate_row(program, row);
		}
		selection->rows[selection->count++] = (uint16) row;
	}
}

/* In another floating-point mode, only the executor knows what its own arithmetic gives. */
static void
start_batch(Program *program)
{
	bool usual_mode = float_mode_is_default();

	program->has_columns = leaf_scan(program->source, program->batch.leaf) != NULL;
	if (program->has_columns && program->entered != program->batch.leaf)
		program_enter_leaf(program, program->batch.leaf);
	program->interleaved = !program->has_columns || program->leaf_interleaves || !usual_mode;
	if (program->has_columns && program->where != NIL)
		apply_where(program, usual_mode);
	run_batch_forms(program);
}

bool
program_next(Program *program)
{
	program->selection.count = program->nremoved = 0;
	if (!source_begin_work(program->source))
		return false;
	if (program->next_row >= program->batch.nrows)
	{
		program->batch = source_read(program->source);
		program->next_row = 0;
	}

	if (program->batch.nrows > 0)
	{
		MemoryContext caller = MemoryContextSwitchTo(program->batch.context->ecxt_per_tuple_memory);

		if (program->next_row == 0)
			start_batch(program);
		select_rows(program);
		MemoryContextSwitchTo(caller);
	}
	source_end_work(program->source, program->selection.count, program->nremoved);
	return true;
}

void
program_restart(Program *program)
{
	ListCell *cell;

	program->batch.nrows = program->next_row = program->selection.count = 0;
	foreach (cell, program->value_steps)
		step_restart(lfirst(cell));
	foreach (cell, program->where)
		step_restart(lfirst(cell));
}

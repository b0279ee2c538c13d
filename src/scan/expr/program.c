/*
 * program.c
 *		From a table's pages to selected rows, with their keys and arguments.
 *
 * The executor takes one row through WHERE, the keys, and each FILTER and its
 * arguments.  We must raise exactly the error that it would meet first, and no
 * other.  So only what cannot raise one is taken out of that order and run on
 * the batch: comparisons, and arithmetic that merely notes its doubts.  The
 * executor sees to everything else, and to the doubtful rows, in row order.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/datum.h"
#include "utils/memutils.h"

#include "scan/expr/program.h"

static void
load_row(Program *program, int row)
{
	CHECK_FOR_INTERRUPTS();
	ResetExprContext(program->context);
	batch_store_row(&program->batch, row, program->context->ecxt_scantuple);
}

/* Makes the loaded row's input columns, as the scan would have returned them. */
static void
project_row(Program *program)
{
	ProjectionInfo *projection = program->entered->scan->ss.ps.ps_ProjInfo;

	program->context->ecxt_outertuple =
		projection != NULL ? ExecProject(projection) : program->context->ecxt_scantuple;
}

/* Of the loaded row, by the conditions that did not run on the batch */
static bool
passes_where(Program *program)
{
	ListCell *cell;

	foreach (cell, program->entered->where)
	{
		Step *step = lfirst(cell);
		NullableDatum result;

		if (step->on_batch)
			continue;
		result = step_evaluate(step, program->context);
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

	column_set_read(program->where_columns, &program->batch);
	select_all(selection, program->batch.nrows);
	foreach (cell, program->entered->where)
	{
		Step *step = lfirst(cell);

		/* A condition that is yet to be reached may hold an error that is due first. */
		if (step_prepare(step, may_run_ahead, program->context))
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
			load_row(program, selection->rows[i]);
			selection->rows[kept] = selection->rows[i];
			kept += passes_where(program);
		}
		selection->count = kept;
	}

	program->nremoved += program->batch.nrows - selection->count;
	batch_keep(&program->batch, selection);
}

static void
run_value(Program *program, Step *step)
{
	if (step_prepare(step, !program->interleaved, program->context))
		step->column = vector_run(step->vector, program->batch.nrows, &program->doubts);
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
			step_prepare(lfirst(cell), !program->interleaved, program->context);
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

	if (program->doubts.any)
		memset(&program->doubts, 0, sizeof(Doubts));
	program->all_on_batch = !program->interleaved;
	if (!program->interleaved)
		column_set_read(program->value_columns, &program->batch);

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
		if (step->can_fail && program->doubts.rows[row])
			step_evaluate(step, program->context);
		return 0;
	}

	result = step_evaluate(step, program->context);
	if (!result.isnull && !is_key)
		result.value = vector_value(result.value, step->type);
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
		NullableDatum result = step_evaluate(lfirst(cell), program->context);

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

	if (program->all_on_batch && !program->doubts.any)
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

		if (!program->all_on_batch || program->doubts.rows[row])
		{
			load_row(program, row);
			if (program->interleaved && !passes_where(program))
			{
				program->nremoved++;
				continue;
			}
			project_row(program);
			key_size += evaluate_row(program, row);
		}
		selection->rows[selection->count++] = (uint16) row;
	}
}

/* In another floating-point mode, only the executor knows what its own arithmetic gives. */
static void
start_batch(Program *program, Leaf *leaf)
{
	bool usual_mode = float_mode_is_default();
	MemoryContext caller;

	if (program->entered != leaf)
		program_enter_leaf(program, leaf);
	program->interleaved = program->leaf_interleaves || !usual_mode;
	program->context = leaf->scan->ss.ps.ps_ExprContext;
	program->context->ecxt_scantuple = leaf->scan->ss.ss_ScanTupleSlot;

	caller = MemoryContextSwitchTo(program->context->ecxt_per_tuple_memory);
	if (leaf->where != NIL)
		apply_where(program, usual_mode);
	run_batch_forms(program);
	MemoryContextSwitchTo(caller);
}

/* This and the next return whether the leaf may have more rows. */
static bool
select_from_pages(Program *program, Leaf *leaf)
{
	MemoryContext caller;

	if (program->next_row >= program->batch.nrows)
	{
		program->next_row = 0;
		if (!batch_read(&program->batch, leaf->scan))
			return false;
		start_batch(program, leaf);
	}

	caller = MemoryContextSwitchTo(program->context->ecxt_per_tuple_memory);
	select_rows(program);
	ExecClearTuple(program->context->ecxt_scantuple);
	MemoryContextSwitchTo(caller);
	return true;
}

/* The leaf has seen to WHERE, and the executor evaluates all the rest. */
static bool
select_from_rows(Program *program, const Leaf *leaf)
{
	Selection *selection = &program->selection;
	Size key_size = 0;

	program->context = program->node->ps_ExprContext;
	program->interleaved = true;
	run_batch_forms(program);
	MemoryContextReset(program->key_memory);

	while (selection->count < BATCH_ROWS && key_size < (Size) work_mem * 1024)
	{
		MemoryContext caller;

		program->context->ecxt_outertuple = ExecProcNode(leaf->top);
		if (TupIsNull(program->context->ecxt_outertuple))
			return false;
		ResetExprContext(program->context);
		caller = MemoryContextSwitchTo(program->context->ecxt_per_tuple_memory);
		key_size += evaluate_row(program, selection->count);
		MemoryContextSwitchTo(caller);
		selection->rows[selection->count] = (uint16) selection->count;
		selection->count++;
	}
	return true;
}

bool
program_next(Program *program)
{
	Leaf *leaf = leaves_current(&program->leaves);
	bool has_more;

	program->selection.count = program->nremoved = 0;
	if (leaf == NULL)
		return false;

	leaves_start_work(&program->leaves);
	has_more =
		leaf->scan != NULL ? select_from_pages(program, leaf) : select_from_rows(program, leaf);
	leaves_stop_work(&program->leaves, program->selection.count, program->nremoved);
	if (!has_more)
	{
		leaves_finish_current(&program->leaves);
		program->batch.exhausted = false;
	}
	return true;
}

void
program_restart(Program *program)
{
	ListCell *cell;

	batch_release(&program->batch);
	program->batch.exhausted = false;
	program->next_row = program->selection.count = 0;
	foreach (cell, program->value_steps)
		step_restart(lfirst(cell));
	foreach (cell, program->entered != NULL ? program->entered->where : NIL)
		step_restart(lfirst(cell));
}

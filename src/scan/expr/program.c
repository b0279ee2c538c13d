/*
 * program.c
 *		From a table's pages to selected rows, with their keys and arguments.
 *
 * The executor takes one row through WHERE, the keys, and each FILTER and its
 * arguments.  We take a batch through one step at a time, on the same rows, so
 * we raise an error only if it would.  But we may come upon a later one first.
 * So after a data exception we go over that batch again in the executor's order.
 */
#include "postgres.h"

#include "utils/memutils.h"

#include "scan/expr/by_row.h"
#include "scan/expr/catching.h"
#include "scan/expr/program.h"

static void
take_values_off_batch(Program *program)
{
	ListCell *cell;

	program->all_on_batch = false;
	foreach (cell, program->value_steps)
	{
		Step *step = lfirst(cell);

		step->on_batch = false;
		step->column = step->own_column;
		column_clear_nulls(step->own_column);
	}
}

/*
 * Runs some batch forms; false if their results are of no use.
 *
 * We go on only after an error in code that just computes; see catching.c.  Other code may
 * have left anything behind, even another user's ID, which only the abort puts right.
 */
static bool
run_batch_forms(Program *program, void (*run)(Program *), bool may_defer)
{
	program->evaluation.nrows = program->batch.nrows;
	PG_TRY();
	{
		run(program);
	}
	PG_CATCH();
	{
		ErrorData *error;

		if (program->evaluation.in_other_code)
			PG_RE_THROW();
		error = catch_row_error(program->evaluation.memory);
		MemoryContextSwitchTo(program->batch.context->ecxt_per_tuple_memory);
		program->evaluation.abandoned = true;
		if (!may_defer)
		{
			take_values_off_batch(program);
			while (program->next_row < program->batch.nrows)
				select_by_row(program);
			ReThrowError(error);
		}
	}
	PG_END_TRY();
	return !program->evaluation.abandoned;
}

static int
count_ready_conditions(const Program *program)
{
	int count = 0;

	while (count < list_length(program->open_conditions) &&
		   step_is_ready(list_nth(program->open_conditions, count), program->batch.context))
		count++;
	return count;
}

static void
filter_on_batch(Program *program)
{
	Selection *selection = &program->selection;

	source_read_columns(program->source, program->leaf.where_columns, program->leaf.last_for_where);
	for (int i = 0; i < program->nready && selection->count > 0; i++)
	{
		Step *step = list_nth(program->open_conditions, i);

		select_true(selection, batch_expr_run(step->form, selection, &program->evaluation));
		step->reached = true;
	}
}

/* The selected rows have passed so many conditions, and the others are dropped. */
static void
keep_selected(Program *program, int napplied, bool has_read)
{
	const LeafProgram *leaf = &program->leaf;
	bool has_read_values = has_read && leaf->where_columns == leaf->value_columns;

	source_keep(program->source, &program->selection, has_read_values ? leaf->value_columns : NULL);
	program->nremoved += program->batch.nrows - program->selection.count;
	program->batch.nrows = program->selection.count;
	program->napplied = napplied;
	select_all(&program->selection, program->batch.nrows);
}

/* If both the executor's conditions and the values can fail, they take turns on each row. */
bool
values_go_with_conditions(const LeafProgram *leaf, int napplied)
{
	for (int i = napplied; i < list_length(leaf->where) && leaf->values_can_fail; i++)
		if (((Step *) list_nth(leaf->where, i))->can_fail)
			return true;
	return !leaf->values_on_batch;
}

/* Returns whether all of WHERE has been applied. */
static bool
apply_where(Program *program)
{
	int nready = program->nready = count_ready_conditions(program);

	if (nready > 0)
	{
		if (!run_batch_forms(program, filter_on_batch, false))
			return false;
		keep_selected(program, nready, true);
	}
	if (nready == list_length(program->open_conditions))
		return true;
	if (values_go_with_conditions(&program->leaf, nready))
		return false;
	filter_by_row(program);
	keep_selected(program, list_length(program->open_conditions), nready > 0);
	return true;
}

static void
compute_input(const ComputedInput *input, const Selection *rows, Evaluation *evaluation)
{
	const Column *result = batch_expr_run(input->form, rows, evaluation);

	if (input->column == NULL)
		return;
	combine_nulls(input->column, result, result, rows->count);
	for (int row = 0; row < rows->count; row++)
		input->column->values[row] =
			result->isnull[row] ? 0 : from_column_value(result->values[row], input->type);
}

/* Runs a step on the batch if it may; with rows of NULL, only if it cannot fail. */
static void
compute_value(Program *program, Step *step, const Selection *rows)
{
	step->on_batch =
		step_is_ready(step, program->batch.context) && (rows != NULL || !step->can_fail);
	if (rows == NULL)
		rows = &program->selection;

	if (step->on_batch && rows->count > 0)
		step->column = batch_expr_run(step->form, rows, &program->evaluation);
	else
	{
		step->column = step->own_column;
		column_clear_nulls(step->own_column);
	}
	program->all_on_batch &= step->on_batch;
}

static void
compute_values(Program *program)
{
	const Selection *all = &program->selection;
	ListCell *cell;

	source_read_columns(program->source, program->leaf.value_columns, MaxHeapAttributeNumber);
	foreach (cell, program->leaf.computed_inputs)
		compute_input(lfirst(cell), all, &program->evaluation);

	program->all_on_batch = true;
	foreach (cell, program->keys)
		compute_value(program, lfirst(cell), all);
	foreach (cell, program->calls)
	{
		CallInputs *inputs = lfirst(cell);
		const Selection *rows = all;
		Selection accepted;

		if (inputs->filter != NULL)
		{
			compute_value(program, inputs->filter, all);
			rows = inputs->filter->on_batch ? &accepted : NULL;
		}
		if (rows == &accepted)
		{
			select_same(&accepted, all);
			select_true(&accepted, inputs->filter->column);
		}
		for (int i = 0; i < inputs->nvalues; i++)
			compute_value(program, inputs->values[i], rows);
	}
}

/* In another floating-point mode, only the executor knows what its own arithmetic gives. */
static void
start_batch(Program *program)
{
	bool has_columns = leaf_scan(program->source, program->batch.leaf) != NULL;

	if (has_columns)
		ResetExprContext(program->batch.context);
	if (has_columns && program->leaf.number != program->batch.leaf)
		program_enter_leaf(program, program->batch.leaf);
	program->open_conditions = has_columns ? program->leaf.where : NIL;
	program->napplied = 0;
	program->evaluation.context = program->batch.context;
	MemoryContextReset(program->evaluation.memory);
	select_all(&program->selection, program->batch.nrows);
	if (program->failure != NULL)
		column_set_nulls(program->failure->own_column);

	if (!has_columns || program->evaluation.abandoned || !float_mode_is_default() ||
		user_has_changed(program) || !apply_where(program) || program->batch.nrows == 0 ||
		!program->leaf.values_on_batch ||
		!run_batch_forms(program, compute_values, program->failure != NULL))
		take_values_off_batch(program);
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
		if (program->all_on_batch)
			program->next_row = program->batch.nrows;
		else
			select_by_row(program);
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
	program->evaluation.nrescans++;
	foreach (cell, program->value_steps)
		((Step *) lfirst(cell))->reached = false;
	foreach (cell, program->leaf.where)
		((Step *) lfirst(cell))->reached = false;
}

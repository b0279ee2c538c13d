/*
 * logic.c
 *		Three-valued logic and conditional expressions, on columns.
 *
 * Each operand runs on the rows that the earlier ones have left undecided.
 */
#include "postgres.h"

#include "scan/expr/logic.h"

const Column *
run_and_or(BatchExpr *self, const Selection *rows, Evaluation *evaluation)
{
	bool decisive = ((const BoolExpr *) self->expr)->boolop == OR_EXPR;
	Column *result = self->column;
	Selection open;

	select_same(&open, rows);
	column_clear_nulls(result);
	for (int i = 0; i < list_length(self->operands) && open.count > 0; i++)
	{
		const Column *next = run_operand(self, i, &open, evaluation);
		int count = open.count;
		int kept = 0;

		result->has_nulls |= next->has_nulls;
		for (int j = 0; j < count; j++)
		{
			uint16 row = open.rows[j];
			bool decides = ((next->values[row] != 0) == decisive) & !next->isnull[row];

			result->values[row] = decides == decisive;
			result->isnull[row] = (result->isnull[row] | next->isnull[row]) & !decides;
			open.rows[kept] = row;
			kept += !decides;
		}
		open.count = kept;
	}
	return result;
}

const Column *
run_not(BatchExpr *self, const Selection *rows, Evaluation *evaluation)
{
	const Column *operand = run_operand(self, 0, rows, evaluation);

	combine_nulls(self->column, operand, operand, evaluation->nrows);
	for (const uint16 *row = rows->rows; row < rows->rows + rows->count; row++)
		self->column->values[*row] = operand->values[*row] == 0;
	return self->column;
}

const Column *
run_null_test(BatchExpr *self, const Selection *rows, Evaluation *evaluation)
{
	const Column *operand = run_operand(self, 0, rows, evaluation);
	bool wanted = ((const NullTest *) self->expr)->nulltesttype == IS_NULL;

	for (const uint16 *row = rows->rows; row < rows->rows + rows->count; row++)
		self->column->values[*row] = operand->isnull[*row] == wanted;
	return self->column;
}

const Column *
run_boolean_test(BatchExpr *self, const Selection *rows, Evaluation *evaluation)
{
	/* The answers for false, true and NULL */
	static const bool answers[][3] = {
		[IS_TRUE] = {false, true, false},	 [IS_NOT_TRUE] = {true, false, true},
		[IS_FALSE] = {true, false, false},	 [IS_NOT_FALSE] = {false, true, true},
		[IS_UNKNOWN] = {false, false, true}, [IS_NOT_UNKNOWN] = {true, true, false},
	};
	const bool *answer = answers[((const BooleanTest *) self->expr)->booltesttype];
	const Column *operand = run_operand(self, 0, rows, evaluation);

	for (const uint16 *row = rows->rows; row < rows->rows + rows->count; row++)
		self->column->values[*row] =
			answer[2 * operand->isnull[*row] + column_is_true(operand, *row)];
	return self->column;
}

static void
copy_rows(Column *result, const Column *source, const Selection *rows)
{
	result->has_nulls |= source->has_nulls;
	for (const uint16 *row = rows->rows; row < rows->rows + rows->count; row++)
	{
		result->values[*row] = source->values[*row];
		result->isnull[*row] = source->isnull[*row];
	}
}

/* Moves the rows in which the condition is true from open to taken. */
static void
take_rows(Selection *open, Selection *taken, const Column *condition)
{
	int count = open->count;
	int ntaken = 0;

	for (int i = 0; i < count; i++)
	{
		uint16 row = open->rows[i];

		open->rows[i - ntaken] = taken->rows[ntaken] = row;
		ntaken += column_is_true(condition, row);
	}
	open->count = count - ntaken;
	taken->count = ntaken;
}

const Column *
run_case(BatchExpr *self, const Selection *rows, Evaluation *evaluation)
{
	int last = list_length(self->operands) - 1;
	Selection open;
	Selection taken;

	select_same(&open, rows);
	column_clear_nulls(self->column);
	for (int i = 0; i < last && open.count > 0; i += 2)
	{
		take_rows(&open, &taken, run_operand(self, i, &open, evaluation));
		if (taken.count > 0)
			copy_rows(self->column, run_operand(self, i + 1, &taken, evaluation), &taken);
	}
	if (open.count > 0)
		copy_rows(self->column, run_operand(self, last, &open, evaluation), &open);
	return self->column;
}

const Column *
run_coalesce(BatchExpr *self, const Selection *rows, Evaluation *evaluation)
{
	Selection open;

	select_same(&open, rows);
	column_clear_nulls(self->column);
	for (int i = 0; i < list_length(self->operands) && open.count > 0; i++)
	{
		const Column *next = run_operand(self, i, &open, evaluation);
		int count = next->has_nulls ? open.count : 0;
		int kept = 0;

		copy_rows(self->column, next, &open);
		for (int j = 0; j < count; j++)
		{
			open.rows[kept] = open.rows[j];
			kept += next->isnull[open.rows[j]];
		}
		open.count = kept;
	}

	/* Rows that a later operand has filled are no longer NULL, and the others never were. */
	self->column->has_nulls = open.count > 0;
	return self->column;
}

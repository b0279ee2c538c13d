/*
 * compare.c
 *		Comparisons of floats, integers and numerics, on columns, and what is built on them.
 */
#include "postgres.h"

#include "scan/expr/compare.h"
#include "scan/expr/decimals.h"

/* These loops do not branch on the outcome, which no CPU could predict. */
static pg_attribute_always_inline void
compare_rows(Representation representation, int accepted, const Datum *left, const Datum *right,
			 const Selection *rows, Datum *restrict results)
{
	for (const uint16 *row = rows->rows; row < rows->rows + rows->count; row++)
		results[*row] = accepted >> (order_values(representation, left[*row], right[*row]) + 1) & 1;
}

/* Any order will do for a row that has no two values. */
static pg_attribute_always_inline int
order_decimals(const Column *left, const Column *right, int row, const Evaluation *evaluation)
{
	return left->isnull[row] || right->isnull[row] || row >= evaluation->end_row
			   ? 0
			   : scaled_compare(scaled_at(left, row), scaled_at(right, row));
}

/* Sets the result's values to whether the function holds, where neither operand is NULL. */
static void
compare(BatchExpr *self, const Column *left, const Column *right, const Selection *rows,
		const Evaluation *evaluation)
{
	const BatchFunction *function = &self->function;
	Datum *results = self->column->values;
	FmgrInfo info;

	if (function->operation == OPERATION_COMPARE_INTEGERS)
		compare_rows(AS_INTEGER, function->accepted, left->values, right->values, rows, results);
	else if (function->operation == OPERATION_COMPARE_FLOATS)
		compare_rows(AS_FLOAT, function->accepted, left->values, right->values, rows, results);
	else if (function->operation == OPERATION_COMPARE_DECIMALS)
		for (const uint16 *row = rows->rows; row < rows->rows + rows->count; row++)
			results[*row] =
				function->accepted >> (order_decimals(left, right, *row, evaluation) + 1) & 1;
	else
	{
		Assert(function->operation == OPERATION_COMPARE_TIMES);
		fmgr_info(function->function, &info);
		for (const uint16 *row = rows->rows; row < rows->rows + rows->count; row++)
			results[*row] =
				!left->isnull[*row] && !right->isnull[*row] &&
				DatumGetBool(FunctionCall2(&info, left->values[*row], right->values[*row]));
	}
}

const Column *
run_comparison(BatchExpr *self, const Selection *rows, Evaluation *evaluation)
{
	const Column *left = run_operand(self, 0, rows, evaluation);
	const Column *right = run_operand(self, 1, rows, evaluation);

	combine_nulls(self->column, left, right, evaluation->nrows);
	compare(self, left, right, rows, evaluation);
	return self->column;
}

const Column *
run_is_distinct(BatchExpr *self, const Selection *rows, Evaluation *evaluation)
{
	const Column *left = run_operand(self, 0, rows, evaluation);
	const Column *right = run_operand(self, 1, rows, evaluation);
	Datum *results = self->column->values;

	compare(self, left, right, rows, evaluation);
	for (const uint16 *row = rows->rows; row < rows->rows + rows->count; row++)
		results[*row] = (left->isnull[*row] != right->isnull[*row]) |
						(!left->isnull[*row] & (results[*row] == 0));
	return self->column;
}

const Column *
run_nullif(BatchExpr *self, const Selection *rows, Evaluation *evaluation)
{
	const Column *left = run_operand(self, 0, rows, evaluation);
	const Column *right = run_operand(self, 1, rows, evaluation);
	Column *result = self->column;

	compare(self, left, right, rows, evaluation);
	result->has_nulls = true;
	for (const uint16 *row = rows->rows; row < rows->rows + rows->count; row++)
	{
		result->isnull[*row] =
			left->isnull[*row] | (!right->isnull[*row] & (result->values[*row] != 0));
		result->values[*row] = left->values[*row];
	}
	return result;
}

/* NULLs are ignored, and of equal values the first stays. */
const Column *
run_extreme(BatchExpr *self, const Selection *rows, Evaluation *evaluation)
{
	Representation representation = representation_of(self->type.oid);
	int winning = self->function.accepted == GREATER ? 1 : -1;
	Column *result = self->column;

	result->has_nulls = true;
	memset(result->isnull, true, evaluation->nrows);
	for (int i = 0; i < list_length(self->operands); i++)
	{
		const Column *next = run_operand(self, i, rows, evaluation);

		for (const uint16 *row = rows->rows; row < rows->rows + rows->count; row++)
		{
			int order = self->is_scaled ? order_decimals(next, result, *row, evaluation)
										: order_values(representation, next->values[*row],
													   result->values[*row]);
			bool wins = (result->isnull[*row] || order == winning) && !next->isnull[*row];

			result->values[*row] = wins ? next->values[*row] : result->values[*row];
			result->isnull[*row] &= next->isnull[*row];
		}
	}
	return result;
}

/*
 * decimals.c
 *		Arithmetic on numerics, as scaled integers.
 *
 * A row in which an operand or the result does not fit has PostgreSQL's function called for it.
 */
#include "postgres.h"

#include "utils/memutils.h"

#include "scan/expr/decimals.h"

/* Goes through the rows that have a result, up to where the slice has been cut. */
#define foreach_result(row, rows, result, evaluation)                                              \
	for (int i_ = 0, count_ = (rows)->count, row;                                                  \
		 i_ < count_ && ((row) = (rows)->rows[i_]) < (evaluation)->end_row; i_++)                  \
		if (!(result)->isnull[row])

/* So many bytes for each row, to which the form's column then points */
static inline void *
ready_room(BatchExpr *self, Size size, const Evaluation *evaluation)
{
	if (self->private_data == NULL)
		self->private_data = MemoryContextAlloc(GetMemoryChunkContext(self), BATCH_ROWS * size);
	for (; self->nfilled < evaluation->nrows; self->nfilled++)
		self->column->values[self->nfilled] =
			PointerGetDatum((char *) self->private_data + self->nfilled * size);
	return self->private_data;
}

static const Column *
run_only_operand(BatchExpr *self, const Selection *rows, Evaluation *evaluation)
{
	const Column *operand = run_operand(self, 0, rows, evaluation);

	combine_nulls(self->column, operand, operand, evaluation->nrows);
	return operand;
}

const Column *
run_unpack(BatchExpr *self, const Selection *rows, Evaluation *evaluation)
{
	const Column *operand = run_only_operand(self, rows, evaluation);
	Scaled *room = ready_room(self, sizeof(Scaled), evaluation);
	Column *result = self->column;
	NumericShape shape = {0};

	foreach_result (row, rows, result, evaluation)
		numeric_unpack(operand->values[row], &shape, &room[row]);
	return result;
}

const Column *
run_unpack_scalar(BatchExpr *self, const Selection *rows, Evaluation *evaluation)
{
	const Column *operand = run_only_operand(self, rows, evaluation);

	if (self->private_data == NULL)
		self->private_data = MemoryContextAlloc(GetMemoryChunkContext(self), sizeof(Scaled));
	if (!operand->isnull[rows->rows[0]])
		unpack_any(operand->values[rows->rows[0]], self->private_data);
	for (; self->nfilled < evaluation->nrows; self->nfilled++)
		self->column->values[self->nfilled] = PointerGetDatum(self->private_data);
	return self->column;
}

const Column *
run_integer_to_decimal(BatchExpr *self, const Selection *rows, Evaluation *evaluation)
{
	const Column *operand = run_only_operand(self, rows, evaluation);
	Scaled *room = ready_room(self, sizeof(Scaled), evaluation);
	Column *result = self->column;

	for (const uint16 *row = rows->rows; row < rows->rows + rows->count; row++)
	{
		room[*row].coefficient = DatumGetInt64(operand->values[*row]);
		room[*row].scale = 0;
	}
	return result;
}

const Column *
run_pack(BatchExpr *self, const Selection *rows, Evaluation *evaluation)
{
	const Column *operand = run_only_operand(self, rows, evaluation);
	NumericRoom *room = ready_room(self, sizeof(NumericRoom), evaluation);
	Column *result = self->column;

	foreach_result (row, rows, result, evaluation)
		result->values[row] = numeric_pack(scaled_at(operand, row), &room[row]);
	return result;
}

/* What the function allocates stays until the next slice, so this one may have to end here. */
static pg_noinline Datum
call_function(BatchExpr *self, const Column *left, const Column *right, int row,
			  Evaluation *evaluation)
{
	const BatchExpr *last = llast(self->operands);
	NumericRoom rooms[2];
	Datum first = numeric_pack(scaled_at(left, row), &rooms[0]);
	Datum result;

	CHECK_FOR_INTERRUPTS();
	if (!OidIsValid(self->fallback.fn_oid))
		fmgr_info(self->function.function, &self->fallback);
	if (list_length(self->operands) == 1)
		result = FunctionCall1(&self->fallback, first);
	else
		result = FunctionCall2(&self->fallback, first,
							   last->is_scaled ? numeric_pack(scaled_at(right, row), &rooms[1])
											   : right->values[row]);
	if (evaluation->memory->mem_allocated > 4 * memory_allowed(evaluation))
		slice_cut(evaluation, row + 1);
	return result;
}

const Column *
run_decimal_to_float(BatchExpr *self, const Selection *rows, Evaluation *evaluation)
{
	const Column *operand = run_only_operand(self, rows, evaluation);
	Column *result = self->column;

	foreach_result (row, rows, result, evaluation)
	{
		double value;

		result->values[row] = scaled_try_float(*scaled_at(operand, row), &value)
								  ? Float8GetDatum(value)
								  : call_function(self, operand, operand, row, evaluation);
	}
	return result;
}

static pg_attribute_always_inline bool
try_compute(Operation operation, const Scaled *left, Datum right, Scaled *result)
{
	const Scaled *second = (const Scaled *) DatumGetPointer(right);
	Scaled zero = {.scale = left->scale};

	switch (operation)
	{
		case OPERATION_ADD:
			return scaled_try_add(*left, *second, result);
		case OPERATION_SUBTRACT:
			return scaled_try_subtract(*left, *second, result);
		case OPERATION_MULTIPLY:
			return scaled_try_multiply(*left, *second, result);
		case OPERATION_NEGATE:
			return scaled_try_subtract(zero, *left, result);
		case OPERATION_ABS:
			return left->scale != UNFIT && left->coefficient < 0
					   ? scaled_try_subtract(zero, *left, result)
					   : scaled_try_add(zero, *left, result);
		case OPERATION_ROUND:
			return scaled_try_round(*left, DatumGetInt32(right), result);
		case OPERATION_COERCE:
			return scaled_try_coerce(*left, DatumGetInt32(right), result);
		default:
			elog(ERROR, "unexpected operation %d on decimals", (int) operation);
	}
}

static pg_attribute_always_inline void
compute_all(Operation operation, BatchExpr *self, const Column *left, const Column *right,
			const Selection *rows, Evaluation *evaluation)
{
	Scaled *room = ready_room(self, sizeof(Scaled), evaluation);
	Column *result = self->column;

	foreach_result (row, rows, result, evaluation)
		if (unlikely(!try_compute(operation, scaled_at(left, row), right->values[row], &room[row])))
			unpack_any(call_function(self, left, right, row, evaluation), &room[row]);
}

/* The commonest operations get loops of their own. */
const Column *
run_decimal_arithmetic(BatchExpr *self, const Selection *rows, Evaluation *evaluation)
{
	const Column *left = run_operand(self, 0, rows, evaluation);
	const Column *right =
		list_length(self->operands) > 1 ? run_operand(self, 1, rows, evaluation) : left;
	Operation operation = self->function.operation;

	combine_nulls(self->column, left, right, evaluation->nrows);
	if (operation == OPERATION_ADD)
		compute_all(OPERATION_ADD, self, left, right, rows, evaluation);
	else if (operation == OPERATION_SUBTRACT)
		compute_all(OPERATION_SUBTRACT, self, left, right, rows, evaluation);
	else if (operation == OPERATION_MULTIPLY)
		compute_all(OPERATION_MULTIPLY, self, left, right, rows, evaluation);
	else
		compute_all(operation, self, left, right, rows, evaluation);
	return self->column;
}

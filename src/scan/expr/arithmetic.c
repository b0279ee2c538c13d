/*
 * arithmetic.c
 *		PostgreSQL's arithmetic and casts, on columns.
 *
 * Each operation gives the value that the executor's function would, and says
 * whether that function might raise an error instead.  Then we call it.
 */
#include "postgres.h"

#include <math.h>

#include "nodes/nodeFuncs.h"

#include "scan/expr/arithmetic.h"

/*
 * Arithmetic on reals is done in float8 and then narrowed.  With more than
 * twice the precision, rounding twice gives what rounding once does.
 */
static pg_attribute_always_inline bool
compute_float(Operation operation, bool is_real, Datum left, Datum right, Datum *result)
{
	double a = DatumGetFloat8(left);
	double b = DatumGetFloat8(right);
	double value;
	bool may_fail;

	if (operation == OPERATION_ADD)
		value = a + b;
	else if (operation == OPERATION_SUBTRACT)
		value = a - b;
	else if (operation == OPERATION_MULTIPLY)
		value = a * b;
	else if (operation == OPERATION_DIVIDE)
		value = a / b;
	else
		value = operation == OPERATION_ABS ? fabs(a) : -a;
	if (is_real)
		value = (float) value;
	*result = Float8GetDatum(value);

	may_fail = fabs(value) > DBL_MAX;
	if (operation == OPERATION_MULTIPLY || operation == OPERATION_DIVIDE)
		may_fail |= (value == 0) & (a != 0) & (b != 0);
	if (operation == OPERATION_DIVIDE)
		may_fail |= b == 0;
	return may_fail;
}

static pg_attribute_always_inline bool
compute_integer(Operation operation, int64 largest, Datum left, Datum right, Datum *result)
{
	int64 a = DatumGetInt64(left);
	int64 b = DatumGetInt64(right);
	int64 value = 0;
	bool may_fail = false;

	if (operation == OPERATION_ADD)
		may_fail = __builtin_add_overflow(a, b, &value);
	else if (operation == OPERATION_SUBTRACT)
		may_fail = __builtin_sub_overflow(a, b, &value);
	else if (operation == OPERATION_MULTIPLY)
		may_fail = __builtin_mul_overflow(a, b, &value);
	else if (operation == OPERATION_ABS && a >= 0)
		value = a;
	else if (operation == OPERATION_NEGATE || operation == OPERATION_ABS ||
			 (operation == OPERATION_DIVIDE && b == -1))
		may_fail = __builtin_sub_overflow(0, a, &value);
	else
	{
		/* Dividing the least integer by -1 would trap. */
		may_fail = b == 0;
		if (b != 0 && b != -1)
			value = operation == OPERATION_DIVIDE ? a / b : a % b;
	}
	*result = Int64GetDatum(value);
	return may_fail | (value > largest) | (value < -largest - 1);
}

/* What a loop needs to know of its result's type */
typedef struct ResultRange
{
	bool is_float;
	bool is_real;
	int64 largest;
} ResultRange;

static pg_attribute_always_inline bool
compute(Operation operation, ResultRange range, Datum left, Datum right, Datum *result)
{
	if (range.is_float)
		return compute_float(operation, range.is_real, left, right, result);
	return compute_integer(operation, range.largest, left, right, result);
}

/* What a loop works on */
typedef struct Operands
{
	const Datum *left;
	const Datum *right;
	const uint16 *rows; /* NULL for the first count */
	int count;
} Operands;

/* Whether any row may fail.  That is rare, so the loop does not note which. */
static pg_attribute_always_inline bool
compute_all(Operation operation, ResultRange range, Operands in, Datum *restrict results)
{
	bool may_fail = false;

	if (in.rows == NULL)
		for (int row = 0; row < in.count; row++)
			may_fail |= compute(operation, range, in.left[row], in.right[row], &results[row]);
	else
		for (const uint16 *row = in.rows; row < in.rows + in.count; row++)
			may_fail |= compute(operation, range, in.left[*row], in.right[*row], &results[*row]);
	return may_fail;
}

/* Gives each operation a loop of its own. */
static pg_attribute_always_inline bool
dispatch(Operation operation, ResultRange range, Operands in, Datum *results)
{
	switch (operation)
	{
		case OPERATION_ADD:
			return compute_all(OPERATION_ADD, range, in, results);
		case OPERATION_SUBTRACT:
			return compute_all(OPERATION_SUBTRACT, range, in, results);
		case OPERATION_MULTIPLY:
			return compute_all(OPERATION_MULTIPLY, range, in, results);
		case OPERATION_DIVIDE:
			return compute_all(OPERATION_DIVIDE, range, in, results);
		case OPERATION_REMAINDER:
			return compute_all(OPERATION_REMAINDER, range, in, results);
		case OPERATION_NEGATE:
			return compute_all(OPERATION_NEGATE, range, in, results);
		case OPERATION_ABS:
			return compute_all(OPERATION_ABS, range, in, results);
		default:
			elog(ERROR, "unexpected operation %d on a batch", (int) operation);
	}
}

/* Either this raises the executor's error, or the loop had the right value. */
static void
call_function(const BatchExpr *self, Datum left, Datum right)
{
	List *arguments;

	batch_function_of(self->expr, &arguments);
	left = from_column_value(left, column_type(exprType(linitial(arguments))));
	right = from_column_value(right, column_type(exprType(llast(arguments))));
	if (list_length(arguments) == 1)
		OidFunctionCall1(self->function.function, left);
	else
		OidFunctionCall2(self->function.function, left, right);
}

const Column *
run_arithmetic(BatchExpr *self, const Selection *rows, Evaluation *evaluation)
{
	const Column *left = run_operand(self, 0, rows, evaluation);
	const Column *right =
		list_length(self->operands) > 1 ? run_operand(self, 1, rows, evaluation) : left;
	Operands in = {left->values, right->values, rows->count < evaluation->nrows ? rows->rows : NULL,
				   rows->count};
	ResultRange range = {representation_of(self->type.oid) == AS_FLOAT, self->type.oid == FLOAT4OID,
						 self->type.oid == INT2OID	 ? PG_INT16_MAX
						 : self->type.oid == INT4OID ? PG_INT32_MAX
													 : PG_INT64_MAX};
	Operation operation = self->function.operation;
	Column *result = self->column;
	bool may_fail;

	combine_nulls(result, left, right, evaluation->nrows);
	if (self->type.oid == FLOAT8OID)
		may_fail = dispatch(operation, (ResultRange){.is_float = true}, in, result->values);
	else
		may_fail = dispatch(operation, range, in, result->values);

	for (int i = 0; may_fail && i < rows->count && rows->rows[i] < evaluation->end_row; i++)
	{
		int row = rows->rows[i];

		if (!result->isnull[row] &&
			compute(operation, range, in.left[row], in.right[row], &result->values[row]))
			call_function(self, in.left[row], in.right[row]);
	}
	return result;
}

const Column *
run_integer_to_float(BatchExpr *self, const Selection *rows, Evaluation *evaluation)
{
	const Column *operand = run_operand(self, 0, rows, evaluation);
	Datum *results = self->column->values;

	combine_nulls(self->column, operand, operand, evaluation->nrows);
	for (const uint16 *row = rows->rows; row < rows->rows + rows->count; row++)
		results[*row] = Float8GetDatum((double) DatumGetInt64(operand->values[*row]));
	return self->column;
}

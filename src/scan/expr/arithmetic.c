/*
 * arithmetic.c
 *		The loops behind batch expressions: PostgreSQL's arithmetic, on columns.
 *
 * Each operation gives the value that the executor's function would, and says
 * whether that function might raise an error instead.
 */
#include "postgres.h"

#include <math.h>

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
		value = -a;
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
	bool may_fail;

	if (operation == OPERATION_ADD)
		may_fail = __builtin_add_overflow(a, b, &value);
	else if (operation == OPERATION_SUBTRACT)
		may_fail = __builtin_sub_overflow(a, b, &value);
	else if (operation == OPERATION_MULTIPLY)
		may_fail = __builtin_mul_overflow(a, b, &value);
	else if (operation == OPERATION_NEGATE || (operation == OPERATION_DIVIDE && b == -1))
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
typedef struct Range
{
	bool is_float;
	bool is_real;
	int64 largest;
} Range;

static pg_attribute_always_inline bool
compute(Operation operation, Range range, Datum left, Datum right, Datum *result)
{
	if (range.is_float)
		return compute_float(operation, range.is_real, left, right, result);
	return compute_integer(operation, range.largest, left, right, result);
}

/* Whether any row may fail.  That is rare, so the loop does not note which. */
static pg_attribute_always_inline bool
compute_all(Operation operation, Range range, const Datum *left, const Datum *right,
			Datum *restrict results, int nrows)
{
	bool may_fail = false;

	for (int row = 0; row < nrows; row++)
		may_fail |= compute(operation, range, left[row], right[row], &results[row]);
	return may_fail;
}

/* Gives each operation a loop of its own. */
static pg_attribute_always_inline bool
dispatch(Operation operation, Range range, const Datum *left, const Datum *right, Datum *results,
		 int nrows)
{
	switch (operation)
	{
		case OPERATION_ADD:
			return compute_all(OPERATION_ADD, range, left, right, results, nrows);
		case OPERATION_SUBTRACT:
			return compute_all(OPERATION_SUBTRACT, range, left, right, results, nrows);
		case OPERATION_MULTIPLY:
			return compute_all(OPERATION_MULTIPLY, range, left, right, results, nrows);
		case OPERATION_DIVIDE:
			return compute_all(OPERATION_DIVIDE, range, left, right, results, nrows);
		case OPERATION_REMAINDER:
			return compute_all(OPERATION_REMAINDER, range, left, right, results, nrows);
		case OPERATION_NEGATE:
			return compute_all(OPERATION_NEGATE, range, left, right, results, nrows);
		default:
			elog(ERROR, "unexpected operation %d on a batch", (int) operation);
	}
}

static void
convert(Operation operation, const Datum *values, Datum *results, int nrows)
{
	if (operation == OPERATION_WIDEN_REAL)
		for (int row = 0; row < nrows; row++)
			results[row] = to_column_value(values[row], FLOAT4OID);
	else
		for (int row = 0; row < nrows; row++)
			results[row] = Float8GetDatum((double) DatumGetInt64(values[row]));
}

void
arithmetic_run(Operation operation, Oid type, const Column *left, const Column *right,
			   Column *result, int nrows, Rechecks *rechecks)
{
	Range range = {representation_of(type) == AS_FLOAT, type == FLOAT4OID,
				   type == INT2OID	 ? PG_INT16_MAX
				   : type == INT4OID ? PG_INT32_MAX
									 : PG_INT64_MAX};
	bool may_fail = false;

	column_clear_nulls(result);
	result->has_nulls = left->has_nulls || right->has_nulls;
	for (int row = 0; result->has_nulls && row < nrows; row++)
		result->isnull[row] = left->isnull[row] | right->isnull[row];

	if (operation == OPERATION_WIDEN_REAL || operation == OPERATION_INTEGER_TO_FLOAT)
		convert(operation, left->values, result->values, nrows);
	else if (type == FLOAT8OID)
		may_fail = dispatch(operation, (Range){.is_float = true}, left->values, right->values,
							result->values, nrows);
	else
		may_fail = dispatch(operation, range, left->values, right->values, result->values, nrows);

	for (int row = 0; may_fail && row < nrows; row++)
		if (!result->isnull[row] &&
			compute(operation, range, left->values[row], right->values[row], &result->values[row]))
			rechecks->any = rechecks->rows[row] = true;
}

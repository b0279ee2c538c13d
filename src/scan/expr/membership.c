/*
 * membership.c
 *		IN and NOT IN on integers, by a search in the sorted list.
 *
 * A lookup would do, but such a column is often a key, with too many values to remember.
 */
#include "postgres.h"

#include "executor/executor.h"
#include "utils/array.h"

#include "scan/expr/membership.h"
#include "scan/expr/prepared.h"

typedef struct Members
{
	bool outlasts_rescans;
	uint32 nrescans;
	bool has_null;
	int count;
	int64 values[FLEXIBLE_ARRAY_MEMBER];
} Members;

static int
compare_members(const void *a, const void *b, void *context)
{
	return order_values(AS_INTEGER, Int64GetDatum(*(const int64 *) a),
						Int64GetDatum(*(const int64 *) b));
}

/* A NULL array gives what an array of one NULL does. */
static Members *
sort_members(const Column *arrays, int row, MemoryContext memory)
{
	ArrayType *array = arrays->isnull[row] ? NULL : DatumGetArrayTypeP(arrays->values[row]);
	int count = array != NULL ? ArrayGetNItems(ARR_NDIM(array), ARR_DIMS(array)) : 0;
	Members *members =
		MemoryContextAllocHuge(memory, offsetof(Members, values) + count * sizeof(int64));
	ArrayIterator iterator = array != NULL ? array_create_iterator(array, 0, NULL) : NULL;
	ColumnType type = column_type(array != NULL ? ARR_ELEMTYPE(array) : INT8OID);
	Datum value;
	bool isnull;

	members->has_null = array == NULL;
	members->count = 0;
	while (iterator != NULL && array_iterate(iterator, &value, &isnull))
	{
		CHECK_FOR_INTERRUPTS();
		if (isnull)
			members->has_null = true;
		else
			members->values[members->count++] = DatumGetInt64(to_column_value(value, type));
	}
	qsort_interruptible(members->values, members->count, sizeof(int64), compare_members, NULL);
	return members;
}

/* Every search takes the same steps, so the CPU predicts them all. */
static inline bool
is_member(const Members *members, int64 value)
{
	const int64 *first = members->values;

	for (int left = members->count; left > 1; left -= left / 2)
		first += left / 2 & -(first[left / 2] <= value);
	return members->count > 0 && *first == value;
}

static const Members *
ready_members(BatchExpr *self, const Selection *rows, Evaluation *evaluation)
{
	Expr *list = ((const BatchExpr *) lsecond(self->operands))->expr;
	Members **known;
	Members *members;

	if (self->private_data == NULL)
		self->private_data = claim_prepared(self, list, evaluation);
	known = self->private_data;
	members = *known;
	if (members != NULL && (members->outlasts_rescans || members->nrescans == evaluation->nrescans))
		return members;

	members = sort_members(run_operand(self, 1, rows, evaluation), rows->rows[0],
						   evaluation->lasting_memory);
	members->outlasts_rescans = outlasts_rescans(list);
	members->nrescans = evaluation->nrescans;
	if (*known != NULL)
		pfree(*known);
	return *known = members;
}

const Column *
run_membership(BatchExpr *self, const Selection *rows, Evaluation *evaluation)
{
	const Column *operand = run_operand(self, 0, rows, evaluation);
	const Members *members;
	bool wanted = ((const ScalarArrayOpExpr *) self->expr)->useOr;
	Column *result = self->column;
	bool is_empty;

	/* The list would then be taken for NULL, and be remembered so. */
	if (rows->rows[0] >= evaluation->end_row)
		return result;
	members = ready_members(self, rows, evaluation);

	/* Not even NULL is in an empty list. */
	is_empty = members->count == 0 && !members->has_null;

	column_clear_nulls(result);
	result->has_nulls = operand->has_nulls || members->has_null;
	for (const uint16 *row = rows->rows; row < rows->rows + rows->count; row++)
	{
		bool found = is_member(members, DatumGetInt64(operand->values[*row]));

		result->values[*row] = found == wanted;
		result->isnull[*row] =
			(operand->isnull[*row] && !is_empty) || (members->has_null && !found);
	}
	return result;
}

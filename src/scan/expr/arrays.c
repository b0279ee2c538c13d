/*
 * arrays.c
 *		Builds the arrays from which matrices are made, without the executor.
 */
#include "postgres.h"

#include "utils/array.h"

#include "compat.h"
#include "scan/expr/arrays.h"

/* An array without NULLs differs from the next one only in its values. */
typedef struct PlainHeader
{
	ArrayType array;
	int length;
	int lower_bound;
} PlainHeader;

StaticAssertDecl(sizeof(PlainHeader) == ARR_OVERHEAD_NONULLS(1), "the values must follow at once");

/* The room is no smaller than any array of so many elements. */
static void
build_with_nulls(const Column *const *elements, int length, int row, ArrayType *room)
{
	Datum *values = (Datum *) ((char *) room + ARR_OVERHEAD_WITHNULLS(1, length));
	int npresent = 0;

	memset(room, 0, ARR_OVERHEAD_WITHNULLS(1, length));
	*(PlainHeader *) room = (PlainHeader){
		{.ndim = 1, .dataoffset = ARR_OVERHEAD_WITHNULLS(1, length), .elemtype = FLOAT8OID},
		length,
		1};
	for (int i = 0; i < length; i++)
		if (!elements[i]->isnull[row])
		{
			ARR_NULLBITMAP(room)[i / BITS_PER_BYTE] |= 1 << i % BITS_PER_BYTE;
			values[npresent++] = elements[i]->values[row];
		}
	SET_VARSIZE(room, room->dataoffset + npresent * sizeof(Datum));
}

const Column *
run_float_array(BatchExpr *self, const Selection *rows, Evaluation *evaluation)
{
	int length = list_length(self->operands);
	Size size = ARR_OVERHEAD_WITHNULLS(1, length) + length * sizeof(Datum);
	int count = (int) Min((Size) rows->count, memory_allowed(evaluation) / size);
	const Column **elements = palloc(length * sizeof(Column *));
	PlainHeader header = {{.ndim = 1, .elemtype = FLOAT8OID}, length, 1};
	bool has_nulls = false;
	char *room = palloc(count * size);

	if (count < rows->count)
		slice_cut(evaluation, rows->rows[count]);
	for (int i = 0; i < length; i++)
	{
		elements[i] = run_operand(self, i, rows, evaluation);
		has_nulls |= elements[i]->has_nulls;
	}

	SET_VARSIZE(&header, sizeof(PlainHeader) + length * sizeof(Datum));
	for (const uint16 *next = rows->rows; next < rows->rows + count; next++, room += size)
	{
		Datum *values = (Datum *) (room + sizeof(PlainHeader));
		int row = *next;
		bool is_complete = true;

		for (int i = 0; has_nulls && i < length; i++)
			is_complete &= !elements[i]->isnull[row];
		*(PlainHeader *) room = header;
		for (int i = 0; i < length; i++)
			values[i] = elements[i]->values[row];
		if (!is_complete)
			build_with_nulls(elements, length, row, (ArrayType *) room);
		self->column->values[row] = PointerGetDatum(room);
	}
	return self->column;
}

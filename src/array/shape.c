/*
 * shape.c
 *		The shapes of arrays, and results of a given shape.
 */
#include "postgres.h"

#include "lib/stringinfo.h"
#include "utils/lsyscache.h"

#include "array/shape.h"
#include "compat.h"

Shape
shape_of(const ArrayType *array)
{
	Shape shape = {.rank = Max(ARR_NDIM(array), 1)};

	memcpy(shape.lengths, ARR_DIMS(array), ARR_NDIM(array) * sizeof(int));
	return shape;
}

char *
lengths_to_text(const int *lengths, int rank)
{
	StringInfoData text;

	initStringInfo(&text);
	appendStringInfoChar(&text, '{');
	for (int axis = 0; axis < rank; axis++)
		appendStringInfo(&text, "%s%d", axis > 0 ? "," : "", lengths[axis]);
	appendStringInfoChar(&text, '}');
	return text.data;
}

void
require_same_shape(const Shape *a, const Shape *b)
{
	if (!shapes_are_equal(a, b))
		ereport(ERROR, errcode(ERRCODE_ARRAY_SUBSCRIPT_ERROR),
				errmsg("array shapes %s and %s do not match", lengths_to_text(a->lengths, a->rank),
					   lengths_to_text(b->lengths, b->rank)),
				errhint("The arrays must have the same length on every axis."));
}

ArrayType *
array_of_shape(const Shape *shape, Oid type, Size element_size)
{
	Size header = ARR_OVERHEAD_NONULLS(shape->rank);
	Size size = header + shape_size(shape) * element_size;
	ArrayType *array = memset(palloc(size), 0, header);

	Assert(shape_size(shape) > 0);
	SET_VARSIZE(array, size);
	array->ndim = shape->rank;
	array->elemtype = type;
	for (int axis = 0; axis < shape->rank; axis++)
	{
		ARR_DIMS(array)[axis] = shape->lengths[axis];
		ARR_LBOUND(array)[axis] = 1;
	}
	return array;
}

ArrayResult
result_begin(const Shape *shape, Oid type)
{
	int size = shape_size(shape);

	return (ArrayResult){*shape, type, palloc(size * sizeof(Datum)), palloc(size * sizeof(bool)),
						 0};
}

Datum
result_end(ArrayResult *result)
{
	int lower_bounds[MAXDIM];
	int16 length;
	bool by_value;
	char alignment;

	Assert(result->count == shape_size(&result->shape));
	for (int axis = 0; axis < MAXDIM; axis++)
		lower_bounds[axis] = 1;
	get_typlenbyvalalign(result->type, &length, &by_value, &alignment);
	return PointerGetDatum(construct_md_array(result->values, result->nulls, result->shape.rank,
											  result->shape.lengths, lower_bounds, result->type,
											  length, by_value, alignment));
}

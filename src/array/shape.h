/*
 * shape.h
 *		The shapes of arrays, and results of a given shape.
 */
#ifndef TREDUCE_SHAPE_H
#define TREDUCE_SHAPE_H

#include "utils/array.h"

#include "core/format/shape.h"

StaticAssertDecl(MAX_RANK == MAXDIM, "a shape must hold that of any array");

extern Shape shape_of(const ArrayType *array);
extern char *lengths_to_text(const int *lengths, int rank);

/* Error 2202E unless they are equal */
extern void require_same_shape(const Shape *a, const Shape *b);

/* An array without NULLs, for the caller to fill in.  It has at least one element. */
extern ArrayType *array_of_shape(const Shape *shape, Oid type, Size element_size);

/* Gathers the values of a result, in memory order. */
typedef struct ArrayResult
{
	Shape shape;
	Oid type;
	Datum *values;
	bool *nulls;
	int count;
} ArrayResult;

extern ArrayResult result_begin(const Shape *shape, Oid type);
extern Datum result_end(ArrayResult *result);

static inline void
result_append(ArrayResult *result, NullableDatum element)
{
	result->values[result->count] = element.value;
	result->nulls[result->count++] = element.isnull;
}

#endif

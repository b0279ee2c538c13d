/*
 * shape.h
 *		The lengths of an array's axes, and their encoding.  Lower bounds play no part.
 */
#ifndef TREDUCE_CORE_SHAPE_H
#define TREDUCE_CORE_SHAPE_H

#include "core/format/wire.h"

#define MAX_RANK 6

/* An empty array has one axis, of length zero.  Lengths beyond the rank are zero. */
typedef struct Shape
{
	int rank;
	int lengths[MAX_RANK];
} Shape;

/* The number of elements, which an int must hold */
extern int shape_size(const Shape *shape);

static inline bool
shapes_are_equal(const Shape *a, const Shape *b)
{
	return memcmp(a, b, sizeof(Shape)) == 0;
}

extern void write_shape(Writer *writer, const Shape *shape);

/* At least a byte must follow for each element, which bounds what a few bytes can ask for. */
extern Shape read_shape(Reader *reader, int max_size);

#endif

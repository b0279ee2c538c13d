/*
 * elementwise.h
 *		The state of an aggregate that works across rows, element by element.
 */
#ifndef TREDUCE_ELEMENTWISE_H
#define TREDUCE_ELEMENTWISE_H

#include "array/reducer.h"
#include "array/shape.h"

/* All but the op comes with the first array. */
typedef struct Elementwise
{
	State state; /* counts the arrays */
	bool has_op;
	ArrayOp op;
	Oid type;
	const Reducer *reducer;
	Shape shape;
	char *slots; /* one state of the reducer's kind for each element */
} Elementwise;

/* Its input points to a detoasted array.  Its parameter, an ArrayOp, must be set first. */
extern const StateKind elementwise_kind;

#endif

/*
 * elementwise.h
 *		The state of an aggregate that works across rows, element by element.
 */
#ifndef TREDUCE_ELEMENTWISE_H
#define TREDUCE_ELEMENTWISE_H

#include "array/reducer.h"
#include "array/shape.h"

/*
 * The state of elementwise_kind.  Its input is a detoasted array.  Its parameter, an
 * ArrayOp, must be set first; the first array then decides the other fields.
 */
typedef struct Elementwise
{
	State state; /* counts the arrays */
	bool has_op;
	ArrayOp op;
	Oid type;
	const Statistic *reducer;
	Shape shape;
	char *slots; /* one state of the reducer's kind for each element */
} Elementwise;

#endif

/*
 * walk.h
 *		Reduces an array along any set of its axes.
 */
#ifndef TREDUCE_WALK_H
#define TREDUCE_WALK_H

#include "array/reducer.h"
#include "array/shape.h"

typedef struct Reduction
{
	const ArrayType *array;
	ArrayOp op;
	bool reduced[MAXDIM];  /* by axis */
	NullableDatum initial; /* one more element of each slot, unless NULL */
} Reduction;

/* Appends the value of each slot, in memory order of the axes that are kept. */
extern void reduce_array(const Reduction *reduction, ArrayResult *result);

#endif

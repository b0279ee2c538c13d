/*
 * array_state.h
 *		The stored kind that keeps a sum state for each element of an array.
 */
#ifndef TREDUCE_ARRAY_STATE_H
#define TREDUCE_ARRAY_STATE_H

#include "core/format/shape.h"
#include "core/kind/sums.h"

/* Keeps the text of any state below 1 GB, and each loop over one too short to need cancelling. */
#define MAX_STATE_ELEMENTS 500000

/* The input of array_kind */
typedef struct ArrayRow
{
	Shape shape;
	const double *values;	/* one for each element, NULL or not */
	const uint8_t *present; /* a bit for each, lowest first; NULL if all are */
} ArrayRow;

/* Without rows it has no shape, whatever these fields still hold. */
typedef struct ArrayState
{
	State state; /* counts the arrays */
	Shape shape;
	char *elements;
} ArrayState;

static inline State *
array_state_element(const ArrayState *array, int index)
{
	return (State *) (array->elements + (size_t) index * SUMS_SIZE(1));
}

#endif

/*
 * array_state.h
 *		The stored kind that keeps a sum state for each element of an array.
 */
#ifndef TREDUCE_ARRAY_STATE_H
#define TREDUCE_ARRAY_STATE_H

#include "core/format/shape.h"
#include "core/kind/compact_sums.h"
#include "core/kind/element_states.h"

/* Keeps the text of any state below 1 GB, and each loop over one too short to need cancelling. */
#define MAX_STATE_ELEMENTS 500000

/* The input of array_kind */
typedef struct ArrayRow
{
	Shape shape;
	const double *values;	/* one for each element, NULL or not */
	const uint8_t *present; /* a bit for each, lowest first; NULL if all are */
	const float *reals;		/* if not NULL, these stand in for the values */
} ArrayRow;

/*
 * Without rows it has no shape, whatever these fields still hold.  With rows it has either compact
 * sums or elements.  It starts with the former if it can, and changes to the latter for good at
 * the first thing that they cannot do.  No result and no encoding shows which it has.
 */
typedef struct ArrayState
{
	State state; /* counts the arrays */
	Shape shape;
	CompactSums *compact;
	char *elements; /* a sum state for each */
} ArrayState;

/* The sum state of an element, which may lie in the room */
static inline const State *
array_state_element(const ArrayState *array, int index, ElementRoom *room)
{
	if (array->compact != NULL)
		return compact_sums_element(array->compact, index, room);
	return sum_state_at(array->elements, index);
}

#endif

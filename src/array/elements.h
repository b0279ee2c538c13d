/*
 * elements.h
 *		Feeds the elements of an array, of any supported type, to states.
 */
#ifndef TREDUCE_ELEMENTS_H
#define TREDUCE_ELEMENTS_H

#include "aggregate/values.h"
#include "array/shape.h"
#include "core/kind/element_states.h"

/* Every element at its own position, even past NULLs, which an array packs away */
typedef struct Elements
{
	Oid type;
	int count;
	const char *data;
	const bits8 *present; /* NULL if all are */
} Elements;

/* The type must have some reducer.  Copies only if there are NULLs. */
extern Elements elements_of(const ArrayType *array);

/* Adds count consecutive elements to one state: of one array, or in pairs of two. */
extern void add_run(const StateKind *kind, State *state, const Elements *arrays, int narrays,
					int first, int count, const Allocator *allocator);

/* Adds count consecutive elements to as many consecutive states, one to each. */
extern void add_across(const StateKind *kind, char *states, const Elements *elements, int first,
					   int count, const Allocator *allocator);

/* Undoes add_across() of all the elements.  False, with the states spoiled, if one cannot. */
extern bool remove_across(const StateKind *kind, char *states, const Elements *elements,
						  const Allocator *allocator);

#endif

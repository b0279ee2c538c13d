/*
 * state.h
 *		Feeds arrays of floats to an array state.
 */
#ifndef TREDUCE_ARRAY_ROW_H
#define TREDUCE_ARRAY_ROW_H

#include "utils/array.h"

#include "core/kind/array_state.h"

/* Raises an error if the array does not fit the state. */
extern ArrayRow array_row_for(const State *state, const ArrayType *array);

#endif

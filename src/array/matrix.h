/*
 * matrix.h
 *		Feeds arrays of floats to a matrix state.
 */
#ifndef TREDUCE_ARRAY_MATRIX_H
#define TREDUCE_ARRAY_MATRIX_H

#include "utils/array.h"

#include "core/kind/matrix.h"

/*
 * Of a float8[] or a real[].  Returns false if the row is to be skipped, and raises an error if no
 * state could take it.
 */
extern bool matrix_row_of(const ArrayType *array, MatrixRow *row);

/* Whether it is the transition function of the matrices, or that of a fit */
extern bool is_matrix_transition(Oid function);

#endif

/*
 * arrays.h
 *		ARRAY[a, b, c] of float8, on columns.
 */
#ifndef TREDUCE_BATCH_ARRAYS_H
#define TREDUCE_BATCH_ARRAYS_H

#include "scan/expr/batch_expr.h"

/* Its operands are the elements, of which there is at least one. */
extern BatchRun run_float_array;

#endif

/*
 * lookup.h
 *		Expressions of one column, or of none, whose results are remembered.
 */
#ifndef TREDUCE_LOOKUP_H
#define TREDUCE_LOOKUP_H

#include "scan/expr/batch_expr.h"

/* Its one operand is the column, as it is stored. */
extern BatchRun run_lookup;

/* It has no column, and is evaluated once in each scan. */
extern BatchRun run_scalar;

#endif

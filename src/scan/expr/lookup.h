/*
 * lookup.h
 *		The forms that call the executor, and remember its results where they can.
 */
#ifndef TREDUCE_LOOKUP_H
#define TREDUCE_LOOKUP_H

#include "scan/expr/batch_expr.h"

/* The operands of these two are the distinct columns, of which a lookup has one. */
extern BatchRun run_by_row;
extern BatchRun run_lookup;

/* It has no column, and is evaluated once in each scan. */
extern BatchRun run_scalar;

#endif

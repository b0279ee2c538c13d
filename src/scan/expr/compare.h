/*
 * compare.h
 *		Comparisons of floats, integers and numerics, on columns, and what is built on them.
 */
#ifndef TREDUCE_COMPARE_H
#define TREDUCE_COMPARE_H

#include "scan/expr/batch_expr.h"

extern BatchRun run_comparison;

/* These two have an equality for their function. */
extern BatchRun run_is_distinct;
extern BatchRun run_nullif;

/* GREATEST if its function accepts GREATER, and LEAST if it accepts LESS */
extern BatchRun run_extreme;

#endif

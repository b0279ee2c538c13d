/*
 * arithmetic.h
 *		PostgreSQL's arithmetic and casts, on columns.
 */
#ifndef TREDUCE_ARITHMETIC_H
#define TREDUCE_ARITHMETIC_H

#include "scan/expr/batch_expr.h"

extern BatchRun run_arithmetic;
extern BatchRun run_integer_to_float;

#endif

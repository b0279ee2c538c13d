/*
 * logic.h
 *		Three-valued logic and conditional expressions, on columns.
 */
#ifndef TREDUCE_LOGIC_H
#define TREDUCE_LOGIC_H

#include "scan/expr/batch_expr.h"

extern BatchRun run_and_or;
extern BatchRun run_not;
extern BatchRun run_null_test;
extern BatchRun run_boolean_test;

/* Its operands are a condition and a result for each WHEN, and then the ELSE. */
extern BatchRun run_case;
extern BatchRun run_coalesce;

#endif

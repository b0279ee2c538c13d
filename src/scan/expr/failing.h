/*
 * failing.h
 *		Which expressions are known to raise no error.
 *
 * No error is ever caught.  So only such an expression may be evaluated where none of
 * PostgreSQL's own plans would evaluate it.
 */
#ifndef TREDUCE_FAILING_H
#define TREDUCE_FAILING_H

#include "nodes/primnodes.h"

/* What the caller knows of the columns */
typedef enum ColumnValues
{
	FOR_ANY_VALUES,
	FOR_ORDINARY_TIMES /* in every date and timestamp; see clocks.h */
} ColumnValues;

extern bool cannot_fail(Expr *expr, ColumnValues values);

/* Whether one node adds no error to those of its arguments, whatever their values */
extern bool is_safe_step(const Node *node);

#endif

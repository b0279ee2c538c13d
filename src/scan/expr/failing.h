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
	FOR_ORDINARY_TIMES, /* in every date and timestamp; see clocks.h */

	/* No float, bigint or numeric goes out of range.  That is never known, so it serves only
	 * advice. */
	FOR_MODEST_NUMBERS
} ColumnValues;

extern bool cannot_fail(Expr *expr, ColumnValues values);

#endif

/*
 * expression_text.h
 *		Writes an expression of the planner's as a column of CREATE INDEX.
 *
 * Its Vars have the varno 1, and are columns of the given table.
 */
#ifndef TREDUCE_INSPECT_EXPRESSION_TEXT_H
#define TREDUCE_INSPECT_EXPRESSION_TEXT_H

#include "nodes/primnodes.h"

extern char *write_expression(Expr *expr, Oid table);

/*
 * Whether an index on that text would have this very expression.  The planner's simplifications
 * can leave a form that SQL cannot say, or that loses its COLLATE.
 */
extern bool reads_back(Expr *expr, Oid table);

#endif

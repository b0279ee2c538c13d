/*
 * indexed.c
 *		A table with a summary index, as the expressions of a query see it.
 */
#include "postgres.h"

#include "nodes/nodeFuncs.h"
#include "utils/lsyscache.h"

#include "scan/expr/functions.h"
#include "scan/summary/indexed.h"

int
indexed_column(const IndexedTable *table, const Expr *expr)
{
	const RelabelType *relabel = (const RelabelType *) expr;
	const Var *column = (const Var *) expr;
	List *arguments;

	if (IsA(expr, RelabelType) &&
		getBaseType(relabel->resulttype) == getBaseType(exprType((Node *) relabel->arg)))
		return indexed_column(table, relabel->arg);
	if (batch_function_of(expr, &arguments).operation == OPERATION_IDENTITY)
		return indexed_column(table, linitial(arguments));
	for (int i = 0; IsA(expr, Var) && column->varno == table->varno && i < table->layout->ncolumns;
		 i++)
		if (table->layout->columns[i].attribute == column->varattno)
			return i;
	return -1;
}

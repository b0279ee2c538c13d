/*
 * indexed.h
 *		A table with a summary index, as the expressions of a query see it.
 */
#ifndef TREDUCE_INDEXED_H
#define TREDUCE_INDEXED_H

#include "nodes/execnodes.h"

#include "summary/slot.h"

typedef struct IndexedTable
{
	const SlotLayout *layout;
	int varno;			  /* any other is that of a table which is joined to it */
	ExprContext *context; /* without an EState, it only serves estimates */
	Oid user;			  /* who started the plan */
} IndexedTable;

/* The position in the index of the column that an expression is, or else -1 */
extern int indexed_column(const IndexedTable *table, const Expr *expr);

#endif

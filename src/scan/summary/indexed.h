/*
 * indexed.h
 *		A table with a summary index, as the expressions of a query see it.
 */
#ifndef TREDUCE_INDEXED_H
#define TREDUCE_INDEXED_H

#include "nodes/execnodes.h"

#include "summary/groups.h"

typedef struct IndexedTable
{
	SummaryIndex *index;
	int varno;			  /* any other is that of a table which is joined to it */
	ExprContext *context; /* without an EState, it only serves estimates */
	Oid user;			  /* who started the plan */
	List *expressions;	  /* of the index, with that varno */
} IndexedTable;

extern IndexedTable indexed_table(SummaryIndex *index, int varno, ExprContext *context, Oid user);

static inline bool
is_estimate(const IndexedTable *table)
{
	return table->context->ecxt_estate == NULL;
}

/*
 * A copy in which each of the index's expressions, or of those that have witnesses, has
 * become a column of the table, with the number that the index gives it.
 */
extern void *with_indexed_expressions(const IndexedTable *table, void *exprs, bool only_witnessed);

/* The position in the index of the column that such an expression is, or else -1 */
extern int indexed_column(const IndexedTable *table, const Expr *expr);

static inline const IndexedColumn *
column_at(const IndexedTable *table, int position)
{
	Assert(position >= 0 && position < count_columns(&table->index->layout));
	return &table->index->layout.columns[position];
}

#endif

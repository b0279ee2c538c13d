/*
 * columns.h
 *		Turns the rows of a batch into columns.
 */
#ifndef TREDUCE_COLUMNS_H
#define TREDUCE_COLUMNS_H

#include "scan/source/heap.h"

/* One value for each row of a batch.  Those passed by reference last as long as the batch. */
typedef struct Column
{
	Datum values[BATCH_ROWS];
	bool isnull[BATCH_ROWS]; /* all false unless has_nulls */
	bool has_nulls;
} Column;

/* It has no NULLs, and its values are yet to be set. */
extern Column *column_create(void);

/* The attributes of a table that are read together, in one walk */
typedef struct ColumnSet ColumnSet;

extern ColumnSet *column_set_create(void);

/* Asks for a scan's attribute or output, and returns where column_set_read() will put it. */
extern Column *column_set_add(ColumnSet *set, const Var *var);

/* Finds the columns in a scan's table, until the current memory context is reset. */
extern void column_set_bind(ColumnSet *set, const SeqScanState *scan);

/* Whether reading it means stepping over many attributes in every row */
extern bool column_set_is_deep(const ColumnSet *set);
extern void column_set_read(ColumnSet *set, const Batch *batch);

static inline void
column_clear_nulls(Column *column)
{
	if (column->has_nulls)
		memset(column->isnull, 0, sizeof(column->isnull));
	column->has_nulls = false;
}

#endif

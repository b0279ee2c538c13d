/*
 * batch.h
 *		The rows that the block scan works on at once, and their columns.
 */
#ifndef TREDUCE_BATCH_H
#define TREDUCE_BATCH_H

#include "access/htup_details.h"
#include "nodes/primnodes.h"

#include "core/kernel/kernel.h"

#define BATCH_ROWS Max(BLOCK_CAPACITY, MaxHeapTuplesPerPage)

/* Some of a batch's rows, in ascending order */
typedef struct Selection
{
	int count;
	uint16 rows[BATCH_ROWS];
} Selection;

/* On a batch, each part of an expression takes a column and some room on the stack. */
extern bool has_too_many_parts(Expr *expr);

extern void select_all(Selection *selection, int nrows);

/* One value for each row of a batch.  Those passed by reference last as long as the batch. */
typedef struct Column
{
	Datum values[BATCH_ROWS];
	bool isnull[BATCH_ROWS]; /* all false unless has_nulls */
	bool has_nulls;
} Column;

/* It has no NULLs.  Its values start as zero, since loops read a NULL's value too. */
extern Column *column_create(void);

/* Of a boolean column.  It has no branch, since no CPU could predict one. */
static inline bool
column_is_true(const Column *column, int row)
{
	return (column->values[row] != 0) & !column->isnull[row];
}

/* Leaves only the rows in which a boolean column is true. */
extern void select_true(Selection *selection, const Column *column);

static inline void
select_same(Selection *selection, const Selection *other)
{
	selection->count = other->count;
	memcpy(selection->rows, other->rows, other->count * sizeof(uint16));
}

static inline void
column_clear_nulls(Column *column)
{
	if (column->has_nulls)
		memset(column->isnull, 0, sizeof(column->isnull));
	column->has_nulls = false;
}

static inline void
column_set_nulls(Column *column)
{
	memset(column->isnull, true, sizeof(column->isnull));
	column->has_nulls = true;
}

#endif

/*
 * batch.h
 *		The rows that the block scan works on at once, and their columns.
 */
#ifndef TREDUCE_BATCH_H
#define TREDUCE_BATCH_H

#include "access/htup_details.h"

#include "core/kernel/kernel.h"
#include "scan/representation.h"

#define BATCH_ROWS Max(BLOCK_CAPACITY, MaxHeapTuplesPerPage)

/* Some of a batch's rows, in ascending order */
typedef struct Selection
{
	int count;
	uint16 rows[BATCH_ROWS];
} Selection;

extern void select_span(Selection *selection, int first, int end);

/* Drops the rows from this one on. */
extern void select_before(Selection *selection, int end);

/* One value for each row of a batch, in the form that representation.h describes */
typedef struct Column
{
	Datum values[BATCH_ROWS];
	bool isnull[BATCH_ROWS]; /* all false unless has_nulls */
	bool has_nulls;
} Column;

/* It has no NULLs.  Its values start as zero, since loops read a NULL's value too. */
extern Column *column_create(void);

/* A column that is NULL in every row */
extern const Column *null_column(void);

/* Row i of the result becomes rows[i] of the other.  They may be one column if the rows ascend. */
extern void column_gather(Column *result, const Column *other, const uint16 *rows, int count);

/* Turns the first rows of a column from the executor's values into those of a batch. */
extern void column_convert(Column *column, ColumnType type, int nrows);

/*
 * A row may stand for many rows of a table, which a summary index has added up.  This column then
 * holds their summary; see aggregator/summarized.h.  It is NULL in an ordinary row.
 */
#define SUMMARY_COLUMN 0

/* Columns are numbered from 1, as attributes are, and a Var refers to one by its varattno. */
typedef struct Batch
{
	int nrows;
	int ncolumns;
	const Column **columns;
} Batch;

/* It has no rows, and each column is null_column(). */
extern Batch batch_create(int ncolumns);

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

#endif

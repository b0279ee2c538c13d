/*
 * buffer.h
 *		The common part of the sources that copy values into columns of their own.
 */
#ifndef TREDUCE_BUFFER_H
#define TREDUCE_BUFFER_H

#include "miscadmin.h"

#include "scan/source/source.h"

typedef struct BufferedColumn
{
	int number;
	ColumnType type;
	Column *column;
} BufferedColumn;

typedef struct BufferedSource
{
	Source source;
	int nfilled;
	BufferedColumn *filled; /* by ascending number */
	MemoryContext memory;	/* for values that are passed by reference */
} BufferedSource;

/* It fills the wanted ones of so many columns.  types is indexed by their numbers. */
extern void buffer_init(BufferedSource *buffer, const SourceMethods *methods, int ncolumns,
						const ColumnType *types, const Bitmapset *wanted);

extern void buffer_clear(BufferedSource *buffer);

static inline bool
buffer_has_room(const BufferedSource *buffer)
{
	return buffer->source.batch.nrows < BATCH_ROWS &&
		   (buffer->source.batch.nrows == 0 ||
			buffer->memory->mem_allocated < (Size) work_mem * 1024);
}

static inline void
buffer_set(const BufferedColumn *target, int row, Datum value, bool isnull)
{
	target->column->values[row] = value;
	target->column->isnull[row] = isnull;
	target->column->has_nulls |= isnull;
}

/* Methods for such a source */
extern void buffer_read(Source *source, const Bitmapset *columns);
extern void buffer_keep(Source *source, const Selection *rows);

#endif

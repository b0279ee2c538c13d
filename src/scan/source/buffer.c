/*
 * buffer.c
 *		The common part of the sources that copy values into columns of their own.
 */
#include "postgres.h"

#include "utils/memutils.h"

#include "scan/source/buffer.h"

void
buffer_init(BufferedSource *buffer, const SourceMethods *methods, int ncolumns,
			const ColumnType *types, const Bitmapset *wanted)
{
	buffer->source = (Source){.methods = methods, .batch = batch_create(ncolumns)};
	buffer->nfilled = 0;
	buffer->filled = palloc(bms_num_members(wanted) * sizeof(BufferedColumn));
	foreach_column (number, wanted, ncolumns)
	{
		Column *column = column_create();

		buffer->filled[buffer->nfilled++] = (BufferedColumn){number, types[number], column};
		buffer->source.batch.columns[number] = column;
	}
	buffer->memory =
		AllocSetContextCreate(CurrentMemoryContext, "ExactBlockAgg rows", ALLOCSET_DEFAULT_SIZES);
}

void
buffer_clear(BufferedSource *buffer)
{
	MemoryContextReset(buffer->memory);
	buffer->source.batch.nrows = 0;
	for (int i = 0; i < buffer->nfilled; i++)
		column_clear_nulls(buffer->filled[i].column);
}

/* All columns are filled from the start. */
void
buffer_read(Source *source, const Bitmapset *columns)
{
}

void
buffer_keep(Source *source, const Selection *rows)
{
	BufferedSource *buffer = (BufferedSource *) source;

	for (int i = 0; i < buffer->nfilled; i++)
		column_gather(buffer->filled[i].column, buffer->filled[i].column, rows->rows, rows->count);
	source->batch.nrows = rows->count;
}

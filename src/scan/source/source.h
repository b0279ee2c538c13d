/*
 * source.h
 *		Whatever returns batches: a table's pages, a plan's rows, a spill, or a stage over another.
 *
 * A batch starts without columns.  Its reader asks for those that it needs next, drops some rows,
 * and asks again.  So a value is fetched only for the rows that get as far as its use.
 */
#ifndef TREDUCE_SOURCE_H
#define TREDUCE_SOURCE_H

#include "nodes/bitmapset.h"

#include "scan/batch.h"

typedef struct Source Source;

/* The functions below describe these. */
typedef struct SourceMethods
{
	bool (*next)(Source *source);
	void (*read)(Source *source, const Bitmapset *columns);
	void (*keep)(Source *source, const Selection *rows);
	void (*reset)(Source *source);
} SourceMethods;

struct Source
{
	const SourceMethods *methods;
	Batch batch;
};

/*
 * Replaces the batch, and so ends the life of its values, by one that has at least one row.
 * Returns false at the end, and must then not be called again before a reset.
 */
static inline bool
source_next(Source *source)
{
	bool found = source->methods->next(source);

	Assert(!found || source->batch.nrows > 0);
	return found;
}

/* Fills in these columns of the batch.  Numbers beyond its own are ignored. */
static inline void
source_read(Source *source, const Bitmapset *columns)
{
	source->methods->read(source, columns);
}

/* Drops the other rows, and numbers these from zero.  All columns must then be asked for again. */
static inline void
source_keep(Source *source, const Selection *rows)
{
	Assert(rows->count > 0 && rows->count <= source->batch.nrows);
	if (rows->count < source->batch.nrows)
		source->methods->keep(source, rows);
}

/* Lets go of all pages and files.  It can start over once the plans under it are rescanned. */
static inline void
source_reset(Source *source)
{
	source->methods->reset(source);
}

/* Loops over the members of a set, up to a limit. */
#define foreach_column(number, columns, last)                                                      \
	for (int number = bms_next_member(columns, -1); (number) >= 0 && (number) <= (last);           \
		 (number) = bms_next_member(columns, number))

#endif

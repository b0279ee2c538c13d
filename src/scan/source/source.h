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

/* The functions below describe these.  A source that passes on batches needs no read or keep. */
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
	Source *owner; /* of the batch, if this source only passes it on */
};

/* For a next method that returns the other's batch as it is */
static inline bool
source_pass_on(Source *source, Source *other)
{
	source->owner = other;
	source->batch = other->batch;
	return true;
}

/* The source that has made the batch */
static inline Source *
source_owner(Source *source)
{
	while (source->owner != NULL)
		source = source->owner;
	return source;
}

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
	source_owner(source)->methods->read(source_owner(source), columns);
}

/* Drops the other rows, and numbers these from zero.  All columns must then be asked for again. */
static inline void
source_keep(Source *source, const Selection *rows)
{
	Assert(rows->count > 0 && rows->count <= source->batch.nrows);
	if (rows->count == source->batch.nrows)
		return;
	for (; source->owner != NULL; source = source->owner)
		source->batch.nrows = rows->count;
	source->methods->keep(source, rows);
}

/* Lets go of all pages and files.  It can start over once the plans under it are rescanned. */
static inline void
source_reset(Source *source)
{
	source->methods->reset(source);
}

/* Loops over the members of a set, up to a limit. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the first argument is declared. */
#define foreach_column(number, columns, last)                                                      \
	for (int number = bms_next_member(columns, -1); (number) >= 0 && (number) <= (last);           \
		 (number) = bms_next_member(columns, number))
/* NOLINTEND(bugprone-macro-parentheses) */

#endif

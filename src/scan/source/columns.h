/*
 * columns.h
 *		Turns the tuples of some pages into columns.
 */
#ifndef TREDUCE_COLUMNS_H
#define TREDUCE_COLUMNS_H

#include "scan/source/pages.h"

typedef struct ColumnReader ColumnReader;

/* Gives the batch a column for each of the wanted attributes. */
extern ColumnReader *reader_create(TupleDesc descriptor, const Bitmapset *wanted, Batch *batch);

/* The pages have other tuples now. */
extern void reader_forget(ColumnReader *reader);

/* Fills in those of the columns that it has not yet.  Returns how far into a tuple that took it. */
extern int reader_read(ColumnReader *reader, const PageBatch *batch, const Bitmapset *columns);

/* Goes with page_batch_keep(). */
extern void reader_keep(ColumnReader *reader, const Selection *rows);

#endif

/*
 * columns.h
 *		Turns the rows of a batch into columns.
 */
#ifndef TREDUCE_COLUMNS_H
#define TREDUCE_COLUMNS_H

#include "nodes/execnodes.h"

#include "scan/batch.h"

/* The attributes of a table that are read together, in one walk */
typedef struct ColumnSet ColumnSet;

extern ColumnSet *column_set_create(void);

/* Asks for an attribute, and returns the column that it will be read into. */
extern Column *column_set_add(ColumnSet *set, AttrNumber attribute);

/* The same, into a given column.  The attribute must not have been asked for. */
extern void column_set_add_into(ColumnSet *set, AttrNumber attribute, Column *column);

/* NULL if the attribute has not been asked for */
extern Column *column_set_find(const ColumnSet *set, AttrNumber attribute);

/* The rest is for source.c. */
struct HeapBatch;

/* Finds the columns in a scan's table, until the current memory context is reset. */
extern void column_set_bind(ColumnSet *set, const SeqScanState *scan);
extern void column_set_read(ColumnSet *set, const struct HeapBatch *batch, AttrNumber last);
extern void column_set_keep(ColumnSet *set, const Selection *selection);

/* How many bytes into its first tuple the walk over a batch has come */
extern int column_set_reach(const ColumnSet *set, const struct HeapBatch *batch);

#endif

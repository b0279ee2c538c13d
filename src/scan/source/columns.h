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

/* Asks for a scan's attribute or output, and returns the column that it will be read into. */
extern Column *column_set_add(ColumnSet *set, const Var *var);

/* Whether reading it means stepping over many attributes in every row */
extern bool column_set_is_deep(const ColumnSet *set);

/* The rest is for source.c. */
struct HeapBatch;

/* Finds the columns in a scan's table, until the current memory context is reset. */
extern void column_set_bind(ColumnSet *set, const SeqScanState *scan);
extern void column_set_read(ColumnSet *set, const struct HeapBatch *batch);

#endif

/*
 * reader.h
 *		Reads the visible rows of a heap, a few pages at a time.
 */
#ifndef TREDUCE_READER_H
#define TREDUCE_READER_H

#include "access/htup_details.h"
#include "nodes/execnodes.h"

#include "core/kernel.h"

#define BATCH_ROWS Max(BLOCK_CAPACITY, MaxHeapTuplesPerPage)

/* Few enough that the pins fit the buffer manager's fast table, and the pages the cache */
#define BATCH_PAGES 6

/* Rows that point into pages, which stay pinned until the batch is released */
typedef struct Batch
{
	int nrows;
	int complete; /* how many leading attributes are stored, and not NULL, in every row */
	HeapTupleHeader tuples[BATCH_ROWS];
	const char *data[BATCH_ROWS]; /* past each tuple's header */

	int npages;
	Buffer pages[BATCH_PAGES];
	bool exhausted; /* the scan has no more pages */
} Batch;

/* Replaces the batch by the scan's next rows; false if there are none. */
extern bool batch_read(Batch *batch, SeqScanState *scan);
extern void batch_release(Batch *batch);

#endif

/*
 * heap.h
 *		Reads the visible rows of a heap, a few pages at a time.
 */
#ifndef TREDUCE_HEAP_H
#define TREDUCE_HEAP_H

#include "nodes/execnodes.h"

#include "scan/batch.h"
#include "scan/source/page_stream.h"

/* Few enough that the pins fit the buffer manager's fast table, and the pages the cache */
#define BATCH_PAGES 6

#define PRESENT_BITS 64

/* Rows that point into pages, which stay pinned until the batch is released */
typedef struct HeapBatch
{
	uint64 number; /* tells it from the earlier ones; never zero */
	int nrows;
	int nstored; /* attributes, by the row that has the fewest */
	bool has_nulls;
	uint64 all_present; /* the bits that every row has in present */
	HeapTupleHeader tuples[BATCH_ROWS];
	OffsetNumber offsets[BATCH_ROWS];
	const char *data[BATCH_ROWS]; /* past each tuple's header */
	uint64 present[BATCH_ROWS];	  /* which of the first attributes are not NULL, if stored */

	int npages;
	Buffer pages[BATCH_PAGES];
	BlockNumber blocks[BATCH_PAGES];
	HeapTupleData stored; /* the row that a slot was last given */
	int prefetched_bytes; /* of each tuple: about as many as are read */
	bool exhausted;		  /* the scan has no more pages */
} HeapBatch;

extern HeapScanDesc heap_scan_of(SeqScanState *scan);

/* Replaces the batch by the scan's next rows; false if there are none.  chosen may be NULL. */
extern bool heap_batch_read(HeapBatch *batch, SeqScanState *scan, PageStream *chosen);
extern void heap_batch_release(HeapBatch *batch);

/* Drops the other rows, and numbers the selected ones from zero. */
extern void heap_batch_keep(HeapBatch *batch, const Selection *selection);

/* Hands a row to the executor.  The slot must be cleared before the batch goes. */
extern void heap_batch_store_row(HeapBatch *batch, int row, TupleTableSlot *slot);

#endif

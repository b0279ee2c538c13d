/*
 * pages.h
 *		Reads the visible rows of a heap, a few pages at a time.
 */
#ifndef TREDUCE_PAGES_H
#define TREDUCE_PAGES_H

#include "nodes/execnodes.h"

#include "scan/batch.h"
#include "scan/source/page_stream.h"

/* Few enough that the pins fit the buffer manager's fast table, and the pages the cache */
#define BATCH_PAGES 6

#define PRESENT_BITS 64

/* Rows that point into pages, which stay pinned until the batch is released */
typedef struct PageBatch
{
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
} PageBatch;

/* That of a sequential scan */
extern HeapScanDesc heap_scan_of(ScanState *state);

extern void page_batch_init(PageBatch *batch);

/* Replaces the batch by the next rows of the stream, or else of the scan, if there are any. */
extern void page_batch_read(PageBatch *batch, ScanState *scan, PageStream *stream);
extern void page_batch_release(PageBatch *batch);

/* Drops the other rows, and numbers the selected ones from zero. */
extern void page_batch_keep(PageBatch *batch, const Selection *selection);

/* Hands a row to the executor.  The slot must be cleared before the batch goes. */
extern void page_batch_store_row(PageBatch *batch, int row, TupleTableSlot *slot);

#endif

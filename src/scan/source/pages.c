/*
 * pages.c
 *		Reads the visible rows of a heap, a few pages at a time.
 *
 * In page mode, heap_getnext() lists a page's visible tuples when it lands on
 * the page.  We take the whole list, and move the scan to its end.  Core thus
 * still does visibility, pruning, predicate locks, read-ahead and the dealing
 * of pages to workers; and a pin is all that the tuples need to stay in place.
 * A bitmap scan lists a page's tuples in the same place.  With a summary index,
 * a chooser names the pages, and core does the first two.
 */
#include "postgres.h"

#include "access/tableam.h"
#include "miscadmin.h"
#include "pgstat.h"
#include "storage/bufmgr.h"

#include "compat.h"
#include "scan/source/pages.h"

#define CACHE_LINE 64

/* A page's header and, for rows that are not tiny, its line pointers */
#define PREFETCHED_HEAD (12 * CACHE_LINE)

/* A parallel scan was begun by core's SeqScan; a serial one begins on first use. */
HeapScanDesc
heap_scan_of(ScanState *state)
{
	Assert(IsA(state, SeqScanState));
	if (state->ss_currentScanDesc == NULL)
		state->ss_currentScanDesc =
			table_beginscan(state->ss_currentRelation, state->ps.state->es_snapshot, 0, NULL);
	if ((state->ss_currentScanDesc->rs_flags & SO_ALLOW_PAGEMODE) == 0)
		elog(ERROR, "a block scan needs an MVCC snapshot");
	return (HeapScanDesc) state->ss_currentScanDesc;
}

/* Takes the visible tuples from one position in their list on. */
static void
take_page(PageBatch *batch, HeapScanDesc heap, int first)
{
	Page page = BufferGetPage(heap->rs_cbuf);
	const OffsetNumber *offsets = heap->rs_vistuples + first;
	int count = (int) heap->rs_ntuples - first;
	HeapTupleHeader *tuples = batch->tuples + batch->nrows;

	Assert(count > 0 && batch->nrows + count <= BATCH_ROWS && batch->npages < BATCH_PAGES);

	/* Consecutive pages are mostly in consecutive buffers.  A wrong guess is harmless. */
	for (int offset = 0; offset < PREFETCHED_HEAD; offset += CACHE_LINE)
		__builtin_prefetch(page + 2 * BLCKSZ + offset, 0, 2);

	/* The tuples arrive in the cache while the batch's other pages are fetched. */
	for (int i = 0; i < count; i++)
	{
		tuples[i] = (HeapTupleHeader) PageGetItem(page, PageGetItemId(page, offsets[i]));
		__builtin_prefetch(tuples[i], 0, 2);
		for (int offset = CACHE_LINE; offset < batch->prefetched_bytes; offset += CACHE_LINE)
			__builtin_prefetch((char *) tuples[i] + offset, 0, 2);
	}
	memcpy(batch->offsets + batch->nrows, offsets, count * sizeof(OffsetNumber));
	batch->nrows += count;

	IncrBufferRefCount(heap->rs_cbuf);
	batch->blocks[batch->npages] = heap->rs_cblock;
	batch->pages[batch->npages++] = heap->rs_cbuf;
}

static void
count_returned(Relation relation, int nrows)
{
	if (pgstat_should_count_relation(relation))
		TUPLES_RETURNED(relation->pgstat_info) += nrows;
}

/* These three go to the next page that has a visible row, if there is one. */
static bool
go_to_next_page(HeapScanDesc heap)
{
	if (heap_getnext(&heap->rs_base, ForwardScanDirection) == NULL)
		return false;

	/* That has counted the first row. */
	heap->rs_cindex = heap->rs_ntuples - 1;
	count_returned(heap->rs_base.rs_rd, (int) heap->rs_ntuples - 1);
	return true;
}

static bool
go_to_chosen_page(HeapScanDesc heap, PageStream *chosen)
{
	do
	{
		if (!page_stream_next(chosen))
			return false;
	} while (heap->rs_ntuples == 0);
	count_returned(heap->rs_base.rs_rd, (int) heap->rs_ntuples);
	return true;
}

/*
 * The caller tests the rows and computes what it needs, so the node is kept from doing either.
 * It has rechecked, and dropped, the page's rows before the first that it returns.
 */
static bool
go_to_bitmap_page(ScanState *scan, int *first)
{
	MemoryContext caller = MemoryContextSwitchTo(scan->ps.state->es_query_cxt);
	ExprState *filter = scan->ps.qual;
	ProjectionInfo *projection = scan->ps.ps_ProjInfo;
	TupleTableSlot *row;
	HeapScanDesc heap;

	scan->ps.qual = NULL;
	scan->ps.ps_ProjInfo = NULL;
	row = scan->ps.ExecProcNodeReal(&scan->ps);
	scan->ps.qual = filter;
	scan->ps.ps_ProjInfo = projection;
	MemoryContextSwitchTo(caller);
	if (TupIsNull(row))
		return false;

	heap = (HeapScanDesc) scan->ss_currentScanDesc;
	if (pgstat_should_count_relation(scan->ss_currentRelation))
		TUPLES_FETCHED(scan->ss_currentRelation->pgstat_info) += heap->rs_ntuples - heap->rs_cindex;
	*first = (int) heap->rs_cindex - 1;
	heap->rs_cindex = heap->rs_ntuples;
	return true;
}

static inline uint64
present_attributes(HeapTupleHeader tuple)
{
	int nbytes = Min(BITMAPLEN(HeapTupleHeaderGetNatts(tuple)), (int) sizeof(uint64));
	uint64 present = 0;

	for (int i = 0; i < nbytes; i++)
		present |= (uint64) tuple->t_bits[i] << i * BITS_PER_BYTE;
	return present;
}

static void
read_headers(PageBatch *batch)
{
	int nstored = MaxTupleAttributeNumber;
	uint64 all_present = PG_UINT64_MAX;
	uint16 flags = 0;
	int nrows = batch->nrows;

	for (int row = 0; row < nrows; row++)
	{
		HeapTupleHeader tuple = batch->tuples[row];

		batch->data[row] = (const char *) tuple + tuple->t_hoff;
		batch->present[row] =
			(tuple->t_infomask & HEAP_HASNULL) != 0 ? present_attributes(tuple) : PG_UINT64_MAX;
		flags |= tuple->t_infomask;
		all_present &= batch->present[row];
		nstored = Min(nstored, (int) HeapTupleHeaderGetNatts(tuple));
	}
	batch->nstored = nstored;
	batch->has_nulls = (flags & HEAP_HASNULL) != 0;
	batch->all_present = all_present;
}

void
page_batch_init(PageBatch *batch)
{
	batch->nrows = batch->npages = batch->prefetched_bytes = 0;
	batch->exhausted = false;
}

void
page_batch_read(PageBatch *batch, ScanState *scan, PageStream *stream)
{
	page_batch_release(batch);
	batch->stored.t_tableOid = RelationGetRelid(scan->ss_currentRelation);
	CHECK_FOR_INTERRUPTS();

	while (!batch->exhausted && batch->npages < BATCH_PAGES &&
		   batch->nrows + MaxHeapTuplesPerPage <= BATCH_ROWS)
	{
		int first = 0;

		if (IsA(scan, BitmapHeapScanState))
			batch->exhausted = !go_to_bitmap_page(scan, &first);
		else if (stream != NULL)
			batch->exhausted = !go_to_chosen_page(heap_scan_of(scan), stream);
		else
			batch->exhausted = !go_to_next_page(heap_scan_of(scan));
		if (!batch->exhausted)
			take_page(batch, (HeapScanDesc) scan->ss_currentScanDesc, first);
	}
	read_headers(batch);
}

void
page_batch_release(PageBatch *batch)
{
	while (batch->npages > 0)
		ReleaseBuffer(batch->pages[--batch->npages]);
	batch->nrows = 0;
}

void
page_batch_keep(PageBatch *batch, const Selection *selection)
{
	int count = selection->count;

	for (int i = 0; i < count; i++)
	{
		int row = selection->rows[i];

		Assert(row >= i && row < batch->nrows);
		batch->tuples[i] = batch->tuples[row];
		batch->offsets[i] = batch->offsets[row];
		batch->data[i] = batch->data[row];
		batch->present[i] = batch->present[row];
	}
	batch->nrows = count;
}

void
page_batch_store_row(PageBatch *batch, int row, TupleTableSlot *slot)
{
	HeapTuple tuple = &batch->stored;
	int page = 0;

	tuple->t_data = batch->tuples[row];
	while ((uintptr_t) tuple->t_data - (uintptr_t) BufferGetPage(batch->pages[page]) >= BLCKSZ)
		page++;
	Assert(row < batch->nrows && page < batch->npages);
	tuple->t_len =
		ItemIdGetLength(PageGetItemId(BufferGetPage(batch->pages[page]), batch->offsets[row]));
	ItemPointerSet(&tuple->t_self, batch->blocks[page], batch->offsets[row]);
	ExecStoreBufferHeapTuple(tuple, slot, batch->pages[page]);
}

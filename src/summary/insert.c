/*
 * insert.c
 *		Makes a summary stale when a row lands on one of its pages.
 *
 * The executor has evaluated the expressions.  We never look at the values, so refuse none.
 */
#include "postgres.h"

#include "access/htup_details.h"
#include "access/xact.h"
#include "storage/bufmgr.h"

#include "summary/insert.h"
#include "summary/store.h"

/* Lasts for a statement, and keeps no pins: PostgreSQL 15 and 16 do not tell us of its end. */
typedef struct Inserter
{
	SummaryIndex *index;
	Slot *slot;
	BlockNumber block;	  /* of the latest row */
	TransactionId holder; /* whose row keeps that page from being summarised, if known */
} Inserter;

/*
 * Rule 5.  While a transaction lasts, its row keeps the page from becoming all-visible.  But a
 * speculative row may be withdrawn and vacuumed at once, and a frozen one holds nothing back.
 */
static TransactionId
holder_of(Relation table, ItemPointer row)
{
	Buffer buffer = ReadBuffer(table, ItemPointerGetBlockNumber(row));
	Page page = BufferGetPage(buffer);
	TransactionId holder = InvalidTransactionId;
	ItemId item;

	LockBuffer(buffer, BUFFER_LOCK_SHARE);
	item = PageGetItemId(page, ItemPointerGetOffsetNumber(row));
	if (ItemIdIsNormal(item))
	{
		HeapTupleHeader tuple = (HeapTupleHeader) PageGetItem(page, item);

		if (!HeapTupleHeaderIsSpeculative(tuple) && !HeapTupleHeaderXminFrozen(tuple))
			holder = HeapTupleHeaderGetRawXmin(tuple);
	}
	UnlockReleaseBuffer(buffer);
	return holder;
}

/* A new row makes the slot stale if that covers its page; see rule 4 in README.md. */
static void
mark_page(Inserter *inserter, BlockNumber block)
{
	SummaryIndex *index = inserter->index;
	uint32 range = block / index->layout.pages_per_range;

	slot_read(index, range, inserter->slot);
	if (slot_covers(&index->layout, inserter->slot, block - range_start(index, range)))
		slot_make_stale(index, range);
	summary_release(index);
}

static Inserter *
start_inserting(Relation table, Relation index, MemoryContext memory)
{
	MemoryContext caller = MemoryContextSwitchTo(memory);
	Inserter *inserter = palloc0(sizeof(Inserter));

	inserter->index = summary_open(table, index);
	inserter->slot = slot_create(inserter->index);
	inserter->block = InvalidBlockNumber;
	MemoryContextSwitchTo(caller);
	return inserter;
}

bool
summary_insert(Relation index, Datum *values, bool *isnull, ItemPointer row, Relation table,
			   IndexUniqueCheck check, bool unchanged, IndexInfo *info)
{
	BlockNumber block = ItemPointerGetBlockNumber(row);
	Inserter *inserter = info->ii_AmCache;

	/* These calls only validate a concurrent build, and name every row; see rule 12. */
	if (info->ii_Concurrent)
		return false;
	if (inserter == NULL)
		inserter = info->ii_AmCache = start_inserting(table, index, info->ii_Context);
	if (block == inserter->block && TransactionIdIsValid(inserter->holder) &&
		inserter->holder == GetCurrentTransactionIdIfAny())
		return false;

	mark_page(inserter, block);

	/* A page that has had two rows in a row will mostly have many. */
	inserter->holder = block == inserter->block ? holder_of(table, row) : InvalidTransactionId;
	inserter->block = block;
	return false;
}

/*
 * store.c
 *		The pages of a summary index: a metapage, and then slots of one size.
 *
 * A slot is found by arithmetic, and one buffer lock covers all of it.
 */
#include "postgres.h"

#include "access/generic_xlog.h"
#include "access/xloginsert.h"
#include "miscadmin.h"
#include "storage/bufmgr.h"
#include "utils/rel.h"

#include "aggregate/boxed.h"
#include "summary/store.h"

#define SUMMARY_MAGIC 0x74724458
#define SUMMARY_VERSION 1

#define METAPAGE 0
#define CONTENTS_SIZE (BLCKSZ - MAXALIGN(SizeOfPageHeaderData))

#define REINDEX_HINT errhint("REINDEX it, or drop it.  The table has lost nothing.")

/* The first two fields stay where they are in every version. */
typedef struct Metapage
{
	uint32 magic;
	uint32 version;
	uint32 pages_per_range;
	uint32 slot_size;
} Metapage;

static void
report_damaged_page(Relation index, BlockNumber block)
{
	ereport(ERROR, errcode(ERRCODE_INDEX_CORRUPTED),
			errmsg("summary index \"%s\" is damaged at block %u", RelationGetRelationName(index),
				   block),
			REINDEX_HINT);
}

/* WAL leaves out what lies between pd_lower and pd_upper, so we keep nothing there. */
static void
init_page(Page page)
{
	PageInit(page, BLCKSZ, 0);
	((PageHeader) page)->pd_lower = BLCKSZ;
}

void
summary_write_metapage(Relation index, ForkNumber fork, uint32 pages_per_range)
{
	SlotLayout layout;
	Buffer buffer;

	slot_layout_init(&layout, index, pages_per_range);
	if (layout.size > CONTENTS_SIZE)
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("summary index \"%s\" has too many columns for a page",
					   RelationGetRelationName(index)));

	buffer = ReadBufferExtended(index, fork, P_NEW, RBM_NORMAL, NULL);
	if (BufferGetBlockNumber(buffer) != METAPAGE)
		elog(ERROR, "index \"%s\" already contains data", RelationGetRelationName(index));
	LockBuffer(buffer, BUFFER_LOCK_EXCLUSIVE);

	START_CRIT_SECTION();
	init_page(BufferGetPage(buffer));
	*(Metapage *) PageGetContents(BufferGetPage(buffer)) =
		(Metapage){SUMMARY_MAGIC, SUMMARY_VERSION, pages_per_range, layout.size};
	MarkBufferDirty(buffer);
	if (fork == INIT_FORKNUM || RelationNeedsWAL(index))
		log_newpage_buffer(buffer, true);
	END_CRIT_SECTION();
	UnlockReleaseBuffer(buffer);
}

static Metapage
read_metapage(Relation index)
{
	Buffer buffer = ReadBuffer(index, METAPAGE);
	Metapage meta;

	LockBuffer(buffer, BUFFER_LOCK_SHARE);
	meta = *(Metapage *) PageGetContents(BufferGetPage(buffer));
	UnlockReleaseBuffer(buffer);

	if (meta.magic == SUMMARY_MAGIC && meta.version != SUMMARY_VERSION)
		ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
				errmsg("summary index \"%s\" has format version %u, which this release cannot read",
					   RelationGetRelationName(index), meta.version),
				REINDEX_HINT);
	if (meta.magic != SUMMARY_MAGIC || meta.pages_per_range < 1 ||
		meta.pages_per_range > MAX_PAGES_PER_RANGE)
		report_damaged_page(index, METAPAGE);
	return meta;
}

SummaryIndex *
summary_open(Relation table, Relation index)
{
	Metapage meta = read_metapage(index);
	SummaryIndex *opened = palloc0(sizeof(SummaryIndex));

	Assert(index->rd_index->indrelid == RelationGetRelid(table));
	opened->relation = index;
	opened->table = table;
	slot_layout_init(&opened->layout, index, meta.pages_per_range);
	if (meta.slot_size != opened->layout.size)
		report_damaged_page(index, METAPAGE);
	opened->slots_per_page = CONTENTS_SIZE / meta.slot_size;
	return opened;
}

void
summary_release(SummaryIndex *index)
{
	if (BufferIsValid(index->buffer))
		ReleaseBuffer(index->buffer);
	if (BufferIsValid(index->map_buffer))
		ReleaseBuffer(index->map_buffer);
	index->buffer = index->map_buffer = InvalidBuffer;
}

Slot *
slot_create(const SummaryIndex *index)
{
	return palloc0(index->layout.size);
}

static BlockNumber
block_of(const SummaryIndex *index, uint32 range)
{
	return METAPAGE + 1 + range / index->slots_per_page;
}

static Slot *
slot_in(const SummaryIndex *index, Page page, uint32 range)
{
	return (Slot *) (PageGetContents(page) + range % index->slots_per_page * index->layout.size);
}

/* Returns false if the index ends before the range's page. */
static bool
pin_page(SummaryIndex *index, uint32 range)
{
	BlockNumber block = block_of(index, range);

	if (block >= index->known_pages)
		index->known_pages = RelationGetNumberOfBlocks(index->relation);
	if (block >= index->known_pages)
		return false;
	index->buffer = ReleaseAndReadBuffer(index->buffer, index->relation, block);
	return true;
}

/* A slot that lies in another's place, or is read with another geometry, fails this too. */
static pg_crc32c
checksum_of(const SummaryIndex *index, uint32 range, const Slot *slot)
{
	uint32 place[] = {range, index->layout.pages_per_range};
	pg_crc32c checksum;

	INIT_CRC32C(checksum);
	COMP_CRC32C(checksum, place, sizeof(place));
	COMP_CRC32C(checksum, &slot->status, index->layout.size - offsetof(Slot, status));
	FIN_CRC32C(checksum);
	return checksum;
}

void
slot_read(SummaryIndex *index, uint32 range, Slot *slot)
{
	if (!pin_page(index, range))
	{
		memset(slot, 0, index->layout.size);
		return;
	}
	LockBuffer(index->buffer, BUFFER_LOCK_SHARE);
	memcpy(slot, slot_in(index, BufferGetPage(index->buffer), range), index->layout.size);
	LockBuffer(index->buffer, BUFFER_LOCK_UNLOCK);

	if (slot->checksum != (slot->status == SLOT_STALE ? 0 : checksum_of(index, range, slot)))
		report_damaged_page(index->relation, block_of(index, range));
}

bool
slot_write(SummaryIndex *index, uint32 range, Slot *slot, bool only_if_claimed)
{
	Page page;
	bool writes;

	/* Summarisers exclude each other, so this needs no lock.  A page of zeros has stale slots. */
	while (!pin_page(index, range))
		ReleaseBuffer(ReadBuffer(index->relation, P_NEW));
	slot->checksum = slot->status == SLOT_STALE ? 0 : checksum_of(index, range, slot);

	LockBuffer(index->buffer, BUFFER_LOCK_EXCLUSIVE);
	page = BufferGetPage(index->buffer);
	writes = !only_if_claimed || slot_in(index, page, range)->status == SLOT_CLAIMED;
	if (writes)
	{
		GenericXLogState *record = GenericXLogStart(index->relation);

		page = GenericXLogRegisterBuffer(record, index->buffer,
										 PageIsNew(page) ? GENERIC_XLOG_FULL_IMAGE : 0);
		if (PageIsNew(page))
			init_page(page);
		memcpy(slot_in(index, page, range), slot, index->layout.size);
		GenericXLogFinish(record);
	}
	LockBuffer(index->buffer, BUFFER_LOCK_UNLOCK);
	return writes;
}

void
slot_make_stale(SummaryIndex *index, uint32 range)
{
	Slot *stale = slot_create(index);

	slot_write(index, range, stale, false);
	pfree(stale);
}

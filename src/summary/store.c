/*
 * store.c
 *		The pages of a summary index: a metapage, slots of one size, and shelves.
 *
 * A slot is found by arithmetic, and one buffer lock covers all of it.  The pages of slots are
 * numbered from 1, and extent k has those from 2^k up to twice that.  Without groups the extents
 * follow one another.  With groups there are shelves between them, so the metapage lists them.
 *
 * Only a summariser adds pages.  Those exclude each other, so that needs no lock.
 */
#include "postgres.h"

#include "access/generic_xlog.h"
#include "access/xloginsert.h"
#include "miscadmin.h"
#include "port/pg_bitutils.h"
#include "storage/bufmgr.h"
#include "utils/rel.h"

#include "aggregate/boxed.h"
#include "summary/store.h"

#define SUMMARY_MAGIC 0x74724458
#define NEWEST_VERSION 2
#define MAX_PAGES_IN_VERSION_1 1024

#define METAPAGE 0

#define REINDEX_HINT errhint("REINDEX it, or drop it.  The table has lost nothing.")

/* The first two fields stay where they are in every version. */
typedef struct Metapage
{
	uint32 magic;
	uint32 version;
	uint32 pages_per_range;
	uint32 slot_size;

	/* These are zeros without groups. */
	BlockNumber extents[MAX_EXTENTS];
	int64 buckets[INDEX_MAX_KEYS];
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

/* Replaces some of the contents of a page that is locked, and logs that. */
static void
change_page(Relation index, Buffer buffer, Size offset, const void *bytes, Size length)
{
	GenericXLogState *record = GenericXLogStart(index);
	bool is_new = PageIsNew(BufferGetPage(buffer));
	Page page = GenericXLogRegisterBuffer(record, buffer, is_new ? GENERIC_XLOG_FULL_IMAGE : 0);

	Assert(offset + length <= CONTENTS_SIZE);
	if (is_new)
		init_page(page);
	memcpy(PageGetContents(page) + offset, bytes, length);
	GenericXLogFinish(record);
}

/* The same for a page that is not pinned yet, or for P_NEW.  Returns its number. */
static BlockNumber
change_block(Relation index, BlockNumber block, Size offset, const void *bytes, Size length)
{
	Buffer buffer = ReadBuffer(index, block);

	block = BufferGetBlockNumber(buffer);
	LockBuffer(buffer, BUFFER_LOCK_EXCLUSIVE);
	change_page(index, buffer, offset, bytes, length);
	UnlockReleaseBuffer(buffer);
	return block;
}

/*
 * ALTER INDEX accepts any pages_per_range without a look at the columns, and the next build must
 * not refuse it.  So a slot that would outgrow its page gets less room for its totals.
 */
static void
lay_out_slots(SlotLayout *layout, Relation table, Relation index, const Metapage *meta)
{
	Size excess;

	slot_layout_init(layout, table, index, meta->pages_per_range, meta->buckets);
	excess = layout->size > CONTENTS_SIZE ? TYPEALIGN(8, layout->size - CONTENTS_SIZE) : 0;

	/* Only a server that was built with pages of less than 8 kB can get here. */
	if (excess > layout->places_offset - layout->totals_offset)
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("summary index \"%s\" has too many columns for a page",
					   RelationGetRelationName(index)),
				errhint("Use fewer columns, or a smaller pages_per_range."));
	layout->places_offset -= excess;
	layout->shelf_offset -= excess;
	layout->size -= excess;
}

/* Version 2 has what version 1 could not: longer ranges, groups, numerics and expressions. */
static uint32
version_for(const SlotLayout *layout)
{
	if (layout->pages_per_range > MAX_PAGES_IN_VERSION_1)
		return 2;
	for (int i = 0; i < layout->ncolumns; i++)
		if (layout->columns[i].role == ROLE_GROUP || layout->columns[i].content == HOLDS_DECIMALS ||
			layout->columns[i].attribute >= FIRST_EXPRESSION)
			return 2;
	return 1;
}

void
summary_write_metapage(Relation table, Relation index, ForkNumber fork, uint32 pages_per_range)
{
	Metapage meta = {.magic = SUMMARY_MAGIC, .pages_per_range = pages_per_range};
	SlotLayout layout;
	Buffer buffer;

	for (int i = 0; i < IndexRelationGetNumberOfAttributes(index); i++)
		meta.buckets[i] = chosen_bucket(table, index, i);
	lay_out_slots(&layout, table, index, &meta);
	meta.version = version_for(&layout);
	meta.slot_size = layout.size;

	buffer = ReadBufferExtended(index, fork, P_NEW, RBM_NORMAL, NULL);
	if (BufferGetBlockNumber(buffer) != METAPAGE)
		elog(ERROR, "index \"%s\" already contains data", RelationGetRelationName(index));
	LockBuffer(buffer, BUFFER_LOCK_EXCLUSIVE);

	START_CRIT_SECTION();
	init_page(BufferGetPage(buffer));
	*(Metapage *) PageGetContents(BufferGetPage(buffer)) = meta;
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

	if (meta.magic == SUMMARY_MAGIC && meta.version > NEWEST_VERSION)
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
	lay_out_slots(&opened->layout, table, index, &meta);
	if (meta.slot_size != opened->layout.size || meta.version != version_for(&opened->layout))
		report_damaged_page(index, METAPAGE);
	opened->slots_per_page = CONTENTS_SIZE / meta.slot_size;
	for (int extent = 0; extent < MAX_EXTENTS; extent++)
		opened->extents[extent] =
			opened->layout.has_groups ? meta.extents[extent] : (BlockNumber) 1 << extent;
	return opened;
}

static void
unpin(Buffer *buffer)
{
	if (BufferIsValid(*buffer))
		ReleaseBuffer(*buffer);
	*buffer = InvalidBuffer;
}

void
summary_release(SummaryIndex *index)
{
	unpin(&index->buffer);
	unpin(&index->shelf_buffer);
	unpin(&index->map_buffer);
}

Slot *
slot_create(const SummaryIndex *index)
{
	return palloc0(index->layout.size);
}

static uint32
page_of(const SummaryIndex *index, uint32 range)
{
	return 1 + range / index->slots_per_page;
}

static Size
offset_of(const SummaryIndex *index, uint32 range)
{
	return range % index->slots_per_page * index->layout.size;
}

/* The range's page is pinned. */
static const Slot *
stored_slot(const SummaryIndex *index, uint32 range)
{
	return (const Slot *) (PageGetContents(BufferGetPage(index->buffer)) + offset_of(index, range));
}

/* Returns false if the index does not have the range's page yet. */
static bool
pin_page(SummaryIndex *index, uint32 range)
{
	int extent = pg_leftmost_one_pos32(page_of(index, range));
	BlockNumber block;

	if (index->extents[extent] == 0)
		index->extents[extent] = read_metapage(index->relation).extents[extent];
	if (index->extents[extent] == 0)
		return false;
	block = index->extents[extent] + (page_of(index, range) - ((uint32) 1 << extent));
	if (block >= index->known_pages)
		index->known_pages = RelationGetNumberOfBlocks(index->relation);
	if (block >= index->known_pages)
		return false;
	index->buffer = ReleaseAndReadBuffer(index->buffer, index->relation, block);
	return true;
}

/* Its last page is logged first, so no crash leaves a listed extent past the end of the file. */
static void
add_extent(SummaryIndex *index, int extent)
{
	uint32 npages = (uint32) 1 << extent;
	BlockNumber start;

	for (uint32 i = 1; i < npages; i++)
	{
		CHECK_FOR_INTERRUPTS();
		ReleaseBuffer(ReadBuffer(index->relation, P_NEW));
	}
	start = change_block(index->relation, P_NEW, 0, "", 0) + 1 - npages;
	change_block(index->relation, METAPAGE,
				 offsetof(Metapage, extents) + extent * sizeof(BlockNumber), &start, sizeof(start));
}

/* A page of zeros has stale slots. */
static void
pin_or_add_page(SummaryIndex *index, uint32 range)
{
	while (!pin_page(index, range))
		if (index->layout.has_groups)
			add_extent(index, pg_leftmost_one_pos32(page_of(index, range)));
		else
			ReleaseBuffer(ReadBuffer(index->relation, P_NEW));
}

/* A slot that lies in another's place, or is read with another geometry, fails this too. */
static pg_crc32c
checksum_of(const SummaryIndex *index, uint32 range, const Slot *slot)
{
	uint32 place[] = {range, index->layout.pages_per_range};
	pg_crc32c checksum;

	if (slot->status == SLOT_STALE &&
		(!index->layout.has_groups || slot_shelf(&index->layout, slot)->edition == 0))
		return 0;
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
	memcpy(slot, stored_slot(index, range), index->layout.size);
	LockBuffer(index->buffer, BUFFER_LOCK_UNLOCK);

	if (slot->checksum != checksum_of(index, range, slot))
		report_damaged_page(index->relation, BufferGetBlockNumber(index->buffer));
}

static void
lock_slot(SummaryIndex *index, uint32 range)
{
	pin_or_add_page(index, range);
	LockBuffer(index->buffer, BUFFER_LOCK_EXCLUSIVE);
}

static void
write_and_unlock(SummaryIndex *index, uint32 range, Slot *slot)
{
	slot->checksum = checksum_of(index, range, slot);
	change_page(index->relation, index->buffer, offset_of(index, range), slot, index->layout.size);
	LockBuffer(index->buffer, BUFFER_LOCK_UNLOCK);
}

/* A summariser may have changed the shelf since the caller saw it. */
void
slot_make_stale(SummaryIndex *index, uint32 range)
{
	Slot *stale = slot_create(index);

	lock_slot(index, range);
	memcpy(stale, stored_slot(index, range), index->layout.size);
	memset(stale, 0, index->layout.shelf_offset);
	write_and_unlock(index, range, stale);
	pfree(stale);
}

void
slot_claim(SummaryIndex *index, uint32 range, Slot *claim)
{
	claim->status = SLOT_CLAIMED;
	if (index->layout.has_groups)
		slot_shelf(&index->layout, claim)->edition++;
	lock_slot(index, range);
	write_and_unlock(index, range, claim);
}

bool
slot_publish(SummaryIndex *index, uint32 range, Slot *slot)
{
	bool is_claimed;

	lock_slot(index, range);
	is_claimed = stored_slot(index, range)->status == SLOT_CLAIMED;
	if (!is_claimed)
		memset(slot, 0, index->layout.shelf_offset);
	write_and_unlock(index, range, slot);
	return is_claimed;
}

void
shelf_write(SummaryIndex *index, Shelf *shelf, const char *bytes, Size length)
{
	Assert(length <= (Size) index->layout.pages_per_range * CONTENTS_SIZE / GROUPS_SHARE);
	for (Size done = 0; done < length; done += CONTENTS_SIZE)
	{
		uint32 page = done / CONTENTS_SIZE;

		if (page == shelf->npages)
			shelf->pages[shelf->npages++] = P_NEW;
		shelf->pages[page] = change_block(index->relation, shelf->pages[page], 0, bytes + done,
										  Min(length - done, CONTENTS_SIZE));
	}
}

pg_crc32c
strip_checksum(const char *bytes, Size length)
{
	pg_crc32c checksum;

	INIT_CRC32C(checksum);
	COMP_CRC32C(checksum, bytes, length);
	FIN_CRC32C(checksum);
	return checksum;
}

static uint32
current_edition(SummaryIndex *index, uint32 range)
{
	uint32 edition;

	if (!pin_page(index, range))
		report_damaged_page(index->relation, METAPAGE);
	LockBuffer(index->buffer, BUFFER_LOCK_SHARE);
	edition = slot_shelf(&index->layout, stored_slot(index, range))->edition;
	LockBuffer(index->buffer, BUFFER_LOCK_UNLOCK);
	return edition;
}

/* The bytes count only if the edition is still the slot's after they were copied; see rule 13. */
char *
shelf_read(SummaryIndex *index, uint32 range, const Slot *slot, int strip)
{
	const Shelf *shelf = slot_shelf(&index->layout, slot);
	const StripPlace *places = slot_places(&index->layout, slot);
	Size start = strip_start(places, strip);
	Size end = places[strip].end;
	char *copy = palloc(end - start);

	Assert(slot->status == SLOT_VALID && slot->ngroups > 0);
	for (Size at = start, length; at < end; at += length)
	{
		length = Min(end - at, CONTENTS_SIZE - at % CONTENTS_SIZE);
		index->shelf_buffer = ReleaseAndReadBuffer(index->shelf_buffer, index->relation,
												   shelf->pages[at / CONTENTS_SIZE]);
		LockBuffer(index->shelf_buffer, BUFFER_LOCK_SHARE);
		memcpy(copy + (at - start),
			   PageGetContents(BufferGetPage(index->shelf_buffer)) + at % CONTENTS_SIZE, length);
		LockBuffer(index->shelf_buffer, BUFFER_LOCK_UNLOCK);
	}
	if (current_edition(index, range) != shelf->edition)
	{
		pfree(copy);
		return NULL;
	}
	if (strip_checksum(copy, end - start) != places[strip].checksum)
		report_damaged_page(index->relation, shelf->pages[start / CONTENTS_SIZE]);
	return copy;
}

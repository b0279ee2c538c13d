/*
 * store.h
 *		The pages of a summary index: a metapage, slots of one size, and shelves.
 */
#ifndef TREDUCE_STORE_H
#define TREDUCE_STORE_H

#include "common/relpath.h"
#include "storage/buf.h"
#include "storage/bufpage.h"

#include "summary/slot.h"

/* What each page holds after its header */
#define CONTENTS_SIZE (BLCKSZ - MAXALIGN(SizeOfPageHeaderData))

#define MAX_EXTENTS 32

/* An index that is in use, with the buffers that it keeps pinned until it is released */
typedef struct SummaryIndex
{
	Relation relation;
	Relation table;
	SlotLayout layout;
	uint32 slots_per_page;
	BlockNumber known_pages; /* that it is known to have; it never shrinks while it is locked */
	BlockNumber extents[MAX_EXTENTS]; /* where each starts; 0 if that is not known */
	Buffer buffer;
	Buffer shelf_buffer;
	Buffer map_buffer; /* of the table's visibility map */
} SummaryIndex;

extern void summary_write_metapage(Relation table, Relation index, ForkNumber fork,
								   uint32 pages_per_range);

/* The caller has locked both relations.  Raises an error if the index cannot be read. */
extern SummaryIndex *summary_open(Relation table, Relation index);
extern void summary_release(SummaryIndex *index);

static inline BlockNumber
range_start(const SummaryIndex *index, uint32 range)
{
	return range * index->layout.pages_per_range;
}

/* How many ranges so many pages of the table touch */
static inline uint32
count_ranges(const SummaryIndex *index, BlockNumber npages)
{
	return npages == 0 ? 0 : (npages - 1) / index->layout.pages_per_range + 1;
}

/* A stale one */
extern Slot *slot_create(const SummaryIndex *index);

/* Copies a range's slot.  One that lies past the end of the index is stale. */
extern void slot_read(SummaryIndex *index, uint32 range, Slot *slot);

extern void slot_make_stale(SummaryIndex *index, uint32 range);

/*
 * These are for the summariser, and bring the range's shelf as it last read or changed it.  The
 * second returns false, and leaves the rest of the slot, if the claim has ended.
 */
extern void slot_claim(SummaryIndex *index, uint32 range, Slot *claim);
extern bool slot_publish(SummaryIndex *index, uint32 range, Slot *slot);

/* Writes a claimed range's strips, and adds to the shelf what pages that takes. */
extern void shelf_write(SummaryIndex *index, Shelf *shelf, const char *bytes, Size length);

/*
 * Copies one of the strips that go with a copy of a slot.  NULL if the range has been claimed
 * since that was made.
 */
extern char *shelf_read(SummaryIndex *index, uint32 range, const Slot *slot, int strip);

static inline uint32
strip_start(const StripPlace *places, int strip)
{
	return strip > 0 ? places[strip - 1].end : 0;
}

extern pg_crc32c strip_checksum(const char *bytes, Size length);

#endif

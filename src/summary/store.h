/*
 * store.h
 *		The pages of a summary index: a metapage, and then slots of one size.
 */
#ifndef TREDUCE_STORE_H
#define TREDUCE_STORE_H

#include "common/relpath.h"
#include "storage/buf.h"

#include "summary/slot.h"

/* An index that is in use, with the buffers that it keeps pinned until it is released */
typedef struct SummaryIndex
{
	Relation relation;
	Relation table;
	SlotLayout layout;
	uint32 slots_per_page;
	BlockNumber known_pages; /* that it is known to have; it never shrinks while it is locked */
	Buffer buffer;
	Buffer map_buffer; /* of the table's visibility map */
} SummaryIndex;

extern void summary_write_metapage(Relation index, ForkNumber fork, uint32 pages_per_range);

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

/*
 * Replaces a range's slot, and logs that.  With only_if_claimed, it returns false and leaves a
 * slot that is not.  Only a summariser may write a slot that lies past the end of the index.
 */
extern bool slot_write(SummaryIndex *index, uint32 range, Slot *slot, bool only_if_claimed);
extern void slot_make_stale(SummaryIndex *index, uint32 range);

#endif

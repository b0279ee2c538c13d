/*
 * slot.h
 *		What a summary index keeps of one range of pages.
 *
 * README.md says when a slot may be trusted, and docs/summary-index.md specifies the format.
 */
#ifndef TREDUCE_SLOT_H
#define TREDUCE_SLOT_H

#include "port/pg_crc32c.h"
#include "storage/block.h"
#include "utils/relcache.h"

#include "core/kind/state.h"

#define DEFAULT_PAGES_PER_RANGE 32
#define MAX_PAGES_PER_RANGE 1024

typedef enum SlotStatus
{
	SLOT_STALE,	  /* all its bytes are zero */
	SLOT_CLAIMED, /* someone is reading the pages in its mask, or was when they failed */
	SLOT_VALID
} SlotStatus;

typedef struct SlotColumn
{
	Input least; /* of floats, in the order of float_rank() */
	Input greatest;
	uint32 count;		  /* of values that are not NULL; without any, the rest is zeros */
	uint16 totals_offset; /* in the slot */
	uint16 totals_length; /* zero if the column has none, or they did not fit */
} SlotColumn;

/* After the columns comes a mask of the pages that it covers, and then the encoded totals. */
typedef struct Slot
{
	pg_crc32c checksum; /* of the rest, and of the range's number */
	uint32 status;
	uint32 nrows;
	uint32 unused;
	SlotColumn columns[FLEXIBLE_ARRAY_MEMBER];
} Slot;

typedef struct IndexedColumn
{
	AttrNumber attribute;  /* in the table */
	Oid type;			   /* never a domain */
	const StateKind *kind; /* of its totals; NULL for a date or a timestamp */
} IndexedColumn;

typedef struct SlotLayout
{
	uint32 pages_per_range;
	Size mask_offset;
	Size totals_offset;
	Size size;
	int ncolumns;
	IndexedColumn columns[INDEX_MAX_KEYS];
} SlotLayout;

/* Raises an error for a column that cannot be summarised. */
extern void slot_layout_init(SlotLayout *layout, Relation index, uint32 pages_per_range);

extern bool is_summarizable(Oid type);

static inline bool
slot_covers(const SlotLayout *layout, const Slot *slot, uint32 page)
{
	Assert(page < layout->pages_per_range);
	return (((const uint8 *) slot)[layout->mask_offset + page / 8] >> page % 8 & 1) != 0;
}

static inline void
slot_cover(const SlotLayout *layout, Slot *slot, uint32 page)
{
	Assert(page < layout->pages_per_range);
	((uint8 *) slot)[layout->mask_offset + page / 8] |= 1 << page % 8;
}

extern uint32 slot_count_pages(const SlotLayout *layout, const Slot *slot);

/* Whether the first covers every page that the second does */
extern bool slot_covers_all(const SlotLayout *layout, const Slot *slot, const Slot *other);

/* Numbers doubles as PostgreSQL orders them, but with -0 below 0, and NaNs told apart. */
static inline uint64
float_rank(double value)
{
	uint64 bits = double_to_bits(value);

	/* The subtraction takes the NaNs that have a sign from the bottom round to the top. */
	return ((bits & SIGN_BIT) != 0 ? ~bits : bits | SIGN_BIT) - (IMPLICIT_BIT - 1);
}

#endif

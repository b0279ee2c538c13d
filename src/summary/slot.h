/*
 * slot.h
 *		What a summary index keeps of one range of pages.
 *
 * README.md says when a slot may be trusted, and docs/contributing/summary-format.md specifies
 * the format.
 */
#ifndef TREDUCE_SLOT_H
#define TREDUCE_SLOT_H

#include "port/pg_crc32c.h"
#include "storage/block.h"

#include "summary/column.h"

/* A range must hold many rows of each group, so an index with groups has larger ones. */
#define DEFAULT_PAGES_PER_RANGE 32
#define DEFAULT_PAGES_WITH_GROUPS 512
#define MAX_PAGES_PER_RANGE 8192

/* A range keeps its groups only if its own pages are so many times as large. */
#define GROUPS_SHARE 8

/* The index's own columns, and then the witnesses */
#define MAX_COLUMNS (2 * INDEX_MAX_KEYS)

typedef enum SlotStatus
{
	SLOT_STALE,	  /* all its bytes are zero, up to its shelf */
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

/*
 * After the columns come a mask of the pages that it covers, and the encoded totals.  With a group
 * column, the places of the strips follow, and then the shelf.
 */
typedef struct Slot
{
	pg_crc32c checksum; /* of the rest, and of the range's number */
	uint32 status;
	uint32 nrows;
	uint32 ngroups; /* zero if it keeps none */
	SlotColumn columns[FLEXIBLE_ARRAY_MEMBER];
} Slot;

/* A range's groups are a strip with their numbers of rows, and then one for each column. */
typedef struct StripPlace
{
	uint32 end; /* in the bytes of the shelf; it starts where the one before it ends */
	pg_crc32c checksum;
} StripPlace;

/* The pages that a range has for its strips.  It keeps them for good, even while it is stale. */
typedef struct Shelf
{
	uint32 edition; /* goes up before the pages are written; see rule 13 */
	uint32 npages;
	BlockNumber pages[FLEXIBLE_ARRAY_MEMBER];
} Shelf;

typedef struct SlotLayout
{
	uint32 pages_per_range;
	bool has_groups;
	Size mask_offset;
	Size totals_offset;
	Size places_offset; /* without groups, this and the next are the size */
	Size shelf_offset;
	Size size;
	int ncolumns; /* of the index */
	int nwitnesses;
	IndexedColumn columns[MAX_COLUMNS];
} SlotLayout;

/* Raises an error for a column that cannot be summarised.  Each column has one of the buckets. */
extern void slot_layout_init(SlotLayout *layout, Relation table, Relation index,
							 uint32 pages_per_range, const int64 *buckets);

/*
 * Derives the rest from pages_per_range and the index's own columns, whose expressions have the
 * varno 1, and matter only if there is a group column.  Returns false if they need too many
 * witnesses.
 */
extern bool slot_layout_complete(SlotLayout *layout, Relation table, List *expressions);

/* Which of the index's expressions one of its own columns holds; NULL for a column of the table */
extern Node *expression_of_column(const SlotLayout *layout, const List *expressions, int position);

static inline StripPlace *
slot_places(const SlotLayout *layout, const Slot *slot)
{
	Assert(layout->has_groups);
	return (StripPlace *) ((char *) slot + layout->places_offset);
}

static inline Shelf *
slot_shelf(const SlotLayout *layout, const Slot *slot)
{
	Assert(layout->has_groups);
	return (Shelf *) ((char *) slot + layout->shelf_offset);
}

/* Of the index and its witnesses together */
static inline int
count_columns(const SlotLayout *layout)
{
	return layout->ncolumns + layout->nwitnesses;
}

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

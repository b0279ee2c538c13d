/*
 * summarize.c
 *		Computes a slot, and its groups, from the rows on some of a range's pages.
 */
#include "postgres.h"

#include "commands/vacuum.h"
#include "utils/memutils.h"

#include "compat.h"
#include "summary/division.h"
#include "summary/summarize.h"
#include "summary/tally.h"

struct Summarizer
{
	SummaryIndex *index;
	RowReader *reader;
	MemoryContext memory; /* of the latest range */
};

typedef struct RangeTally
{
	const SlotLayout *layout;
	RowTally *whole;
	Division *division; /* NULL without a group column */
} RangeTally;

static void
add_row(const NullableDatum *row, void *argument)
{
	RangeTally *range = argument;

	if (range->division == NULL || !division_add(range->division, row))
		tally_add(range->layout, range->whole, row);
}

/* Totals that do not fit are left out.  The column's count and bounds still serve. */
static void
write_columns(const SlotLayout *layout, const RowTally *whole, Slot *slot)
{
	Size offset = layout->totals_offset;

	slot->nrows = whole->nrows;
	for (int i = 0; i < layout->ncolumns; i++)
	{
		const ColumnTally *tally = &whole->columns[i];
		Writer writer = {(uint8 *) slot + offset, layout->places_offset - offset, 0};

		slot->columns[i] = (SlotColumn){tally->least, tally->greatest, tally->count, 0, 0};
		tally_write_totals(&layout->columns[i], tally, true, &writer);
		if (writer.length == 0 || writer.length > writer.capacity)
			continue;
		slot->columns[i].totals_offset = (uint16) offset;
		slot->columns[i].totals_length = (uint16) writer.length;
		offset += writer.length;
	}
	memset((char *) slot + offset, 0, layout->places_offset - offset);
}

static Size
room_for_groups(const SlotLayout *layout, const Slot *slot)
{
	return (Size) slot_count_pages(layout, slot) * CONTENTS_SIZE / GROUPS_SHARE;
}

static char *
fill_slot(SummaryIndex *index, RowReader *reader, uint32 range, const Slot *pages, Slot *slot)
{
	const SlotLayout *layout = &index->layout;
	RangeTally tally = {layout, tally_create(layout), NULL};

	if (layout->has_groups)
		tally.division = division_create(layout, room_for_groups(layout, pages));
	memset(slot, 0, layout->shelf_offset);
	for (uint32 page = 0; page < layout->pages_per_range; page++)
	{
		PageOutcome outcome;

		if (!slot_covers(layout, pages, page))
			continue;
		VACUUM_DELAY_POINT();
		outcome = visit_rows(reader, range_start(index, range) + page, add_row, &tally);
		if (outcome == PAGE_TAKEN)
			slot_cover(layout, slot, page);
		else if (outcome == PAGE_CHANGED)
		{
			memset(slot, 0, layout->shelf_offset);
			return NULL;
		}
	}
	slot->status = SLOT_VALID;
	if (layout->has_groups)
		division_merge(tally.division, tally.whole);
	write_columns(layout, tally.whole, slot);
	return layout->has_groups ? division_finish(tally.division, room_for_groups(layout, slot), slot)
							  : NULL;
}

Summarizer *
summarizer_begin(SummaryIndex *index, Snapshot snapshot, BufferAccessStrategy strategy)
{
	Summarizer *summarizer = palloc(sizeof(Summarizer));

	summarizer->index = index;
	summarizer->reader = row_reader_begin(index, snapshot, strategy);
	summarizer->memory =
		AllocSetContextCreate(CurrentMemoryContext, "exact_summary range", ALLOCSET_DEFAULT_SIZES);
	return summarizer;
}

void
summarizer_end(Summarizer *summarizer)
{
	MemoryContextDelete(summarizer->memory);
	row_reader_end(summarizer->reader);
	pfree(summarizer);
}

const char *
summarize_pages(Summarizer *summarizer, uint32 range, const Slot *pages, Slot *slot)
{
	MemoryContext caller = MemoryContextSwitchTo(summarizer->memory);
	const char *strips;

	MemoryContextReset(summarizer->memory);
	strips = fill_slot(summarizer->index, summarizer->reader, range, pages, slot);
	MemoryContextSwitchTo(caller);
	return strips;
}

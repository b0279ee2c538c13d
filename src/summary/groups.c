/*
 * groups.c
 *		The summaries of a range as a reader has them: those of its groups, or one for the whole.
 */
#include "postgres.h"

#include "summary/groups.h"
#include "summary/trust.h"

void
range_as_whole(const SlotLayout *layout, const Slot *slot, RangeGroups *groups)
{
	groups->layout = layout;
	groups->is_whole = true;
	groups->count = 1;
	groups->nrows = &slot->nrows;
	for (int i = 0; i < layout->ncolumns; i++)
	{
		const SlotColumn *column = &slot->columns[i];
		Reader totals =
			reader_over((const char *) slot + column->totals_offset, column->totals_length);

		if (column->totals_length > 0 && layout->columns[i].content != HOLDS_DECIMALS)
			state_decode_tag(&totals);
		groups->whole[i] =
			(Cell){column->least, column->greatest, column->count, totals.end - totals.next};
		groups->strips[i] = (Strip){&groups->whole[i], totals.next};
	}
}

void
range_as_groups(const SlotLayout *layout, const Slot *slot, RangeGroups *groups)
{
	groups->layout = layout;
	groups->is_whole = false;
	groups->count = slot->ngroups;
	groups->nrows = NULL;
	memset(groups->strips, 0, count_columns(layout) * sizeof(Strip));
}

bool
read_strips(SummaryIndex *index, uint32 range, const Slot *slot, const Bitmapset *columns,
			RangeGroups *groups)
{
	Assert(!groups->is_whole);
	race_point("strips", range);
	if (groups->nrows == NULL &&
		(groups->nrows = (const uint32 *) shelf_read(index, range, slot, 0)) == NULL)
		return false;
	for (int column = -1; (column = bms_next_member(columns, column)) >= 0;)
	{
		Strip *strip = &groups->strips[column];

		if (strip->cells == NULL &&
			(strip->cells = (const Cell *) shelf_read(index, range, slot, 1 + column)) == NULL)
			return false;
		strip->bytes = (const uint8 *) (strip->cells + groups->count);
	}
	return true;
}

NullableDatum
cell_value(const RangeGroups *groups, int column, uint32 group)
{
	const IndexedColumn *indexed = &groups->layout->columns[column];
	const Cell *cell = cell_of(groups, column, group);
	Size length;

	if (cell->count == 0 || indexed->content == HOLDS_DECIMALS ||
		(indexed->content == HOLDS_LABELS && groups->is_whole))
		return (NullableDatum){0, true};
	if (indexed->by_value)
		return (NullableDatum){Int64GetDatum(cell->least.integer), false};
	length = cell_length(groups, column, group);
	return (NullableDatum){
		PointerGetDatum(memcpy(palloc(length), cell_bytes(groups, column, group).next, length)),
		false};
}

/*
 * slot.c
 *		The layout of a slot, which follows from the columns of the index.
 */
#include "postgres.h"

#include "access/sysattr.h"
#include "optimizer/optimizer.h"
#include "port/pg_bitutils.h"
#include "utils/builtins.h"
#include "utils/rel.h"
#include "utils/syscache.h"

#include "core/kind/registry.h"
#include "summary/slot.h"

/* The columns pool their room.  A sum of ordinary data takes about 20 bytes of it. */
#define ROOM_FOR_FLOAT_TOTAL 96
#define ROOM_FOR_INTEGER_TOTAL 32
#define ROOM_FOR_DECIMALS 96

static Size
room_for_totals(const IndexedColumn *column)
{
	if (column->content == HOLDS_FLOATS)
		return (column->kind == &stats_kind ? 2 : 1) * ROOM_FOR_FLOAT_TOTAL;
	if (column->content == HOLDS_DECIMALS)
		return ROOM_FOR_DECIMALS;
	return column->kind != NULL ? ROOM_FOR_INTEGER_TOTAL : 0;
}

/* The relcache has them with functions inlined, which depends on who asks and when. */
static List *
expressions_as_written(Relation index)
{
	bool isnull;
	Datum stored =
		SysCacheGetAttr(INDEXRELID, index->rd_indextuple, Anum_pg_index_indexprs, &isnull);

	return isnull ? NIL : stringToNode(TextDatumGetCString(stored));
}

Node *
expression_of_column(const SlotLayout *layout, const List *expressions, int position)
{
	int nearlier = 0;

	Assert(position < layout->ncolumns);
	if (layout->columns[position].attribute < FIRST_EXPRESSION)
		return NULL;
	for (int i = 0; i < position; i++)
		nearlier += layout->columns[i].attribute >= FIRST_EXPRESSION;
	if (nearlier >= list_length(expressions))
		elog(ERROR, "a summary index has too few expressions");
	return list_nth(expressions, nearlier);
}

/* A whole row gets no witness.  Returns false if there would be too many. */
static bool
add_witnesses(SlotLayout *layout, Relation table, List *expressions)
{
	Bitmapset *attributes = NULL;

	for (int i = 0; i < layout->ncolumns; i++)
		if (layout->columns[i].role == ROLE_GROUP)
			pull_varattnos(expression_of_column(layout, expressions, i), 1, &attributes);
	for (int member = -FirstLowInvalidHeapAttributeNumber;
		 (member = bms_next_member(attributes, member)) >= 0; layout->nwitnesses++)
	{
		if (count_columns(layout) == MAX_COLUMNS)
			return false;
		layout->columns[count_columns(layout)] =
			describe_witness(table, (AttrNumber) (member + FirstLowInvalidHeapAttributeNumber));
	}
	return true;
}

bool
slot_layout_complete(SlotLayout *layout, Relation table, List *expressions)
{
	uint32 pages_per_range = layout->pages_per_range;
	Size size;

	Assert(pages_per_range >= 1 && pages_per_range <= MAX_PAGES_PER_RANGE);
	layout->has_groups = false;
	layout->nwitnesses = 0;
	layout->mask_offset = offsetof(Slot, columns) + layout->ncolumns * sizeof(SlotColumn);
	size = layout->totals_offset = layout->mask_offset + (pages_per_range + 7) / 8;
	for (int i = 0; i < layout->ncolumns; i++)
	{
		layout->has_groups |= layout->columns[i].role == ROLE_GROUP;
		size += room_for_totals(&layout->columns[i]);
	}
	layout->size = layout->shelf_offset = layout->places_offset = TYPEALIGN(8, size);
	if (!layout->has_groups)
		return true;

	if (!add_witnesses(layout, table, expressions))
		return false;
	layout->shelf_offset += (1 + count_columns(layout)) * sizeof(StripPlace);
	layout->size =
		TYPEALIGN(8, layout->shelf_offset + offsetof(Shelf, pages) +
						 (pages_per_range + GROUPS_SHARE - 1) / GROUPS_SHARE * sizeof(BlockNumber));
	return true;
}

void
slot_layout_init(SlotLayout *layout, Relation table, Relation index, uint32 pages_per_range,
				 const int64 *buckets)
{
	layout->pages_per_range = pages_per_range;
	layout->ncolumns = IndexRelationGetNumberOfAttributes(index);
	for (int i = 0; i < layout->ncolumns; i++)
	{
		layout->columns[i] = describe_column(index, i);
		layout->columns[i].bucket = buckets[i];
	}
	if (!slot_layout_complete(layout, table,
							  has_group_column(index) ? expressions_as_written(index) : NIL))
		ereport(ERROR, errcode(ERRCODE_TOO_MANY_COLUMNS),
				errmsg("the group expressions of summary index \"%s\" read too many columns",
					   RelationGetRelationName(index)));
}

uint32
slot_count_pages(const SlotLayout *layout, const Slot *slot)
{
	return (uint32) pg_popcount((const char *) slot + layout->mask_offset,
								(int) (layout->totals_offset - layout->mask_offset));
}

bool
slot_covers_all(const SlotLayout *layout, const Slot *slot, const Slot *other)
{
	for (Size at = layout->mask_offset; at < layout->totals_offset; at++)
		if ((((const uint8 *) other)[at] & ~((const uint8 *) slot)[at]) != 0)
			return false;
	return true;
}

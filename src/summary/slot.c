/*
 * slot.c
 *		The layout of a slot, which follows from the columns of the index.
 */
#include "postgres.h"

#include "catalog/pg_type_d.h"
#include "port/pg_bitutils.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"

#include "core/kind/registry.h"
#include "summary/slot.h"

/* The columns pool their room.  A sum of ordinary data takes about 20 bytes of it. */
#define ROOM_FOR_FLOAT_TOTAL 96
#define ROOM_FOR_INTEGER_TOTAL 32

static const StateKind *
sum_kind_of(Oid type)
{
	if (type == FLOAT8OID || type == FLOAT4OID)
		return &sum_kind;
	return type == INT2OID || type == INT4OID || type == INT8OID ? &integer_sum_kind : NULL;
}

bool
is_summarizable(Oid type)
{
	return sum_kind_of(type) != NULL || type == DATEOID || type == TIMESTAMPOID ||
		   type == TIMESTAMPTZOID;
}

/*
 * exact_stats_ops serves two types under one name, so it is declared for any type.  That is
 * also how we tell it from the other operator classes.
 */
static IndexedColumn
describe_column(Relation index, int number)
{
	Oid type = getBaseType(TupleDescAttr(RelationGetDescr(index), number)->atttypid);
	IndexedColumn column = {index->rd_index->indkey.values[number], type, sum_kind_of(type)};

	if (index->rd_opcintype[number] == ANYELEMENTOID)
	{
		if (column.kind != &sum_kind)
			ereport(ERROR, errcode(ERRCODE_DATATYPE_MISMATCH),
					errmsg("operator class \"exact_stats_ops\" does not accept data type %s",
						   format_type_be(type)),
					errhint("It is for columns of type double precision or real."));
		column.kind = &stats_kind;
	}
	else if (!is_summarizable(type))
		ereport(ERROR, errcode(ERRCODE_DATATYPE_MISMATCH),
				errmsg("a summary index does not accept data type %s", format_type_be(type)));
	return column;
}

static Size
room_for_totals(const StateKind *kind)
{
	if (kind == &stats_kind)
		return 2 * ROOM_FOR_FLOAT_TOTAL;
	if (kind == &sum_kind)
		return ROOM_FOR_FLOAT_TOTAL;
	return kind == &integer_sum_kind ? ROOM_FOR_INTEGER_TOTAL : 0;
}

void
slot_layout_init(SlotLayout *layout, Relation index, uint32 pages_per_range)
{
	Size size;

	Assert(pages_per_range >= 1 && pages_per_range <= MAX_PAGES_PER_RANGE);
	layout->pages_per_range = pages_per_range;
	layout->ncolumns = IndexRelationGetNumberOfAttributes(index);
	layout->mask_offset = offsetof(Slot, columns) + layout->ncolumns * sizeof(SlotColumn);
	size = layout->totals_offset = layout->mask_offset + (pages_per_range + 7) / 8;
	for (int i = 0; i < layout->ncolumns; i++)
	{
		layout->columns[i] = describe_column(index, i);
		size += room_for_totals(layout->columns[i].kind);
	}
	layout->size = TYPEALIGN(8, size);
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

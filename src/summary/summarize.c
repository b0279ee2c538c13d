/*
 * summarize.c
 *		Computes a slot from the rows on some of a range's pages.
 */
#include "postgres.h"

#include "access/heapam.h"
#include "access/visibilitymap.h"
#include "commands/vacuum.h"
#include "utils/memutils.h"
#include "utils/rel.h"

#include "aggregate/values.h"
#include "compat.h"
#include "summary/summarize.h"

/* One column: what it has on the current page, and the totals of the pages before */
typedef struct PageValues
{
	Input values[MaxHeapTuplesPerPage];
	int count;
	State *totals;
} PageValues;

static Oid
stored_type(Oid type)
{
	if (type == DATEOID)
		return INT4OID;
	return type == TIMESTAMPOID || type == TIMESTAMPTZOID ? INT8OID : type;
}

/* The buffer is locked.  Returns the number of rows. */
static int
read_page(const SummaryIndex *index, Buffer buffer, Snapshot snapshot, PageValues *by_column)
{
	Page page = BufferGetPage(buffer);
	HeapTupleData tuple = {.t_tableOid = RelationGetRelid(index->table)};
	OffsetNumber last = Min(PageGetMaxOffsetNumber(page), MaxHeapTuplesPerPage);
	int nrows = 0;

	for (OffsetNumber offset = FirstOffsetNumber; offset <= last; offset++)
	{
		ItemId item = PageGetItemId(page, offset);

		if (!ItemIdIsNormal(item))
			continue;
		tuple.t_data = (HeapTupleHeader) PageGetItem(page, item);
		tuple.t_len = ItemIdGetLength(item);
		ItemPointerSet(&tuple.t_self, BufferGetBlockNumber(buffer), offset);
		if (snapshot != NULL && !HeapTupleSatisfiesVisibility(&tuple, snapshot, buffer))
			continue;

		nrows++;
		for (int i = 0; i < index->layout.ncolumns; i++)
		{
			const IndexedColumn *column = &index->layout.columns[i];
			bool isnull;
			Datum value =
				heap_getattr(&tuple, column->attribute, RelationGetDescr(index->table), &isnull);

			if (!isnull)
				read_input(value, stored_type(column->type),
						   &by_column[i].values[by_column[i].count++]);
		}
	}
	return nrows;
}

static inline bool
is_below(bool is_float, Input a, Input b)
{
	return is_float ? float_rank(a.real) < float_rank(b.real) : a.integer < b.integer;
}

static void
add_page(const StateKind *kind, PageValues *gathered, SlotColumn *column)
{
	bool is_float = kind != NULL && kind->input == INPUT_DOUBLE;
	Allocator allocator = current_allocator();
	const double *reals = &gathered->values[0].real;

	for (int i = 0; i < gathered->count; i++)
	{
		if (column->count == 0 || is_below(is_float, gathered->values[i], column->least))
			column->least = gathered->values[i];
		if (column->count == 0 || is_below(is_float, column->greatest, gathered->values[i]))
			column->greatest = gathered->values[i];
		column->count++;
		if (kind != NULL && !is_float)
			check_status(kind->add(gathered->totals, &gathered->values[i], &allocator));
	}
	if (is_float)
		check_status(
			state_add_columns(kind, gathered->totals, &reals, 1, gathered->count, &allocator));
	gathered->count = 0;
}

/* Totals that do not fit are left out.  The column's count and bounds still serve. */
static void
write_totals(const SlotLayout *layout, const PageValues *by_column, Slot *slot)
{
	Size offset = layout->totals_offset;

	for (int i = 0; i < layout->ncolumns; i++)
	{
		Writer writer = {(uint8 *) slot + offset, layout->size - offset, 0};

		if (layout->columns[i].kind == NULL || slot->columns[i].count == 0)
			continue;
		state_encode(layout->columns[i].kind, by_column[i].totals, &writer);
		if (writer.length > writer.capacity)
			continue;
		slot->columns[i].totals_offset = (uint16) offset;
		slot->columns[i].totals_length = (uint16) writer.length;
		offset += writer.length;
	}
	memset((char *) slot + offset, 0, layout->size - offset);
}

/* Both the map and the page must say so, under the page's lock; see rule 1 in README.md. */
static bool
is_all_visible(SummaryIndex *index, Buffer buffer)
{
	return PageIsAllVisible(BufferGetPage(buffer)) &&
		   VM_ALL_VISIBLE(index->table, BufferGetBlockNumber(buffer), &index->map_buffer);
}

void
summarize_pages(SummaryIndex *index, uint32 range, const Slot *pages, Snapshot snapshot,
				BufferAccessStrategy strategy, Slot *slot)
{
	const SlotLayout *layout = &index->layout;
	MemoryContext memory =
		AllocSetContextCreate(CurrentMemoryContext, "exact_summary range", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(memory);
	PageValues *by_column = palloc0(layout->ncolumns * sizeof(PageValues));

	for (int i = 0; i < layout->ncolumns; i++)
		if (layout->columns[i].kind != NULL)
			by_column[i].totals = palloc0(layout->columns[i].kind->size);
	memset(slot, 0, layout->size);
	slot->status = SLOT_VALID;

	for (uint32 page = 0; page < layout->pages_per_range; page++)
	{
		Buffer buffer;

		if (!slot_covers(layout, pages, page))
			continue;
		VACUUM_DELAY_POINT();
		buffer = ReadBufferExtended(index->table, MAIN_FORKNUM, range_start(index, range) + page,
									RBM_NORMAL, strategy);
		LockBuffer(buffer, BUFFER_LOCK_SHARE);
		if (snapshot != NULL || is_all_visible(index, buffer))
		{
			slot->nrows += read_page(index, buffer, snapshot, by_column);
			slot_cover(layout, slot, page);
		}
		UnlockReleaseBuffer(buffer);
		for (int i = 0; i < layout->ncolumns; i++)
			add_page(layout->columns[i].kind, &by_column[i], &slot->columns[i]);
	}
	write_totals(layout, by_column, slot);
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(memory);
}

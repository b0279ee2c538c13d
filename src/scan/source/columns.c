/*
 * columns.c
 *		Turns the rows of a batch into columns.
 *
 * We walk one attribute at a time across all the rows.  Up to the first NULL
 * or variable-width value in the batch, every row has the same offsets.
 */
#include "postgres.h"

#include "access/heapam.h"
#include "utils/rel.h"

#include "compat.h"
#include "scan/source/columns.h"
#include "scan/source/heap.h"

typedef struct Attribute
{
	int length;
	char alignment;
	bool by_value;
	NullableDatum missing; /* what rows that predate the attribute have */
	Column *column;		   /* NULL if the attribute is only walked past */
} Attribute;

struct ColumnSet
{
	List *columns; /* by attribute, up to the last that is wanted; NULL for the others */
	Attribute *attributes;

	/* How far the walk has come */
	uint64 batch;
	int nwalked;
	bool offsets_differ;
	uintptr_t offset;
	uint32 offsets[BATCH_ROWS];
};

ColumnSet *
column_set_create(void)
{
	return palloc0(sizeof(ColumnSet));
}

Column *
column_set_find(const ColumnSet *set, AttrNumber attribute)
{
	Assert(attribute > 0);
	return attribute <= list_length(set->columns) ? list_nth(set->columns, attribute - 1) : NULL;
}

void
column_set_add_into(ColumnSet *set, AttrNumber attribute, Column *column)
{
	Assert(column_set_find(set, attribute) == NULL);
	while (list_length(set->columns) < attribute)
		set->columns = lappend(set->columns, NULL);
	lfirst(list_nth_cell(set->columns, attribute - 1)) = column;
}

Column *
column_set_add(ColumnSet *set, AttrNumber attribute)
{
	if (column_set_find(set, attribute) == NULL)
		column_set_add_into(set, attribute, column_create());
	return column_set_find(set, attribute);
}

void
column_set_bind(ColumnSet *set, const SeqScanState *scan)
{
	TupleDesc descriptor = RelationGetDescr(scan->ss.ss_currentRelation);
	ListCell *cell;

	set->attributes = palloc0(list_length(set->columns) * sizeof(Attribute));
	foreach (cell, set->columns)
	{
		int index = foreach_current_index(cell);
		Form_pg_attribute form = TupleDescAttr(descriptor, index);
		Attribute *attribute = &set->attributes[index];

		attribute->length = form->attlen;
		attribute->alignment = form->attalign;
		attribute->by_value = form->attbyval;
		attribute->column = lfirst(cell);
		attribute->missing.value =
			getmissingattr(descriptor, index + 1, &attribute->missing.isnull);
	}
}

static pg_attribute_always_inline void
read_at_offset(const HeapBatch *batch, Datum *values, uintptr_t offset, bool by_value, int length)
{
	int nrows = batch->nrows;

	for (int row = 0; row < nrows; row++)
		values[row] = fetch_att(batch->data[row] + offset, by_value, length);
}

/* Reads an attribute that may be anywhere, or nowhere, and moves each row's offset past it. */
static pg_attribute_always_inline void
walk_rows(const HeapBatch *batch, const Attribute *attribute, int index, uint32 *offsets,
		  bool by_value, int length)
{
	Column *column = attribute->column;
	uintptr_t padding = att_align_nominal(1, attribute->alignment) - 1;
	bool complete = index < batch->complete;
	int nrows = batch->nrows;

	for (int row = 0; row < nrows; row++)
	{
		HeapTupleHeader tuple = batch->tuples[row];
		const char *data = batch->data[row];
		uintptr_t offset = offsets[row];
		NullableDatum found = {0, true};

		if (!complete && index >= (int) HeapTupleHeaderGetNatts(tuple))
			found = attribute->missing;
		else if (complete || !(tuple->t_infomask & HEAP_HASNULL) ||
				 !att_isnull(index, tuple->t_bits))
		{
			/* A varlena with a short header is not aligned. */
			if (length != -1 || !VARATT_NOT_PAD_BYTE(data + offset))
				offset = (offset + padding) & ~padding;
			found = (NullableDatum){fetch_att(data + offset, by_value, length), false};
			offsets[row] = (uint32) att_addlength_pointer(offset, length, data + offset);
		}

		if (column != NULL)
		{
			column->values[row] = found.value;
			column->isnull[row] = found.isnull;
			column->has_nulls |= found.isnull;
		}
	}
}

/* Calls a function above with constants for the common widths, which then fold away. */
#define SPECIALIZE(function, attribute, ...)                                                       \
	do                                                                                             \
	{                                                                                              \
		if ((attribute)->by_value && (attribute)->length == sizeof(int64))                         \
			function(__VA_ARGS__, true, sizeof(int64));                                            \
		else if ((attribute)->by_value && (attribute)->length == sizeof(int32))                    \
			function(__VA_ARGS__, true, sizeof(int32));                                            \
		else if ((attribute)->length == -1)                                                        \
			function(__VA_ARGS__, false, -1);                                                      \
		else                                                                                       \
			function(__VA_ARGS__, (attribute)->by_value, (attribute)->length);                     \
	} while (0)

void
column_set_read(ColumnSet *set, const HeapBatch *batch, AttrNumber last)
{
	if (set->batch != batch->number)
	{
		set->batch = batch->number;
		set->nwalked = 0;
		set->offset = 0;
		set->offsets_differ = false;
	}

	for (; set->nwalked < Min(last, list_length(set->columns)); set->nwalked++)
	{
		const Attribute *attribute = &set->attributes[set->nwalked];

		if (attribute->column != NULL)
			column_clear_nulls(attribute->column);
		if (!set->offsets_differ && (attribute->length < 0 || set->nwalked >= batch->complete))
		{
			set->offsets_differ = true;
			for (int row = 0; row < batch->nrows; row++)
				set->offsets[row] = (uint32) set->offset;
		}

		if (set->offsets_differ)
			SPECIALIZE(walk_rows, attribute, batch, attribute, set->nwalked, set->offsets);
		else
		{
			set->offset = att_align_nominal(set->offset, attribute->alignment);
			if (attribute->column != NULL)
				SPECIALIZE(read_at_offset, attribute, batch, attribute->column->values,
						   set->offset);
			set->offset += attribute->length;
		}
	}
}

void
column_set_keep(ColumnSet *set, const Selection *selection)
{
	for (int i = 0; i < selection->count; i++)
		set->offsets[i] = set->offsets[selection->rows[i]];
	for (int index = 0; index < set->nwalked; index++)
	{
		Column *column = set->attributes[index].column;

		for (int i = 0; column != NULL && i < selection->count; i++)
		{
			column->values[i] = column->values[selection->rows[i]];
			column->isnull[i] = column->isnull[selection->rows[i]];
		}
	}
}

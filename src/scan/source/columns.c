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

/* Measured: walking this many attributes costs what the executor's overhead for a row does. */
#define DEEP_WALK 12

typedef struct Attribute
{
	int length;
	char alignment;
	bool by_value;
	NullableDatum missing; /* what rows that predate the attribute have */
	Column *column;		   /* NULL if the attribute is only walked past */
} Attribute;

typedef struct Wanted
{
	const Var *var;
	Column *column;
} Wanted;

struct ColumnSet
{
	List *wanted;
	int nattributes; /* of the bound table, up to the last one that is wanted */
	Attribute *attributes;
};

ColumnSet *
column_set_create(void)
{
	return palloc0(sizeof(ColumnSet));
}

Column *
column_set_add(ColumnSet *set, const Var *var)
{
	Wanted *wanted;
	ListCell *cell;

	foreach (cell, set->wanted)
		if (((Wanted *) lfirst(cell))->var->varattno == var->varattno)
			return ((Wanted *) lfirst(cell))->column;
	wanted = palloc(sizeof(Wanted));
	*wanted = (Wanted){var, column_create()};
	set->wanted = lappend(set->wanted, wanted);
	return wanted->column;
}

static AttrNumber
attribute_number(const Var *var, const SeqScanState *scan)
{
	if (var->varno == OUTER_VAR)
		var = castNode(
			Var, list_nth_node(TargetEntry, scan->ss.ps.plan->targetlist, var->varattno - 1)->expr);
	return var->varattno;
}

void
column_set_bind(ColumnSet *set, const SeqScanState *scan)
{
	TupleDesc descriptor = RelationGetDescr(scan->ss.ss_currentRelation);
	ListCell *cell;

	set->nattributes = 0;
	set->attributes = palloc0(descriptor->natts * sizeof(Attribute));
	foreach (cell, set->wanted)
	{
		Wanted *wanted = lfirst(cell);
		AttrNumber attnum = attribute_number(wanted->var, scan);
		Attribute *attribute = &set->attributes[attnum - 1];

		Assert(attribute->column == NULL);
		attribute->column = wanted->column;
		attribute->missing.value = getmissingattr(descriptor, attnum, &attribute->missing.isnull);
		set->nattributes = Max(set->nattributes, attnum);
	}

	for (int i = 0; i < set->nattributes; i++)
	{
		Form_pg_attribute form = TupleDescAttr(descriptor, i);

		set->attributes[i].length = form->attlen;
		set->attributes[i].alignment = form->attalign;
		set->attributes[i].by_value = form->attbyval;
	}
}

bool
column_set_is_deep(const ColumnSet *set)
{
	for (int i = 0; i < set->nattributes; i++)
		if (set->attributes[i].length < 0)
			return set->nattributes - i > DEEP_WALK;
	return false;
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
column_set_read(ColumnSet *set, const HeapBatch *batch)
{
	uint32 offsets[BATCH_ROWS];
	uintptr_t offset = 0;
	int index = 0;

	for (int i = 0; i < set->nattributes; i++)
		if (set->attributes[i].column != NULL)
			column_clear_nulls(set->attributes[i].column);

	for (; index < Min(set->nattributes, batch->complete); index++)
	{
		const Attribute *attribute = &set->attributes[index];

		if (attribute->length < 0)
			break;
		offset = att_align_nominal(offset, attribute->alignment);
		if (attribute->column != NULL)
			SPECIALIZE(read_at_offset, attribute, batch, attribute->column->values, offset);
		offset += attribute->length;
	}
	if (index == set->nattributes)
		return;

	for (int row = 0; row < batch->nrows; row++)
		offsets[row] = (uint32) offset;
	for (; index < set->nattributes; index++)
		SPECIALIZE(walk_rows, &set->attributes[index], batch, &set->attributes[index], index,
				   offsets);
}

/*
 * columns.c
 *		Turns the rows of a batch into columns.
 *
 * We walk one attribute at a time across all the rows.  While attributes have a fixed
 * width and no NULLs, they are equally far apart in every row, and cost nothing to pass.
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
	uintptr_t alignment; /* in bytes */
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
	bool has_moved; /* the rows' positions are in moved, and no longer at the start of their data */
	uintptr_t ahead;   /* bytes beyond those positions, in every row */
	uintptr_t aligned; /* every position is a multiple of this */
	const char *moved[BATCH_ROWS];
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
		attribute->alignment = att_align_nominal(1, form->attalign);
		attribute->by_value = form->attbyval;
		attribute->column = lfirst(cell);
		attribute->missing.value =
			getmissingattr(descriptor, index + 1, &attribute->missing.isnull);
	}
}

static inline const char *const *
positions_in(const ColumnSet *set, const HeapBatch *batch)
{
	return set->has_moved ? set->moved : batch->data;
}

static inline const char *
align_to(const char *position, uintptr_t alignment)
{
	return position + (-(uintptr_t) position & (alignment - 1));
}

/* For an attribute of fixed width that every row has */
static pg_attribute_always_inline void
read_fixed(ColumnSet *set, const HeapBatch *batch, const Attribute *attribute, bool by_value,
		   int length)
{
	const char *const *positions = positions_in(set, batch);
	uintptr_t alignment = attribute->alignment;
	uintptr_t ahead = set->ahead;
	int nrows = batch->nrows;

	if (alignment > set->aligned)
	{
		for (int row = 0; row < nrows; row++)
			set->moved[row] = align_to(positions[row] + ahead, alignment);
		positions = set->moved;
		set->has_moved = true;
		set->aligned = alignment;
		ahead = 0;
	}

	ahead = TYPEALIGN(alignment, ahead);
	if (attribute->column != NULL)
		for (int row = 0; row < nrows; row++)
			attribute->column->values[row] = fetch_att(positions[row] + ahead, by_value, length);
	set->ahead = ahead + length;
}

/* Finds a value at or after a position, and returns the position past it. */
static pg_attribute_always_inline const char *
step_over(const char *position, uintptr_t alignment, bool by_value, int length, Datum *value)
{
	/* A varlena with a short header is not aligned. */
	if (length == -1 && likely(VARATT_IS_SHORT(position) && !VARATT_IS_EXTERNAL(position)))
	{
		*value = PointerGetDatum(position);
		return position + VARSIZE_SHORT(position);
	}
	if (length != -1 || !VARATT_NOT_PAD_BYTE(position))
		position = align_to(position, alignment);
	*value = fetch_att(position, by_value, length);
	return position + att_addlength_pointer(0, length, position);
}

/* What the walk knows of which rows have an attribute */
typedef enum Presence
{
	IN_EVERY_ROW,
	AS_THE_BATCH_SAYS,
	AS_THE_TUPLE_SAYS
} Presence;

/* Reads an attribute whose width differs between the rows, if only in that some lack it. */
static pg_attribute_always_inline void
walk_rows(ColumnSet *set, const HeapBatch *batch, const Attribute *attribute, Presence presence,
		  bool by_value, int length)
{
	/*
	 * A row that lacks the attribute steps over this instead, which saves a branch.  In
	 * either byte order it is a short varlena.
	 */
	static const union
	{
		double aligned;
		uint8 bytes[VARATT_SHORT_MAX];
	} stand_in = {.bytes = {0x83}};
	const char *const *positions = positions_in(set, batch);
	uintptr_t alignment = attribute->alignment;
	uintptr_t ahead = set->ahead;
	Column *column = attribute->column;
	int index = set->nwalked;
	int nrows = batch->nrows;

	for (int row = 0; row < nrows; row++)
	{
		HeapTupleHeader tuple = batch->tuples[row];
		const char *position = positions[row] + ahead;
		bool stored = presence != AS_THE_TUPLE_SAYS || index < (int) HeapTupleHeaderGetNatts(tuple);
		uintptr_t present = 1;
		const char *start;
		Datum value;

		if (presence == AS_THE_BATCH_SAYS)
			present = batch->present[row] >> index & 1;
		else if (presence == AS_THE_TUPLE_SAYS)
			present = stored &&
					  (!(tuple->t_infomask & HEAP_HASNULL) || !att_isnull(index, tuple->t_bits));

		start = (const char *) (((uintptr_t) position & -present) |
								((uintptr_t) &stand_in & (present - 1)));
		set->moved[row] =
			position + ((step_over(start, alignment, by_value, length, &value) - start) & -present);
		if (column != NULL)
			column->values[row] = stored ? value & -present : attribute->missing.value;
		if (column != NULL && presence != IN_EVERY_ROW)
			column->isnull[row] = stored ? !present : attribute->missing.isnull;
	}

	if (column != NULL)
		column->has_nulls = presence != IN_EVERY_ROW;
	set->has_moved = true;
	set->aligned = 1;
	set->ahead = 0;
}

static pg_attribute_always_inline void
read_attribute(ColumnSet *set, const HeapBatch *batch, const Attribute *attribute, bool by_value,
			   int length)
{
	int index = set->nwalked;
	bool is_stored = index < batch->nstored;

	if (is_stored &&
		(index < PRESENT_BITS ? (batch->all_present >> index & 1) != 0 : !batch->has_nulls))
	{
		if (length > 0)
			read_fixed(set, batch, attribute, by_value, length);
		else
			walk_rows(set, batch, attribute, IN_EVERY_ROW, by_value, length);
	}
	else if (is_stored && index < PRESENT_BITS)
		walk_rows(set, batch, attribute, AS_THE_BATCH_SAYS, by_value, length);
	else
		walk_rows(set, batch, attribute, AS_THE_TUPLE_SAYS, by_value, length);
}

void
column_set_read(ColumnSet *set, const HeapBatch *batch, AttrNumber last)
{
	if (set->batch != batch->number)
	{
		set->batch = batch->number;
		set->nwalked = 0;
		set->has_moved = false;
		set->ahead = 0;
		set->aligned = MAXIMUM_ALIGNOF;
	}

	for (; set->nwalked < Min(last, list_length(set->columns)); set->nwalked++)
	{
		const Attribute *attribute = &set->attributes[set->nwalked];

		if (attribute->column != NULL)
			column_clear_nulls(attribute->column);

		/* The common widths are given as constants, and so get loops of their own. */
		if (attribute->by_value && attribute->length == sizeof(int64))
			read_attribute(set, batch, attribute, true, sizeof(int64));
		else if (attribute->by_value && attribute->length == sizeof(int32))
			read_attribute(set, batch, attribute, true, sizeof(int32));
		else if (attribute->length == -1)
			read_attribute(set, batch, attribute, false, -1);
		else
			read_attribute(set, batch, attribute, attribute->by_value, attribute->length);
	}
}

void
column_set_keep(ColumnSet *set, const Selection *selection)
{
	for (int i = 0; set->has_moved && i < selection->count; i++)
		set->moved[i] = set->moved[selection->rows[i]];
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

int
column_set_reach(const ColumnSet *set, const HeapBatch *batch)
{
	Assert(set->batch == batch->number && batch->nrows > 0);
	return (int) (positions_in(set, batch)[0] + set->ahead - (const char *) batch->tuples[0]);
}

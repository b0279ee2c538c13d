/*
 * columns.c
 *		Turns the tuples of some pages into columns.
 *
 * We walk one attribute at a time across all the rows.  While attributes have a fixed
 * width and no NULLs, they are equally far apart in every row, and cost nothing to pass.
 */
#include "postgres.h"

#include "access/heapam.h"
#include "utils/rel.h"

#include "compat.h"
#include "scan/source/columns.h"
#include "scan/source/source.h"

/*
 * Measured: stepping through more attributes than this again costs more than reading the wanted
 * ones on the way, for rows that may yet be dropped.
 */
#define LONG_WALK 12

typedef struct Attribute
{
	int length;
	uintptr_t alignment; /* in bytes */
	bool by_value;
	NullableDatum missing; /* what rows that predate the attribute have */
	bool is_real;
	Column *own_column; /* NULL if it is not wanted */
	bool is_read;		/* for the current tuples */
	Column *column;		/* in the current walk; NULL if the attribute is only walked past */
} Attribute;

struct ColumnReader
{
	int nattributes; /* up to the last that is wanted */
	int nfixed;		 /* the first ones, which have a fixed width */
	Attribute *attributes;

	/* How far the walk has come */
	int nwalked;
	bool has_moved; /* the rows' positions are in moved, and no longer at the start of their data */
	uintptr_t ahead;   /* bytes beyond those positions, in every row */
	uintptr_t aligned; /* every position is a multiple of this */
	const char *moved[BATCH_ROWS];
};

ColumnReader *
reader_create(TupleDesc descriptor, const Bitmapset *wanted, Batch *batch)
{
	ColumnReader *reader = palloc(sizeof(ColumnReader));

	reader->nattributes = Max(bms_prev_member(wanted, -1), 0);
	reader->nfixed = 0;
	reader->attributes = palloc0(reader->nattributes * sizeof(Attribute));
	for (int index = 0; index < reader->nattributes; index++)
	{
		Form_pg_attribute form = TupleDescAttr(descriptor, index);
		Attribute *attribute = &reader->attributes[index];

		attribute->length = form->attlen;
		attribute->alignment = att_align_nominal(1, form->attalign);
		attribute->by_value = form->attbyval;
		attribute->missing.value =
			getmissingattr(descriptor, index + 1, &attribute->missing.isnull);
		if (bms_is_member(index + 1, wanted))
		{
			attribute->is_real = column_type(form->atttypid).oid == FLOAT4OID;
			batch->columns[index + 1] = attribute->own_column = column_create();
		}
		reader->nfixed += reader->nfixed == index && form->attlen > 0;
	}
	return reader;
}

static inline const char *const *
positions_in(const ColumnReader *reader, const PageBatch *batch)
{
	return reader->has_moved ? reader->moved : batch->data;
}

static inline const char *
align_to(const char *position, uintptr_t alignment)
{
	return position + (-(uintptr_t) position & (alignment - 1));
}

/* For an attribute of fixed width that every row has */
static pg_attribute_always_inline void
read_fixed(ColumnReader *reader, const PageBatch *batch, const Attribute *attribute, bool by_value,
		   int length)
{
	const char *const *positions = positions_in(reader, batch);
	uintptr_t alignment = attribute->alignment;
	uintptr_t ahead = reader->ahead;
	int nrows = batch->nrows;

	if (alignment > reader->aligned)
	{
		for (int row = 0; row < nrows; row++)
			reader->moved[row] = align_to(positions[row] + ahead, alignment);
		positions = reader->moved;
		reader->has_moved = true;
		reader->aligned = alignment;
		ahead = 0;
	}

	ahead = TYPEALIGN(alignment, ahead);
	if (attribute->column != NULL)
		for (int row = 0; row < nrows; row++)
			attribute->column->values[row] = fetch_att(positions[row] + ahead, by_value, length);
	reader->ahead = ahead + length;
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
walk_rows(ColumnReader *reader, const PageBatch *batch, const Attribute *attribute,
		  Presence presence, bool by_value, int length)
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
	const char *const *positions = positions_in(reader, batch);
	uintptr_t alignment = attribute->alignment;
	uintptr_t ahead = reader->ahead;
	Column *column = attribute->column;
	int index = reader->nwalked;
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
		reader->moved[row] =
			position + ((step_over(start, alignment, by_value, length, &value) - start) & -present);
		if (column != NULL)
			column->values[row] = stored ? value & -present : attribute->missing.value;
		if (column != NULL && presence != IN_EVERY_ROW)
			column->isnull[row] = stored ? !present : attribute->missing.isnull;
	}

	if (column != NULL)
		column->has_nulls = presence != IN_EVERY_ROW;
	reader->has_moved = true;
	reader->aligned = 1;
	reader->ahead = 0;
}

static pg_attribute_always_inline void
read_attribute(ColumnReader *reader, const PageBatch *batch, const Attribute *attribute,
			   bool by_value, int length)
{
	int index = reader->nwalked;
	bool is_stored = index < batch->nstored;

	if (is_stored &&
		(index < PRESENT_BITS ? (batch->all_present >> index & 1) != 0 : !batch->has_nulls))
	{
		if (length > 0)
			read_fixed(reader, batch, attribute, by_value, length);
		else
			walk_rows(reader, batch, attribute, IN_EVERY_ROW, by_value, length);
	}
	else if (is_stored && index < PRESENT_BITS)
		walk_rows(reader, batch, attribute, AS_THE_BATCH_SAYS, by_value, length);
	else
		walk_rows(reader, batch, attribute, AS_THE_TUPLE_SAYS, by_value, length);
}

static void
walk_attribute(ColumnReader *reader, const PageBatch *batch, const Attribute *attribute)
{
	if (attribute->column != NULL)
		column_clear_nulls(attribute->column);

	/* The common widths are given as constants, and so get loops of their own. */
	if (attribute->by_value && attribute->length == sizeof(int64))
		read_attribute(reader, batch, attribute, true, sizeof(int64));
	else if (attribute->by_value && attribute->length == sizeof(int32))
		read_attribute(reader, batch, attribute, true, sizeof(int32));
	else if (attribute->length == -1)
		read_attribute(reader, batch, attribute, false, -1);
	else
		read_attribute(reader, batch, attribute, attribute->by_value, attribute->length);

	if (attribute->column != NULL && attribute->is_real)
		column_convert(attribute->column, (ColumnType){FLOAT4OID, sizeof(float4), true},
					   batch->nrows);
}

static void
restart_walk(ColumnReader *reader)
{
	reader->nwalked = 0;
	reader->has_moved = false;
	reader->ahead = 0;
	reader->aligned = MAXIMUM_ALIGNOF;
}

void
reader_forget(ColumnReader *reader)
{
	for (int index = 0; index < reader->nattributes; index++)
		reader->attributes[index].is_read = false;
	restart_walk(reader);
}

int
reader_read(ColumnReader *reader, const PageBatch *batch, const Bitmapset *columns)
{
	int last = 0;

	foreach_column (number, columns, reader->nattributes)
		if (number != SUMMARY_COLUMN && !reader->attributes[number - 1].is_read)
		{
			Assert(reader->attributes[number - 1].own_column != NULL);
			if (number <= reader->nwalked)
				restart_walk(reader);
			last = number;
		}

	for (; reader->nwalked < last; reader->nwalked++)
	{
		Attribute *attribute = &reader->attributes[reader->nwalked];
		bool is_taken =
			last - reader->nfixed > LONG_WALK || bms_is_member(reader->nwalked + 1, columns);

		attribute->column = is_taken && !attribute->is_read ? attribute->own_column : NULL;
		attribute->is_read |= is_taken;
		walk_attribute(reader, batch, attribute);
	}
	return (int) (positions_in(reader, batch)[0] + reader->ahead - (const char *) batch->tuples[0]);
}

void
reader_keep(ColumnReader *reader, const Selection *rows)
{
	if (reader->nwalked - reader->nfixed <= LONG_WALK)
	{
		reader_forget(reader);
		return;
	}
	for (int i = 0; reader->has_moved && i < rows->count; i++)
		reader->moved[i] = reader->moved[rows->rows[i]];
	for (int index = 0; index < reader->nattributes; index++)
	{
		const Attribute *attribute = &reader->attributes[index];

		if (attribute->is_read && attribute->own_column != NULL)
			column_gather(attribute->own_column, attribute->own_column, rows->rows, rows->count);
	}
}

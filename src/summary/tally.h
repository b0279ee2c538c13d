/*
 * tally.h
 *		Adds up the rows of a range, or of one of its groups.
 */
#ifndef TREDUCE_SUMMARY_TALLY_H
#define TREDUCE_SUMMARY_TALLY_H

#include "catalog/pg_type_d.h"

#include "core/number/float_mode.h"
#include "summary/slot.h"

typedef struct ColumnTally
{
	uint32 count;
	Input least;
	Input greatest;
	void *totals; /* a State or a DecimalSummary, if the column has totals */
} ColumnTally;

/* Of labels it only counts the NULLs. */
typedef struct RowTally
{
	uint32 nrows;
	ColumnTally columns[FLEXIBLE_ARRAY_MEMBER];
} RowTally;

/* A value that is passed by value, in 64 bits: a real as a float8, and an integer with its sign */
static inline Input
word_of(const IndexedColumn *column, Datum value)
{
	Assert(column->by_value);
	if (column->type == FLOAT4OID)
		return (Input){.real = widen_real(DatumGetFloat4(value))};
	switch (column->length)
	{
		case sizeof(char):
			return (Input){.integer = column->type == BOOLOID ? DatumGetBool(value)
															  : (int8) DatumGetChar(value)};
		case sizeof(int16):
			return (Input){.integer = DatumGetInt16(value)};
		case sizeof(int32):
			return (Input){.integer = DatumGetInt32(value)};
		default:
			return (Input){.integer = DatumGetInt64(value)};
	}
}

extern RowTally *tally_create(const SlotLayout *layout);

/* The row has a value for each column of the index. */
extern void tally_add(const SlotLayout *layout, RowTally *tally, const NullableDatum *row);
extern void tally_merge(const SlotLayout *layout, RowTally *tally, const RowTally *other);

/* Writes nothing if the column has no totals, or no values. */
extern void tally_write_totals(const IndexedColumn *column, const ColumnTally *tally, bool with_tag,
							   Writer *writer);

#endif

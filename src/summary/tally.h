/*
 * tally.h
 *		Adds up the rows of a range, or of one of its groups.
 */
#ifndef TREDUCE_SUMMARY_TALLY_H
#define TREDUCE_SUMMARY_TALLY_H

#include "summary/slot.h"
#include "summary/word.h"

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

static inline Input
word_of(const IndexedColumn *column, Datum value)
{
	Assert(column->by_value);
	return (Input){.integer = DatumGetInt64(widen_to_word(value, column->type, column->length))};
}

extern RowTally *tally_create(const SlotLayout *layout);

/* The row has a value for each column of the index. */
extern void tally_add(const SlotLayout *layout, RowTally *tally, const NullableDatum *row);
extern void tally_merge(const SlotLayout *layout, RowTally *tally, const RowTally *other);

/* Writes nothing if the column has no totals, or no values. */
extern void tally_write_totals(const IndexedColumn *column, const ColumnTally *tally, bool with_tag,
							   Writer *writer);

#endif

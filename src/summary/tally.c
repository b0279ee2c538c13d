/*
 * tally.c
 *		Adds up the rows of a range, or of one of its groups.
 */
#include "postgres.h"

#include "aggregate/boxed.h"
#include "summary/decimals.h"
#include "summary/tally.h"

RowTally *
tally_create(const SlotLayout *layout)
{
	RowTally *tally = palloc0(offsetof(RowTally, columns) + layout->ncolumns * sizeof(ColumnTally));

	for (int i = 0; i < layout->ncolumns; i++)
	{
		const IndexedColumn *column = &layout->columns[i];

		if (column->kind != NULL)
			tally->columns[i].totals = palloc0(
				column->content == HOLDS_DECIMALS ? sizeof(DecimalSummary) : column->kind->size);
	}
	return tally;
}

static inline bool
is_below(const IndexedColumn *column, Input a, Input b)
{
	return column->content == HOLDS_FLOATS ? float_rank(a.real) < float_rank(b.real)
										   : a.integer < b.integer;
}

static inline void
widen_bounds(const IndexedColumn *column, ColumnTally *tally, Input least, Input greatest)
{
	if (tally->count == 0 || is_below(column, least, tally->least))
		tally->least = least;
	if (tally->count == 0 || is_below(column, tally->greatest, greatest))
		tally->greatest = greatest;
}

static inline void
add_word(const IndexedColumn *column, ColumnTally *tally, Input word)
{
	Allocator allocator = chunk_allocator(tally->totals);

	widen_bounds(column, tally, word, word);
	if (column->kind != NULL)
		check_status(column->kind->add(tally->totals, &word, &allocator));
}

void
tally_add(const SlotLayout *layout, RowTally *tally, const NullableDatum *row)
{
	tally->nrows++;
	for (int i = 0; i < layout->ncolumns; i++)
	{
		const IndexedColumn *column = &layout->columns[i];
		ColumnTally *tallied = &tally->columns[i];

		if (row[i].isnull)
			continue;
		if (column->content == HOLDS_DECIMALS)
			decimals_add(tallied->totals, row[i].value, tallied->count == 0,
						 column->kind == &decimal_stats_kind);
		else if (column->content != HOLDS_LABELS)
			add_word(column, tallied, word_of(column, row[i].value));
		tallied->count++;
	}
}

void
tally_merge(const SlotLayout *layout, RowTally *tally, const RowTally *other)
{
	tally->nrows += other->nrows;
	for (int i = 0; i < layout->ncolumns; i++)
	{
		const IndexedColumn *column = &layout->columns[i];
		const ColumnTally *added = &other->columns[i];
		ColumnTally *tallied = &tally->columns[i];
		Allocator allocator = chunk_allocator(tallied->totals);

		if (added->count == 0)
			continue;
		widen_bounds(column, tallied, added->least, added->greatest);
		if (column->content == HOLDS_DECIMALS)
			decimals_merge(tallied->totals, added->totals, tallied->count == 0);
		else if (column->kind != NULL)
			check_status(state_merge(column->kind, tallied->totals, added->totals, &allocator));
		tallied->count += added->count;
	}
}

void
tally_write_totals(const IndexedColumn *column, const ColumnTally *tally, bool with_tag,
				   Writer *writer)
{
	if (column->kind == NULL || tally->count == 0)
		return;
	if (column->content == HOLDS_DECIMALS)
		decimals_write(tally->totals, tally->count, writer);
	else if (with_tag)
		state_encode(column->kind, tally->totals, writer);
	else
		state_encode_untagged(column->kind, tally->totals, writer);
}

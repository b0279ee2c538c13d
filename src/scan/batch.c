/*
 * batch.c
 *		Selections and columns.
 */
#include "postgres.h"

#include "utils/lsyscache.h"

#include "scan/batch.h"

ColumnType
column_type(Oid type)
{
	ColumnType result = {.oid = getBaseType(type)};

	get_typlenbyval(result.oid, &result.length, &result.by_value);
	return result;
}

void
select_span(Selection *selection, int first, int end)
{
	static uint16 all_rows[BATCH_ROWS];
	static int nlisted;

	Assert(first <= end && end <= BATCH_ROWS);
	for (; nlisted < end; nlisted++)
		all_rows[nlisted] = (uint16) nlisted;
	selection->count = end - first;
	memcpy(selection->rows, all_rows + first, selection->count * sizeof(uint16));
}

void
select_before(Selection *selection, int end)
{
	while (selection->count > 0 && selection->rows[selection->count - 1] >= end)
		selection->count--;
}

Column *
column_create(void)
{
	return palloc0(sizeof(Column));
}

const Column *
null_column(void)
{
	static Column nulls;

	if (unlikely(!nulls.has_nulls))
		memset(nulls.isnull, true, sizeof(nulls.isnull));
	nulls.has_nulls = true;
	return &nulls;
}

void
column_gather(Column *result, const Column *other, const uint16 *rows, int count)
{
	for (int i = 0; i < count; i++)
		result->values[i] = other->values[rows[i]];
	if (!other->has_nulls)
	{
		column_clear_nulls(result);
		return;
	}
	for (int i = 0; i < count; i++)
		result->isnull[i] = other->isnull[rows[i]];
	result->has_nulls = true;
}

void
column_convert(Column *column, ColumnType type, int nrows)
{
	if (type.by_value && type.length < (int) sizeof(Datum))
		for (int row = 0; row < nrows; row++)
			column->values[row] = to_column_value(column->values[row], type);
}

Batch
batch_create(int ncolumns)
{
	Batch batch = {0, ncolumns, palloc((ncolumns + 1) * sizeof(Column *))};

	for (int number = 0; number <= ncolumns; number++)
		batch.columns[number] = null_column();
	return batch;
}

void
select_true(Selection *selection, const Column *column)
{
	int count = selection->count;
	int kept = 0;

	for (int i = 0; i < count; i++)
	{
		uint16 row = selection->rows[i];

		selection->rows[kept] = row;
		kept += column_is_true(column, row);
	}
	selection->count = kept;
}

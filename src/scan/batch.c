/*
 * batch.c
 *		Selections and columns.
 */
#include "postgres.h"

#include "scan/batch.h"

void
select_all(Selection *selection, int nrows)
{
	static uint16 all_rows[BATCH_ROWS];
	static int nlisted;

	Assert(nrows <= BATCH_ROWS);
	for (; nlisted < nrows; nlisted++)
		all_rows[nlisted] = (uint16) nlisted;
	memcpy(selection->rows, all_rows, nrows * sizeof(uint16));
	selection->count = nrows;
}

Column *
column_create(void)
{
	Column *column = palloc(sizeof(Column));

	column->has_nulls = true;
	column_clear_nulls(column);
	return column;
}

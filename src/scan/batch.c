/*
 * batch.c
 *		Selections and columns.
 */
#include "postgres.h"

#include "nodes/nodeFuncs.h"

#include "scan/batch.h"

#define MAX_PARTS 200

static bool
count_parts(Node *node, int *count)
{
	return node != NULL &&
		   (++*count > MAX_PARTS || expression_tree_walker(node, count_parts, count));
}

bool
has_too_many_parts(Expr *expr)
{
	return count_parts((Node *) expr, &(int){0});
}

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
	return palloc0(sizeof(Column));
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

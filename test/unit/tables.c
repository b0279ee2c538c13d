/* Rows of many columns, and the ways in which they can reach a matrix state. */
#include "tables.h"

Table
table_create(int count, int width)
{
	return (Table){count, width, arena_zeroed(sizeof(double) * count * width)};
}

Table
table_random(int count, int width, bool with_specials)
{
	Table table = table_create(count, width);

	for (int column = 0; column < width; column++)
	{
		double *values = column_random(count, with_specials);

		for (int row = 0; row < count; row++)
			table_row(table, row)[column] = values[row];
	}
	return table;
}

Table
table_slice(Table table, int first, int end)
{
	return (Table){end - first, table.width, table_row(table, first)};
}

void
table_add(State *state, Table table, const Allocator *allocator)
{
	for (int row = 0; row < table.count; row++)
		assert_int_equal(
			matrix_kind.add(state,
							&(Input){.pointer = &(MatrixRow){table.width, table_row(table, row)}},
							allocator),
			STATUS_SUCCESS);
}

State *
table_state(Table table)
{
	State *state = arena_zeroed(matrix_kind.size);

	table_add(state, table, &arena);
	return state;
}

/* Rows of many columns, and the ways in which they can reach a matrix state. */
#ifndef TABLES_H
#define TABLES_H

#include "common/core/states.h"

#include "core/kind/matrix.h"

typedef struct Table
{
	int count;
	int width;
	double *cells; /* row by row */
} Table;

static inline double *
table_row(Table table, int row)
{
	return table.cells + (ptrdiff_t) row * table.width;
}

/* All zeros */
extern Table table_create(int count, int width);

/* Each column is of a random family, as in rows_random(). */
extern Table table_random(int count, int width, bool with_specials);

/* A view of the rows from first up to, but without, end */
extern Table table_slice(Table table, int first, int end);

extern void table_add(State *state, Table table, const Allocator *allocator);
extern State *table_state(Table table);

#endif

/* Seeded rows of hard data. */
#ifndef ROWS_H
#define ROWS_H

#include "common/core/unit.h"

#include "core/kind/state.h"

/* A kind that takes integers or pointers finds them here too, as the bits of an Input. */
typedef struct Rows
{
	int count;
	double *columns[MAX_INPUTS];
} Rows;

/* All zeros.  Like the others, they last to the end of the test. */
extern Rows rows_create(int count);

/* Each column is of a random family; with_specials may sprinkle NaN, infinities and zeros. */
extern Rows rows_random(bool with_specials);
extern double *column_random(int count, bool with_specials);

/* A view of the rows from first up to, but without, end */
extern Rows rows_slice(Rows rows, int first, int end);

extern void rows_shuffle(Rows rows);

#endif

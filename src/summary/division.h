/*
 * division.h
 *		Divides the rows of a range into groups, and makes their strips.
 */
#ifndef TREDUCE_DIVISION_H
#define TREDUCE_DIVISION_H

#include "summary/tally.h"

typedef struct Division Division;

/* It lives in the current context, and gives up once its strips cannot fit so many bytes. */
extern Division *division_create(const SlotLayout *layout, Size room);

/* The row has a value for each column and witness, none toasted.  False once it has given up. */
extern bool division_add(Division *division, const NullableDatum *row);

/* Adds all the rows that it has taken to a tally. */
extern void division_merge(const Division *division, RowTally *whole);

/*
 * Returns all the strips, one after the other, and gives the slot their places and the number of
 * groups.  If they take more than the room, which may have shrunk, it leaves the slot alone.
 */
extern char *division_finish(Division *division, Size room, Slot *slot);

#endif

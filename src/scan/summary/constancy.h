/*
 * constancy.h
 *		Tells from a range's summary whether its rows are all alike to some expressions.
 */
#ifndef TREDUCE_CONSTANCY_H
#define TREDUCE_CONSTANCY_H

#include "scan/summary/indexed.h"

typedef struct Constancy Constancy;

/* NULL if no summary could tell.  The expressions may read other tables too. */
extern Constancy *constancy_create(const IndexedTable *table, List *exprs);

/*
 * If so, they give for each of its rows what they give for a row with the least value of each
 * column.  The slot has at least one row.
 */
extern bool rows_are_alike(Constancy *constancy, const Slot *slot);

#endif

/*
 * constancy.h
 *		Tells from a summary whether its rows are all alike to some expressions.
 */
#ifndef TREDUCE_CONSTANCY_H
#define TREDUCE_CONSTANCY_H

#include "scan/summary/indexed.h"

typedef struct Constancy Constancy;

/* NULL if no summary could tell.  The expressions may read other tables too. */
extern Constancy *constancy_create(const IndexedTable *table, List *exprs);

/* The positions in the index of the columns that it looks at */
extern const Bitmapset *constancy_columns(const Constancy *constancy);

/*
 * If so, they give for each of the group's rows what they give for a row with the cell_value() of
 * each column.  The group has at least one row.
 */
extern bool rows_are_alike(Constancy *constancy, const RangeGroups *groups, uint32 group);

#endif

/*
 * spill.h
 *		Sets rows aside on disk, so that those with one hash come back together.
 *
 * Its user makes one pass over some other source, and then one over each part of the spill.  Any
 * pass may write parts of its own.  Two spills that are divided alike have matching parts.
 */
#ifndef TREDUCE_SPILL_H
#define TREDUCE_SPILL_H

#include "scan/source/source.h"

typedef struct Spill Spill;

/* It keeps the wanted ones of so many columns, and lives in a memory context of its own. */
extern Spill *spill_create(int ncolumns, const ColumnType *types, const Bitmapset *wanted);
extern void spill_free(Spill *spill);

/* Readies this pass for writing, into about so many parts. */
extern void spill_divide(Spill *spill, double nparts);
extern bool spill_is_divided(const Spill *spill);

extern void spill_write(Spill *spill, const Batch *batch, int row, uint32 hash);

/* Ends a pass, and returns a source for the next part, which may be empty; NULL if none is left. */
extern Source *spill_next_part(Spill *spill);

/* Of the part that is being read */
extern int64 spill_count_rows(const Spill *spill);

extern int64 spill_kilobytes(const Spill *spill);

#endif

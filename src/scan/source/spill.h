/*
 * spill.h
 *		Sets rows aside on disk, so that those of one group come back together.
 */
#ifndef TREDUCE_SPILL_H
#define TREDUCE_SPILL_H

#include "scan/expr/program.h"

typedef struct Spill Spill;

/* It lives in a context of its own. */
extern Spill *spill_create(Program *program);
extern void spill_free(Spill *spill);

/* Writes the keys and arguments of a row.  Rows with the same hash go to the same part. */
extern void spill_write(Spill *spill, int row, uint32 hash);

/* Ends a pass, and opens a part for the next; false if none is left. */
extern bool spill_next_part(Spill *spill);

/* Selects some more rows of the open part, as program_next() would; false if it has no more. */
extern bool spill_read(Spill *spill);

extern int64 spill_kilobytes(const Spill *spill);

#endif

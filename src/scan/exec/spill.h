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

/* Writes the keys and arguments of these rows.  Each goes to the part that its hash says. */
extern void spill_write(Spill *spill, const uint16 *rows, const uint32 *hashes, int count);

/*
 * Once all is written: selects some more rows of the current part, as program_next()
 * would.  False if it has no more, and then the next call goes to the next part.
 */
extern bool spill_read(Spill *spill);
extern bool spill_is_read(const Spill *spill);

extern int64 spill_kilobytes(const Spill *spill);

#endif

/*
 * pace.h
 *		Decides at run time what to do with more groups than were expected.
 */
#ifndef TREDUCE_PACE_H
#define TREDUCE_PACE_H

#include "scan/exec/groups.h"

typedef enum Pace
{
	PACE_WATCH, /* it is too early to tell */
	PACE_PASS,	/* keys do not repeat, so groups are passed on while they are still in the cache */
	PACE_HOLD	/* they do, so groups are held as long as there is memory */
} Pace;

/* All zero bytes are its start. */
typedef struct Pacer
{
	Pace pace;
	int64 nrows; /* that have gone into the table since it was last empty */

	/* While passing */
	Bitmapset *seen; /* a sample of the hashes that have been flushed */
	int nsampled;
	int nrepeated;
} Pacer;

/* Whether to flush now, though the table is not full */
extern bool pacer_wants_flush(Pacer *pacer, const GroupTable *table);

/* To be called before each flush.  Returns whether further rows are better set aside. */
extern bool pacer_note_flush(Pacer *pacer, const GroupTable *table);

extern void pacer_restart(Pacer *pacer);

#endif

/*
 * clocks.h
 *		When the clocks of a time zone change.
 */
#ifndef TREDUCE_CLOCKS_H
#define TREDUCE_CLOCKS_H

#include "datatype/timestamp.h"
#include "pgtime.h"

/* About 2,000 years on either side of 2000, where no arithmetic or conversion overflows */
#define ORDINARY_TIMES (700000 * USECS_PER_DAY)

static inline bool
is_ordinary_time(Timestamp moment)
{
	return moment >= -ORDINARY_TIMES && moment < ORDINARY_TIMES;
}

typedef struct Clocks
{
	int32 offset;	   /* the seconds that local time is ahead of UTC */
	TimestampTz until; /* the next change; the moment itself if that cannot be found */
} Clocks;

extern Clocks clocks_at(const pg_tz *zone, TimestampTz moment);

#endif

/*
 * buckets.h
 *		The expressions that read only the day, the hour or some such span of a time.
 */
#ifndef TREDUCE_BUCKETS_H
#define TREDUCE_BUCKETS_H

#include "datatype/timestamp.h"
#include "nodes/primnodes.h"
#include "pgtime.h"

/*
 * The expression has one value for all the moments whose local times lie in one unit, and which
 * have the same offset from UTC.  It fails for no ordinary moment; see clocks.h.
 */
typedef struct Bucket
{
	Expr *moment;	  /* a date or a timestamp */
	int64 unit;		  /* in microseconds, and no longer than a century */
	Timestamp origin; /* where some unit starts */
	bool is_rounded;  /* the very end of a unit may count as the next */
	pg_tz *zone;	  /* NULL if the moment is taken as it is stored */
	Const *zone_name; /* if the expression names the zone */
} Bucket;

extern bool recognize_bucket(const Expr *expr, Bucket *bucket);

#define UNIX_EPOCH ((UNIX_EPOCH_JDATE - POSTGRES_EPOCH_JDATE) * USECS_PER_DAY)

/* How much that is, at most.  A quotient of the seconds since 1970 has 15 digits or more. */
static inline int64
margin_before(const Bucket *bucket, Timestamp end)
{
	return bucket->is_rounded ? 2 + llabs(end - UNIX_EPOCH) / INT64CONST(100000000000000) : 0;
}

#endif

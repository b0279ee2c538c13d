/*
 * calendar.h
 *		Finds the timestamps that an expression cannot tell apart.
 */
#ifndef TREDUCE_CALENDAR_H
#define TREDUCE_CALENDAR_H

#include "datatype/timestamp.h"
#include "nodes/primnodes.h"

#include "scan/short_value.h"

typedef struct Calendar Calendar;

/*
 * NULL unless the expression, which has one column, uses no more of that than its
 * buckets; see buckets.h.
 */
extern Calendar *calendar_for(const Expr *expr);

/* In microseconds: the expression changes no more often than this. */
extern int64 calendar_unit(const Calendar *calendar);

/*
 * The longest divisor of a span such that the expression is expected to change only at its
 * multiples, counted from 2000-01-01 00:00 UTC
 */
extern int64 calendar_common_span(const Calendar *calendar, int64 span);

/*
 * The expression has the same value for timestamps with the same key.  False if a
 * timestamp gets no key: on a day when the clocks change, or in a remote year.
 */
extern bool calendar_key(Calendar *calendar, Timestamp moment, ShortKey *key);

/* The last of the timestamps from this ordinary one on that surely give the same value */
extern Timestamp calendar_stretch_end(const Calendar *calendar, Timestamp moment);

/* Likewise the first of those up to it, or some later one */
extern Timestamp calendar_stretch_start(const Calendar *calendar, Timestamp moment);

#endif

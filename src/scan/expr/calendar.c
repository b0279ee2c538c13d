/*
 * calendar.c
 *		Finds the timestamps that an expression cannot tell apart.
 *
 * Where the clocks go back past midnight, a day's timestamps are not consecutive.
 * So we assume nothing about order.  A bucket depends only on the local time, cut to
 * some unit, and on the offset from UTC.  Those two make the key.
 */
#include "postgres.h"

#include "catalog/pg_type_d.h"
#include "nodes/nodeFuncs.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/timestamp.h"

#include "scan/expr/buckets.h"
#include "scan/expr/calendar.h"
#include "scan/expr/clocks.h"

#define CACHED_DAYS 2048
#define CLOCKS_CHANGE PG_INT32_MAX

/* A day in UTC, and the seconds that local time is ahead all through it */
typedef struct Day
{
	int32 number; /* counted from the start of the ordinary times, which is day 1 */
	int32 offset;
} Day;

struct Calendar
{
	Bucket bucket; /* one that refines all those in the expression */
	int64 shift;   /* makes every ordinary time positive, and the origin a multiple of the unit */
	Day *days;	   /* a cache, by number */

	/* The latest key, and some timestamps that have it too.  Rows mostly come in order of time. */
	ShortKey latest;
	Timestamp from;
	Timestamp until;
};

static int64
common_divisor(int64 a, int64 b)
{
	return b == 0 ? a : common_divisor(b, a % b);
}

/* Returns false if no unit would serve both. */
static bool
refine(Bucket *all, const Bucket *next)
{
	if (all->unit == 0)
		*all = *next;
	all->unit =
		common_divisor(common_divisor(all->unit, next->unit), llabs(all->origin - next->origin));
	all->is_rounded |= next->is_rounded;
	return all->zone == next->zone && equal(all->zone_name, next->zone_name);
}

static bool
uses_more(Node *node, Bucket *all)
{
	Bucket bucket;

	if (node == NULL)
		return false;
	if (recognize_bucket((Expr *) node, &bucket) && IsA(bucket.moment, Var) &&
		getBaseType(exprType((Node *) bucket.moment)) != DATEOID)
		return !refine(all, &bucket);
	return IsA(node, Var) || expression_tree_walker(node, uses_more, all);
}

Calendar *
calendar_for(const Expr *expr)
{
	Bucket bucket = {0};
	Calendar *calendar;

	if (uses_more((Node *) expr, &bucket) || bucket.unit == 0 ||
		bucket.unit <= margin_before(&bucket, ORDINARY_TIMES))
		return NULL;
	calendar = palloc0(sizeof(Calendar));
	calendar->bucket = bucket;
	calendar->shift = (3 * ORDINARY_TIMES / bucket.unit + 1) * bucket.unit - bucket.origin;
	if (bucket.zone != NULL)
		calendar->days = palloc0(CACHED_DAYS * sizeof(Day));
	return calendar;
}

int64
calendar_unit(const Calendar *calendar)
{
	return calendar->bucket.unit;
}

/* Even UTC can be made to mean something else, so for a name we ask as the query does. */
static int32
offset_at(const Bucket *bucket, TimestampTz moment)
{
	Datum local;

	if (bucket->zone_name == NULL)
		return clocks_at(bucket->zone, moment).offset;
	local = DirectFunctionCall2(timestamptz_zone, bucket->zone_name->constvalue,
								TimestampTzGetDatum(moment));
	return (int32) ((DatumGetTimestamp(local) - moment) / USECS_PER_SEC);
}

/* The clocks of the year to come stand for those of any other. */
int64
calendar_common_span(const Calendar *calendar, int64 span)
{
	const Bucket *bucket = &calendar->bucket;

	span = common_divisor(common_divisor(span, bucket->unit), llabs(bucket->origin));
	for (int day = 0; bucket->zone != NULL && day < DAYS_PER_YEAR; day += DAYS_PER_MONTH)
		span = common_divisor(span,
							  abs(offset_at(bucket, GetCurrentTimestamp() + day * USECS_PER_DAY)) *
								  USECS_PER_SEC);
	return span;
}

/* The end of a span of time from start, or else the moment in it at which the clocks change */
static TimestampTz
steady_until(const Bucket *bucket, TimestampTz start, TimestampTz end)
{
	end = Min(end, clocks_at(bucket->zone, start).until);
	return end > start && offset_at(bucket, end - 1) == offset_at(bucket, start) ? end : start;
}

static pg_noinline int32
offset_of_day(const Bucket *bucket, TimestampTz start)
{
	TimestampTz end = start + USECS_PER_DAY;

	return steady_until(bucket, start, end) == end ? offset_at(bucket, start) : CLOCKS_CHANGE;
}

/* Where the moment's unit would start, if the clocks had not changed in it */
static Timestamp
start_of_unit(const Calendar *calendar, Timestamp moment)
{
	const Bucket *bucket = &calendar->bucket;
	int64 offset = bucket->zone != NULL ? offset_at(bucket, moment) * USECS_PER_SEC : 0;

	Assert(is_ordinary_time(moment));
	return moment - (moment + calendar->shift + offset) % bucket->unit;
}

Timestamp
calendar_stretch_end(const Calendar *calendar, Timestamp moment)
{
	const Bucket *bucket = &calendar->bucket;
	Timestamp end = start_of_unit(calendar, moment) + bucket->unit;

	end -= margin_before(bucket, end);
	if (bucket->zone != NULL)
		end = steady_until(bucket, moment, end);
	return Max(end - 1, moment);
}

Timestamp
calendar_stretch_start(const Calendar *calendar, Timestamp moment)
{
	Timestamp start = start_of_unit(calendar, moment);

	return is_ordinary_time(start) && calendar_stretch_end(calendar, start) >= moment ? start
																					  : moment;
}

bool
calendar_key(Calendar *calendar, Timestamp moment, ShortKey *key)
{
	const Bucket *bucket = &calendar->bucket;
	Timestamp from = -ORDINARY_TIMES;
	Timestamp until = ORDINARY_TIMES;
	int32 offset = 0;
	uint64 local;
	Timestamp start;

	*key = calendar->latest;
	if ((uint64) moment - (uint64) calendar->from < (uint64) (calendar->until - calendar->from))
		return true;
	if (!is_ordinary_time(moment))
		return false;
	if (bucket->zone != NULL)
	{
		int32 number = (int32) ((uint64) (moment + ORDINARY_TIMES) / USECS_PER_DAY) + 1;
		Day *day = &calendar->days[(uint32) number % CACHED_DAYS];

		/* The offset is known only for this day in UTC. */
		from = (number - 1) * USECS_PER_DAY - ORDINARY_TIMES;
		until = from + USECS_PER_DAY;
		if (unlikely(day->number != number))
			*day = (Day){number, offset_of_day(bucket, from)};
		if (day->offset == CLOCKS_CHANGE)
			return false;
		offset = day->offset;
	}

	local = moment + calendar->shift + offset * USECS_PER_SEC;
	*key = (ShortKey){local / bucket->unit, (uint32) offset};
	start = moment - (int64) (local % bucket->unit);
	until = Min(until, start + bucket->unit - margin_before(bucket, start + bucket->unit));
	if (moment >= until)
		return false;
	calendar->latest = *key;
	calendar->from = Max(from, start);
	calendar->until = until;
	return true;
}

/*
 * calendar.c
 *		Finds the timestamps that an expression cannot tell apart.
 *
 * Where the clocks go back past midnight, a day's timestamps are not consecutive.
 * So we assume nothing about order.  The functions here depend only on the local
 * time, cut to some unit, and on the offset from UTC.  Those two make the key.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "nodes/nodeFuncs.h"
#include "pgtime.h"
#include "utils/builtins.h"
#include "utils/datetime.h"
#include "utils/fmgroids.h"
#include "utils/formatting.h"
#include "utils/timestamp.h"

#include "scan/expr/calendar.h"
#include "session/zones.h"

/* Keys are made for about 2,000 years on either side of 2000, where no arithmetic overflows. */
#define DAY_LIMIT 700000

#define CACHED_DAYS 2048
#define CLOCKS_CHANGE PG_INT32_MAX

/* A day in UTC, and the seconds that local time is ahead all through it */
typedef struct Day
{
	int32 number; /* counted from -DAY_LIMIT, which is day 1 */
	int32 offset;
} Day;

struct Calendar
{
	int64 unit;		  /* in microseconds */
	pg_tz *zone;	  /* NULL for a timestamp without time zone */
	Const *zone_name; /* if the expression names the zone */
	Day *days;		  /* a cache, by number */

	/* The latest key, and some timestamps that have it too.  Rows mostly come in order of time. */
	ShortKey latest;
	Timestamp from;
	Timestamp until;
};

static const char *
constant_text(const Node *node)
{
	const Const *constant = (const Const *) node;

	return IsA(node, Const) && constant->consttype == TEXTOID && !constant->constisnull
			   ? TextDatumGetCString(constant->constvalue)
			   : NULL;
}

/* The unit that decides a field for date_trunc() or extract(), or 0 */
static int64
unit_of_field(const char *field)
{
	char *name = field != NULL ? asc_tolower(field, strlen(field)) : NULL;
	int unit;

	if (name == NULL ||
		(DecodeUnits(0, name, &unit) != UNITS && DecodeSpecial(0, name, &unit) != UNITS))
		return 0;
	switch (unit)
	{
		case DTK_DAY:
		case DTK_DOW:
		case DTK_DOY:
		case DTK_ISODOW:
		case DTK_WEEK:
		case DTK_MONTH:
		case DTK_QUARTER:
		case DTK_YEAR:
		case DTK_ISOYEAR:
		case DTK_DECADE:
		case DTK_CENTURY:
		case DTK_MILLENNIUM:
			return USECS_PER_DAY;
		case DTK_HOUR:
			return USECS_PER_HOUR;
		case DTK_MINUTE:
			return USECS_PER_MINUTE;
		default:
			return 0;
	}
}

/* Every pattern of to_char() for a time of day, or for a zone, has one of these in it. */
static int64
unit_of_format(const char *format)
{
	static const char *const of_time[] = {"hh", "mi", "ss",	 "ms", "us", "ff",
										  "am", "pm", ".m.", "tz", "of"};
	char *lowered;

	if (format == NULL)
		return 0;
	lowered = asc_tolower(format, strlen(format));
	for (size_t i = 0; i < lengthof(of_time); i++)
		if (strstr(lowered, of_time[i]) != NULL)
			return 0;
	return USECS_PER_DAY;
}

/* The unit that decides a call's result, or 0; and which argument is the timestamp */
static int64
unit_of_call(const FuncExpr *call, Node **moment)
{
	switch (call->funcid)
	{
		case F_DATE_TIMESTAMP:
		case F_DATE_TIMESTAMPTZ:
			*moment = linitial(call->args);
			return USECS_PER_DAY;
		case F_TO_CHAR_TIMESTAMP_TEXT:
		case F_TO_CHAR_TIMESTAMPTZ_TEXT:
			*moment = linitial(call->args);
			return unit_of_format(constant_text(lsecond(call->args)));
		case F_DATE_TRUNC_TEXT_TIMESTAMP:
		case F_DATE_TRUNC_TEXT_TIMESTAMPTZ:
		case F_DATE_TRUNC_TEXT_TIMESTAMPTZ_TEXT:
		case F_DATE_PART_TEXT_TIMESTAMP:
		case F_DATE_PART_TEXT_TIMESTAMPTZ:
		case F_EXTRACT_TEXT_TIMESTAMP:
		case F_EXTRACT_TEXT_TIMESTAMPTZ:
			*moment = lsecond(call->args);
			return unit_of_field(constant_text(linitial(call->args)));
		default:
			return 0;
	}
}

/* An abbreviation such as CET or HST may have another history than the zone of that name. */
static pg_tz *
zone_named(const char *name)
{
	return is_unambiguous_zone(name) ? pg_tzset(name) : NULL;
}

/* Takes in a call that reads only the calendar of the column; false for any other. */
static bool
admit_call(Calendar *calendar, const FuncExpr *call)
{
	Node *moment = NULL;
	int64 unit = unit_of_call(call, &moment);
	Node *zone_name =
		call->funcid == F_DATE_TRUNC_TEXT_TIMESTAMPTZ_TEXT ? lthird(call->args) : NULL;
	pg_tz *zone = NULL;

	if (unit == 0)
		return false;
	if (zone_name == NULL && IsA(moment, FuncExpr) &&
		((FuncExpr *) moment)->funcid == F_TIMEZONE_TEXT_TIMESTAMPTZ)
	{
		zone_name = linitial(((FuncExpr *) moment)->args);
		moment = lsecond(((FuncExpr *) moment)->args);
	}
	if (!IsA(moment, Var) || (zone_name != NULL && constant_text(zone_name) == NULL))
		return false;

	if (exprType(moment) == TIMESTAMPTZOID)
		zone = zone_name != NULL ? zone_named(constant_text(zone_name)) : session_timezone;
	if ((zone == NULL && exprType(moment) != TIMESTAMPOID) ||
		(calendar->unit != 0 && !equal(zone_name, calendar->zone_name)))
		return false;
	calendar->unit = calendar->unit != 0 ? Min(calendar->unit, unit) : unit;
	calendar->zone = zone;
	calendar->zone_name = (Const *) zone_name;
	return true;
}

static bool
uses_more(Node *node, Calendar *calendar)
{
	if (node == NULL || (IsA(node, FuncExpr) && admit_call(calendar, (FuncExpr *) node)))
		return false;
	return IsA(node, Var) || expression_tree_walker(node, uses_more, calendar);
}

Calendar *
calendar_for(const Expr *expr)
{
	Calendar found = {0};

	if (uses_more((Node *) expr, &found))
		return NULL;
	if (found.zone != NULL)
		found.days = palloc0(CACHED_DAYS * sizeof(Day));
	return memcpy(palloc(sizeof(Calendar)), &found, sizeof(Calendar));
}

/* timestamptz_to_time_t() alone would round a moment before 2000 up. */
static pg_time_t
second_of(TimestampTz moment)
{
	return timestamptz_to_time_t(moment) - (moment % USECS_PER_SEC < 0);
}

/* Even UTC can be made to mean something else, so for a name we ask as the query does. */
static int32
offset_at(const Calendar *calendar, TimestampTz moment)
{
	pg_time_t seconds = second_of(moment);
	Datum local;

	if (calendar->zone_name == NULL)
		return (int32) pg_localtime(&seconds, calendar->zone)->tm_gmtoff;
	local = DirectFunctionCall2(timestamptz_zone, calendar->zone_name->constvalue,
								TimestampTzGetDatum(moment));
	return (int32) ((DatumGetTimestamp(local) - moment) / USECS_PER_SEC);
}

/* The end of a span of time from start, or else the moment in it at which the clocks change */
static TimestampTz
steady_until(const Calendar *calendar, TimestampTz start, TimestampTz end)
{
	pg_time_t seconds = second_of(start);
	pg_time_t change;
	long offsets[2];
	int is_summer[2];
	int found = pg_next_dst_boundary(&seconds, &offsets[0], &is_summer[0], &change, &offsets[1],
									 &is_summer[1], calendar->zone);

	if (found > 0 && change < seconds + 2 * SECS_PER_DAY)
		end = Min(end, time_t_to_timestamptz(change));
	return found < 0 || end <= start || offset_at(calendar, end - 1) != offset_at(calendar, start)
			   ? start
			   : end;
}

static pg_noinline int32
offset_of_day(const Calendar *calendar, TimestampTz start)
{
	TimestampTz end = start + USECS_PER_DAY;

	return steady_until(calendar, start, end) == end ? offset_at(calendar, start) : CLOCKS_CHANGE;
}

Timestamp
calendar_stretch_end(const Calendar *calendar, Timestamp moment)
{
	const int64 limit = DAY_LIMIT * USECS_PER_DAY;
	int64 offset;
	Timestamp end;

	if (moment < -limit || moment >= limit)
		return moment;
	offset = calendar->zone != NULL ? offset_at(calendar, moment) * USECS_PER_SEC : 0;
	end = moment - (moment + 2 * limit + offset) % calendar->unit + calendar->unit;
	if (calendar->zone != NULL)
		end = steady_until(calendar, moment, end);
	return Max(end - 1, moment);
}

bool
calendar_key(Calendar *calendar, Timestamp moment, ShortKey *key)
{
	const int64 limit = DAY_LIMIT * USECS_PER_DAY;
	int32 offset = 0;
	uint64 local;
	Timestamp start;
	Timestamp midnight;

	*key = calendar->latest;
	if ((uint64) moment - (uint64) calendar->from < (uint64) (calendar->until - calendar->from))
		return true;
	if (moment < -limit || moment >= limit)
		return false;
	if (calendar->zone != NULL)
	{
		int32 number = (int32) ((uint64) (moment + limit) / USECS_PER_DAY) + 1;
		Day *day = &calendar->days[(uint32) number % CACHED_DAYS];

		if (unlikely(day->number != number))
			*day = (Day){number, offset_of_day(calendar, (number - 1) * USECS_PER_DAY - limit)};
		if (day->offset == CLOCKS_CHANGE)
			return false;
		offset = day->offset;
	}

	/* Whole days are added to make it positive.  Constant divisors spare us a slow division. */
	local = moment + 2 * limit + offset * USECS_PER_SEC;
	key->first = calendar->unit == USECS_PER_DAY	? local / USECS_PER_DAY
				 : calendar->unit == USECS_PER_HOUR ? local / USECS_PER_HOUR
													: local / USECS_PER_MINUTE;
	key->second = (uint32) offset;

	/* The offset is known only for this day in UTC. */
	start = moment - (int64) (local - key->first * calendar->unit);
	midnight = moment - (int64) ((uint64) (moment + limit) % USECS_PER_DAY);
	calendar->latest = *key;
	calendar->from = Max(start, midnight);
	calendar->until = Min(start + calendar->unit, midnight + USECS_PER_DAY);
	return true;
}

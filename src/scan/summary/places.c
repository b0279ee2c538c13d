/*
 * places.c
 *		One line on which the values of comparable types all have their places.
 */
#include "postgres.h"

#include "pgtime.h"
#include "utils/date.h"
#include "utils/timestamp.h"

#include "scan/representation.h"
#include "scan/summary/places.h"
#include "summary/slot.h"

/* Past every date, counted in microseconds */
#define ENDLESS ((Int128) 1 << 100)

/* No zone is more than a week from UTC, so no change of clocks further off than this matters. */
#define ZONE_REACH (16 * SECS_PER_DAY)

/* About 2,000 years on either side of 2000, where no conversion overflows */
#define ORDINARY_TIMES (700000 * USECS_PER_DAY)

Int128
place_of(Datum value, Oid type)
{
	double real = DatumGetFloat8(value);
	int64 integer = DatumGetInt64(value);

	if (representation_of(type) == AS_FLOAT)
		return isnan(real) ? ENDLESS : float_rank(real == 0 ? 0 : real);
	if (type == DATEOID)
		return DATE_NOT_FINITE(integer) ? (integer > 0 ? ENDLESS : -ENDLESS)
										: (Int128) integer * USECS_PER_DAY;
	if ((type == TIMESTAMPOID || type == TIMESTAMPTZOID) && TIMESTAMP_NOT_FINITE(integer))
		return integer > 0 ? ENDLESS : -ENDLESS;
	return integer;
}

/* The least and the greatest offset from UTC that the session's zone has around a moment */
static bool
find_offsets(TimestampTz moment, Span *offsets)
{
	pg_time_t at = timestamptz_to_time_t(moment) - ZONE_REACH;
	pg_time_t end = at + 2 * ZONE_REACH;
	int found;

	*offsets = (Span){ENDLESS, -ENDLESS};
	do
	{
		long before;
		long after;
		int is_summer[2];
		pg_time_t from = at;

		found = pg_next_dst_boundary(&from, &before, &is_summer[0], &at, &after, &is_summer[1],
									 session_timezone);
		if (found < 0)
			return false;
		offsets->from = Min(offsets->from, (Int128) before * USECS_PER_SEC);
		offsets->to = Max(offsets->to, (Int128) before * USECS_PER_SEC);
	} while (found > 0 && at < end);
	return true;
}

/*
 * To be compared with a timestamptz, a local time is taken to UTC.  Near a change of
 * clocks that does not even keep the order, so we leave open what it could decide.
 */
Span
span_of(Datum scalar, Oid scalar_type, Oid column_type)
{
	Int128 place = place_of(scalar, scalar_type);
	Span offsets;

	if ((scalar_type == TIMESTAMPTZOID) == (column_type == TIMESTAMPTZOID) || place == ENDLESS ||
		place == -ENDLESS)
		return (Span){place, place};
	if (place < -ORDINARY_TIMES || place > ORDINARY_TIMES ||
		!find_offsets((TimestampTz) place, &offsets))
		return (Span){-ENDLESS, ENDLESS};
	return scalar_type == TIMESTAMPTZOID ? (Span){place + offsets.from, place + offsets.to}
										 : (Span){place - offsets.to, place - offsets.from};
}

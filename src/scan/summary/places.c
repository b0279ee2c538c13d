/*
 * places.c
 *		One line on which the values of comparable types all have their places.
 */
#include "postgres.h"

#include "utils/timestamp.h"

#include "scan/expr/clocks.h"
#include "scan/summary/places.h"

/* No zone is more than a week from UTC, so no change of clocks further off than this matters. */
#define ZONE_REACH (16 * USECS_PER_DAY)

/* The least and the greatest offset from UTC that the session's zone has around a moment */
static bool
find_offsets(TimestampTz moment, Span *offsets)
{
	TimestampTz at = moment - ZONE_REACH;

	*offsets = (Span){ENDLESS, -ENDLESS};
	while (at < moment + ZONE_REACH)
	{
		Clocks clocks = clocks_at(session_timezone, at);

		if (clocks.until <= at)
			return false;
		offsets->from = Min(offsets->from, clocks.offset * USECS_PER_SEC);
		offsets->to = Max(offsets->to, clocks.offset * USECS_PER_SEC);
		at = clocks.until;
	}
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

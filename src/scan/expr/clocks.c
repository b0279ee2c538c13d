/*
 * clocks.c
 *		When the clocks of a time zone change.
 */
#include "postgres.h"

#include "utils/timestamp.h"

#include "scan/expr/clocks.h"

Clocks
clocks_at(const pg_tz *zone, TimestampTz moment)
{
	/* timestamptz_to_time_t() alone would round a moment before 2000 up. */
	pg_time_t second = timestamptz_to_time_t(moment) - (moment % USECS_PER_SEC < 0);
	pg_time_t change;
	long offsets[2];
	int is_summer[2];
	int found = pg_next_dst_boundary(&second, &offsets[0], &is_summer[0], &change, &offsets[1],
									 &is_summer[1], zone);
	Clocks clocks = {(int32) pg_localtime(&second, zone)->tm_gmtoff, 2 * ORDINARY_TIMES};

	if (found < 0)
		clocks.until = moment;
	else if (found > 0 && change < timestamptz_to_time_t(clocks.until))
		clocks.until = time_t_to_timestamptz(change);
	return clocks;
}

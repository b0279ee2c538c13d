/*
 * zones.c
 *		Which names of time zones mean the same in every session.
 */
#include "postgres.h"

#include "utils/builtins.h"
#include "utils/timestamp.h"

#include "session/zones.h"

/* From PostgreSQL 18, a session whose own zone is "UTC+3" takes "UTC" to be short for that. */
static bool
has_no_offset(const char *name)
{
	return DatumGetTimestamp(DirectFunctionCall2(timestamptz_zone, CStringGetTextDatum(name),
												 TimestampTzGetDatum(0))) == 0;
}

bool
is_unambiguous_zone(const char *name)
{
	if (pg_strcasecmp(name, "UTC") == 0 || pg_strcasecmp(name, "GMT") == 0)
		return has_no_offset(name);
	return strchr(name, '/') != NULL;
}

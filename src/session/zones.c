/*
 * zones.c
 *		What the names of time zones mean.
 */
#include "postgres.h"

#include "access/transam.h"
#include "catalog/pg_type_d.h"
#include "nodes/nodeFuncs.h"
#include "parser/scansup.h"
#include "utils/builtins.h"
#include "utils/datetime.h"
#include "utils/fmgroids.h"
#include "utils/lsyscache.h"
#include "utils/timestamp.h"

#include "compat.h"
#include "session/zones.h"

pg_tz *
zone_named(const char *name)
{
	int type = DYNTZ;
	int offset;
	pg_tz *zone;

	if (strlen(name) > TZ_STRLEN_MAX)
		return NULL;
	DECODE_ABBREVIATION(downcase_truncate_identifier(name, (int) strlen(name), false), &type,
						&offset, &zone);
	if (type == TZ || type == DTZ)
		return pg_tzset_offset(-offset);
	return type == UNKNOWN_FIELD ? pg_tzset(name) : NULL;
}

/* From PostgreSQL 18, a session whose own zone is "UTC+3" takes "UTC" to be short for that. */
static bool
has_no_offset(const char *name)
{
	return DatumGetTimestamp(DirectFunctionCall2(timestamptz_zone, CStringGetTextDatum(name),
												 TimestampTzGetDatum(0))) == 0;
}

static bool
is_unambiguous_zone(const char *name)
{
	if (pg_strcasecmp(name, "UTC") == 0 || pg_strcasecmp(name, "GMT") == 0)
		return has_no_offset(name);
	return strchr(name, '/') != NULL;
}

/* NULL if the call has no argument that names a time zone */
static const Node *
zone_argument(const FuncExpr *call)
{
	if (call->funcid == F_DATE_TRUNC_TEXT_TIMESTAMPTZ_TEXT)
		return lthird(call->args);
	if (call->funcid < FirstNormalObjectId &&
		strcmp(get_func_name(call->funcid), "timezone") == 0 &&
		exprType(linitial(call->args)) == TEXTOID)
		return linitial(call->args);
	return NULL;
}

bool
names_no_ambiguous_zone(const FuncExpr *call)
{
	const Const *zone = (const Const *) zone_argument(call);

	return zone == NULL || (IsA(zone, Const) && !zone->constisnull &&
							is_unambiguous_zone(TextDatumGetCString(zone->constvalue)));
}

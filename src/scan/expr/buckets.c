/*
 * buckets.c
 *		The expressions that read only the day, the hour or some such span of a time.
 */
#include "postgres.h"

#include <math.h>

#include "access/transam.h"
#include "catalog/dependency.h"
#include "catalog/pg_proc.h"
#include "catalog/pg_type.h"
#include "commands/extension.h"
#include "nodes/nodeFuncs.h"
#include "utils/builtins.h"
#include "utils/datetime.h"
#include "utils/fmgroids.h"
#include "utils/formatting.h"
#include "utils/lsyscache.h"
#include "utils/timestamp.h"

#include "scan/expr/buckets.h"
#include "scan/expr/clocks.h"
#include "scan/expr/functions.h"
#include "session/zones.h"

#define LONGEST_UNIT (36525 * USECS_PER_DAY)

/* TimescaleDB counts from Monday, 3 January 2000. */
#define TIME_BUCKET_ORIGIN (2 * USECS_PER_DAY)

static const Const *
as_constant(const Node *node)
{
	return IsA(node, Const) && !((const Const *) node)->constisnull ? (const Const *) node : NULL;
}

static const char *
constant_text(const Node *node)
{
	return as_constant(node) != NULL && exprType(node) == TEXTOID
			   ? TextDatumGetCString(as_constant(node)->constvalue)
			   : NULL;
}

/* The DTK_ number of a field's name, or -1.  extract() knows more names than date_trunc() does. */
static int
field_named(const Node *node, bool truncates)
{
	const char *text = constant_text(node);
	char *name = text != NULL ? asc_tolower(text, strlen(text)) : NULL;
	int field;

	if (name == NULL)
		return -1;
	if (strcmp(name, "epoch") == 0)
		return DTK_EPOCH;
	if (DecodeUnits(0, name, &field) == UNITS)
		return field;
	return !truncates && DecodeSpecial(0, name, &field) == UNITS ? field : -1;
}

/* The unit that decides a field, or 0.  Some can be extracted, but not truncated to. */
static int64
unit_of_field(const Node *name, bool truncates)
{
	switch (field_named(name, truncates))
	{
		case DTK_DOW:
		case DTK_DOY:
		case DTK_ISODOW:
		case DTK_ISOYEAR:
			return truncates ? 0 : USECS_PER_DAY;
		case DTK_DAY:
		case DTK_WEEK:
		case DTK_MONTH:
		case DTK_QUARTER:
		case DTK_YEAR:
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

/* Moves past the first of some words that the text starts with; false if there is none. */
static bool
skip_word(const char **text, const char *const *words)
{
	for (; *words != NULL; words++)
		if (strncmp(*text, *words, strlen(*words)) == 0)
		{
			*text += strlen(*words);
			return true;
		}
	return false;
}

/* Whether a format of to_char() has only patterns for the date, quoted text and punctuation */
static bool
formats_only_date(const char *format)
{
	static const char *const prefixes[] = {"FM", "fm", "TM", "tm", NULL};
	static const char *const suffixes[] = {"TH", "th", NULL};
	static const char *const patterns[] = {
		"MONTH", "Month", "month", "MON",  "Mon", "mon", "MM", "mm", "DAY", "Day", "day", "DY",
		"Dy",	 "dy",	  "IYYY",  "iyyy", "IW",  "iw",	 "ID", "id", "CC",	"cc",  "RM",  "rm",
		"Y",	 "y",	  "D",	   "d",	   "W",	  "w",	 "Q",  "q",	 "J",	"j",   NULL};

	while (*format != '\0')
	{
		if (*format == '"')
		{
			format += 1 + strcspn(format + 1, "\"\\");
			if (*format++ != '"')
				return false;
		}
		else if (strchr(" -/.,:_0123456789", *format) != NULL)
			format++;
		else
		{
			skip_word(&format, prefixes);
			if (!skip_word(&format, patterns))
				return false;
			skip_word(&format, suffixes);
		}
	}
	return true;
}

/* NULL unless it is a constant, whose changes of clocks we know */
static pg_tz *
constant_zone(const Node *name)
{
	return constant_text(name) != NULL ? zone_named(constant_text(name)) : NULL;
}

/* Finds the zone in which a unit of the calendar is counted. */
static bool
in_local_time(Bucket *bucket, int64 unit, Expr *moment, Node *zone_name)
{
	List *arguments;

	if (zone_name == NULL &&
		batch_function_of(moment, &arguments).function == F_TIMEZONE_TEXT_TIMESTAMPTZ)
	{
		zone_name = linitial(arguments);
		moment = lsecond(arguments);
	}
	*bucket = (Bucket){.moment = moment, .unit = unit, .zone_name = (Const *) zone_name};
	if (unit == 0 || getBaseType(exprType((Node *) moment)) != TIMESTAMPTZOID)
		return unit != 0;
	bucket->zone = zone_name != NULL ? constant_zone(zone_name) : session_timezone;
	return bucket->zone != NULL;
}

/* For date_bin() and time_bucket() */
static bool
in_strides(Bucket *bucket, const Node *stride, Expr *moment, Timestamp origin)
{
	const Interval *span =
		as_constant(stride) != NULL ? DatumGetIntervalP(as_constant(stride)->constvalue) : NULL;

	if (span == NULL || span->month != 0 || span->day < 0 || span->time < 0 ||
		span->day > LONGEST_UNIT / USECS_PER_DAY || span->time > LONGEST_UNIT)
		return false;
	*bucket = (Bucket){
		.moment = moment, .unit = span->day * USECS_PER_DAY + span->time, .origin = origin};
	return bucket->unit > 0 && bucket->unit <= LONGEST_UNIT && is_ordinary_time(origin);
}

static bool
is_time_bucket(Oid function, const List *arguments)
{
	Oid type = function >= FirstNormalObjectId ? get_func_rettype(function) : InvalidOid;
	Oid extension;

	if ((type != TIMESTAMPOID && type != TIMESTAMPTZOID) || list_length(arguments) < 2 ||
		exprType(linitial(arguments)) != INTERVALOID || exprType(lsecond(arguments)) != type ||
		strcmp(get_func_name(function), "time_bucket") != 0)
		return false;
	extension = getExtensionOfObject(ProcedureRelationId, function);
	return OidIsValid(extension) && extension == get_extension_oid("timescaledb", true);
}

static bool
is_null_constant(const Node *node)
{
	return IsA(node, Const) && ((const Const *) node)->constisnull;
}

/*
 * After the width and the moment comes an origin, or else a zone, an origin and an offset.  In a
 * zone, TimescaleDB steps back by widths where the clocks do, which may split a shorter unit.
 */
static bool
in_time_buckets(Bucket *bucket, const List *arguments)
{
	const Const *width = as_constant(linitial(arguments));
	const Interval *span = width != NULL ? DatumGetIntervalP(width->constvalue) : NULL;
	Expr *moment = lsecond(arguments);
	const Const *origin = list_length(arguments) == 3 ? as_constant(lthird(arguments)) : NULL;
	bool is_months = span != NULL && span->month > 0 && span->month <= 100 * MONTHS_PER_YEAR &&
					 span->day == 0 && span->time == 0;

	if (list_length(arguments) == 5)
		return is_null_constant(lfourth(arguments)) && is_null_constant(llast(arguments)) &&
			   (is_months || (in_strides(bucket, linitial(arguments), moment, 0) &&
							  bucket->unit % USECS_PER_DAY == 0)) &&
			   in_local_time(bucket, USECS_PER_DAY, moment, lthird(arguments));
	if (list_length(arguments) == 3)
		return origin != NULL && origin->consttype == exprType((Node *) moment) &&
			   in_strides(bucket, linitial(arguments), moment,
						  DatumGetTimestamp(origin->constvalue));
	*bucket = (Bucket){.moment = moment, .unit = USECS_PER_DAY};
	return list_length(arguments) == 2 &&
		   (is_months || in_strides(bucket, linitial(arguments), moment, TIME_BUCKET_ORIGIN));
}

/* For the argument of floor(extract(epoch FROM moment) / seconds) */
static bool
in_seconds_since_epoch(Bucket *bucket, const Expr *quotient)
{
	List *operands;
	List *arguments;
	Oid division = batch_function_of(quotient, &operands).function;
	Oid extraction;
	Datum divisor;
	double seconds;

	if ((division != F_NUMERIC_DIV && division != F_FLOAT8DIV) ||
		as_constant(lsecond(operands)) == NULL)
		return false;
	extraction = batch_function_of(linitial(operands), &arguments).function;
	if ((extraction != F_EXTRACT_TEXT_TIMESTAMP && extraction != F_EXTRACT_TEXT_TIMESTAMPTZ &&
		 extraction != F_DATE_PART_TEXT_TIMESTAMP && extraction != F_DATE_PART_TEXT_TIMESTAMPTZ) ||
		field_named(linitial(arguments), false) != DTK_EPOCH)
		return false;

	divisor = as_constant(lsecond(operands))->constvalue;
	if (division == F_NUMERIC_DIV &&
		!DatumGetBool(DirectFunctionCall2(
			numeric_eq, divisor, DirectFunctionCall2(numeric_trunc, divisor, Int32GetDatum(0)))))
		return false;
	seconds = DatumGetFloat8(division == F_NUMERIC_DIV
								 ? DirectFunctionCall1(numeric_float8_no_overflow, divisor)
								 : divisor);
	if (!(seconds >= 1 && seconds * USECS_PER_SEC <= LONGEST_UNIT && seconds == floor(seconds)))
		return false;
	*bucket = (Bucket){.moment = lsecond(arguments),
					   .unit = (int64) seconds * USECS_PER_SEC,
					   .origin = UNIX_EPOCH,
					   .is_rounded = true};
	return true;
}

static bool
recognize_call(const Expr *expr, Bucket *bucket)
{
	List *arguments = IsA(expr, FuncExpr) ? ((const FuncExpr *) expr)->args : NIL;
	Oid function = arguments != NIL ? ((const FuncExpr *) expr)->funcid : InvalidOid;

	switch (function)
	{
		case F_DATE_TIMESTAMP:
		case F_DATE_TIMESTAMPTZ:
			return in_local_time(bucket, USECS_PER_DAY, linitial(arguments), NULL);
		case F_TO_CHAR_TIMESTAMP_TEXT:
		case F_TO_CHAR_TIMESTAMPTZ_TEXT:
			return constant_text(lsecond(arguments)) != NULL &&
				   formats_only_date(constant_text(lsecond(arguments))) &&
				   in_local_time(bucket, USECS_PER_DAY, linitial(arguments), NULL);
		case F_DATE_TRUNC_TEXT_TIMESTAMP:
		case F_DATE_TRUNC_TEXT_TIMESTAMPTZ:
		case F_DATE_TRUNC_TEXT_TIMESTAMPTZ_TEXT:
			return in_local_time(bucket, unit_of_field(linitial(arguments), true),
								 lsecond(arguments),
								 list_length(arguments) > 2 ? lthird(arguments) : NULL);
		case F_DATE_PART_TEXT_TIMESTAMP:
		case F_DATE_PART_TEXT_TIMESTAMPTZ:
		case F_EXTRACT_TEXT_TIMESTAMP:
		case F_EXTRACT_TEXT_TIMESTAMPTZ:
			return in_local_time(bucket, unit_of_field(linitial(arguments), false),
								 lsecond(arguments), NULL);
		case F_EXTRACT_TEXT_DATE:
			return unit_of_field(linitial(arguments), false) == USECS_PER_DAY &&
				   in_local_time(bucket, USECS_PER_DAY, lsecond(arguments), NULL);
		case F_DATE_BIN_INTERVAL_TIMESTAMP_TIMESTAMP:
		case F_DATE_BIN_INTERVAL_TIMESTAMPTZ_TIMESTAMPTZ:
			return as_constant(lthird(arguments)) != NULL &&
				   in_strides(bucket, linitial(arguments), lsecond(arguments),
							  DatumGetTimestamp(as_constant(lthird(arguments))->constvalue));
		case F_FLOOR_NUMERIC:
		case F_FLOOR_FLOAT8:
			return in_seconds_since_epoch(bucket, linitial(arguments));
		default:
			return is_time_bucket(function, arguments) && in_time_buckets(bucket, arguments);
	}
}

/* Looks through what leaves a time's bits as they are: a domain, and AT TIME ZONE 'UTC'. */
static Expr *
stored_moment(Expr *moment)
{
	List *arguments;
	Oid function = batch_function_of(moment, &arguments).function;
	pg_tz *zone;
	long offset;

	if (IsA(moment, RelabelType) && getBaseType(exprType((Node *) ((RelabelType *) moment)->arg)) ==
										getBaseType(exprType((Node *) moment)))
		return stored_moment(((RelabelType *) moment)->arg);
	if ((function == F_TIMEZONE_TEXT_TIMESTAMP || function == F_TIMEZONE_TEXT_TIMESTAMPTZ) &&
		(zone = constant_zone(linitial(arguments))) != NULL &&
		pg_get_timezone_offset(zone, &offset) && offset == 0)
		return stored_moment(lsecond(arguments));
	return moment;
}

bool
recognize_bucket(const Expr *expr, Bucket *bucket)
{
	if (!recognize_call(expr, bucket))
		return false;
	bucket->moment = stored_moment(bucket->moment);
	return true;
}

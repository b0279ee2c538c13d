/*
 * parameter.c
 *		Reads parameters, and says what is allowed when they are wrong.
 */
#include "postgres.h"

#include "lib/stringinfo.h"
#include "parser/scansup.h"
#include "utils/builtins.h"
#include "utils/float.h"

#include "aggregate/parameter.h"
#include "compat.h"
#include "core/kind/extremes.h"
#include "core/kind/norm.h"

#define ALLOWED_P "Allowed values are 1 to 100, and Infinity."

/* In the order of NanPolicy */
static const Keyword nan_policy = {"nan_policy",
								   (const char *const[]){"largest", "omit", "propagate", NULL}};

static _Noreturn void
reject(const char *argument, const char *value, const char *allowed)
{
	ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
			value == NULL ? errmsg("%s must not be null", argument)
						  : errmsg("invalid value for %s: \"%s\"", argument, value),
			errhint("%s", allowed));
}

static _Noreturn void
reject_difference(const char *argument, const char *allowed)
{
	ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
			errmsg("%s must be the same in all rows", argument), errhint("%s", allowed));
}

static char *
allowed_names(const Keyword *keyword)
{
	StringInfoData list;

	initStringInfo(&list);
	appendStringInfoString(&list, "Allowed values are");
	for (const char *const *name = keyword->names; *name != NULL; name++)
		appendStringInfo(&list, " '%s'%c", *name, name[1] != NULL ? ',' : '.');
	return list.data;
}

static int
keyword_find(const Keyword *keyword, NullableDatum word)
{
	const text *string;
	const char *start;
	size_t length;

	if (word.isnull)
		return -1;
	string = DatumGetTextPP(word.value);
	start = VARDATA_ANY(string);
	length = VARSIZE_ANY_EXHDR(string);
	for (; length > 0 && scanner_isspace(*start); length--)
		start++;
	while (length > 0 && scanner_isspace(start[length - 1]))
		length--;

	for (int i = 0; keyword->names[i] != NULL; i++)
		if (strlen(keyword->names[i]) == length &&
			pg_strncasecmp(keyword->names[i], start, length) == 0)
			return i;
	return -1;
}

int
keyword_read(const Keyword *keyword, NullableDatum word)
{
	int position = keyword_find(keyword, word);

	if (position < 0)
		reject(keyword->argument, word.isnull ? NULL : TextDatumGetCString(word.value),
			   allowed_names(keyword));
	return position;
}

void
keyword_differs(const Keyword *keyword)
{
	reject_difference(keyword->argument, allowed_names(keyword));
}

bool
parameter_is_valid(Parameter parameter, NullableDatum argument)
{
	Assert(parameter != PARAMETER_NONE);
	if (parameter == PARAMETER_NAN_POLICY)
		return keyword_find(&nan_policy, argument) >= 0;
	return !argument.isnull && norm_allows(DatumGetFloat8(argument.value));
}

double
parameter_read(Parameter parameter, NullableDatum argument)
{
	if (parameter == PARAMETER_NAN_POLICY)
		return NAN_LARGEST + keyword_read(&nan_policy, argument);
	if (!parameter_is_valid(parameter, argument))
		reject("p", argument.isnull ? NULL : float8out_internal(DatumGetFloat8(argument.value)),
			   ALLOWED_P);
	return DatumGetFloat8(argument.value);
}

void
parameter_differs(Parameter parameter)
{
	if (parameter == PARAMETER_NAN_POLICY)
		keyword_differs(&nan_policy);
	reject_difference("p", ALLOWED_P);
}

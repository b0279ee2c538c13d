/*
 * parameter.c
 *		Reads parameters, and says what is allowed when they are wrong.
 */
#include "postgres.h"

#include "lib/stringinfo.h"
#include "parser/scansup.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/float.h"

#include "aggregate/parameter.h"
#include "compat.h"
#include "core/kind/extremes.h"
#include "core/kind/norm.h"
#include "core/kind/series.h"

#define ALLOWED_P "Allowed values are 1 to 100, and Infinity."
#define ALLOWED_FRACTION "Allowed values are 0 to 1."

/* In the order of NanPolicy */
static const Keyword nan_policy = {"nan_policy",
								   (const char *const[]){"largest", "omit", "propagate", NULL}};

/* In the order of SeriesMethod */
static const Keyword method = {"method", (const char *const[]){"linear", "locf", NULL}};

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

/* NULL if the parameter is a number */
static const Keyword *
keyword_of(Parameter parameter)
{
	if (parameter == PARAMETER_METHOD)
		return &method;
	return parameter == PARAMETER_NAN_POLICY ? &nan_policy : NULL;
}

/* False if the argument is NULL, or has an element that is */
static bool
find_fractions(Parameter parameter, const NullableDatum *argument, Fractions *fractions)
{
	ArrayType *array;

	StaticAssertStmt(FLOAT8PASSBYVAL, "a Datum must hold the bits of a float8");
	*fractions = (Fractions){.count = 1, .values = (const double *) &argument->value};
	if (argument->isnull || parameter == PARAMETER_FRACTION)
		return !argument->isnull;

	array = DatumGetArrayTypeP(argument->value);
	fractions->shape.rank = Max(ARR_NDIM(array), 1);
	for (int axis = 0; axis < ARR_NDIM(array); axis++)
		fractions->shape.lengths[axis] = ARR_DIMS(array)[axis];
	fractions->count = shape_size(&fractions->shape);
	fractions->values = (const double *) ARR_DATA_PTR(array);
	return !ARR_HASNULL(array) || !array_contains_nulls(array);
}

/* NULL if all are from 0 to 1 */
static const double *
first_out_of_range(const Fractions *fractions)
{
	for (int i = 0; i < fractions->count; i++)
		if (!is_fraction(fractions->values[i]))
			return &fractions->values[i];
	return NULL;
}

Fractions
fractions_read(Parameter parameter, const NullableDatum *argument)
{
	Fractions fractions;
	const double *wrong;

	if (!find_fractions(parameter, argument, &fractions))
		reject("p", NULL, ALLOWED_FRACTION);
	if (fractions.count > MAX_FRACTIONS)
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED), errmsg("p has too many elements"),
				errdetail("The limit is %d.", MAX_FRACTIONS));
	if ((wrong = first_out_of_range(&fractions)) != NULL)
		reject("p", float8out_internal(*wrong), ALLOWED_FRACTION);
	return fractions;
}

bool
parameter_is_valid(Parameter parameter, NullableDatum argument)
{
	Fractions fractions;

	Assert(parameter != PARAMETER_NONE);
	if (keyword_of(parameter) != NULL)
		return keyword_find(keyword_of(parameter), argument) >= 0;
	if (parameter_has_fractions(parameter))
		return find_fractions(parameter, &argument, &fractions) &&
			   fractions.count <= MAX_FRACTIONS && first_out_of_range(&fractions) == NULL;
	return !argument.isnull && norm_allows(DatumGetFloat8(argument.value));
}

double
parameter_read(Parameter parameter, NullableDatum argument)
{
	if (parameter == PARAMETER_NAN_POLICY)
		return NAN_LARGEST + keyword_read(&nan_policy, argument);
	if (parameter == PARAMETER_METHOD)
		return METHOD_LINEAR + keyword_read(&method, argument);
	Assert(parameter == PARAMETER_P);
	if (!parameter_is_valid(parameter, argument))
		reject("p", argument.isnull ? NULL : float8out_internal(DatumGetFloat8(argument.value)),
			   ALLOWED_P);
	return DatumGetFloat8(argument.value);
}

void
parameter_differs(Parameter parameter)
{
	if (keyword_of(parameter) != NULL)
		keyword_differs(keyword_of(parameter));
	reject_difference("p", parameter == PARAMETER_P ? ALLOWED_P : ALLOWED_FRACTION);
}

/*
 * parameter.h
 *		Arguments that say what to compute, rather than what to compute it of.
 */
#ifndef TREDUCE_PARAMETER_H
#define TREDUCE_PARAMETER_H

#include "fmgr.h"

/* A choice among names, in which letter case and surrounding space do not matter */
typedef struct Keyword
{
	const char *argument;
	const char *const *names; /* up to a NULL */
} Keyword;

/* The position of a text datum among the names; error 22023 if it is NULL or none of them */
extern int keyword_read(const Keyword *keyword, NullableDatum word);
extern _Noreturn void keyword_differs(const Keyword *keyword);

/* The parameters of scalar aggregates, which the core takes as doubles */
typedef enum Parameter
{
	PARAMETER_NONE,
	PARAMETER_P,
	PARAMETER_NAN_POLICY
} Parameter;

/* Error 22023 where parameter_is_valid() is false */
extern double parameter_read(Parameter parameter, NullableDatum argument);
extern bool parameter_is_valid(Parameter parameter, NullableDatum argument);
extern _Noreturn void parameter_differs(Parameter parameter);

#endif

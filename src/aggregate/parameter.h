/*
 * parameter.h
 *		Arguments that say what to compute, rather than what to compute it of.
 */
#ifndef TREDUCE_PARAMETER_H
#define TREDUCE_PARAMETER_H

#include "fmgr.h"

#include "core/kind/percentile.h"

/* A choice among names, in which letter case and surrounding space do not matter */
typedef struct Keyword
{
	const char *argument;
	const char *const *names; /* up to a NULL */
} Keyword;

/* The position of a text datum among the names; error 22023 if it is NULL or none of them */
extern int keyword_read(const Keyword *keyword, NullableDatum word);
extern _Noreturn void keyword_differs(const Keyword *keyword);

/* The parameters of scalar aggregates */
typedef enum Parameter
{
	PARAMETER_NONE,
	PARAMETER_P, /* of a norm */
	PARAMETER_NAN_POLICY,
	PARAMETER_METHOD,
	PARAMETER_FRACTION, /* the p of a percentile */
	PARAMETER_FRACTIONS /* an array of those */
} Parameter;

/* The core takes these as Fractions, and the others as a double. */
static inline bool
parameter_has_fractions(Parameter parameter)
{
	return parameter == PARAMETER_FRACTION || parameter == PARAMETER_FRACTIONS;
}

/* Both raise an error where parameter_is_valid() is false.  Fractions point into the argument. */
extern double parameter_read(Parameter parameter, NullableDatum argument);
extern Fractions fractions_read(Parameter parameter, const NullableDatum *argument);

extern bool parameter_is_valid(Parameter parameter, NullableDatum argument);
extern _Noreturn void parameter_differs(Parameter parameter);

#endif

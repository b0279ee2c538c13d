/*
 * extremes.h
 *		The least and the greatest value, under a policy for NaN.
 */
#ifndef TREDUCE_EXTREMES_H
#define TREDUCE_EXTREMES_H

#include "core/kind/statistics.h"

/* The parameter of these kinds; NAN_LARGEST unless set */
typedef enum NanPolicy
{
	NAN_UNSET,
	NAN_LARGEST,
	NAN_OMIT,
	NAN_PROPAGATE
} NanPolicy;

/* The bounds mean nothing while every row is a NaN.  Floats are kept as keys that sort alike. */
typedef struct Extremes
{
	State state;
	int64_t nans;
	int64_t least;
	int64_t greatest;
	NanPolicy policy;
} Extremes;

/* For a kind that starts with an Extremes, and orders its values itself */
extern Status extremes_set_policy(State *state, double policy);

/* Whether the policy makes the greatest value, or else the least, a NaN */
extern bool extreme_is_nan(const Extremes *extremes, bool greatest);

#endif

/*
 * transition.h
 *		From the arguments of an aggregate to a row of a state.
 */
#ifndef TREDUCE_TRANSITION_H
#define TREDUCE_TRANSITION_H

#include "catalog/pg_type_d.h"

#include "aggregate/boxed.h"
#include "aggregate/parameter.h"

typedef struct Transition
{
	const StateKind *kind;
	Oid type;			 /* of the values, but for a bigint or a time beside a float8 */
	int nvalues;		 /* arguments that are values */
	Parameter parameter; /* the argument after them */
} Transition;

/* What a transition function does, or NULL if it is not one of our scalar ones */
extern const Transition *transition_of_function(Oid function);

#endif

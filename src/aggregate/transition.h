/*
 * transition.h
 *		From the arguments of an aggregate to a row of a state.
 */
#ifndef TREDUCE_TRANSITION_H
#define TREDUCE_TRANSITION_H

#include "catalog/pg_type_d.h"

#include "aggregate/boxed.h"
#include "aggregate/parameter.h"
#include "core/number/decimal.h"

typedef struct Transition
{
	const StateKind *kind;
	Oid type;			 /* of the values */
	int nvalues;		 /* arguments that are values */
	Parameter parameter; /* the argument after them */
} Transition;

/* Whether its values reach the core as Decimals */
static inline bool
takes_decimals(const Transition *transition)
{
	return transition->kind == &decimal_dot_kind || transition->kind == &decimal_product_kind;
}

/* What a transition function does, or NULL if it is not one of our scalar ones */
extern const Transition *transition_of_function(Oid function);

#endif

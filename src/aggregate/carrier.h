/*
 * carrier.h
 *		Aggregates whose state is the serialized partial, as a bytea.
 */
#ifndef TREDUCE_CARRIER_H
#define TREDUCE_CARRIER_H

#include "aggregate/boxed.h"

/* Runs a transition function, which keeps a state of this kind, on a serialized state. */
extern Datum carry_row(FunctionCallInfo fcinfo, PGFunction add, const StateKind *kind);

/* Defines treduce_<name>_carry() from treduce_<name>_add(). */
#define DEFINE_CARRY(name, kind)                                                                   \
	PG_FUNCTION_INFO_V1(treduce_##name##_carry);                                                   \
	Datum treduce_##name##_carry(PG_FUNCTION_ARGS)                                                 \
	{                                                                                              \
		return carry_row(fcinfo, treduce_##name##_add, (kind));                                    \
	}

/* Combines the two arguments, which are serialized states or NULL. */
extern Datum carry_combine(FunctionCallInfo fcinfo);

/* The transition function of an aggregate that keeps a Partial; InvalidOid for any other */
extern Oid exact_transition_function(Oid aggregate);

#endif

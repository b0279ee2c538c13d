/*
 * carrier.h
 *		Aggregates whose state is the partial itself, as a bytea.
 */
#ifndef TREDUCE_CARRIER_H
#define TREDUCE_CARRIER_H

#include "aggregate/boxed.h"

/* Runs a transition function, which keeps a state of this kind, on a partial. */
extern Datum carry_row(FunctionCallInfo fcinfo, PGFunction add, const StateKind *kind);

/* Combines the two arguments, which are partials or NULL. */
extern Datum carry_combine(FunctionCallInfo fcinfo);

#endif

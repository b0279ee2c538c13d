/*
 * by_function.h
 *		The aggregators that call an aggregate's own transition function.
 *
 * Those with a state of type internal keep it in the memory of the node's idle Agg.
 */
#ifndef TREDUCE_BY_FUNCTION_H
#define TREDUCE_BY_FUNCTION_H

#include "scan/aggregator/aggregator.h"

/* For a state of type internal, and one argument, which an array may follow */
extern const AggregatorMethods internal_methods;

/* For one argument and a strict function of two such values, which also combines partials */
extern const AggregatorMethods fold_methods;

/* The parts of internal_methods, for an aggregator that keeps such a state for some of its rows */
extern void begin_internal(Aggregator *aggregator, const Aggref *call, EState *estate,
						   AggState **idle_agg);
extern void add_to_internal(const Aggregator *aggregator, DatumState *state, Datum value);
extern NullableDatum serialize_internal(const Aggregator *aggregator, void *opaque);

/* Combines a partial into a state.  If there is none, the result is in the current context. */
extern DatumState internal_with_partial(const Aggregator *aggregator, DatumState state,
										Datum partial);

#endif

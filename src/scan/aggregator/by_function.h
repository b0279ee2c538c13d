/*
 * by_function.h
 *		The aggregators that call an aggregate's own transition function.
 *
 * Those with a state of type internal ask an Agg node where to keep it.  So the
 * block scan starts one, which has no aggregates and is never run.
 */
#ifndef TREDUCE_BY_FUNCTION_H
#define TREDUCE_BY_FUNCTION_H

#include "scan/aggregator/aggregator.h"

/* For one argument and a state of type internal */
extern const AggregatorMethods internal_methods;

/* For one argument and a strict function of two such values, which also combines partials */
extern const AggregatorMethods fold_methods;

/* Where the transition functions keep their states */
extern MemoryContext idle_agg_memory(AggState *idle_agg);

#endif

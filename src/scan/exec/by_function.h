/*
 * by_function.h
 *		The aggregator that calls an aggregate's own transition function.
 *
 * Those with a state of type internal ask an Agg node where to keep it.  So the
 * block scan starts one, the lender, which has no aggregates and is never run.
 */
#ifndef TREDUCE_BY_FUNCTION_H
#define TREDUCE_BY_FUNCTION_H

#include "scan/exec/aggregator.h"

/* Zeros stand for a NULL state. */
typedef struct FunctionState
{
	Datum value;
	bool exists;
} FunctionState;

extern const AggregatorMethods function_methods;

/* Where the transition functions keep their states */
extern MemoryContext lent_memory(AggState *lender);

#endif

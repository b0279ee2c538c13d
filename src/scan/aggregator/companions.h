/*
 * companions.h
 *		The built-in aggregates that the block scan can run.
 */
#ifndef TREDUCE_COMPANIONS_H
#define TREDUCE_COMPANIONS_H

#include "aggregate/description.h"
#include "scan/aggregator/aggregator.h"

/* Fills in aggregator, or returns false if the call is not one of them. */
extern bool describe_companion(const Aggref *call, AggregateDescription aggregate,
							   Aggregator *aggregator);

#endif

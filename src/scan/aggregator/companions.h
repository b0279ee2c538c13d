/*
 * companions.h
 *		The built-in aggregates that may stand beside ours in a block scan.
 */
#ifndef TREDUCE_COMPANIONS_H
#define TREDUCE_COMPANIONS_H

#include "aggregate/description.h"
#include "scan/aggregator/aggregator.h"

/* Fills in aggregator, or returns false if the call is not one of them. */
extern bool describe_companion(const Aggref *call, Accumulation accumulation,
							   Aggregator *aggregator);

#endif

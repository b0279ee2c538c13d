/*
 * calls.h
 *		Which aggregate calls the block scan can run, and with which aggregator.
 */
#ifndef TREDUCE_CALLS_H
#define TREDUCE_CALLS_H

#include "scan/aggregator/aggregator.h"

/* Fills in aggregator, or returns false if the block scan cannot run this call. */
extern bool describe_call(const Aggref *call, Aggregator *aggregator);

#endif

/*
 * aggregator.h
 *		The aggregates that the block scan can advance a batch at a time.
 */
#ifndef TREDUCE_AGGREGATOR_H
#define TREDUCE_AGGREGATOR_H

#include "aggregate/transition.h"

typedef struct Aggregator
{
	const Transition *transition; /* NULL for count() */
	double parameter;			  /* if the transition has one */
	int nvalues;				  /* the leading arguments, which are not parameters */
} Aggregator;

/* Fills in aggregator, or returns false if the block scan cannot run this call. */
extern bool aggregator_describe(const Aggref *call, Aggregator *aggregator);

#endif

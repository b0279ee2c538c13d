/*
 * finisher.h
 *		Turns an aggregator's state into the result of a call, with no partial in between.
 */
#ifndef TREDUCE_FINISHER_H
#define TREDUCE_FINISHER_H

#include "scan/aggregator/aggregator.h"

typedef struct Finisher Finisher;

/* Of a call that the node can run */
extern bool can_finish(const Aggref *call);

/* Checks the right to call the aggregate, as an Agg node would. */
extern Finisher *finisher_create(const Aggref *call);

/* The result may be in the current memory context, or in that of the state. */
extern NullableDatum finisher_run(Finisher *finisher, const Aggregator *aggregator, void *state);

#endif

/*
 * idle_agg.h
 *		An Agg node that has no aggregates and is never run.
 *
 * The functions that work on a state of type internal refuse to be called without an Agg node, and
 * ask that where to keep the state.
 */
#ifndef TREDUCE_IDLE_AGG_H
#define TREDUCE_IDLE_AGG_H

#include "nodes/execnodes.h"

/* The caller ends it with ExecEndNode(). */
extern AggState *start_idle_agg(EState *estate);

/* Where the functions keep their states */
extern MemoryContext idle_agg_memory(AggState *idle_agg);

/* Calls a support function with as many of these arguments as it takes. */
extern NullableDatum call_in_agg(AggState *idle_agg, FmgrInfo *function, Datum first, Datum second);

#endif

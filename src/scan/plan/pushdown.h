/*
 * pushdown.h
 *		Reviews an aggregation that postgres_fdw, on its own, would send whole to one server.
 */
#ifndef TREDUCE_PUSHDOWN_H
#define TREDUCE_PUSHDOWN_H

#include "scan/plan/aggregation.h"

/* If it has an aggregate of ours, leaves only paths that give what the rows would. */
extern void review_pushdown(const Aggregation *aggregation);

#endif

/*
 * pushdown.h
 *		Reviews what postgres_fdw, on its own, would send for a query with an exact aggregate.
 */
#ifndef TREDUCE_PUSHDOWN_H
#define TREDUCE_PUSHDOWN_H

#include "scan/plan/aggregation.h"

/* If it has an aggregate of ours, mends or withdraws the paths that would give other results. */
extern void review_pushdown(const Aggregation *aggregation);

#endif

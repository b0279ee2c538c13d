/*
 * finalize.h
 *		The paths that merge partials and finish the aggregates.
 */
#ifndef TREDUCE_FINALIZE_H
#define TREDUCE_FINALIZE_H

#include "scan/plan/aggregation.h"

extern void add_final_paths(const Aggregation *aggregation, Path *partials);

#endif

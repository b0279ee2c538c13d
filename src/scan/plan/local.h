/*
 * local.h
 *		All the paths for an aggregation of local rows, with summaries and without.
 */
#ifndef TREDUCE_LOCAL_H
#define TREDUCE_LOCAL_H

#include "scan/plan/aggregation.h"

extern const Refusal *add_local_paths(const Aggregation *aggregation);

/*
 * The path that would be the cheapest if the heaps had these coverages.  It fills in those that it
 * needs and that are NULL, and leaves the aggregation as it is.  The path cannot become a plan.
 */
extern Path *rehearse_local_paths(const Aggregation *aggregation, struct Coverage **coverages);

#endif

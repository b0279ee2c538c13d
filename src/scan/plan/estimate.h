/*
 * estimate.h
 *		How many partials a block scan will emit.
 */
#ifndef TREDUCE_ESTIMATE_H
#define TREDUCE_ESTIMATE_H

#include "nodes/pathnodes.h"

extern double estimate_partials(PlannerInfo *root, List *keys, double rows, Size group_size);

#endif

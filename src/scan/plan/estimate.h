/*
 * estimate.h
 *		How many groups a block scan will find.
 */
#ifndef TREDUCE_ESTIMATE_H
#define TREDUCE_ESTIMATE_H

#include "nodes/pathnodes.h"

extern double estimate_groups(PlannerInfo *root, List *keys, double rows);

#endif

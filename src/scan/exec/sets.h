/*
 * sets.h
 *		ExactGroupingSets: a plan node that only passes on the rows of its child.
 *
 * The child is core's Agg for grouping sets.  Core never has that combine partials,
 * so we must change it once it is made.  Only a node above it gets that chance.
 */
#ifndef TREDUCE_SETS_H
#define TREDUCE_SETS_H

#include "nodes/extensible.h"

#define GROUPING_SETS_NAME "ExactGroupingSets"

extern const CustomScanMethods grouping_sets_methods;

#endif

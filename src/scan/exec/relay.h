/*
 * relay.h
 *		Two plan nodes that only pass on the rows of their child.
 */
#ifndef TREDUCE_RELAY_H
#define TREDUCE_RELAY_H

#include "nodes/extensible.h"

/*
 * The child is core's Agg for grouping sets.  Core never has that combine partials,
 * so we must change it once it is made.  Only a node above it gets that chance.
 */
#define GROUPING_SETS_NAME "ExactGroupingSets"

extern const CustomScanMethods grouping_sets_methods;

/*
 * The child appends the partials of shards, which come under other names.  EXPLAIN
 * takes the names from this node, which has those of the user's aggregates.
 */
#define SHARDS_NAME "ExactShards"

extern const CustomScanMethods shards_methods;

#endif

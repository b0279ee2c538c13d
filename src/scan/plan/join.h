/*
 * join.h
 *		The paths that aggregate one table first, and then join its partials.
 */
#ifndef TREDUCE_JOIN_H
#define TREDUCE_JOIN_H

#include "scan/plan/aggregation.h"

extern const char *add_paths_below_joins(const Aggregation *aggregation);

#endif

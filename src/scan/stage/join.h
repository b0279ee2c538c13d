/*
 * join.h
 *		The stage that joins a dimension to its input.
 */
#ifndef TREDUCE_JOIN_H
#define TREDUCE_JOIN_H

#include "scan/stage/probe.h"

/*
 * Its columns are the input's, and then those of the dimension's plan.  The join is an inner, a
 * left, a semi or an anti one.  Two rows match only if they also meet the conditions.
 */
extern Source *join_stage(JoinParts parts, JoinType type, List *conditions);

#endif

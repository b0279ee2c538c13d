/*
 * folding.h
 *		What a shard's planner may evaluate before it has read any row.
 */
#ifndef TREDUCE_FOLDING_H
#define TREDUCE_FOLDING_H

#include "nodes/nodes.h"

/* Whether that could raise an error, which our executor would raise only if a row led to it */
extern bool may_fail_in_folding(Node *expr);

#endif

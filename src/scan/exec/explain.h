/*
 * explain.h
 *		What EXPLAIN shows of an ExactBlockAgg node.
 */
#ifndef TREDUCE_EXPLAIN_H
#define TREDUCE_EXPLAIN_H

#include "commands/explain.h"

extern void explain_block_scan(CustomScanState *node, List *ancestors, struct ExplainState *es);

#endif

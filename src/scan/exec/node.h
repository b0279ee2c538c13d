/*
 * node.h
 *		The executor state of an ExactBlockAgg node.
 */
#ifndef TREDUCE_NODE_H
#define TREDUCE_NODE_H

#include "scan/aggregator/aggregator.h"
#include "scan/exec/blueprint.h"
#include "scan/exec/grouping.h"
#include "scan/summary/ranges.h"

/* Where one of the node's columns comes from */
typedef struct NodeOutput
{
	const Aggregator *aggregator; /* or NULL */
	struct Finisher *finisher;	  /* if the call gives its result */
	int value;					  /* otherwise, as for group_value() */
} NodeOutput;

typedef struct BlockScanState
{
	CustomScanState base;
	Blueprint blueprint;
	Evaluation *evaluation;
	Source *scans; /* of the outer plan */
	RangeRequest request;
	Grouping *grouping;
	AggState *idle_agg; /* for core's transition functions, if any needs one */
	NodeOutput *outputs;

	const GroupTable *groups; /* of the current pass, or NULL */
	uint32 next_group;		  /* the first yet to be returned */

	/* See workers.h. */
	NodeCounts counts;
	NodeCounts *shared_counts;
	int nworkers;
} BlockScanState;

#endif

/*
 * node.h
 *		The executor state of an ExactBlockAgg node.
 */
#ifndef TREDUCE_NODE_H
#define TREDUCE_NODE_H

#include "scan/aggregator/aggregator.h"
#include "scan/exec/groups.h"
#include "scan/source/spill.h"

typedef struct RangeScan RangeScan;

typedef struct BlockScanState
{
	CustomScanState base;
	Program *program;
	GroupTable *groups;
	RangeScan *ranges;	 /* NULL if no leaf has a summary index */
	List *aggregators;	 /* one for each distinct state */
	AggState *lender;	 /* of a context for core's transition functions, if any needs one */
	Size failure_offset; /* among a group's states, of its first deferred error, or of zeros */
	List *outputs;		 /* for each column, its aggregator; NULL for the next key */

	uint32 next_group; /* the first yet to be returned */
	bool scanned;	   /* the pass over the table has ended */
	Spill *spill;	   /* NULL while no rows are set aside */

	/* For EXPLAIN ANALYZE */
	int64 nflushes;
	int64 disk_kilobytes;
} BlockScanState;

#endif

/*
 * node.h
 *		The executor state of an ExactBlockAgg node.
 */
#ifndef TREDUCE_NODE_H
#define TREDUCE_NODE_H

#include "scan/exec/aggregator.h"
#include "scan/exec/groups.h"
#include "scan/exec/pace.h"
#include "scan/exec/spill.h"

typedef struct BlockScanState
{
	CustomScanState base;
	Program *program;
	GroupTable *groups;
	List *aggregators; /* one for each distinct state */
	AggState *lender;  /* of a context for core's transition functions, if any needs one */
	List *outputs;	   /* for each column, its aggregator; NULL for the next key */

	int next_selected; /* the first of the program's selected rows yet to be aggregated */
	uint32 next_group; /* the first yet to be returned */
	Pacer pacer;
	bool scanned; /* the table has no rows left */
	Spill *spill; /* takes all its further rows, once a flush has not paid */

	/* For EXPLAIN ANALYZE */
	int64 nflushes;
	int64 disk_kilobytes;
} BlockScanState;

#endif

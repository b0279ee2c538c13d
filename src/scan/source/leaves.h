/*
 * leaves.h
 *		The scans under an ExactBlockAgg node, one after the other.
 */
#ifndef TREDUCE_LEAVES_H
#define TREDUCE_LEAVES_H

#include "nodes/execnodes.h"

/*
 * One of the plan nodes under ours.  We never run an Append, a node that only
 * projects, or a SeqScan of a heap; any other node is a leaf that we run for its rows.
 */
typedef struct Branch
{
	PlanState *plan;
	struct Branch *parent;
	List *children;
	int leaf;			/* its number, or -1 if it is none */
	SeqScanState *scan; /* the same as plan, if it is a leaf whose pages we read */

	/* In this scan */
	bool begun;
	struct Branch *current; /* the child that is being read */
} Branch;

typedef struct Leaves
{
	Branch *root;
	List *all;
	Branch *current; /* NULL between leaves */
} Leaves;

extern Leaves leaves_of(PlanState *child);

/* The current leaf, or else the next; NULL after the last, and then not to be asked again */
extern Branch *leaves_current(Leaves *leaves);
extern void leaves_finish_current(Leaves *leaves);
extern void leaves_rescan(Leaves *leaves);

/* For EXPLAIN ANALYZE: these bracket work on a leaf, for the nodes that are never run. */
extern void leaf_start_work(const Branch *leaf);
extern void leaf_stop_work(const Branch *leaf, int nreturned, int nremoved);

#endif

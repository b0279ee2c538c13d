/*
 * leaves.h
 *		The scans under an ExactBlockAgg node, one after the other.
 */
#ifndef TREDUCE_LEAVES_H
#define TREDUCE_LEAVES_H

#include "nodes/execnodes.h"

/* One table, or one partition.  Its target list has the node's input columns. */
typedef struct Leaf
{
	PlanState *top;		/* the scan, or a Result over it that has a one-time filter */
	SeqScanState *scan; /* NULL unless we may read its pages; then we run top for its rows */
} Leaf;

typedef struct Leaves
{
	PlanState *child;
	AppendState *append; /* the child, if the leaves are its subplans */
	Leaf *all;
	int count;
	Leaf *current; /* NULL between leaves */
	bool begun;
} Leaves;

/* inputs has the attribute number of each input column, in the table that the query names. */
extern Leaves leaves_of(PlanState *child, const List *inputs);

/* The current leaf, or else the next; NULL after the last, and then not to be asked again */
extern Leaf *leaves_current(Leaves *leaves);
extern void leaves_finish_current(Leaves *leaves);
extern void leaves_rescan(Leaves *leaves);

/* For EXPLAIN ANALYZE: these bracket work on the current leaf, for the nodes that are never run. */
extern void leaves_start_work(const Leaves *leaves);
extern void leaves_stop_work(const Leaves *leaves, int nreturned, int nremoved);

#endif

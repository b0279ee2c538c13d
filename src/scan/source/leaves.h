/*
 * leaves.h
 *		The scans in a plan under an ExactBlockAgg node, one after the other.
 */
#ifndef TREDUCE_LEAVES_H
#define TREDUCE_LEAVES_H

#include "nodes/execnodes.h"

#include "scan/source/source.h"

/*
 * One node of the plan.  We never run one that only appends or projects, or a scan whose pages
 * we take.  Any other node is a leaf that we run for its rows.
 */
typedef struct Branch
{
	PlanState *plan;
	struct Branch *parent;
	List *children;

	/* Of a leaf */
	ScanState *scan; /* the same as plan, if we take its pages */
	List *outputs; /* those of the whole plan, or NULL where not wanted, over the leaf's columns */
	Oid summary_index;

	/* In this scan */
	bool begun;
	int nvisited;			/* of the children */
	struct Branch *current; /* the child that is being read */
} Branch;

typedef struct Leaves
{
	Branch *root;
	List *all;
} Leaves;

/*
 * Whether a batch can compute an output of a scan, or of a plan above it, from the
 * leaf's columns
 */
extern bool is_computed_on_batch(Expr *output);

/* Whether a node of another extension's, by its name, returns all the rows of its children */
extern bool appends_children(const char *name);

extern Leaves leaves_of(PlanState *plan, const Bitmapset *wanted);

/* Turns an expression over the first columns of the plan into one over those of a leaf. */
extern Node *leaf_translate(const Branch *leaf, void *exprs);

/* NULL after the last, and then not to be asked again before a restart */
extern Branch *leaves_next(Leaves *leaves);
extern void leaves_restart(Leaves *leaves);

/* For EXPLAIN ANALYZE: these bracket work on a leaf, for the nodes that are never run. */
extern void leaf_start_work(const Branch *leaf);
extern void leaf_stop_work(const Branch *leaf, int nreturned);

#endif

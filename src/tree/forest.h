/*
 * forest.h
 *		The subtrees of a tree_reduce() that are complete so far.
 */
#ifndef TREDUCE_FOREST_H
#define TREDUCE_FOREST_H

#include "tree/running.h"

/* treduce.tree_state_limit, in kilobytes */
#define DEFAULT_TREE_STATE_LIMIT (256 * 1024)
extern int tree_state_limit;

/*
 * Complete subtrees, in the order of their arrival.  Only siblings are ever joined,
 * so two subtrees overlap if a position was repeated, and the next sort finds that.
 */
typedef struct Forest
{
	FoldOperator *op;
	MemoryContext memory;
	Subtree *subtrees;
	Size count;
	Size capacity;
	Size value_bytes; /* held by values that are passed by reference */

	/* A copy that answers faster, for a forest that is folded again and again */
	RunningFold *running;
	bool was_folded;
	bool outgrew_running;
} Forest;

extern Forest *forest_create(FoldOperator *op, MemoryContext memory);

/* Copies the subtree's value. */
extern void forest_add(Forest *forest, Subtree subtree);

/* Sorts the subtrees, and joins all that can be.  This changes no result. */
extern void forest_compact(Forest *forest);

/* The whole tree's value, in the current memory context.  More subtrees may follow. */
extern NullableDatum forest_fold(Forest *forest);

#endif

/*
 * forest.h
 *		The subtrees of a tree_reduce() that are complete so far.
 */
#ifndef TREDUCE_FOREST_H
#define TREDUCE_FOREST_H

#include "tree/operator.h"

/* treduce.tree_state_limit, in kilobytes */
#define DEFAULT_TREE_STATE_LIMIT (256 * 1024)
extern int tree_state_limit;

/* The fold of the 2^height positions from first on, all of which have been seen */
typedef struct Subtree
{
	uint64 first; /* a multiple of 2^height */
	Datum value;
	uint8 height;
	bool isnull; /* all its leaves were empty */
} Subtree;

/*
 * Subtrees in the order of their arrival.  Only two siblings are ever joined,
 * so a position that was seen twice stays covered twice, until sorting shows it.
 */
typedef struct Forest
{
	FoldOperator *op;
	MemoryContext memory;
	Subtree *subtrees;
	Size count;
	Size capacity;
	Size value_bytes; /* held by values that are passed by reference */
} Forest;

extern Forest *forest_create(FoldOperator *op, MemoryContext memory);

/* Copies the subtree's value. */
extern void forest_add(Forest *forest, Subtree subtree);

/* Sorts the subtrees, and joins all that can be.  This changes no result. */
extern void forest_compact(Forest *forest);

/* The whole tree's value, in the current memory context.  Leaves the forest as it is. */
extern NullableDatum forest_fold(const Forest *forest);

#endif

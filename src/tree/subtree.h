/*
 * subtree.h
 *		One node of the tree along which tree_reduce() folds.
 */
#ifndef TREDUCE_SUBTREE_H
#define TREDUCE_SUBTREE_H

#include "port/pg_bitutils.h"

/* Positions are below 2^63. */
#define MAX_HEIGHT 63

/* The fold of the 2^height positions from first on */
typedef struct Subtree
{
	uint64 first; /* a multiple of 2^height */
	Datum value;
	uint8 height;
	bool isnull; /* all its leaves were empty */
} Subtree;

static inline bool
subtree_covers(const Subtree *subtree, uint64 position)
{
	return (position ^ subtree->first) >> subtree->height == 0;
}

/* The height of the lowest node above two subtrees that do not overlap */
static inline int
meeting_height(const Subtree *a, const Subtree *b)
{
	Assert(!subtree_covers(a, b->first) && !subtree_covers(b, a->first));
	return pg_leftmost_one_pos64(a->first ^ b->first) + 1;
}

static inline _Noreturn void
report_repeated_position(uint64 position)
{
	ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
			errmsg("position %llu is repeated", (unsigned long long) position),
			errhint("Each row of a tree_reduce needs a position of its own."));
}

#endif

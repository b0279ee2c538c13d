/*
 * running.c
 *		Keeps the value of every branch of the tree, to fold only what has changed.
 *
 * Gaps keep subtrees from ever being complete, so a forest has to be folded
 * whole for each result.  Here a new row costs one call of the op for each
 * branch above it, in whatever order the rows come.
 */
#include "postgres.h"

#include "utils/memutils.h"

#include "tree/running.h"

/* A complete subtree, or else the lowest node above its two children */
typedef struct Branch
{
	Subtree subtree;
	struct Branch *children[2]; /* NULL if it is complete */
	bool stale;					/* its value lacks some rows */
} Branch;

struct RunningFold
{
	FoldOperator *op;
	MemoryContext memory;
	Branch *root;
};

RunningFold *
running_create(FoldOperator *op, MemoryContext parent)
{
	MemoryContext memory =
		AllocSetContextCreate(parent, "tree_reduce running fold", ALLOCSET_SMALL_SIZES);
	RunningFold *fold = MemoryContextAlloc(memory, sizeof(RunningFold));

	*fold = (RunningFold){op, memory, NULL};
	return fold;
}

void
running_free(RunningFold *fold)
{
	MemoryContextDelete(fold->memory);
}

Size
running_size(const RunningFold *fold)
{
	return MemoryContextMemAllocated(fold->memory, false);
}

static Branch *
make_branch(RunningFold *fold, Subtree subtree)
{
	Branch *branch = MemoryContextAllocZero(fold->memory, sizeof(Branch));

	branch->subtree = subtree;
	return branch;
}

static Branch **
child_toward(Branch *branch, uint64 position)
{
	Assert(branch->subtree.height > 0 && subtree_covers(&branch->subtree, position));
	return &branch->children[position >> (branch->subtree.height - 1) & 1];
}

void
running_add(RunningFold *fold, Subtree subtree)
{
	Branch **link = &fold->root;

	for (; *link != NULL && subtree_covers(&(*link)->subtree, subtree.first);
		 link = child_toward(*link, subtree.first))
	{
		if ((*link)->children[0] == NULL)
			report_repeated_position(subtree.first);
		(*link)->stale = true;
	}

	if (*link != NULL)
	{
		int height = meeting_height(&(*link)->subtree, &subtree);
		Branch *fork =
			make_branch(fold, (Subtree){subtree.first >> height << height, 0, height, true});

		fork->stale = true;
		*child_toward(fork, (*link)->subtree.first) = *link;
		*link = fork;
		link = child_toward(fork, subtree.first);
	}

	if (!subtree.isnull)
		subtree.value = fold_operator_copy(fold->op, subtree.value, fold->memory);
	*link = make_branch(fold, subtree);
}

static void
release_value(const RunningFold *fold, const Subtree *subtree)
{
	if (!fold->op->by_value && !subtree->isnull)
		pfree(DatumGetPointer(subtree->value));
}

static bool
fills_half(const Branch *branch, int side)
{
	const Branch *child = branch->children[side];

	return child->children[0] == NULL && child->subtree.height == branch->subtree.height - 1;
}

/* Recurses at most MAX_HEIGHT deep. */
static const Subtree *
refresh(RunningFold *fold, Branch *branch)
{
	Subtree *subtree = &branch->subtree;
	const Subtree *left;
	const Subtree *right;

	if (!branch->stale)
		return subtree;
	left = refresh(fold, branch->children[0]);
	right = refresh(fold, branch->children[1]);

	release_value(fold, subtree);
	subtree->isnull = left->isnull && right->isnull;
	if (!left->isnull && !right->isnull)
		subtree->value = fold_operator_apply(fold->op, left->value, right->value, fold->memory);
	else if (!subtree->isnull)
		subtree->value =
			fold_operator_copy(fold->op, left->isnull ? right->value : left->value, fold->memory);
	branch->stale = false;

	/* No row can join a complete subtree, so its parts are of no further use. */
	if (fills_half(branch, 0) && fills_half(branch, 1))
		for (int side = 0; side < 2; side++)
		{
			release_value(fold, &branch->children[side]->subtree);
			pfree(branch->children[side]);
			branch->children[side] = NULL;
		}
	return subtree;
}

NullableDatum
running_value(RunningFold *fold)
{
	const Subtree *whole;

	Assert(fold->root != NULL);
	whole = refresh(fold, fold->root);
	if (whole->isnull)
		return (NullableDatum){0, true};
	return (NullableDatum){fold_operator_copy(fold->op, whole->value, CurrentMemoryContext), false};
}

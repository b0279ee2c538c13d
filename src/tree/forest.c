/*
 * forest.c
 *		Joins the subtrees of a tree_reduce() as they become complete.
 *
 * A new subtree is joined with the one before it for as long as they are
 * siblings, which is all that rows in order need.  Siblings that arrive apart
 * meet when the array is full and gets sorted.  The array doubles unless that
 * frees half of it, so the sorting takes O(n log n) in all.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/memutils.h"

#include "tree/forest.h"

#define INITIAL_CAPACITY 8

/* Consecutive positions leave fewer subtrees than this, and folding so few anew is cheap. */
#define RUNNING_THRESHOLD 64

/* A subtree's two branches take under this many times its own size. */
#define RUNNING_ALLOWANCE 8

int tree_state_limit = DEFAULT_TREE_STATE_LIMIT;

#define ST_SORT sort_subtrees
#define ST_ELEMENT_TYPE Subtree
#define ST_COMPARE(a, b) (((a)->first > (b)->first) - ((a)->first < (b)->first))
#define ST_CHECK_FOR_INTERRUPTS
#define ST_SCOPE static
#define ST_DEFINE
#include "lib/sort_template.h"

Forest *
forest_create(FoldOperator *op, MemoryContext memory)
{
	Forest *forest = MemoryContextAllocZero(memory, sizeof(Forest));

	forest->op = op;
	forest->memory = memory;
	forest->capacity = INITIAL_CAPACITY;
	forest->subtrees = MemoryContextAlloc(memory, INITIAL_CAPACITY * sizeof(Subtree));
	return forest;
}

static inline Size
value_size(const FoldOperator *op, const Subtree *subtree)
{
	return op->by_value || subtree->isnull ? 0
										   : GetMemoryChunkSpace(DatumGetPointer(subtree->value));
}

static inline void
release_value(Forest *forest, const Subtree *subtree)
{
	if (forest->op->by_value)
		return;
	forest->value_bytes -= value_size(forest->op, subtree);
	pfree(DatumGetPointer(subtree->value));
}

/* Gives left the value of both.  A node with one child is that child. */
static inline void
join_values(Forest *forest, Subtree *left, const Subtree *right)
{
	Datum joined;

	if (left->isnull || right->isnull)
	{
		left->value = left->isnull ? right->value : left->value;
		left->isnull &= right->isnull;
		return;
	}
	joined = fold_operator_apply(forest->op, left->value, right->value, forest->memory);
	release_value(forest, left);
	release_value(forest, right);
	left->value = joined;
	forest->value_bytes += value_size(forest->op, left);
}

/* Appends a subtree whose value is ours, and joins it with its siblings at the end. */
static inline void
push(Forest *forest, Subtree subtree)
{
	Assert(subtree.height <= MAX_HEIGHT &&
		   subtree.first >> subtree.height << subtree.height == subtree.first);
	while (forest->count > 0)
	{
		Subtree other = forest->subtrees[forest->count - 1];

		if (other.height != subtree.height ||
			(other.first ^ subtree.first) != UINT64CONST(1) << subtree.height)
			break;
		if (other.first < subtree.first)
		{
			join_values(forest, &other, &subtree);
			subtree = other;
		}
		else
			join_values(forest, &subtree, &other);
		subtree.height++;
		forest->count--;
	}
	Assert(forest->count < forest->capacity);
	forest->subtrees[forest->count++] = subtree;
}

static void
sort_and_check(Subtree *subtrees, Size count)
{
	sort_subtrees(subtrees, count);
	for (Size i = 1; i < count; i++)
		if (subtree_covers(&subtrees[i - 1], subtrees[i].first))
			report_repeated_position(subtrees[i].first);
}

void
forest_compact(Forest *forest)
{
	Size count = forest->count;

	sort_and_check(forest->subtrees, count);
	forest->count = 0;
	for (Size i = 0; i < count; i++)
		push(forest, forest->subtrees[i]);
}

static inline Size
bytes_held(const Forest *forest)
{
	return forest->count * sizeof(Subtree) + forest->value_bytes;
}

static void
make_room(Forest *forest, Size limit)
{
	bool at_limit = bytes_held(forest) > limit;

	forest_compact(forest);

	/* With less than an eighth to spare, we would be sorting again every few rows. */
	if (at_limit && bytes_held(forest) > limit - limit / 8)
		ereport(
			ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
			errmsg("state of tree_reduce exceeds treduce.tree_state_limit (%dkB)",
				   tree_state_limit),
			errdetail("It holds %zu partial results that cannot be folded yet.", forest->count),
			errhint(
				"Use dense positions, or feed the rows in order of position, or raise the limit."));

	if (forest->count > forest->capacity / 2)
	{
		forest->capacity =
			Max(forest->capacity, Min(2 * forest->capacity, limit / sizeof(Subtree) + 2));
		forest->subtrees = repalloc_huge(forest->subtrees, forest->capacity * sizeof(Subtree));
	}
}

/* The running fold only saves time, so we drop it if its values take too much memory. */
static void
add_to_running(Forest *forest, Subtree subtree, Size limit)
{
	running_add(forest->running, subtree);
	if (running_size(forest->running) > RUNNING_ALLOWANCE * limit)
	{
		running_free(forest->running);
		forest->running = NULL;
		forest->outgrew_running = true;
	}
}

void
forest_add(Forest *forest, Subtree subtree)
{
	Size limit = (Size) tree_state_limit * 1024;

	if (unlikely(forest->running != NULL))
		add_to_running(forest, subtree, limit);
	if (!subtree.isnull && !forest->op->by_value)
	{
		subtree.value = fold_operator_copy(forest->op, subtree.value, forest->memory);
		forest->value_bytes += value_size(forest->op, &subtree);
	}
	push(forest, subtree);
	if (unlikely(forest->count == forest->capacity || bytes_held(forest) > limit))
		make_room(forest, limit);
}

/* Neighbours that meet lower in the tree are joined first. */
static NullableDatum
fold_anew(const Forest *forest)
{
	Subtree stack[MAX_HEIGHT + 1];
	Forest folded = {.op = forest->op, .memory = CurrentMemoryContext, .subtrees = stack};
	Subtree *sorted = palloc_extended(forest->count * sizeof(Subtree), MCXT_ALLOC_HUGE);

	memcpy(sorted, forest->subtrees, forest->count * sizeof(Subtree));
	sort_and_check(sorted, forest->count);

	for (Size i = 0; i <= forest->count; i++)
	{
		for (; folded.count > 1; folded.count--)
		{
			Subtree *top = &stack[folded.count - 1];

			if (i < forest->count && meeting_height(top - 1, top) > meeting_height(top, &sorted[i]))
				break;
			join_values(&folded, top - 1, top);
		}
		if (i == forest->count)
			break;
		if (!sorted[i].isnull)
			sorted[i].value = fold_operator_copy(forest->op, sorted[i].value, folded.memory);
		folded.value_bytes += value_size(forest->op, &sorted[i]);
		Assert(folded.count < lengthof(stack));
		stack[folded.count++] = sorted[i];
	}
	pfree(sorted);
	return folded.count > 0 ? (NullableDatum){stack[0].value, stack[0].isnull}
							: (NullableDatum){0, true};
}

static void
start_running(Forest *forest)
{
	forest_compact(forest);
	forest->running = running_create(forest->op, forest->memory);
	for (Size i = 0; i < forest->count && forest->running != NULL; i++)
	{
		CHECK_FOR_INTERRUPTS();
		add_to_running(forest, forest->subtrees[i], (Size) tree_state_limit * 1024);
	}
}

NullableDatum
forest_fold(Forest *forest)
{
	if (forest->was_folded && forest->count > RUNNING_THRESHOLD && forest->running == NULL &&
		!forest->outgrew_running)
		start_running(forest);
	forest->was_folded = true;
	return forest->running != NULL ? running_value(forest->running) : fold_anew(forest);
}

/*
 * kept_order.c
 *		Quicksort, which leaves out the parts that nobody has asked for.
 *
 * The C library's qsort() cannot select or be cancelled, and may allocate.
 */
#include "core/kind/kept_order.h"

#include <sys/param.h>

/* So few rows are quicker to sort by insertion. */
#define FEW_ROWS 12

/* To partition so many rows takes long enough that a chance to cancel costs nothing beside it. */
#define MANY_ROWS 16384

typedef struct Ordering
{
	uint64_t *words;
	int width;
	const uint64_t *places; /* NULL if all are wanted */
	uint64_t seed;
	const Allocator *allocator;
} Ordering;

typedef struct Span
{
	int first;
	int end;
} Span;

/* Gives a function a constant width, and so a loop of its own for each. */
#define WITH_WIDTH(function, words, width, ...)                                                    \
	((width) == TIMED_WIDTH ? function(words, TIMED_WIDTH, __VA_ARGS__)                            \
							: function(words, UNTIMED_WIDTH, __VA_ARGS__))

static ALWAYS_INLINE void
sort_by_insertion(uint64_t *words, int width, Span rows)
{
	for (ptrdiff_t next = rows.first + 1; next < rows.end; next++)
	{
		KeptRow row = load_row(words, width, next);
		ptrdiff_t place = next;

		for (; place > rows.first && row < load_row(words, width, place - 1); place--)
			store_row(words, width, place, load_row(words, width, place - 1));
		store_row(words, width, place, row);
	}
}

/* Moves the lower rows to the front, and returns their end.  No branch depends on a row. */
static ALWAYS_INLINE int
partition(uint64_t *words, int width, Span rows, KeptRow pivot, bool with_equal)
{
	ptrdiff_t split = rows.first;

	for (ptrdiff_t next = rows.first; next < rows.end; next++)
	{
		KeptRow row = load_row(words, width, next);

		store_row(words, width, next, load_row(words, width, split));
		store_row(words, width, split, row);
		split += with_equal ? row <= pivot : row < pivot;
	}
	return (int) split;
}

/* The median of three rows from scattered places, which no pattern in real data can defeat */
static KeptRow
choose_pivot(Ordering *ordering, Span rows)
{
	KeptRow drawn[3];

	for (int i = 0; i < 3; i++)
	{
		ordering->seed = ordering->seed * UINT64_C(6364136223846793005) + 1;
		drawn[i] =
			load_row(ordering->words, ordering->width,
					 rows.first + (int) ((ordering->seed >> 32) * (rows.end - rows.first) >> 32));
	}
	return MAX(MIN(drawn[0], drawn[1]), MIN(MAX(drawn[0], drawn[1]), drawn[2]));
}

/* Of some of the wanted places, those that lie among these rows */
static Span
places_among(const Ordering *ordering, Span wanted, Span rows)
{
	if (ordering->places == NULL)
		return rows;
	while (wanted.first < wanted.end && (int) ordering->places[wanted.first] < rows.first)
		wanted.first++;
	while (wanted.first < wanted.end && (int) ordering->places[wanted.end - 1] >= rows.end)
		wanted.end--;
	return wanted;
}

/* Only the smaller part is left to recursion, which bounds its depth. */
static void
arrange(Ordering *ordering, Span rows, Span wanted)
{
	uint64_t *words = ordering->words;
	int width = ordering->width;

	for (;;)
	{
		KeptRow pivot;
		int split;

		wanted = places_among(ordering, wanted, rows);
		if (wanted.first == wanted.end)
			return;
		if (rows.end - rows.first <= FEW_ROWS)
			break;
		if (rows.end - rows.first >= MANY_ROWS)
			allow_cancel(ordering->allocator);

		pivot = choose_pivot(ordering, rows);
		split = WITH_WIDTH(partition, words, width, rows, pivot, false);

		/* If the pivot is the least row, all that equal it are in their places at the front. */
		if (split == rows.first)
			rows.first = WITH_WIDTH(partition, words, width, rows, pivot, true);
		else if (split - rows.first < rows.end - split)
		{
			arrange(ordering, (Span){rows.first, split}, wanted);
			rows.first = split;
		}
		else
		{
			arrange(ordering, (Span){split, rows.end}, wanted);
			rows.end = split;
		}
	}
	WITH_WIDTH(sort_by_insertion, words, width, rows);
}

static ALWAYS_INLINE bool
are_sorted(const uint64_t *words, int width, int count)
{
	for (int i = 1; i < count; i++)
		if (load_row(words, width, i) < load_row(words, width, i - 1))
			return false;
	return true;
}

bool
rows_are_sorted(const uint64_t *words, int width, int count)
{
	return WITH_WIDTH(are_sorted, words, width, count);
}

void
sort_rows(uint64_t *words, int width, int count, const Allocator *allocator)
{
	if (!rows_are_sorted(words, width, count))
		select_rows(words, width, count, NULL, count, allocator);
}

void
select_rows(uint64_t *words, int width, int count, const uint64_t *places, int nplaces,
			const Allocator *allocator)
{
	arrange(&(Ordering){words, width, places, 1, allocator}, (Span){0, count}, (Span){0, nplaces});
}

/* From the top down, so that no row is overwritten before it has moved */
static ALWAYS_INLINE void
merge_down(uint64_t *words, int width, int count, const uint64_t *others, int nothers)
{
	while (nothers > 0)
	{
		KeptRow other = load_row(others, width, nothers - 1);

		for (; count > 0 && load_row(words, width, count - 1) > other; count--)
			store_row(words, width, count + nothers - 1, load_row(words, width, count - 1));
		store_row(words, width, count + --nothers, other);
	}
}

void
merge_rows(uint64_t *words, int width, int count, const uint64_t *others, int nothers)
{
	WITH_WIDTH(merge_down, words, width, count, others, nothers);
}

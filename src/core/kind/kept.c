/*
 * kept.c
 *		The memory and the order of the rows that a state keeps.
 */
#include "core/kind/kept.h"

#include <sys/param.h>

/* Sizes are powers of two from this on, as an allocator would round them up to those anyway. */
#define SMALLEST_SIZE 128

/* Measured: sorting takes about as long for each row as moving it so many times does. */
#define MOVES_IN_A_SORT 128

/* Sorted partials are merged only while that moves at most so many rows for each new one. */
#define MOVES_IN_A_MERGE 16

/* A tally gets at most so many rows between two chances to cancel. */
#define ROWS_IN_A_TALLY (1 << 20)

static size_t
bytes_of(int width, int64_t count)
{
	return (size_t) count * width * sizeof(uint64_t);
}

static void
move_rows(KeptRows *rows, int to, int from, int count)
{
	memmove(kept_words(rows, to), kept_words(rows, from), bytes_of(rows->width, count));
}

/* Moves all the rows, so that there is room for just so many before them. */
static void
start_at(KeptRows *rows, int count, int first)
{
	move_rows(rows, first - rows->first, 0, count);
	rows->first = first;
}

static void
grow(Kept *kept, int width, int needed, const Allocator *allocator)
{
	KeptRows *old = kept->rows;
	size_t size = SMALLEST_SIZE;
	int capacity;

	while (size < sizeof(KeptRows) + bytes_of(width, needed))
		size *= 2;
	capacity = MIN((int) ((size - sizeof(KeptRows)) / bytes_of(width, 1)), most_kept_rows(width));
	kept->rows =
		allocator->allocate(allocator->context, sizeof(KeptRows) + bytes_of(width, capacity));
	*kept->rows = old != NULL ? *old : (KeptRows){*allocator, .width = (uint8_t) width};
	kept->rows->capacity = capacity;
	kept->rows->first = 0;
	if (old != NULL)
	{
		memcpy(kept->rows->words, kept_words(old, 0), bytes_of(width, kept->state.count));
		allocator->release(old);
	}
}

Status
kept_reserve(Kept *kept, int width, int64_t more, const Allocator *allocator)
{
	KeptRows *rows = kept->rows;
	int needed;

	if (more > most_kept_rows(width) - kept->state.count)
		return STATUS_TOO_MANY_VALUES;
	needed = (int) (kept->state.count + more);
	if (rows == NULL)
		grow(kept, width, needed, allocator);
	else if (rows->first + needed <= rows->capacity)
		return STATUS_SUCCESS;

	/* A moving frame leaves room at the front, which is worth a move once there is much of it. */
	else if (needed <= rows->capacity / 2 || rows->capacity == most_kept_rows(width))
		start_at(rows, (int) kept->state.count, 0);
	else
		grow(kept, width, MAX(needed, rows->capacity + 1), allocator);
	return STATUS_SUCCESS;
}

/* The span may reach past either end of the ordered rows. */
static void
tally_span(KeptRows *rows, KeptTally *tally, int first, int end, int direction)
{
	if (tally == NULL)
		return;
	first = MAX(first, 0);
	end = MIN(end, rows->nordered);
	for (; end - first > ROWS_IN_A_TALLY; first += ROWS_IN_A_TALLY - 1)
	{
		allow_cancel(&rows->allocator);
		tally(rows, first, first + ROWS_IN_A_TALLY, direction);
	}
	if (end - first >= 2)
		tally(rows, first, end, direction);
}

/* How many of the ordered rows are not above this one */
static int
rank_of(KeptRows *rows, KeptRow row)
{
	int low = 0;

	for (int high = rows->nordered; low < high;)
	{
		int middle = low + (high - low) / 2;

		if (kept_row_at(rows, middle) <= row)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

/* Puts the first of the other rows among the ordered ones, by moving the fewer of those aside. */
static void
insert_next(KeptRows *rows, int count, KeptTally *tally)
{
	KeptRow row = kept_row_at(rows, rows->nordered);
	int place = rank_of(rows, row);

	tally_span(rows, tally, place - 1, place + 1, -1);
	if (place < rows->nordered / 2 && count < rows->capacity)
	{
		if (rows->first == 0)
			start_at(rows, count, (rows->capacity - count + 1) / 2);
		move_rows(rows, rows->nordered, count - 1, 1);
		move_rows(rows, -1, 0, place);
		rows->first--;
	}
	else
		move_rows(rows, place + 1, place, rows->nordered - place);
	store_row(kept_words(rows, place), rows->width, 0, row);
	rows->nordered++;
	tally_span(rows, tally, place - 1, place + 2, 1);
}

void
kept_order(const Kept *kept, KeptTally *tally)
{
	KeptRows *rows = kept->rows;
	int count = (int) kept->state.count;
	int fresh = count - rows->nordered;
	int above;
	int below;

	if (fresh == 0)
		return;
	sort_rows(kept_words(rows, rows->nordered), rows->width, fresh, &rows->allocator);

	/* To insert one of the fresh rows moves at most so many, on the one side or the other. */
	above = rows->nordered - rank_of(rows, kept_row_at(rows, rows->nordered));
	below = rank_of(rows, kept_row_at(rows, count - 1)) + fresh;
	if ((int64_t) fresh * MIN(above, below) > (int64_t) count * MOVES_IN_A_SORT)
	{
		tally_span(rows, tally, 0, rows->nordered, -1);
		sort_rows(kept_words(rows, 0), rows->width, count, &rows->allocator);
		fresh = count;
	}
	else if (above > 0)
	{
		for (; fresh > 0; fresh--)
		{
			allow_cancel(&rows->allocator);
			insert_next(rows, count, tally);
		}
	}
	rows->nordered = count;
	tally_span(rows, tally, count - fresh - 1, count, 1);
}

/* Only a window asks for a second time, and it will go on asking. */
void
kept_select(const Kept *kept, const uint64_t *places, int nplaces)
{
	KeptRows *rows = kept->rows;

	if (rows->was_selected || rows->nordered > 0)
		kept_order(kept, NULL);
	else
		select_rows(kept_words(rows, 0), rows->width, (int) kept->state.count, places, nplaces,
					&rows->allocator);
	rows->was_selected = true;
}

bool
kept_remove(Kept *kept, KeptRow row, KeptTally *tally)
{
	KeptRows *rows = kept->rows;
	int place;

	if (kept->state.count == 0)
		return false;
	kept_order(kept, tally);
	place = rank_of(rows, row) - 1;
	if (place < 0 || kept_row_at(rows, place) != row)
		return false;

	tally_span(rows, tally, place - 1, place + 2, -1);
	if (place < rows->nordered / 2)
	{
		move_rows(rows, 1, 0, place);
		rows->first++;
	}
	else
		move_rows(rows, place, place + 1, rows->nordered - place - 1);
	kept->state.count = --rows->nordered;
	tally_span(rows, tally, place - 1, place + 1, 1);
	return true;
}

/* Workers that share a table in order of time each send sorted rows, which then need no sort. */
Status
kept_merge(Kept *kept, const Kept *other, const Allocator *allocator)
{
	int count = (int) kept->state.count;
	int more = (int) other->state.count;
	const uint64_t *others;
	Status status;
	int width;

	if (more == 0)
		return STATUS_SUCCESS;
	others = kept_words(other->rows, 0);
	width = other->rows->width;
	status = kept_reserve(kept, width, more, allocator);
	if (status != STATUS_SUCCESS)
		return status;

	if (kept->rows->nordered == 0 && count > 0 && count / MOVES_IN_A_MERGE <= more &&
		rows_are_sorted(others, width, more) &&
		rows_are_sorted(kept_words(kept->rows, 0), width, count))
		merge_rows(kept_words(kept->rows, 0), width, count, others, more);
	else
		memcpy(kept_words(kept->rows, count), others, bytes_of(width, more));
	return STATUS_SUCCESS;
}

/* The rows go in whatever order they have, so equal states may differ in their bytes. */
void
kept_encode(const Kept *kept, Writer *writer)
{
	if (kept->state.count > 0)
		write_words(writer, kept_words(kept->rows, 0),
					(size_t) kept->state.count * kept->rows->width);
}

void
kept_decode(Kept *kept, int width, Reader *reader, const Allocator *allocator)
{
	int64_t count = kept->state.count;
	const uint8_t *bytes;

	kept->state.count = 0;
	if (count == 0 ||
		!reader_require(reader, count <= most_kept_rows(width), "A count is out of range.") ||
		(bytes = read_bytes(reader, bytes_of(width, count))) == NULL)
		return;
	grow(kept, width, (int) count, allocator);
	words_from_bytes(kept->rows->words, bytes, (size_t) count * width);
	kept->state.count = count;
}

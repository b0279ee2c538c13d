/*
 * kept.h
 *		The states that keep every row: those of percentiles and of series.
 *
 * Rows are appended as they come, and are put in order only when a result is wanted.  A window
 * wants one after each row, so the rows that are in order stay so, and later ones join them.
 */
#ifndef TREDUCE_KEPT_H
#define TREDUCE_KEPT_H

#include "core/kind/kept_order.h"
#include "core/kind/state.h"

/* Just under 1 GB, so that the rows and what goes before them fit in one of PostgreSQL's values */
#define MAX_KEPT_BYTES ((1 << 30) - 1024)

/*
 * A formula may change all of this, though its state is constant: it still has the same rows
 * afterwards, and so does a copy of the state that points here too.
 */
typedef struct KeptRows
{
	Allocator allocator;
	int capacity;
	int first;	  /* there is room before it too, so that either end can give and take rows */
	int nordered; /* so many rows from there are in order, and have been tallied */
	uint8_t width;
	bool was_selected;
	void *totals; /* the tally's own */
	uint64_t words[];
} KeptRows;

typedef struct Kept
{
	State state;
	KeptRows *rows; /* NULL before the first */
} Kept;

/*
 * Learns that some neighbours in the order have become so (direction 1), or are about to be so no
 * longer (direction -1).  It gets two rows or more.
 */
typedef void KeptTally(KeptRows *rows, int first, int end, int direction);

static inline int
most_kept_rows(int width)
{
	return MAX_KEPT_BYTES / (width * (int) sizeof(uint64_t));
}

static inline uint64_t *
kept_words(KeptRows *rows, int index)
{
	return rows->words + (ptrdiff_t) (rows->first + index) * rows->width;
}

static inline KeptRow
kept_row_at(KeptRows *rows, int index)
{
	return load_row(kept_words(rows, index), rows->width, 0);
}

/* Makes room behind the last row.  It refuses too many before it takes any memory. */
extern Status kept_reserve(Kept *kept, int width, int64_t more, const Allocator *allocator);

static ALWAYS_INLINE Status
kept_add(Kept *kept, int width, KeptRow row, const Allocator *allocator)
{
	if (__builtin_expect(
			kept->rows == NULL || kept->rows->first + kept->state.count >= kept->rows->capacity, 0))
	{
		Status status = kept_reserve(kept, width, 1, allocator);

		if (status != STATUS_SUCCESS)
			return status;
	}
	store_row(kept->rows->words, width, kept->rows->first + kept->state.count++, row);
	return STATUS_SUCCESS;
}

/* False if there is no such row.  Here and below, a kind that has no tally gives NULL. */
extern bool kept_remove(Kept *kept, KeptRow row, KeptTally *tally);

/* These two need at least one row.  The second is as select_rows(), for a kind without a tally. */
extern void kept_order(const Kept *kept, KeptTally *tally);
extern void kept_select(const Kept *kept, const uint64_t *places, int nplaces);

/* As the methods of a StateKind */
extern Status kept_merge(Kept *kept, const Kept *other, const Allocator *allocator);
extern void kept_encode(const Kept *kept, Writer *writer);
extern void kept_decode(Kept *kept, int width, Reader *reader, const Allocator *allocator);

#endif

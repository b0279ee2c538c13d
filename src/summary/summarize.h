/*
 * summarize.h
 *		Computes a slot, and its groups, from the rows on some of a range's pages.
 */
#ifndef TREDUCE_SUMMARIZE_H
#define TREDUCE_SUMMARIZE_H

#include "summary/rows.h"

typedef struct Summarizer Summarizer;

/* The arguments are as for row_reader_begin(). */
extern Summarizer *summarizer_begin(SummaryIndex *index, Snapshot snapshot,
									BufferAccessStrategy strategy);
extern void summarizer_end(Summarizer *summarizer);

/*
 * Fills in a valid slot for those pages of another's whose rows can be taken, or a stale one if a
 * page has changed meanwhile.  The shelf stays as it is.  Returns the strips, which last until the
 * next call, or NULL if there are none.
 */
extern const char *summarize_pages(Summarizer *summarizer, uint32 range, const Slot *pages,
								   Slot *slot);

#endif

/*
 * summarize.h
 *		Computes a slot, and its groups, from the rows on some of a range's pages.
 */
#ifndef TREDUCE_SUMMARIZE_H
#define TREDUCE_SUMMARIZE_H

#include "summary/rows.h"

/*
 * Fills in a valid slot for those pages of another's that the reader takes, or a stale one if a
 * page has changed under it.  The shelf stays as it is.  Returns the strips, or NULL if there are
 * none.  Those, and much else, are left in the current context.
 */
extern char *summarize_pages(SummaryIndex *index, RowReader *reader, uint32 range,
							 const Slot *pages, Slot *slot);

#endif

/*
 * summarize.h
 *		Computes a slot from the rows on some of a range's pages.
 */
#ifndef TREDUCE_SUMMARIZE_H
#define TREDUCE_SUMMARIZE_H

#include "storage/bufmgr.h"
#include "utils/snapshot.h"

#include "summary/store.h"

/*
 * Fills in a valid slot for the pages that another covers.  With a snapshot, it takes the rows
 * that this sees.  Without one, it leaves out any page that is not all-visible.
 */
extern void summarize_pages(SummaryIndex *index, uint32 range, const Slot *pages, Snapshot snapshot,
							BufferAccessStrategy strategy, Slot *slot);

#endif

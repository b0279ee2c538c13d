/*
 * trust.h
 *		Finds the summaries that a snapshot may trust.
 */
#ifndef TREDUCE_TRUST_H
#define TREDUCE_TRUST_H

#include "utils/snapshot.h"

#include "summary/store.h"

/* treduce.enable_summaries */
extern bool enable_summaries;

/* For tests that force a race: if set, it is called at the named places. */
extern PGDLLEXPORT void (*treduce_race_hook)(const char *place, uint32 range);

static inline void
race_point(const char *place, uint32 range)
{
	if (unlikely(treduce_race_hook != NULL))
		treduce_race_hook(place, range);
}

/* Makes a slot cover those of a range's pages that are all-visible, by the visibility map. */
extern void find_visible_pages(SummaryIndex *index, uint32 range, Slot *pages);

/* Whether a query with this snapshot may use any summary of the table */
extern bool summaries_suit(Relation table, Snapshot snapshot);

/*
 * Copies a range's slot.  Returns whether it holds just the rows that are on its pages for a
 * snapshot that was taken earlier, and is still registered.
 */
extern bool read_trusted_slot(SummaryIndex *index, uint32 range, Slot *slot);

#endif

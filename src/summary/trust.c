/*
 * trust.c
 *		Finds the summaries that a snapshot may trust.
 */
#include "postgres.h"

#include "access/visibilitymap.h"
#include "port/atomics.h"
#include "storage/predicate.h"
#include "utils/snapmgr.h"

#include "compat.h"
#include "summary/trust.h"

bool enable_summaries = true;

void (*treduce_race_hook)(const char *place, uint32 range);

void
find_visible_pages(SummaryIndex *index, uint32 range, Slot *pages)
{
	BlockNumber start = range_start(index, range);
	uint32 npages = Min(index->layout.pages_per_range, InvalidBlockNumber - start);

	memset(pages, 0, index->layout.size);
	for (uint32 page = 0; page < npages; page++)
		if (VM_ALL_VISIBLE(index->table, start + page, &index->map_buffer))
			slot_cover(&index->layout, pages, page);
}

/* A transaction that must look for conflicts has to read the table; see rule 10 in README.md. */
bool
summaries_suit(Relation table, Snapshot snapshot)
{
	return enable_summaries && snapshot->snapshot_type == SNAPSHOT_MVCC &&
		   !SNAPSHOTS_CAN_GROW_TOO_OLD() && !CheckForSerializableConflictOutNeeded(table, snapshot);
}

/* The map must be read before the slot is; see rule 7. */
bool
read_trusted_slot(SummaryIndex *index, uint32 range, Slot *slot)
{
	PGAlignedBlock room;
	Slot *visible = (Slot *) room.data;

	find_visible_pages(index, range, visible);
	pg_read_barrier();
	race_point("lookup", range);
	slot_read(index, range, slot);
	return slot->status == SLOT_VALID && slot_covers_all(&index->layout, visible, slot);
}

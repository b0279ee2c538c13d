/*
 * maintain.c
 *		Builds a summary index, and keeps it up as VACUUM works on the table.
 */
#include "postgres.h"

#include "access/table.h"
#include "access/tableam.h"
#include "commands/vacuum.h"
#include "utils/rel.h"

#include "compat.h"
#include "summary/trust.h"
#include "summary/maintain.h"
#include "summary/summarize.h"

/* A slot is redone if it was left claimed, or its mask is not the map; see rule 8 in README.md. */
static bool
is_behind(const SlotLayout *layout, const Slot *slot, const Slot *visible)
{
	return slot->status == SLOT_CLAIMED || !slot_covers_all(layout, slot, visible) ||
		   !slot_covers_all(layout, visible, slot);
}

/* The result is published only if no write has ended the claim meanwhile; see rule 3. */
static bool
summarize_range(SummaryIndex *index, uint32 range, Slot *claim, BufferAccessStrategy strategy,
				Slot *slot)
{
	claim->status = SLOT_CLAIMED;
	slot_write(index, range, claim, false);
	summarize_pages(index, range, claim, NULL, strategy, slot);
	race_point("publish", range);
	return slot_write(index, range, slot, true);
}

uint32
summarize_table(Relation table, Relation relation, BufferAccessStrategy strategy)
{
	SummaryIndex *index = summary_open(table, relation);
	uint32 nranges = count_ranges(index, RelationGetNumberOfBlocks(table));
	Slot *visible = slot_create(index);
	Slot *slot = slot_create(index);
	uint32 nsummarized = 0;

	for (uint32 range = 0; range < nranges; range++)
	{
		VACUUM_DELAY_POINT();
		find_visible_pages(index, range, visible);
		slot_read(index, range, slot);
		if (!is_behind(&index->layout, slot, visible))
			continue;
		if (slot_count_pages(&index->layout, visible) == 0)
			slot_make_stale(index, range);
		else
			nsummarized += summarize_range(index, range, visible, strategy, slot);
	}
	summary_release(index);
	return nsummarized;
}

uint32
chosen_pages_per_range(Relation index)
{
	const SummaryOptions *options = (const SummaryOptions *) index->rd_options;

	return options != NULL ? options->pages_per_range : DEFAULT_PAGES_PER_RANGE;
}

/* Every write must reach the index, and nothing may fail first inside VACUUM; see rule 11. */
static void
refuse_unsupported(Relation table, const IndexInfo *info)
{
	if (table->rd_tableam != GetHeapamTableAmRoutine())
		ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
				errmsg("a summary index needs a table whose access method is heap"));
	if (info->ii_Expressions != NIL)
		ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
				errmsg("a summary index cannot have an expression"),
				errhint("Index a stored generated column."));
	if (info->ii_Predicate != NIL)
		ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
				errmsg("a summary index cannot have a WHERE clause"));
}

IndexBuildResult *
summary_build(Relation table, Relation index, IndexInfo *info)
{
	IndexBuildResult *result = palloc(sizeof(IndexBuildResult));
	BufferAccessStrategy strategy = GetAccessStrategy(BAS_BULKREAD);

	refuse_unsupported(table, info);
	summary_write_metapage(index, MAIN_FORKNUM, chosen_pages_per_range(index));
	result->index_tuples = summarize_table(table, index, strategy);
	FreeAccessStrategy(strategy);

	/* We have not seen every row, so the table keeps its estimate. */
	result->heap_tuples = -1;
	return result;
}

void
summary_build_empty(Relation index)
{
	summary_write_metapage(index, INIT_FORKNUM, chosen_pages_per_range(index));
}

/*
 * A slot becomes stale if one of its pages is not all-visible; see rule 6.  Asking the callback
 * about every possible row would be many times slower.
 */
IndexBulkDeleteResult *
summary_bulk_delete(IndexVacuumInfo *info, IndexBulkDeleteResult *stats,
					IndexBulkDeleteCallback callback, void *state)
{
	Relation table = table_open(info->index->rd_index->indrelid, NoLock);
	SummaryIndex *index = summary_open(table, info->index);
	uint32 nranges = count_ranges(index, RelationGetNumberOfBlocks(table));
	Slot *slot = slot_create(index);

	for (uint32 range = 0; range < nranges; range++)
	{
		VACUUM_DELAY_POINT();
		if (!read_trusted_slot(index, range, slot) && slot->status != SLOT_STALE)
			slot_make_stale(index, range);
	}
	summary_release(index);
	table_close(table, NoLock);
	return stats;
}

IndexBulkDeleteResult *
summary_vacuum_cleanup(IndexVacuumInfo *info, IndexBulkDeleteResult *stats)
{
	Relation table;

	if (info->analyze_only)
		return stats;
	table = table_open(info->index->rd_index->indrelid, NoLock);
	summarize_table(table, info->index, info->strategy);
	table_close(table, NoLock);

	stats = palloc0(sizeof(IndexBulkDeleteResult));
	stats->num_pages = RelationGetNumberOfBlocks(info->index);
	stats->estimated_count = true;
	return stats;
}

/*
 * maintain.c
 *		Builds a summary index, and brings its slots up to date.
 */
#include "postgres.h"

#include "access/table.h"
#include "access/tableam.h"
#include "commands/progress.h"
#include "commands/vacuum.h"
#include "pgstat.h"
#include "utils/rel.h"

#include "compat.h"
#include "summary/trust.h"
#include "summary/maintain.h"
#include "summary/summarize.h"

/* Of a build, after PROGRESS_CREATEIDX_SUBPHASE_INITIALIZE */
#define PHASE_SUMMARIZING 2
#define PHASE_EXPRESSIONS 3

/* A slot is redone if it was left claimed, or its mask is not the map; see rule 8 in README.md. */
static bool
is_behind(const SlotLayout *layout, const Slot *slot, const Slot *visible)
{
	return slot->status == SLOT_CLAIMED || !slot_covers_all(layout, slot, visible) ||
		   !slot_covers_all(layout, visible, slot);
}

/*
 * The slot comes as it is stored, and the claim with the pages to cover.  The result is published
 * only if no write has ended the claim meanwhile; see rule 3.
 */
static bool
summarize_range(SummaryIndex *index, Summarizer *summarizer, uint32 range, Slot *claim, Slot *slot)
{
	const SlotLayout *layout = &index->layout;
	const char *strips;

	memcpy((char *) claim + layout->shelf_offset, (char *) slot + layout->shelf_offset,
		   layout->size - layout->shelf_offset);
	slot_claim(index, range, claim);
	memcpy(slot, claim, layout->size);
	strips = summarize_pages(summarizer, range, claim, slot);
	if (strips != NULL)
		shelf_write(index, slot_shelf(layout, slot), strips,
					slot_places(layout, slot)[count_columns(layout)].end);
	race_point("publish", range);
	return slot_publish(index, range, slot) && slot->status == SLOT_VALID;
}

uint32
summarize_table(Relation table, Relation relation, BufferAccessStrategy strategy,
				bool reports_progress)
{
	SummaryIndex *index = summary_open(table, relation);
	Summarizer *summarizer = summarizer_begin(index, NULL, strategy);
	BlockNumber npages = RelationGetNumberOfBlocks(table);
	Slot *visible = slot_create(index);
	Slot *slot = slot_create(index);
	uint32 nsummarized = 0;

	if (reports_progress)
		pgstat_progress_update_param(PROGRESS_SCAN_BLOCKS_TOTAL, npages);
	for (uint32 range = 0; range < count_ranges(index, npages); range++)
	{
		VACUUM_DELAY_POINT();
		if (reports_progress)
			pgstat_progress_update_param(PROGRESS_SCAN_BLOCKS_DONE, range_start(index, range));
		find_visible_pages(index, range, visible);
		slot_read(index, range, slot);
		if (!is_behind(&index->layout, slot, visible))
			continue;
		if (slot_count_pages(&index->layout, visible) == 0)
			slot_make_stale(index, range);
		else
			nsummarized += summarize_range(index, summarizer, range, visible, slot);
	}
	summarizer_end(summarizer);
	summary_release(index);
	return nsummarized;
}

uint32
chosen_pages_per_range(Relation index)
{
	const SummaryOptions *options = (const SummaryOptions *) index->rd_options;

	if (options != NULL && options->pages_per_range != 0)
		return options->pages_per_range;
	return has_group_column(index) ? DEFAULT_PAGES_WITH_GROUPS : DEFAULT_PAGES_PER_RANGE;
}

/* Every write must reach the index; see rule 11. */
static void
refuse_unsupported(Relation table, const IndexInfo *info)
{
	if (table->rd_tableam != GetHeapamTableAmRoutine())
		ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
				errmsg("a summary index needs a table whose access method is heap"));
	if (info->ii_Predicate != NIL)
		ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
				errmsg("a summary index cannot have a WHERE clause"));
}

static void
ignore_row(Relation index, ItemPointer row, Datum *values, bool *isnull, bool is_alive, void *state)
{
}

/* No expression may fail for the first time inside VACUUM; see rule 11. */
static void
evaluate_other_rows(Relation table, Relation relation, IndexInfo *info)
{
	SummaryIndex *index = summary_open(table, relation);
	BlockNumber npages = RelationGetNumberOfBlocks(table);
	Slot *slot = slot_create(index);

	pgstat_progress_update_param(PROGRESS_CREATEIDX_SUBPHASE, PHASE_EXPRESSIONS);
	for (uint32 range = 0; range < count_ranges(index, npages); range++)
	{
		BlockNumber start = range_start(index, range);
		BlockNumber length = Min(index->layout.pages_per_range, npages - start);

		CHECK_FOR_INTERRUPTS();
		pgstat_progress_update_param(PROGRESS_SCAN_BLOCKS_DONE, start);
		slot_read(index, range, slot);
		if (slot->status != SLOT_VALID || slot_count_pages(&index->layout, slot) < length)
			table_index_build_range_scan(table, relation, info, false, false, false, start, length,
										 ignore_row, NULL, NULL);
	}
	summary_release(index);
}

IndexBuildResult *
summary_build(Relation table, Relation index, IndexInfo *info)
{
	IndexBuildResult *result = palloc(sizeof(IndexBuildResult));
	BufferAccessStrategy strategy = GetAccessStrategy(BAS_BULKREAD);

	refuse_unsupported(table, info);
	summary_write_metapage(table, index, MAIN_FORKNUM, chosen_pages_per_range(index));

	pgstat_progress_update_param(PROGRESS_CREATEIDX_SUBPHASE, PHASE_SUMMARIZING);
	result->index_tuples = summarize_table(table, index, strategy, true);
	if (info->ii_Expressions != NIL)
		evaluate_other_rows(table, index, info);

	/* We have not counted every row, so the table keeps its estimate. */
	result->heap_tuples = -1;
	FreeAccessStrategy(strategy);
	return result;
}

char *
summary_build_phase(int64 phase)
{
	switch (phase)
	{
		case PROGRESS_CREATEIDX_SUBPHASE_INITIALIZE:
			return "initializing";
		case PHASE_SUMMARIZING:
			return "summarizing ranges";
		case PHASE_EXPRESSIONS:
			return "evaluating expressions";
		default:
			return NULL;
	}
}

void
summary_build_empty(Relation index)
{
	Relation table = table_open(index->rd_index->indrelid, NoLock);

	summary_write_metapage(table, index, INIT_FORKNUM, chosen_pages_per_range(index));
	table_close(table, NoLock);
}

/*
 * ranges.c
 *		The source that goes through a table by the ranges of a summary index.
 *
 * A range is skipped, or becomes a row for each of its summaries, or has its pages read.  The
 * stream of pages asks for the next one well ahead, so such rows pile up beside it.  When they fill
 * a batch the stream is ended, and after that batch another takes its place.
 */
#include "postgres.h"

#include "access/genam.h"
#include "access/relation.h"
#include "access/relscan.h"
#include "executor/executor.h"
#include "pgstat.h"
#include "storage/bufmgr.h"
#include "utils/memutils.h"

#include "scan/expr/failing.h"
#include "scan/source/buffer.h"
#include "scan/source/heap.h"
#include "scan/source/pages.h"
#include "scan/summary/range_sample.h"
#include "scan/summary/ranges.h"
#include "summary/trust.h"

/* Each worker takes whole ranges, about so many pages at a time, but fewer of a small table. */
#define PAGES_PER_SHARE 256
#define FEWEST_SHARES 64

/* After so many ranges in a row that had to be read, we look up only one in so many. */
#define DISCOURAGING_MISSES 64
#define DISCOURAGED_STRIDE 8

/* So many samples fall on the pages that a plan can afford to read, which is enough to tell. */
#define SAMPLES_PER_BUDGET 16

typedef struct RangeScan
{
	Source source;
	PageChooser chooser;
	const RangeRequest *request;
	const Branch *leaf;
	Source *heap_source;
	Source *filtered;
	BufferedSource merged;

	/* Of this scan */
	MemoryContext memory;
	bool has_begun;
	bool has_ended;
	HeapScanDesc heap;
	SummaryIndex *index; /* NULL if it is gone */
	RangeQuery *query;	 /* NULL if no summary may be used */
	int *sources;		 /* for each column of merged, as range_query_source() has it */
	PageStream *stream;
	uint64 next_share; /* in a serial scan */
	uint64 block;	   /* the next to be considered */
	uint64 share_end;
	uint32 nmisses; /* ranges since the last that was settled */

	/* Of the current range */
	Slot *slot;
	bool is_settled; /* the pages that the slot covers need not be read */
	uint32 nwaiting; /* of its passing groups, for room in the batch */
} RangeScan;

/* NULL if it is gone.  Our own transaction may have dropped it, under an open cursor. */
static SummaryIndex *
open_index(const Branch *leaf)
{
	Relation index = try_relation_open(leaf->summary_index, NoLock);

	return index != NULL ? summary_open(leaf->scan->ss_currentRelation, index) : NULL;
}

static void
close_index(SummaryIndex *index)
{
	summary_release(index);
	index_close(index->relation, NoLock);
}

/* A summary's row may mix the values of several, on which nothing that can fail may be computed. */
static RangeQuery *
create_query(const RangeRequest *request, const Branch *leaf, SummaryIndex *index,
			 ExprContext *context)
{
	const Scan *plan = (const Scan *) leaf->plan->plan;
	List *outputs = (List *) leaf_translate(leaf, request->outputs);
	ListCell *cell;

	foreach (cell, leaf->outputs)
		if (!cannot_fail(lfirst(cell), FOR_ORDINARY_TIMES))
			outputs = lappend(outputs, lfirst(cell));
	return range_query_create(indexed_table(index, (int) plan->scanrelid, context, request->user),
							  plan->plan.qual, outputs);
}

static bool
may_use_summaries(const Branch *leaf)
{
	return summaries_suit(leaf->scan->ss_currentRelation, leaf->plan->state->es_snapshot) &&
		   float_mode_is_default();
}

static void
begin_query(RangeScan *scan)
{
	RangeQuery *query =
		create_query(scan->request, scan->leaf, scan->index, scan->request->context);

	scan->query = range_query_has_use(query) ? query : NULL;
	scan->sources = palloc(scan->merged.nfilled * sizeof(int));
	for (int i = 1; i < scan->merged.nfilled; i++)
		scan->sources[i] = range_query_source(query, (AttrNumber) scan->merged.filled[i].number);
}

/* Even without summaries we must take our pages by ranges, as other workers may use them. */
static void
begin_scan(RangeScan *scan)
{
	MemoryContext caller;

	scan->heap = heap_scan_of(scan->leaf->scan);
	scan->has_begun = true;
	scan->next_share = scan->block = scan->share_end = scan->nmisses = scan->nwaiting = 0;
	scan->query = NULL;

	caller = MemoryContextSwitchTo(scan->memory);
	scan->index = open_index(scan->leaf);
	if (scan->index != NULL)
	{
		scan->slot = slot_create(scan->index);
		pgstat_count_index_scan(scan->index->relation);
		if (may_use_summaries(scan->leaf))
			begin_query(scan);
	}
	MemoryContextSwitchTo(caller);
}

/* A summary's row has the values that its keys and joins read, and NULL for the others. */
static void
merge_waiting(RangeScan *scan)
{
	BufferedSource *merged = &scan->merged;
	const RangeQuery *query = scan->query;
	MemoryContext caller = MemoryContextSwitchTo(merged->memory);

	Assert(merged->filled[0].number == SUMMARY_COLUMN);
	for (; scan->nwaiting > 0 && buffer_has_room(merged); scan->nwaiting--)
	{
		uint32 passing = query->npassing - scan->nwaiting;
		int row = merged->source.batch.nrows++;

		buffer_set(&merged->filled[0], row, PointerGetDatum(range_query_summarize(query, passing)),
				   false);
		for (int i = 1; i < merged->nfilled; i++)
		{
			NullableDatum value = {0, true};

			if (scan->sources[i] >= 0)
				value = cell_value(&query->groups, scan->sources[i], query->passing[passing]);
			buffer_set(&merged->filled[i], row, value.value, value.isnull);
		}
	}
	MemoryContextSwitchTo(caller);
}

static RangeUse
use_summary(RangeScan *scan, uint32 range)
{
	RangeUse use;

	if (scan->nmisses >= DISCOURAGING_MISSES && scan->nmisses % DISCOURAGED_STRIDE != 0)
		return RANGE_READ;
	if (scan->query == NULL || !read_trusted_slot(scan->index, range, scan->slot))
		return RANGE_READ;
	use = judge_whole_range(scan->query, scan->slot);
	if (use == RANGE_READ && scan->slot->ngroups > 0)
		use = judge_groups(scan->query, range, scan->slot);
	if (use == RANGE_MERGE)
		scan->nwaiting = scan->query->npassing;
	return use;
}

/* Returns whether none of the range's pages is left to read. */
static bool
enter_range(RangeScan *scan, uint32 range)
{
	RangeUse use = use_summary(scan, range);
	uint32 npages = use != RANGE_READ ? slot_count_pages(&scan->index->layout, scan->slot) : 0;

	scan->is_settled = use != RANGE_READ;
	scan->nmisses = scan->is_settled ? 0 : scan->nmisses + 1;
	if (use == RANGE_MERGE)
		scan->request->counts->pages_summarized += npages;
	else
		scan->request->counts->pages_skipped += npages;
	return scan->is_settled && npages == scan->index->layout.pages_per_range;
}

/* Core's dealer would split ranges between workers, so we move its counter ourselves. */
static bool
take_share(RangeScan *scan)
{
	ParallelBlockTableScanDesc shared =
		(ParallelBlockTableScanDesc) scan->heap->rs_base.rs_parallel;
	uint32 pages = Min(scan->heap->rs_nblocks / FEWEST_SHARES + 1, PAGES_PER_SHARE);
	uint32 size = range_start(scan->index, count_ranges(scan->index, pages));

	scan->block =
		shared != NULL ? pg_atomic_fetch_add_u64(&shared->phs_nallocated, size) : scan->next_share;
	scan->next_share = scan->block + size;
	scan->share_end = Min(scan->next_share, scan->heap->rs_nblocks);
	return scan->block < scan->share_end;
}

static BlockNumber
next_page(PageChooser *chooser)
{
	RangeScan *scan = (RangeScan *) ((char *) chooser - offsetof(RangeScan, chooser));
	const SlotLayout *layout = &scan->index->layout;

	while (buffer_has_room(&scan->merged) && !scan->has_ended)
	{
		BlockNumber block;
		uint32 page;

		CHECK_FOR_INTERRUPTS();
		if (scan->nwaiting > 0)
		{
			merge_waiting(scan);
			continue;
		}
		scan->has_ended = scan->block >= scan->share_end && !take_share(scan);
		if (scan->has_ended)
			break;
		block = (BlockNumber) scan->block++;
		page = block % layout->pages_per_range;
		if (page == 0 && enter_range(scan, block / layout->pages_per_range))
			scan->block = (uint64) block + layout->pages_per_range;
		else if (!scan->is_settled || !slot_covers(layout, scan->slot, page))
		{
			scan->request->counts->pages_read++;
			return block;
		}
	}
	return InvalidBlockNumber;
}

static void
end_stream(RangeScan *scan)
{
	source_reset(scan->filtered);
	if (scan->stream != NULL)
		page_stream_end(scan->stream);
	scan->stream = NULL;
}

static bool
next_of_ranges(Source *source)
{
	RangeScan *scan = (RangeScan *) source;

	if (!scan->has_begun)
		begin_scan(scan);
	if (scan->index == NULL)
		return source_next(scan->filtered) && source_pass_on(source, scan->filtered);
	if (scan->stream == NULL)
	{
		if (scan->has_ended)
			return false;
		buffer_clear(&scan->merged);
		scan->stream = page_stream_begin(scan->heap, &scan->chooser);
		heap_source_follow(scan->heap_source, scan->stream);
	}
	if (source_next(scan->filtered))
		return source_pass_on(source, scan->filtered);
	end_stream(scan);
	Assert(scan->has_ended || scan->merged.source.batch.nrows > 0);
	return scan->merged.source.batch.nrows > 0 && source_pass_on(source, &scan->merged.source);
}

static void
reset_ranges(Source *source)
{
	RangeScan *scan = (RangeScan *) source;

	end_stream(scan);
	if (scan->index != NULL)
		close_index(scan->index);
	scan->index = NULL;
	scan->has_begun = scan->has_ended = false;
	MemoryContextReset(scan->memory);
}

static const SourceMethods methods = {.next = next_of_ranges, .reset = reset_ranges};
static const SourceMethods merged_methods = {.read = buffer_read, .keep = buffer_keep};

Source *
range_source(const RangeRequest *request, const Branch *leaf, Source *heap, Source *filtered,
			 const Bitmapset *wanted)
{
	RangeScan *scan = palloc0(sizeof(RangeScan));
	int ncolumns = heap->batch.ncolumns;

	scan->source = (Source){.methods = &methods, .batch = heap->batch};
	scan->chooser = (PageChooser){next_page};
	scan->request = request;
	scan->leaf = leaf;
	scan->heap_source = heap;
	scan->filtered = filtered;

	/* Nothing here needs the types of the columns. */
	buffer_init(&scan->merged, &merged_methods, ncolumns,
				palloc0((ncolumns + 1) * sizeof(ColumnType)),
				bms_add_member(bms_copy(wanted), SUMMARY_COLUMN));
	scan->memory = AllocSetContextCreate(CurrentMemoryContext, "ExactBlockAgg summaries",
										 ALLOCSET_DEFAULT_SIZES);
	return &scan->source;
}

bool
ranges_can_serve(const RangeRequest *request, const Branch *leaf)
{
	SummaryIndex *index =
		OidIsValid(leaf->summary_index) && may_use_summaries(leaf) ? open_index(leaf) : NULL;
	bool can_serve;

	if (index == NULL)
		return false;
	can_serve =
		range_query_has_use(create_query(request, leaf, index, CreateStandaloneExprContext()));
	close_index(index);
	return can_serve;
}

/* Parameters have no values yet, and so stay unknown, as they were to the planner. */
static double
estimate_pages_read(const RangeRequest *request, const Branch *leaf, BlockNumber npages,
					double nsamples)
{
	MemoryContext memory = AllocSetContextCreate(CurrentMemoryContext, "ExactBlockAgg samples",
												 ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(memory);
	SummaryIndex *index = open_index(leaf);
	PageShares shares = {.read = 1};

	if (index != NULL)
	{
		shares = sample_ranges(create_query(request, leaf, index, CreateStandaloneExprContext()),
							   npages, nsamples);
		close_index(index);
	}
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(memory);
	return shares.read * npages;
}

bool
ranges_stay_within(const RangeRequest *request, const List *leaves, double npages, int nsamples)
{
	BlockNumber *sizes = palloc0(list_length(leaves) * sizeof(BlockNumber));
	double total = 0;
	double samples_per_page;

	for (int i = 0; i < list_length(leaves); i++)
	{
		const Branch *leaf = list_nth(leaves, i);

		if (OidIsValid(leaf->summary_index))
			sizes[i] = RelationGetNumberOfBlocks(leaf->scan->ss_currentRelation);
		total += sizes[i];
	}
	if (total <= npages)
		return true;
	if (!float_mode_is_default())
		return false;

	samples_per_page = Min(SAMPLES_PER_BUDGET / Max(npages, 1), nsamples / total);
	for (int i = 0; i < list_length(leaves) && npages >= 0; i++)
		if (sizes[i] > 0)
			npages -= estimate_pages_read(request, list_nth(leaves, i), sizes[i],
										  samples_per_page * sizes[i]);
	return npages >= 0;
}

/*
 * ranges.c
 *		Takes the node through a table by the ranges of a summary index.
 *
 * A range's summary is merged into its group, or the range is skipped.  The source
 * reads the pages that are left.
 */
#include "postgres.h"

#include "access/genam.h"
#include "access/relation.h"
#include "access/relscan.h"
#include "pgstat.h"
#include "storage/bufmgr.h"
#include "storage/lmgr.h"
#include "utils/memutils.h"

#include "aggregate/boxed.h"
#include "scan/summary/range_sample.h"
#include "scan/summary/ranges.h"
#include "summary/lookup.h"

/* Each worker takes whole ranges, about so many pages at a time, but fewer of a small table. */
#define PAGES_PER_SHARE 256
#define FEWEST_SHARES 64

/* After so many ranges in a row that had to be read, we look up only one in so many. */
#define DISCOURAGING_MISSES 64
#define DISCOURAGED_STRIDE 8

/* So many samples fall on the pages that a plan can afford to read, which is enough to tell. */
#define SAMPLES_PER_BUDGET 16

struct RangeScan
{
	PageChooser chooser;
	BlockScanState *node;
	Oid *indexes; /* by leaf; InvalidOid where there is none */
	ExprContext *context;
	MemoryContext memory; /* for the current leaf */

	/* Of the current leaf */
	HeapScanDesc heap;
	SummaryIndex *index;
	RangeQuery *query; /* NULL if no summary may be used */
	uint64 next_share; /* in a serial scan */
	uint64 block;	   /* the next to be considered */
	uint64 share_end;
	uint32 nmisses; /* ranges since the last that was settled */

	/* Of the current range */
	Slot *slot;
	bool is_settled; /* the pages that the slot covers need not be read */
};

/* NULL if it has none.  Our own transaction may have dropped it, under an open cursor. */
static Relation
open_index_of_leaf(const RangeScan *scan, int leaf)
{
	return OidIsValid(scan->indexes[leaf]) ? try_relation_open(scan->indexes[leaf], NoLock) : NULL;
}

static bool
begin_leaf(PageChooser *chooser, int leaf, HeapScanDesc heap)
{
	RangeScan *scan = (RangeScan *) chooser;
	Program *program = scan->node->program;
	List *outputs = program->outputs;
	Relation index = open_index_of_leaf(scan, leaf);
	MemoryContext caller;

	if (index == NULL)
		return false;
	MemoryContextReset(scan->memory);
	caller = MemoryContextSwitchTo(scan->memory);
	scan->heap = heap;
	scan->index = summary_open(heap->rs_base.rs_rd, index);
	scan->slot = slot_create(scan->index);
	pgstat_count_index_scan(scan->index->relation);
	scan->next_share = scan->block = scan->share_end = scan->nmisses = 0;

	/* Even without summaries we must take our pages by ranges, as other workers may use them. */
	scan->query = NULL;
	if (summaries_suit(heap->rs_base.rs_rd, heap->rs_base.rs_snapshot) && float_mode_is_default() &&
		!user_has_changed(program))
		scan->query = range_query_create(
			&scan->index->layout, leaf_scan(program->source, leaf)->plan->qual,
			program_begin_where(program, leaf),
			leaf_translate(program->source, leaf, &outputs) ? outputs : NIL, scan->context);
	MemoryContextSwitchTo(caller);
	return true;
}

/* NULL if the table of groups has no room for it.  Then the rows are read, and spill. */
static char *
find_group(BlockScanState *node, const NullableDatum *keys)
{
	const uint16 row = 0;
	Assignment assignment;
	ListCell *cell;

	foreach (cell, node->program->keys)
	{
		Step *key = lfirst(cell);
		NullableDatum value = keys[foreach_current_index(cell)];

		key->column = key->own_column;
		key->own_column->values[row] = value.value;
		key->own_column->isnull[row] = value.isnull;
		key->own_column->has_nulls |= value.isnull;
	}
	groups_find(node->groups, &row, 1, &assignment);
	groups_admit(node->groups, &row, 0, 1, &assignment, &(int){0});
	return node->program->keys != NIL ? assignment.states[row] : group_states(node->groups, 0);
}

static bool
merge_range(RangeScan *scan)
{
	char *states = find_group(scan->node, scan->query->key_values);
	Allocator allocator = context_allocator(groups_memory(scan->node->groups));
	const State *totals[INDEX_MAX_KEYS] = {NULL};
	ListCell *call_cell;
	ListCell *aggregator_cell;

	if (states == NULL)
		return false;
	Assert(list_length(scan->query->calls) == list_length(scan->node->aggregators));
	forboth (call_cell, scan->query->calls, aggregator_cell, scan->node->aggregators)
	{
		const RangeCall *call = lfirst(call_cell);
		const Aggregator *aggregator = lfirst(aggregator_cell);
		SummarizedRows rows = {.count = scan->slot->nrows};

		if (!call->takes_rows)
			continue;
		if (call->column >= 0)
		{
			const SlotColumn *column = &scan->slot->columns[call->column];

			if (call->needs == SUMMARY_TOTALS && totals[call->column] == NULL)
				totals[call->column] = slot_totals(scan->index, scan->slot, call->column);
			rows = (SummarizedRows){column->count, Int64GetDatum(column->least.integer),
									Int64GetDatum(column->greatest.integer), totals[call->column]};
		}
		aggregator->methods->add_summarized(aggregator, states + aggregator->offset, &rows,
											&allocator);
	}
	return true;
}

static RangeUse
use_summary(RangeScan *scan, uint32 range)
{
	MemoryContext caller;
	RangeUse use;

	if (scan->nmisses >= DISCOURAGING_MISSES && scan->nmisses % DISCOURAGED_STRIDE != 0)
		return RANGE_READ;
	if (scan->query == NULL || !summary_lookup(scan->index, range, scan->slot))
		return RANGE_READ;
	ResetExprContext(scan->context);
	caller = MemoryContextSwitchTo(scan->context->ecxt_per_tuple_memory);
	use = range_query_judge(scan->query, scan->slot);
	if (use == RANGE_MERGE && !merge_range(scan))
		use = RANGE_READ;
	MemoryContextSwitchTo(caller);
	return use;
}

/* Returns whether none of the range's pages is left to read. */
static bool
enter_range(RangeScan *scan, uint32 range)
{
	Instrumentation *instrument = scan->node->base.ss.ps.instrument;
	RangeUse use = use_summary(scan, range);
	uint32 npages = use != RANGE_READ ? slot_count_pages(&scan->index->layout, scan->slot) : 0;

	scan->is_settled = use != RANGE_READ;
	scan->nmisses = scan->is_settled ? 0 : scan->nmisses + 1;
	if (instrument != NULL && use == RANGE_MERGE)
		PAGES_SUMMARIZED(instrument) += npages;
	else if (instrument != NULL)
		PAGES_SKIPPED(instrument) += npages;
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
	RangeScan *scan = (RangeScan *) chooser;
	const SlotLayout *layout = &scan->index->layout;
	Instrumentation *instrument = scan->node->base.ss.ps.instrument;

	while (scan->block < scan->share_end || take_share(scan))
	{
		BlockNumber block = (BlockNumber) scan->block++;
		uint32 page = block % layout->pages_per_range;

		CHECK_FOR_INTERRUPTS();
		if (page == 0 && enter_range(scan, block / layout->pages_per_range))
			scan->block = (uint64) block + layout->pages_per_range;
		else if (!scan->is_settled || !slot_covers(layout, scan->slot, page))
		{
			if (instrument != NULL)
				PAGES_READ(instrument)++;
			return block;
		}
	}
	summary_release(scan->index);
	index_close(scan->index->relation, NoLock);
	return InvalidBlockNumber;
}

static Oid
index_for(const PlanState *leaf, const List *tables, const List *indexes)
{
	ListCell *table;
	ListCell *index;

	forboth (table, tables, index, indexes)
	{
		if (leaf != NULL &&
			RelationGetRelid(((const ScanState *) leaf)->ss_currentRelation) == lfirst_oid(table))
			return lfirst_oid(index);
	}
	return InvalidOid;
}

/* All are locked now, so that no REINDEX changes the size of a range between two workers. */
RangeScan *
range_scan_create(BlockScanState *node, const List *tables, const List *indexes)
{
	RangeScan *scan = palloc0(sizeof(RangeScan));
	Source *source = node->program->source;

	scan->chooser = (PageChooser){begin_leaf, next_page};
	scan->node = node;
	scan->context = CreateExprContext(node->base.ss.ps.state);
	scan->memory = AllocSetContextCreate(CurrentMemoryContext, "ExactBlockAgg summaries",
										 ALLOCSET_DEFAULT_SIZES);
	scan->indexes = palloc(source_count_leaves(source) * sizeof(Oid));
	for (int leaf = 0; leaf < source_count_leaves(source); leaf++)
	{
		scan->indexes[leaf] = index_for(leaf_scan(source, leaf), tables, indexes);
		if (OidIsValid(scan->indexes[leaf]))
			LockRelationOid(scan->indexes[leaf], AccessShareLock);
	}
	source_set_chooser(source, &scan->chooser);
	return scan;
}

List *
range_scan_indexes(const RangeScan *scan)
{
	List *indexes = NIL;

	for (int leaf = 0; leaf < source_count_leaves(scan->node->program->source); leaf++)
		if (OidIsValid(scan->indexes[leaf]))
			indexes = lappend_oid(indexes, scan->indexes[leaf]);
	return indexes;
}

static Relation
table_of_leaf(const RangeScan *scan, int leaf)
{
	return ((ScanState *) leaf_scan(scan->node->program->source, leaf))->ss_currentRelation;
}

/* Parameters have no values yet, and so stay unknown, as they were to the planner. */
static double
estimate_pages_read(RangeScan *scan, int leaf, BlockNumber npages, double nsamples)
{
	const Program *program = scan->node->program;
	List *outputs = program->outputs;
	Relation relation = open_index_of_leaf(scan, leaf);
	MemoryContext caller;
	SummaryIndex *index;
	RangeQuery *query;
	PageShares shares;

	if (relation == NULL)
		return npages;
	caller = MemoryContextSwitchTo(scan->memory);
	index = summary_open(table_of_leaf(scan, leaf), relation);
	query = range_query_create(&index->layout, leaf_scan(program->source, leaf)->plan->qual, NIL,
							   leaf_translate(program->source, leaf, &outputs) ? outputs : NIL,
							   CreateStandaloneExprContext());
	shares = sample_ranges(index, query, npages, nsamples);

	summary_release(index);
	index_close(index->relation, NoLock);
	MemoryContextSwitchTo(caller);
	MemoryContextReset(scan->memory);
	return shares.read * npages;
}

bool
range_scan_stays_within(RangeScan *scan, double npages, int nsamples)
{
	int nleaves = source_count_leaves(scan->node->program->source);
	BlockNumber *sizes = palloc0(nleaves * sizeof(BlockNumber));
	double total = 0;
	double samples_per_page;

	for (int leaf = 0; leaf < nleaves; leaf++)
		if (OidIsValid(scan->indexes[leaf]))
			total += sizes[leaf] = RelationGetNumberOfBlocks(table_of_leaf(scan, leaf));
	if (total <= npages)
		return true;
	if (!float_mode_is_default())
		return false;

	samples_per_page = Min(SAMPLES_PER_BUDGET / Max(npages, 1), nsamples / total);
	for (int leaf = 0; leaf < nleaves && npages >= 0; leaf++)
		if (sizes[leaf] > 0)
			npages -= estimate_pages_read(scan, leaf, sizes[leaf], samples_per_page * sizes[leaf]);
	return npages >= 0;
}

/*
 * heap.c
 *		The source that takes the pages of a heap from a scan of core's.
 */
#include "postgres.h"

#include "access/tableam.h"
#include "executor/executor.h"
#include "miscadmin.h"
#include "utils/rel.h"

#include "scan/expr/expression.h"
#include "scan/source/columns.h"
#include "scan/source/heap.h"

/* Beyond this, a tuple mostly has long values that are stepped over. */
#define MAX_PREFETCHED 256

typedef struct HeapSource
{
	Source source;
	ScanState *scan;
	PageStream *stream; /* or NULL */
	ColumnReader *reader;
	PageBatch pages;
} HeapSource;

/*
 * We test a bitmap's conditions on every page, and the executor only on the lossy ones.  So they
 * must cost next to nothing.  A scan that returns no column may not read its pages at all.
 */
static bool
suits_bitmap(const BitmapHeapScan *plan)
{
	ListCell *cell;

	foreach (cell, plan->bitmapqualorig)
		if (!runs_on_batches(lfirst(cell)) || !has_only_loops(lfirst(cell)))
			return false;
	return plan->scan.plan.targetlist != NIL;
}

bool
can_take_pages(const PlanState *plan)
{
	return (IsA(plan, SeqScanState) ||
			(IsA(plan, BitmapHeapScanState) && suits_bitmap((BitmapHeapScan *) plan->plan))) &&
		   ((const ScanState *) plan)->ss_currentRelation->rd_tableam == GetHeapamTableAmRoutine();
}

List *
conditions_to_recheck(const ScanState *scan)
{
	return IsA(scan, BitmapHeapScanState) ? ((BitmapHeapScan *) scan->ps.plan)->bitmapqualorig
										  : NIL;
}

static bool
next_pages(Source *source)
{
	HeapSource *heap = (HeapSource *) source;

	page_batch_read(&heap->pages, heap->scan, heap->stream);
	reader_forget(heap->reader);
	source->batch.nrows = heap->pages.nrows;
	return source->batch.nrows > 0;
}

static void
read_attributes(Source *source, const Bitmapset *columns)
{
	HeapSource *heap = (HeapSource *) source;
	int reach = reader_read(heap->reader, &heap->pages, columns);

	heap->pages.prefetched_bytes = Min(Max(heap->pages.prefetched_bytes, reach), MAX_PREFETCHED);
}

static void
keep_tuples(Source *source, const Selection *rows)
{
	HeapSource *heap = (HeapSource *) source;

	reader_keep(heap->reader, rows);
	page_batch_keep(&heap->pages, rows);
	source->batch.nrows = rows->count;
}

static void
reset_heap(Source *source)
{
	heap_source_follow(source, NULL);
}

static const SourceMethods methods = {next_pages, read_attributes, keep_tuples, reset_heap};

Source *
heap_source(ScanState *scan, const Bitmapset *wanted)
{
	TupleDesc descriptor = RelationGetDescr(scan->ss_currentRelation);
	HeapSource *heap = palloc(sizeof(HeapSource));

	heap->source = (Source){.methods = &methods, .batch = batch_create(descriptor->natts)};
	heap->scan = scan;
	heap->stream = NULL;
	heap->reader = reader_create(descriptor, wanted, &heap->source.batch);
	page_batch_init(&heap->pages);
	return &heap->source;
}

void
heap_source_follow(Source *source, PageStream *stream)
{
	HeapSource *heap = (HeapSource *) source;

	Assert(source->methods == &methods);
	page_batch_release(&heap->pages);
	heap->pages.exhausted = false;
	heap->stream = stream;
}

void
heap_source_filter(Source *source, Selection *rows)
{
	HeapSource *heap = (HeapSource *) source;
	ExprContext *context = heap->scan->ps.ps_ExprContext;
	int kept = 0;

	Assert(source->methods == &methods);
	context->ecxt_scantuple = heap->scan->ss_ScanTupleSlot;
	for (int i = 0; i < rows->count; i++)
	{
		CHECK_FOR_INTERRUPTS();
		page_batch_store_row(&heap->pages, rows->rows[i], context->ecxt_scantuple);
		rows->rows[kept] = rows->rows[i];
		kept += ExecQualAndReset(heap->scan->ps.qual, context);
	}
	ExecClearTuple(context->ecxt_scantuple);
	rows->count = kept;
}

/*
 * rows.c
 *		The values that a summary index takes from the rows of a page.
 *
 * An expression may take long, or read the table itself.  So it runs on a copy of the page, while
 * no buffer is locked; see rule 14 in README.md.
 */
#include "postgres.h"

#include "access/detoast.h"
#include "access/heapam.h"
#include "access/toast_internals.h"
#include "access/visibilitymap.h"
#include "executor/executor.h"
#include "miscadmin.h"
#include "optimizer/optimizer.h"
#include "utils/rel.h"

#include "compat.h"
#include "summary/rows.h"
#include "summary/trust.h"

struct RowReader
{
	SummaryIndex *index;
	Snapshot snapshot;
	BufferAccessStrategy strategy;

	EState *estate;
	TupleTableSlot *slot;
	List *expressions;	   /* of ExprState, in the order of their columns */
	Bitmapset *attributes; /* all that are read */
	bool has_locked_toast;

	PGAlignedBlock page;
};

static Bitmapset *
attributes_read(const SummaryIndex *index, List *expressions)
{
	TupleDesc descriptor = RelationGetDescr(index->table);
	Bitmapset *attributes = NULL;
	ListCell *cell;

	for (int i = 0; i < count_columns(&index->layout); i++)
		if (index->layout.columns[i].attribute < FIRST_EXPRESSION)
			attributes = bms_add_member(attributes, index->layout.columns[i].attribute);
	foreach (cell, pull_var_clause((Node *) expressions, 0))
	{
		AttrNumber attribute = lfirst_node(Var, cell)->varattno;

		attributes = attribute != InvalidAttrNumber
						 ? bms_add_member(attributes, attribute)
						 : bms_add_range(attributes, 1, descriptor->natts);
	}
	return attributes;
}

RowReader *
row_reader_begin(SummaryIndex *index, Snapshot snapshot, BufferAccessStrategy strategy)
{
	RowReader *reader = palloc0(sizeof(RowReader));
	List *expressions = RelationGetIndexExpressions(index->relation);

	Assert(InSecurityRestrictedOperation());
	reader->index = index;
	reader->snapshot = snapshot;
	reader->strategy = strategy;
	reader->estate = CreateExecutorState();
	reader->slot = MakeSingleTupleTableSlot(RelationGetDescr(index->table), &TTSOpsHeapTuple);
	reader->expressions = ExecPrepareExprList(expressions, reader->estate);
	reader->attributes = attributes_read(index, expressions);
	GetPerTupleExprContext(reader->estate)->ecxt_scantuple = reader->slot;
	return reader;
}

void
row_reader_end(RowReader *reader)
{
	ExecDropSingleTupleTableSlot(reader->slot);
	FreeExecutorState(reader->estate);
	pfree(reader);
}

/* Both the map and the page must say so, under the page's lock; see rule 1. */
static bool
is_all_visible(SummaryIndex *index, Buffer buffer)
{
	return PageIsAllVisible(BufferGetPage(buffer)) &&
		   VM_ALL_VISIBLE(index->table, BufferGetBlockNumber(buffer), &index->map_buffer);
}

static HeapTupleData
tuple_at(const RowReader *reader, Page page, BlockNumber block, OffsetNumber offset)
{
	ItemId item = PageGetItemId(page, offset);
	HeapTupleData tuple = {.t_len = ItemIdGetLength(item),
						   .t_tableOid = RelationGetRelid(reader->index->table),
						   .t_data = (HeapTupleHeader) PageGetItem(page, item)};

	ItemPointerSet(&tuple.t_self, block, offset);
	return tuple;
}

/* The buffer is locked.  Returns the number of rows. */
static int
list_rows(const RowReader *reader, Buffer buffer, OffsetNumber *offsets)
{
	Page page = BufferGetPage(buffer);
	OffsetNumber last = Min(PageGetMaxOffsetNumber(page), MaxHeapTuplesPerPage);
	int nrows = 0;

	for (OffsetNumber offset = FirstOffsetNumber; offset <= last; offset++)
	{
		HeapTupleData tuple;

		if (!ItemIdIsNormal(PageGetItemId(page, offset)))
			continue;
		tuple = tuple_at(reader, page, BufferGetBlockNumber(buffer), offset);
		if (reader->snapshot == NULL ||
			HeapTupleSatisfiesVisibility(&tuple, reader->snapshot, buffer))
			offsets[nrows++] = offset;
	}
	return nrows;
}

/* We must not wait for these locks while we have a buffer's, as no deadlock would be noticed. */
static void
lock_toast(RowReader *reader)
{
	Relation toast;
	Relation *indexes;
	int nindexes;

	if (reader->has_locked_toast)
		return;
	toast = table_open(reader->index->table->rd_rel->reltoastrelid, AccessShareLock);
	toast_open_indexes(toast, AccessShareLock, &indexes, &nindexes);
	toast_close_indexes(indexes, nindexes, NoLock);
	table_close(toast, NoLock);
	reader->has_locked_toast = true;
}

/*
 * VACUUM's snapshot does not keep a deleted row's toasted values.  So those are fetched while the
 * page is locked, and only if the row is still there; see rule 15.  Returns whether it was.
 */
static bool
fetch_toasted(RowReader *reader, Buffer buffer)
{
	TupleTableSlot *slot = reader->slot;
	bool is_there = true;

	for (int number = 0; is_there && (number = bms_next_member(reader->attributes, number)) >= 0;)
	{
		Datum *value = &slot->tts_values[number - 1];

		if (slot->tts_isnull[number - 1] ||
			TupleDescAttr(slot->tts_tupleDescriptor, number - 1)->attlen != -1 ||
			!VARATT_IS_EXTERNAL(DatumGetPointer(*value)))
			continue;
		lock_toast(reader);
		race_point("toast", BufferGetBlockNumber(buffer) / reader->index->layout.pages_per_range);
		LockBuffer(buffer, BUFFER_LOCK_SHARE);
		is_there = is_all_visible(reader->index, buffer);
		if (is_there)
			*value =
				PointerGetDatum(detoast_external_attr((struct varlena *) DatumGetPointer(*value)));
		LockBuffer(buffer, BUFFER_LOCK_UNLOCK);
	}
	return is_there;
}

static void
compute_values(RowReader *reader, NullableDatum *row)
{
	const SlotLayout *layout = &reader->index->layout;
	int next = 0;

	for (int i = 0; i < count_columns(layout); i++)
	{
		const IndexedColumn *column = &layout->columns[i];

		if (column->attribute >= FIRST_EXPRESSION)
			row[i].value = ExecEvalExpr(list_nth(reader->expressions, next++),
										GetPerTupleExprContext(reader->estate), &row[i].isnull);
		else
			row[i] = (NullableDatum){reader->slot->tts_values[column->attribute - 1],
									 reader->slot->tts_isnull[column->attribute - 1]};
		if (!row[i].isnull && column->length == -1)
			row[i].value = PointerGetDatum(PG_DETOAST_DATUM_PACKED(row[i].value));
	}
}

/* The values last until the next row is read.  Returns false if the page has changed. */
static bool
read_row(RowReader *reader, Buffer buffer, HeapTuple tuple, NullableDatum *row)
{
	MemoryContext caller = MemoryContextSwitchTo(GetPerTupleMemoryContext(reader->estate));
	bool is_there;

	ResetPerTupleExprContext(reader->estate);
	ExecStoreHeapTuple(tuple, reader->slot, false);
	slot_getsomeattrs(reader->slot, Max(bms_prev_member(reader->attributes, -1), 0));
	is_there =
		reader->snapshot != NULL || !HeapTupleHasExternal(tuple) || fetch_toasted(reader, buffer);
	if (is_there)
		compute_values(reader, row);
	MemoryContextSwitchTo(caller);
	return is_there;
}

PageOutcome
visit_rows(RowReader *reader, BlockNumber block, RowVisitor *visit, void *argument)
{
	Buffer buffer =
		ReadBufferExtended(reader->index->table, MAIN_FORKNUM, block, RBM_NORMAL, reader->strategy);
	OffsetNumber offsets[MaxHeapTuplesPerPage];
	PageOutcome outcome = PAGE_LEFT;
	int nrows = 0;

	LockBuffer(buffer, BUFFER_LOCK_SHARE);
	if (reader->snapshot != NULL || is_all_visible(reader->index, buffer))
	{
		nrows = list_rows(reader, buffer, offsets);
		memcpy(reader->page.data, BufferGetPage(buffer), BLCKSZ);
		outcome = PAGE_TAKEN;
	}
	LockBuffer(buffer, BUFFER_LOCK_UNLOCK);

	for (int i = 0; i < nrows && outcome == PAGE_TAKEN; i++)
	{
		HeapTupleData tuple = tuple_at(reader, reader->page.data, block, offsets[i]);
		NullableDatum row[MAX_COLUMNS];

		CHECK_FOR_INTERRUPTS();
		if (read_row(reader, buffer, &tuple, row))
			visit(row, argument);
		else
			outcome = PAGE_CHANGED;
	}
	ExecClearTuple(reader->slot);
	ReleaseBuffer(buffer);
	return outcome;
}

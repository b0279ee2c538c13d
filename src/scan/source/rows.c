/*
 * rows.c
 *		The source that runs any plan, and turns its rows into columns.
 */
#include "postgres.h"

#include "executor/executor.h"
#include "utils/datum.h"

#include "compat.h"
#include "scan/source/buffer.h"
#include "scan/source/rows.h"

typedef struct RowsSource
{
	BufferedSource buffer;
	PlanState *plan;
	bool has_ended;
} RowsSource;

static inline Datum
copy_value(Datum value, int length, MemoryContext memory)
{
	const char *bytes = DatumGetPointer(value);
	MemoryContext caller;

	if (length == -1 && VARATT_IS_SHORT(bytes) && !VARATT_IS_EXTERNAL(bytes))
		return PointerGetDatum(
			memcpy(MemoryContextAlloc(memory, VARSIZE_SHORT(bytes)), bytes, VARSIZE_SHORT(bytes)));
	caller = MemoryContextSwitchTo(memory);
	value = datumCopy(value, false, length);
	MemoryContextSwitchTo(caller);
	return value;
}

static inline void
take_row(BufferedSource *buffer, TupleTableSlot *slot)
{
	int row = buffer->source.batch.nrows++;

	if (buffer->nfilled > 0)
		slot_getsomeattrs(slot, buffer->filled[buffer->nfilled - 1].number);
	for (int i = 0; i < buffer->nfilled; i++)
	{
		const BufferedColumn *target = &buffer->filled[i];
		Datum value = slot->tts_values[target->number - 1];
		bool isnull = slot->tts_isnull[target->number - 1];

		if (!target->type.by_value && !isnull)
			value = copy_value(value, target->type.length, buffer->memory);
		buffer_set(target, row, value, isnull);
	}
}

/* A plan may keep what it allocates for later rows, so it runs in the query's memory. */
static bool
next_rows(Source *source)
{
	RowsSource *rows = (RowsSource *) source;
	BufferedSource *buffer = &rows->buffer;
	MemoryContext caller = MemoryContextSwitchTo(rows->plan->state->es_query_cxt);

	buffer_clear(buffer);
	while (!rows->has_ended && buffer_has_room(buffer))
	{
		TupleTableSlot *slot = ExecProcNode(rows->plan);

		if (TupIsNull(slot))
			rows->has_ended = true;
		else
			take_row(buffer, slot);
	}
	MemoryContextSwitchTo(caller);

	for (int i = 0; i < buffer->nfilled; i++)
		column_convert(buffer->filled[i].column, buffer->filled[i].type, source->batch.nrows);
	return source->batch.nrows > 0;
}

static void
reset_rows(Source *source)
{
	((RowsSource *) source)->has_ended = false;
}

static const SourceMethods methods = {next_rows, buffer_read, buffer_keep, reset_rows};

Source *
rows_source(PlanState *plan, const Bitmapset *wanted)
{
	RowsSource *rows = palloc0(sizeof(RowsSource));
	TupleDesc descriptor = ExecGetResultType(plan);
	ColumnType *types = palloc((descriptor->natts + 1) * sizeof(ColumnType));

	Assert(!bms_is_member(SUMMARY_COLUMN, wanted));
	foreach_column (number, wanted, descriptor->natts)
		types[number] = column_type(TupleDescAttr(descriptor, number - 1)->atttypid);
	buffer_init(&rows->buffer, &methods, descriptor->natts, types, wanted);
	rows->plan = plan;
	return &rows->buffer.source;
}

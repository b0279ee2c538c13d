/*
 * spill.c
 *		Sets rows aside on disk, so that those of one group come back together.
 *
 * A partial costs about as much as a dozen rows do here.  So if the groups do not fit
 * in memory and their rows are scattered, this is far cheaper than many flushes.
 */
#include "postgres.h"

#include "lib/stringinfo.h"
#include "utils/datum.h"
#include "utils/logtape.h"
#include "utils/memutils.h"

#include "scan/exec/spill.h"

#define MAX_PARTS 256

struct Spill
{
	Program *program;
	MemoryContext memory;
	MemoryContext row_memory; /* for the rows that were read last */
	LogicalTapeSet *tapes;
	LogicalTape *parts[MAX_PARTS];
	int nparts;
	int current; /* the part being read */
	bool is_open;
	StringInfoData record;
};

/* Each part has a buffer of one block, and together those take up to a quarter of the memory. */
Spill *
spill_create(Program *program)
{
	MemoryContext memory =
		AllocSetContextCreate(CurrentMemoryContext, "ExactBlockAgg spill", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(memory);
	Spill *spill = palloc0(sizeof(Spill));

	spill->program = program;
	spill->memory = memory;
	spill->row_memory =
		AllocSetContextCreate(memory, "ExactBlockAgg spilled rows", ALLOCSET_DEFAULT_SIZES);
	spill->tapes = LogicalTapeSetCreate(true, NULL, -1);
	spill->nparts = (int) Min(Max(get_hash_memory_limit() / 4 / BLCKSZ, 4), MAX_PARTS);
	for (int i = 0; i < spill->nparts; i++)
		spill->parts[i] = LogicalTapeCreate(spill->tapes);
	initStringInfo(&spill->record);
	MemoryContextSwitchTo(caller);
	return spill;
}

void
spill_free(Spill *spill)
{
	LogicalTapeSetClose(spill->tapes);
	MemoryContextDelete(spill->memory);
}

static void
append_value(StringInfo record, const Step *step, int row)
{
	Datum value = step->column->values[row];
	bool isnull = (step->filter != NULL && !column_is_true(step->filter->column, row)) ||
				  step->column->isnull[row];
	char *end;

	enlargeStringInfo(record,
					  (int) datumEstimateSpace(value, isnull, step->by_value, step->length));
	end = record->data + record->len;
	datumSerialize(value, isnull, step->by_value, step->length, &end);
	record->len = (int) (end - record->data);
}

/* A record is its length, and then the value of each of the program's steps. */
static void
make_record(Spill *spill, int row)
{
	StringInfo record = &spill->record;
	ListCell *cell;

	record->len = sizeof(int);
	foreach (cell, spill->program->value_steps)
		append_value(record, lfirst(cell), row);
	memcpy(record->data, &record->len, sizeof(int));
}

/* The table of groups goes by a hash's low bits, so the parts go by its high ones. */
void
spill_write(Spill *spill, const uint16 *rows, const uint32 *hashes, int count)
{
	MemoryContext caller = MemoryContextSwitchTo(spill->memory);

	Assert(spill->current == 0 && !spill->is_open);
	for (int i = 0; i < count; i++)
	{
		make_record(spill, rows[i]);
		LogicalTapeWrite(spill->parts[(uint64) hashes[i] * spill->nparts >> 32], spill->record.data,
						 spill->record.len);
	}
	MemoryContextSwitchTo(caller);
}

static bool
read_record(Spill *spill)
{
	LogicalTape *part = spill->parts[spill->current];
	int length;
	size_t got = LogicalTapeRead(part, &length, sizeof(length));

	if (got == 0)
		return false;

	/* The buffer has held every record before, so it is large enough. */
	if (got != sizeof(length) || length > spill->record.maxlen ||
		LogicalTapeRead(part, spill->record.data, length - got) != length - got)
		ereport(ERROR, errcode(ERRCODE_DATA_CORRUPTED),
				errmsg("could not read the rows that ExactBlockAgg set aside"));
	return true;
}

static void
restore_values(Spill *spill, int row)
{
	MemoryContext caller = MemoryContextSwitchTo(spill->row_memory);
	char *next = spill->record.data;
	ListCell *cell;

	foreach (cell, spill->program->value_steps)
	{
		Step *step = lfirst(cell);
		Column *column = step->own_column;

		if (row == 0)
			column_clear_nulls(column);
		step->column = column;
		column->values[row] = datumRestore(&next, &column->isnull[row]);
		column->has_nulls |= column->isnull[row];
	}
	MemoryContextSwitchTo(caller);
}

bool
spill_read(Spill *spill)
{
	MemoryContext caller = MemoryContextSwitchTo(spill->memory);
	int count = 0;

	Assert(!spill_is_read(spill));
	CHECK_FOR_INTERRUPTS();
	if (!spill->is_open)
		LogicalTapeRewindForRead(spill->parts[spill->current], BLCKSZ);
	spill->is_open = true;

	MemoryContextReset(spill->row_memory);
	while (count < BATCH_ROWS && spill->row_memory->mem_allocated < (Size) work_mem * 1024 &&
		   read_record(spill))
		restore_values(spill, count++);
	select_all(&spill->program->selection, count);
	if (count == 0)
	{
		LogicalTapeClose(spill->parts[spill->current++]);
		spill->is_open = false;
	}
	MemoryContextSwitchTo(caller);
	return count > 0;
}

bool
spill_is_read(const Spill *spill)
{
	return spill->current == spill->nparts;
}

int64
spill_kilobytes(const Spill *spill)
{
	return (int64) LogicalTapeSetBlocks(spill->tapes) * (BLCKSZ / 1024);
}

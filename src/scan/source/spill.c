/*
 * spill.c
 *		Sets rows aside on disk, so that those of one group come back together.
 *
 * The node makes one pass over the table, and then one over each part.  Any pass
 * may write parts of its own, for the rows whose groups it has no room for.
 */
#include "postgres.h"

#include "common/hashfn.h"
#include "lib/stringinfo.h"
#include "utils/datum.h"
#include "utils/logtape.h"
#include "utils/memutils.h"

#include "scan/source/spill.h"

#define MAX_PARTS 256

struct Spill
{
	List *steps; /* whose values make up a row */
	Selection *selection;
	MemoryContext memory;
	MemoryContext row_memory; /* for the rows that were read last */
	LogicalTapeSet *tapes;
	uint32 pass;
	int nparts;
	LogicalTape *parts[MAX_PARTS]; /* of this pass; NULL until a row goes there */
	LogicalTape *reading;		   /* NULL in the first pass */
	List *waiting;				   /* the parts of earlier passes */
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

	spill->steps = list_copy(program->value_steps);
	if (program->failure != NULL)
		spill->steps = lappend(spill->steps, program->failure);
	spill->selection = &program->selection;
	spill->memory = memory;
	spill->row_memory =
		AllocSetContextCreate(memory, "ExactBlockAgg spilled rows", ALLOCSET_DEFAULT_SIZES);
	spill->tapes = LogicalTapeSetCreate(true, NULL, -1);
	spill->nparts = (int) Min(Max(get_hash_memory_limit() / 4 / BLCKSZ, 4), MAX_PARTS);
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

/* A record is its length, and then the value of each step. */
static void
make_record(Spill *spill, int row)
{
	StringInfo record = &spill->record;
	ListCell *cell;

	record->len = sizeof(int);
	foreach (cell, spill->steps)
		append_value(record, lfirst(cell), row);
	memcpy(record->data, &record->len, sizeof(int));
}

/* Each pass mixes the hashes in its own way, or it could not divide the rows of one part. */
void
spill_write(Spill *spill, int row, uint32 hash)
{
	MemoryContext caller = MemoryContextSwitchTo(spill->memory);
	LogicalTape **part =
		&spill->parts[(uint64) murmurhash32(hash + spill->pass) * spill->nparts >> 32];

	if (*part == NULL)
		*part = LogicalTapeCreate(spill->tapes);
	make_record(spill, row);
	LogicalTapeWrite(*part, spill->record.data, spill->record.len);
	MemoryContextSwitchTo(caller);
}

/* A part that is rewound has no buffer until it is read. */
bool
spill_next_part(Spill *spill)
{
	MemoryContext caller = MemoryContextSwitchTo(spill->memory);

	for (int i = 0; i < spill->nparts; i++)
		if (spill->parts[i] != NULL)
		{
			LogicalTapeRewindForRead(spill->parts[i], BLCKSZ);
			spill->waiting = lappend(spill->waiting, spill->parts[i]);
			spill->parts[i] = NULL;
		}
	if (spill->reading != NULL)
		LogicalTapeClose(spill->reading);
	spill->reading = spill->waiting != NIL ? llast(spill->waiting) : NULL;
	spill->waiting = list_delete_last(spill->waiting);
	spill->pass++;
	MemoryContextSwitchTo(caller);
	return spill->reading != NULL;
}

static bool
read_record(Spill *spill)
{
	LogicalTape *part = spill->reading;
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

	foreach (cell, spill->steps)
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

	Assert(spill->reading != NULL);
	CHECK_FOR_INTERRUPTS();
	MemoryContextReset(spill->row_memory);
	while (count < BATCH_ROWS && spill->row_memory->mem_allocated < (Size) work_mem * 1024 &&
		   read_record(spill))
		restore_values(spill, count++);
	select_all(spill->selection, count);
	MemoryContextSwitchTo(caller);
	return count > 0;
}

int64
spill_kilobytes(const Spill *spill)
{
	return (int64) LogicalTapeSetBlocks(spill->tapes) * (BLCKSZ / 1024);
}

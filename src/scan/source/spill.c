/*
 * spill.c
 *		Sets rows aside on disk, so that those with one hash come back together.
 *
 * A record is its length, a bit for each column that is NULL, and the other values without any
 * padding.  Tapes are slow to call, so each record is written at once, and many are read at once.
 */
#include "postgres.h"

#include "access/tupmacs.h"
#include "common/hashfn.h"
#include "fmgr.h"
#include "lib/stringinfo.h"
#include "utils/datum.h"
#include "utils/logtape.h"
#include "utils/memutils.h"

#include "compat.h"
#include "scan/source/buffer.h"
#include "scan/source/spill.h"

/* Each part wastes half a block on disk, and has a buffer of one. */
#define FEWEST_PARTS 4
#define MOST_PARTS 128

typedef struct Part
{
	LogicalTape *tape; /* NULL until a row goes there */
	int64 nrows;
} Part;

struct Spill
{
	BufferedSource buffer;
	MemoryContext memory;
	LogicalTapeSet *tapes;
	uint32 pass;
	int nparts; /* that this pass writes */
	Part *parts;
	List *waiting; /* the parts of earlier passes */
	StringInfoData record;

	Part reading;
	int64 nread;
	StringInfoData ahead; /* bytes from the tape, of which those before the cursor are used up */
};

static void
append_word(StringInfo record, Datum value, int length)
{
	Datum aligned;

	store_att_byval(&aligned, value, length);
	if (unlikely(record->maxlen - record->len <= (int) sizeof(Datum)))
		enlargeStringInfo(record, sizeof(Datum));
	memcpy(record->data + record->len, &aligned, sizeof(Datum));
	record->len += length;
}

static void
make_record(Spill *spill, const Batch *batch, int row)
{
	StringInfo record = &spill->record;
	int nulls_size = BITMAPLEN(spill->buffer.nfilled);

	record->len = (int) sizeof(int) + nulls_size;
	memset(record->data + sizeof(int), 0, nulls_size);
	for (int i = 0; i < spill->buffer.nfilled; i++)
	{
		ColumnType type = spill->buffer.filled[i].type;
		const Column *column = batch->columns[spill->buffer.filled[i].number];
		Datum value = column->values[row];

		if (column->isnull[row])
			((uint8 *) record->data)[sizeof(int) + i / 8] |= 1 << i % 8;
		else if (type.by_value)
			append_word(record, from_column_value(value, type), type.length);
		else
		{
			/* A pointer into memory would not outlast its batch. */
			void *bytes = DatumGetPointer(value);
			void *flat =
				type.length == -1 && VARATT_IS_EXTERNAL(bytes) && !VARATT_IS_EXTERNAL_ONDISK(bytes)
					? pg_detoast_datum_packed(bytes)
					: bytes;

			appendBinaryStringInfoNT(record, flat,
									 (int) att_addlength_pointer(0, type.length, flat));
			if (flat != bytes)
				pfree(flat);
		}
	}
	memcpy(record->data, &record->len, sizeof(int));
}

/* Each pass mixes the hashes in its own way, or it could not divide the rows of one part. */
void
spill_write(Spill *spill, const Batch *batch, int row, uint32 hash)
{
	MemoryContext caller = MemoryContextSwitchTo(spill->memory);
	Part *part = &spill->parts[(uint64) murmurhash32(hash + spill->pass) * spill->nparts >> 32];

	Assert(spill_is_divided(spill));
	if (part->tape == NULL)
		part->tape = LogicalTapeCreate(spill->tapes);
	make_record(spill, batch, row);
	LogicalTapeWrite(part->tape, spill->record.data, spill->record.len);
	part->nrows++;
	MemoryContextSwitchTo(caller);
}

/* Returns where the next so many bytes of the part are. */
static inline const char *
look_ahead(Spill *spill, int length)
{
	StringInfo ahead = &spill->ahead;

	if (unlikely(ahead->len - ahead->cursor < length))
	{
		MemoryContext caller = MemoryContextSwitchTo(spill->memory);

		ahead->len -= ahead->cursor;
		memmove(ahead->data, ahead->data + ahead->cursor, ahead->len);
		ahead->cursor = 0;
		enlargeStringInfo(ahead, Max(length - ahead->len, BLCKSZ / 2) + (int) sizeof(Datum));
		ahead->len += (int) LogicalTapeRead(spill->reading.tape, ahead->data + ahead->len,
											ahead->maxlen - ahead->len - sizeof(Datum));
		MemoryContextSwitchTo(caller);
		if (ahead->len < length)
			ereport(ERROR, errcode(ERRCODE_DATA_CORRUPTED),
					errmsg("could not read the rows that ExactBlockAgg set aside"));
	}
	return ahead->data + ahead->cursor;
}

/* The value may be at any address, so its start is copied to one that is aligned. */
static inline const char *
restore_value(const char *bytes, ColumnType type, MemoryContext memory, Datum *value)
{
	union
	{
		Datum aligned;
		char bytes[sizeof(Datum)];
	} start;
	Size size;

	memcpy(start.bytes, bytes, sizeof(Datum));
	if (type.by_value)
	{
		*value = to_column_value(fetch_att(start.bytes, true, type.length), type);
		return bytes + type.length;
	}
	size = att_addlength_pointer(0, type.length, type.length == -1 ? start.bytes : bytes);
	*value = PointerGetDatum(memcpy(MemoryContextAlloc(memory, size), bytes, size));
	return bytes + size;
}

static void
read_record(Spill *spill)
{
	BufferedSource *buffer = &spill->buffer;
	int row = buffer->source.batch.nrows++;
	const uint8 *nulls;
	const char *next;
	int length;

	memcpy(&length, look_ahead(spill, sizeof(int)), sizeof(int));
	nulls = (const uint8 *) look_ahead(spill, length) + sizeof(int);
	next = (const char *) nulls + BITMAPLEN(buffer->nfilled);
	for (int i = 0; i < buffer->nfilled; i++)
	{
		bool isnull = (nulls[i / 8] >> i % 8 & 1) != 0;
		Datum value = 0;

		if (!isnull)
			next = restore_value(next, buffer->filled[i].type, buffer->memory, &value);
		buffer_set(&buffer->filled[i], row, value, isnull);
	}
	spill->ahead.cursor += length;
	Assert(next == spill->ahead.data + spill->ahead.cursor);
}

static bool
next_spilled(Source *source)
{
	Spill *spill = (Spill *) source;

	CHECK_FOR_INTERRUPTS();
	buffer_clear(&spill->buffer);
	for (; spill->nread < spill->reading.nrows && buffer_has_room(&spill->buffer); spill->nread++)
		read_record(spill);
	return source->batch.nrows > 0;
}

/* Its user frees a spill, and never resets it. */
static const SourceMethods methods = {next_spilled, buffer_read, buffer_keep, NULL};

Spill *
spill_create(int ncolumns, const ColumnType *types, const Bitmapset *wanted)
{
	MemoryContext memory =
		AllocSetContextCreate(CurrentMemoryContext, "ExactBlockAgg spill", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(memory);
	Spill *spill = palloc0(sizeof(Spill));

	buffer_init(&spill->buffer, &methods, ncolumns, types, wanted);
	spill->memory = memory;
	spill->tapes = LogicalTapeSetCreate(false, NULL, -1);
	initStringInfo(&spill->record);
	enlargeStringInfo(&spill->record, BITMAPLEN(spill->buffer.nfilled));
	initStringInfo(&spill->ahead);
	MemoryContextSwitchTo(caller);
	return spill;
}

void
spill_free(Spill *spill)
{
	LogicalTapeSetClose(spill->tapes);
	MemoryContextDelete(spill->memory);
}

/* The buffers of the parts take an eighth of the memory at most. */
void
spill_divide(Spill *spill, double nparts)
{
	Size most = Min(get_hash_memory_limit() / 8 / BLCKSZ, MOST_PARTS);

	Assert(!spill_is_divided(spill));
	spill->nparts = (int) Max(Min(nparts, most), FEWEST_PARTS);
	spill->parts = MemoryContextAllocZero(spill->memory, spill->nparts * sizeof(Part));
}

bool
spill_is_divided(const Spill *spill)
{
	return spill->nparts > 0;
}

/* A part that is rewound has no buffer until it is read. */
Source *
spill_next_part(Spill *spill)
{
	MemoryContext caller = MemoryContextSwitchTo(spill->memory);

	for (int i = 0; i < spill->nparts; i++)
	{
		if (spill->parts[i].tape != NULL)
			LogicalTapeRewindForRead(spill->parts[i].tape, BLCKSZ);
		spill->waiting = lappend(spill->waiting, &spill->parts[i]);
	}
	MemoryContextSwitchTo(caller);
	if (spill->reading.tape != NULL)
		LogicalTapeClose(spill->reading.tape);
	spill->reading = (Part){0};
	spill->nread = spill->nparts = spill->ahead.len = spill->ahead.cursor = 0;
	spill->pass++;
	if (spill->waiting == NIL)
		return NULL;
	spill->reading = *(Part *) llast(spill->waiting);
	spill->waiting = list_delete_last(spill->waiting);
	return &spill->buffer.source;
}

int64
spill_count_rows(const Spill *spill)
{
	return spill->reading.nrows;
}

int64
spill_kilobytes(const Spill *spill)
{
	return (int64) LogicalTapeSetBlocks(spill->tapes) * (BLCKSZ / 1024);
}

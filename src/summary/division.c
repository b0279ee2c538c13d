/*
 * division.c
 *		Divides the rows of a range into groups, and makes their strips.
 *
 * Rows are in one group only if their labels have the same bytes.  So whatever is computed from
 * those has one value in a group, under any collation.
 *
 * A HOT update can change the order of a page's rows and leave its summary valid.  So that the
 * summary can still be checked, nothing here depends on that order: the groups are sorted, and the
 * witnesses are those of the row in which they are shortest, and then sort first.
 */
#include "postgres.h"

#include "catalog/pg_type_d.h"
#include "common/hashfn.h"
#include "datatype/timestamp.h"
#include "miscadmin.h"
#include "port/pg_bswap.h"
#include "utils/datum.h"

#include "compat.h"
#include "summary/division.h"
#include "summary/groups.h"

#define INITIAL_GROUPS 64

/* A group needs a row whose witnesses take no more than this. */
#define MAX_WITNESS_BYTES BLCKSZ

/* The largest witnesses of all the groups may take so many times the room, and so our memory. */
#define WITNESS_ALLOWANCE 4

/* Some values as bytes that are equal just if the values are, and that sort integers by size */
typedef struct Spelling
{
	char *bytes;
	Size length;
} Spelling;

typedef struct RowGroup
{
	Spelling key;
	uint32 hash;
	char status;
	RowTally *tally;
	Spelling witnesses;
	Size largest_witnesses; /* that it could have kept */
	NullableDatum *labels;	/* by position; copies of the values of the labels and the witnesses */
} RowGroup;

static inline int
compare_spellings(Spelling a, Spelling b)
{
	int order = memcmp(a.bytes, b.bytes, Min(a.length, b.length));

	return order != 0 ? order : (a.length > b.length) - (a.length < b.length);
}

#define SH_PREFIX groups
#define SH_ELEMENT_TYPE RowGroup
#define SH_KEY_TYPE Spelling
#define SH_KEY key
#define SH_HASH_KEY(table, key) hash_bytes((const unsigned char *) (key).bytes, (int) (key).length)
#define SH_EQUAL(table, a, b) (compare_spellings(a, b) == 0)
#define SH_STORE_HASH
#define SH_GET_HASH(table, group) ((group)->hash)
#define SH_SCOPE static inline
#define SH_DECLARE
#define SH_DEFINE
#include "lib/simplehash.h"

struct Division
{
	const SlotLayout *layout;
	groups_hash *groups;
	Size room;
	Size least_size;   /* of the strips */
	Size witness_size; /* of the largest in each group */
	char *spelled;

	/* The positions of the columns.  Buckets come first, so a query meets the groups by time. */
	List *keys;
	List *witnesses;
};

Division *
division_create(const SlotLayout *layout, Size room)
{
	Division *division = palloc0(sizeof(Division));

	division->layout = layout;
	division->groups = groups_create(CurrentMemoryContext, INITIAL_GROUPS, NULL);
	division->room = room;
	division->spelled = palloc(MAX_COLUMNS * (1 + sizeof(int64)) + Max(room, MAX_WITNESS_BYTES));
	for (int i = 0; i < count_columns(layout); i++)
		if (layout->columns[i].role == ROLE_WITNESS)
			division->witnesses = lappend_int(division->witnesses, i);
		else if (layout->columns[i].role == ROLE_GROUP)
			division->keys = layout->columns[i].bucket != 0 ? lcons_int(i, division->keys)
															: lappend_int(division->keys, i);
	return division;
}

/* A date too remote to count in microseconds is a bucket of its own. */
static int64
bucket_of(const IndexedColumn *column, int64 time)
{
	if (column->type == DATEOID && __builtin_mul_overflow(time, USECS_PER_DAY, &(int64){0}))
		return time;
	if (column->type == DATEOID)
		time *= USECS_PER_DAY;
	return time / column->bucket - (time % column->bucket < 0);
}

static inline Spelling
bytes_of(const IndexedColumn *column, Datum value)
{
	char *pointer = DatumGetPointer(value);

	Assert(!column->by_value);
	if (column->length != -1)
		return (Spelling){pointer, column->length};
	Assert(!VARATT_IS_EXTERNAL(pointer) && !VARATT_IS_COMPRESSED(pointer));
	return (Spelling){VARDATA_ANY(pointer), VARSIZE_ANY_EXHDR(pointer)};
}

/* The bytes of those of the row's values that are passed by reference */
static inline Size
size_of_labels(const SlotLayout *layout, const List *positions, const NullableDatum *row)
{
	Size size = 0;
	ListCell *cell;

	foreach (cell, positions)
		if (!layout->columns[lfirst_int(cell)].by_value && !row[lfirst_int(cell)].isnull)
			size +=
				bytes_of(&layout->columns[lfirst_int(cell)], row[lfirst_int(cell)].value).length;
	return size;
}

/* Returns the end of what it has written: a flag, a word, and any bytes that the word counts. */
static inline char *
spell(char *next, const IndexedColumn *column, NullableDatum value)
{
	Spelling rest = {"", 0};
	int64 word;

	*next++ = (char) value.isnull;
	if (value.isnull)
		return next;
	if (!column->by_value)
		rest = bytes_of(column, value.value);
	word = column->by_value ? word_of(column, value.value).integer : (int64) rest.length;
	if (column->bucket != 0)
		word = bucket_of(column, word);
	word = (int64) pg_hton64((uint64) word ^ SIGN_BIT);
	memcpy(next, &word, sizeof(word));
	if (rest.length > 0)
		memcpy(next + sizeof(word), rest.bytes, rest.length);
	return next + sizeof(word) + rest.length;
}

/* The result lasts until the next.  The labels have been found to fit the room. */
static inline Spelling
spell_columns(Division *division, const List *positions, const NullableDatum *row)
{
	char *next = division->spelled;
	ListCell *cell;

	foreach (cell, positions)
		next = spell(next, &division->layout->columns[lfirst_int(cell)], row[lfirst_int(cell)]);
	return (Spelling){division->spelled, next - division->spelled};
}

static Spelling
copy_spelling(Spelling spelling)
{
	return (Spelling){memcpy(palloc(spelling.length), spelling.bytes, spelling.length),
					  spelling.length};
}

static void
keep_labels(const SlotLayout *layout, const List *positions, const NullableDatum *row,
			RowGroup *group)
{
	ListCell *cell;

	foreach (cell, positions)
	{
		int i = lfirst_int(cell);
		const IndexedColumn *column = &layout->columns[i];
		NullableDatum *label = &group->labels[i];

		if (column->content != HOLDS_LABELS)
			continue;
		if (!column->by_value && label->value != 0)
			pfree(DatumGetPointer(label->value));
		*label = (NullableDatum){
			row[i].isnull ? 0 : datumCopy(row[i].value, column->by_value, column->length),
			row[i].isnull};
	}
}

static void
offer_witnesses(Division *division, const NullableDatum *row, RowGroup *group)
{
	const SlotLayout *layout = division->layout;
	Size size = size_of_labels(layout, division->witnesses, row);
	Size kept = group->witnesses.bytes != NULL
					? size_of_labels(layout, division->witnesses, group->labels)
					: MAX_WITNESS_BYTES;
	Spelling witnesses;

	if (size > group->largest_witnesses && size <= MAX_WITNESS_BYTES)
	{
		division->witness_size += size - group->largest_witnesses;
		group->largest_witnesses = size;
	}
	if (size > kept)
		return;
	witnesses = spell_columns(division, division->witnesses, row);
	if (group->witnesses.bytes != NULL)
	{
		if (size == kept && compare_spellings(witnesses, group->witnesses) >= 0)
			return;
		pfree(group->witnesses.bytes);
	}
	group->witnesses = copy_spelling(witnesses);
	keep_labels(layout, division->witnesses, row, group);
}

static inline bool
may_fit(const Division *division, Size room)
{
	return division->least_size <= room && division->witness_size <= WITNESS_ALLOWANCE * room;
}

bool
division_add(Division *division, const NullableDatum *row)
{
	const SlotLayout *layout = division->layout;
	Size label_size = size_of_labels(layout, division->keys, row);
	RowGroup *group;
	bool found;

	/* Such a key could not even be spelled, so the division gives up for good. */
	if (label_size > division->room)
		division->least_size = label_size;
	if (!may_fit(division, division->room))
		return false;
	group = groups_insert(division->groups, spell_columns(division, division->keys, row), &found);
	if (!found)
	{
		group->key = copy_spelling(group->key);
		group->tally = tally_create(layout);
		group->witnesses = (Spelling){0};
		group->largest_witnesses = 0;
		group->labels = palloc0(count_columns(layout) * sizeof(NullableDatum));
		keep_labels(layout, division->keys, row, group);
		division->least_size += sizeof(uint32) + count_columns(layout) * sizeof(Cell) + label_size;
	}
	tally_add(layout, group->tally, row);
	if (layout->nwitnesses > 0)
		offer_witnesses(division, row, group);
	return true;
}

void
division_merge(const Division *division, RowTally *whole)
{
	groups_iterator iterator;
	const RowGroup *group;

	groups_start_iterate(division->groups, &iterator);
	while ((group = groups_iterate(division->groups, &iterator)) != NULL)
		tally_merge(division->layout, whole, group->tally);
}

static void
write_label(const IndexedColumn *column, Datum label, Writer *writer)
{
	Spelling contents = bytes_of(column, label);
	varattrib_4b header;

	if (column->is_packable && VARHDRSZ_SHORT + contents.length <= VARATT_SHORT_MAX)
	{
		SET_VARSIZE_SHORT(&header, VARHDRSZ_SHORT + contents.length);
		write_bytes(writer, &header, VARHDRSZ_SHORT);
	}
	else if (column->length == -1)
	{
		SET_VARSIZE(&header, VARHDRSZ + contents.length);
		write_bytes(writer, &header, VARHDRSZ);
	}
	write_bytes(writer, contents.bytes, contents.length);
}

/* Writes the cell's bytes, and returns the rest of it. */
static Cell
make_cell(const IndexedColumn *column, int position, const RowGroup *group, Writer *writer)
{
	NullableDatum label = group->labels[position];
	Cell cell = {.count = label.isnull ? 0 : group->tally->nrows};

	if (column->content != HOLDS_LABELS)
	{
		const ColumnTally *tally = &group->tally->columns[position];

		cell = (Cell){tally->least, tally->greatest, tally->count, 0};
		tally_write_totals(column, tally, false, writer);
	}
	else if (!label.isnull && column->by_value)
		cell.least = cell.greatest = word_of(column, label.value);
	else if (!label.isnull)
		write_label(column, label.value, writer);
	return cell;
}

/* The cells come before their bytes, so a second writer fills the gap that is left for them. */
static void
write_strip(const IndexedColumn *column, int position, const List *groups, Writer *writer)
{
	Writer cells = *writer;
	Size first_byte = writer->length + list_length(groups) * sizeof(Cell);
	ListCell *next;

	writer->length = first_byte;
	foreach (next, groups)
	{
		Cell cell = make_cell(column, position, lfirst(next), writer);

		cell.end = (uint32) (writer->length - first_byte);
		write_bytes(&cells, &cell, sizeof(cell));
	}
}

static int
compare_groups(const ListCell *a, const ListCell *b)
{
	return compare_spellings(((const RowGroup *) lfirst(a))->key,
							 ((const RowGroup *) lfirst(b))->key);
}

/* NIL if they are already known not to fit */
static List *
sorted_groups(const Division *division, Size room)
{
	List *groups = NIL;
	groups_iterator iterator;
	RowGroup *group;

	if (!may_fit(division, room))
		return NIL;
	groups_start_iterate(division->groups, &iterator);
	while ((group = groups_iterate(division->groups, &iterator)) != NULL)
	{
		if (division->layout->nwitnesses > 0 && group->witnesses.bytes == NULL)
			return NIL;
		groups = lappend(groups, group);
	}
	list_sort(groups, compare_groups);
	return groups;
}

char *
division_finish(Division *division, Size room, Slot *slot)
{
	const SlotLayout *layout = division->layout;
	List *groups = sorted_groups(division, room);
	Writer writer = {palloc(room), room, 0};
	StripPlace *places = slot_places(layout, slot);
	Size ends[1 + MAX_COLUMNS];
	ListCell *cell;

	Assert(room <= division->room);
	foreach (cell, groups)
		write_bytes(&writer, &((const RowGroup *) lfirst(cell))->tally->nrows, sizeof(uint32));
	ends[0] = writer.length;
	for (int i = 0; i < count_columns(layout); i++)
	{
		CHECK_FOR_INTERRUPTS();
		write_strip(&layout->columns[i], i, groups, &writer);
		ends[1 + i] = writer.length;
	}
	if (groups == NIL || writer.length > room)
		return NULL;

	slot->ngroups = list_length(groups);
	for (int strip = 0; strip <= count_columns(layout); strip++)
	{
		uint32 start = strip_start(places, strip);

		places[strip] = (StripPlace){
			ends[strip], strip_checksum((const char *) writer.data + start, ends[strip] - start)};
	}
	return (char *) writer.data;
}

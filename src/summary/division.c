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
#include "lib/stringinfo.h"
#include "miscadmin.h"
#include "port/pg_bswap.h"
#include "utils/datum.h"

#include "compat.h"
#include "summary/division.h"
#include "summary/groups.h"

#define INITIAL_GROUPS 64

/* A group needs a row whose witnesses take no more than this.  That bounds our memory. */
#define MAX_WITNESS_BYTES BLCKSZ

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
	NullableDatum *labels; /* by position; copies of the values of the labels and the witnesses */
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
	Size least_size; /* of the strips */
	StringInfoData spelled;
};

Division *
division_create(const SlotLayout *layout, Size room)
{
	Division *division = palloc0(sizeof(Division));

	division->layout = layout;
	division->groups = groups_create(CurrentMemoryContext, INITIAL_GROUPS, NULL);
	division->room = room;
	initStringInfo(&division->spelled);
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

static Spelling
bytes_of(const IndexedColumn *column, Datum value)
{
	char *pointer = DatumGetPointer(value);

	Assert(!column->by_value);
	if (column->length != -1)
		return (Spelling){pointer, column->length};
	Assert(!VARATT_IS_EXTERNAL(pointer) && !VARATT_IS_COMPRESSED(pointer));
	return (Spelling){VARDATA_ANY(pointer), VARSIZE_ANY_EXHDR(pointer)};
}

static void
spell(StringInfo spelled, const IndexedColumn *column, NullableDatum value)
{
	Spelling rest = {"", 0};
	int64 word;

	appendStringInfoCharMacro(spelled, value.isnull);
	if (value.isnull)
		return;
	if (column->by_value)
		word = word_of(column, value.value).integer;
	else
		word = (int64) (rest = bytes_of(column, value.value)).length;
	if (column->bucket != 0)
		word = bucket_of(column, word);
	word = (int64) pg_hton64((uint64) word ^ SIGN_BIT);
	appendBinaryStringInfoNT(spelled, (const char *) &word, sizeof(word));
	if (rest.length > 0)
		appendBinaryStringInfoNT(spelled, rest.bytes, (int) rest.length);
}

/* Buckets come first, so that a query meets the groups of each span of time together. */
static Spelling
spell_columns(Division *division, ColumnRole role, const NullableDatum *row)
{
	const SlotLayout *layout = division->layout;

	resetStringInfo(&division->spelled);
	for (int has_bucket = 1; has_bucket >= 0; has_bucket--)
		for (int i = 0; i < count_columns(layout); i++)
			if (layout->columns[i].role == role && (layout->columns[i].bucket != 0) == has_bucket)
				spell(&division->spelled, &layout->columns[i], row[i]);
	return (Spelling){division->spelled.data, division->spelled.len};
}

static Spelling
copy_spelling(Spelling spelling)
{
	return (Spelling){memcpy(palloc(spelling.length), spelling.bytes, spelling.length),
					  spelling.length};
}

static void
keep_labels(const SlotLayout *layout, ColumnRole role, const NullableDatum *row, RowGroup *group)
{
	for (int i = 0; i < count_columns(layout); i++)
	{
		const IndexedColumn *column = &layout->columns[i];
		NullableDatum *label = &group->labels[i];

		if (column->role != role || column->content != HOLDS_LABELS)
			continue;
		if (!column->by_value && label->value != 0)
			pfree(DatumGetPointer(label->value));
		*label = (NullableDatum){
			row[i].isnull ? 0 : datumCopy(row[i].value, column->by_value, column->length),
			row[i].isnull};
	}
}

/* The bytes of the row's values that are passed by reference, in the columns of one role */
static Size
size_of_labels(const SlotLayout *layout, ColumnRole role, const NullableDatum *row)
{
	Size size = 0;

	for (int i = 0; i < count_columns(layout); i++)
		if (layout->columns[i].role == role && !layout->columns[i].by_value && !row[i].isnull)
			size += bytes_of(&layout->columns[i], row[i].value).length;
	return size;
}

static void
offer_witnesses(Division *division, const NullableDatum *row, RowGroup *group)
{
	const SlotLayout *layout = division->layout;
	Size size = size_of_labels(layout, ROLE_WITNESS, row);
	Size kept = group->witnesses.bytes != NULL ? size_of_labels(layout, ROLE_WITNESS, group->labels)
											   : MAX_WITNESS_BYTES;
	Spelling witnesses;

	if (size > kept)
		return;
	witnesses = spell_columns(division, ROLE_WITNESS, row);
	if (group->witnesses.bytes != NULL)
	{
		if (size == kept && compare_spellings(witnesses, group->witnesses) >= 0)
			return;
		pfree(group->witnesses.bytes);
	}
	group->witnesses = copy_spelling(witnesses);
	keep_labels(layout, ROLE_WITNESS, row, group);
}

bool
division_add(Division *division, const NullableDatum *row)
{
	const SlotLayout *layout = division->layout;
	Size label_size = size_of_labels(layout, ROLE_GROUP, row);
	RowGroup *group;
	bool found;

	if (label_size > division->room)
		division->least_size = label_size;
	if (division->least_size > division->room)
		return false;
	group = groups_insert(division->groups, spell_columns(division, ROLE_GROUP, row), &found);
	if (!found)
	{
		group->key = copy_spelling(group->key);
		group->tally = tally_create(layout);
		group->witnesses = (Spelling){0};
		group->labels = palloc0(count_columns(layout) * sizeof(NullableDatum));
		keep_labels(layout, ROLE_GROUP, row, group);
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

static void
write_strip(const IndexedColumn *column, int position, const List *groups, Writer *writer)
{
	Writer cells = *writer;
	Size first_byte = writer->length += list_length(groups) * sizeof(Cell);
	ListCell *next;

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
sorted_groups(const Division *division)
{
	List *groups = NIL;
	groups_iterator iterator;
	RowGroup *group;

	if (division->least_size > division->room)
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
	List *groups = sorted_groups(division);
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

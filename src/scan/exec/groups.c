/*
 * groups.c
 *		The hash table of a block scan's groups.
 *
 * A group shows its keys as its first row had them.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/memutils.h"

#include "scan/exec/groups.h"

/* Groups are allocated this many at a time, each as its states and then its values. */
#define GROUPS_PER_CHUNK 32

#define PREFETCH_DISTANCE 16

/* Collisions cost mispredicted branches, so a table stays this sparse while it fits the cache. */
#define BUCKETS_PER_GROUP 8
#define MAX_SPARSE_BYTES (256 * 1024)
#define INITIAL_BUCKETS 16

/* Stands for the row being looked up, where the hash table expects a group */
#define CURRENT_ROW NULL

typedef struct Bucket
{
	char *group;
	uint32 hash;
	uint8 number;
	char status;
} Bucket;

/* If the row's own value was toasted, a copy of that lies behind the detoasted one. */
typedef struct GroupValue
{
	Datum value;
	bool isnull;
	bool was_toasted;
} GroupValue;

struct GroupTable
{
	KeySet *keys;
	List *passengers;
	Size state_size;
	Size group_size;

	MemoryContext memory;
	MemoryContext other_memory; /* or NULL */
	struct buckets_hash *buckets;
	List *chunks;
	uint32 count;
	uint32 last_count; /* before it was emptied */
	Size limit;
	Size growth; /* that is expected of a group; zero if the states do not grow */
	bool is_full;
	Size copied_size; /* held by values that are passed by reference */

	int row; /* the one being looked up */
};

static inline char *
group_at(const GroupTable *table, uint32 number)
{
	Assert(number < table->count);
	return (char *) list_nth(table->chunks, (int) (number / GROUPS_PER_CHUNK)) +
		   number % GROUPS_PER_CHUNK * table->group_size;
}

static inline GroupValue *
values_of(const GroupTable *table, char *group)
{
	return (GroupValue *) (group + table->state_size);
}

static pg_attribute_always_inline bool
key_matches(const Key *key, const GroupValue *stored, int row)
{
	if (unlikely(stored->isnull || key->column->isnull[row]))
		return stored->isnull && key->column->isnull[row];
	return keys_equal(key, stored->value, key->values[row]);
}

static bool
row_is_in_group(const GroupTable *table, char *group)
{
	for (int i = 0; i < table->keys->nkeys; i++)
		if (!key_matches(&table->keys->keys[i], &values_of(table, group)[i], table->row))
			return false;
	return true;
}

/* Every lookup brings its hash, and every bucket keeps its own. */
#define SH_PREFIX buckets
#define SH_ELEMENT_TYPE Bucket
#define SH_KEY_TYPE char *
#define SH_KEY group
#define SH_HASH_KEY(table, key) 0
#define SH_EQUAL(table, a, b) row_is_in_group((table)->private_data, a)
#define SH_STORE_HASH
#define SH_GET_HASH(table, bucket) ((bucket)->hash)
#define SH_SCOPE static inline
#define SH_DECLARE
#define SH_DEFINE
#include "lib/simplehash.h"

static Size
group_size(int nvalues, Size state_size)
{
	return state_size + nvalues * sizeof(GroupValue);
}

Size
group_footprint(int nvalues, Size state_size)
{
	return group_size(nvalues, state_size) + 2 * sizeof(Bucket);
}

GroupTable *
groups_create(KeySet *keys, List *passengers, Size state_size, MemoryContext other_memory,
			  Size limit)
{
	GroupTable *table = palloc0(sizeof(GroupTable));

	table->keys = keys;
	table->passengers = passengers;
	table->limit = Min(limit, get_hash_memory_limit());
	table->other_memory = other_memory;
	table->state_size = state_size;
	table->group_size = group_size(keys->nkeys + list_length(passengers), state_size);

	/* Small blocks, so that the last one does not overshoot the limit by much */
	table->memory = AllocSetContextCreate(
		CurrentMemoryContext, "ExactBlockAgg groups", 0, ALLOCSET_DEFAULT_INITSIZE,
		table->limit < 4096 * 1024 ? ALLOCSET_DEFAULT_INITSIZE : 256 * 1024);
	return table;
}

void
groups_expect_growth(GroupTable *table, Size growth)
{
	table->growth = growth;
}

void
groups_clear(GroupTable *table)
{
	if (table->growth > 0 && table->is_full)
		table->growth = groups_size(table) / table->count;
	MemoryContextReset(table->memory);
	if (table->other_memory != NULL)
		MemoryContextReset(table->other_memory);
	table->buckets = NULL;
	if (table->count > 0)
		table->last_count = table->count;
	table->chunks = NIL;
	table->count = 0;
	table->copied_size = 0;
	table->is_full = false;
}

/*
 * A table that could not hold a few groups would need a pass for every one.  So
 * its first chunk is allowed whatever it takes, but not what those groups point to.
 * States that grow with their rows leave no such choice.
 */
static bool
has_outgrown_limit(const GroupTable *table)
{
	Size size = groups_size(table);

	if (table->growth > 0)
		size = Max(size, (table->count + 1) * table->growth);
	else if (table->count <= GROUPS_PER_CHUNK)
		size += table->copied_size - table->memory->mem_allocated;
	return size > table->limit || table->count >= PG_INT32_MAX;
}

static inline char *
toasted_form(const GroupValue *stored)
{
	Assert(stored->was_toasted);
	return DatumGetPointer(stored->value) + MAXALIGN(VARSIZE_ANY(DatumGetPointer(stored->value)));
}

/* The compared value differs from the row's own only if that is toasted. */
static inline void
store_value(GroupTable *table, ColumnType type, const Column *column, Datum compared,
			GroupValue *stored)
{
	const char *own = DatumGetPointer(column->values[table->row]);
	Size own_size = 0;
	Size size;

	stored->isnull = column->isnull[table->row];
	stored->value = compared;
	if (type.by_value || stored->isnull)
		return;
	size = datumGetSize(compared, false, type.length);
	stored->was_toasted = DatumGetPointer(compared) != own &&
						  (VARATT_IS_COMPRESSED(own) || VARATT_IS_EXTERNAL_ONDISK(own));
	if (stored->was_toasted)
		own_size = VARSIZE_ANY(own);
	stored->value =
		PointerGetDatum(memcpy(MemoryContextAllocHuge(table->memory, MAXALIGN(size) + own_size),
							   DatumGetPointer(compared), size));
	if (stored->was_toasted)
		memcpy(toasted_form(stored), own, own_size);
	table->copied_size += size + own_size;
}

static char *
add_group(GroupTable *table)
{
	GroupValue *stored;
	char *group;
	ListCell *cell;

	if (table->count % GROUPS_PER_CHUNK == 0)
	{
		MemoryContext caller = MemoryContextSwitchTo(table->memory);

		table->chunks = lappend(table->chunks, palloc0(GROUPS_PER_CHUNK * table->group_size));
		MemoryContextSwitchTo(caller);
	}
	group = group_at(table, table->count++);
	stored = values_of(table, group);
	for (const Key *key = table->keys->keys; key < table->keys->keys + table->keys->nkeys; key++)
		store_value(table, key->type, key->column, key->values[table->row], stored++);
	foreach (cell, table->passengers)
	{
		const Passenger *passenger = lfirst(cell);

		store_value(table, passenger->type, passenger->column,
					passenger->column->values[table->row], stored++);
	}
	return group;
}

static void
ready_buckets(GroupTable *table)
{
	uint64 most = Min(table->limit / 8, MAX_SPARSE_BYTES) / sizeof(Bucket);
	uint64 wanted = Min((uint64) table->count * BUCKETS_PER_GROUP, most);

	if (table->buckets == NULL)
		table->buckets = buckets_create(
			table->memory, Max(Min(2 * (uint64) table->last_count, most / 2), INITIAL_BUCKETS),
			table);
	else if (table->buckets->size < wanted)
		buckets_grow(table->buckets, wanted);
}

/* Finds the first group that has each row's hash, or NULL.  That is nearly always its own. */
static void
guess_groups(const GroupTable *table, int first, int end, Assignment *assignment)
{
	const uint32 *hashes = assignment->hashes;
	const Bucket *buckets = table->buckets->data;
	uint32 mask = table->buckets->sizemask;

	for (int row = first; row < end; row++)
	{
		uint32 at = hashes[row] & mask;

		__builtin_prefetch(&buckets[hashes[Min(row + PREFETCH_DISTANCE, end - 1)] & mask]);
		while (buckets[at].hash != hashes[row] && buckets[at].group != NULL)
			at = (at + 1) & mask;
		assignment->states[row] = buckets[at].group;
		assignment->numbers[row] = buckets[at].number;
		__builtin_prefetch(buckets[at].group);
	}
}

/* Takes back the guesses that one key does not bear out, and returns whether there were any. */
static pg_attribute_always_inline bool
check_guesses(const GroupTable *table, int index, Equality equality, int first, int end,
			  char **groups)
{
	Key key = table->keys->keys[index];
	Size offset = table->state_size + index * sizeof(GroupValue);
	bool any_wrong = false;

	key.equality = equality;
	key.type.by_value |= equality == EQUALITY_OF_WORDS;
	for (int row = first; row < end; row++)
		if (groups[row] != NULL &&
			unlikely(!key_matches(&key, (const GroupValue *) (groups[row] + offset), row)))
		{
			groups[row] = NULL;
			any_wrong = true;
		}
	return any_wrong;
}

/* Leaves the row without a group if it has none, and there is no room for one. */
static void
find_or_add_group(GroupTable *table, int row, Assignment *assignment)
{
	uint32 hash = assignment->hashes[row];
	Bucket *bucket;
	bool found = true;

	table->row = row;
	bucket = table->is_full ? buckets_lookup_hash(table->buckets, CURRENT_ROW, hash)
							: buckets_insert_hash(table->buckets, CURRENT_ROW, hash, &found);
	if (!found)
	{
		bucket->number = (uint8) table->count;
		bucket->group = add_group(table);
		table->is_full = has_outgrown_limit(table);
	}
	if (bucket != NULL)
	{
		assignment->states[row] = bucket->group;
		assignment->numbers[row] = bucket->number;
	}
}

/* Short loops, one after the other, let the CPU wait for many rows' memory at once. */
int
groups_find(GroupTable *table, int first, int end, Assignment *assignment)
{
	bool any_wrong = false;

	assignment->is_final = false;
	if (table->keys->nkeys == 0)
		return end;

	ready_buckets(table);
	end = first + key_set_hash(table->keys, first, end - first, assignment->hashes + first);
	guess_groups(table, first, end, assignment);
	for (int i = 0; i < table->keys->nkeys; i++)
	{
		Equality equality = table->keys->keys[i].equality;

		any_wrong |=
			equality == EQUALITY_OF_WORDS
				? check_guesses(table, i, EQUALITY_OF_WORDS, first, end, assignment->states)
				: check_guesses(table, i, equality, first, end, assignment->states);
	}

	assignment->is_final = table->is_full;
	for (int row = first; table->is_full && any_wrong && row < end; row++)
		if (assignment->states[row] == NULL)
			find_or_add_group(table, row, assignment);
	return end;
}

bool
groups_are_full(const GroupTable *table)
{
	return table->is_full;
}

int
groups_admit(GroupTable *table, int first, int end, uint32 most, Assignment *assignment)
{
	uint32 ngroups = table->count;

	if (table->keys->nkeys == 0)
	{
		table->row = first;
		if (table->count == 0)
			add_group(table);
		return end;
	}

	/* The states have grown since the last group was added. */
	table->is_full |= table->count > 0 && has_outgrown_limit(table);
	for (int row = first; row < end && !assignment->is_final; row++)
	{
		if (likely(assignment->states[row] != NULL))
			continue;
		find_or_add_group(table, row, assignment);
		if (table->count - ngroups >= most)
			return row + 1;
	}
	return end;
}

uint32
groups_count(const GroupTable *table)
{
	return table->count;
}

char *
group_states(const GroupTable *table, uint32 number)
{
	return group_at(table, number);
}

NullableDatum
group_value(const GroupTable *table, uint32 number, int index)
{
	const GroupValue *stored = &values_of(table, group_at(table, number))[index];
	int nkeys = table->keys->nkeys;
	ColumnType type = index < nkeys
						  ? table->keys->keys[index].type
						  : ((Passenger *) list_nth(table->passengers, index - nkeys))->type;

	if (stored->was_toasted)
		return (NullableDatum){PointerGetDatum(toasted_form(stored)), false};
	return (NullableDatum){stored->isnull ? 0 : from_column_value(stored->value, type),
						   stored->isnull};
}

MemoryContext
groups_memory(const GroupTable *table)
{
	return table->memory;
}

Size
groups_size(const GroupTable *table)
{
	return table->memory->mem_allocated +
		   (table->other_memory != NULL ? table->other_memory->mem_allocated : 0);
}

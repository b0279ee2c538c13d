/*
 * groups.c
 *		The hash table of a block scan's groups.
 *
 * Keys are compared by their bytes.  That may split what the query calls one
 * group, as with 1.0 and 1.00, but the Finalize Aggregate above joins the
 * parts again.  So we need no operators or collations, and nothing can fail.
 * key_match.h has the variants.  A group shows its keys as its first row had them.
 */
#include "postgres.h"

#include "access/detoast.h"
#include "common/hashfn.h"
#include "miscadmin.h"
#include "utils/datum.h"
#include "utils/memutils.h"

#include "compat.h"
#include "scan/exec/groups.h"
#include "scan/representation.h"
#include "scan/short_value.h"

/* Groups are allocated this many at a time, each as its states and then its keys. */
#define GROUPS_PER_CHUNK 32

#define PREFETCH_DISTANCE 16

/* Collisions cost mispredicted branches, so a table stays this sparse while it fits the cache. */
#define BUCKETS_PER_GROUP 8
#define MAX_SPARSE_BYTES (256 * 1024)
#define INITIAL_BUCKETS 16

/* Keys are fetched about this much at a time, which stays in the cache until they are hashed. */
#define FETCHED_BYTES (64 * 1024)

#define NULL_KEY_HASH 0x9E3779B9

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
typedef struct GroupKey
{
	Datum value;
	bool isnull;
	bool was_toasted;
} GroupKey;

struct GroupTable
{
	int nkeys;
	Step **keys;
	KeyMatch match;
	Size state_size;
	Size group_size;

	MemoryContext memory;
	MemoryContext other_memory; /* or NULL */
	struct buckets_hash *buckets;
	List *chunks;
	uint32 count;
	uint32 last_count; /* before it was emptied */
	Size limit;
	bool is_full;
	Size key_size; /* held by keys that are passed by reference */

	int row;					 /* the one being looked up */
	List *varlena_keys;			 /* their positions */
	MemoryContext fetched;		 /* detoasted keys of the rows being assigned */
	Datum (*values)[BATCH_ROWS]; /* by key and row, as they are compared */
};

static inline char *
group_at(const GroupTable *table, uint32 number)
{
	Assert(number < table->count);
	return (char *) list_nth(table->chunks, (int) (number / GROUPS_PER_CHUNK)) +
		   number % GROUPS_PER_CHUNK * table->group_size;
}

static inline GroupKey *
keys_of(const GroupTable *table, char *group)
{
	return (GroupKey *) (group + table->state_size);
}

typedef struct Bytes
{
	const char *data;
	Size length;
} Bytes;

static inline bool
is_toasted(const char *varlena)
{
	return VARATT_IS_EXTERNAL(varlena) || VARATT_IS_COMPRESSED(varlena);
}

static inline bool
must_be_fetched(const GroupTable *table, const char *varlena)
{
	/* A pointer into memory says nothing of the value, as the address may be used again. */
	return is_toasted(varlena) &&
		   (table->match != MATCH_STORAGE ||
			(VARATT_IS_EXTERNAL(varlena) && !VARATT_IS_EXTERNAL_ONDISK(varlena)));
}

/* What a key that is passed by reference consists of */
static inline Bytes
key_bytes(const GroupTable *table, const Step *key, Datum value)
{
	const char *pointer = DatumGetPointer(value);

	Assert(!key->by_value && (key->length != -1 || !must_be_fetched(table, pointer)));
	if (key->length == -1 && table->match == MATCH_STORAGE)
		return (Bytes){pointer, VARSIZE_ANY(pointer)};
	if (key->length == -1)
		return (Bytes){VARDATA_ANY(pointer), VARSIZE_ANY_EXHDR(pointer)};
	return (Bytes){pointer, datumGetSize(value, false, key->length)};
}

static pg_attribute_always_inline bool
same_bytes(Bytes a, Bytes b)
{
	ShortKey packed[2];

	if (a.length != b.length)
		return false;

	/* Flags and codes are common keys, and too short to be worth a call. */
	if (short_key_of_bytes(a.data, a.length, &packed[0]) &&
		short_key_of_bytes(b.data, a.length, &packed[1]))
		return short_keys_equal(packed[0], packed[1]);
	return memcmp(a.data, b.data, a.length) == 0;
}

static pg_attribute_always_inline bool
key_matches(const GroupTable *table, const Step *key, bool by_value, GroupKey stored, Datum value,
			bool isnull)
{
	if (unlikely(stored.isnull || isnull))
		return stored.isnull && isnull;
	return by_value ? stored.value == value
					: same_bytes(key_bytes(table, key, stored.value), key_bytes(table, key, value));
}

static inline bool
is_compared_as_float(const GroupTable *table, const Step *key)
{
	return table->match == MATCH_VALUE && representation_of(key->type) == AS_FLOAT;
}

/* The same bits for all floats that are equal, also where subnormals are taken for zero */
static inline Datum
canonical_float(const Step *key, Datum datum)
{
	double value = DatumGetFloat8(datum);
	bool is_zero = key->type == FLOAT4OID ? narrow_to_real(value) == 0 : value == 0;

	return Float8GetDatum(isnan(value) ? NAN : is_zero ? 0 : value);
}

static bool
row_is_in_group(const GroupTable *table, char *group)
{
	for (int i = 0; i < table->nkeys; i++)
	{
		const Step *key = table->keys[i];
		GroupKey stored = keys_of(table, group)[i];
		Datum value = table->values[i][table->row];

		if (is_compared_as_float(table, key))
		{
			stored.value = canonical_float(key, stored.value);
			value = canonical_float(key, value);
		}
		if (!key_matches(table, key, key->by_value, stored, value, key->column->isnull[table->row]))
			return false;
	}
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
group_size(int nkeys, Size state_size)
{
	return state_size + nkeys * sizeof(GroupKey);
}

Size
group_footprint(int nkeys, Size state_size)
{
	return group_size(nkeys, state_size) + 2 * sizeof(Bucket);
}

GroupTable *
groups_create(List *keys, KeyMatch match, Size state_size, MemoryContext other_memory)
{
	GroupTable *table = palloc0(sizeof(GroupTable));

	table->nkeys = list_length(keys);
	table->keys = palloc(table->nkeys * sizeof(Step *));
	for (int i = 0; i < table->nkeys; i++)
	{
		table->keys[i] = list_nth(keys, i);
		if (table->keys[i]->length == -1)
			table->varlena_keys = lappend_int(table->varlena_keys, i);
	}
	table->values = palloc(table->nkeys * sizeof(*table->values));
	table->match = match;
	table->limit = get_hash_memory_limit();
	table->other_memory = other_memory;
	table->state_size = state_size;
	table->group_size = group_size(table->nkeys, state_size);

	/* Small blocks, so that the last one does not overshoot the limit by much */
	table->memory = AllocSetContextCreate(CurrentMemoryContext, "ExactBlockAgg groups", 0,
										  ALLOCSET_DEFAULT_INITSIZE,
										  work_mem < 4096 ? ALLOCSET_DEFAULT_INITSIZE : 256 * 1024);
	table->fetched = AllocSetContextCreate(CurrentMemoryContext, "ExactBlockAgg fetched keys",
										   ALLOCSET_DEFAULT_SIZES);
	return table;
}

void
groups_clear(GroupTable *table)
{
	MemoryContextReset(table->memory);
	if (table->other_memory != NULL)
		MemoryContextReset(table->other_memory);
	table->buckets = NULL;
	if (table->count > 0)
		table->last_count = table->count;
	table->chunks = NIL;
	table->count = 0;
	table->key_size = 0;
	table->is_full = false;
}

/*
 * A table that could not hold a few groups would need a pass for every one.  So
 * its first chunk is allowed whatever it takes, but not what those groups point to.
 */
static bool
has_outgrown_limit(const GroupTable *table)
{
	Size size = table->count <= GROUPS_PER_CHUNK ? table->key_size
												 : MemoryContextMemAllocated(table->memory, false);

	if (table->other_memory != NULL)
		size += MemoryContextMemAllocated(table->other_memory, false);
	return size > table->limit || table->count >= PG_INT32_MAX;
}

static inline char *
toasted_form(const GroupKey *stored)
{
	Assert(stored->was_toasted);
	return DatumGetPointer(stored->value) + MAXALIGN(VARSIZE_ANY(DatumGetPointer(stored->value)));
}

/* Copies the current row's value of a key that is passed by reference. */
static void
store_key(GroupTable *table, int index, GroupKey *stored)
{
	const Step *key = table->keys[index];
	Datum compared = table->values[index][table->row];
	const char *own = DatumGetPointer(key->column->values[table->row]);
	Size size = datumGetSize(compared, false, key->length);
	Size own_size = 0;

	stored->was_toasted = key->length == -1 && DatumGetPointer(compared) != own &&
						  (VARATT_IS_COMPRESSED(own) || VARATT_IS_EXTERNAL_ONDISK(own));
	if (stored->was_toasted)
		own_size = VARSIZE_ANY(own);
	stored->value =
		PointerGetDatum(memcpy(palloc_extended(MAXALIGN(size) + own_size, MCXT_ALLOC_HUGE),
							   DatumGetPointer(compared), size));
	if (stored->was_toasted)
		memcpy(toasted_form(stored), own, own_size);
	table->key_size += size + own_size;
}

static char *
add_group(GroupTable *table)
{
	MemoryContext caller = MemoryContextSwitchTo(table->memory);
	GroupKey *stored;
	char *group;

	if (table->count % GROUPS_PER_CHUNK == 0)
		table->chunks = lappend(table->chunks, palloc0(GROUPS_PER_CHUNK * table->group_size));
	group = group_at(table, table->count++);
	stored = keys_of(table, group);
	for (int i = 0; i < table->nkeys; i++)
	{
		stored[i].isnull = table->keys[i]->column->isnull[table->row];
		if (table->keys[i]->by_value)
			stored[i].value = table->values[i][table->row];
		else if (!stored[i].isnull)
			store_key(table, i, &stored[i]);
	}
	MemoryContextSwitchTo(caller);
	return group;
}

/*
 * Fills in the values of the keys that can be toasted.  It goes row by row, so
 * that no work is lost if it must stop for memory; it returns how many it did.
 */
static int
fetch_keys(GroupTable *table, const uint16 *rows, int count)
{
	Size size = 0;
	ListCell *cell;

	for (int i = 0; i < count; i++)
		foreach (cell, table->varlena_keys)
		{
			const Column *column = table->keys[lfirst_int(cell)]->column;
			Pointer value = DatumGetPointer(column->values[rows[i]]);

			if (!column->isnull[rows[i]] && unlikely(must_be_fetched(table, value)))
			{
				CHECK_FOR_INTERRUPTS();
				value = (Pointer) detoast_attr((struct varlena *) value);
				size += VARSIZE_ANY(value);
				if (size > FETCHED_BYTES)
					count = i + 1;
			}
			table->values[lfirst_int(cell)][rows[i]] = PointerGetDatum(value);
		}
	return count;
}

/* Mixes one key into the hashes, and fills in its values. */
static void
hash_key(GroupTable *table, int index, const uint16 *rows, int count, uint32 *hashes)
{
	const Step *key = table->keys[index];
	const Column *column = key->column;
	Datum *values = table->values[index];
	const Datum *source = key->length == -1 ? values : column->values;
	bool by_value = key->by_value;
	bool as_float = is_compared_as_float(table, key);

	for (int i = 0; i < count; i++)
	{
		int row = rows[i];
		Datum value = source[row];
		uint32 hash;

		if (column->isnull[row])
			hash = NULL_KEY_HASH;
		else if (by_value)
			hash = short_key_hash((ShortKey){as_float ? canonical_float(key, value) : value, 0});
		else
		{
			Bytes bytes = key_bytes(table, key, value);
			ShortKey packed;

			hash = short_key_of_bytes(bytes.data, bytes.length, &packed)
					   ? short_key_hash(packed)
					   : hash_bytes((const unsigned char *) bytes.data, (int) bytes.length);
		}
		values[row] = value;
		hashes[i] = hash_combine(hashes[i], hash);
	}
}

/* Returns of how many rows: not all, if the keys are large. */
static int
hash_keys(GroupTable *table, const uint16 *rows, int count, uint32 *hashes)
{
	if (table->varlena_keys != NIL)
	{
		MemoryContext caller = MemoryContextSwitchTo(table->fetched);

		MemoryContextReset(table->fetched);
		count = fetch_keys(table, rows, count);
		MemoryContextSwitchTo(caller);
	}
	memset(hashes, 0, count * sizeof(uint32));
	for (int i = 0; i < table->nkeys; i++)
		hash_key(table, i, rows, count, hashes);
	return count;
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
guess_groups(const GroupTable *table, int count, Assignment *assignment)
{
	const uint32 *hashes = assignment->hashes;
	const Bucket *buckets = table->buckets->data;
	uint32 mask = table->buckets->sizemask;

	for (int i = 0; i < count; i++)
	{
		uint32 at = hashes[i] & mask;

		__builtin_prefetch(&buckets[hashes[Min(i + PREFETCH_DISTANCE, count - 1)] & mask]);
		while (buckets[at].hash != hashes[i] && buckets[at].group != NULL)
			at = (at + 1) & mask;
		assignment->states[i] = buckets[at].group;
		assignment->numbers[i] = buckets[at].number;
		__builtin_prefetch(buckets[at].group);
	}
}

/* Takes back the guesses that the bytes of one key do not bear out. */
static pg_attribute_always_inline void
check_guesses(const GroupTable *table, int index, bool by_value, const uint16 *rows, int count,
			  char **groups)
{
	const Step *key = table->keys[index];
	const Datum *values = table->values[index];
	const bool *isnull = key->column->isnull;

	for (int i = 0; i < count; i++)
		if (groups[i] != NULL &&
			unlikely(!key_matches(table, key, by_value, keys_of(table, groups[i])[index],
								  values[rows[i]], isnull[rows[i]])))
			groups[i] = NULL;
}

/* NULL if the row has no group, and there is no room for one */
static const Bucket *
find_or_add_group(GroupTable *table, int row, uint32 hash)
{
	Bucket *bucket;
	bool found;

	table->row = row;
	if (table->is_full)
		return buckets_lookup_hash(table->buckets, CURRENT_ROW, hash);
	bucket = buckets_insert_hash(table->buckets, CURRENT_ROW, hash, &found);
	if (!found)
	{
		bucket->number = (uint8) table->count;
		bucket->group = add_group(table);
		table->is_full = has_outgrown_limit(table);
	}
	return bucket;
}

/* Short loops, one after the other, let the CPU wait for many rows' memory at once. */
int
groups_find(GroupTable *table, const uint16 *rows, int count, Assignment *assignment)
{
	if (table->nkeys == 0)
		return count;

	ready_buckets(table);
	count = hash_keys(table, rows, count, assignment->hashes);
	guess_groups(table, count, assignment);
	for (int i = 0; i < table->nkeys; i++)
		if (table->keys[i]->by_value)
			check_guesses(table, i, true, rows, count, assignment->states);
		else
			check_guesses(table, i, false, rows, count, assignment->states);
	return count;
}

int
groups_admit(GroupTable *table, const uint16 *rows, int first, int count, Assignment *assignment,
			 int *nrefused)
{
	uint32 ngroups = table->count;

	*nrefused = 0;
	if (table->nkeys == 0)
	{
		if (table->count == 0)
			add_group(table);
		return count;
	}

	/* The states have grown since the last group was added. */
	table->is_full |= table->count > 0 && has_outgrown_limit(table);
	for (int i = first; i < count; i++)
	{
		const Bucket *bucket;

		if (likely(assignment->states[i] != NULL))
			continue;
		bucket = find_or_add_group(table, rows[i], assignment->hashes[i]);
		if (bucket == NULL)
		{
			++*nrefused;
			continue;
		}
		assignment->states[i] = bucket->group;
		assignment->numbers[i] = bucket->number;
		if (table->other_memory != NULL && table->count > ngroups)
			return i + 1;
	}
	return count;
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
group_key(const GroupTable *table, uint32 number, int index)
{
	const GroupKey *stored = &keys_of(table, group_at(table, number))[index];

	if (stored->was_toasted)
		return (NullableDatum){PointerGetDatum(toasted_form(stored)), false};
	return (NullableDatum){from_column_value(stored->value, table->keys[index]->type),
						   stored->isnull};
}

MemoryContext
groups_memory(const GroupTable *table)
{
	return table->memory;
}

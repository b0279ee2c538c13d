/*
 * dimension.c
 *		The rows of a table that is joined, in memory and by their keys.
 *
 * The buckets are made once all the rows are known.  If the key is an integer that leaves few
 * gaps, each of its values then gets a bucket of its own, and nothing is hashed or compared.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "port/pg_bitutils.h"
#include "utils/memutils.h"

#include "scan/stage/dimension.h"

/* Collisions cost mispredicted branches, so a small table has this many buckets for each row. */
#define SPARSE_BUCKETS 8
#define MOST_SPARSE_BUCKETS 32768

/* So many values of an integer key may be unused for each that is used. */
#define MOST_GAPS 64

#define CHUNK_SIZE (8 * 1024 - 128)
#define PREFETCH_DISTANCE 16

struct Dimension
{
	int ncolumns;
	const ColumnType *types;
	KeySet *keys;
	MemoryContext memory;

	/* As rows are added */
	char *free_space;
	Size nfree;
	DimensionRow *latest;
	uint64 nrows;
	bool hashes_differ;
	int64 least; /* of the first key, as words */
	int64 greatest;

	/* Once they are linked */
	DimensionRow **buckets;
	uint64 nbuckets;
	bool is_dense;
	bool has_repeats;
};

static Size
row_size(int ncolumns)
{
	return MAXALIGN(offsetof(DimensionRow, values) + ncolumns * (sizeof(Datum) + sizeof(bool)));
}

Size
dimension_footprint(int ncolumns)
{
	return row_size(ncolumns) + sizeof(DimensionRow *);
}

Dimension *
dimension_create(int ncolumns, const ColumnType *types, KeySet *keys)
{
	Dimension *dimension = palloc(sizeof(Dimension));

	/* Small blocks, so that the last one does not overshoot the limit by much */
	*dimension =
		(Dimension){.ncolumns = ncolumns,
					.types = types,
					.keys = keys,
					.memory = AllocSetContextCreate(CurrentMemoryContext, "ExactBlockAgg dimension",
													0, ALLOCSET_DEFAULT_INITSIZE,
													work_mem < 1024 ? 8 * 1024 : 64 * 1024)};
	return dimension;
}

void
dimension_clear(Dimension *dimension)
{
	MemoryContextReset(dimension->memory);
	*dimension = (Dimension){.ncolumns = dimension->ncolumns,
							 .types = dimension->types,
							 .keys = dimension->keys,
							 .memory = dimension->memory};
}

/* Nothing is freed alone, so small things need no header and no rounding up. */
static inline void *
allocate(Dimension *dimension, Size size)
{
	size = MAXALIGN(size);
	if (size > CHUNK_SIZE / 8)
		return MemoryContextAllocHuge(dimension->memory, size);
	if (size > dimension->nfree)
	{
		dimension->free_space = MemoryContextAlloc(dimension->memory, CHUNK_SIZE);
		dimension->nfree = CHUNK_SIZE;
	}
	dimension->nfree -= size;
	dimension->free_space += size;
	return dimension->free_space - size;
}

static inline bool *
nulls_of(const Dimension *dimension, const DimensionRow *row)
{
	return (bool *) (row->values + dimension->ncolumns);
}

static inline bool
has_null_key(const KeySet *keys, int row)
{
	for (int i = 0; i < keys->nkeys; i++)
		if (keys->keys[i].column->isnull[row])
			return true;
	return false;
}

static void
add_row(Dimension *dimension, const Batch *batch, int position, uint32 hash)
{
	DimensionRow *row = allocate(dimension, row_size(dimension->ncolumns));
	int64 word;

	for (int i = 0; i < dimension->ncolumns; i++)
	{
		ColumnType type = dimension->types[i + 1];
		bool isnull = nulls_of(dimension, row)[i] = batch->columns[i + 1]->isnull[position];
		Datum value = batch->columns[i + 1]->values[position];

		if (!type.by_value && !isnull)
		{
			Size size = datumGetSize(value, false, type.length);

			value =
				PointerGetDatum(memcpy(allocate(dimension, size), DatumGetPointer(value), size));
		}
		row->values[i] = value;
	}

	word = DatumGetInt64(row->values[0]);
	dimension->least = dimension->nrows > 0 ? Min(dimension->least, word) : word;
	dimension->greatest = dimension->nrows > 0 ? Max(dimension->greatest, word) : word;
	dimension->hashes_differ |= dimension->nrows > 0 && dimension->latest->hash != hash;
	dimension->nrows++;
	row->hash = hash;
	row->next_same = NULL;
	row->next_key = dimension->latest;
	dimension->latest = row;
}

void
dimension_add(Dimension *dimension, const Batch *batch)
{
	KeySet *keys = dimension->keys;
	uint32 hashes[BATCH_ROWS];

	for (int i = 0; i < keys->nkeys; i++)
		keys->keys[i].column = batch->columns[i + 1];
	for (int first = 0, count; first < batch->nrows; first += count)
	{
		count = key_set_hash(keys, first, batch->nrows - first, hashes);
		for (int i = 0; i < count; i++)
			if (!has_null_key(keys, first + i))
				add_row(dimension, batch, first + i, hashes[i]);
	}
}

Size
dimension_size(const Dimension *dimension)
{
	return dimension->memory->mem_allocated +
		   (dimension->buckets == NULL ? dimension->nrows * sizeof(DimensionRow *) : 0);
}

bool
dimension_must_divide(const Dimension *dimension)
{
	return dimension->hashes_differ && dimension_size(dimension) > get_hash_memory_limit();
}

const DimensionRow *
dimension_latest(const Dimension *dimension)
{
	Assert(dimension->buckets == NULL);
	return dimension->latest;
}

static void
make_buckets(Dimension *dimension)
{
	Size room =
		get_hash_memory_limit() - Min(dimension->memory->mem_allocated, get_hash_memory_limit());
	uint64 affordable = Max(room / sizeof(DimensionRow *), dimension->nrows / 2 + 1);
	uint64 span = (uint64) dimension->greatest - (uint64) dimension->least;
	uint64 wanted =
		Max(Min(SPARSE_BUCKETS * dimension->nrows, MOST_SPARSE_BUCKETS), 2 * dimension->nrows);

	dimension->is_dense = dimension->keys->nkeys == 1 &&
						  dimension->keys->keys[0].equality == EQUALITY_OF_WORDS &&
						  span < Min(affordable, MOST_GAPS * dimension->nrows);
	dimension->nbuckets =
		dimension->is_dense ? span + 1 : pg_prevpower2_64(Max(Min(wanted, affordable), 1));

	/* One more stays empty, for the values outside the span. */
	dimension->buckets = MemoryContextAllocExtended(
		dimension->memory, (dimension->nbuckets + 1) * sizeof(DimensionRow *),
		MCXT_ALLOC_HUGE | MCXT_ALLOC_ZERO);
}

static inline DimensionRow **
bucket_of_word(const Dimension *dimension, Datum word)
{
	return &dimension->buckets[Min((uint64) word - (uint64) dimension->least, dimension->nbuckets)];
}

static inline DimensionRow **
bucket_of_hash(const Dimension *dimension, uint32 hash)
{
	return &dimension->buckets[hash & (dimension->nbuckets - 1)];
}

/* Large keys are kept toasted, as a hash join keeps them. */
static pg_attribute_always_inline bool
stored_keys_equal(const Key *key, Datum a, Datum b)
{
	if (key->type.length == -1 &&
		unlikely(is_toasted(DatumGetPointer(a)) || is_toasted(DatumGetPointer(b))))
		return toasted_keys_equal(key, a, b);
	return keys_equal(key, a, b);
}

static bool
have_equal_keys(const KeySet *keys, const DimensionRow *a, const DimensionRow *b)
{
	if (a->hash != b->hash)
		return false;
	for (int i = 0; i < keys->nkeys; i++)
		if (!stored_keys_equal(&keys->keys[i], a->values[i], b->values[i]))
			return false;
	return true;
}

void
dimension_link(Dimension *dimension)
{
	DimensionRow *next;

	make_buckets(dimension);
	for (DimensionRow *row = dimension->latest; row != NULL; row = next)
	{
		DimensionRow **place = dimension->is_dense ? bucket_of_word(dimension, row->values[0])
												   : bucket_of_hash(dimension, row->hash);

		CHECK_FOR_INTERRUPTS();
		next = row->next_key;
		while (*place != NULL && !have_equal_keys(dimension->keys, *place, row))
			place = &(*place)->next_key;
		row->next_same = *place;
		row->next_key = *place != NULL ? (*place)->next_key : NULL;
		dimension->has_repeats |= *place != NULL;
		*place = row;
	}
}

bool
dimension_is_empty(const Dimension *dimension)
{
	return dimension->nrows == 0;
}

bool
dimension_has_repeats(const Dimension *dimension)
{
	return dimension->has_repeats;
}

static inline bool
has_keys_of(const DimensionRow *row, const KeySet *keys, int position)
{
	for (const Key *key = keys->keys; key < keys->keys + keys->nkeys; key++)
		if (key->column->isnull[position] ||
			!stored_keys_equal(key, row->values[key - keys->keys], key->values[position]))
			return false;
	return true;
}

/* Short loops, one after the other, let the CPU wait for many rows' memory at once. */
int
dimension_find(const Dimension *dimension, KeySet *keys, int first, int count,
			   const DimensionRow **matches)
{
	const Column *column = keys->keys[0].column;
	bool has_one_varlena =
		keys->nkeys == 1 && keys->keys[0].type.length == -1 && !column->has_nulls;
	const Datum *values;
	uint32 hashes[BATCH_ROWS];

	if (dimension->is_dense)
	{
		for (int row = first; row < first + count; row++)
			matches[row] = *bucket_of_word(dimension, column->values[row]);
		for (int row = first; column->has_nulls && row < first + count; row++)
			matches[row] = column->isnull[row] ? NULL : matches[row];
		return count;
	}

	count = key_set_hash(keys, first, count, hashes);
	values = keys->keys[0].values;
	for (int i = 0; i < count; i++)
		matches[first + i] = *bucket_of_hash(dimension, hashes[i]);
	for (int i = 0; i < count; i++)
	{
		const DimensionRow *row = matches[first + i];

		__builtin_prefetch(matches[first + Min(i + PREFETCH_DISTANCE, count - 1)]);
		if (has_one_varlena && row != NULL &&
			likely(same_short_varlenas(row->values[0], values[first + i])))
			continue;
		while (row != NULL && (row->hash != hashes[i] || !has_keys_of(row, keys, first + i)))
			row = row->next_key;
		matches[first + i] = row;
	}
	return count;
}

void
dimension_gather(const Dimension *dimension, int number, const DimensionRow *const *rows, int count,
				 Column *column)
{
	bool has_nulls = false;

	column_clear_nulls(column);
	for (int i = 0; i < count; i++)
	{
		bool isnull = rows[i] == NULL || nulls_of(dimension, rows[i])[number - 1];

		column->values[i] = isnull ? 0 : rows[i]->values[number - 1];
		column->isnull[i] = isnull;
		has_nulls |= isnull;
	}
	column->has_nulls = has_nulls;
}

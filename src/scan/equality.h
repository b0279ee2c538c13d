/*
 * equality.h
 *		Hashes and compares the keys of groups and of joins, as their operators would.
 */
#ifndef TREDUCE_EQUALITY_H
#define TREDUCE_EQUALITY_H

#include "fmgr.h"
#include "utils/datum.h"

#include "compat.h"
#include "scan/batch.h"
#include "scan/short_value.h"

typedef enum Equality
{
	EQUALITY_UNKNOWN, /* such keys are compared by their bytes, which may part equal ones */
	EQUALITY_OF_WORDS,
	EQUALITY_OF_FLOATS,
	EQUALITY_OF_BYTES,
	EQUALITY_OF_PADDED_BYTES, /* spaces at the end do not count */
	EQUALITY_BY_FUNCTION
} Equality;

/* The type is that of both operands, unless the operator itself is of two types. */
extern Equality equality_of(Oid opno, Oid type, Oid collation);

typedef struct Key
{
	ColumnType type;
	Equality equality;
	struct KeyFunctions *functions; /* if it is compared by them */

	const Column *column; /* set by the caller, for each slice */
	const Datum *values;  /* by row, once they are hashed; none is toasted */
	Datum *detoasted;
} Key;

typedef struct KeySet
{
	int nkeys;
	Key *keys;
	MemoryContext memory; /* of detoasted values, until the next rows are hashed */
} KeySet;

extern KeySet *key_set_create(int capacity);
extern void key_set_add(KeySet *set, ColumnType type, Oid opno, Oid collation);

/* Hashes the rows from first on, and returns how many: not all, if the keys are large. */
extern int key_set_hash(KeySet *set, int first, int count, uint32 *hashes);

static inline bool
is_toasted(const char *varlena)
{
	return VARATT_IS_EXTERNAL(varlena) || VARATT_IS_COMPRESSED(varlena);
}

typedef struct Bytes
{
	const char *data;
	Size length;
} Bytes;

static pg_attribute_always_inline Bytes
key_bytes(const Key *key, Datum value)
{
	const char *pointer = DatumGetPointer(value);

	if (key->type.length != -1)
		return (Bytes){pointer, datumGetSize(value, false, key->type.length)};
	Assert(!is_toasted(pointer));
	return (Bytes){VARDATA_ANY(pointer), VARSIZE_ANY_EXHDR(pointer)};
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

/* A quick test that nearly all equal flags and codes pass.  The values may be toasted. */
static pg_attribute_always_inline bool
same_short_varlenas(Datum first, Datum second)
{
	const char *a = DatumGetPointer(first);
	const char *b = DatumGetPointer(second);
	ShortKey packed[2];

	return VARATT_IS_SHORT(a) && *a == *b && short_key_of_bytes(a, VARSIZE_SHORT(a), &packed[0]) &&
		   short_key_of_bytes(b, VARSIZE_SHORT(a), &packed[1]) &&
		   short_keys_equal(packed[0], packed[1]);
}

extern bool differing_keys_equal(const Key *key, Datum a, Datum b);

/* Of two values that are neither NULL nor toasted.  The same bytes are equal for every type. */
static pg_attribute_always_inline bool
keys_equal(const Key *key, Datum a, Datum b)
{
	if (likely(key->type.by_value ? a == b
								  : (key->type.length == -1 && same_short_varlenas(a, b)) ||
										same_bytes(key_bytes(key, a), key_bytes(key, b))))
		return true;
	return (key->equality == EQUALITY_OF_FLOATS || key->equality == EQUALITY_OF_PADDED_BYTES ||
			key->equality == EQUALITY_BY_FUNCTION) &&
		   differing_keys_equal(key, a, b);
}

/* The same for varlenas that may be toasted */
extern bool toasted_keys_equal(const Key *key, Datum a, Datum b);

#endif

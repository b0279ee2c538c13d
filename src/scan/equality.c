/*
 * equality.c
 *		Hashes and compares the keys of groups and of joins, as their operators would.
 */
#include "postgres.h"

#include "access/detoast.h"
#include "common/hashfn.h"
#include "miscadmin.h"
#include "utils/fmgroids.h"
#include "utils/lsyscache.h"
#include "utils/memutils.h"
#include "utils/typcache.h"

#include "scan/equality.h"

/* Keys are detoasted about this much at a time, which stays in the cache until they are hashed. */
#define DETOASTED_BYTES (64 * 1024)

#define NULL_KEY_HASH 0x9E3779B9

typedef struct KeyFunctions
{
	FmgrInfo hash;
	FmgrInfo equal;
	Oid collation;
	MemoryContext scratch;
} KeyFunctions;

Equality
equality_of(Oid opno, Oid type, Oid collation)
{
	bool is_bytewise = OidIsValid(collation) && get_collation_isdeterministic(collation);
	Oid left;
	Oid right;

	switch (get_opcode(opno))
	{
		case F_BOOLEQ:
		case F_CASH_EQ:
		case F_CHAREQ:
		case F_DATE_EQ:
		case F_ENUM_EQ:
		case F_INT2EQ:
		case F_INT24EQ:
		case F_INT28EQ:
		case F_INT4EQ:
		case F_INT42EQ:
		case F_INT48EQ:
		case F_INT8EQ:
		case F_INT82EQ:
		case F_INT84EQ:
		case F_OIDEQ:
		case F_TIME_EQ:
		case F_TIMESTAMP_EQ:
		case F_TIMESTAMPTZ_EQ:
			return EQUALITY_OF_WORDS;
		case F_FLOAT4EQ:
		case F_FLOAT48EQ:
		case F_FLOAT8EQ:
		case F_FLOAT84EQ:
			return EQUALITY_OF_FLOATS;
		case F_BYTEAEQ:
		case F_UUID_EQ:
			return EQUALITY_OF_BYTES;
		case F_TEXTEQ:
			return is_bytewise ? EQUALITY_OF_BYTES : EQUALITY_BY_FUNCTION;
		case F_BPCHAREQ:
			return is_bytewise ? EQUALITY_OF_PADDED_BYTES : EQUALITY_BY_FUNCTION;
		default:
			op_input_types(opno, &left, &right);
			return left == right && op_hashjoinable(opno, type) &&
						   OidIsValid(lookup_type_cache(type, TYPECACHE_HASH_PROC)->hash_proc)
					   ? EQUALITY_BY_FUNCTION
					   : EQUALITY_UNKNOWN;
	}
}

KeySet *
key_set_create(int capacity)
{
	KeySet *set = palloc0(sizeof(KeySet));

	set->keys = palloc(capacity * sizeof(Key));
	return set;
}

static KeyFunctions *
find_functions(Oid opno, Oid collation)
{
	KeyFunctions *functions = palloc(sizeof(KeyFunctions));
	RegProcedure hash;

	if (!get_op_hash_functions(opno, &hash, NULL))
		elog(ERROR, "could not find hash function for hash operator %u", opno);
	fmgr_info(hash, &functions->hash);
	fmgr_info(get_opcode(opno), &functions->equal);
	functions->collation = collation;
	functions->scratch =
		AllocSetContextCreate(CurrentMemoryContext, "ExactBlockAgg calls", ALLOCSET_DEFAULT_SIZES);
	return functions;
}

void
key_set_add(KeySet *set, ColumnType type, Oid opno, Oid collation)
{
	Key *key = &set->keys[set->nkeys++];

	*key = (Key){.type = type, .equality = equality_of(opno, type.oid, collation)};
	if (key->equality == EQUALITY_BY_FUNCTION)
		key->functions = find_functions(opno, collation);
	if (type.length != -1)
		return;
	key->detoasted = palloc(BATCH_ROWS * sizeof(Datum));
	if (set->memory == NULL)
		set->memory = AllocSetContextCreate(CurrentMemoryContext, "ExactBlockAgg detoasted keys",
											ALLOCSET_DEFAULT_SIZES);
}

/* The same bits for all floats that are equal, also where subnormals are taken for zero */
static inline Datum
canonical_float(const Key *key, Datum datum)
{
	double value = DatumGetFloat8(datum);
	bool is_zero = key->type.oid == FLOAT4OID && fabs(value) < FLT_MIN ? narrow_to_real(value) == 0
																	   : value == 0;

	return Float8GetDatum(isnan(value) ? NAN : is_zero ? 0 : value);
}

/* With a second value this compares, and without one it hashes. */
static Datum
call_function(const Key *key, Datum first, const Datum *second)
{
	KeyFunctions *functions = key->functions;
	MemoryContext caller = MemoryContextSwitchTo(functions->scratch);
	Datum result;

	CHECK_FOR_INTERRUPTS();
	first = from_column_value(first, key->type);
	result = second == NULL ? FunctionCall1Coll(&functions->hash, functions->collation, first)
							: FunctionCall2Coll(&functions->equal, functions->collation, first,
												from_column_value(*second, key->type));
	MemoryContextSwitchTo(caller);
	MemoryContextReset(functions->scratch);
	return result;
}

static pg_attribute_always_inline Bytes
without_padding(Bytes bytes)
{
	while (bytes.length > 0 && bytes.data[bytes.length - 1] == ' ')
		bytes.length--;
	return bytes;
}

bool
differing_keys_equal(const Key *key, Datum a, Datum b)
{
	if (key->equality == EQUALITY_OF_PADDED_BYTES)
		return same_bytes(without_padding(key_bytes(key, a)), without_padding(key_bytes(key, b)));
	if (key->equality == EQUALITY_OF_FLOATS)
		return canonical_float(key, a) == canonical_float(key, b);
	return DatumGetBool(call_function(key, a, &b));
}

bool
toasted_keys_equal(const Key *key, Datum a, Datum b)
{
	void *first = PG_DETOAST_DATUM_PACKED(a);
	void *second = PG_DETOAST_DATUM_PACKED(b);
	bool equal = keys_equal(key, PointerGetDatum(first), PointerGetDatum(second));

	CHECK_FOR_INTERRUPTS();
	if (first != DatumGetPointer(a))
		pfree(first);
	if (second != DatumGetPointer(b))
		pfree(second);
	return equal;
}

static bool
has_toasted_key(const KeySet *set, int first, int end)
{
	for (const Key *key = set->keys; key < set->keys + set->nkeys; key++)
	{
		const Column *column = key->column;

		if (key->detoasted == NULL)
			continue;
		for (int row = first; row < end; row++)
			if (!column->isnull[row] && unlikely(is_toasted(DatumGetPointer(column->values[row]))))
				return true;
	}
	return false;
}

/* It goes row by row, so that no work is lost if it must stop for memory.  Returns where it did. */
static int
detoast_keys(KeySet *set, int first, int end)
{
	MemoryContext caller = MemoryContextSwitchTo(set->memory);
	Size size = 0;

	MemoryContextReset(set->memory);
	for (int row = first; row < end; row++)
		for (const Key *key = set->keys; key < set->keys + set->nkeys; key++)
		{
			Pointer value = DatumGetPointer(key->column->values[row]);

			if (key->detoasted == NULL || key->column->isnull[row])
				continue;
			if (unlikely(is_toasted(value)))
			{
				CHECK_FOR_INTERRUPTS();
				value = (Pointer) detoast_attr((struct varlena *) value);
				size += VARSIZE_ANY(value);
				if (size > DETOASTED_BYTES)
					end = row + 1;
			}
			key->detoasted[row] = PointerGetDatum(value);
		}
	MemoryContextSwitchTo(caller);
	return end;
}

static pg_attribute_always_inline uint32
hash_value(const Key *key, Equality equality, Datum value)
{
	Bytes bytes;
	ShortKey packed;

	if (equality == EQUALITY_BY_FUNCTION)
		return murmurhash32(DatumGetUInt32(call_function(key, value, NULL)));
	if (equality == EQUALITY_OF_FLOATS)
		return short_key_hash((ShortKey){canonical_float(key, value), 0});
	if (equality == EQUALITY_OF_WORDS || key->type.by_value)
		return short_key_hash((ShortKey){value, 0});
	bytes = key_bytes(key, value);
	if (equality == EQUALITY_OF_PADDED_BYTES)
		bytes = without_padding(bytes);
	return short_key_of_bytes(bytes.data, bytes.length, &packed)
			   ? short_key_hash(packed)
			   : hash_bytes((const unsigned char *) bytes.data, (int) bytes.length);
}

static pg_attribute_always_inline void
mix_in(const Key *key, Equality equality, int first, int count, uint32 *restrict hashes)
{
	const Key copy = *key; /* which no store can change, so its tests leave the loop */
	const Datum *values = key->values + first;
	const bool *isnull = key->column->isnull + first;

	for (int i = 0; i < count; i++)
		hashes[i] = hash_combine(hashes[i], isnull[i] ? NULL_KEY_HASH
													  : hash_value(&copy, equality, values[i]));
}

int
key_set_hash(KeySet *set, int first, int count, uint32 *hashes)
{
	bool detoasts = has_toasted_key(set, first, first + count);

	if (detoasts)
		count = detoast_keys(set, first, first + count) - first;
	memset(hashes, 0, count * sizeof(uint32));
	for (Key *key = set->keys; key < set->keys + set->nkeys; key++)
	{
		key->values = detoasts && key->detoasted != NULL ? key->detoasted : key->column->values;
		if (key->equality == EQUALITY_OF_WORDS)
			mix_in(key, EQUALITY_OF_WORDS, first, count, hashes);
		else if (key->equality == EQUALITY_OF_PADDED_BYTES)
			mix_in(key, EQUALITY_OF_PADDED_BYTES, first, count, hashes);
		else if (key->equality == EQUALITY_OF_BYTES)
			mix_in(key, EQUALITY_OF_BYTES, first, count, hashes);
		else
			mix_in(key, key->equality, first, count, hashes);
	}
	return count;
}

/*
 * description.c
 *		What we know of an aggregate, whether it is ours, PostgreSQL's or a user's.
 *
 * Our functions are known by the address of their code, which no schema or new name can change.
 * PostgreSQL's are known by a list of transition functions, which so covers our twins over
 * integers too.  A description is kept until any function or aggregate changes.
 */
#include "postgres.h"

#include "access/htup_details.h"
#include "catalog/pg_aggregate.h"
#include "catalog/pg_language.h"
#include "catalog/pg_proc.h"
#include "utils/builtins.h"
#include "utils/fmgroids.h"
#include "utils/hsearch.h"
#include "utils/lsyscache.h"
#include "utils/syscache.h"

#include "aggregate/catalog.h"
#include "aggregate/description.h"

typedef struct KnownAccumulation
{
	Oid transition;
	Accumulation accumulation;
	const char *initial; /* empty for NULL */
	Oid serial;
} KnownAccumulation;

/* clang-format off */
#define EXTREMES(least, greatest) \
	{least, ACCUMULATION_LEAST, "", InvalidOid}, {greatest, ACCUMULATION_GREATEST, "", InvalidOid}
#define BITS(prefix) \
	{prefix##AND, ACCUMULATION_FOLD, "", InvalidOid}, {prefix##OR, ACCUMULATION_FOLD, "", InvalidOid}, \
	{prefix##XOR, ACCUMULATION_FOLD, "", InvalidOid}
/* clang-format on */

static const KnownAccumulation known_accumulations[] = {
	{F_INT8INC, ACCUMULATION_COUNT, "0", InvalidOid},
	{F_INT8INC_ANY, ACCUMULATION_COUNT, "0", InvalidOid},
	{F_INT8INC_FLOAT8_FLOAT8, ACCUMULATION_COUNT, "0", InvalidOid},
	{F_INT2_SUM, ACCUMULATION_NARROW_SUM, "", InvalidOid},
	{F_INT4_SUM, ACCUMULATION_NARROW_SUM, "", InvalidOid},
	{F_INT2_AVG_ACCUM, ACCUMULATION_NARROW_AVERAGE, "{0,0}", InvalidOid},
	{F_INT4_AVG_ACCUM, ACCUMULATION_NARROW_AVERAGE, "{0,0}", InvalidOid},
	{F_INT8_AVG_ACCUM, ACCUMULATION_BIGINT_SUM, "", F_INT8_AVG_SERIALIZE},
	{F_NUMERIC_AVG_ACCUM, ACCUMULATION_NUMERIC_SUM, "", F_NUMERIC_AVG_SERIALIZE},
	{F_INT2_ACCUM, ACCUMULATION_SPREAD, "", F_NUMERIC_POLY_SERIALIZE},
	{F_INT4_ACCUM, ACCUMULATION_SPREAD, "", F_NUMERIC_POLY_SERIALIZE},
	{F_INT8_ACCUM, ACCUMULATION_SPREAD, "", F_NUMERIC_SERIALIZE},
	{F_NUMERIC_ACCUM, ACCUMULATION_SPREAD, "", F_NUMERIC_SERIALIZE},
	{F_NUMERIC_SMALLER, ACCUMULATION_LEAST_NUMERIC, "", InvalidOid},
	{F_NUMERIC_LARGER, ACCUMULATION_GREATEST_NUMERIC, "", InvalidOid},
	{F_CASH_PL, ACCUMULATION_FOLD, "", InvalidOid},
	EXTREMES(F_FLOAT4SMALLER, F_FLOAT4LARGER),
	EXTREMES(F_FLOAT8SMALLER, F_FLOAT8LARGER),
	EXTREMES(F_INT2SMALLER, F_INT2LARGER),
	EXTREMES(F_INT4SMALLER, F_INT4LARGER),
	EXTREMES(F_INT8SMALLER, F_INT8LARGER),
	EXTREMES(F_DATE_SMALLER, F_DATE_LARGER),
	EXTREMES(F_TIMESTAMP_SMALLER, F_TIMESTAMP_LARGER),
	EXTREMES(F_TIMESTAMPTZ_SMALLER, F_TIMESTAMPTZ_LARGER),
	EXTREMES(F_BOOLAND_STATEFUNC, F_BOOLOR_STATEFUNC),
	BITS(F_INT2),
	BITS(F_INT4),
	BITS(F_INT8),
	BITS(F_BIT),
};

typedef struct CacheEntry
{
	Oid aggregate;
	uint64 generation;
	AggregateDescription description;
} CacheEntry;

/* The built-in that one of our transition functions declares again; any other function as it is */
static Oid
built_in_behind(Oid function)
{
	HeapTuple tuple = SearchSysCache1(PROCOID, ObjectIdGetDatum(function));
	bool isnull;

	if (!HeapTupleIsValid(tuple))
		elog(ERROR, "cache lookup failed for function %u", function);
	if (((Form_pg_proc) GETSTRUCT(tuple))->prolang == INTERNALlanguageId &&
		is_member_of_extension(function))
		function = fmgr_internal_function(
			TextDatumGetCString(SysCacheGetAttr(PROCOID, tuple, Anum_pg_proc_prosrc, &isnull)));
	ReleaseSysCache(tuple);
	return function;
}

static Accumulation
find_accumulation(HeapTuple tuple)
{
	Form_pg_aggregate form = (Form_pg_aggregate) GETSTRUCT(tuple);
	Oid transition = built_in_behind(form->aggtransfn);
	bool isnull;
	Datum initial = SysCacheGetAttr(AGGFNOID, tuple, Anum_pg_aggregate_agginitval, &isnull);

	for (size_t i = 0; i < lengthof(known_accumulations); i++)
	{
		const KnownAccumulation *known = &known_accumulations[i];

		if (known->transition == transition && known->serial == form->aggserialfn &&
			strcmp(known->initial, isnull ? "" : TextDatumGetCString(initial)) == 0)
			return known->accumulation;
	}

	/*
	 * A sort operator is an aggregate's promise that its result is the first value in
	 * that order.
	 */
	return isnull && OidIsValid(form->aggsortop) && form->aggtransfn == form->aggcombinefn &&
				   func_strict(form->aggtransfn)
			   ? ACCUMULATION_FIRST_IN_ORDER
			   : ACCUMULATION_UNKNOWN;
}

static AggregateDescription
look_up(Oid aggregate)
{
	HeapTuple tuple = SearchSysCache1(AGGFNOID, ObjectIdGetDatum(aggregate));
	AggregateDescription description;
	Form_pg_aggregate form;
	FmgrInfo serial = {0};

	if (!HeapTupleIsValid(tuple))
		return (AggregateDescription){0};
	form = (Form_pg_aggregate) GETSTRUCT(tuple);
	description = (AggregateDescription){.is_ours = is_member_of_extension(aggregate),
										 .transition = form->aggtransfn,
										 .combine = form->aggcombinefn,
										 .serial = form->aggserialfn,
										 .deserial = form->aggdeserialfn,
										 .final = form->aggfinalfn};
	if (OidIsValid(form->aggserialfn))
		fmgr_info(form->aggserialfn, &serial);
	description.is_boxed = serial.fn_addr == treduce_serialize;
	if (description.is_boxed)
		description.scalar = transition_of_function(form->aggtransfn);
	else
		description.accumulation = find_accumulation(tuple);
	ReleaseSysCache(tuple);
	return description;
}

AggregateDescription
describe_aggregate(Oid aggregate)
{
	static HTAB *cache;
	CacheEntry fresh = {.aggregate = aggregate, .generation = catalog_generation()};
	CacheEntry *entry;

	if (cache == NULL)
		cache = hash_create("treduce aggregates", 64,
							&(HASHCTL){.keysize = sizeof(Oid), .entrysize = sizeof(CacheEntry)},
							HASH_ELEM | HASH_BLOBS);
	entry = hash_search(cache, &aggregate, HASH_FIND, NULL);
	if (entry != NULL && entry->generation == fresh.generation)
		return entry->description;
	fresh.description = look_up(aggregate);
	*(CacheEntry *) hash_search(cache, &aggregate, HASH_ENTER, NULL) = fresh;
	return fresh.description;
}

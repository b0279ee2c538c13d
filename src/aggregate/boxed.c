/*
 * boxed.c
 *		Making, combining and shipping the states of aggregates.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/memutils.h"

#include "aggregate/boxed.h"
#include "aggregate/numeric_extremes.h"
#include "core/kind/extremes.h"
#include "core/kind/integers.h"
#include "core/kind/norm.h"
#include "core/kind/product.h"
#include "core/kind/sums.h"
#include "core/number/decimal.h"

/* Room for the encoding of nearly any state of ordinary data */
#define USUAL_ENCODING_SIZE 240

static const StateKind *kinds[TAG_LIMIT] = {
	[TAG_SUM] = &sum_kind,
	[TAG_STATS] = &stats_kind,
	[TAG_PAIR] = &pair_kind,
	[TAG_DOT] = &dot_kind,
	[TAG_WEIGHTED] = &weighted_kind,
	[TAG_COMPLEX_SUM] = &complex_sum_kind,
	[TAG_NORM] = &norm_kind,
	[TAG_PRODUCT] = &product_kind,
	[TAG_COMPLEX_PRODUCT] = &complex_product_kind,
	[TAG_EXTREMES] = &extremes_kind,
	[TAG_INTEGER_EXTREMES] = &integer_extremes_kind,
	[TAG_INTEGER_SUM] = &integer_sum_kind,
	[TAG_DECIMAL_PRODUCT] = &decimal_product_kind,
	[TAG_DECIMAL_DOT] = &decimal_dot_kind,
	[TAG_NUMERIC_EXTREMES] = &numeric_extremes_kind,
};

void
partial_register_kind(const StateKind *kind)
{
	kinds[kind->tag] = kind;
}

/* The core's long loops all allocate, so this is where a cancel reaches them. */
static void *
allocate_in(void *context, size_t size)
{
	CHECK_FOR_INTERRUPTS();
	return MemoryContextAlloc(context, size);
}

Allocator
context_allocator(MemoryContext context)
{
	return (Allocator){allocate_in, pfree, context};
}

void *
allocate_beside(void *chunk, size_t size)
{
	return allocate_in(GetMemoryChunkContext(chunk), size);
}

MemoryContext
aggregate_context(FunctionCallInfo fcinfo)
{
	MemoryContext context;

	if (!AggCheckCallContext(fcinfo, &context))
		ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
				errmsg("aggregate function called in non-aggregate context"));
	return context;
}

Partial *
partial_create(const StateKind *kind, MemoryContext context)
{
	Partial *partial = MemoryContextAllocZero(context, offsetof(Partial, state) + kind->size);

	partial->kind = kind;
	return partial;
}

void
partial_merge(Partial *partial, const Partial *other)
{
	Allocator allocator = chunk_allocator(partial);

	require_kind(other->kind, partial->kind);
	check_status(state_merge(partial->kind, &partial->state, &other->state, &allocator));
}

Datum
state_serialize(const StateKind *kind, const State *state)
{
	uint8 usual[USUAL_ENCODING_SIZE];
	Writer writer = {usual, sizeof(usual), 0};
	bytea *result;

	state_encode(kind, state, &writer);
	if (!AllocSizeIsValid(VARHDRSZ + writer.length))
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("%s state of %zu bytes is too large to pass on", kind->name, writer.length),
				errhint("A plan without partial aggregation does not need to."));
	result = palloc(VARHDRSZ + writer.length);
	SET_VARSIZE(result, VARHDRSZ + writer.length);
	if (writer.length <= sizeof(usual))
		memcpy(VARDATA(result), usual, writer.length);
	else
	{
		writer = (Writer){(uint8 *) VARDATA(result), writer.length, 0};
		state_encode(kind, state, &writer);
	}
	return PointerGetDatum(result);
}

Partial *
partial_deserialize(const char *data, size_t length, const StateKind *(*kind_of)(uint64_t tag),
					int sqlstate, Node *escontext)
{
	Reader reader = reader_over(data, length);
	const StateKind *kind = kind_of(state_decode_tag(&reader));
	Partial *partial = NULL;

	if (reader_require(&reader, kind != NULL, UNKNOWN_KIND))
	{
		Allocator allocator;

		partial = partial_create(kind, CurrentMemoryContext);
		allocator = chunk_allocator(partial);
		state_decode(kind, &partial->state, &reader, &allocator);
	}
	if (reader.problem == NULL)
		return partial;
	report_damage(reader.problem, sqlstate, escontext);
	return NULL;
}

static const StateKind *
any_kind(uint64_t tag)
{
	return tag < TAG_LIMIT ? kinds[tag] : NULL;
}

Partial *
partial_from_bytea(Datum datum)
{
	const bytea *bytes = DatumGetByteaPP(datum);

	return partial_deserialize(VARDATA_ANY(bytes), VARSIZE_ANY_EXHDR(bytes), any_kind,
							   ERRCODE_INVALID_BINARY_REPRESENTATION, NULL);
}

PG_FUNCTION_INFO_V1(treduce_combine);
Datum
treduce_combine(PG_FUNCTION_ARGS)
{
	MemoryContext context = aggregate_context(fcinfo);
	Partial *partial = PG_GETARG_PARTIAL(0);
	const Partial *other = PG_GETARG_PARTIAL(1);

	if (other != NULL && other->kind->tag != TAG_NONE)
	{
		if (partial == NULL)
			partial = partial_create(other->kind, context);
		partial_merge(partial, other);
	}
	if (partial == NULL)
		PG_RETURN_NULL();
	PG_RETURN_POINTER(partial);
}

PG_FUNCTION_INFO_V1(treduce_serialize);
Datum
treduce_serialize(PG_FUNCTION_ARGS)
{
	const Partial *partial = PG_GETARG_PARTIAL(0);

	if (partial->kind->tag == TAG_NONE)
		PG_RETURN_NULL();
	return partial_serialize(partial);
}

PG_FUNCTION_INFO_V1(treduce_deserialize);
Datum
treduce_deserialize(PG_FUNCTION_ARGS)
{
	PG_RETURN_POINTER(partial_from_bytea(PG_GETARG_DATUM(0)));
}

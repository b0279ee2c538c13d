/*
 * boxed.c
 *		Making, combining and shipping the states of aggregates.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/memutils.h"

#include "aggregate/boxed.h"

/* Room for the encoding of nearly any state of ordinary data */
#define USUAL_ENCODING_SIZE 240

/* The core's long loops all allocate, so this is where a cancel reaches them. */
static void *
allocate_in(void *context, size_t size)
{
	CHECK_FOR_INTERRUPTS();
	if (unlikely(!AllocSizeIsValid(size)))
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("an exact state, or its text, would take more than 1 GB"));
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

BoxedState *
boxed_create(const StateKind *kind, MemoryContext context)
{
	BoxedState *boxed = MemoryContextAllocZero(context, offsetof(BoxedState, state) + kind->size);

	Assert(kind->size >= sizeof(State));
	boxed->kind = kind;
	return boxed;
}

void
boxed_merge(BoxedState *boxed, const BoxedState *other)
{
	Allocator allocator = chunk_allocator(boxed);

	boxed->kind = common_kind(boxed->kind, other->kind);
	check_status(state_merge(boxed->kind, &boxed->state, &other->state, &allocator));
}

Datum
state_serialize(const StateKind *kind, const State *state)
{
	uint8 usual[USUAL_ENCODING_SIZE];
	size_t room = kind->encoding_room != NULL ? kind->encoding_room(state) : 0;
	uint8 *draft = room > sizeof(usual) ? palloc(room) : usual;
	Writer writer = {draft, Max(room, sizeof(usual)), 0};
	bytea *result;

	state_encode(kind, state, &writer);
	if (!AllocSizeIsValid(VARHDRSZ + writer.length))
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("%s state of %zu bytes is too large to pass on", kind->name, writer.length),
				errhint("A plan without partial aggregation does not need to."));
	result = palloc(VARHDRSZ + writer.length);
	SET_VARSIZE(result, VARHDRSZ + writer.length);
	if (writer.length <= writer.capacity)
		memcpy(VARDATA(result), draft, writer.length);
	else
	{
		writer = (Writer){(uint8 *) VARDATA(result), writer.length, 0};
		state_encode(kind, state, &writer);
		Assert(writer.length == writer.capacity);
	}
	if (draft != usual)
		pfree(draft);
	return PointerGetDatum(result);
}

const StateKind *
read_kind(Reader *reader, Origin origin)
{
	const StateKind *kind = origin.kind_of(state_decode_tag(reader));

	if (reader_require(reader, kind != NULL, UNKNOWN_KIND))
		return kind;
	report_damage(reader->problem, origin.sqlstate, origin.escontext);
	return NULL;
}

BoxedState *
boxed_deserialize(const char *data, size_t length, Origin origin)
{
	Reader reader = reader_over(data, length);
	const StateKind *kind = read_kind(&reader, origin);
	BoxedState *boxed;
	Allocator allocator;

	if (kind == NULL)
		return NULL;
	boxed = boxed_create(kind, CurrentMemoryContext);
	allocator = chunk_allocator(boxed);
	state_decode(kind, &boxed->state, &reader, &allocator);
	if (reader.problem == NULL)
		return boxed;
	report_damage(reader.problem, origin.sqlstate, origin.escontext);
	return NULL;
}

BoxedState *
boxed_from_bytea(Datum datum)
{
	const bytea *bytes = DatumGetByteaPP(datum);

	return boxed_deserialize(VARDATA_ANY(bytes), VARSIZE_ANY_EXHDR(bytes),
							 (Origin){any_kind, ERRCODE_INVALID_BINARY_REPRESENTATION, NULL});
}

PG_FUNCTION_INFO_V1(treduce_combine);
Datum
treduce_combine(PG_FUNCTION_ARGS)
{
	MemoryContext context = aggregate_context(fcinfo);
	BoxedState *boxed = PG_GETARG_BOXED(0);
	const BoxedState *other = PG_GETARG_BOXED(1);

	if (other != NULL && other->kind->tag != TAG_NONE)
	{
		if (boxed == NULL)
			boxed = boxed_create(other->kind, context);
		boxed_merge(boxed, other);
	}
	if (boxed == NULL)
		PG_RETURN_NULL();
	PG_RETURN_POINTER(boxed);
}

PG_FUNCTION_INFO_V1(treduce_serialize);
Datum
treduce_serialize(PG_FUNCTION_ARGS)
{
	const BoxedState *boxed = PG_GETARG_BOXED(0);

	if (boxed->kind->tag == TAG_NONE)
		PG_RETURN_NULL();
	return boxed_serialize(boxed);
}

PG_FUNCTION_INFO_V1(treduce_deserialize);
Datum
treduce_deserialize(PG_FUNCTION_ARGS)
{
	PG_RETURN_POINTER(boxed_from_bytea(PG_GETARG_DATUM(0)));
}

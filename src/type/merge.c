/*
 * merge.c
 *		The aggregates that read stored states, or make them.
 */
#include "postgres.h"

#include "aggregate/carrier.h"
#include "core/kind/stored.h"
#include "type/io.h"

/* A partial with room for any stored kind, which the first input then decides */
typedef struct Merge
{
	union
	{
		Partial partial;
		char room[offsetof(Partial, state) + SUMS_SIZE(MAX_TOTALS)];
	};
	int64 ninputs; /* a state without rows is an input too */
} Merge;

static const StateKind undecided_kind = {.name = "missing", .tag = TAG_NONE};

static void
merge_stored(Merge *merge, const bytea *stored)
{
	Reader reader = reader_over(VARDATA_ANY(stored), VARSIZE_ANY_EXHDR(stored));
	const StateKind *kind = stored_kind(state_decode_tag(&reader));
	Allocator allocator = chunk_allocator(merge);

	if (reader_require(&reader, kind != NULL, UNKNOWN_KIND))
	{
		if (merge->ninputs++ == 0)
			merge->partial.kind = kind;
		require_kind(kind, merge->partial.kind);
		check_status(sums_merge_encoded(kind, &merge->partial.state, &reader, &allocator));
	}
	if (reader.problem != NULL)
		report_damage(reader.problem, ERRCODE_DATA_CORRUPTED, NULL);
}

PG_FUNCTION_INFO_V1(treduce_merge_add);
Datum
treduce_merge_add(PG_FUNCTION_ARGS)
{
	Merge *merge = (Merge *) PG_GETARG_PARTIAL(0);

	if (merge == NULL)
	{
		merge = MemoryContextAllocZero(aggregate_context(fcinfo), sizeof(Merge));
		merge->partial.kind = &undecided_kind;
	}

	if (!PG_ARGISNULL(1))
		merge_stored(merge, PG_GETARG_BYTEA_PP(1));
	PG_RETURN_POINTER(merge);
}

PG_FUNCTION_INFO_V1(treduce_merge_remove);
Datum
treduce_merge_remove(PG_FUNCTION_ARGS)
{
	Merge *merge = (Merge *) PG_GETARG_PARTIAL(0);

	if (merge == NULL)
		PG_RETURN_NULL();
	if (!PG_ARGISNULL(1))
	{
		const Partial *input = stored_state_open(PG_GETARG_DATUM(1));
		Allocator allocator = chunk_allocator(merge);

		/* All totals are zero again after the last input, so any kind may follow. */
		sums_subtract(input->kind, &merge->partial.state, &input->state, &allocator);
		if (--merge->ninputs == 0)
			merge->partial.kind = &undecided_kind;
	}
	PG_RETURN_POINTER(merge);
}

/* A stored state is a serialized partial already. */
PG_FUNCTION_INFO_V1(treduce_merge_carry);
Datum
treduce_merge_carry(PG_FUNCTION_ARGS)
{
	return carry_combine(fcinfo);
}

static Datum
as_stored_state(const Partial *partial)
{
	if (stored_kind(partial->kind->tag) == NULL)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("a %s state cannot be stored", partial->kind->name));
	return partial_serialize(partial);
}

/* The final function of exact_merge(), for which a state without rows is a value */
PG_FUNCTION_INFO_V1(treduce_merge_as_exact_state);
Datum
treduce_merge_as_exact_state(PG_FUNCTION_ARGS)
{
	const Partial *partial = PG_GETARG_PARTIAL(0);

	if (partial->kind == &undecided_kind)
		PG_RETURN_NULL();
	return as_stored_state(partial);
}

/* The final function of the aggregates over floats, for which no rows give NULL */
PG_FUNCTION_INFO_V1(treduce_state_as_exact_state);
Datum
treduce_state_as_exact_state(PG_FUNCTION_ARGS)
{
	const Partial *partial = PG_GETARG_PARTIAL(0);

	if (partial->state.count == 0)
		PG_RETURN_NULL();
	return as_stored_state(partial);
}

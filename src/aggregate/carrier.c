/*
 * carrier.c
 *		Aggregates whose state is the partial itself, as a bytea.
 *
 * shard/forms.h says what they are for.  Anyone can call these functions with any
 * bytes, so all of them validate what they read.
 */
#include "postgres.h"

#include "aggregate/carrier.h"
#include "aggregate/expanded.h"

/*
 * A longer partial stays decoded from row to row, for which it needs a memory context of its own.
 * Otherwise a state that keeps its rows would take quadratic time.
 */
#define SHORT_PARTIAL_BYTES 1024

/* Only a partial that is an aggregate's state is ours to change. */
static BoxedState *
decode_for_good(FunctionCallInfo fcinfo, Datum *partial)
{
	MemoryContext context;

	if (!AggCheckCallContext(fcinfo, &context))
		return NULL;
	if (state_to_change(*partial) == NULL &&
		VARSIZE_ANY_EXHDR(DatumGetPointer(*partial)) > SHORT_PARTIAL_BYTES)
		*partial = expand_partial(*partial, context);
	return state_to_change(*partial);
}

Datum
carry_row(FunctionCallInfo fcinfo, PGFunction add, const StateKind *kind)
{
	NullableDatum carried = fcinfo->args[0];
	Datum partial = carried.value;
	BoxedState *decoded = carried.isnull ? NULL : decode_for_good(fcinfo, &partial);
	BoxedState *boxed = decoded;

	if (boxed == NULL)
		boxed =
			carried.isnull ? boxed_create(kind, CurrentMemoryContext) : boxed_from_bytea(partial);
	require_kind(boxed->kind, kind);
	fcinfo->args[0] = (NullableDatum){PointerGetDatum(boxed), false};
	add(fcinfo);
	fcinfo->args[0] = carried;
	return decoded != NULL ? partial : boxed_serialize(boxed);
}

Datum
carry_combine(FunctionCallInfo fcinfo)
{
	BoxedState *total = NULL;

	for (int i = 0; i < 2; i++)
	{
		if (PG_ARGISNULL(i))
			continue;
		if (total == NULL)
			total = boxed_from_bytea(PG_GETARG_DATUM(i));
		else
			boxed_merge(total, boxed_from_bytea(PG_GETARG_DATUM(i)));
	}
	if (total == NULL)
		PG_RETURN_NULL();
	return boxed_serialize(total);
}

PG_FUNCTION_INFO_V1(treduce_carrier_combine);
Datum
treduce_carrier_combine(PG_FUNCTION_ARGS)
{
	return carry_combine(fcinfo);
}

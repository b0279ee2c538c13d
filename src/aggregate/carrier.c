/*
 * carrier.c
 *		Aggregates whose state is the partial itself, as a bytea.
 *
 * shard/forms.h says what they are for.  Anyone can call these functions with any
 * bytes, so all of them validate what they read.
 */
#include "postgres.h"

#include "aggregate/carrier.h"

Datum
carry_row(FunctionCallInfo fcinfo, PGFunction add, const StateKind *kind)
{
	NullableDatum carried = fcinfo->args[0];
	BoxedState *boxed =
		carried.isnull ? boxed_create(kind, CurrentMemoryContext) : boxed_from_bytea(carried.value);

	require_kind(boxed->kind, kind);
	fcinfo->args[0] = (NullableDatum){PointerGetDatum(boxed), false};
	add(fcinfo);
	fcinfo->args[0] = carried;
	return boxed_serialize(boxed);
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

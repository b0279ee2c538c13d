/*
 * finisher.c
 *		Turns an aggregator's state into the result of a call, with no partial in between.
 */
#include "postgres.h"

#include "access/transam.h"

#include "aggregate/description.h"
#include "scan/aggregator/finisher.h"
#include "session/rights.h"

struct Finisher
{
	FmgrInfo final; /* without an OID if the state is the result */
};

/* The final functions of these aggregates take only the state, and need no Agg node. */
bool
can_finish(const Aggref *call)
{
	return describe_aggregate(call->aggfnoid).is_ours || call->aggfnoid < FirstGenbkiObjectId;
}

Finisher *
finisher_create(const Aggref *call)
{
	Finisher *finisher = palloc0(sizeof(Finisher));
	Oid final = describe_aggregate(call->aggfnoid).final;

	require_execute(call->aggfnoid, OBJECT_AGGREGATE);
	if (OidIsValid(final))
		fmgr_info(final, &finisher->final);
	return finisher;
}

NullableDatum
finisher_run(Finisher *finisher, const Aggregator *aggregator, void *state)
{
	const AggregatorMethods *methods = aggregator->methods;
	NullableDatum value;
	LOCAL_FCINFO(call, 1);

	if (methods->try_finish != NULL && methods->try_finish(state, finisher->final.fn_oid, &value))
		return value;
	value = methods->emit_internal != NULL ? methods->emit_internal(aggregator, state)
										   : methods->emit(aggregator, state);
	if (!OidIsValid(finisher->final.fn_oid) || (value.isnull && finisher->final.fn_strict))
		return value;
	InitFunctionCallInfoData(*call, &finisher->final, 1, InvalidOid, NULL, NULL);
	call->args[0] = value;
	value.value = FunctionCallInvoke(call);
	value.isnull = call->isnull;
	return value;
}

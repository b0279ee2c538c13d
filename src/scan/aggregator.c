/*
 * aggregator.c
 *		The aggregates that the block scan can advance a batch at a time.
 */
#include "postgres.h"

#include "access/htup_details.h"
#include "catalog/pg_aggregate.h"
#include "utils/fmgroids.h"
#include "utils/syscache.h"

#include "scan/aggregator.h"

static bool
describe_exact(const Aggref *call, Aggregator *aggregator)
{
	const Transition *transition = aggregator->transition;

	aggregator->nvalues = transition->nvalues;
	if (transition->parameter != PARAMETER_NONE)
	{
		Const *constant = (Const *) llast_node(TargetEntry, call->args)->expr;
		NullableDatum argument;

		/* The row path checks a parameter on each row, and raises the errors. */
		if (!IsA(constant, Const))
			return false;
		argument = (NullableDatum){constant->constvalue, constant->constisnull};
		if (!parameter_is_valid(transition->parameter, argument))
			return false;
		aggregator->parameter = parameter_read(transition->parameter, argument);
	}
	return transition->type == FLOAT8OID || transition->type == FLOAT4OID;
}

bool
aggregator_describe(const Aggref *call, Aggregator *aggregator)
{
	HeapTuple tuple = SearchSysCache1(AGGFNOID, ObjectIdGetDatum(call->aggfnoid));

	if (!HeapTupleIsValid(tuple))
		elog(ERROR, "cache lookup failed for aggregate %u", call->aggfnoid);
	aggregator->transition =
		transition_of_function(((Form_pg_aggregate) GETSTRUCT(tuple))->aggtransfn);
	ReleaseSysCache(tuple);

	if (aggregator->transition != NULL)
		return describe_exact(call, aggregator);
	aggregator->nvalues = list_length(call->args);
	return call->aggfnoid == F_COUNT_ || call->aggfnoid == F_COUNT_ANY;
}

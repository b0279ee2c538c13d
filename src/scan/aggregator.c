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

bool
aggregator_describe(const Aggref *call, Aggregator *aggregator)
{
	HeapTuple tuple = SearchSysCache1(AGGFNOID, ObjectIdGetDatum(call->aggfnoid));

	if (!HeapTupleIsValid(tuple))
		elog(ERROR, "cache lookup failed for aggregate %u", call->aggfnoid);
	aggregator->transition =
		transition_of_function(((Form_pg_aggregate) GETSTRUCT(tuple))->aggtransfn);
	ReleaseSysCache(tuple);

	return aggregator->transition != NULL || call->aggfnoid == F_COUNT_ ||
		   call->aggfnoid == F_COUNT_ANY;
}

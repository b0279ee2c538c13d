/*
 * by_function.c
 *		The aggregator that calls an aggregate's own transition function.
 */
#include "postgres.h"

#include "catalog/pg_aggregate.h"
#include "utils/syscache.h"

#include "scan/exec/by_function.h"

typedef struct Functions
{
	FmgrInfo transition;
	FmgrInfo serial;
	FunctionCallInfo call; /* of the transition function */
} Functions;

static AggState *
start_lender(EState *estate)
{
	Agg *plan = makeNode(Agg);

	plan->aggstrategy = AGG_PLAIN;
	plan->aggsplit = AGGSPLIT_INITIAL_SERIAL;
	outerPlan(plan) = (Plan *) makeNode(Result);
	return castNode(AggState, ExecInitNode(&plan->plan, estate, 0));
}

MemoryContext
lent_memory(AggState *lender)
{
	MemoryContext memory;

	AggCheckCallContext(&(FunctionCallInfoBaseData){.context = (Node *) lender}, &memory);
	return memory;
}

static void
begin_functions(Aggregator *aggregator, const Aggref *call, EState *estate, AggState **lender)
{
	Functions *functions = aggregator->private_data = palloc(sizeof(Functions));
	Datum aggregate = ObjectIdGetDatum(call->aggfnoid);

	if (*lender == NULL)
		*lender = start_lender(estate);
	fmgr_info(GetSysCacheOid1(AGGFNOID, Anum_pg_aggregate_aggtransfn, aggregate),
			  &functions->transition);
	fmgr_info(GetSysCacheOid1(AGGFNOID, Anum_pg_aggregate_aggserialfn, aggregate),
			  &functions->serial);
	Assert(aggregator->nvalues == 1 && !functions->transition.fn_strict);
	functions->call = palloc(SizeForFunctionCallInfo(2));
	InitFunctionCallInfoData(*functions->call, &functions->transition, 2, call->inputcollid,
							 (Node *) *lender, NULL);
}

static inline void
advance(FunctionCallInfo call, FunctionState *state, Datum value)
{
	call->args[0] = (NullableDatum){state->value, !state->exists};
	call->args[1] = (NullableDatum){value, false};
	call->isnull = false;
	state->value = FunctionCallInvoke(call);
	state->exists = !call->isnull;
}

static void
add_run_by_function(const Aggregator *aggregator, void *state, const uint16 *rows, int count,
					const Allocator *allocator)
{
	const Functions *functions = aggregator->private_data;
	const Datum *values = aggregator_values(aggregator, 0);

	for (int i = 0; i < count; i++)
		advance(functions->call, state, values[rows[i]]);
}

static void
add_scattered_by_function(const Aggregator *aggregator, char *const *groups, const uint16 *rows,
						  int count, const Allocator *allocator)
{
	const Functions *functions = aggregator->private_data;
	const Datum *values = aggregator_values(aggregator, 0);

	for (int i = 0; i < count; i++)
		advance(functions->call, (FunctionState *) (groups[i] + aggregator->offset),
				values[rows[i]]);
}

static NullableDatum
emit_serialized(const Aggregator *aggregator, void *opaque)
{
	Functions *functions = aggregator->private_data;
	const FunctionState *state = opaque;
	LOCAL_FCINFO(call, 1);
	Datum partial;

	if (!state->exists)
		return (NullableDatum){0, true};
	InitFunctionCallInfoData(*call, &functions->serial, 1, InvalidOid, functions->call->context,
							 NULL);
	call->args[0] = (NullableDatum){state->value, false};
	partial = FunctionCallInvoke(call);
	return (NullableDatum){partial, call->isnull};
}

const AggregatorMethods function_methods = {begin_functions, add_run_by_function,
											add_scattered_by_function, emit_serialized};

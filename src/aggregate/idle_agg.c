/*
 * idle_agg.c
 *		An Agg node that has no aggregates and is never run.
 */
#include "postgres.h"

#include "executor/executor.h"

#include "aggregate/idle_agg.h"

AggState *
start_idle_agg(EState *estate)
{
	Agg *plan = makeNode(Agg);

	plan->aggstrategy = AGG_PLAIN;
	plan->aggsplit = AGGSPLIT_INITIAL_SERIAL;
	outerPlan(plan) = (Plan *) makeNode(Result);
	return castNode(AggState, ExecInitNode(&plan->plan, estate, 0));
}

MemoryContext
idle_agg_memory(AggState *idle_agg)
{
	MemoryContext memory;

	AggCheckCallContext(&(FunctionCallInfoBaseData){.context = (Node *) idle_agg}, &memory);
	return memory;
}

NullableDatum
call_in_agg(AggState *idle_agg, FmgrInfo *function, Datum first, Datum second)
{
	LOCAL_FCINFO(call, 2);
	Datum result;

	Assert(function->fn_nargs <= 2);
	InitFunctionCallInfoData(*call, function, function->fn_nargs, InvalidOid, (Node *) idle_agg,
							 NULL);
	call->args[0] = (NullableDatum){first, false};
	call->args[1] = (NullableDatum){second, false};
	result = FunctionCallInvoke(call);
	return (NullableDatum){result, call->isnull};
}

/*
 * by_function.c
 *		The aggregators that call an aggregate's own transition function.
 */
#include "postgres.h"

#include "catalog/pg_aggregate.h"
#include "parser/parse_agg.h"
#include "utils/datum.h"
#include "utils/memutils.h"
#include "utils/syscache.h"

#include "scan/exec/by_function.h"
#include "scan/short_value.h"

/* What the calls allocate is freed after this many. */
#define CALLS_PER_RESET 16

typedef struct Functions
{
	FmgrInfo transition;
	FmgrInfo serial;
	FunctionCallInfo call; /* of the transition function */
	MemoryContext scratch;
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

/* A polymorphic function learns its types from the expression that calls it. */
static void
begin_calls(Aggregator *aggregator, const Aggref *call, EState *estate, AggState **lender)
{
	Functions *functions = aggregator->private_data = palloc(sizeof(Functions));
	Oid transition =
		GetSysCacheOid1(AGGFNOID, Anum_pg_aggregate_aggtransfn, ObjectIdGetDatum(call->aggfnoid));
	Oid type = linitial_oid(call->aggargtypes);
	Expr *expr;

	Assert(aggregator->nvalues == 1);
	build_aggregate_transfn_expr(&type, 1, 0, false, call->aggtranstype, call->inputcollid,
								 transition, InvalidOid, &expr, NULL);
	fmgr_info(transition, &functions->transition);
	fmgr_info_set_expr((Node *) expr, &functions->transition);
	functions->call = palloc(SizeForFunctionCallInfo(2));
	InitFunctionCallInfoData(*functions->call, &functions->transition, 2, call->inputcollid, NULL,
							 NULL);
	functions->scratch =
		AllocSetContextCreate(CurrentMemoryContext, "ExactBlockAgg calls", ALLOCSET_DEFAULT_SIZES);
}

static void
begin_internal(Aggregator *aggregator, const Aggref *call, EState *estate, AggState **lender)
{
	Functions *functions;

	begin_calls(aggregator, call, estate, lender);
	functions = aggregator->private_data;
	Assert(!functions->transition.fn_strict);
	if (*lender == NULL)
		*lender = start_lender(estate);
	functions->call->context = (Node *) *lender;
	fmgr_info(
		GetSysCacheOid1(AGGFNOID, Anum_pg_aggregate_aggserialfn, ObjectIdGetDatum(call->aggfnoid)),
		&functions->serial);
}

static inline NullableDatum
call_transition(FunctionCallInfo call, const DatumState *state, Datum value)
{
	Datum result;

	call->args[0] = (NullableDatum){state->value, !state->exists};
	call->args[1] = (NullableDatum){value, false};
	call->isnull = false;
	result = FunctionCallInvoke(call);
	return (NullableDatum){result, call->isnull};
}

static inline void
advance_internal(const Step *input, FunctionCallInfo call, DatumState *state, Datum value,
				 const Allocator *allocator)
{
	WideHeader room;
	NullableDatum result =
		call_transition(call, state, input->length == -1 ? with_wide_header(value, &room) : value);

	*state = (DatumState){result.value, !result.isnull};
}

/* The state is kept flat, so that it need not be unpacked for each row. */
static void
keep_copy(const Step *input, DatumState *state, Datum value, const Allocator *allocator)
{
	const void *flat =
		input->length == -1 ? PG_DETOAST_DATUM(value) : (void *) DatumGetPointer(value);
	Size size = datumGetSize(PointerGetDatum(flat), false, input->length);
	void *copy = memcpy(allocator->allocate(allocator->context, size), flat, size);

	if (state->exists)
		allocator->release(DatumGetPointer(state->value));
	*state = (DatumState){PointerGetDatum(copy), true};
}

static inline void
advance_fold(const Step *input, FunctionCallInfo call, DatumState *state, Datum value,
			 const Allocator *allocator)
{
	NullableDatum result = {value, false};

	if (state->exists)
		result = call_transition(call, state, value);
	if (unlikely(result.isnull))
		elog(ERROR, "function %u of a min or max returned NULL", call->flinfo->fn_oid);
	if (input->by_value)
		*state = (DatumState){result.value, true};
	else if (result.value != state->value)
		keep_copy(input, state, result.value, allocator);
}

/* With no groups, every row goes to the one state. */
static pg_attribute_always_inline void
advance_all(const Aggregator *aggregator, bool is_fold, DatumState *state, char *const *groups,
			const uint16 *rows, int count, const Allocator *allocator)
{
	const Functions *functions = aggregator->private_data;
	const Step *input = aggregator->inputs->values[0];
	const Datum *values = input->column->values;
	MemoryContext caller = MemoryContextSwitchTo(functions->scratch);

	for (int i = 0; i < count; i++)
	{
		if (i % CALLS_PER_RESET == 0)
		{
			CHECK_FOR_INTERRUPTS();
			MemoryContextReset(functions->scratch);
		}
		if (groups != NULL)
			state = (DatumState *) (groups[i] + aggregator->offset);
		(is_fold ? advance_fold : advance_internal)(input, functions->call, state, values[rows[i]],
													allocator);
	}
	MemoryContextSwitchTo(caller);
}

static void
add_run_to_internal(const Aggregator *aggregator, void *state, const uint16 *rows, int count,
					const Allocator *allocator)
{
	advance_all(aggregator, false, state, NULL, rows, count, allocator);
}

static void
add_scattered_to_internal(const Aggregator *aggregator, char *const *groups, const uint16 *rows,
						  int count, const Allocator *allocator)
{
	advance_all(aggregator, false, NULL, groups, rows, count, allocator);
}

static void
add_run_to_fold(const Aggregator *aggregator, void *state, const uint16 *rows, int count,
				const Allocator *allocator)
{
	advance_all(aggregator, true, state, NULL, rows, count, allocator);
}

static void
add_scattered_to_fold(const Aggregator *aggregator, char *const *groups, const uint16 *rows,
					  int count, const Allocator *allocator)
{
	advance_all(aggregator, true, NULL, groups, rows, count, allocator);
}

static NullableDatum
emit_serialized(const Aggregator *aggregator, void *opaque)
{
	Functions *functions = aggregator->private_data;
	const DatumState *state = opaque;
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

static NullableDatum
emit_fold(const Aggregator *aggregator, void *opaque)
{
	const DatumState *state = opaque;

	return (NullableDatum){state->value, !state->exists};
}

const AggregatorMethods internal_methods = {begin_internal, add_run_to_internal,
											add_scattered_to_internal, emit_serialized};
const AggregatorMethods fold_methods = {begin_calls, add_run_to_fold, add_scattered_to_fold,
										emit_fold};

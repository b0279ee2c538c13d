/*
 * by_function.c
 *		The aggregators that call an aggregate's own transition function.
 */
#include "postgres.h"

#include "executor/executor.h"
#include "parser/parse_agg.h"
#include "utils/datum.h"
#include "utils/memutils.h"

#include "aggregate/description.h"
#include "aggregate/idle_agg.h"
#include "compat.h"
#include "scan/aggregator/by_function.h"

/* What the calls allocate is freed once it has come to this much. */
#define SCRATCH_BYTES (4 * ALLOCSET_DEFAULT_INITSIZE)

typedef struct Functions
{
	FmgrInfo transition;
	FmgrInfo combine;
	FmgrInfo serial;
	FmgrInfo deserial;
	FunctionCallInfo call; /* of the transition function */
	MemoryContext scratch;
} Functions;

/* Room for any varlena that has a short header, with a long one */
typedef union LongHeaderRoom
{
	double aligned;
	char bytes[VARHDRSZ + VARATT_SHORT_MAX];
} LongHeaderRoom;

/* A polymorphic function learns its types from the expression that calls it. */
static void
begin_calls(Aggregator *aggregator, const Aggref *call, EState *estate, AggState **idle_agg)
{
	Functions *functions = aggregator->private_data = palloc(sizeof(Functions));
	Oid transition = describe_aggregate(call->aggfnoid).transition;
	int nvalues = aggregator->nvalues;
	Oid types[FUNC_MAX_ARGS];
	Expr *expr;

	Assert(nvalues == list_length(call->aggargtypes));
	get_aggregate_argtypes((Aggref *) call, types);
	build_aggregate_transfn_expr(types, nvalues, 0, false, call->aggtranstype, call->inputcollid,
								 transition, InvalidOid, &expr, NULL);
	fmgr_info(transition, &functions->transition);
	fmgr_info_set_expr((Node *) expr, &functions->transition);
	functions->call = palloc0(SizeForFunctionCallInfo(1 + nvalues));
	InitFunctionCallInfoData(*functions->call, &functions->transition, 1 + nvalues,
							 call->inputcollid, NULL, NULL);
	functions->scratch =
		AllocSetContextCreate(CurrentMemoryContext, "ExactBlockAgg calls", ALLOCSET_DEFAULT_SIZES);
}

void
begin_internal(Aggregator *aggregator, const Aggref *call, EState *estate, AggState **idle_agg)
{
	AggregateDescription aggregate = describe_aggregate(call->aggfnoid);
	Functions *functions;

	begin_calls(aggregator, call, estate, idle_agg);
	functions = aggregator->private_data;
	Assert(!functions->transition.fn_strict);
	if (*idle_agg == NULL)
		*idle_agg = start_idle_agg(estate);
	functions->call->context = (Node *) *idle_agg;
	fmgr_info(aggregate.combine, &functions->combine);
	fmgr_info(aggregate.serial, &functions->serial);
	fmgr_info(aggregate.deserial, &functions->deserial);
}

/* The sums of numeric would allocate such a copy of their argument. */
static inline Datum
with_long_header(Datum value, LongHeaderRoom *room)
{
	const char *packed = DatumGetPointer(value);

	if (!VARATT_IS_SHORT(packed) || VARATT_IS_EXTERNAL(packed))
		return value;
	SET_VARSIZE(room->bytes, VARHDRSZ + VARSIZE_SHORT(packed) - VARHDRSZ_SHORT);
	memcpy(room->bytes + VARHDRSZ, VARDATA_SHORT(packed), VARSIZE_SHORT(packed) - VARHDRSZ_SHORT);
	return PointerGetDatum(room);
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
advance_internal(const Expression *input, FunctionCallInfo call, DatumState *state, Datum value)
{
	LongHeaderRoom room;
	NullableDatum result = call_transition(
		call, state, input->type.length == -1 ? with_long_header(value, &room) : value);

	*state = (DatumState){result.value, !result.isnull};
}

/* A group's first value stays toasted, so new groups cannot add much to the memory at once. */
static void
keep_copy(const Expression *input, DatumState *state, Datum value, const Allocator *allocator)
{
	MemoryContext scratch = MemoryContextSwitchTo(allocator->context);

	value = datumCopy(value, false, input->type.length);
	MemoryContextSwitchTo(scratch);
	if (state->exists)
		allocator->release(DatumGetPointer(state->value));
	*state = (DatumState){value, true};
}

static inline void
advance_fold(const Expression *input, FunctionCallInfo call, DatumState *state, Datum value,
			 const Allocator *allocator)
{
	NullableDatum result = {value, false};

	if (state->exists)
		result = call_transition(call, state, value);
	if (unlikely(result.isnull))
		elog(ERROR, "transition function %u returned NULL", call->flinfo->fn_oid);
	if (input->type.by_value)
		*state = (DatumState){result.value, true};
	else if (result.value != state->value)
		keep_copy(input, state, result.value, allocator);
}

/* The current context is the scratch one. */
static inline void
ready_call(const Functions *functions)
{
	CHECK_FOR_INTERRUPTS();
	if (unlikely(functions->scratch->mem_allocated > SCRATCH_BYTES))
		MemoryContextReset(functions->scratch);
}

void
add_to_internal(const Aggregator *aggregator, DatumState *state, Datum value)
{
	const Functions *functions = aggregator->private_data;
	MemoryContext caller = MemoryContextSwitchTo(functions->scratch);

	ready_call(functions);
	advance_internal(aggregator->values[0], functions->call, state, value);
	MemoryContextSwitchTo(caller);
}

/* With a stride of 0, every row goes to the first group. */
static pg_attribute_always_inline void
advance_all(const Aggregator *aggregator, bool is_fold, char *const *groups, Size stride,
			Size offset, const uint16 *rows, int count, const Allocator *allocator)
{
	const Functions *functions = aggregator->private_data;
	const Expression *input = aggregator->values[0];
	const Datum *values = input->column->values;
	const Datum *second = aggregator->nvalues > 1 ? aggregator_values(aggregator, 1) : NULL;
	MemoryContext caller = MemoryContextSwitchTo(functions->scratch);

	for (int i = 0; i < count; i++)
	{
		DatumState *state = (DatumState *) (groups[i * stride] + offset);

		ready_call(functions);
		if (!is_fold && second != NULL)
			functions->call->args[2].value = second[rows[i]];
		if (is_fold)
			advance_fold(input, functions->call, state, values[rows[i]], allocator);
		else
			advance_internal(input, functions->call, state, values[rows[i]]);
	}
	MemoryContextSwitchTo(caller);
}

static void
add_run_to_internal(const Aggregator *aggregator, void *state, const uint16 *rows, int count,
					const Allocator *allocator)
{
	advance_all(aggregator, false, &(char *){state}, 0, 0, rows, count, allocator);
}

static void
add_scattered_to_internal(const Aggregator *aggregator, char *const *groups, const uint16 *rows,
						  int count, const Allocator *allocator)
{
	advance_all(aggregator, false, groups, 1, aggregator->offset, rows, count, allocator);
}

static void
add_run_to_fold(const Aggregator *aggregator, void *state, const uint16 *rows, int count,
				const Allocator *allocator)
{
	advance_all(aggregator, true, &(char *){state}, 0, 0, rows, count, allocator);
}

static void
add_scattered_to_fold(const Aggregator *aggregator, char *const *groups, const uint16 *rows,
					  int count, const Allocator *allocator)
{
	advance_all(aggregator, true, groups, 1, aggregator->offset, rows, count, allocator);
}

DatumState
internal_with_partial(const Aggregator *aggregator, DatumState state, Datum partial)
{
	Functions *functions = aggregator->private_data;
	AggState *idle_agg = (AggState *) functions->call->context;
	NullableDatum result = call_in_agg(idle_agg, &functions->deserial, partial, 0);

	if (state.exists && !result.isnull)
		result = call_in_agg(idle_agg, &functions->combine, state.value, result.value);
	return (DatumState){result.value, !result.isnull};
}

NullableDatum
serialize_internal(const Aggregator *aggregator, void *opaque)
{
	Functions *functions = aggregator->private_data;
	const DatumState *state = opaque;

	if (!state->exists)
		return (NullableDatum){0, true};
	return call_in_agg((AggState *) functions->call->context, &functions->serial, state->value, 0);
}

static NullableDatum
emit_datum(const Aggregator *aggregator, void *opaque)
{
	const DatumState *state = opaque;

	return (NullableDatum){state->value, !state->exists};
}

const AggregatorMethods internal_methods = {
	.begin = begin_internal,
	.add_run = add_run_to_internal,
	.add_scattered = add_scattered_to_internal,
	.emit = serialize_internal,
	.emit_internal = emit_datum,
};

const AggregatorMethods fold_methods = {
	.begin = begin_calls,
	.add_run = add_run_to_fold,
	.add_scattered = add_scattered_to_fold,
	.emit = emit_datum,
};

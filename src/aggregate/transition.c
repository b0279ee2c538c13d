/*
 * transition.c
 *		The transition and inverse functions of the aggregates over scalars.
 */
#include "postgres.h"

#include "aggregate/transition.h"
#include "core/sums.h"

/* Name in the install script, kind of state, type of the values, their number */
#define TRANSITIONS(X)                                                                             \
	X(sum_float8, sum_kind, FLOAT8OID, 1)                                                          \
	X(sum_float4, sum_kind, FLOAT4OID, 1)

/* Reads a call's values into row; false if the row is to be skipped. */
static pg_attribute_always_inline bool
read_row(FunctionCallInfo fcinfo, const Transition *transition, Input *row)
{
	for (int i = 0; i < transition->nvalues; i++)
	{
		if (PG_ARGISNULL(1 + i))
			return false;
		row[i].real =
			transition->type == FLOAT4OID ? PG_GETARG_FLOAT4(1 + i) : PG_GETARG_FLOAT8(1 + i);
	}
	return true;
}

/* Always returns a state, as a moving aggregate's transition function must. */
static pg_attribute_always_inline Datum
add_row(FunctionCallInfo fcinfo, const Transition *transition)
{
	Partial *partial = PG_GETARG_PARTIAL(0);
	Allocator allocator;
	Input row[MAX_INPUTS];

	if (partial == NULL)
		partial = partial_create(transition->kind, aggregate_context(fcinfo));
	allocator = chunk_allocator(partial);
	if (read_row(fcinfo, transition, row))
		check_status(transition->kind->add(&partial->state, row, &allocator));
	PG_RETURN_POINTER(partial);
}

/* Returning NULL asks the executor to start the frame afresh. */
static pg_attribute_always_inline Datum
remove_row(FunctionCallInfo fcinfo, const Transition *transition)
{
	Partial *partial = PG_GETARG_PARTIAL(0);
	Allocator allocator = chunk_allocator(partial);
	Input row[MAX_INPUTS];

	if (partial == NULL || transition->kind->remove == NULL)
		PG_RETURN_NULL();
	if (read_row(fcinfo, transition, row) &&
		!transition->kind->remove(&partial->state, row, &allocator))
		PG_RETURN_NULL();
	PG_RETURN_POINTER(partial);
}

#define DEFINE_TRANSITION(name, kind, ...)                                                         \
	static const Transition name##_transition = {&kind, __VA_ARGS__};                              \
	PG_FUNCTION_INFO_V1(treduce_##name##_add);                                                     \
	Datum treduce_##name##_add(PG_FUNCTION_ARGS)                                                   \
	{                                                                                              \
		return add_row(fcinfo, &name##_transition);                                                \
	}                                                                                              \
	PG_FUNCTION_INFO_V1(treduce_##name##_remove);                                                  \
	Datum treduce_##name##_remove(PG_FUNCTION_ARGS)                                                \
	{                                                                                              \
		return remove_row(fcinfo, &name##_transition);                                             \
	}

TRANSITIONS(DEFINE_TRANSITION)

#define LIST_TRANSITION(name, ...) {treduce_##name##_add, &name##_transition},

/* By the address of its code, which neither a schema nor a new name can change */
const Transition *
transition_of_function(Oid function)
{
	static const struct
	{
		PGFunction add;
		const Transition *transition;
	} known[] = {TRANSITIONS(LIST_TRANSITION)};
	FmgrInfo info;

	fmgr_info(function, &info);
	for (size_t i = 0; i < lengthof(known); i++)
		if (known[i].add == info.fn_addr)
			return known[i].transition;
	return NULL;
}

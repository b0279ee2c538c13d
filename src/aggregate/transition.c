/*
 * transition.c
 *		The transition and inverse functions of the aggregates over scalars.
 */
#include "postgres.h"

#include "aggregate/carrier.h"
#include "aggregate/transition.h"
#include "aggregate/values.h"
#include "core/kind/sums.h"

/* Reads a call's values into row; false if the row is to be skipped. */
static pg_attribute_always_inline bool
read_row(FunctionCallInfo fcinfo, const Transition *transition, Input *row, DecimalRoom *rooms)
{
	Assert(transition->kind->ninputs ==
		   transition->nvalues * (transition->type == POINTOID ? 2 : 1));
	for (int i = 0; i < transition->nvalues; i++)
	{
		if (PG_ARGISNULL(1 + i))
			return false;
		if (transition->kind->input == INPUT_DECIMAL)
			row[i].pointer = datum_to_decimal(PG_GETARG_DATUM(1 + i), transition->type, &rooms[i]);
		else if (transition->type == FLOAT8OID && input_is_integer(transition->kind, i))
			read_input(PG_GETARG_DATUM(1 + i), INT8OID, &row[i]);
		else
			read_input(PG_GETARG_DATUM(1 + i), transition->type, &row[i]);
	}
	return true;
}

/* Always returns a state, as a moving aggregate's transition function must. */
static pg_attribute_always_inline Datum
add_row(FunctionCallInfo fcinfo, const Transition *transition)
{
	const StateKind *kind = transition->kind;
	BoxedState *boxed = PG_GETARG_BOXED(0);
	Allocator allocator;
	Input row[MAX_INPUTS];
	DecimalRoom rooms[MAX_INPUTS];

	if (boxed == NULL)
		boxed = boxed_create(kind, aggregate_context(fcinfo));
	Assert(boxed->kind == kind);
	allocator = chunk_allocator(boxed);

	if (parameter_has_fractions(transition->parameter))
	{
		Fractions fractions =
			fractions_read(transition->parameter, &fcinfo->args[1 + transition->nvalues]);

		check_status(percentile_set_fractions(&boxed->state, &fractions, &allocator));
	}
	else if (transition->parameter != PARAMETER_NONE)
		check_status(kind->set_parameter(
			&boxed->state,
			parameter_read(transition->parameter, fcinfo->args[1 + transition->nvalues])));
	if (read_row(fcinfo, transition, row, rooms))
		check_status(kind->add(&boxed->state, row, &allocator));
	PG_RETURN_POINTER(boxed);
}

/* The built-in sum takes one instruction for a row, so in the usual case ours makes no call. */
static pg_attribute_always_inline bool
try_add_row(FunctionCallInfo fcinfo, const Transition *transition)
{
	Input value;

	if (transition->kind != &sum_kind || PG_ARGISNULL(0) || PG_ARGISNULL(1))
		return false;
	read_input(PG_GETARG_DATUM(1), transition->type, &value);
	return sum_try_add(&((BoxedState *) PG_GETARG_POINTER(0))->state, value.real);
}

/*
 * Returning NULL asks the executor to start the frame afresh.  It evaluates the arguments anew, so
 * a stable function can bring a row that was never added.
 */
static pg_attribute_always_inline Datum
remove_row(FunctionCallInfo fcinfo, const Transition *transition)
{
	BoxedState *boxed = PG_GETARG_BOXED(0);
	Allocator allocator = chunk_allocator(boxed);
	Input row[MAX_INPUTS];
	DecimalRoom rooms[MAX_INPUTS];

	if (boxed == NULL || (read_row(fcinfo, transition, row, rooms) &&
						  !transition->kind->remove(&boxed->state, row, &allocator)))
		PG_RETURN_NULL();
	PG_RETURN_POINTER(boxed);
}

#define TRANSITION(kind, type, nvalues, parameter, arguments, space, forms, add, carry)            \
	static const Transition add##_transition = {&(kind), type, nvalues, parameter};                \
	static pg_noinline Datum add##_slowly(FunctionCallInfo fcinfo)                                 \
	{                                                                                              \
		return add_row(fcinfo, &add##_transition);                                                 \
	}                                                                                              \
	DEFINE_FUNCTION(add, try_add_row(fcinfo, &add##_transition) ? PG_GETARG_DATUM(0)               \
																: add##_slowly(fcinfo))            \
	DEFINE_FUNCTION(carry, carry_row(fcinfo, add, &(kind)))

#define INVERTIBLE(kind, type, nvalues, parameter, arguments, space, forms, add, carry, remove)    \
	TRANSITION(kind, type, nvalues, parameter, arguments, space, forms, add, carry)                \
	DEFINE_FUNCTION(remove, remove_row(fcinfo, &add##_transition))

#include "aggregate/transition_list.h"

/* This goes by the address of the code, which no schema or new name can change. */
const Transition *
transition_of_function(Oid function)
{
	static const struct
	{
		PGFunction add;
		const Transition *transition;
	} known[] = {
#define TRANSITION(kind, type, nvalues, parameter, arguments, space, forms, add, ...)              \
	{add, &add##_transition},
#include "aggregate/transition_list.h" /* NOLINT(readability-duplicate-include) */
	};
	FmgrInfo info;

	fmgr_info(function, &info);
	for (size_t i = 0; i < lengthof(known); i++)
		if (known[i].add == info.fn_addr)
			return known[i].transition;
	return NULL;
}

/*
 * transition.c
 *		The transition and inverse functions of the aggregates over scalars.
 */
#include "postgres.h"

#include "aggregate/carrier.h"
#include "aggregate/numeric_extremes.h"
#include "aggregate/transition.h"
#include "aggregate/values.h"
#include "core/kind/extremes.h"
#include "core/kind/integers.h"
#include "core/kind/norm.h"
#include "core/kind/product.h"
#include "core/kind/sums.h"

/* The name that the install script knows, and the fields of a Transition */
#define TRANSITIONS_WITH_INVERSE(X)                                                                \
	X(sum_float8, &sum_kind, FLOAT8OID, 1, PARAMETER_NONE)                                         \
	X(sum_float4, &sum_kind, FLOAT4OID, 1, PARAMETER_NONE)                                         \
	X(sum_bool, &integer_sum_kind, BOOLOID, 1, PARAMETER_NONE)                                     \
	X(sum_point, &complex_sum_kind, POINTOID, 1, PARAMETER_NONE)                                   \
	X(stats_float8, &stats_kind, FLOAT8OID, 1, PARAMETER_NONE)                                     \
	X(stats_float4, &stats_kind, FLOAT4OID, 1, PARAMETER_NONE)                                     \
	X(pair, &pair_kind, FLOAT8OID, 2, PARAMETER_NONE)                                              \
	X(weighted, &weighted_kind, FLOAT8OID, 2, PARAMETER_NONE)                                      \
	X(norm, &norm_kind, FLOAT8OID, 1, PARAMETER_NONE)                                              \
	X(norm_p, &norm_kind, FLOAT8OID, 1, PARAMETER_P)                                               \
	X(dot_float8, &dot_kind, FLOAT8OID, 2, PARAMETER_NONE)                                         \
	FOR_EXACT_TYPES(X, dot, &decimal_dot_kind, 2)

#define TRANSITIONS_WITHOUT_INVERSE(X)                                                             \
	X(product_float8, &product_kind, FLOAT8OID, 1, PARAMETER_NONE)                                 \
	X(product_float4, &product_kind, FLOAT4OID, 1, PARAMETER_NONE)                                 \
	X(product_point, &complex_product_kind, POINTOID, 1, PARAMETER_NONE)                           \
	FOR_EXACT_TYPES(X, product, &decimal_product_kind, 1)                                          \
	X(extremes_float8, &extremes_kind, FLOAT8OID, 1, PARAMETER_NONE)                               \
	X(extremes_float4, &extremes_kind, FLOAT4OID, 1, PARAMETER_NONE)                               \
	X(extremes_numeric, &numeric_extremes_kind, NUMERICOID, 1, PARAMETER_NONE)                     \
	X(policy_float8, &extremes_kind, FLOAT8OID, 1, PARAMETER_NAN_POLICY)                           \
	X(policy_float4, &extremes_kind, FLOAT4OID, 1, PARAMETER_NAN_POLICY)                           \
	X(policy_int2, &integer_extremes_kind, INT2OID, 1, PARAMETER_NAN_POLICY)                       \
	X(policy_int4, &integer_extremes_kind, INT4OID, 1, PARAMETER_NAN_POLICY)                       \
	X(policy_int8, &integer_extremes_kind, INT8OID, 1, PARAMETER_NAN_POLICY)                       \
	X(policy_numeric, &numeric_extremes_kind, NUMERICOID, 1, PARAMETER_NAN_POLICY)

#define FOR_EXACT_TYPES(X, name, kind, nvalues)                                                    \
	X(name##_int2, kind, INT2OID, nvalues, PARAMETER_NONE)                                         \
	X(name##_int4, kind, INT4OID, nvalues, PARAMETER_NONE)                                         \
	X(name##_int8, kind, INT8OID, nvalues, PARAMETER_NONE)                                         \
	X(name##_numeric, kind, NUMERICOID, nvalues, PARAMETER_NONE)

/* Reads a call's values into row; false if the row is to be skipped. */
static pg_attribute_always_inline bool
read_row(FunctionCallInfo fcinfo, const Transition *transition, Input *row)
{
	for (int i = 0; i < transition->nvalues; i++)
	{
		if (PG_ARGISNULL(1 + i))
			return false;
		if (takes_decimals(transition))
			row[i].pointer = datum_to_decimal(PG_GETARG_DATUM(1 + i), transition->type);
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
	Partial *partial = PG_GETARG_PARTIAL(0);
	Allocator allocator;
	Input row[MAX_INPUTS];

	if (partial == NULL)
		partial = partial_create(kind, aggregate_context(fcinfo));
	allocator = chunk_allocator(partial);

	if (transition->parameter != PARAMETER_NONE)
		check_status(kind->set_parameter(
			&partial->state,
			parameter_read(transition->parameter, fcinfo->args[1 + transition->nvalues])));
	if (read_row(fcinfo, transition, row))
		check_status(kind->add(&partial->state, row, &allocator));
	PG_RETURN_POINTER(partial);
}

/* A plain sum competes with one instruction, so its usual row makes no call at all. */
static pg_attribute_always_inline bool
try_add_row(FunctionCallInfo fcinfo, const Transition *transition)
{
	Input value;

	if (transition->kind != &sum_kind || PG_ARGISNULL(0) || PG_ARGISNULL(1))
		return false;
	read_input(PG_GETARG_DATUM(1), transition->type, &value);
	return sum_try_add(&((Partial *) PG_GETARG_POINTER(0))->state, value.real);
}

/* Returning NULL asks the executor to start the frame afresh. */
static pg_attribute_always_inline Datum
remove_row(FunctionCallInfo fcinfo, const Transition *transition)
{
	Partial *partial = PG_GETARG_PARTIAL(0);
	Allocator allocator = chunk_allocator(partial);
	Input row[MAX_INPUTS];

	if (partial == NULL || (read_row(fcinfo, transition, row) &&
							!transition->kind->remove(&partial->state, row, &allocator)))
		PG_RETURN_NULL();
	PG_RETURN_POINTER(partial);
}

#define DEFINE_TRANSITION(name, ...)                                                               \
	static const Transition name##_transition = {__VA_ARGS__};                                     \
	static pg_noinline Datum name##_add_row(FunctionCallInfo fcinfo)                               \
	{                                                                                              \
		return add_row(fcinfo, &name##_transition);                                                \
	}                                                                                              \
	PG_FUNCTION_INFO_V1(treduce_##name##_add);                                                     \
	Datum treduce_##name##_add(PG_FUNCTION_ARGS)                                                   \
	{                                                                                              \
		return try_add_row(fcinfo, &name##_transition) ? PG_GETARG_DATUM(0)                        \
													   : name##_add_row(fcinfo);                   \
	}

#define DEFINE_CARRIER(name, kind, ...) DEFINE_CARRY(name, kind)

#define DEFINE_INVERSE(name, ...)                                                                  \
	PG_FUNCTION_INFO_V1(treduce_##name##_remove);                                                  \
	Datum treduce_##name##_remove(PG_FUNCTION_ARGS)                                                \
	{                                                                                              \
		return remove_row(fcinfo, &name##_transition);                                             \
	}

#define TRANSITIONS(X) TRANSITIONS_WITH_INVERSE(X) TRANSITIONS_WITHOUT_INVERSE(X)

TRANSITIONS(DEFINE_TRANSITION)
TRANSITIONS(DEFINE_CARRIER)
TRANSITIONS_WITH_INVERSE(DEFINE_INVERSE)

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

/*
 * state.c
 *		Feeds arrays of floats to an array state: the support functions of exact_array_state().
 */
#include "postgres.h"

#include "aggregate/carrier.h"
#include "array/elements.h"
#include "array/state.h"

ArrayRow
array_row_for(const State *state, const ArrayType *array)
{
	Shape shape = shape_of(array);
	Elements elements;

	if (state->count > 0)
		require_same_shape(&((const ArrayState *) state)->shape, &shape);
	if (shape_size(&shape) > MAX_STATE_ELEMENTS)
		report_failure(STATUS_TOO_MANY_ELEMENTS);
	elements = elements_of(array);
	if (elements.type == FLOAT8OID)
		return (ArrayRow){shape, .values = (const double *) elements.data,
						  .present = elements.present};

	Assert(elements.type == FLOAT4OID);
	return (ArrayRow){shape, .reals = (const float *) elements.data, .present = elements.present};
}

static Datum
add_array(FunctionCallInfo fcinfo)
{
	BoxedState *boxed = PG_GETARG_BOXED(0);

	if (boxed == NULL)
		boxed = boxed_create(&array_kind, aggregate_context(fcinfo));
	if (!PG_ARGISNULL(1))
	{
		Allocator allocator = chunk_allocator(boxed);
		ArrayRow row = array_row_for(&boxed->state, PG_GETARG_ARRAYTYPE_P(1));

		check_status(array_kind.add(&boxed->state, &(Input){.pointer = &row}, &allocator));
	}
	PG_RETURN_POINTER(boxed);
}

static Datum
remove_array(FunctionCallInfo fcinfo)
{
	BoxedState *boxed = PG_GETARG_BOXED(0);

	if (boxed == NULL)
		PG_RETURN_NULL();
	if (!PG_ARGISNULL(1))
	{
		Allocator allocator = chunk_allocator(boxed);
		ArrayRow row = array_row_for(&boxed->state, PG_GETARG_ARRAYTYPE_P(1));

		if (!array_kind.remove(&boxed->state, &(Input){.pointer = &row}, &allocator))
			PG_RETURN_NULL();
	}
	PG_RETURN_POINTER(boxed);
}

DEFINE_FUNCTION(treduce_state_float8_array_add, add_array(fcinfo))
DEFINE_FUNCTION(treduce_state_float8_array_remove, remove_array(fcinfo))
DEFINE_FUNCTION(treduce_state_float8_array_carry, carry_row(fcinfo, add_array, &array_kind))

DEFINE_FUNCTION(treduce_state_float4_array_add, add_array(fcinfo))
DEFINE_FUNCTION(treduce_state_float4_array_remove, remove_array(fcinfo))
DEFINE_FUNCTION(treduce_state_float4_array_carry, carry_row(fcinfo, add_array, &array_kind))

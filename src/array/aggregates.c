/*
 * aggregates.c
 *		The support functions of the aggregates over arrays.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"

#include "aggregate/carrier.h"
#include "array/elements.h"
#include "array/elementwise.h"

static Datum
add_with_op(FunctionCallInfo fcinfo, ArrayOp op)
{
	BoxedState *boxed = PG_GETARG_BOXED(0);
	Allocator allocator;

	if (boxed == NULL)
	{
		boxed = boxed_create(&elementwise_kind, aggregate_context(fcinfo));

		/* The op must suit the type even if every array is NULL. */
		if (PG_NARGS() > 2)
			reducer_require(op, get_base_element_type(get_fn_expr_argtype(fcinfo->flinfo, 1)));
	}
	allocator = chunk_allocator(boxed);
	check_status(elementwise_kind.set_parameter(&boxed->state, op));
	if (!PG_ARGISNULL(1))
		check_status(elementwise_kind.add(
			&boxed->state, &(Input){.pointer = PG_GETARG_ARRAYTYPE_P(1)}, &allocator));
	PG_RETURN_POINTER(boxed);
}

static Datum
remove_array(FunctionCallInfo fcinfo)
{
	BoxedState *boxed = PG_GETARG_BOXED(0);
	Allocator allocator = chunk_allocator(boxed);

	if (boxed == NULL ||
		(!PG_ARGISNULL(1) &&
		 !elementwise_kind.remove(&boxed->state, &(Input){.pointer = PG_GETARG_ARRAYTYPE_P(1)},
								  &allocator)))
		PG_RETURN_NULL();
	PG_RETURN_POINTER(boxed);
}

/* With no statistic, gives that of the state's own op and type. */
static Datum
finish_array(FunctionCallInfo fcinfo, const Statistic *statistic, Oid type)
{
	const BoxedState *boxed = PG_GETARG_BOXED(0);
	const Elementwise *all;
	const StateKind *kind;
	ArrayResult result;
	int nslots;

	if (boxed == NULL)
		PG_RETURN_NULL();
	require_kind(boxed->kind, &elementwise_kind);
	all = (const Elementwise *) &boxed->state;
	if (all->slots == NULL)
		PG_RETURN_NULL();

	/* A state that came as bytes may be that of another call. */
	if (statistic == NULL &&
		all->type != get_base_element_type(get_fn_expr_rettype(fcinfo->flinfo)))
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("unexpected element-wise state over type %s", format_type_be(all->type)));

	kind = all->reducer->kind;
	nslots = shape_size(&all->shape);
	result = result_begin(&all->shape, statistic != NULL ? type : all->type);
	for (int i = 0; i < nslots; i++)
	{
		CHECK_FOR_INTERRUPTS();
		result_append(&result,
					  finish_as(kind, state_at(kind, all->slots, i),
								statistic != NULL ? statistic : all->reducer, result.type));
	}
	return result_end(&result);
}

#define DEFINE_TRANSITION(op, add, carry, remove)                                                  \
	DEFINE_FUNCTION(add, add_with_op(fcinfo, op))                                                  \
	DEFINE_FUNCTION(carry, carry_row(fcinfo, add, &elementwise_kind))                              \
	DEFINE_FUNCTION(remove, remove_array(fcinfo))

DEFINE_TRANSITION(OP_SUM, treduce_sum_float8_array_add, treduce_sum_float8_array_carry,
				  treduce_sum_float8_array_remove)
DEFINE_TRANSITION(OP_SUM, treduce_sum_float4_array_add, treduce_sum_float4_array_carry,
				  treduce_sum_float4_array_remove)
DEFINE_TRANSITION(OP_SUM, treduce_sum_int2_array_add, treduce_sum_int2_array_carry,
				  treduce_sum_int2_array_remove)
DEFINE_TRANSITION(OP_SUM, treduce_sum_int4_array_add, treduce_sum_int4_array_carry,
				  treduce_sum_int4_array_remove)
DEFINE_TRANSITION(OP_SUM, treduce_sum_int8_array_add, treduce_sum_int8_array_carry,
				  treduce_sum_int8_array_remove)
DEFINE_TRANSITION(OP_VARIANCE, treduce_stats_float8_array_add, treduce_stats_float8_array_carry,
				  treduce_stats_float8_array_remove)
DEFINE_TRANSITION(OP_VARIANCE, treduce_stats_float4_array_add, treduce_stats_float4_array_carry,
				  treduce_stats_float4_array_remove)

DEFINE_FUNCTION(treduce_elementwise_add,
				add_with_op(fcinfo, keyword_read(&op_keyword, fcinfo->args[2])))
DEFINE_FUNCTION(treduce_elementwise_remove, remove_array(fcinfo))

DEFINE_FUNCTION(treduce_sum_as_float8_array, finish_array(fcinfo, &sum_statistic, FLOAT8OID))
DEFINE_FUNCTION(treduce_sum_as_float4_array, finish_array(fcinfo, &sum_statistic, FLOAT4OID))
DEFINE_FUNCTION(treduce_avg_as_float8_array, finish_array(fcinfo, &avg_statistic, FLOAT8OID))
DEFINE_FUNCTION(treduce_sum_as_int8_array, finish_array(fcinfo, &integer_sum_statistic, INT8OID))
DEFINE_FUNCTION(treduce_integer_avg_as_float8_array,
				finish_array(fcinfo, &integer_avg_statistic, FLOAT8OID))
DEFINE_FUNCTION(treduce_var_pop_as_float8_array,
				finish_array(fcinfo, &var_pop_statistic, FLOAT8OID))
DEFINE_FUNCTION(treduce_var_samp_as_float8_array,
				finish_array(fcinfo, &var_samp_statistic, FLOAT8OID))
DEFINE_FUNCTION(treduce_stddev_pop_as_float8_array,
				finish_array(fcinfo, &stddev_pop_statistic, FLOAT8OID))
DEFINE_FUNCTION(treduce_stddev_samp_as_float8_array,
				finish_array(fcinfo, &stddev_samp_statistic, FLOAT8OID))
DEFINE_FUNCTION(treduce_elementwise_final, finish_array(fcinfo, NULL, InvalidOid))

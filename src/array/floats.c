/*
 * floats.c
 *		The sum, the dot product, the cosine and the norm within arrays of floats.
 *
 * SQL has these for float8[] alone, since an overload for real[] would make a
 * call on '{1,2}' or on a numeric[] ambiguous.  They read either type, and the
 * planner takes away the cast from real[].
 */
#include "postgres.h"

#include "nodes/nodeFuncs.h"
#include "nodes/supportnodes.h"
#include "utils/fmgroids.h"

#include "aggregate/parameter.h"
#include "array/elements.h"
#include "core/kind/norm.h"
#include "core/kind/sums.h"

/* The first narrays arguments are the arrays. */
static void
add_floats(FunctionCallInfo fcinfo, int narrays, BoxedState *boxed)
{
	Allocator allocator = chunk_allocator(boxed);
	Elements arrays[MAX_INPUTS];
	Shape shapes[MAX_INPUTS];

	for (int i = 0; i < narrays; i++)
	{
		const ArrayType *array = PG_GETARG_ARRAYTYPE_P(i);

		shapes[i] = shape_of(array);
		require_same_shape(&shapes[0], &shapes[i]);
		arrays[i] = elements_of(array);
	}
	add_run(boxed->kind, &boxed->state, arrays, narrays, 0, arrays[0].count, &allocator);
}

/* A total of no elements is zero. */
static Datum
total_floats(FunctionCallInfo fcinfo, int narrays, BoxedState *boxed, const Statistic *statistic)
{
	add_floats(fcinfo, narrays, boxed);
	if (boxed->state.count == 0)
		PG_RETURN_FLOAT8(0);
	return return_nullable(fcinfo, finish_as(boxed->kind, &boxed->state, statistic, FLOAT8OID));
}

PG_FUNCTION_INFO_V1(treduce_array_sum);
Datum
treduce_array_sum(PG_FUNCTION_ARGS)
{
	return total_floats(fcinfo, 1, boxed_create(&sum_kind, CurrentMemoryContext), &sum_statistic);
}

PG_FUNCTION_INFO_V1(treduce_array_dot);
Datum
treduce_array_dot(PG_FUNCTION_ARGS)
{
	return total_floats(fcinfo, 2, boxed_create(&dot_kind, CurrentMemoryContext), &dot_statistic);
}

PG_FUNCTION_INFO_V1(treduce_array_cosine_similarity);
Datum
treduce_array_cosine_similarity(PG_FUNCTION_ARGS)
{
	BoxedState *boxed = boxed_create(&pair_kind, CurrentMemoryContext);

	add_floats(fcinfo, 2, boxed);
	return return_nullable(
		fcinfo, finish_as(&pair_kind, &boxed->state, &cosine_similarity_statistic, FLOAT8OID));
}

PG_FUNCTION_INFO_V1(treduce_array_norm);
Datum
treduce_array_norm(PG_FUNCTION_ARGS)
{
	BoxedState *boxed = boxed_create(&norm_kind, CurrentMemoryContext);

	check_status(
		norm_kind.set_parameter(&boxed->state, parameter_read(PARAMETER_P, fcinfo->args[1])));
	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();
	return total_floats(fcinfo, 1, boxed, &norm_statistic);
}

static bool
widens_reals(const Node *node)
{
	const ArrayCoerceExpr *cast = (const ArrayCoerceExpr *) node;

	return IsA(node, ArrayCoerceExpr) && IsA(cast->elemexpr, FuncExpr) &&
		   ((const FuncExpr *) cast->elemexpr)->funcid == F_FLOAT8_FLOAT4 &&
		   exprType((const Node *) cast->arg) == FLOAT4ARRAYOID;
}

PG_FUNCTION_INFO_V1(treduce_array_support);
Datum
treduce_array_support(PG_FUNCTION_ARGS)
{
	const Node *request = (const Node *) PG_GETARG_POINTER(0);
	FuncExpr *call;
	bool changed = false;
	ListCell *cell;

	if (!IsA(request, SupportRequestSimplify))
		PG_RETURN_POINTER(NULL);
	call = copyObject(((const SupportRequestSimplify *) request)->fcall);
	foreach (cell, call->args)
		if (widens_reals(lfirst(cell)))
		{
			lfirst(cell) = lfirst_node(ArrayCoerceExpr, cell)->arg;
			changed = true;
		}
	PG_RETURN_POINTER(changed ? call : NULL);
}

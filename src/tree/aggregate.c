/*
 * aggregate.c
 *		The support functions of tree_reduce(value, pos, op).
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/regproc.h"

#include "aggregate/boxed.h"
#include "tree/serial.h"

#define PG_GETARG_FOREST(n) (PG_ARGISNULL(n) ? NULL : (Forest *) PG_GETARG_POINTER(n))

/* Only a caller other than the executor could bring a state of another aggregate call. */
static void
require_type(const Forest *forest, Oid type)
{
	if (type != forest->op->type)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("unexpected state of tree_reduce over type %s",
					   format_type_be(forest->op->type)));
}

/* The first argument's forest, or a new one, for this op */
static inline Forest *
forest_for(FunctionCallInfo fcinfo, Oid function, Oid type)
{
	Forest *forest = PG_GETARG_FOREST(0);

	if (forest == NULL)
	{
		MemoryContext memory = aggregate_context(fcinfo);

		if (!OidIsValid(type))
			type = get_fn_expr_argtype(fcinfo->flinfo, 1);
		return forest_create(fold_operator_find(fcinfo, function, type), memory);
	}
	if (unlikely(function != forest->op->function))
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("op must be the same in all rows"),
				errdetail("Both %s and %s were given.", format_procedure(forest->op->function),
						  format_procedure(function)));
	return forest;
}

PG_FUNCTION_INFO_V1(treduce_tree_add);
Datum
treduce_tree_add(PG_FUNCTION_ARGS)
{
	Forest *forest;

	if (PG_ARGISNULL(3))
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE), errmsg("op must not be null"),
				errhint("The op is a function such as 'float8pl(float8, float8)'."));
	forest = forest_for(fcinfo, PG_GETARG_OID(3), InvalidOid);

	if (PG_ARGISNULL(2) || PG_GETARG_INT64(2) < 0)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				PG_ARGISNULL(2)
					? errmsg("position must not be null")
					: errmsg("position %lld is negative", (long long) PG_GETARG_INT64(2)),
				errhint("Positions count from 0."));
	forest_add(forest,
			   (Subtree){(uint64) PG_GETARG_INT64(2), PG_GETARG_DATUM(1), 0, PG_ARGISNULL(1)});
	PG_RETURN_POINTER(forest);
}

/* Folds what it can first, so that the work is the worker's. */
PG_FUNCTION_INFO_V1(treduce_tree_serialize);
Datum
treduce_tree_serialize(PG_FUNCTION_ARGS)
{
	Forest *forest = PG_GETARG_FOREST(0);

	forest_compact(forest);
	PG_RETURN_BYTEA_P(forest_serialize(forest));
}

PG_FUNCTION_INFO_V1(treduce_tree_deserialize);
Datum
treduce_tree_deserialize(PG_FUNCTION_ARGS)
{
	PG_RETURN_POINTER(forest_deserialize(PG_GETARG_BYTEA_PP(0)));
}

PG_FUNCTION_INFO_V1(treduce_tree_combine);
Datum
treduce_tree_combine(PG_FUNCTION_ARGS)
{
	const Forest *other = PG_GETARG_FOREST(1);
	Forest *forest;

	if (other == NULL)
		return return_nullable(fcinfo, fcinfo->args[0]);
	forest = forest_for(fcinfo, other->op->function, other->op->type);
	require_type(forest, other->op->type);
	for (Size i = 0; i < other->count; i++)
	{
		CHECK_FOR_INTERRUPTS();
		forest_add(forest, other->subtrees[i]);
	}
	PG_RETURN_POINTER(forest);
}

PG_FUNCTION_INFO_V1(treduce_tree_final);
Datum
treduce_tree_final(PG_FUNCTION_ARGS)
{
	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();
	require_type(PG_GETARG_FOREST(0), get_fn_expr_rettype(fcinfo->flinfo));
	return return_nullable(fcinfo, forest_fold(PG_GETARG_FOREST(0)));
}

/*
 * aggregate.c
 *		The support functions of tree_reduce(value, pos, op).
 *
 * A serialized state holds OIDs and raw datums, so it is good only within one
 * server.  No SQL function accepts one from a user.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/datum.h"
#include "utils/memutils.h"
#include "utils/regproc.h"

#include "aggregate/partial.h"
#include "tree/forest.h"

#define PG_GETARG_FOREST(n) (PG_ARGISNULL(n) ? NULL : (Forest *) PG_GETARG_POINTER(n))

/* A serialized forest.  For each subtree follow its position, its height and its value. */
typedef struct ForestHeader
{
	Oid function;
	Oid type;
	Size count;
} ForestHeader;

#define SUBTREE_HEADER_SIZE (sizeof(uint64) + sizeof(uint8))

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
	const FoldOperator *op = forest->op;
	Size size = VARHDRSZ + sizeof(ForestHeader);
	bytea *result;
	char *next;

	forest_compact(forest);
	for (const Subtree *subtree = forest->subtrees; subtree < forest->subtrees + forest->count;
		 subtree++)
		size += SUBTREE_HEADER_SIZE +
				datumEstimateSpace(subtree->value, subtree->isnull, op->by_value, op->length);
	if (!AllocSizeIsValid(size))
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("state of tree_reduce, of %zu bytes, is too large to pass on", size),
				errhint("Use dense positions, or a plan without partial aggregation."));

	result = palloc(size);
	SET_VARSIZE(result, size);
	memcpy(VARDATA(result), &(ForestHeader){op->function, op->type, forest->count},
		   sizeof(ForestHeader));
	next = VARDATA(result) + sizeof(ForestHeader);
	for (const Subtree *subtree = forest->subtrees; subtree < forest->subtrees + forest->count;
		 subtree++)
	{
		CHECK_FOR_INTERRUPTS();
		memcpy(next, &subtree->first, sizeof(uint64));
		next[sizeof(uint64)] = (char) subtree->height;
		next += SUBTREE_HEADER_SIZE;
		datumSerialize(subtree->value, subtree->isnull, op->by_value, op->length, &next);
	}
	PG_RETURN_BYTEA_P(result);
}

/* Reads the subtrees as they are, into a forest that is only good for combining. */
PG_FUNCTION_INFO_V1(treduce_tree_deserialize);
Datum
treduce_tree_deserialize(PG_FUNCTION_ARGS)
{
	bytea *bytes = PG_GETARG_BYTEA_PP(0);
	char *next = VARDATA_ANY(bytes);
	Forest *forest = palloc0(sizeof(Forest));
	ForestHeader header;

	aggregate_context(fcinfo);
	memcpy(&header, next, sizeof(header));
	next += sizeof(header);
	forest->op = palloc0(sizeof(FoldOperator));
	forest->op->function = header.function;
	forest->op->type = header.type;
	forest->count = header.count;
	forest->subtrees = palloc_extended(header.count * sizeof(Subtree), MCXT_ALLOC_HUGE);

	for (Subtree *subtree = forest->subtrees; subtree < forest->subtrees + forest->count; subtree++)
	{
		CHECK_FOR_INTERRUPTS();
		memcpy(&subtree->first, next, sizeof(uint64));
		subtree->height = (uint8) next[sizeof(uint64)];
		next += SUBTREE_HEADER_SIZE;
		subtree->value = datumRestore(&next, &subtree->isnull);
	}
	PG_RETURN_POINTER(forest);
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
	return return_nullable(fcinfo, forest_fold(PG_GETARG_FOREST(0)));
}

/*
 * remote.c
 *		What a postgres_fdw shard is asked for, so that we get the partial of a call.
 */
#include "postgres.h"

#include "catalog/pg_namespace.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "parser/parse_coerce.h"
#include "utils/fmgroids.h"
#include "utils/lsyscache.h"
#include "utils/numeric.h"

#include "aggregate/catalog.h"
#include "aggregate/description.h"
#include "numeric/partial.h"
#include "shard/forms.h"
#include "shard/remote.h"

/* A whole aggregate over the same rows as the call, and with the same arguments */
static Aggref *
similar_call(const Aggref *call, Oid aggregate, Oid type)
{
	Aggref *similar = copyObjectImpl(call);

	similar->aggfnoid = aggregate;
	similar->aggtype = type;
	similar->aggsplit = AGGSPLIT_SIMPLE;

	/* Equal calls then go to the shard once.  No Agg node here runs them. */
	similar->aggno = similar->aggtransno = -1;
	return similar;
}

static Aggref *
count_of(const Aggref *call)
{
	return similar_call(call, F_COUNT_ANY, INT8OID);
}

static Aggref *
sum_of(const Aggref *call)
{
	Oid sum = find_function(PG_CATALOG_NAMESPACE, "sum", call->aggargtypes);

	return similar_call(call, sum, get_func_rettype(sum));
}

static Expr *
as_numeric(Expr *number)
{
	return (Expr *) coerce_type(NULL, (Node *) number, exprType((Node *) number), NUMERICOID, -1,
								COERCION_IMPLICIT, COERCE_EXPLICIT_CAST, -1);
}

static Aggref *
sum_of_squares(const Aggref *call)
{
	Aggref *sum = similar_call(call, F_SUM_NUMERIC, NUMERICOID);
	TargetEntry *argument = linitial(sum->args);
	Expr *value = as_numeric(argument->expr);

	argument->expr = (Expr *) makeFuncExpr(F_NUMERIC_MUL, NUMERICOID, list_make2(value, value),
										   InvalidOid, InvalidOid, COERCE_EXPLICIT_CALL);
	sum->aggargtypes = list_make1_oid(NUMERICOID);
	return sum;
}

/* The state of avg(integer) is the count and the sum. */
static Expr *
narrow_average(const Aggref *call)
{
	CoalesceExpr *sum = makeNode(CoalesceExpr);
	ArrayExpr *state = makeNode(ArrayExpr);

	sum->coalescetype = INT8OID;
	sum->args = list_make2(sum_of(call), makeConst(INT8OID, -1, InvalidOid, sizeof(int64),
												   Int64GetDatum(0), false, true));
	state->array_typeid = INT8ARRAYOID;
	state->element_typeid = INT8OID;
	state->elements = list_make2(count_of(call), sum);
	sum->location = state->location = -1;
	return (Expr *) state;
}

static Aggref *
dot_of(const Aggref *call, Oid aggregate, Expr *factor)
{
	Aggref *dot = similar_call(call, aggregate, BYTEAOID);
	Expr *value = as_numeric(linitial_node(TargetEntry, dot->args)->expr);

	dot->args =
		list_make2(makeTargetEntry(value, 1, NULL, false),
				   makeTargetEntry(factor != NULL ? factor : copyObject(value), 2, NULL, false));
	dot->aggargtypes = list_make2_oid(NUMERICOID, NUMERICOID);
	dot->inputcollid = InvalidOid;
	return dot;
}

List *
dots_for_spread(const Aggref *call, bool as_carriers)
{
	List *types = list_make2_oid(NUMERICOID, NUMERICOID);
	Oid add =
		find_our_function("treduce_dot_numeric_add", lcons_oid(INTERNALOID, list_copy(types)));
	Oid aggregate;

	if (!OidIsValid(add))
		return NIL;
	aggregate = as_carriers ? carrier_of(add, types) : partial_form_of(add);
	if (!OidIsValid(aggregate))
		return NIL;
	return list_make2(
		dot_of(call, aggregate,
			   (Expr *) makeConst(NUMERICOID, -1, InvalidOid, -1,
								  NumericGetDatum(int64_to_numeric(1)), false, false)),
		dot_of(call, aggregate, NULL));
}

/* This and the next give NULL if the extension has not been updated here, and lacks a function. */
static Expr *
spread_state(const Aggref *call)
{
	Oid function = find_our_function("treduce_spread_partial", list_make2_oid(BYTEAOID, BYTEAOID));
	List *dots = dots_for_spread(call, false);

	if (dots == NIL || !OidIsValid(function))
		return NULL;
	return (Expr *) makeFuncExpr(function, BYTEAOID, dots, InvalidOid, InvalidOid,
								 COERCE_EXPLICIT_CALL);
}

static Expr *
numeric_state(const Aggref *call, Oid serial)
{
	const NumericLayout *layout = numeric_layout_of(serial);
	Oid function = find_our_function("treduce_numeric_partial",
									 list_make4_oid(REGPROCOID, INT8OID, NUMERICOID, NUMERICOID));
	Const *which =
		makeConst(REGPROCOID, -1, InvalidOid, sizeof(Oid), ObjectIdGetDatum(serial), false, true);

	if (layout == NULL || !OidIsValid(function))
		return NULL;
	return (Expr *) makeFuncExpr(
		function, BYTEAOID,
		list_make4(which, count_of(call), as_numeric((Expr *) sum_of(call)),
				   layout->has_squares ? (Expr *) sum_of_squares(call)
									   : (Expr *) makeNullConst(NUMERICOID, -1, InvalidOid)),
		InvalidOid, InvalidOid, COERCE_EXPLICIT_CALL);
}

static Expr *
exact_partial(const Aggref *call, Oid transition)
{
	Aggref *partial = similar_call(call, partial_form_of(transition), BYTEAOID);

	/* Ours use none, and postgres_fdw would not send a call whose collation a constant gives. */
	partial->inputcollid = partial->aggcollid = InvalidOid;
	return OidIsValid(partial->aggfnoid) ? (Expr *) partial : NULL;
}

/* The squares of integers, and of numerics with a declared precision, are numerics themselves. */
static bool
has_bounded_squares(const Aggref *call)
{
	return linitial_oid(call->aggargtypes) != NUMERICOID ||
		   exprTypmod((Node *) linitial_node(TargetEntry, call->args)->expr) >= 0;
}

Expr *
partial_from_shard(const Aggref *call)
{
	AggregateDescription aggregate = describe_aggregate(call->aggfnoid);

	if (aggregate.is_boxed)
		return exact_partial(call, aggregate.transition);
	if (aggregate.accumulation == ACCUMULATION_UNKNOWN)
		return NULL;
	if (aggregate.accumulation == ACCUMULATION_SPREAD && !has_bounded_squares(call))
		return spread_state(call);
	if (call->aggtranstype == INTERNALOID)
		return numeric_state(call, aggregate.serial);
	if (aggregate.accumulation == ACCUMULATION_NARROW_AVERAGE)
		return narrow_average(call);

	/* Without a final function, the result is the state. */
	return OidIsValid(aggregate.final)
			   ? NULL
			   : (Expr *) similar_call(call, call->aggfnoid, call->aggtranstype);
}

/*
 * carrier.c
 *		Aggregates whose state is the serialized partial, as a bytea.
 *
 * Citus ships a state between nodes only if it has a real type.  So each
 * transition has a carrier aggregate, whose result treduce_finish() turns into
 * that of any aggregate on that transition.  Anyone can call these functions
 * with any bytes, so all of them validate what they read.
 */
#include "postgres.h"

#include "access/htup_details.h"
#include "catalog/pg_aggregate.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/regproc.h"
#include "utils/syscache.h"

#include "aggregate/carrier.h"

Datum
carry_row(FunctionCallInfo fcinfo, PGFunction add, const StateKind *kind)
{
	NullableDatum carried = fcinfo->args[0];
	Partial *partial = carried.isnull ? partial_create(kind, CurrentMemoryContext)
									  : partial_from_bytea(carried.value);

	require_kind(partial->kind, kind);
	fcinfo->args[0] = (NullableDatum){PointerGetDatum(partial), false};
	add(fcinfo);
	fcinfo->args[0] = carried;
	return partial_serialize(partial);
}

Datum
carry_combine(FunctionCallInfo fcinfo)
{
	Partial *total = NULL;

	for (int i = 0; i < 2; i++)
	{
		if (PG_ARGISNULL(i))
			continue;
		if (total == NULL)
			total = partial_from_bytea(PG_GETARG_DATUM(i));
		else
			partial_merge(total, partial_from_bytea(PG_GETARG_DATUM(i)));
	}
	if (total == NULL)
		PG_RETURN_NULL();
	return partial_serialize(total);
}

PG_FUNCTION_INFO_V1(treduce_carrier_combine);
Datum
treduce_carrier_combine(PG_FUNCTION_ARGS)
{
	return carry_combine(fcinfo);
}

/* False unless this is an aggregate that keeps a Partial */
static bool
read_exact_aggregate(Oid aggregate, Oid *transition, Oid *final)
{
	HeapTuple tuple = SearchSysCache1(AGGFNOID, ObjectIdGetDatum(aggregate));
	Form_pg_aggregate form;
	FmgrInfo serial = {0};

	if (!HeapTupleIsValid(tuple))
		return false;
	form = (Form_pg_aggregate) GETSTRUCT(tuple);
	*transition = form->aggtransfn;
	*final = form->aggfinalfn;
	if (OidIsValid(form->aggserialfn))
		fmgr_info(form->aggserialfn, &serial);
	ReleaseSysCache(tuple);
	return serial.fn_addr == treduce_serialize;
}

Oid
exact_transition_function(Oid aggregate)
{
	Oid transition;
	Oid final;

	return read_exact_aggregate(aggregate, &transition, &final) ? transition : InvalidOid;
}

typedef struct Finisher
{
	Oid aggregate;
	FmgrInfo final;
} Finisher;

static Finisher *
find_finisher(FmgrInfo *caller, Oid aggregate)
{
	Finisher *finisher = caller->fn_extra;
	Oid transition;
	Oid final;

	if (finisher != NULL && finisher->aggregate == aggregate)
		return finisher;
	if (!read_exact_aggregate(aggregate, &transition, &final) ||
		get_func_rettype(final) != get_fn_expr_rettype(caller))
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("%s is not an exact aggregate that returns %s", format_procedure(aggregate),
					   format_type_be(get_fn_expr_rettype(caller))));

	if (finisher == NULL)
		finisher = MemoryContextAlloc(caller->fn_mcxt, sizeof(Finisher));
	fmgr_info_cxt(final, &finisher->final, caller->fn_mcxt);
	finisher->aggregate = aggregate;
	return caller->fn_extra = finisher;
}

/* treduce_finish(state, aggregate, NULL::result_type).  Each final function checks the kind. */
PG_FUNCTION_INFO_V1(treduce_finish);
Datum
treduce_finish(PG_FUNCTION_ARGS)
{
	LOCAL_FCINFO(call, 1);
	Datum result;

	if (PG_ARGISNULL(0) || PG_ARGISNULL(1))
		PG_RETURN_NULL();
	InitFunctionCallInfoData(*call, &find_finisher(fcinfo->flinfo, PG_GETARG_OID(1))->final, 1,
							 InvalidOid, NULL, NULL);
	call->args[0] = (NullableDatum){PointerGetDatum(partial_from_bytea(PG_GETARG_DATUM(0))), false};
	result = FunctionCallInvoke(call);
	return return_nullable(fcinfo, (NullableDatum){result, call->isnull});
}

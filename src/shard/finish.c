/*
 * finish.c
 *		Turns the partials that shards sent, once merged, into an exact aggregate's result.
 */
#include "postgres.h"

#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/regproc.h"

#include "aggregate/description.h"

typedef struct Finisher
{
	Oid aggregate;
	FmgrInfo final;
} Finisher;

static Finisher *
find_finisher(FmgrInfo *caller, Oid aggregate)
{
	Finisher *finisher = caller->fn_extra;
	AggregateDescription description;
	Oid final;

	if (finisher != NULL && finisher->aggregate == aggregate)
		return finisher;
	description = describe_aggregate(aggregate);
	final = description.is_boxed ? description.final : InvalidOid;
	if (!OidIsValid(final) || get_func_rettype(final) != get_fn_expr_rettype(caller))
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("%s is not an exact aggregate that returns %s", format_procedure(aggregate),
					   format_type_be(get_fn_expr_rettype(caller))));

	if (finisher == NULL)
		finisher = MemoryContextAlloc(caller->fn_mcxt, sizeof(Finisher));
	fmgr_info_cxt(final, &finisher->final, caller->fn_mcxt);
	finisher->aggregate = aggregate;
	return caller->fn_extra = finisher;
}

/* treduce_finish(partial, aggregate, NULL::result_type).  Each final function checks the kind. */
PG_FUNCTION_INFO_V1(treduce_finish);
Datum
treduce_finish(PG_FUNCTION_ARGS)
{
	LOCAL_FCINFO(call, 1);
	FmgrInfo *final;
	Datum result;

	if (PG_ARGISNULL(1))
		PG_RETURN_NULL();
	final = &find_finisher(fcinfo->flinfo, PG_GETARG_OID(1))->final;
	if (PG_ARGISNULL(0) && final->fn_strict)
		PG_RETURN_NULL();
	InitFunctionCallInfoData(*call, final, 1, InvalidOid, NULL, NULL);
	call->args[0] = fcinfo->args[0];
	if (!PG_ARGISNULL(0))
		call->args[0].value = PointerGetDatum(boxed_from_bytea(PG_GETARG_DATUM(0)));
	result = FunctionCallInvoke(call);
	return return_nullable(fcinfo, (NullableDatum){result, call->isnull});
}

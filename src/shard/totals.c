/*
 * totals.c
 *		PostgreSQL's own sums and variances, from the totals that shards have sent.
 *
 * Their partials are private to a version of PostgreSQL, and are read without any checks.  So
 * shards send plain numbers.  The squares of numerics may lie beyond the range of numeric, and so
 * those come as partials of exact_dot: of each value with 1, and with itself.
 */
#include "postgres.h"

#include "executor/executor.h"
#include "utils/fmgroids.h"
#include "utils/regproc.h"

#include "aggregate/boxed.h"
#include "aggregate/idle_agg.h"
#include "aggregate/values.h"
#include "core/kind/decimal_dot.h"
#include "numeric/partial.h"
#include "shard/totals.h"

/* treduce_numeric_partial(serial function, count, sum, sum of squares); NULL without a sum */
PG_FUNCTION_INFO_V1(treduce_numeric_partial);
Datum
treduce_numeric_partial(PG_FUNCTION_ARGS)
{
	const NumericLayout *layout = PG_ARGISNULL(0) ? NULL : numeric_layout_of(PG_GETARG_OID(0));

	if (layout == NULL || PG_ARGISNULL(1) || PG_ARGISNULL(2) ||
		(layout->has_squares && PG_ARGISNULL(3)))
		PG_RETURN_NULL();
	return make_numeric_partial(layout, PG_GETARG_INT64(1), numeric_to_text(PG_GETARG_DATUM(2)),
								layout->has_squares ? numeric_to_text(PG_GETARG_DATUM(3)) : NULL);
}

static const State *
read_dot(Datum partial)
{
	const BoxedState *boxed = boxed_from_bytea(partial);

	require_kind(boxed->kind, &decimal_dot_kind);
	return &boxed->state;
}

static Datum
partial_of_dots(Datum sum, Datum squares)
{
	Allocator allocator = current_allocator();
	const State *of_sum = read_dot(sum);

	return make_numeric_partial(numeric_layout_of(F_NUMERIC_SERIALIZE), of_sum->count,
								decimal_dot_to_text(of_sum, &allocator),
								decimal_dot_to_text(read_dot(squares), &allocator));
}

/* treduce_spread_partial(sum, squares) */
DEFINE_FUNCTION(treduce_spread_partial, partial_of_dots(PG_GETARG_DATUM(0), PG_GETARG_DATUM(1)))

Oid
numeric_spread_like(Oid final)
{
	switch (final)
	{
		case F_NUMERIC_VAR_POP:
		case F_NUMERIC_POLY_VAR_POP:
			return F_NUMERIC_VAR_POP;
		case F_NUMERIC_VAR_SAMP:
		case F_NUMERIC_POLY_VAR_SAMP:
			return F_NUMERIC_VAR_SAMP;
		case F_NUMERIC_STDDEV_POP:
		case F_NUMERIC_POLY_STDDEV_POP:
			return F_NUMERIC_STDDEV_POP;
		case F_NUMERIC_STDDEV_SAMP:
		case F_NUMERIC_POLY_STDDEV_SAMP:
			return F_NUMERIC_STDDEV_SAMP;
		default:
			return InvalidOid;
	}
}

/* treduce_spread_finish(sum, squares, final function), for Citus, which combines no partials */
PG_FUNCTION_INFO_V1(treduce_spread_finish);
Datum
treduce_spread_finish(PG_FUNCTION_ARGS)
{
	Oid final = numeric_spread_like(PG_GETARG_OID(2));
	Datum partial = partial_of_dots(PG_GETARG_DATUM(0), PG_GETARG_DATUM(1));
	EState *estate;
	AggState *idle_agg;
	MemoryContext caller;
	FmgrInfo function;
	NullableDatum result;

	if (!OidIsValid(final))
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("%s does not finish a variance", format_procedure(PG_GETARG_OID(2))));

	estate = CreateExecutorState();
	caller = MemoryContextSwitchTo(estate->es_query_cxt);
	idle_agg = start_idle_agg(estate);
	MemoryContextSwitchTo(caller);
	fmgr_info(F_NUMERIC_DESERIALIZE, &function);
	result = call_in_agg(idle_agg, &function, partial, 0);
	fmgr_info(final, &function);
	result = call_in_agg(idle_agg, &function, result.value, 0);
	ExecEndNode(&idle_agg->ss.ps);
	FreeExecutorState(estate);
	return return_nullable(fcinfo, result);
}

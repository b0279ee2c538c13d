/*
 * final.c
 *		The final functions of the aggregates over scalars.
 *
 * None changes its state, which other aggregates and later frames go on using.
 */
#include "postgres.h"

#include "aggregate/partial.h"
#include "core/statistics.h"

static Datum
finish_float(FunctionCallInfo fcinfo, const Statistic *statistic, const Format *format)
{
	const Partial *partial = PG_GETARG_PARTIAL(0);
	Outcome result;

	if (!state_holds(partial->kind, statistic))
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("a %s state does not hold %s", partial->kind->name, statistic->name));
	result = state_finish(&partial->state, statistic, format);
	if (!outcome_exists(result))
		PG_RETURN_NULL();
	if (format == &float4_format)
		PG_RETURN_FLOAT4((float4) result.value);
	PG_RETURN_FLOAT8(result.value);
}

#define DEFINE_FLOAT_FINAL(statistic, type)                                                        \
	PG_FUNCTION_INFO_V1(treduce_##statistic##_as_##type);                                          \
	Datum treduce_##statistic##_as_##type(PG_FUNCTION_ARGS)                                        \
	{                                                                                              \
		return finish_float(fcinfo, &statistic##_statistic, &type##_format);                       \
	}

DEFINE_FLOAT_FINAL(sum, float8)
DEFINE_FLOAT_FINAL(sum, float4)
DEFINE_FLOAT_FINAL(avg, float8)

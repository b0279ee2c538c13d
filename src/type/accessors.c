/*
 * accessors.c
 *		Reading statistics out of one stored state.
 */
#include "postgres.h"

#include "utils/float.h"

#include "aggregate/parameter.h"
#include "aggregate/values.h"
#include "core/kind/stored.h"
#include "type/io.h"

#define STATISTIC_NAME(name, kinds) #name,
#define STATISTIC_ADDRESS(name, kinds) &name##_statistic,

static const Keyword statistic_keyword = {
	"statistic",
	(const char *const[]){"count", TWIN_STATISTICS(STATISTIC_NAME) "variance", "stddev", NULL}};

/* In the same order.  The count has no entry, as it alone exists without rows. */
static const Statistic *const statistics[] = {
	NULL, TWIN_STATISTICS(STATISTIC_ADDRESS)(&var_samp_statistic), &stddev_samp_statistic};

static const Keyword format_keyword = {
	"format", (const char *const[]){"float8", "float4", "float16", "bfloat16", NULL}};

static const Format *const formats[] = {&float8_format, &float4_format, &float16_format,
										&bfloat16_format};

PG_FUNCTION_INFO_V1(treduce_state_value);
Datum
treduce_state_value(PG_FUNCTION_ARGS)
{
	const Statistic *statistic = statistics[keyword_read(&statistic_keyword, fcinfo->args[1])];
	const Format *format = formats[keyword_read(&format_keyword, fcinfo->args[2])];
	const Partial *partial;
	Outcome outcome;
	Dyadic count;

	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();
	partial = stored_state_open(PG_GETARG_DATUM(0));
	dyadic_set(&count, partial->state.count, 0);
	outcome = statistic != NULL ? finish_in(partial->kind, &partial->state, statistic, format)
								: round_dyadic(&count, format);
	if (!outcome_exists(outcome))
		PG_RETURN_NULL();
	PG_RETURN_FLOAT8(outcome.value);
}

PG_FUNCTION_INFO_V1(treduce_state_to_numeric);
Datum
treduce_state_to_numeric(PG_FUNCTION_ARGS)
{
	const Partial *partial = stored_state_open(PG_GETARG_DATUM(0));
	const Sums *sums = (const Sums *) &partial->state;
	Allocator allocator = current_allocator();
	Outcome rounded = finish_in(partial->kind, &partial->state, &sum_statistic, &float8_format);
	Dyadic total;
	Decimal decimal;

	/* The rounded sum serves only to tell NULL, NaN and the infinities. */
	if (rounded.status == STATUS_UNDEFINED)
		PG_RETURN_NULL();
	if (!sums_finite(sums, 0))
		return text_to_numeric(float8out_internal(rounded.value));

	accumulator_read(&sums->totals[0], &total);
	dyadic_to_decimal(&total, &decimal, &allocator);
	return text_to_numeric(decimal_to_text(&decimal, &allocator));
}

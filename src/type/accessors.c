/*
 * accessors.c
 *		Reading statistics out of one stored state.
 */
#include "postgres.h"

#include "utils/float.h"

#include "aggregate/parameter.h"
#include "aggregate/values.h"
#include "core/kind/sums.h"
#include "type/io.h"

#define MAX_NAMES 64

/* The statistics that exact_value() reads, and their names in the same order */
static const char *names[MAX_NAMES + 1];
static const Statistic *statistics[MAX_NAMES];
static int nnames;

static void
offer(const char *name, const Statistic *statistic)
{
	Assert(nnames < MAX_NAMES);
	names[nnames] = name;
	statistics[nnames++] = statistic;
}

/* NULL stands for the count, which unlike a statistic exists without rows. */
static const Statistic *
read_statistic(NullableDatum name)
{
	if (nnames == 0)
	{
		offer("count", NULL);
		for (const Statistic *const *each = all_statistics; *each != NULL; each++)
			if ((*each)->kind->stored != NULL)
				offer((*each)->name, *each);
		offer("variance", &var_samp_statistic);
		offer("stddev", &stddev_samp_statistic);
	}
	return statistics[keyword_read(&(Keyword){"statistic", names}, name)];
}

static const Keyword format_keyword = {
	"format", (const char *const[]){"float8", "float4", "float16", "bfloat16", NULL}};

static const Format *const formats[] = {&float8_format, &float4_format, &float16_format,
										&bfloat16_format};

PG_FUNCTION_INFO_V1(treduce_state_value);
Datum
treduce_state_value(PG_FUNCTION_ARGS)
{
	const Statistic *statistic = read_statistic(fcinfo->args[1]);
	const Format *format = formats[keyword_read(&format_keyword, fcinfo->args[2])];
	const BoxedState *boxed;
	Outcome outcome;
	Dyadic count;

	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();
	boxed = stored_state_open(PG_GETARG_DATUM(0));
	dyadic_set(&count, boxed->state.count, 0);
	outcome = statistic != NULL ? finish_in(boxed->kind, &boxed->state, statistic, format)
								: round_dyadic(&count, format);
	if (!outcome_exists(outcome))
		PG_RETURN_NULL();
	PG_RETURN_FLOAT8(outcome.value);
}

PG_FUNCTION_INFO_V1(treduce_state_to_numeric);
Datum
treduce_state_to_numeric(PG_FUNCTION_ARGS)
{
	const BoxedState *boxed = stored_state_open(PG_GETARG_DATUM(0));
	const Sums *sums = (const Sums *) &boxed->state;
	Allocator allocator = current_allocator();
	Outcome rounded = finish_in(boxed->kind, &boxed->state, &sum_statistic, &float8_format);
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

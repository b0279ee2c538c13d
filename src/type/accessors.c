/*
 * accessors.c
 *		Reading statistics out of one stored state.
 */
#include "postgres.h"

#include "utils/float.h"

#include "aggregate/expanded.h"
#include "aggregate/parameter.h"
#include "aggregate/values.h"
#include "array/shape.h"
#include "core/kind/array_state.h"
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

static bool
some_stored_kind_holds(const Statistic *statistic)
{
	for (int tag = 0; tag < TAG_LIMIT; tag++)
		if (stored_kind(tag) != NULL && state_holds(stored_kind(tag), statistic))
			return true;
	return false;
}

/* NULL stands for the count, which unlike a statistic exists without rows. */
static const Statistic *
read_statistic(NullableDatum name)
{
	if (nnames == 0)
	{
		offer("count", NULL);
		for (const Statistic *const *each = all_statistics; *each != NULL; each++)
			if (some_stored_kind_holds(*each))
				offer((*each)->name, *each);
		offer("variance", &var_samp_statistic);
		offer("stddev", &stddev_samp_statistic);
		offer("skewness", &skewness_samp_statistic);
		offer("kurtosis", &kurtosis_samp_statistic);
		offer("regr_count", NULL);
	}
	return statistics[keyword_read(&(Keyword){"statistic", names}, name)];
}

static const Keyword format_keyword = {
	"format", (const char *const[]){"float8", "float4", "float16", "bfloat16", NULL}};

static const Format *const formats[] = {&float8_format, &float4_format, &float16_format,
										&bfloat16_format};

static NullableDatum
value_of(const StateKind *kind, const State *state, const Statistic *statistic,
		 const Format *format)
{
	Dyadic count;

	if (statistic != NULL)
		return outcome_to_datum(finish_in(kind, state, statistic, format), FLOAT8OID);
	dyadic_set(&count, state->count, 0);
	return outcome_to_datum(round_dyadic(&count, format), FLOAT8OID);
}

PG_FUNCTION_INFO_V1(treduce_state_value);
Datum
treduce_state_value(PG_FUNCTION_ARGS)
{
	const Statistic *statistic = read_statistic(fcinfo->args[1]);
	const Format *format = formats[keyword_read(&format_keyword, fcinfo->args[2])];
	const BoxedState *boxed;

	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();
	boxed = stored_state_open(PG_GETARG_DATUM(0));
	if (boxed->kind == &array_kind)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("an array state has no single value"),
				errhint("Read it with exact_array_value()."));
	return return_nullable(fcinfo, value_of(boxed->kind, &boxed->state, statistic, format));
}

static const Keyword element_keyword = {"statistic",
										(const char *const[]){"count", "sum", "avg", NULL}};

static const Statistic *const element_statistics[] = {NULL, &sum_statistic, &avg_statistic};

PG_FUNCTION_INFO_V1(treduce_state_array_value);
Datum
treduce_state_array_value(PG_FUNCTION_ARGS)
{
	const Statistic *statistic =
		element_statistics[keyword_read(&element_keyword, fcinfo->args[1])];
	const Format *format = formats[keyword_read(&format_keyword, fcinfo->args[2])];
	const BoxedState *boxed;
	const ArrayState *array;
	ArrayResult result;
	ElementRoom room;

	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();
	boxed = state_if_expanded(PG_GETARG_DATUM(0));
	if (boxed == NULL)
		boxed = stored_state_open(PG_GETARG_DATUM(0));
	if (boxed->kind != &array_kind)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("%s %s state has no elements", article_of(boxed->kind), boxed->kind->name),
				boxed->kind == &matrix_kind ? errhint(MATRIX_HINT)
											: errhint("Read it with exact_value()."));
	if (boxed->state.count == 0)
		PG_RETURN_NULL();

	array = (const ArrayState *) &boxed->state;
	if (array->compact != NULL)
	{
		ArrayType *values = array_of_shape(&array->shape, FLOAT8OID, sizeof(double));

		if (compact_sums_finish(array->compact, statistic, format, (double *) ARR_DATA_PTR(values)))
			PG_RETURN_ARRAYTYPE_P(values);
	}

	result = result_begin(&array->shape, FLOAT8OID);
	for (int i = 0, size = shape_size(&array->shape); i < size; i++)
		result_append(&result,
					  value_of(&sum_kind, array_state_element(array, i, &room), statistic, format));
	return result_end(&result);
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
	dyadic_to_decimal(&total, sums_fives(sums), &decimal, &allocator);
	return text_to_numeric(decimal_to_text(&decimal, &allocator));
}

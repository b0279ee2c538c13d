/*
 * percentiles.c
 *		The final functions of exact_percentile(), for one p and for an array of them.
 */
#include "postgres.h"

#include "common/shortest_dec.h"
#include "miscadmin.h"

#include "aggregate/parameter.h"
#include "aggregate/values.h"
#include "array/shape.h"
#include "core/kind/percentile.h"

/* The digits are those that PostgreSQL shows by default, as in 0.95 or 1.5e-07. */
static DecimalFraction
shortest_decimal(double fraction)
{
	char text[DOUBLE_SHORTEST_DECIMAL_LEN];
	DecimalFraction decimal = {0};
	bool is_past_point = false;
	const char *next;

	double_to_shortest_decimal_buf(fabs(fraction), text);
	for (next = text; *next != '\0' && *next != 'e'; next++)
		if (*next == '.')
			is_past_point = true;
		else
		{
			decimal.digits = decimal.digits * 10 + (*next - '0');
			decimal.scale += is_past_point;
		}
	if (*next == 'e')
		decimal.scale -= (int) strtol(next + 1, NULL, 10);
	return decimal;
}

static void
compute_percentiles(const State *state, const Fractions *fractions, double *results)
{
	Allocator allocator = current_allocator();
	DecimalFraction *decimals = palloc(fractions->count * sizeof(DecimalFraction));

	for (int i = 0; i < fractions->count; i++)
	{
		CHECK_FOR_INTERRUPTS();
		decimals[i] = shortest_decimal(fractions->values[i]);
	}
	find_percentiles(state, decimals, fractions->count, results, &allocator);
	pfree(decimals);
}

static Datum
finish_percentiles(FunctionCallInfo fcinfo, bool as_array)
{
	const BoxedState *boxed = PG_GETARG_BOXED(0);
	const Fractions *fractions;
	ArrayType *array;
	double single;

	require_kind(boxed->kind, &percentile_kind);
	if (boxed->state.count == 0)
		PG_RETURN_NULL();

	/* A state that came as bytes may be that of another call. */
	fractions = ((const PercentileState *) &boxed->state)->fractions;
	if (fractions == NULL || as_array != (fractions->shape.rank > 0))
		parameter_differs(PARAMETER_FRACTION);

	if (!as_array)
	{
		compute_percentiles(&boxed->state, fractions, &single);
		PG_RETURN_FLOAT8(single);
	}
	if (fractions->count == 0)
		PG_RETURN_ARRAYTYPE_P(construct_empty_array(FLOAT8OID));
	array = array_of_shape(&fractions->shape, FLOAT8OID, sizeof(double));
	compute_percentiles(&boxed->state, fractions, (double *) ARR_DATA_PTR(array));
	PG_RETURN_ARRAYTYPE_P(array);
}

DEFINE_FUNCTION(treduce_percentile_as_float8, finish_percentiles(fcinfo, false))
DEFINE_FUNCTION(treduce_percentile_as_float8_array, finish_percentiles(fcinfo, true))

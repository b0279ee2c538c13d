/*
 * values.c
 *		Between SQL's values and the core's.
 */
#include "postgres.h"

#include "utils/builtins.h"

#include "aggregate/values.h"
#include "numeric/packing.h"

Outcome
finish_in(const StateKind *kind, const State *state, const Statistic *statistic,
		  const Format *format)
{
	if (!state_holds(kind, statistic))
		ereport(
			ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
			errmsg("%s %s state does not hold %s", article_of(kind), kind->name, statistic->name),
			kind == &array_kind ? errhint("Read it with exact_array_value().")
			: kind == &matrix_kind
				? errhint(MATRIX_HINT)
				: errhint("exact_sum_state(x) holds sum and avg, exact_stats_state(x) also the "
						  "variances, and exact_moments_state(x) also skewness and kurtosis. "
						  "exact_stats_state(y, x) holds the statistics of two columns, and "
						  "exact_weighted_state(x, weight) the weighted ones."));
	return state_finish(state, statistic, format);
}

static Datum
narrow_integer(int64 value, Oid type)
{
	if (type == INT8OID)
		return Int64GetDatum(value);
	if (type == BOOLOID)
		return BoolGetDatum(value != 0);
	Assert(type == INT4OID || type == INT2OID);
	if (value != (type == INT4OID ? (int32) value : (int16) value))
		report_failure(STATUS_OVERFLOW);
	return type == INT4OID ? Int32GetDatum((int32) value) : Int16GetDatum((int16) value);
}

NullableDatum
outcome_to_datum(Outcome outcome, Oid type)
{
	NullableDatum result = {0, !outcome_exists(outcome)};

	if (result.isnull)
		return result;
	if (type == FLOAT8OID)
		result.value = Float8GetDatum(outcome.value);
	else if (type == FLOAT4OID)
		result.value = Float4GetDatum(narrow_to_real(outcome.value));
	else if (type == POINTOID)
		result.value = DirectFunctionCall2(construct_point, Float8GetDatum(outcome.value),
										   Float8GetDatum(outcome.imaginary));
	else
		result.value = narrow_integer(outcome.integer, type);
	return result;
}

NullableDatum
finish_as(const StateKind *kind, const State *state, const Statistic *statistic, Oid type)
{
	return outcome_to_datum(
		finish_in(kind, state, statistic, type == FLOAT4OID ? &float4_format : &float8_format),
		type);
}

/* It leaks nothing, as the block scan has no memory that lasts for just one row. */
static void
read_unfit_decimal(Datum value, Decimal *decimal)
{
	Allocator allocator = current_allocator();
	void *numeric = PG_DETOAST_DATUM(value);
	char *text = numeric_to_text(PointerGetDatum(numeric));

	decimal_from_text(decimal, text, &allocator);
	pfree(text);
	if (numeric != DatumGetPointer(value))
		pfree(numeric);
}

const Decimal *
scaled_to_decimal(const Scaled *value, DecimalRoom *room)
{
	UInt128 magnitude;
	int length;

	if (value->scale == UNFIT)
	{
		read_unfit_decimal(value->numeric, &room->decimal);
		return &room->decimal;
	}
	magnitude = magnitude_of(value->coefficient);
	room->limbs[0] = (mp_limb_t) magnitude;
	room->limbs[1] = (mp_limb_t) (magnitude >> LIMB_BITS);
	length = room->limbs[1] != 0 ? 2 : room->limbs[0] != 0;
	room->decimal = (Decimal){
		DECIMAL_FINITE, value->scale, {room->limbs, value->coefficient < 0 ? -length : length, 0}};
	return &room->decimal;
}

const Decimal *
datum_to_decimal(Datum value, Oid type, DecimalRoom *room)
{
	Input input[MAX_INPUTS];
	Scaled scaled = {0};

	if (type == NUMERICOID)
		numeric_unpack(value, &(NumericShape){0}, &scaled);
	else
	{
		read_input(value, type, input);
		scaled.coefficient = input->integer;
	}
	return scaled_to_decimal(&scaled, room);
}

/* If the number is too large, numeric_in() raises error 22003. */
Datum
text_to_numeric(const char *text)
{
	return DirectFunctionCall3(numeric_in, CStringGetDatum(text), ObjectIdGetDatum(InvalidOid),
							   Int32GetDatum(-1));
}

char *
numeric_to_text(Datum numeric)
{
	return DatumGetCString(DirectFunctionCall1(numeric_out, numeric));
}

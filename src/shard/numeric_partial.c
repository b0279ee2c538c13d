/*
 * numeric_partial.c
 *		Makes a partial of one of PostgreSQL's own sums or variances, from a count and totals.
 *
 * Those partials are private to a version of PostgreSQL, so shards send plain numbers.
 * No function makes such a state from them, and so we write what this server would read.
 */
#include "postgres.h"

#include <math.h>

#include "libpq/pqformat.h"
#include "utils/fmgroids.h"
#include "utils/fmgrprotos.h"
#include "utils/numeric.h"

#include "compat.h"
#include "shard/numeric_partial.h"

static const NumericLayout layouts[] = {
	{F_INT8_AVG_SERIALIZE, false, false},
	{F_NUMERIC_POLY_SERIALIZE, true, false},
	{F_NUMERIC_AVG_SERIALIZE, false, true},
	{F_NUMERIC_SERIALIZE, true, true},
};

const NumericLayout *
numeric_layout_of(Oid serial)
{
	for (size_t i = 0; i < lengthof(layouts); i++)
		if (layouts[i].serial == serial)
			return &layouts[i];
	return NULL;
}

static bool
is_finite(Numeric number)
{
	return !numeric_is_nan(number) && !numeric_is_inf(number);
}

/* As numeric_send() writes it, but with 32 bits for the length, weight, sign and scale */
static void
write_total(StringInfo partial, Numeric total)
{
	const bytea *sent = DatumGetByteaP(DirectFunctionCall1(
		numeric_send, NumericGetDatum(is_finite(total) ? total : int64_to_numeric(0))));
	StringInfoData fields = {(char *) VARDATA(sent), (int) VARSIZE_ANY_EXHDR(sent), 0, 0};

	pq_sendint32(partial, pq_getmsgint(&fields, 2));
	pq_sendint32(partial, (int16) pq_getmsgint(&fields, 2));
	pq_sendint32(partial, pq_getmsgint(&fields, 2));
	pq_sendint32(partial, pq_getmsgint(&fields, 2));
	pq_sendbytes(partial, fields.data + fields.cursor, fields.len - fields.cursor);
}

/* A sum that is not finite decides every result, so all the rows may be taken to be like it. */
static void
write_specials(StringInfo partial, int64 count, Numeric sum)
{
	double value = is_finite(sum)
					   ? 0
					   : DatumGetFloat8(DirectFunctionCall1(numeric_float8, NumericGetDatum(sum)));

	/* Only a moving frame needs the greatest scale, and the number of rows that have it. */
	pq_sendint32(partial, 0);
	pq_sendint64(partial, 0);
	pq_sendint64(partial, isnan(value) ? count : 0);
	pq_sendint64(partial, value > 0 ? count : 0);
	pq_sendint64(partial, value < 0 ? count : 0);
}

static Numeric
int128_to_numeric(Int128 value)
{
	const int64 base = INT64CONST(1) << 62;
	Datum high;

	if (value == (int64) value)
		return int64_to_numeric((int64) value);
	high = DirectFunctionCall2(numeric_mul, NumericGetDatum(int128_to_numeric(value / base)),
							   NumericGetDatum(int64_to_numeric(base)));
	return DatumGetNumeric(DirectFunctionCall2(
		numeric_add, high, NumericGetDatum(int64_to_numeric((int64) (value % base)))));
}

Datum
bigint_sum_partial(int64 count, Int128 sum)
{
	StringInfoData partial;

	pq_begintypsend(&partial);
	pq_sendint64(&partial, count);
	write_total(&partial, int128_to_numeric(sum));
	return PointerGetDatum(pq_endtypsend(&partial));
}

/* treduce_numeric_partial(serial function, count, sum, sum of squares); NULL without a sum */
PG_FUNCTION_INFO_V1(treduce_numeric_partial);
Datum
treduce_numeric_partial(PG_FUNCTION_ARGS)
{
	const NumericLayout *layout = PG_ARGISNULL(0) ? NULL : numeric_layout_of(PG_GETARG_OID(0));
	StringInfoData partial;

	if (layout == NULL || PG_ARGISNULL(1) || PG_ARGISNULL(2) ||
		(layout->has_squares && PG_ARGISNULL(3)))
		PG_RETURN_NULL();

	pq_begintypsend(&partial);
	pq_sendint64(&partial, is_finite(PG_GETARG_NUMERIC(2)) ? PG_GETARG_INT64(1) : 0);
	write_total(&partial, PG_GETARG_NUMERIC(2));
	if (layout->has_squares)
		write_total(&partial, PG_GETARG_NUMERIC(3));
	if (layout->has_specials)
		write_specials(&partial, PG_GETARG_INT64(1), PG_GETARG_NUMERIC(2));
	PG_RETURN_BYTEA_P(pq_endtypsend(&partial));
}

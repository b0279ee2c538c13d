/*
 * numeric_extremes.c
 *		The least and the greatest of numerics.
 *
 * Of equal values, such as 1.0 and 1.00, the built-ins keep whichever came
 * last.  We keep the one with the larger scale, which no order affects.
 */
#include "postgres.h"

#include "libpq/pqformat.h"
#include "utils/builtins.h"
#include "utils/datum.h"
#include "utils/numeric.h"

#include "aggregate/numeric_extremes.h"
#include "aggregate/values.h"
#include "core/kind/extremes.h"

typedef struct NumericExtremes
{
	Extremes counts;   /* of rows and NaNs, with the policy; its own bounds are unused */
	Numeric bounds[2]; /* least and greatest; NULL while every row is a NaN */
} NumericExtremes;

static int32
scale_of(Numeric value)
{
	return DatumGetInt32(DirectFunctionCall1(numeric_scale, NumericGetDatum(value)));
}

static bool
beats(Numeric value, Numeric bound, bool greatest)
{
	int32 order = DatumGetInt32(
		DirectFunctionCall2(numeric_cmp, NumericGetDatum(value), NumericGetDatum(bound)));

	if (order != 0)
		return (order > 0) == greatest;
	return !numeric_is_inf(value) && scale_of(value) > scale_of(bound);
}

static void
offer(NumericExtremes *extremes, bool greatest, Numeric value, const Allocator *allocator)
{
	Numeric *bound = &extremes->bounds[greatest];

	if (*bound != NULL)
	{
		if (!beats(value, *bound, greatest))
			return;
		allocator->release(*bound);
	}
	*bound = memcpy(allocator->allocate(allocator->context, VARSIZE(value)), value, VARSIZE(value));
}

static Status
numeric_extremes_add(State *state, const Input *row, const Allocator *allocator)
{
	NumericExtremes *extremes = (NumericExtremes *) state;
	Numeric value = (Numeric) row[0].pointer;

	Assert(!VARATT_IS_EXTENDED(value));
	if (!state_count_row(state))
		return STATUS_TOO_MANY_ROWS;
	if (numeric_is_nan(value))
		extremes->counts.nans++;
	else
	{
		offer(extremes, false, value, allocator);
		offer(extremes, true, value, allocator);
	}
	return STATUS_SUCCESS;
}

static Status
numeric_extremes_merge(const StateKind *kind, State *state, const State *other_state,
					   const Allocator *allocator)
{
	const NumericExtremes *other = (const NumericExtremes *) other_state;

	for (int i = 0; i < 2 && other->bounds[i] != NULL; i++)
		offer((NumericExtremes *) state, i, other->bounds[i], allocator);
	return extremes_kind.merge(&extremes_kind, state, other_state, allocator);
}

static void
numeric_extremes_encode(const StateKind *kind, const State *state, Writer *writer)
{
	const NumericExtremes *extremes = (const NumericExtremes *) state;

	extremes_kind.encode(&extremes_kind, state, writer);
	for (int i = 0; i < 2 && extremes->bounds[i] != NULL; i++)
	{
		bytea *bytes =
			DatumGetByteaP(DirectFunctionCall1(numeric_send, NumericGetDatum(extremes->bounds[i])));

		write_unsigned(writer, VARSIZE(bytes) - VARHDRSZ);
		write_bytes(writer, VARDATA(bytes), VARSIZE(bytes) - VARHDRSZ);
	}
}

/* numeric_send() writes four 16-bit fields, of which the first counts the digits that follow. */
static bool
has_all_digits(const StringInfoData *bytes)
{
	StringInfoData fields = *bytes;

	return fields.len >= 2 && fields.len == 2 * (4 + (int) pq_getmsgint(&fields, 2));
}

static void
numeric_extremes_decode(const StateKind *kind, State *state, Reader *reader,
						const Allocator *allocator)
{
	NumericExtremes *extremes = (NumericExtremes *) state;

	extremes_kind.decode(&extremes_kind, state, reader, allocator);
	for (int i = 0; i < 2 && state->count > extremes->counts.nans; i++)
	{
		uint64 length = read_unsigned(reader);
		StringInfoData bytes = {.data = (char *) read_bytes(reader, length), .len = (int) length};
		Numeric bound;

		if (bytes.data == NULL ||
			!reader_require(reader, has_all_digits(&bytes), "A bound has the wrong length."))
			return;
		bound =
			DatumGetNumeric(DirectFunctionCall3(numeric_recv, PointerGetDatum(&bytes),
												ObjectIdGetDatum(InvalidOid), Int32GetDatum(-1)));
		if (reader_require(reader, !numeric_is_nan(bound), "A bound is not a number."))
			offer(extremes, i, bound, allocator);
	}
}

const StateKind numeric_extremes_kind = {
	.name = "numeric extremes",
	.tag = TAG_NUMERIC_EXTREMES,
	.size = sizeof(NumericExtremes),
	.ninputs = 1,
	.input = INPUT_POINTER,
	.set_parameter = extremes_set_policy,
	.add = numeric_extremes_add,
	.merge = numeric_extremes_merge,
	.encode = numeric_extremes_encode,
	.decode = numeric_extremes_decode,
};

Datum
numeric_extreme(const State *state, bool greatest)
{
	const NumericExtremes *extremes = (const NumericExtremes *) state;

	Assert(state->count > 0);
	if (extreme_is_nan(&extremes->counts, greatest))
		return text_to_numeric("NaN");
	return datumCopy(NumericGetDatum(extremes->bounds[greatest]), false, -1);
}

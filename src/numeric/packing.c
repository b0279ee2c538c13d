/*
 * packing.c
 *		Between a numeric as PostgreSQL stores it, and a scaled integer.
 */
#include "postgres.h"

#include "miscadmin.h"
#include "utils/fmgrprotos.h"

#include "numeric/packing.h"

void
unpack_any(Datum numeric, Scaled *result)
{
	const char *varlena = DatumGetPointer(numeric);
	const char *fields = VARDATA_ANY(varlena);
	Int128 magnitude;
	uint64 head = 0;
	int next = 1;
	uint16 header;
	int ndigits;
	int places;

	*result = (Scaled){.numeric = numeric, .scale = UNFIT};
	if (VARATT_IS_EXTERNAL(varlena) || VARATT_IS_COMPRESSED(varlena))
		return;
	header = read_field(fields, 0);
	ndigits = (int) (VARSIZE_ANY_EXHDR(varlena) / sizeof(uint16)) - 1;
	places = places_after(header, ndigits);
	if ((header & VARIANT_MASK) != SHORT_VARIANT || scale_in(header) > MAX_SCALE ||
		places <= -DIGIT_PLACES || ndigits * DIGIT_PLACES + places > MAX_SCALE)
		return;

	/* The first digits need only 64 bits, and the last may have zeros past the scale. */
	for (; next < Min(ndigits, SHORT_DIGITS / DIGIT_PLACES + 1); next++)
		head = head * DIGIT_BASE + read_field(fields, next);
	for (magnitude = head; next < ndigits; next++)
		magnitude = magnitude * DIGIT_BASE + read_field(fields, next);
	if (ndigits > 0 && places >= 0)
		magnitude = magnitude * DIGIT_BASE + read_field(fields, ndigits);
	else if (ndigits > 0)
		magnitude = magnitude * short_powers_of_ten[DIGIT_PLACES + places] +
					read_field(fields, ndigits) / (uint32) short_powers_of_ten[-places];

	if (places <= 0 || try_raise(&magnitude, places))
		*result = (Scaled){.coefficient = (header & NEGATIVE_BIT) != 0 ? -magnitude : magnitude,
						   .scale = scale_in(header)};
}

/* Takes the last places off a magnitude, and returns them. */
static pg_attribute_always_inline uint16
take_last(UInt128 *magnitude, uint64 unit)
{
	UInt128 whole = *magnitude;

	*magnitude = whole >> 64 == 0 ? (uint64) whole / unit : whole / unit;
	return (uint16) (whole - *magnitude * unit);
}

Datum
numeric_pack(const Scaled *value, NumericRoom *room)
{
	uint16 digits[MAX_DIGITS]; /* from the last to the first */
	UInt128 magnitude = magnitude_of(value->coefficient);
	int odd_places = value->scale % DIGIT_PLACES;
	int count = 0;
	int last = 0;
	int weight;

	if (value->scale == UNFIT)
		return value->numeric;
	if (odd_places > 0 && magnitude != 0)
		digits[count++] = take_last(&magnitude, short_powers_of_ten[odd_places]) *
						  short_powers_of_ten[DIGIT_PLACES - odd_places];
	while (magnitude != 0)
		digits[count++] = take_last(&magnitude, DIGIT_BASE);
	while (last < count && digits[last] == 0)
		last++;

	weight = count > 0 ? count - 1 - (value->scale + DIGIT_PLACES - 1) / DIGIT_PLACES : 0;
	room->header = SHORT_VARIANT | (value->coefficient < 0 ? NEGATIVE_BIT : 0) |
				   value->scale << SCALE_SHIFT | (weight & WEIGHT_MASK);
	for (int i = 0; i < count - last; i++)
		room->digits[i] = digits[count - 1 - i];
	SET_VARSIZE(room, offsetof(NumericRoom, digits) + (count - last) * sizeof(uint16));
	return PointerGetDatum(room);
}

int
compare_as_numerics(const Scaled *a, const Scaled *b)
{
	NumericRoom rooms[2];
	int order;

	/* A long value may have to be detoasted. */
	CHECK_FOR_INTERRUPTS();
	order = DatumGetInt32(
		DirectFunctionCall2(numeric_cmp, numeric_pack(a, &rooms[0]), numeric_pack(b, &rooms[1])));
	return (order > 0) - (order < 0);
}

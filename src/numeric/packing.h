/*
 * packing.h
 *		Between a numeric as PostgreSQL stores it, and a scaled integer.
 *
 * No header declares the stored form, but pg_upgrade keeps it from changing.  We read and write
 * only its short variant: 16 bits for the sign, the scale and the weight, and then digits in base
 * 10,000, of which the first counts 10000^weight.  Neither the first nor the last digit is zero.
 */
#ifndef TREDUCE_PACKING_H
#define TREDUCE_PACKING_H

#include "numeric/scaled.h"

#define VARIANT_MASK 0xC000
#define SHORT_VARIANT 0x8000
#define NEGATIVE_BIT 0x2000
#define SCALE_SHIFT 7
#define SCALE_MASK 0x3F
#define WEIGHT_MASK 0x7F /* in two's complement */

#define DIGIT_BASE 10000
#define DIGIT_PLACES 4

/* The 39 decimal places of 128 bits may lie across so many digits. */
#define MAX_DIGITS 11

/* Neither the header nor a digit need be aligned. */
static inline uint16
read_field(const char *fields, int index)
{
	uint16 field;

	memcpy(&field, fields + index * sizeof(uint16), sizeof(field));
	return field;
}

static inline int
scale_in(uint16 header)
{
	return header >> SCALE_SHIFT & SCALE_MASK;
}

/* How many places the coefficient has after the last digit; less than 0 if it ends within that */
static inline int
places_after(uint16 header, int ndigits)
{
	int weight = (int8) (header << 1) >> 1;

	return scale_in(header) + DIGIT_PLACES * (weight + 1 - ndigits);
}

/* The result points to the numeric if that does not fit.  Nothing is detoasted. */
extern void unpack_any(Datum numeric, Scaled *result);

/* What the headers of a numeric say, apart from its sign.  All zeros stand for none. */
typedef struct NumericShape
{
	uint32 headers;
	int ndigits;
	int places;
	int scale;
} NumericShape;

/* False unless it is a table's usual value: one with a short varlena header, that fits 64 bits */
static pg_attribute_always_inline bool
try_read_shape(const char *varlena, uint32 headers, NumericShape *shape)
{
	uint16 header = (uint16) headers;
	int ndigits = (int) (VARSIZE_SHORT(varlena) / sizeof(uint16)) - 1;
	int places = places_after(header, ndigits);

	/* A pointer to a toasted value has a short header of length 0. */
	if (!VARATT_IS_SHORT(varlena) || ndigits < 0 || (header & VARIANT_MASK) != SHORT_VARIANT ||
		scale_in(header) > MAX_SCALE || ndigits * DIGIT_PLACES + Max(places, 0) > SHORT_DIGITS ||
		places <= -DIGIT_PLACES)
		return false;
	*shape = (NumericShape){headers, ndigits, places, scale_in(header)};
	return true;
}

/* As unpack_any(), but quicker, above all if the value has the shape of the last one */
static pg_attribute_always_inline void
numeric_unpack(Datum numeric, NumericShape *last, Scaled *result)
{
	const char *varlena = DatumGetPointer(numeric);
	const char *fields = VARDATA_SHORT(varlena);
	uint16 header = read_field(fields, 0);
	uint32 headers = (uint8) *varlena << 16 | header | NEGATIVE_BIT;
	uint64 magnitude = 0;

	if (unlikely(headers != last->headers) && unlikely(!try_read_shape(varlena, headers, last)))
	{
		unpack_any(numeric, result);
		return;
	}
	for (int i = 1; i <= last->ndigits; i++)
		magnitude = magnitude * DIGIT_BASE + read_field(fields, i);

	/* PostgreSQL rounds each numeric to its scale, so a division drops only zeros. */
	magnitude = last->places >= 0	 ? magnitude * short_powers_of_ten[last->places]
				: last->places == -2 ? magnitude / 100
				: last->places == -1 ? magnitude / 10
									 : magnitude / 1000;

	/* No CPU could predict a branch on the sign. */
	result->coefficient = (int64) magnitude * (1 - 2 * ((header & NEGATIVE_BIT) != 0));
	result->scale = last->scale;
}

/* Room for the numeric of any scaled integer */
typedef struct NumericRoom
{
	int32 vl_len_;
	uint16 header;
	uint16 digits[MAX_DIGITS];
} NumericRoom;

/* The result is in the room, unless the value is UNFIT. */
extern Datum numeric_pack(const Scaled *value, NumericRoom *room);

extern int compare_as_numerics(const Scaled *a, const Scaled *b);

/* -1, 0 or 1, as PostgreSQL orders any two numerics */
static pg_attribute_always_inline int
scaled_compare(const Scaled *a, const Scaled *b)
{
	Scaled left = *a;
	Scaled right = *b;

	if (unlikely(!try_align(&left, &right)))
		return compare_as_numerics(a, b);
	return (left.coefficient > right.coefficient) - (left.coefficient < right.coefficient);
}

#endif

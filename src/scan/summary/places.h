/*
 * places.h
 *		One line on which the values of comparable types all have their places.
 */
#ifndef TREDUCE_PLACES_H
#define TREDUCE_PLACES_H

#include "utils/date.h"

#include "scan/representation.h"
#include "summary/slot.h"

/* Past every date, counted in microseconds */
#define ENDLESS ((Int128) 1 << 100)

/* Of a value as a batch holds it.  Equal values have one place, whatever their types. */
static inline Int128
place_of(Datum value, Oid type)
{
	double real = DatumGetFloat8(value);
	int64 integer = DatumGetInt64(value);

	if (representation_of(type) == AS_FLOAT)
		return isnan(real) ? ENDLESS : float_rank(real == 0 ? 0 : real);
	if (type == DATEOID)
		return DATE_NOT_FINITE(integer) ? (integer > 0 ? ENDLESS : -ENDLESS)
										: (Int128) integer * USECS_PER_DAY;
	if ((type == TIMESTAMPOID || type == TIMESTAMPTZOID) && TIMESTAMP_NOT_FINITE(integer))
		return integer > 0 ? ENDLESS : -ENDLESS;
	return integer;
}

/* A column's values below from are less than some scalar, and those above to are greater. */
typedef struct Span
{
	Int128 from;
	Int128 to; /* the same as from, if we know which values are equal */
} Span;

extern Span span_of(Datum scalar, Oid scalar_type, Oid column_type);

#endif

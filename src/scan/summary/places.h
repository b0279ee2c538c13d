/*
 * places.h
 *		One line on which the values of comparable types all have their places.
 */
#ifndef TREDUCE_PLACES_H
#define TREDUCE_PLACES_H

#include "core/core.h"

/* Of a value as a batch holds it.  Equal values have one place, whatever their types. */
extern Int128 place_of(Datum value, Oid type);

/* A column's values below from are less than some scalar, and those above to are greater. */
typedef struct Span
{
	Int128 from;
	Int128 to; /* the same as from, if we know which values are equal */
} Span;

extern Span span_of(Datum scalar, Oid scalar_type, Oid column_type);

#endif
